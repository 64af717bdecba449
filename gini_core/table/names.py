"""Headers as unique, non-empty column names, matched to a tree's where there is one."""

import re
from collections.abc import Callable, Sequence

from gini_core.errors import GiniError
from gini_core.model.column import Column
from gini_core.model.encoding import require_column
from gini_core.table.text import tidy_one
from gini_core.wording import listed, quoted


def unique_names(headers: Sequence[str], places: Sequence[int]) -> tuple[list[str], list[str]]:
    """A name for each header, given where its column stands in the file; then the notes."""
    tidied = [tidy_one(header) for header in headers]
    reserved, names = set(tidied), dict[str, None]()
    copies: dict[str, int] = {}
    unnamed: list[str] = []
    repeats: list[str] = []
    for place, header in zip(places, tidied, strict=True):
        name = stem = header or f"column {place + 1}"
        while name in names or (name != header and name in reserved):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
        if name != header:
            (repeats if header else unnamed).append(quoted(name))
    notes = []
    if unnamed and any(tidied):
        notes.append(f"Gave a name where the header was blank: {listed(unnamed)}.")
    if repeats:
        notes.append(f"Numbered repeated headers: {listed(repeats)}.")
    return list(names), notes


def name_key(name: str) -> str:
    """A name without its case, padding and choice of space, dash or underscore."""
    return re.sub(r"[-_ ]+", "", tidy_one(name).casefold())


def find_column(typed: str, names: Sequence[str]) -> str:
    """The column that a typed name means, whatever its case or spacing."""
    if typed in names:
        return typed
    key = name_key(typed)
    alike = [name for name in names if name_key(name) == key]
    if len(alike) > 1:
        raise GiniError(
            f"{quoted(typed)} fits {listed(list(map(quoted, alike)))}. Spell one of them exactly."
        )
    if not alike:
        require_column(typed, list(names))
    return alike[0]


def match_columns(names: Sequence[str], like: Sequence[Column]) -> dict[int, Column]:
    """The tree's column for each place that has one; closer spellings are paired first."""
    matched: dict[int, Column] = {}
    keys: tuple[Callable[[str], str], ...] = (str, tidy_one, name_key)
    for key in keys:
        free = {key(names[at]): at for at in reversed(range(len(names))) if at not in matched}
        taken = {column.name for column in matched.values()}
        for column in like:
            if column.name not in taken and key(column.name) in free:
                matched[free.pop(key(column.name))] = column
    return matched
