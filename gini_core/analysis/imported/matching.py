"""Putting a tree beside the table that it was grown on, so that its splits can be explained."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gini_core.analysis.workbench import Workbench
from gini_core.errors import GiniError
from gini_core.model.column import Column
from gini_core.model.condition import Grouping
from gini_core.model.encoding import (
    as_frame,
    counting_order,
    encode,
    kind_of,
    labels_by_name,
    learn_column,
)
from gini_core.model.tree import Tree
from gini_core.table.table import Table
from gini_core.table.target import is_continuous, range_edges
from gini_core.wording import listed, quoted


class Matched(NamedTuple):
    """A tree, and a workbench whose rows reach its nodes just as they did when it was grown."""

    tree: Tree
    bench: Workbench


def match_frame(tree: Tree, frame: pd.DataFrame) -> Matched:
    """`match_table`, for a Python caller's arguments."""
    if not isinstance(tree, Tree):
        remedy = "Make one with grow or from_json, or with from_sklearn from a fitted model."
        if isinstance(getattr(tree, "tree_", None), Tree):
            remedy = "Pass its .tree_."
        raise GiniError(f"Expected a Tree, not a {type(tree).__name__}. {remedy}")
    return match_table(tree, Table(as_frame(frame)))


def match_table(tree: Tree, table: Table) -> Matched:
    """Refuses any table but the tree's own. The order of rows and columns does not matter."""
    roles = [tree.target.name, *filter(None, [tree.counts_column, tree.weights_column])]
    require_columns([*roles, *tree.settings.features], table.frame, "tree")
    tree = _with_levels_in_order(tree)
    frame = typed_like(table.frame, tree.columns, tree.target)
    return Matched(tree, Workbench.for_tree(replace(table, frame=frame), tree))


def require_columns(names: Iterable[str], frame: pd.DataFrame, owner: str) -> None:
    labels = labels_by_name(frame)
    if missing := [quoted(name) for name in names if name not in labels]:
        raise GiniError(
            f"This table lacks {listed(missing)}. Use the table that the {owner} was grown on, "
            "with its target and all of its features."
        )


def typed_like(frame: pd.DataFrame, features: Iterable[Column], target: Column) -> pd.DataFrame:
    """A copy of the frame in which each of these columns has the type that a tree gave it."""
    labels, typed = labels_by_name(frame), frame.copy(deep=False)
    for column in features:
        series = frame[labels[column.name]]
        if not _has_type(column, series):
            typed[labels[column.name]] = as_type(column, series)
    series = frame[labels[target.name]]
    to_be_cut = range_edges(target.levels) and kind_of(series) != "category"
    if target.levels and not to_be_cut:
        found, _ = learn_column(target.name, series, target.reading, "category")
        if found.levels != target.levels or is_continuous(series):
            typed[labels[target.name]] = as_type(target, series)
    return typed


def _has_type(column: Column, series: "pd.Series[Any]") -> bool:
    if column.is_float:
        return kind_of(series) == column.kind
    return learn_column(column.name, series, column.reading)[0] == column


def as_type(column: Column, series: "pd.Series[Any]") -> Any:
    """The values as an array of the column's own type."""
    values = encode(column, series)
    if column.is_float:
        return pd.to_datetime(values, unit="us") if column.kind == "date" else values
    blank = len(column.levels)
    if (values > blank).any():  # another table's levels, which the workbench refuses by name
        return series
    codes = np.where(values == blank, -1, values)
    levels = pd.Categorical.from_codes(codes, pd.Index(column.levels, dtype=object), column.ordered)
    return levels.astype("boolean") if column.kind == "boolean" else levels


def _with_levels_in_order(tree: Tree) -> Tree:
    """A tree saved in format 1 numbers its levels in the order of their text: 1, 10, 2."""
    sorted_columns = {
        column.name: replace(column, levels=levels)
        for column in tree.columns
        if not column.ordered
        and (levels := tuple(sorted(column.levels, key=counting_order))) != column.levels
    }
    if not sorted_columns:
        return tree
    nodes = dict(tree.nodes)
    for path, branch in tree.branches.items():
        old = branch.condition
        if isinstance(old, Grouping) and (column := sorted_columns.get(old.column.name)):
            code_of = {level: code for code, level in enumerate((*column.levels, None))}
            left, right = (
                sorted(map(code_of.__getitem__, old.levels(side))) for side in (True, False)
            )
            new = replace(old, column=column, left=tuple(left), right=tuple(right))
            nodes[path] = replace(branch, condition=new)
    columns = tuple(sorted_columns.get(column.name, column) for column in tree.columns)
    return replace(tree, columns=columns, nodes=nodes)
