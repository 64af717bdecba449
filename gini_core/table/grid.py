"""A file's cells under their headers, whatever the format, before they have types."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values
from gini_core.table.numbers import Mark
from gini_core.table.table import Repair
from gini_core.wording import listed

Row = list[str]

# The rows from which the header and the style of numbers and dates are judged.
HEAD_ROWS = 200
# Of a very wide table's head, this many cells say enough.
SAMPLE_CELLS = 20_000
# In `Grid.fields`: the line has text beyond the last column.
OVERFULL = -1


@dataclass(frozen=True)
class Grid:
    headers: Row  # as in the file; empty where it has none
    columns: list[Any]  # Arrow chunked arrays: text, unless the format gave them a type
    lines: Values  # where each row is in the file, counted from 1
    unit: str = "row"  # what `lines` counts
    fields: Values | None = None  # how many fields each line of a text file had
    separator: str = ""
    decimal: Mark | None = None  # the format's own decimal mark, if it has one
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    repairs: tuple[Repair, ...] = ()

    def row(self, index: int) -> Row:
        """One row as trimmed text."""
        cells = (column[int(index)].as_py() for column in self.columns)
        return ["" if pd.isna(cell) else str(cell).strip() for cell in cells]

    def occurs_above(self, place: int, row: int, text: str) -> bool:
        column = self.columns[place][:row]
        return is_text(column) and pc.utf8_trim_whitespace(column).index(text).as_py() >= 0

    def places(self, rows: Sequence[int] | Values) -> str:
        """`line 4`, or `lines 4, 9 and 12`."""
        numbers = [str(self.lines[row]) for row in rows[:5]]
        return f"{self.unit}{'s' if len(rows) > 1 else ''} {listed(numbers, total=len(rows))}"

    def keep(self, wanted: Values) -> "Grid":
        if wanted.all():
            return self
        mask = pa.array(wanted)
        return replace(
            self,
            columns=[column.filter(mask) for column in self.columns],
            lines=self.lines[wanted],
            fields=None if self.fields is None else self.fields[wanted],
        )

    def noting(self, *notes: str) -> "Grid":
        return replace(self, notes=(*self.notes, *notes))


def text_columns(rows: Sequence[Row], width: int) -> list[Any]:
    """Rows of text, padded or cut to one width, as Arrow arrays."""
    even = (row if len(row) == width else (row + [""] * width)[:width] for row in rows)
    cells = pa.array([cell for row in even for cell in row], pa.string())
    return [cells.take(np.arange(place, len(cells), width)) for place in range(width)]


def join_parts(parts: Sequence[Sequence[Any]]) -> list[Any]:
    """Blocks of rows, each a list of Arrow arrays, as whole columns."""
    return [pa.chunked_array(pieces) for pieces in zip(*parts, strict=True)]


def is_text(column: Any) -> bool:
    return bool(pa.types.is_string(column.type))
