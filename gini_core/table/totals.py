"""Rows that sum up other rows."""

import re

import numpy as np
import pyarrow as pa

from gini_core.model.arrays import Values
from gini_core.table.grid import Grid, is_text
from gini_core.table.numbers import Numerals
from gini_core.table.text import matches, tidy

_TOTAL = re.compile(
    r"(?i)((grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt|suma|合计|合計|итого)"
    r"( \(.*\)| général)? ?:?"
)
_AVERAGE = re.compile(r"(?i)(average|avg|mean) ?:?")
_STATISTIC = re.compile(
    rf"(?i)(average|avg|mean|median|mode|min(imum)?|max(imum)?|count|variance|sd|"
    rf"(standard|std?)\.? ?(dev(iation)?)?)\.? ?:?|{_TOTAL.pattern.removeprefix('(?i)')}"
)
_WORD = re.compile(r"[^\W\d]\D*")


def is_total(grid: Grid, row: int) -> bool:
    """Whether a row at the foot of the table holds totals, averages or the like."""
    cells = grid.row(row)
    words = [at for at, cell in enumerate(cells) if _WORD.fullmatch(cell) and cell != "NA"]
    numbers = [at for at, cell in enumerate(cells) if re.search(r"\d", cell)]
    if len(words) > 1 or not numbers:
        return False
    if not words:  # with no label, only the arithmetic tells
        gap = not cells[0] or (len(numbers) > 1 and not all(cells))
        return row >= 3 and gap and all(_adds_up(grid, row, at) for at in numbers)
    label = cells[words[0]]
    if grid.occurs_above(words[0], row, label):
        return False
    if _TOTAL.fullmatch(label) or not _STATISTIC.fullmatch(label):
        return bool(_TOTAL.fullmatch(label))
    # Average is also a rating and Max a name, so these must show more.
    beside = (grid.row(at)[words[0]] for at in (row - 1, row + 1) if at < len(grid.lines))
    return any(map(_STATISTIC.fullmatch, beside)) or bool(
        _AVERAGE.fullmatch(label) and row >= 3 and all(_is_mean(grid, row, at) for at in numbers)
    )


def subtotals(grid: Grid) -> list[int]:
    """Rows labelled "Subtotal", or "North Total" under the rows of North."""
    if len(grid.columns) < 2 or not is_text(labels := grid.columns[0]):
        return []
    found = []
    for row in np.flatnonzero(matches(labels, r"(?i)^\s*sub-? ?total\b| total\s*$")).tolist():
        label = labels[row].as_py().strip()
        if label.lower().startswith("sub") or (row and label[:-6] == labels[row - 1].as_py()):
            found.append(row)
    return found


def _adds_up(grid: Grid, row: int, place: int) -> bool:
    values = _numbers(grid, row, place)
    return bool(values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], 1e-9, 0))


def _is_mean(grid: Grid, row: int, place: int) -> bool:
    values = _numbers(grid, row, place)
    above = values[:-1][np.isfinite(values[:-1])]
    rounding = 0.5 / 10 ** len(f"{values[-1]:f}".rstrip("0").partition(".")[2])
    return bool(len(above) and np.isclose(above.mean(), values[-1], 1e-6, rounding))


def _numbers(grid: Grid, row: int, place: int) -> Values:
    """A column's numbers down to a row, inclusive."""
    column = grid.columns[place][: row + 1]
    if not is_text(column):
        return np.asarray(column.cast(pa.float64(), safe=False))
    numerals = Numerals(tidy(column.combine_chunks()))
    return numerals.values(numerals.proven_mark() or ".", strict=False)
