"""A grid of cells as a table of named, typed columns."""

from dataclasses import replace
from typing import Any

import pandas as pd
import pyarrow as pa

from gini_core.model.column import Column, Kind
from gini_core.model.reading import Reading, attach_readings
from gini_core.table.convert import convert
from gini_core.table.dates import Calendar
from gini_core.table.grid import HEAD_ROWS, SAMPLE_CELLS, Grid, is_text
from gini_core.table.names import find_column, match_columns, unique_names
from gini_core.table.numbers import Numerals
from gini_core.table.request import Request
from gini_core.table.rows import filled_cells
from gini_core.table.table import Table
from gini_core.table.text import tidy
from gini_core.table.typed import Hints, Typed
from gini_core.wording import counted, listed, quoted

_OVERRIDES: dict[str, tuple[Kind, Reading]] = {
    "number": ("number", Reading()),
    "number_point": ("number", Reading(decimal=".")),
    "number_comma": ("number", Reading(decimal=",")),
    "date": ("date", Reading()),
    "date_day_first": ("date", Reading(day_first=True)),
    "date_month_first": ("date", Reading(day_first=False)),
    "boolean": ("boolean", Reading()),
    "category": ("category", Reading()),
    "category_keep_case": ("category", Reading(keep_case=True)),
    "category_any_case": ("category", Reading()),
    "ordered": ("category", Reading()),
}


def assemble(grid: Grid, request: Request, name: str) -> Table:
    places = _columns_in_use(grid, request)
    headers, columns = [grid.headers[at] for at in places], [grid.columns[at] for at in places]
    names, notes = unique_names(headers, places)
    if dropped := len(grid.headers) - len(places):
        notes.append(f"Skipped {counted(dropped, 'empty column')} without a header.")
    original = None if request.like is None else _original(columns, headers, names)
    matched = match_columns(names, request.like or ())
    names = [matched[at].name if at in matched else names[at] for at in range(len(names))]
    types = {find_column(wanted, names): choice for wanted, choice in request.types.items()}

    shared = _file_hints(grid)

    def convert_one(at: int) -> Typed:
        hints = _column_hints(shared, names[at], types.get(names[at]), matched.get(at))
        return convert(columns[at], grid, hints)

    typed = request.each(convert_one, range(len(names)), 0.5, "Working out column types")
    frame = pd.DataFrame({n: t.values for n, t in zip(names, typed, strict=True)}, copy=False)
    readings = {
        name: replace(column.reading, header=header if header not in ("", name) else None)
        for name, header, column in zip(names, headers, typed, strict=True)
    }
    for column in {*request.orders, *(n for n in types if types[n] == "ordered")}:
        levels = (
            request.orders.get(column) or frame[column].dropna().drop_duplicates().sort_values()
        )
        frame[column] = frame[column].astype(pd.CategoricalDtype(list(levels), ordered=True))
    attach_readings(frame, readings)
    # In a file to score, the other columns are passed on as they are.
    noted = range(len(names)) if request.like is None else sorted(matched)
    every_note = (*grid.notes, *notes, *_column_notes({names[at]: typed[at] for at in noted}))
    return Table(
        frame,
        every_note,
        name,
        grid.sheets,
        grid.sheet,
        original,
        grid.repairs,
        grid.encoding,
        grid.separator or None,
    )


def _columns_in_use(grid: Grid, request: Request) -> list[int]:
    """Those with a header or a value; in a file to score with no header, every one."""
    if request.like is not None and not any(grid.headers):
        return list(range(len(grid.headers)))
    pairs = enumerate(zip(grid.headers, grid.columns, strict=True))
    return [at for at, (header, cells) in pairs if header.strip() or filled_cells(cells).any()]


def _file_hints(grid: Grid) -> Hints:
    """How the file as a whole writes numbers and dates, for columns that cannot tell."""
    rows = max(10, min(HEAD_ROWS, SAMPLE_CELLS // len(grid.columns)))
    heads = [c for column in grid.columns if is_text(column) for c in column[:rows].chunks]
    text = tidy(pa.chunked_array(heads, pa.string()).unique().drop_null())
    decimal = grid.decimal or Numerals(text).proven_mark()
    day_first = Calendar(text).proven_order()
    return Hints("", decimal=decimal, day_first=day_first, separator=grid.separator)


def _column_hints(shared: Hints, name: str, override: str | None, like: Column | None) -> Hints:
    hints = replace(shared, name=name, like=like)
    if like:
        day_first = like.reading.day_first
        hints = replace(
            hints,
            kind=_kind_in_file(like),
            decimal=shared.decimal or like.reading.decimal,
            day_first=shared.day_first if day_first is None else day_first,
        )
    if override:
        kind, forced = _OVERRIDES[override]
        hints = replace(hints, kind=kind, forced=forced)
    return hints


def _kind_in_file(column: Column) -> Kind:
    """A tree takes a 0/1 target as a category, but its cells are still numbers."""
    if column.levels and all(isinstance(level, bool) for level in column.levels):
        return "boolean"
    if column.levels and not any(isinstance(level, str) for level in column.levels):
        return "number"
    return column.kind


def _original(columns: list[Any], headers: list[str], names: list[str]) -> pd.DataFrame:
    """The file's cells under its own headers, or under our names where those are not unique."""
    unique = len(set(headers)) == len(headers) and all(map(str.strip, headers))
    table = pa.table(columns, headers if unique else names)
    frame: pd.DataFrame = table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    return frame


def _column_notes(typed: dict[str, Typed]) -> list[str]:
    """Each thing decided, said once for all the columns that it applies to."""
    columns_of: dict[str, list[str]] = {}
    for name, column in typed.items():
        for note in column.notes:
            columns_of.setdefault(note, []).append(quoted(name))
    return [
        f"Column{'s' if len(columns) > 1 else ''} {listed(columns, most=12)}: {note}"
        for note, columns in columns_of.items()
    ]
