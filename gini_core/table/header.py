"""Find the header among the first rows: under any title, and over any row of units."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

import numpy as np
import pyarrow as pa

from gini_core.errors import GiniError
from gini_core.table.convert import looks_like_value
from gini_core.table.grid import SAMPLE_CELLS, Row
from gini_core.table.names import name_key
from gini_core.table.request import Request
from gini_core.table.text import BLANK_WORDS, among, tidy, tidy_one
from gini_core.wording import counted, quoted

# A line drawn under a header, as in Markdown or a database's output.
RULE = re.compile(r"[-=+|: ]*(---|===)[-=+|: ]*")
COMMENT = ("#", "//")
_ROWS_COMPARED = 50
_NO_UNIT = re.compile(r"[-–—]?|\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Layout:
    headers: Row
    first_row: int  # of the data, among the rows given
    notes: tuple[str, ...]


class _Top:
    """A candidate header row and the rows below it, with what each cell looks like."""

    def __init__(self, rows: list[Row]) -> None:
        # A repeat of the first row, as in stacked tables, says nothing about it.
        below = [row for row in rows[1:] if any(row) and row != rows[0]]
        below = below[: max(10, min(_ROWS_COMPARED, SAMPLE_CELLS // len(rows[0])))]
        width = max(extent(row) for row in [rows[0], *below])
        self.rows = [(row + [""] * width)[:width] for row in [rows[0], *below]]
        text = tidy(pa.array([cell for row in self.rows for cell in row], pa.string()))
        self.value = looks_like_value(text).reshape(-1, width)
        self.word = ~self.value & ~among(text, BLANK_WORDS).reshape(-1, width)

    def measured(self, below: int) -> list[int]:
        """The columns that hold mostly numbers or dates under a row."""
        values, words = self.value[below + 1 :].sum(0), self.word[below + 1 :].sum(0)
        return [int(place) for place in np.flatnonzero(values > words)]

    def recurring(self, index: int) -> int:
        """How many of a row's words come again in their columns."""
        row, later = self.rows[index], self.rows[index + 1 :]
        words = np.flatnonzero(self.word[index])
        return sum(any(other[at].lower() == row[at].lower() for other in later) for at in words)

    def is_header(self) -> bool:
        first, measured = self.rows[0], self.measured(0)
        if len(self.rows) == 1:
            return not self.value[0].any()
        values, words = self.value[0, measured].sum(), self.word[0, measured].sum()
        if not values:
            return bool(words) or self.recurring(0) < max(2, self.word[0].sum() / 2)
        if self.recurring(0):
            return False
        if words:  # one stray word among values does not make a header
            return bool(self.word[0].sum() * 4 > len(first) or _is_series(self, measured))
        return _is_series(self, measured)

    def has_second_header(self) -> bool:
        """Whether the next row gives units or sub-headings instead of data."""
        if len(self.rows) < 4 or self.value[1].any() or self.recurring(1):
            return False
        first, second = self.rows[:2]
        measured = self.measured(1)
        if measured and all(_NO_UNIT.fullmatch(cell) for cell in second):
            return True
        over_values = self.word[1, measured].sum()
        others = [second[at] for at in np.flatnonzero(self.word[1]) if at not in measured]
        if len(others) >= 3 and len(set(others)) == 1 and len(self.rows) > 20:
            return True  # a survey's row of "Response"
        if over_values > 1:
            return not any(_is_excuse(second[at]) for at in measured)
        spans = not all(first[1:]) and all(second)
        bracketed = all(cell[0] in "([" for cell in others)
        return bool(over_values and (spans or bracketed) and not any(map(_is_excuse, second)))


def find_layout(rows: list[Row], request: Request) -> Layout:
    trimmed = [[cell.strip() for cell in row] for row in rows]
    trimmed = [[] if RULE.fullmatch("".join(row)) else row for row in trimmed]
    filled = [index for index, row in enumerate(trimmed) if any(map(tidy_one, row))]
    if not any(re.search(r"[^\s,;|]", cell) for index in filled for cell in trimmed[index]):
        raise GiniError("The file is empty. It needs a header and at least one row.")
    request.limits.check_shape(0, max(map(extent, trimmed)))
    named = _row_with_names(trimmed, request)
    start = _table_start(trimmed, filled) if named is None else named
    notes = []
    if above := [index for index in filled if index < start]:
        title = quoted(next(filter(None, trimmed[above[0]])))
        notes.append(f"Skipped {counted(len(above), 'line')} above the table, from {title}.")

    top = _Top(trimmed[start:])
    has_header = request.header
    if has_header is None:
        has_header = named is not None or (not _grown_without_header(request) and top.is_header())
    if not has_header:
        width = median_high(len(rows[index]) for index in filled if index >= start)
        notes.append('The table has no header, so its columns are "column 1" and so on.')
        return Layout([""] * width, start, tuple(notes))
    headers = rows[start]
    if top.has_second_header():
        start = trimmed.index(next(row for row in trimmed[start + 1 :] if any(row)), start + 1)
        headers = _merged(headers, rows[start])
        example = quoted(next(filter(None, trimmed[start])))
        notes.append(f"Took the row with {example} as a second header row, not as data.")
        # A survey tool adds a third, of its own codes.
        if _Top([top.rows[0], *trimmed[start + 1 :]]).has_second_header() and any(
            trimmed[start + 1]
        ):
            start += 1
            notes.append(
                f"Skipped a third header row, with {quoted(max(trimmed[start], key=bool))}."
            )
    ruled = start + 1 < len(rows) and RULE.fullmatch("".join(rows[start + 1]))
    return Layout(headers, start + 1 + bool(ruled), tuple(notes))


def extent(row: Row) -> int:
    """How far a row's text reaches."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _row_with_names(rows: list[Row], request: Request) -> int | None:
    """The first row to hold the most of a tree's column names."""
    if not request.like or request.header is False:
        return None
    wanted = {name_key(column.name) for column in request.like}
    found = [len(wanted.intersection(map(name_key, filter(None, row)))) for row in rows[:30]]
    return found.index(max(found)) if max(found) * 2 >= len(wanted) else None


def _grown_without_header(request: Request) -> bool:
    numbered = [re.fullmatch(r"column \d+", column.name) for column in request.like or ()]
    return bool(numbered) and all(numbered)


def _table_start(rows: list[Row], filled: list[int]) -> int:
    """The first row that is no title, comment or export detail."""
    sizes = {index: sum(map(bool, rows[index])) for index in filled}
    usual = median_high(sizes[index] for index in filled[len(filled) // 2 :])
    reach = max(extent(rows[index]) for index in filled[len(filled) // 2 :])
    start = filled[0]
    for index, following in pairwise(filled[:40]):
        row, size = rows[index], sizes[index]
        narrow = extent(row) < min(reach, extent(rows[following]) + 1) or size == 1
        lone = size == 1 and usual > 1 and not (len(row) == 2 == reach and row[1])
        comment = row[0].startswith(COMMENT) and size != usual if row else False
        if not (lone or comment):
            # "Exported:, 5 May" may be as wide as the table, or be a header with blank names.
            among_details = index != filled[0] or ": " in row[0]
            maybe = (narrow and size <= usual / 2) or size <= 2 or among_details
            later = _header_below(rows, filled, index, size) if maybe else None
            return index if later is None else later
        start = following
    return start


def _header_below(rows: list[Row], filled: list[int], index: int, size: int) -> int | None:
    """A clear header soon after a few short rows: wider than they are, or set off by a gap."""
    for later in [at for at in filled if at > index][:15]:
        wider = sum(map(bool, rows[later])) > max(2, size)
        if (wider or not any(rows[later - 1])) and rows[later] != rows[index]:
            top = _Top(rows[later:])
            measured = top.measured(0)
            clear = top.word[0, measured].all() if measured else wider and size == 2
            if clear and len(top.rows) > 1 and top.is_header() and not top.recurring(0):
                return later
        if wider:
            break
    return None


def _is_series(top: _Top, measured: list[int]) -> bool:
    """Whether the numbers in the first row are headings, such as 2019, 2020 or 0, 1, 2."""
    cells = [top.rows[0][at] for at in measured if top.value[0, at]]
    if all(re.fullmatch(r"\d{4}-\d\d(-\d\d)?", cell) for cell in cells):
        return len(cells) > 2 and not any(top.rows[1][at][4:5] == "-" for at in measured)
    if not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    steps = set(np.diff([int(cell) for cell in cells]))
    if len(cells) >= 2 and 1900 <= int(cells[0]) <= 2100:
        return len(steps) == 1 and steps <= {1, 5, 10, -1}
    labelled = top.word[0].any() or cells[0] == "0"
    return bool(len(cells) >= 3 and steps == {1} and int(cells[0]) <= 1 and labelled)


def _is_excuse(cell: str) -> bool:
    """Whether a word among numbers stands for a missing value, and so is no unit."""
    return bool(re.match(r"(?i)(not |no |tb[ad]$|pending|refused|error|absent)", cell))


def _merged(upper: Row, lower: Row) -> Row:
    """One name a column from two header rows."""
    width = max(len(upper), len(lower))
    upper, lower = ((row + [""] * width)[:width] for row in (upper, lower))
    pairs = [(high, low) for high, low in zip(upper, lower, strict=True) if (high + low).strip()]
    highs = [high.strip() for high, _ in pairs]
    if all(highs[1:]) and len(set(highs)) == len(highs):
        return [high if high.strip() else low for high, low in zip(upper, lower, strict=True)]
    # The upper row names groups of columns, which only a repeated lower name needs.
    names, group = [], ""
    for high, low in zip(upper, lower, strict=True):
        group = high.strip() or group
        names.append(f"{group} {low}" if low.strip() and lower.count(low) > 1 else low or high)
    return names
