"""Scoring a file: read it as the tree's own was read, and add what the tree predicts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints, Values
from gini_core.model.column import Column
from gini_core.model.condition import Threshold
from gini_core.model.encoding import encode, kind_of
from gini_core.model.node import majority
from gini_core.model.reading import Reading, readings_of
from gini_core.model.tree import Tree
from gini_core.table.cells import read_cells
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.safe_text import free_names
from gini_core.table.source import Source
from gini_core.table.spreadsheet import safe_csv
from gini_core.table.target import range_edges
from gini_core.table.types.units import unit_key
from gini_core.wording import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Scored:
    """`frame` is the file's own rows and columns, then the prediction, class shares and leaf."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    accuracy: float | None  # over the rows that have the target; None if none does
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def to_csv(self) -> bytes:
        """UTF-8 CSV in which no cell runs as a formula."""
        return safe_csv(self.frame)


def score(
    tree: Tree,
    source: Source,
    *,
    sheet: str | None = None,
    limits: Limits | None = None,
    progress: Callable[[float, str], None] | None = None,
) -> Scored:
    """Predict every row of a file, given as a path, bytes or an open file."""
    like = (*tree.used_columns, tree.target)
    table = read_table(source, sheet=sheet, like=like, limits=limits, progress=progress)
    assert table.original is not None
    _check_units(tree, table.frame)
    leaves = tree.leaf_numbers(table.frame)
    counts = np.array([leaf.counts for leaf in tree.leaves.values()], np.float64)
    classes = np.array([majority(leaf.counts) for leaf in tree.leaves.values()]).take(leaves)
    shares = counts / counts.sum(axis=1, keepdims=True)
    wanted = ["prediction", *(f"share_{level}" for level in tree.classes), "leaf"]
    names = free_names(wanted, map(str, table.original.columns))
    mixed = len({type(level) for level in tree.classes}) > 1  # 1 beside 2.5 must not become 1.0
    levels = pd.Index(tree.classes, dtype=object if mixed else None)
    added = [
        pd.Categorical.from_codes(classes, dtype=pd.CategoricalDtype(levels)),
        *(share.take(leaves) for share in shares.T),
        pd.Categorical.from_codes(leaves, pd.Index(list(tree.leaves))),
    ]
    additions = pd.DataFrame(dict(zip(names, added, strict=True)), copy=False)

    notes = [*table.notes, *_unseen_levels(tree, table.frame)]
    if renamed := [quoted(new) for old, new in zip(wanted, names, strict=True) if new != old]:
        notes.append(f"To keep every column's name distinct, added {listed(renamed)}.")
    accuracy, remarks = _accuracy(tree.target, table.frame, classes)
    frame = pd.concat([table.original, additions], axis=1)
    return Scored(frame, (*notes, *remarks), accuracy, table.sheets, table.sheet)


def _check_units(tree: Tree, frame: pd.DataFrame) -> None:
    """Refuse 500 g for a tree grown on kg, and 0.12 for one grown on 12%, which is read as 12."""
    readings = readings_of(frame)
    for column in tree.used_columns:
        if column.kind != "number" or column.name not in frame:
            continue
        ours, theirs = column.reading.unit, readings.get(column.name, Reading()).unit
        if ours and theirs:
            differ = unit_key(ours) != unit_key(theirs)
        elif ours == "%":
            differ = _are_fractions(frame[column.name].dropna().tolist())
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
            if found := _unseen(column, frame, codes):
                yield (
                    f"Column {quoted(column.name)}: the tree never saw the level in {found}. "
                    "At each split, such a row goes the way that more rows went."
                )


def _unseen(column: Column, frame: pd.DataFrame, codes: Values) -> str | None:
    """`3 rows ("a" and "b")`, commonest first, or None if every level is known."""
    values = frame[column.name][codes > len(column.levels)].astype("str").value_counts()
    examples = [quoted(value) for value in values.index[:5]]
    return (
        f"{counted(values.sum(), 'row')} ({listed(examples, total=len(values))})"
        if examples
        else None
    )


def _accuracy(
    target: Column, frame: pd.DataFrame, predicted: Ints
) -> tuple[float | None, list[str]]:
    if target.name not in frame:
        return None, []
    codes, blank, name = encode(target, frame[target.name]), len(target.levels), quoted(target.name)
    if not (codes < blank).any() and (edges := range_edges(target.levels)):
        cells = read_cells(frame[[target.name]].assign(_="."), name="").frame[target.name]
        if kind_of(cells) == edges.kind:
            values = encode(Column(target.name, edges.kind), cells)
            codes = np.where(np.isnan(values), blank, np.searchsorted(edges.values, values))
    if not (codes < blank).any():
        return None, [f"Column {name} holds none of the tree's classes, so there is no accuracy."]
    notes = []
    if blanks := int((codes == blank).sum()):
        notes.append(f"The accuracy leaves out {counted(blanks, 'row')} where {name} is blank.")
    if found := _unseen(target, frame, codes):
        notes.append(f"Column {name}: the tree never saw the class in {found}, counted as wrong.")
    return int((codes == predicted).sum()) / (len(codes) - blanks), notes
