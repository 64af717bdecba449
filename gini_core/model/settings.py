"""Everything besides the data that decides a tree."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

from gini_core.errors import GiniError, whole_number
from gini_core.model.column import Level
from gini_core.model.cut import Cut


@dataclass(frozen=True)
class Forced:
    """A hand-made choice at a node: a cut, or None to make it a leaf.

    `above` is the `lineage` of the node when the choice was made. If it is given, the choice
    holds only while the same conditions lead to the node.
    """

    cut: Cut | None
    above: str | None = None


@dataclass(frozen=True)
class Settings:
    features: tuple[str, ...]
    max_depth: int | None = None
    min_leaf: int = 1
    criterion: str = "gini"
    alpha: float = 0.0
    forced: Mapping[str, Forced] = field(default_factory=dict)
    costs: Mapping[Level, float] = field(default_factory=dict)  # of missing a class; others cost 1

    def __post_init__(self) -> None:
        if self.criterion not in ("gini", "entropy", "variance"):
            raise GiniError(
                f'The criterion must be "gini", "entropy" or "variance", not "{self.criterion}".'
            )
        if not isinstance(self.costs, Mapping):
            raise GiniError('Give costs by class, as in costs={"yes": 15}.')
        for level, cost in self.costs.items():
            if not isinstance(cost, Real) or not 0 < cost < 1e100:
                raise GiniError(f'The cost of missing "{level}" must be above 0, not {cost}.')
        if not self.features:
            raise GiniError("A tree needs at least one feature. Choose some columns to split on.")
        if self.max_depth is not None:
            object.__setattr__(
                self, "max_depth", whole_number("max_depth", self.max_depth, least=0)
            )
        object.__setattr__(self, "min_leaf", whole_number("min_leaf", self.min_leaf, least=1))
        if not isinstance(self.alpha, Real) or not 0 <= self.alpha < math.inf:
            raise GiniError(f"alpha must be a number, 0 or more, not {self.alpha}.")
        for path, forced in self.forced.items():
            if not isinstance(path, str) or not re.fullmatch("[LR]*", path):
                raise GiniError(f'"{path}" is not a path. Use "" for the root, then L and R.')
            if not isinstance(forced.cut, Cut | None):
                raise GiniError(f'Force node "{path}" with a Cut, or with None for a leaf.')
