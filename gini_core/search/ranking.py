"""Every feature's best split at one node, best first."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Ints
from gini_core.model.split import Split
from gini_core.parallel import in_parallel
from gini_core.search.curve import every_candidate
from gini_core.search.dataset import Dataset
from gini_core.search.fast.narrow import narrow
from gini_core.search.feature import Feature
from gini_core.search.scan import lowest
from gini_core.search.shortlist import Shortlist
from gini_core.search.sides import splits_of
from gini_core.search.winner import find_leaders

_MOST_ROWS_SCANNED = 5_000  # in a larger node, thresholds are narrowed down first
_TIES_KEPT = 20  # for each feature; a table can have as many ties as rows


class FeatureBest(NamedTuple):
    """A feature's best split at a node, out of `cuts` candidates."""

    split: Split
    impurity: float
    cuts: int
    ties: int  # how many of those score what the node's winner does, itself included

    @property
    def name(self) -> str:
        return self.split.condition.column.name


class Ranking(NamedTuple):
    """`ranked` is best first, ties in the table's order. A feature with no cut is absent."""

    ranked: list[FeatureBest]
    tied: list[Split]  # other candidates that score what the winner does; each feature's first few


def rank_features(
    data: Dataset, rows: Ints, names: Sequence[str], criterion: str, min_leaf: int
) -> Ranking:
    features, (node, _) = data.features(names), data.outcomes.summarise([rows])
    is_large = len(rows) > _MOST_ROWS_SCANNED

    def search(index: int) -> tuple[list[Shortlist], int]:
        feature = features[index]
        if is_large and feature.column.has_order:
            return [], _count_thresholds(data, rows, feature, min_leaf)
        found = every_candidate(data, rows, node, feature, criterion, min_leaf)
        if found is None:
            return [], 0
        best = found.pick(lowest(found.mass, node))
        best.feature = best.feature + index
        return [best], len(found.mass)

    searched = in_parallel(search, range(len(features)), is_large)
    lists = [part for parts, _ in searched for part in parts]
    if is_large:
        ordered = np.flatnonzero([feature.column.has_order for feature in features])
        some = [features[index] for index in ordered]
        for part in narrow(data.outcomes, [rows], node, some, criterion, min_leaf, by_feature=True):
            part.feature = ordered[part.feature]
            lists.append(part)

    leaders, objective = find_leaders(lists, node, criterion), data.objective(criterion)
    ties = np.bincount(leaders.feature, minlength=len(features)).tolist()
    best = find_leaders(lists, node, criterion, by_feature=True).winners()
    as_splits = partial(splits_of, data, rows, node, features)
    splits = zip(best.feature.tolist(), best.as_list(as_splits), strict=True)
    scored = [(objective.impurity(*split.sides), at, split) for at, split in splits]
    scored.sort(key=lambda entry: -1 if ties[entry[1]] else entry[0])
    ranked = [FeatureBest(split, float(of), searched[at][1], ties[at]) for of, at, split in scored]
    place_in_feature = np.arange(len(leaders.at)) - leaders.feature.searchsorted(leaders.feature)
    others = leaders.pick(np.flatnonzero(place_in_feature < _TIES_KEPT)[1:])
    return Ranking(ranked, others.as_list(as_splits))


def _count_thresholds(data: Dataset, rows: Ints, feature: Feature, min_leaf: int) -> int:
    """How many candidates the scan would score, without scoring them."""
    values, counts = feature.places(rows), data.outcomes.counts
    if counts is None:
        values, through = np.sort(values), np.arange(1, len(rows) + 1)
    else:
        order = values.argsort()
        values, through = values[order], counts[rows[order]].cumsum()
    lefts, present = through[:-1][values[1:] > values[:-1]], int(values.searchsorted(np.nan))
    if 0 < present < len(rows):  # the same cuts with blanks left, and blank against present
        blanks = through[-1] - through[present - 1]
        lefts = np.concatenate([lefts, lefts + blanks, [blanks]])
    return int(np.count_nonzero((lefts >= min_leaf) & (lefts <= through[-1] - min_leaf)))
