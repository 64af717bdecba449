"""Looking inside the search at one node: every feature's best, and one feature's whole curve."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from gini_core.errors import whole_number
from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Grouping, Presence, Threshold, describe
from gini_core.model.criteria import TOLERANCE
from gini_core.model.impurity import impurity_of, require_criterion
from gini_core.model.split import Split
from gini_core.search.dataset import Dataset
from gini_core.search.fast.batch import Batch
from gini_core.search.fast.ordered import Cuts
from gini_core.search.fast.search import shortlists
from gini_core.search.fast.shortlist import Shortlist, settle
from gini_core.search.feature import Feature


class FeatureBest(NamedTuple):
    """A feature's best split at a node, out of `cuts` candidates."""

    split: Split
    impurity: float
    cuts: int

    @property
    def name(self) -> str:
        return self.split.condition.column.name


class Ranking(NamedTuple):
    """`ranked` are best first, ties in the table's order. A feature with no cut is absent."""

    ranked: list[FeatureBest]
    tied: list[Split]  # candidates of any feature that score exactly what the winner does


def rank_features(
    data: Dataset, rows: Ints, names: Sequence[str], criterion: str, min_leaf: int
) -> Ranking:
    features = data.features(names)
    batch = Batch(data, [rows], criterion, min_leaf, feature_contests=len(names))
    lists = shortlists(batch, features)
    best = sorted(settle(batch, features, lists).items())
    if not best:
        return Ranking([], [])
    scores = {index: impurity_of(split[1:], criterion) for index, split in best}
    least = min(scores.values())
    ceiling = least + TOLERANCE if criterion == "entropy" else least
    best.sort(key=lambda entry: max(scores[entry[0]], ceiling))
    bar = (float(least) + TOLERANCE) * len(rows)
    tied = [
        split
        for part in lists
        for split in part.splits(batch, features, np.flatnonzero(part.mass <= bar))
        if split != best[0][1] and impurity_of(split[1:], criterion) <= ceiling
    ]
    ranked = [
        FeatureBest(split, float(scores[index]), int(batch.cuts[index])) for index, split in best
    ]
    return Ranking(ranked, tied)


@dataclass(frozen=True)
class Curve:
    """All of a feature's candidates at a node, in the order that settles ties."""

    feature: Feature
    batch: Batch
    found: Shortlist

    @property
    def impurity(self) -> Floats:
        return self.found.mass / len(self.batch.rows)

    def splits(self, picks: Ints) -> list[Split]:
        return self.found.splits(self.batch, [self.feature], picks)

    def places(self) -> Floats:
        """For a number or date, the value just below each cut: a quick stand-in for thresholds."""
        assert isinstance(self.found, Cuts)
        return self.feature.values.take(self.feature.row_of_rank.take(self.found.low))

    def blanks_left(self) -> Mask:
        assert isinstance(self.found, Cuts)
        return self.found.blanks_left


def trace_curve(
    data: Dataset, rows: Ints, name: str, criterion: str, min_leaf: int
) -> Curve | None:
    """None if the feature offers no candidate here."""
    feature = data.feature(name)
    batch = Batch(data, [rows], criterion, min_leaf, keep_all=True)
    parts = shortlists(batch, [feature])
    if not any(len(part.mass) for part in parts):
        return None
    joined = {
        field.name: np.concatenate([getattr(part, field.name) for part in parts], axis=-1)
        for field in fields(parts[0])
        if field.name != "codes"  # shared by the parts, not one per candidate
    }
    if len(feature.orders) > 1:
        order = joined["order"].argsort(kind="stable")
        joined = {key: array.take(order, axis=-1) for key, array in joined.items()}
    return Curve(feature, batch, replace(parts[0], **joined))


def candidates(
    frame: pd.DataFrame, target: str, feature: str, min_leaf: int = 1, criterion: str = "gini"
) -> pd.DataFrame:
    """A row for each way that `feature` can split the frame, with its `impurity`.

    A number or date gives `threshold` and `blanks`, the side they take; a category gives
    `left_levels` and `right_levels`. `left` and `right` hold class counts, in class order.
    """
    require_criterion(criterion)
    data = Dataset(frame, target)
    (name,) = data.feature_names([feature])
    curve = trace_curve(data, data.rows, name, criterion, whole_number("min_leaf", min_leaf, 1))
    splits = curve.splits(np.arange(len(curve.impurity))) if curve else []
    conditions = [split.condition for split in splits]
    column = data.feature(name).column
    table: dict[str, object] = {"condition": [describe(each, most=12) for each in conditions]}
    if column.is_float:
        values = [each.value if isinstance(each, Threshold) else np.nan for each in conditions]
        table["threshold"] = (
            pd.to_datetime(np.array(values), unit="us")
            if column.kind == "date"
            else np.array(values, np.float64)
        )
        table["blanks"] = [
            _blank_side(each) for each in conditions if not isinstance(each, Grouping)
        ]
    else:
        groupings = [each for each in conditions if isinstance(each, Grouping)]
        table["left_levels"] = [tuple(each.levels(left=True)) for each in groupings]
        table["right_levels"] = [tuple(each.levels(left=False)) for each in groupings]
    table["impurity"] = curve.impurity if curve else np.empty(0)
    table["left"] = [split.left for split in splits]
    table["right"] = [split.right for split in splits]
    return pd.DataFrame(table)


def _blank_side(condition: Threshold | Presence) -> str | None:
    if isinstance(condition, Presence):
        return "apart"
    return ("left" if condition.blanks_left else "right") if condition.met_blanks else None
