"""Scoring a file: read it as the tree's own was read, and add what the tree predicts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints, Values
from gini_core.model.column import Column
from gini_core.model.condition import Threshold
from gini_core.model.encoding import encode, kind_of
from gini_core.model.objective import Classes
from gini_core.model.reading import Reading, readings_of
from gini_core.model.tree import Tree
from gini_core.table.cells import read_cells
from gini_core.table.fit import fit_column
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.safe_text import free_names
from gini_core.table.source import Source
from gini_core.table.spreadsheet import csv_marks, safe_csv
from gini_core.table.table import Table
from gini_core.table.target import range_edges
from gini_core.wording import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Scored:
    """`frame` is the file's own rows and columns, then the prediction, class shares and leaf."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    # Over the rows that have the target, and None if none does. A tree has one or the other.
    accuracy: float | None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    typical_error: float | None = None  # of an amount: the root of the mean squared error
    separator: str = ","
    decimal: str = "."

    def to_csv(self) -> bytes:
        """CSV with the source's separator and decimal mark, in which no cell runs as a formula."""
        return safe_csv(self.frame, self.separator, self.decimal)


def score(
    tree: Tree,
    source: Source,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    keep_all: bool = False,
    leave_out: Sequence[int] = (),
    limits: Limits | None = None,
    progress: Callable[[float, str], None] | None = None,
) -> Scored:
    """Predict every row of a file, given as a path, bytes or an open file. See `read_table`."""
    table = read_table(
        source,
        sheet=sheet,
        header=header,
        encoding=encoding,
        keep_all=keep_all,
        leave_out=leave_out,
        like=tree.used_columns,
        limits=limits,
        progress=progress,
    )
    assert table.original is not None
    check_percentages(tree, table.frame)
    leaves = tree.leaf_numbers(table.frame)
    added = _predictions(tree, leaves)
    names = free_names(added, map(str, table.original.columns))
    additions = pd.DataFrame(dict(zip(names, added.values(), strict=True)), copy=False)

    notes = [*table.notes, *_unseen_levels(tree, table.frame)]
    if renamed := [quoted(new) for old, new in zip(added, names, strict=True) if new != old]:
        notes.append(f"To keep every column's name distinct, added {listed(renamed)}.")
    accuracy = error = None
    if (actual := _actual(tree.target, table, notes)) is not None:
        if tree.target.is_float:
            error = _typical_error(tree.target, actual, added["prediction"], notes)
        else:
            accuracy = _accuracy(tree.target, actual, added["prediction"].codes, notes)
    frame = pd.concat([table.original, additions], axis=1)
    return Scored(
        frame, tuple(notes), accuracy, table.sheets, table.sheet, error, *csv_marks(table)
    )


def _predictions(tree: Tree, leaves: Ints) -> dict[str, Any]:
    """The columns to add, under the names that they would like."""
    objective, summaries = tree.objective, [leaf.summary for leaf in tree.leaves.values()]
    leaf = pd.Categorical.from_codes(leaves, pd.Index(list(tree.leaves)))
    if not isinstance(objective, Classes):
        means = np.array(list(map(objective.prediction, summaries)))
        return {"prediction": means.take(leaves), "leaf": leaf}
    codes = np.array(list(map(objective.predicted_code, summaries))).take(leaves)
    mixed = len({type(level) for level in tree.classes}) > 1  # 1 beside 2.5 must not become 1.0
    levels = pd.CategoricalDtype(pd.Index(tree.classes, dtype=object if mixed else None))
    shares = zip(tree.classes, np.array(list(map(objective.shares, summaries))).T, strict=True)
    return {
        "prediction": pd.Categorical.from_codes(codes, dtype=levels),
        **{f"share_{level}": share.take(leaves) for level, share in shares},
        "leaf": leaf,
    }


def check_percentages(tree: Tree, frame: pd.DataFrame) -> None:
    """Refuse 0.12 for a tree grown on 12%, which is read as 12, and the other way round."""
    readings = readings_of(frame)
    for column in tree.used_columns:
        if column.kind != "number" or column.name not in frame:
            continue
        ours, theirs = column.reading.unit, readings.get(column.name, Reading()).unit
        if ours == "%":
            differ = not theirs and _are_fractions(frame[column.name].dropna().tolist())
        else:
            asked = (branch.condition for branch in tree.branches.values())
            cuts = [c.value for c in asked if isinstance(c, Threshold) and c.column is column]
            differ = theirs == "%" and _are_fractions(cuts)
        if differ:
            was, now = (f"in {quoted(unit)}" if unit else "like 0.12" for unit in (ours, theirs))
            raise GiniError(
                f"Column {quoted(column.name)} was written {was} when the tree was grown, and "
                f"{now} in this file, so the two may be on different scales. Write it {was}."
            )


def _are_fractions(values: list[float]) -> bool:
    return 0 < max(map(abs, values), default=0) <= 1


def _unseen_levels(tree: Tree, frame: pd.DataFrame) -> Iterator[str]:
    for column in tree.used_columns:
        if not column.is_float:
            codes = encode(column, frame[column.name])
            if found := _unseen(column, frame[column.name], codes):
                yield (
                    f"Column {quoted(column.name)}: the tree never saw the level in {found}. "
                    "At each split, such a row goes the way that more rows went."
                )


def _unseen(column: Column, series: "pd.Series[Any]", codes: Values) -> str | None:
    """`3 rows ("a" and "b")`, commonest first, or None if every level is known."""
    values = series[codes > len(column.levels)].astype("str").value_counts()
    examples = [quoted(value) for value in values.index[:5]]
    return (
        f"{counted(values.sum(), 'row')} ({listed(examples, total=len(values))})"
        if examples
        else None
    )


def _actual(target: Column, table: Table, notes: list[str]) -> "pd.Series[Any] | None":
    """The file's own answers. They are read apart, so that they can hinder no prediction."""
    try:
        return fit_column(table, target)
    except GiniError as error:
        notes.append(f"The predictions were not checked against the file's answers. {error}")
        return None


def _typical_error(
    target: Column, actual: "pd.Series[Any]", predicted: Values, notes: list[str]
) -> float | None:
    errors = encode(target, actual) - predicted
    known = np.isfinite(errors)
    if not known.any():
        return None
    if blanks := int((~known).sum()):
        rows, name = counted(blanks, "row"), quoted(target.name)
        notes.append(f"The typical error leaves out {rows} where {name} has no number.")
    return float(np.sqrt(np.mean(errors[known] ** 2)))


def class_codes(target: Column, series: "pd.Series[Any]") -> Values:
    """Where the classes are ranges, the column may hold the amounts that fall in them."""
    codes, blank = encode(target, series), len(target.levels)
    if (codes < blank).any() or not (edges := range_edges(target.levels)):
        return codes
    if kind_of(series) != edges.kind:
        series = read_cells(pd.DataFrame({"cells": series, "_": "."}), name="").frame["cells"]
    if kind_of(series) != edges.kind:
        return codes
    values = encode(Column(target.name, edges.kind), series)
    return np.where(np.isnan(values), blank, np.searchsorted(edges.values, values))


def _accuracy(
    target: Column, actual: "pd.Series[Any]", predicted: Ints, notes: list[str]
) -> float | None:
    codes, blank, name = class_codes(target, actual), len(target.levels), quoted(target.name)
    if not (codes < blank).any():
        notes.append(f"Column {name} holds none of the tree's classes, so there is no accuracy.")
        return None
    if blanks := int((codes == blank).sum()):
        notes.append(f"The accuracy leaves out {counted(blanks, 'row')} where {name} is blank.")
    if found := _unseen(target, actual, codes):
        notes.append(f"Column {name}: the tree never saw the class in {found}, counted as wrong.")
    return int((codes == predicted).sum()) / (len(codes) - blanks)
