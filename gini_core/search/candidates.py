"""A feature's whole curve as a DataFrame."""

import numpy as np
import pandas as pd

from gini_core.model.condition import Condition, Grouping, Presence, Threshold, describe
from gini_core.search.curve import Curve, trace_curve
from gini_core.search.dataset import Dataset


def candidate_table(data: Dataset, name: str, criterion: str, min_leaf: int) -> pd.DataFrame:
    curve, column = (
        trace_curve(data, data.rows, name, criterion, min_leaf),
        data.feature(name).column,
    )
    conditions = curve.conditions(np.arange(len(curve.impurity))) if curve else []
    table: dict[str, object] = {"condition": [describe(each, most=12) for each in conditions]}
    if column.is_float:
        values = np.array(
            [each.value if isinstance(each, Threshold) else np.nan for each in conditions]
        )
        table["threshold"] = pd.to_datetime(values, unit="us") if column.kind == "date" else values
        table["blanks"] = list(map(_blank_side, conditions))
    else:
        groupings = [each for each in conditions if isinstance(each, Grouping)]
        table["left_levels"] = [tuple(each.levels(left=True)) for each in groupings]
        table["right_levels"] = [tuple(each.levels(left=False)) for each in groupings]
    table["impurity"] = curve.impurity if curve else np.empty(0)
    table["left"], table["right"] = _sides(curve) if curve else ([], [])
    return pd.DataFrame(table)


def _sides(curve: Curve) -> list[object]:
    """Each side's class counts, or its mean."""
    node, left = curve.node, curve.found.left
    sides = (left, node.without(left))
    if not curve.data.classes:
        return [node.centre + side.sums[0] / side.weight for side in sides]
    dtype = np.int64 if node.whole else np.float64
    return [list(zip(*side.sums.astype(dtype).tolist(), strict=True)) for side in sides]


def _blank_side(condition: Condition) -> str | None:
    if isinstance(condition, Presence):
        return "apart"
    assert isinstance(condition, Threshold)
    return ("left" if condition.blanks_left else "right") if condition.met_blanks else None
