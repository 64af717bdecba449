"""Scored candidates as parallel arrays, which become conditions only when they are wanted."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask, Values
from gini_core.model.condition import Condition, Presence, Threshold, cut_along_order
from gini_core.model.threshold import threshold_between
from gini_core.search.feature import Feature
from gini_core.search.totals import Nodes, Totals


@dataclass
class Shortlist(ABC):
    feature: Ints
    node: Ints
    order: Values  # within a feature, the lowest wins a tie
    mass: Floats
    left: Totals

    def pick(self, picks: Ints) -> Self:
        arrays = {name: getattr(self, name)[picks] for name in self._arrays()}
        return replace(self, left=self.left.pick(picks), **arrays)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        arrays = {n: np.concatenate([getattr(p, n) for p in parts]) for n in parts[0]._arrays()}
        return replace(parts[0], left=Totals.join([part.left for part in parts]), **arrays)

    def conditions(self, features: Sequence[Feature], nodes: Nodes) -> list[Condition]:
        larger_left = 2 * self.left.rows > nodes.totals.rows[self.node]
        return self._conditions([features[at] for at in self.feature.tolist()], larger_left)

    def second_order(self) -> Mask:
        """Between equals in `order`, False wins."""
        return np.zeros(len(self.mass), bool)

    @abstractmethod
    def _conditions(self, features: list[Feature], larger_left: Mask) -> list[Condition]: ...

    def _arrays(self) -> list[str]:
        """The fields that have one plain entry for each candidate."""
        return [field.name for field in fields(self) if field.name not in ("left", "codes")]


@dataclass
class Thresholds(Shortlist):
    """Each cut lies between the values `order` and `above`, which is NaN if only blanks follow."""

    above: Floats
    blanks_left: Mask
    met_blanks: Mask

    def second_order(self) -> Mask:
        return self.blanks_left

    def _conditions(self, features: list[Feature], larger_left: Mask) -> list[Condition]:
        blanks_left = np.where(self.met_blanks, self.blanks_left, larger_left)
        arrays = (self.order, self.above, blanks_left, self.met_blanks, larger_left)
        return list(map(_condition, features, *(array.tolist() for array in arrays)))


def _condition(
    feature: Feature,
    below: float,
    above: float,
    blanks_left: bool,
    met_blanks: bool,
    larger_left: bool,
) -> Condition:
    column, only_blanks = feature.column, math.isnan(above)
    if not column.is_float:
        last = len(column.levels) - 1 if only_blanks else int(below + above) // 2
        return cut_along_order(column, last, blanks_left if met_blanks else None, larger_left)
    if only_blanks:
        return Presence(column)
    return Threshold(column, threshold_between(below, above, column.kind), blanks_left, met_blanks)
