"""A split that a user proposes, to try it out or to force it."""

from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from gini_core.model.column import Level
from gini_core.model.condition import Condition, Grouping, Presence
from gini_core.model.threshold import format_value


@dataclass(frozen=True)
class Cut:
    """`Cut("age", 30)`, `Cut("port", levels=["C", None])`, or `Cut("age")` for blank or not.

    `levels` go left, with None for blank. An ordered category also takes its last level to go
    left as a threshold. Unless `blanks` names a side, a threshold sends blanks to the side that
    scores better.
    """

    feature: str
    threshold: float | date | str | None = None
    levels: Collection[Level | None] | None = None
    blanks: Literal["left", "right"] | None = None

    def __post_init__(self) -> None:
        """Keep one plain form, so that a saved cut reads back equal."""
        if isinstance(self.threshold, date | np.datetime64):
            object.__setattr__(self, "threshold", str(self.threshold))
        if self.levels is not None:
            levels = [self.levels] if isinstance(self.levels, Level) else self.levels
            ordered = sorted(levels, key=repr) if isinstance(levels, Set) else levels
            object.__setattr__(self, "levels", tuple(ordered))


def cut_of(condition: Condition) -> Cut:
    """The cut that asks the same question as a condition, in plain numbers and text."""
    column = condition.column
    if isinstance(condition, Grouping):
        return Cut(column.name, levels=tuple(condition.levels(left=True)))
    if isinstance(condition, Presence):
        return Cut(column.name)
    value = format_value(condition.value, "date") if column.kind == "date" else condition.value
    cut = Cut(column.name, value)
    if condition.met_blanks:
        return replace(cut, blanks="left" if condition.blanks_left else "right")
    return cut
