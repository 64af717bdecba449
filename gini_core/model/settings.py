"""Everything besides the data that decides a tree."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

from gini_core.errors import GiniError, whole_number
from gini_core.model.cut import Cut
from gini_core.model.impurity import require_criterion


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

    def __post_init__(self) -> None:
        require_criterion(self.criterion)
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
