"""Class counts as people type or paste them."""

import re

from gini_core.errors import GiniError
from gini_core.wording import counted, shorten

MOST_COUNTS = 120  # a browser takes seconds to typeset many more fractions
LONGEST_TEXT = 10_000
_MOST_DIGITS = 9
_EXAMPLE = "Write a group on each line, as in 9 1."
# What may stand before a group: "Left:", or its own number as in "(2)" and "2.".
_LABEL = (
    r"^ *(?:[^\W\d][\w ]*:"
    r"|\(?{number}[):](?=\s+[\d(\[])"
    r"|{number}\.(?=\s+(?!\d+\.(?:\s|\]|$))\S))\s*"  # but not the first of NumPy's "1. 9."
)

Groups = tuple[tuple[int, ...], ...]


def read_groups(text: str, name: str) -> Groups:
    """Groups end at a line break, a semicolon or a bracket; counts at a space, tab or comma.

    `name` says in a refusal whose text this is.
    """
    if len(text) > LONGEST_TEXT:
        raise GiniError(
            f"{name} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. "
            "Give the count of each class, not the rows themselves."
        )
    lines = _lines(text)
    if not lines:
        raise GiniError(f"{name} has no counts. {_EXAMPLE}")
    places = [f"{name}, group {number}" for number in range(1, len(lines) + 1)]
    rows = _without_empty_columns(list(map(_cells, lines, places)))
    groups = tuple(map(_group, rows, places))
    if (size := sum(map(len, groups))) > MOST_COUNTS:
        raise GiniError(
            f"{name} has {size:,} counts, and the limit is {MOST_COUNTS}. Merge the rare classes, "
            "or open the whole table in Explore."
        )
    for number, group in enumerate(groups, 1):
        if len(group) != len(groups[0]):
            raise GiniError(
                f"{name}, group {number} has {counted(len(group), 'count')}, but group 1 has "
                f"{len(groups[0])}. Give one for every class, with 0 for a class that is absent."
            )
    if len(groups[0]) == 1:
        raise GiniError(f"{name} has one count per group, and needs one per class. {_EXAMPLE}")
    return groups


def write_groups(groups: Groups) -> str:
    return "\n".join(" ".join(map(str, group)) for group in groups)


def _lines(text: str) -> list[str]:
    """A piece of text for each group, without its label."""
    if "\n" in text.strip() and not re.search(r"\d[ \t,]+\d", text):
        text = text.replace(";", "\t")  # rows of a file whose separator is the semicolon
    lines: list[str] = []
    for line in re.split(r"[\r\n;]", text):
        label = _LABEL.format(number=len(lines) + 1)
        pieces = re.split(r"[()\[\]]", re.sub(label, "", line))
        lines += [piece for piece in pieces if re.search(r"[^\s,.]", piece)]
    return lines


def _cells(line: str, where: str) -> list[str]:
    """Between commas or tabs a cell can be empty, and it still holds its class's place."""
    cells = [cell.strip() for cell in re.split(r",\t?|\t", line)]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(words := filled[0].split()) > 1:
        return words
    # In "1,200 300" or "2,5 3" the comma may be inside a number, and in "9 1, 2 8" end a group.
    two_separators = any(len(cell.split()) > 1 for cell in filled) or (
        re.search(r"\d,\d", line) and re.search(r"\d,?\s+\d", line)
    )
    if two_separators or re.search(r"\d,0\d", line):
        raise GiniError(
            f'{where}: "{shorten(line.strip(), 24)}" can be read in two ways. Write a group on '
            "each line, with only spaces between its whole numbers, as in 1200 300."
        )
    return cells


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    """An indent, or a comma at the end of a line, is no class."""
    used = {place for row in rows for place, cell in enumerate(row) if cell}
    return [[cell for place, cell in enumerate(row) if place in used] for row in rows]


def _group(cells: list[str], where: str) -> tuple[int, ...]:
    if cells[0].endswith(".") and not all(cell.endswith(".") for cell in cells):
        raise GiniError(
            f'{where}: "{shorten(cells[0], 20)}" may be a count or the number of the line. '
            "Remove it, or its full stop."
        )
    counts = tuple(_count(cell or "0", where) for cell in cells)
    if not any(counts):
        raise GiniError(f"{where} is all zeros, and an empty group has no Gini. Remove it.")
    return counts


def _count(word: str, where: str) -> int:
    shown = f'{where}: "{shorten(word, 20)}"'
    if whole := re.fullmatch(r"([0-9]+)(\.0{0,2})?", word):
        if len(whole[1]) > _MOST_DIGITS:
            raise GiniError(f"{shown} is too large. A count can have {_MOST_DIGITS} digits.")
        return int(whole[1])
    if re.fullmatch(r"[-−–][0-9.]+", word):
        raise GiniError(f"{shown} is negative. A count is 0 or more.")
    if re.fullmatch(r"[0-9]*[./][0-9]+|[0-9.]+%", word):
        raise GiniError(f"{shown} is not a whole number. Give how many there are, not a share.")
    raise GiniError(f"{shown} is not a count. Use digits only, as in 9 1.")
