"""What a cut that a user proposes does to a node's rows."""

import math
from datetime import date

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints, Values
from gini_core.model.column import Column
from gini_core.model.condition import Condition, Grouping, Presence, Threshold, describe
from gini_core.model.cut import Cut
from gini_core.model.encoding import date_to_number, level_codes
from gini_core.model.impurity import impurity_of
from gini_core.model.split import Split
from gini_core.search.dataset import Dataset


def apply_cut(data: Dataset, rows: Ints, cut: Cut, criterion: str) -> Split:
    """What a cut does to these rows. One that leaves a side empty is refused."""
    feature = data.feature(*data.feature_names([cut.feature]))
    values = feature.values.take(rows)
    propose = _thresholds if feature.column.is_float else _groupings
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
