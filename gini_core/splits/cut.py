"""A split that a user proposes, to try it out or to force it."""

import math
from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.splits.conditions import Condition, Grouping, Presence, Threshold, describe
from gini_core.splits.criteria import Ints
from gini_core.splits.dataset import Dataset
from gini_core.splits.impurity import impurity_of
from gini_core.splits.shortlist import Split
from gini_core.splits.thresholds import format_value
from gini_core.table.column import Column, Level
from gini_core.table.encoding import Values, date_to_number, level_codes


@dataclass(frozen=True)
class Cut:
    """`Cut("age", 30)`, `Cut("port", levels=["C", None])`, or `Cut("age")` for blank or not.

    `levels` go left, with None for blank. Unless `blanks` names a side, a threshold sends
    blanks to the side that scores better.
    """

    feature: str
    threshold: float | date | str | None = None
    levels: Collection[Level | None] | None = None
    blanks: Literal["left", "right"] | None = None

    def __post_init__(self) -> None:
        """Keep one plain form, so that a saved cut reads back equal."""
        if isinstance(self.threshold, date | np.datetime64):
            object.__setattr__(self, "threshold", str(self.threshold))
        if self.levels is not None:
            levels = [self.levels] if isinstance(self.levels, Level) else self.levels
            ordered = sorted(levels, key=repr) if isinstance(levels, Set) else levels
            object.__setattr__(self, "levels", tuple(ordered))


def cut_of(condition: Condition) -> Cut:
    """The cut that asks the same question as a condition, in plain numbers and text."""
    column = condition.column
    if isinstance(condition, Grouping):
        return Cut(column.name, levels=tuple(condition.levels(left=True)))
    if isinstance(condition, Presence):
        return Cut(column.name)
    value = format_value(condition.value, "date") if column.kind == "date" else condition.value
    cut = Cut(column.name, value)
    if condition.met_blanks:
        return replace(cut, blanks="left" if condition.blanks_left else "right")
    return cut


def apply_cut(data: Dataset, rows: Ints, cut: Cut, criterion: str) -> Split:
    """What a cut does to these rows. One that leaves a side empty is refused."""
    feature = data.feature(*data.feature_names([cut.feature]))
    values = feature.values.take(rows)
    propose = _thresholds if feature.column.is_ordered else _groupings
    conditions = propose(feature.column, values, cut)
    splits = []
    for condition in conditions:
        left = condition.goes_left(values)
        split = Split(condition, data.counts(rows[left]), data.counts(rows[~left]))
        if any(split.left) and any(split.right):
            splits.append(split)
    if not splits:
        raise GiniError(
            f"{describe(conditions[0], most=4)} sends all {len(rows):,} rows of this node the "
            "same way. Choose a cut with rows on both sides."
        )
    return min(splits, key=lambda split: impurity_of([split.left, split.right], criterion))


def _thresholds(column: Column, values: Values, cut: Cut) -> list[Condition]:
    if cut.levels is not None:
        raise GiniError(f'"{column.name}" holds {column.kind}s. Give a threshold, not levels.')
    if cut.blanks not in (None, "left", "right"):
        raise GiniError(f'Blanks can go "left" or "right", not "{cut.blanks}".')
    if cut.threshold is None:
        return [Presence(column)]
    value = _threshold_value(column, cut.threshold)
    if np.isnan(values).any():
        sides = [cut.blanks == "left"] if cut.blanks else [False, True]
        return [Threshold(column, value, side, met_blanks=True) for side in sides]
    larger_left = 2 * int(np.count_nonzero(values <= value)) > len(values)
    return [Threshold(column, value, larger_left, met_blanks=False)]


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
    if not cut.levels or cut.threshold is not None:
        raise GiniError(f'"{column.name}" is a category. Name the levels that go left.')
    named = [level for level in cut.levels if level is not None]
    codes = level_codes(column, named).tolist()
    blank = codes.pop()
    for level, code in zip(named, codes, strict=True):
        if code > blank:
            raise GiniError(f'"{column.name}" has no level "{level}". Check its spelling.')
    wanted = {*codes, blank} if None in cut.levels else set(codes)
    rows_of = np.bincount(values)
    met = set(rows_of.nonzero()[0].tolist())
    left, right = sorted(met & wanted), sorted(met - wanted)
    larger_left = 2 * int(rows_of[left].sum()) > len(values)
    return [Grouping(column, tuple(left or sorted(wanted)), tuple(right), larger_left)]
