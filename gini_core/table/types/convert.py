"""Give one column its type."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values
from gini_core.model.column import Level
from gini_core.model.encoding import USUAL_BLANKS
from gini_core.model.reading import Reading
from gini_core.table.grid import HEAD_ROWS, Grid, Mark, is_text
from gini_core.table.limits import MB
from gini_core.table.text import BLANK_MARKS, BLANK_WORDS, Distinct, among, matches, tidy
from gini_core.table.types.amounts import DECIMAL_COMMA, as_number
from gini_core.table.types.blanks import with_blanks
from gini_core.table.types.calendar import Calendar
from gini_core.table.types.dates import as_date, offer_dates, order_remark
from gini_core.table.types.levels import as_category, as_free_text, note_blanks
from gini_core.table.types.numbers import Numerals, is_plain, narrowed
from gini_core.table.types.typed import Hints, Remark, Typed

_TRUE, _FALSE = ["true", "yes", "y", "t", "1", "1.0"], ["false", "no", "n", "f", "0", "0.0"]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_LAST = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b"
# Loose forms, which every number or date has and most words do not.
_LOOKS = {
    "boolean": re.compile(r"(?i)^(true|false)$"),
    "number": re.compile(r"(?i)^(?!.*(\d[-/ ]\w+[-/]\d|\d.? [a-z]+.? \d|[a-z] \d+, )).*(\d|inf|∞)"),
    "date": re.compile(r"\d\W{1,2}\w+\W{1,2}\d|^\d{4}-\d\d|[^\W\d]{3}\W{1,2}\d| de \d"),
}


def convert(column: Any, grid: Grid, hints: Hints) -> Typed:
    typed = None if is_text(column) else _already_typed(column, hints)
    if not typed:
        column = column.cast(pa.string())
        typed = _plain_dates(column, hints) or _plain_numbers(column, hints)
    typed = typed or _from_cells(Distinct(column, grid.lines, grid.unit), hints)
    if not hints.kind and typed.values.dtype.kind in "if" and not typed.reading.unit:
        return replace(typed, remarks=(*typed.remarks, *offer_dates(hints.name, typed.values)))
    return typed


def numbers_in(column: Any, mark: Mark | None) -> Values:
    """Whatever numbers a column has, and NaN for its other cells."""
    if column.type in (pa.int64(), pa.float64()):
        return np.asarray(column.to_numpy(), np.float64)
    encoded = column.cast(pa.string()).fill_null("").dictionary_encode().combine_chunks()
    numerals = Numerals(tidy(encoded.dictionary))
    values = numerals.values(numerals.proven_mark() or mark or ".")
    return np.asarray(values[encoded.indices.to_numpy()])


def _from_cells(cells: Distinct, hints: Hints) -> Typed:
    if not hints.kind and cells.raw.nbytes > 8 * MB:
        some = tidy(cells.raw.take(np.arange(0, len(cells.raw), len(cells.raw) // 30 + 1)))
        if not (Numerals(some).shaped | Calendar(some).shaped).any():
            return as_free_text(cells)
    if not hints.kind and among(cells.text, BLANK_MARKS).all():
        typed = as_number(cells, replace(hints, kind="number"))
        return replace(typed, remarks=(Remark("every cell is blank."),))
    # A look at a few rows spares most columns the full patterns for numbers and dates.
    filled = cells.codes[~among(cells.text, BLANK_WORDS)[cells.codes]]
    some = cells.text.take(filled[:: len(filled) // 30 + 1]).to_pylist()
    failed = Typed(None)
    for kind, reader in (("boolean", _as_boolean), ("number", as_number), ("date", as_date)):
        likely = sum(bool(_LOOKS[kind].search(cell[:60])) for cell in some) > len(some) / 3
        if kind == hints.kind or (not hints.kind and likely):
            if (typed := reader(cells, hints)).values is not None:
                return typed
            failed = typed if typed.remarks else failed
    typed = as_category(cells, hints)
    return replace(typed, remarks=(*failed.remarks, *typed.remarks), problem=failed.problem)


def _as_boolean(cells: Distinct, hints: Hints) -> Typed:
    words = None if hints.kind else 1  # unless asked for, Yes and No keep their own spelling
    true, false = among(cells.text, _TRUE[:words]), among(cells.text, _FALSE[:words])
    typed = with_blanks(cells, np.where(true | false, true, np.nan), hints, "boolean")
    if typed.values is None:
        return Typed(None)
    spellings: dict[str, Level | None] = dict(typed.reading.spellings)
    for chosen, meaning in ((true, True), (false, False)):
        spellings |= dict.fromkeys(cells.raw.filter(chosen).to_pylist(), meaning)
    values = _booleans(typed.values == 1, np.isnan(typed.values))
    return Typed(values, Reading(spellings), typed.remarks)


def _booleans(values: Values, blank: Values) -> "Values | pd.arrays.BooleanArray":
    return pd.arrays.BooleanArray(values, blank) if blank.any() else values


def _already_typed(column: Any, hints: Hints) -> Typed | None:
    """A column that its format typed, unless another type is asked for."""
    kind = column.type
    if pa.types.is_boolean(kind) and hints.kind in (None, "boolean"):
        return Typed(_booleans(column.fill_null(False).to_numpy(), column.is_null().to_numpy()))
    if pa.types.is_timestamp(kind) and hints.kind in (None, "date"):
        remarks = (Remark("converted times with an offset to UTC."),) if kind.tz else ()
        return Typed(_array(column.cast(pa.timestamp("us"), safe=False)), remarks=remarks)
    if kind in (pa.int64(), pa.float64()) and hints.kind in (None, "number"):
        values = _array(column)
        blanks = {"": None} if hints.separator and np.isnan(values).any() else {}
        reading = Reading(blanks, "." if hints.separator else None)
        return Typed(narrowed(values) if values.dtype.kind == "f" else values, reading)
    return None


def _plain_numbers(column: Any, hints: Hints) -> Typed | None:
    """Bare numbers in one cast, as `as_number` would read them."""
    mark = hints.decimal or hints.usual.decimal
    head = column[:HEAD_ROWS]
    if hints.kind not in (None, "number") or not is_plain(head, mark):
        return None
    if mark == ",":
        doubtful = matches(head, ",").any() and not matches(head, r",(\d\d?|\d{4,})$").any()
        if doubtful or pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".")
    blank = pc.is_in(column, pa.array(USUAL_BLANKS))
    marks = pc.unique(column.filter(blank)).to_pylist()
    try:
        numbers = (pc.if_else(blank, None, column) if marks else column).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    if not mark and pc.any(pc.match_substring(column, ".")).as_py():
        return None
    notes = [DECIMAL_COMMA] if matches(head, ",").any() else []
    reading = Reading(dict.fromkeys(marks), mark)
    return Typed(narrowed(_array(numbers)), reading, (*notes, *note_blanks(marks)))


def _plain_dates(column: Any, hints: Hints) -> Typed | None:
    """Dates in digits with a full year, in one cast, as `as_date` would read them."""
    head = [cell for cell in column[:5].to_pylist() if cell]
    if hints.kind not in (None, "date") or hints.usual.date_format or not head:
        return None
    day_first, remarks = None, []
    if not all(map(_ISO_DATE.match, head)):
        day_first = hints.usual.day_first if hints.day_first is None else hints.day_first
        if day_first is None or not all(re.match(_YEAR_LAST, cell) for cell in head):
            return None
        iso = r"\3-\2-\1" if day_first else r"\3-\1-\2"
        column = pc.replace_substring_regex(column, _YEAR_LAST, iso)
        if not matches(column.fill_null(""), r"^$|^\d{4}-\d\d-\d\d").all():
            column = pc.replace_substring_regex(column, r"([- ])(\d)\b", r"\10\2")
        remarks.append(order_remark(day_first))
    try:
        dates = pc.if_else(pc.equal(column, ""), None, column).cast(pa.timestamp("us"))
    except pa.ArrowInvalid:
        return None
    if pc.any(pc.starts_with(column, "0000")).as_py():
        return None
    reading = Reading({"": None} if dates.null_count else {}, day_first=day_first)
    return Typed(_array(dates), reading, tuple(remarks))


def _array(column: Any) -> Values:
    """The values in an array that a user may change; Arrow's own view of them is read-only."""
    values: Values = column.to_numpy()
    if values.flags.writeable:
        return values
    chunk = column.chunk(0)
    if len(chunk) == len(values) and (memory := chunk.buffers()[1]).is_mutable:
        return np.frombuffer(memory, values.dtype, len(values), chunk.offset * values.itemsize)
    return values.copy()
