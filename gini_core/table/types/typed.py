"""What goes into, and comes out of, giving one column its type."""

from dataclasses import dataclass, field
from typing import Any

from gini_core.model.column import Kind
from gini_core.model.reading import Reading
from gini_core.table.grid import Mark


@dataclass(frozen=True)
class Hints:
    """What is known of a column besides its own cells."""

    name: str = ""
    separator: str = ""
    is_last: bool = False  # and so the likeliest target
    # These are asked for: by the caller, by the file's own declarations, or by a tree.
    kind: Kind | None = None
    decimal: Mark | None = None
    day_first: bool | None = None
    keep_case: bool | None = None
    ordered: bool = False
    levels: tuple[str, ...] = ()
    # How the tree's file, or else the rest of this file, writes what the cells leave open.
    usual: Reading = field(default_factory=Reading)
    learned: bool = False  # whether `usual` is a tree's


@dataclass(frozen=True)
class Remark:
    """Something decided or doubted, in words that continue 'Column "x": '."""

    text: str
    fixes: tuple[tuple[str, str], ...] = ()  # a button's words, and the type that it sets
    is_note: bool = True  # or else only an offer


@dataclass(frozen=True)
class Typed:
    values: Any  # an array for a DataFrame; None if the column is not of this type after all
    reading: Reading = field(default_factory=Reading)
    remarks: tuple[Remark, ...] = ()
    problem: str | None = None  # why a tree could not trust these values
