"""Set aside the rows that are not data, and account for those of the wrong length."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow.compute as pc

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.table.grid import OVERFULL, Grid, is_text
from gini_core.table.header import COMMENT, RULE, extent
from gini_core.table.request import Request
from gini_core.table.table import Repair
from gini_core.table.totals import is_total, subtotals
from gini_core.wording import counted, quoted

_REMARK = re.compile(r"^[#*(©]|: |:$|^\d+ (rows|records)|^```")
_ROW_COUNT = re.compile(r"\(\d+ (rows?|records?)\b")  # as a database client prints it
_LONGEST_TAIL = 12
_SENTENCE = re.compile(r"\w+ \w+ \w")


def data_rows(grid: Grid, request: Request) -> Grid:
    """The grid without its empty rows, repeated headers, totals and footnotes.

    When `scoring`, a row of empty cells is a case to predict, and no case may be left out.
    """
    scoring = request.like is not None
    filled = _filled(grid)
    empty = filled == 0
    repeats = _repeated_headers(grid)
    totals, footnotes = _tail(grid, filled)
    asides = _asides(grid, filled, repeats)
    if scoring and grid.fields is not None:
        empty &= grid.fields < len(grid.headers)
    if scoring and (grid.fields is None or len(grid.headers) == 1) and filled.any():
        empty[: np.flatnonzero(filled)[-1]] = False

    for row in (*repeats, *asides):  # the gap between stacked tables is no case
        empty[row - 1] |= row > 0 and filled[row - 1] == 0

    wanted = ~empty & ~np.isin(grid.lines, request.leave_out)
    if empty.any():
        grid = grid.noting(f"Skipped {counted(int(empty.sum()), 'empty row')}.")
    for rows, what in (
        (repeats, "the header, repeated"),
        (sorted({*totals, *subtotals(grid)}), "totals"),
        (sorted({*asides, *footnotes}), "text that is not part of the table"),
    ):
        if rows and not request.keep_all:
            wanted[rows] = False
            example = quoted(next(filter(None, grid.row(rows[0])), ""))
            grid = grid.noting(f"Skipped {grid.places(rows)} ({example}) as {what}.")
            repair = Repair(grid.notes[-1], "Put back", {"keep_all": True})
            grid = replace(grid, repairs=(*grid.repairs, repair))
    return _even_rows(grid.keep(wanted), scoring)


def filled_cells(column: Any) -> Values:
    if is_text(column):
        column = pc.not_equal(pc.utf8_trim_whitespace(column), "").fill_null(False)
        return np.asarray(column, bool)
    return ~np.asarray(column.is_null(nan_is_null=True), bool)


def _filled(grid: Grid) -> Values:
    """How many cells each row fills: 0, 1, or 2 for more."""
    filled = np.zeros(len(grid.lines), np.uint8)
    if grid.fields is not None:
        filled[grid.fields == OVERFULL] = 2
    for column in grid.columns:
        if filled.min(initial=2) == 2:
            break
        filled = np.minimum(filled + filled_cells(column), 2)
    return filled


def _repeated_headers(grid: Grid) -> list[int]:
    named = [(h.strip(), c) for h, c in zip(grid.headers, grid.columns, strict=True) if h.strip()]
    if len(named) < 2 or not all(is_text(column) for _, column in named):
        return []
    rows = np.arange(len(grid.lines))
    for header, column in named:
        cells = column if len(rows) == len(column) else column.take(rows)
        rows = rows[np.asarray(pc.equal(pc.utf8_trim(cells, " \t\ufeff"), header), bool)]
        if not len(rows):
            break
    return [int(row) for row in rows]


def _asides(grid: Grid, filled: Values, repeats: list[int]) -> list[int]:
    """Comments, ruled lines, and the title over each repeated header."""
    if len(grid.columns) < 2 or not is_text(first := grid.columns[0]):
        return []
    titles = [row - 1 for row in repeats if row and filled[row - 1] == 1]
    marked = np.asarray(pc.match_substring_regex(first, r"^\s*(#|//|[-=+:]{3})"), bool)
    found = []
    for row in np.flatnonzero(marked)[:1000]:
        cells = grid.row(row)
        short = grid.fields is not None and 0 < grid.fields[row] < len(cells)
        lone = short or (filled[row] == 1 and cells[0].startswith("# "))
        if RULE.fullmatch("".join(cells)) or (lone and cells[0].startswith(COMMENT)):
            found.append(int(row))
    return titles + found


def _tail(grid: Grid, filled: Values) -> tuple[list[int], list[int]]:
    """The totals and the footnotes that end a table."""
    totals: list[int] = []
    footnotes: list[int] = []
    if len(grid.columns) < 2:
        return totals, footnotes
    last = np.flatnonzero(filled)[1:][-_LONGEST_TAIL:].tolist()
    footnotes = _side_table(grid, filled, last)
    for row in reversed(last[: len(last) - len(footnotes)]):
        if is_total(grid, row):
            totals.append(row)
        elif _ROW_COUNT.match(" ".join(grid.row(row))) or (
            filled[row] == 1 and _is_footnote(grid, row, filled)
        ):
            footnotes.append(row)
        else:
            break
    return totals, footnotes


def _side_table(grid: Grid, filled: Values, last: list[int]) -> list[int]:
    """A small, narrow table under headings of its own, after a gap at the foot."""
    start = max((row for row in last if not filled[row - 1]), default=None)
    if start is None or re.search(r"\d", "".join(grid.row(start))):
        return []
    rows = [row for row in last if row >= start]
    width = max(extent(grid.row(row)) for row in rows)
    above = grid.row(int(np.flatnonzero(filled[:start])[-1]))
    headed = any(
        cell and re.search(r"\d", old) for cell, old in zip(grid.row(start), above, strict=True)
    )
    return rows if headed and len(rows) > 1 and width <= len(grid.columns) / 2 else []


def _is_footnote(grid: Grid, row: int, filled: Values) -> bool:
    """Whether a row's only cell is a remark, and not a record whose other cells are blank."""
    cells = grid.row(row)
    text = cells[0] or cells[1]
    if not re.search(r"[^\W\d]|`", text) or grid.occurs_above(cells.index(text), row, text):
        return False
    short = grid.fields is not None and 0 < grid.fields[row] < extent(grid.headers)
    set_off = not filled[max(row - 3, 0) : row].all()
    if _REMARK.search(text):
        return bool(short or set_off or len(cells) > 2)
    return bool(short) + bool(set_off) + bool(_SENTENCE.search(text)) >= 2


def _even_rows(grid: Grid, scoring: bool) -> Grid:
    if grid.fields is None:
        return grid
    fields, width = grid.fields, extent(grid.headers) or len(grid.headers)
    if len(short := np.flatnonzero((fields > 0) & (fields < width))):
        grid = grid.noting(
            f"Found fewer than {width} fields on {grid.places(short)}, and left the last cells "
            "blank. If a separator is missing earlier, later values are in the wrong columns."
        )
    if 0 < len(extra := np.flatnonzero(fields > len(grid.headers))) < len(fields):
        grid = grid.noting(f"Ignored an extra separator at the end of {grid.places(extra)}.")
    if not len(long := np.flatnonzero(fields == OVERFULL)):
        return grid
    problem = (
        f"Found more than the table's {width} fields on {grid.places(long)}. "
        f"Remove the extra separator, or put quotes around a value that holds {grid.separator!r}."
    )
    if scoring or len(long) > len(fields) / 50:
        raise GiniError(problem)
    return grid.keep(fields != OVERFULL).noting(f"Left out {counted(len(long), 'row')}. {problem}")
