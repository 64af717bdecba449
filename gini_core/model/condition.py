"""The three kinds of question that a node can ask. Each one routes rows, blanks included."""

from dataclasses import dataclass

import numpy as np

from gini_core.model.arrays import Mask, Values
from gini_core.model.column import Column, Level
from gini_core.model.threshold import format_value


@dataclass(frozen=True, slots=True)
class Threshold:
    """Is a number or date at most `value`? Dates are microseconds since 1970."""

    column: Column
    value: float
    blanks_left: bool
    met_blanks: bool  # if not, blanks merely follow the larger child

    def goes_left(self, values: Values) -> Mask:
        return ~(values > self.value) if self.blanks_left else values <= self.value

    def words(self, left: bool, most: int | None = None) -> str:
        text = f"{'≤' if left else '>'} {format_value(self.value, self.column.kind)}"
        return f"{text} or blank" if self.met_blanks and self.blanks_left == left else text


@dataclass(frozen=True, slots=True)
class Presence:
    """Is a number or date there at all? Blanks go right."""

    column: Column

    def goes_left(self, values: Values) -> Mask:
        return np.logical_not(np.isnan(values))

    def words(self, left: bool, most: int | None = None) -> str:
        return "is not blank" if left else "is blank"


@dataclass(frozen=True, slots=True)
class Grouping:
    """Which of two groups holds the level? Codes are as in encoding.py."""

    column: Column
    left: tuple[int, ...]
    right: tuple[int, ...]
    others_left: bool  # levels that the node never met follow the larger child

    def goes_left(self, values: Values) -> Mask:
        sides = np.full(len(self.column.levels) + 2, self.others_left)
        sides[list(self.right if self.others_left else self.left)] = not self.others_left
        return sides.take(values)

    def levels(self, left: bool) -> list[Level | None]:
        """The levels on one side, with None for blank."""
        known = self.column.levels
        codes = self.left if left else self.right
        return [known[code] if code < len(known) else None for code in codes]

    def words(self, left: bool, most: int | None = None) -> str:
        return f"is {list_levels(self.levels(left), most)}"


Condition = Threshold | Presence | Grouping


def describe(condition: Condition, left: bool = True, most: int | None = None) -> str:
    """One side of a condition in words, such as `age ≤ 9.5 or blank`."""
    return f"{condition.column.name} {condition.words(left, most)}"


def level_name(level: Level | None) -> str:
    """A level as text. Quotes keep it apart from a real blank and from the words around it."""
    if level is None:
        return "blank"
    text = str(level)
    unclear = text in ("", "blank") or text != text.strip() or ", " in text or " or " in text
    return f'"{text}"' if unclear else text


def list_levels(levels: list[Level | None], most: int | None = None) -> str:
    """`A, B or C`, naming at most `most` of them."""
    if most is not None and len(levels) > most + 1:
        names = [*map(level_name, levels[:most]), f"{len(levels) - most:,} others"]
    else:
        names = list(map(level_name, levels))
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
