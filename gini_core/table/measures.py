"""Text as numbers, dates or true and false, with the few cells that are not made blank."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.model.column import Level
from gini_core.model.reading import Reading
from gini_core.table.dates import Calendar, dates_from_numbers
from gini_core.table.levels import note_blanks
from gini_core.table.numbers import Mark, Numerals, narrowed, to_ascii
from gini_core.table.request import set_type
from gini_core.table.text import BLANK_WORDS, Distinct, among, matches
from gini_core.table.typed import Hints, Typed
from gini_core.wording import counted, quoted

_NOT_THIS_TYPE = Typed(None)
_TRUE, _FALSE = ["true", "yes", "y", "t", "1", "1.0"], ["false", "no", "n", "f", "0", "0.0"]
COMMA_NOTE = "read with a decimal comma."


def as_number(cells: Distinct, hints: Hints) -> Typed:
    numerals = Numerals(cells.text)
    known = hints.forced.decimal or numerals.proven_mark() or hints.decimal
    mark = known or _likelier_mark(cells, numerals, hints.separator)
    values = numerals.values(mark, strict=hints.forced.decimal is not None)
    unit, in_other_units = numerals.common_unit(cells.counts)
    values[in_other_units] = np.nan
    typed = _with_blanks(cells, values, hints, "number")
    if typed.values is None:
        return typed

    read, notes = ~np.isnan(values), []
    written = cells.text.filter(read)
    if numerals.ambiguous.any() and not known:
        place, text = cells.first(numerals.ambiguous)
        value = values[cells.text.index(text).as_py()]
        other = set_type("number_comma" if mark == "." else "number_point")
        notes.append(
            f"{quoted(text)} on {place} may have a decimal mark or a thousands separator, and "
            f"nothing in the file says which. Read it as {value:g}; if that is wrong, {other}."
        )
    elif mark == "," and matches(written, "[.,]").any():
        notes.append(COMMA_NOTE)
    if known and matches(written, rf"\d[{',' if mark == '.' else '.'} ']\d{{3}}\b").any():
        notes.append("removed the thousands separators.")
    if unit:
        notes.append(f"read as numbers, without the {quoted(unit)}.")
    if (numerals.abbreviated & read).any():
        notes.append("read K as thousands and M as millions.")
    if not hints.kind and matches(written, r"^0\d+$").any():
        notes.append(f"dropped leading zeros. If these are codes, {set_type('category')}.")
    decimal = mark if known or numerals.ambiguous.any() else None
    reading = replace(typed.reading, decimal=decimal, unit=unit or None)
    return Typed(_exact(cells, typed.values), reading, (*notes, *typed.notes))


def as_date(cells: Distinct, hints: Hints) -> Typed:
    calendar = Calendar(to_ascii(cells.text))
    proven = calendar.proven_order()
    mixed = proven is None and calendar.day_first.any()
    custom = True if calendar.is_dotted() else None
    clues = (hints.forced.day_first, *(() if mixed else (proven, hints.day_first, custom)))
    day_first = next((clue for clue in clues if clue is not None), None)
    values = calendar.values(bool(day_first))
    if mixed and day_first is None:  # judge whether these are dates at all under either order
        values = np.where(np.isnat(values), calendar.values(True), values)
    notes = []
    if hints.kind:
        numbered = dates_from_numbers(cells.text)
        if (chosen := np.isnat(values) & ~np.isnat(numbered)).any():
            values[chosen] = numbered[chosen]
            place, text = cells.first(chosen)
            date = pd.Timestamp(values[cells.text.index(text).as_py()])
            notes.append(f"read numbers as dates, such as {quoted(text)} on {place} as {date}.")
    typed = _with_blanks(cells, values, hints, "date")
    if typed.values is None:
        return typed
    if day_first is None and (mixed or calendar.ambiguous.any()):
        return _undecided(cells, calendar, hints)

    if calendar.open.any() and day_first is not None:
        notes.append(f"read as dates with the {'day' if day_first else 'month'} first.")
        typed = replace(typed, reading=replace(typed.reading, day_first=day_first))
    if calendar.short_year.any():
        notes.append("read two-digit years as 1969 to 2068.")
    if calendar.zoned.any():
        notes.append("converted times with an offset to UTC.")
    return replace(typed, notes=(*notes, *typed.notes))


def as_boolean(cells: Distinct, hints: Hints) -> Typed:
    words = None if hints.kind else 1  # unless asked for, Yes and No keep their own spelling
    true, false = among(cells.text, _TRUE[:words]), among(cells.text, _FALSE[:words])
    if not hints.kind and not (true | false | among(cells.text, BLANK_WORDS)).all():
        return _NOT_THIS_TYPE
    typed = _with_blanks(cells, np.where(true | false, true, np.nan), hints, "true or false value")
    if typed.values is None:
        return typed
    spellings: dict[str, Level | None] = dict(typed.reading.spellings)
    for chosen, meaning in ((true, True), (false, False)):
        spellings |= dict.fromkeys(cells.raw.filter(chosen).to_pylist(), meaning)
    return Typed(
        booleans(typed.values == 1, np.isnan(typed.values)), Reading(spellings), typed.notes
    )


def booleans(values: Values, blank: Values) -> "Values | pd.arrays.BooleanArray":
    return pd.arrays.BooleanArray(values, blank) if blank.any() else values


def _with_blanks(cells: Distinct, values: Values, hints: Hints, noun: str) -> Typed:
    """A value for each row, unless too many cells are something else."""
    read = ~np.isnan(values)
    blank = ~read & among(cells.text, BLANK_WORDS)
    stray = ~read & ~blank
    if not hints.kind and not read.any():
        return _NOT_THIS_TYPE
    notes = note_blanks(cells.raw.filter(blank).to_pylist())
    if stray.any():
        place, text = cells.first(stray)
        strays = cells.rows(stray)
        which = f"{quoted(text)} on {place}"
        if strays > 1:
            which = f"{counted(strays, 'cell')}, starting with {which},"
        problem = f"{which} could not be read as a {noun}"
        if hints.kind and not read.any() and strays > 2:
            raise GiniError(f'Column "{hints.name}": {problem}. Correct it, or change its type.')
        if not hints.kind and not _are_slips(cells, read, stray):
            if cells.rows(read) < strays:
                return _NOT_THIS_TYPE
            remedy = f"To make such cells blank, {set_type(noun)}."
            return Typed(None, notes=(f"kept as a category, as {problem}. {remedy}",))
        notes.append(f"{problem}, and became blank.")
    spellings = dict.fromkeys(cells.raw.filter(~read).to_pylist())
    return Typed(values[cells.codes], Reading(spellings), tuple(notes))


def _are_slips(cells: Distinct, read: Values, stray: Values) -> bool:
    """Whether the stray cells are slips among values, and not levels like the 3+ of 1, 2, 3+."""
    good, bad = cells.rows(read), cells.rows(stray)
    if read.sum() <= 12:
        return good >= 3 and (bad == 1 or bad <= good / 100)
    return bad <= max(2, good / 20) or (stray.sum() <= 3 and bad < good)


def _likelier_mark(cells: Distinct, numerals: Numerals, separator: str) -> Mark:
    """The decimal mark of a column such as 1,234, which can be read either way."""
    if not numerals.ambiguous.any() or separator == ",":
        return "."
    has_comma = "," in cells.first(numerals.ambiguous)[1]
    # Beside a bare 950, the mark in 1,234 more likely groups thousands.
    has_bare = (numerals.fits["."] & matches(cells.text, r"^\D*\d{3}\D*$")).any()
    return "," if separator == ";" and has_comma != has_bare else "."


def _undecided(cells: Distinct, calendar: Calendar, hints: Hints) -> Typed:
    if calendar.day_first.any():
        (one, day), (other, month) = map(cells.first, (calendar.day_first, calendar.month_first))
        problem = (
            f"{quoted(day)} on {one} has the day first, but {quoted(month)} on {other} has not"
        )
    else:
        place, text = cells.first(calendar.ambiguous)
        problem = f"{quoted(text)} on {place} may have the day or the month first"
    remedy = f"Write dates as 2024-12-31, or {set_type('date_day_first', 'date_month_first')}."
    if hints.like:
        raise GiniError(f'Column "{hints.name}": {problem}. {remedy}')
    return Typed(None, notes=(f"kept as a category, as {problem}. {remedy}",))


def _exact(cells: Distinct, values: Values) -> Values:
    """Whole numbers as int64, even those too long for a float."""
    if (np.abs(values) >= 2**53).any():
        try:
            return np.asarray(cells.text.cast(pa.int64()).to_numpy()[cells.codes])
        except pa.ArrowInvalid:
            return values
    return narrowed(values)
