"""Short lists and quotations for notes and refusals."""

from collections.abc import Sequence

from gini_core.table.request import TYPE_CHOICES


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}…"'


def listed(items: Sequence[str], most: int = 5, *, total: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more` where `items` are the first of `total`."""
    shown = list(items if len(items) == most + 1 else items[:most])  # "and 1 more" saves nothing
    if more := (total or len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def set_type(*choices: str) -> str:
    """The remedy of a type override, by its label on the screen and its key in Python."""
    named = [f'"{TYPE_CHOICES[choice].partition(" (")[0]}" ({choice})' for choice in choices]
    return f"set its type to {' or '.join(named)}"
