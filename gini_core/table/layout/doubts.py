"""First and last rows that may not be data. They stay, with an offer to leave them out."""

import re
from itertools import takewhile
from statistics import median_low

import numpy as np
import pandas as pd

from gini_core.table.defaults import MANY_LEVELS
from gini_core.table.grid import SAMPLE_CELLS, Grid, Row
from gini_core.table.layout.rows import LONGEST_FOOT, leave_out_repair
from gini_core.table.layout.total_rows import LABEL
from gini_core.table.request import Request
from gini_core.table.table import Repair
from gini_core.table.text import BLANK_WORDS
from gini_core.wording import quoted


def doubtful_rows(grid: Grid, frame: pd.DataFrame, request: Request) -> list[Repair]:
    rows = np.flatnonzero(~np.isin(grid.lines, grid.put_back))
    if len(rows) < 3:
        return []
    count = min(len(rows) - 2, max(3, min(15, SAMPLE_CELLS // 4 // len(grid.columns))))
    middle = [grid.row(row) for row in rows[(len(rows) - count) // 2 :][:count]]
    most = min(LONGEST_FOOT, len(rows) // 2)
    lone = _lone_classes(frame, [rows[0], rows[-1]])
    repairs = []
    for end in (rows[:most].tolist(), rows[::-1][:most].tolist()):
        reasons = list(takewhile(bool, (_oddity(grid, row, middle) for row in end)))
        if reasons := reasons or lone.get(end[0], []):
            first = min(range(len(reasons)), key=end.__getitem__)
            lines = sorted(grid.lines[end[: len(reasons)]].tolist())
            text = f"Kept {grid.places(lines)}, which may not be data: {reasons[first]}."
            repairs.append(leave_out_repair(text, lines, request))
    return repairs


def _oddity(grid: Grid, row: int, usual: list[Row]) -> str:
    """What sets a row apart from some usual ones, if anything."""
    cells = grid.row(row)
    if cells == [header.strip() for header in grid.headers]:
        return "it repeats the header"
    for at, cell in enumerate(cells):
        if cell.lower() in BLANK_WORDS or (re.search(r"\d", cell) and not LABEL.fullmatch(cell)):
            continue
        among_numbers = len(usual) > 1 and all(re.match(r"\W*\d", other[at]) for other in usual)
        labels_row = not any(cells[:at]) and LABEL.fullmatch(cell)
        if (among_numbers or labels_row) and grid.occurrences(at, cell) == 1:
            return f"{quoted(cell)} {'may label a summary' if labels_row else 'is among numbers'}"
    filled, expected = sum(map(bool, cells)), median_low(sum(map(bool, other)) for other in usual)
    if expected > 2 and filled <= expected / 2:
        return f"only {filled} of {len(cells)} cells {'are' if filled > 1 else 'is'} filled"
    # The first column, and those of words, are where a record has its name and its class.
    worded = [at for at in range(len(cells)) if all(other[at][:1].isalpha() for other in usual)]
    unnamed = not cells[0] and all(other[0] for other in usual) and not all(cells[1:])
    if unnamed or (worded and not any(cells[at] for at in worded)):
        return "it has numbers but no label"
    return ""


def _lone_classes(frame: pd.DataFrame, ends: list[int]) -> dict[int, list[str]]:
    """For each of these rows that has a class of its own, a phrase that names it."""
    found = {}
    for name, series in frame.items():
        levels = series.array
        if name == frame.columns[-1] and series.dtype.kind == "i":  # classes may be numbers
            few = series.iloc[:1000].nunique() <= MANY_LEVELS
            levels = pd.Categorical(series) if few else levels
        if not isinstance(levels, pd.Categorical):
            continue
        counts = np.bincount(levels.codes[levels.codes >= 0])
        # Where many levels occur once, as among names, one more says nothing.
        if len(counts) <= counts.sum() / 2 + 1 and (counts == 1).sum() <= max(3, len(counts) / 4):
            for row in ends:
                if levels.codes[row] >= 0 and counts[levels.codes[row]] == 1:
                    level, column = quoted(str(levels[row])), quoted(str(name))
                    found[row] = [f"no other row has {level} as its {column}"]
    return found
