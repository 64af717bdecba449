"""Class counts as people type or paste them."""

import re

from gini_core.errors import GiniError
from gini_core.wording import counted, shorten

MOST_COUNTS = 120  # a browser takes seconds to typeset many more fractions
LONGEST_TEXT = 10_000
_MOST_DIGITS = 9
_EXAMPLE = "Write a group on each line, as in 9 1."

Groups = tuple[tuple[int, ...], ...]


def read_groups(text: str, name: str) -> Groups:
    """Groups end at a line break, a semicolon or a bracket; counts at a space or a comma.

    `name` says in a refusal whose text this is.
    """
    if len(text) > LONGEST_TEXT:
        raise GiniError(
            f"{name} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. "
            "Give the count of each class, not the rows themselves."
        )
    lines = [line for line in re.split(r"[\r\n;()\[\]]", text) if re.search(r"[^\s,]", line)]
    if not lines:
        raise GiniError(f"{name} has no counts. {_EXAMPLE}")
    groups = tuple(_group(line, f"{name}, group {n}") for n, line in enumerate(lines, 1))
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


def _group(line: str, where: str) -> tuple[int, ...]:
    # In "1,200 300" or "2,5 3" the comma is inside a number, and must not split it.
    spaced = re.search(r"\d\s+\d|\d,\s+\d", line) and re.search(r"\d,\d", line)
    if spaced or re.search(r"\d,0\d", line):
        raise GiniError(
            f'{where}: the commas in "{shorten(line.strip(), 24)}" can be read in two ways. '
            "Write whole numbers with only spaces between them, as in 1200 300."
        )
    counts = tuple(_count(word, where) for word in line.replace(",", " ").split())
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
