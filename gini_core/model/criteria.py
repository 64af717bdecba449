"""The formulas of impurity.py for many groups at once.

Counts are float64 arrays of shape (classes, ...). The search works with a group's *mass*,
its impurity times its rows, because the masses of a split's two sides simply add.
"""

from abc import ABC, abstractmethod

import numpy as np

from gini_core.model.arrays import Floats

# Impurities this close are compared exactly (Gini) or count as tied (entropy).
# Rounding errors stay below 1e-13.
TOLERANCE = 1e-12


class Criterion(ABC):
    """A mass that depends only on the rows and on a sum of one term per class."""

    @abstractmethod
    def term(self, counts: Floats) -> Floats: ...

    @abstractmethod
    def combine(self, rows: Floats, terms: Floats) -> Floats: ...

    def mass(self, counts: Floats, rows: Floats) -> Floats:
        return self.combine(rows, self.term(counts).sum(axis=0))

    def mass_and_rise(self, counts: Floats, rows: Floats, more: Floats) -> tuple[Floats, Floats]:
        """The mass, and for each class how much it rises if `more` rows of that class join."""
        terms = self.term(counts)
        summed = terms.sum(axis=0)
        mass = self.combine(rows, summed)
        grown = self.term(counts + more)
        grown -= terms
        grown += summed
        rise = self.combine(rows + more, grown)
        rise -= mass
        return mass, rise


class Gini(Criterion):
    """rows x (1 - sum of (count / rows)²) = rows - (sum of count²) / rows"""

    def term(self, counts: Floats) -> Floats:
        return counts * counts

    def combine(self, rows: Floats, terms: Floats) -> Floats:
        return rows - terms / np.maximum(rows, 1)


class Entropy(Criterion):
    """rows x entropy = rows x log2(rows) - sum of count x log2(count)"""

    def term(self, counts: Floats) -> Floats:
        return counts * np.log2(np.maximum(counts, 1))

    def combine(self, rows: Floats, terms: Floats) -> Floats:
        return self.term(rows) - terms


CRITERIA: dict[str, Criterion] = {"gini": Gini(), "entropy": Entropy()}
