"""What a cut that a user proposes does to a node's rows."""

import math
from datetime import date

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints, Values
from gini_core.model.column import Column, Level
from gini_core.model.condition import (
    Condition,
    Grouping,
    Presence,
    Threshold,
    cut_along_order,
    describe,
)
from gini_core.model.cut import Cut
from gini_core.model.encoding import date_to_number, level_codes
from gini_core.model.split import Split
from gini_core.model.tree import divide
from gini_core.search.dataset import Dataset


def apply_cut(data: Dataset, rows: Ints, cut: Cut, criterion: str) -> Split:
    """What a cut does to these rows. One that leaves a side empty is refused."""
    feature = data.feature(*data.feature_names([cut.feature]))
    if cut.blanks not in (None, "left", "right"):
        raise GiniError(f'Blanks can go "left" or "right", not "{cut.blanks}".')
    propose = _thresholds if feature.column.is_float else _groupings
    values, splits = feature.values.take(rows), []
    for condition in (conditions := propose(feature.column, values, cut)):
        left, right = map(data.summary, divide(condition, feature.values, rows))
        if left.rows and right.rows:
            splits.append(Split(condition.with_larger_side(left.rows > right.rows), left, right))
    if not splits:
        raise GiniError(
            f"{describe(conditions[0], most=4)} sends all {data.summary(rows).rows:,} rows of this "
            "node the same way. Choose a cut with rows on both sides."
        )
    return min(splits, key=lambda split: data.objective(criterion).impurity(*split.sides))


def _blank_sides(cut: Cut) -> list[bool]:
    """Whether blanks go left, in each of the ways to try."""
    return [cut.blanks == "left"] if cut.blanks else [False, True]


def _thresholds(column: Column, values: Values, cut: Cut) -> list[Condition]:
    if cut.levels is not None:
        raise GiniError(f'"{column.name}" holds {column.kind}s. Give a threshold, not levels.')
    if cut.threshold is None:
        return [Presence(column)]
    value = _threshold_value(column, cut.threshold)
    if np.isnan(values).any():
        return [Threshold(column, value, side, met_blanks=True) for side in _blank_sides(cut)]
    return [Threshold(column, value, blanks_left=False, met_blanks=False)]


def _threshold_value(column: Column, threshold: float | date | str) -> float:
    try:
        if column.kind == "date":
            stamp = pd.to_datetime(str(threshold), format="ISO8601", utc=True)
            value = date_to_number(stamp.tz_localize(None).to_pydatetime(warn=False))
        else:
            value = float(str(threshold))
    except (ValueError, TypeError):
        value = math.nan
    if not math.isfinite(value):
        example = "a date such as 2024-12-31" if column.kind == "date" else "a number such as 12.5"
        raise GiniError(f'A threshold for "{column.name}" must be {example}, not "{threshold}".')
    return value


def _groupings(column: Column, values: Values, cut: Cut) -> list[Condition]:
    blank, met = len(column.levels), set(np.bincount(values).nonzero()[0].tolist())
    if column.ordered and isinstance(cut.threshold, Level) and not cut.levels:
        last = _code(column, cut.threshold)
        sides = _blank_sides(cut) if blank in met else [None]
        return [cut_along_order(column, last, side, others_left=False) for side in sides]
    if not cut.levels or cut.threshold is not None:
        raise GiniError(f'"{column.name}" is a category. Name the levels that go left.')
    wanted = {blank if level is None else _code(column, level) for level in cut.levels}
    if column.ordered:  # a level that is absent here still has its place in the order
        met |= set(range(blank))
    left, right = sorted(met & wanted), sorted(met - wanted)
    return [Grouping(column, tuple(left or sorted(wanted)), tuple(right), others_left=False)]


def _code(column: Column, level: Level) -> int:
    code, blank = level_codes(column, [level]).tolist()
    if code > blank:
        raise GiniError(f'"{column.name}" has no level "{level}". Check its spelling.')
    return int(code)
