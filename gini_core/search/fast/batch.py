"""Any number of nodes, laid end to end so that one pass searches them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gini_core.model.arrays import Floats, Ints
from gini_core.model.criteria import CRITERIA, TOLERANCE
from gini_core.search.dataset import Dataset
from gini_core.search.feature import Ranks

Keys = NDArray[Any]

# How many numbers a working array should hold, to stay in the processor's cache.
BLOCK = 1 << 18


class Batch:
    """The nodes' rows, and the best score seen so far in each contest.

    A contest has one winner. While a tree grows, each node is a contest between all features.
    To rank the features of a single node, each feature is a contest of its own.
    """

    def __init__(
        self,
        data: Dataset,
        nodes: Sequence[Ints],
        criterion: str,
        min_leaf: int,
        *,
        feature_contests: int = 0,
        keep_all: bool = False,
    ) -> None:
        self.criterion_name, self.criterion = criterion, CRITERIA[criterion]
        self.min_leaf = min_leaf
        self.classes = data.classes
        self.class_bits = (data.classes - 1).bit_length()
        self.sizes: Ints = np.fromiter(map(len, nodes), np.intp, len(nodes))
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes

        self.rank_bits = (len(data.labels) + 1).bit_length()
        node_bits = (len(nodes) - 1).bit_length()
        width = np.uint32 if node_bits + self.rank_bits + self.class_bits <= 32 else np.uint64
        # Put the rows back in the table's order, in which their ranks are quickest to read.
        packed: Keys = np.concatenate(nodes, dtype=width, casting="unsafe")
        packed <<= node_bits
        packed |= np.arange(len(nodes), dtype=width).repeat(self.sizes)
        packed.sort()
        self.rows: Ints = (packed >> node_bits).astype(np.intp)
        self._has_every_row = len(packed) == len(data.labels) and np.diff(self.rows).all()
        labels = data.labels.take(self.rows).view(np.uint32)
        self._tags: Keys = packed & ((1 << node_bits) - 1)
        self.counts = tally(labels, self._tags, data.classes, len(nodes))
        self._tags <<= self.rank_bits + self.class_bits
        self._tags |= labels

        self.keep_all = keep_all
        self.by_feature = feature_contests > 0
        self.best = np.full(feature_contests or len(nodes), np.inf)
        self.cuts = np.zeros(feature_contests, np.intp)  # how many candidates each feature has
        self._margin = self.sizes * (np.inf if keep_all else TOLERANCE)

    def sorted_keys(self, orders: Sequence[Ranks]) -> Keys:
        """Shape (orders, rows). A key's bits are its node, then its rank, then its class.

        One integer sort thus lines up every node's rows by value, carrying their classes along.
        """
        ranks = np.empty((len(orders), len(self.rows)), np.uint32)
        for lane, order in enumerate(orders):
            ranks[lane] = order if self._has_every_row else order.take(self.rows, mode="wrap")
        keys = ranks.astype(self._tags.dtype, copy=False)
        keys <<= self.class_bits
        keys |= self._tags
        keys.sort()
        return keys

    def label_of(self, keys: Keys) -> Keys:
        labels: Keys = keys & ((1 << self.class_bits) - 1)
        return labels

    def rank_of(self, keys: Keys) -> Ints:
        return ((keys >> self.class_bits) & ((1 << self.rank_bits) - 1)).astype(np.intp)

    def score(self, left: Floats, node: Ints) -> Floats:
        """The mass of both sides together, or infinity where a side has too few rows."""
        left_rows = left.sum(axis=0)
        right_rows = self.sizes[node] - left_rows
        mass = self.criterion.mass(left, left_rows)
        mass += self.criterion.mass(self.counts.take(node, axis=1) - left, right_rows)
        mass[np.minimum(left_rows, right_rows) < self.min_leaf] = np.inf
        return mass

    def contest(self, feature: Ints, node: Ints) -> Ints:
        return feature if self.by_feature else node

    def record(self, contest: Ints, mass: Floats) -> None:
        # Threads may race here. A lost update only means that less is skipped.
        np.minimum.at(self.best, contest, mass)

    def bar(self, contest: Ints, node: Ints) -> Floats:
        """The mass above which a candidate can neither win nor tie. It is always finite."""
        limit: Floats = np.minimum(self.best[contest] + self._margin[node], 1e300)
        return limit


def tally(labels: Keys, groups: Keys, classes: int, size: int) -> Floats:
    """Class counts of shape (classes, size) from each row's class and group."""
    index = np.multiply(labels, size, dtype=np.intp, casting="unsafe")
    np.add(index, groups, out=index, dtype=np.intp, casting="unsafe")
    counts = np.bincount(index.ravel(), minlength=classes * size)
    return counts.reshape(classes, size).astype(np.float64)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start, start + 1, … of the given lengths, one after another."""
    ends = lengths.cumsum()
    positions: Ints = (starts - ends + lengths).repeat(lengths)
    positions += np.arange(len(positions))
    return positions
