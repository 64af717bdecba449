"""What a column is: its kind, its levels, and how its file spelled them."""

from dataclasses import dataclass, field
from typing import Literal

from gini_core.model.reading import Level as Level
from gini_core.model.reading import Reading

Kind = Literal["number", "date", "boolean", "category"]


@dataclass(frozen=True)
class Column:
    """A column as a tree knows it. Booleans and categories have `levels`, in sorted order."""

    name: str
    kind: Kind
    levels: tuple[Level, ...] = ()
    reading: Reading = field(default_factory=Reading)
    ordered: bool = False  # a category whose levels run from low to high

    @property
    def is_float(self) -> bool:
        """Whether its values are stored as floats, rather than as the codes of levels."""
        return self.kind in ("number", "date")

    @property
    def has_order(self) -> bool:
        """Whether it is cut at a point along its order, rather than into any two groups."""
        return self.is_float or self.ordered


def text_order(level: Level | None) -> tuple[bool, bool, Level]:
    """Sorts levels for links and fingerprints, which must not depend on how they are shown."""
    return level is None, isinstance(level, str), "" if level is None else level
