"""What goes into, and comes out of, giving one column its type."""

from dataclasses import dataclass, field
from typing import Any

from gini_core.model.column import Column, Kind
from gini_core.model.reading import Reading
from gini_core.table.numbers import Mark


@dataclass(frozen=True)
class Hints:
    """What is known of a column besides its own cells."""

    name: str
    kind: Kind | None = None  # asked for, by an override or by a tree
    forced: Reading = field(default_factory=Reading)  # by an override
    like: Column | None = None
    # How the tree's file, or else the rest of this file, writes numbers and dates.
    decimal: Mark | None = None
    day_first: bool | None = None
    separator: str = ""


@dataclass(frozen=True)
class Typed:
    values: Any  # an array for a DataFrame; None if the column is not of this type after all
    reading: Reading = field(default_factory=Reading)
    notes: tuple[str, ...] = ()  # each continues 'Column "x": '
