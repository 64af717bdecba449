"""The formulas of model/impurity.py for many groups at once.

Each row has a vector: its class as 0s and 1s, or its amount. A group has a weight W and a
weighted sum of vectors S, of shape (classes, ...) or (1, ...). Its impurity times its weight is
the weighted sum of its squared vectors, which no cut changes, minus its *purity*.
"""

from abc import ABC, abstractmethod

import numpy as np

from gini_core.model.arrays import Floats

_TINY = 1e-300  # stands in for the weight of an empty group


class Criterion(ABC):
    """A purity that depends only on the weight and on a sum of one term per class."""

    @abstractmethod
    def term(self, sums: Floats) -> Floats: ...

    @abstractmethod
    def combine(self, weight: Floats, terms: Floats) -> Floats: ...

    def purity(self, sums: Floats, weight: Floats) -> Floats:
        terms = self.term(sums)
        return self.combine(weight, terms[0] if len(terms) == 1 else terms.sum(axis=0))


class Squares(Criterion):
    """|S|² / W. Gini is the variance of the 0s and 1s, so this serves both."""

    def term(self, sums: Floats) -> Floats:
        return sums * sums

    def combine(self, weight: Floats, terms: Floats) -> Floats:
        return terms / np.maximum(weight, _TINY)


class Entropy(Criterion):
    """W - W x entropy, where W x entropy = W x log2(W) - sum of S x log2(S)."""

    def term(self, sums: Floats) -> Floats:
        return sums * np.log2(np.maximum(sums, _TINY))

    def combine(self, weight: Floats, terms: Floats) -> Floats:
        return terms - (self.term(weight) - weight)


CRITERIA: dict[str, Criterion] = {"gini": Squares(), "variance": Squares(), "entropy": Entropy()}
