"""Give one column its type."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values
from gini_core.model.reading import Reading
from gini_core.table.dates import Calendar
from gini_core.table.grid import HEAD_ROWS, Grid, is_text
from gini_core.table.levels import as_category, note_blanks
from gini_core.table.measures import COMMA_NOTE, as_boolean, as_date, as_number, booleans
from gini_core.table.numbers import Numerals, is_plain, narrowed
from gini_core.table.text import BLANK_MARKS, LETTER, Distinct, among, matches
from gini_core.table.typed import Hints, Typed

_READERS = {"boolean": as_boolean, "number": as_number, "date": as_date}
_COMMON_BLANKS = ["", " ", "?", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null"]
_ISO_DATE = r"^(\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?)?$"


def convert(column: Any, grid: Grid, hints: Hints) -> Typed:
    if not is_text(column):
        if typed := _already_typed(column, hints):
            return typed
        if pa.types.is_dictionary(column.type):
            hints = replace(hints, kind=hints.kind or "category")
        column = column.cast(pa.string())
    if typed := _plain_numbers(column, hints) or _plain_dates(column, hints):
        return typed

    cells = Distinct(column, grid.lines, grid.unit)
    if not hints.kind and among(cells.text, BLANK_MARKS).all():
        typed = as_number(cells, replace(hints, kind="number"))
        return replace(typed, notes=("every cell is blank.",))
    notes: tuple[str, ...] = ()
    for kind, reader in _READERS.items():
        if kind == hints.kind or (not hints.kind and _may_be(kind, cells)):
            typed = reader(cells, hints)
            if typed.values is not None:
                return typed
            notes += typed.notes
    typed = as_category(cells, hints)
    return replace(typed, notes=(*notes, *typed.notes))


def looks_like_value(text: Any) -> Values:
    """Which tidy cells are a bare number, an amount, a date, or true or false."""
    numerals = Numerals(text)
    number = (numerals.fits["."] | numerals.fits[","]) & ~matches(numerals.units, f"^{LETTER}+$")
    return np.asarray(number | Calendar(text).shaped | among(text, ["true", "false"]))


def _may_be(kind: str, cells: Distinct) -> bool:
    """A look at a few cells, which spares a million names the patterns for numbers and dates."""
    some = cells.text[:: max(1, len(cells.text) // 500)]
    if kind == "boolean":
        return len(some) < 50
    if len(cells.text) < 1000:
        return bool(matches(some, "[0-9０-９]").any())
    numerals = Numerals(some)
    fits = Calendar(some).shaped if kind == "date" else numerals.fits["."] | numerals.fits[","]
    return bool(fits.mean() > 0.3)


def _already_typed(column: Any, hints: Hints) -> Typed | None:
    """A column that its format typed, unless another type is asked for."""
    kind = column.type
    if pa.types.is_boolean(kind) and hints.kind in (None, "boolean"):
        return Typed(booleans(column.fill_null(False).to_numpy(), column.is_null().to_numpy()))
    if pa.types.is_timestamp(kind) and hints.kind in (None, "date"):
        notes = ("converted times with an offset to UTC.",) if kind.tz else ()
        return Typed(_array(column.cast(pa.timestamp("us"), safe=False)), notes=notes)
    if kind in (pa.int64(), pa.float64()) and hints.kind in (None, "number"):
        values = _array(column)
        blanks = {"": None} if hints.separator and np.isnan(values).any() else {}
        reading = Reading(blanks, hints.decimal if hints.separator else None)
        return Typed(narrowed(values) if values.dtype.kind == "f" else values, reading)
    return None


def _plain_numbers(column: Any, hints: Hints) -> Typed | None:
    """Bare numbers in one cast, as `as_number` would read them."""
    mark = hints.forced.decimal or hints.decimal
    head = column[:HEAD_ROWS]
    if hints.kind not in (None, "number") or not is_plain(head, mark):
        return None
    if mark == ",":
        if pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".")
    blank = pc.is_in(column, pa.array(_COMMON_BLANKS))
    marks = pc.unique(column.filter(blank)).to_pylist()
    try:
        numbers = (pc.if_else(blank, None, column) if marks else column).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    if not mark and pc.any(pc.match_substring(column, ".")).as_py():
        return None
    notes = [COMMA_NOTE] if matches(head, ",").any() else []
    reading = Reading(dict.fromkeys(marks), mark)
    return Typed(narrowed(_array(numbers)), reading, (*notes, *note_blanks(marks)))


def _plain_dates(column: Any, hints: Hints) -> Typed | None:
    """ISO dates in one cast, as `as_date` would read them."""
    if hints.kind not in (None, "date") or not matches(column[:20].fill_null(""), _ISO_DATE).all():
        return None
    blank = pc.equal(column, "")
    try:
        dates = pc.if_else(blank, None, column).cast(pa.timestamp("us"))
    except pa.ArrowInvalid:
        return None
    if dates.null_count == len(dates) or pc.any(pc.starts_with(column, "0000")).as_py():
        return None
    return Typed(_array(dates), Reading({"": None} if dates.null_count else {}))


def _array(column: Any) -> Values:
    """The values in an array that a user may change; Arrow's own view of them is read-only."""
    values: Values = column.to_numpy()
    if values.flags.writeable:
        return values
    chunk = column.chunk(0)
    if len(chunk) == len(values) and (memory := chunk.buffers()[1]).is_mutable:
        return np.frombuffer(memory, values.dtype, len(values), chunk.offset * values.itemsize)
    return values.copy()
