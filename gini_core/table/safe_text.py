"""Users' names and levels, made safe to print and to put beside other names."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """Text on one line, with anything that a terminal would obey spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def free_names(wanted: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The wanted names, numbered where they would clash, even only in case, with another."""
    seen = {name.strip().casefold() for name in taken}
    names = []
    for stem in wanted:
        name, copy = stem, 1
        while name.strip().casefold() in seen:
            copy += 1
            name = f"{stem}_{copy}"
        seen.add(name.strip().casefold())
        names.append(name)
    return names
