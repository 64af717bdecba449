"""Any number of nodes, laid end to end so that one pass searches them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gini_core.model.arrays import Floats, Ints
from gini_core.search.feature import Ranks
from gini_core.search.outcomes import Outcomes
from gini_core.search.totals import Nodes

Keys = NDArray[Any]

# How many numbers a working array should hold, to stay in the processor's cache.
BLOCK = 1 << 18


class Batch:
    """The nodes' rows, and the best score seen so far in each contest.

    While a tree grows, each node is a contest between all features. To rank the features of a
    single node, each feature is a contest of its own.
    """

    def __init__(
        self,
        outcomes: Outcomes,
        groups: Sequence[Ints],
        nodes: Nodes,
        criterion: str,
        min_leaf: int,
        feature_contests: int,
    ) -> None:
        self.outcomes, self.nodes = outcomes, nodes
        self.criterion, self.min_leaf = criterion, min_leaf
        self.sizes: Ints = np.fromiter(map(len, groups), np.intp, len(groups))
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes

        self.rank_bits, self.class_bits, self.tail_bits = key_bits(outcomes, int(self.ends[-1]))
        node_bits = (len(groups) - 1).bit_length()
        width = np.uint32 if node_bits + self.rank_bits + self.tail_bits <= 32 else np.uint64
        # Put the rows back in the table's order, in which their ranks are quickest to read.
        packed: Keys = np.concatenate(groups, dtype=width, casting="unsafe")
        packed <<= node_bits
        packed |= np.arange(len(groups), dtype=width).repeat(self.sizes)
        packed.sort()
        self.rows: Ints = (packed >> node_bits).astype(np.intp)
        self._has_every_row = len(packed) == len(outcomes.values) and np.diff(self.rows).all()
        self._tags: Keys = packed & ((1 << node_bits) - 1)

        # By a row's place in `rows`: what it adds to its side, besides its class.
        self.weights = None if outcomes.weights is None else outcomes.weights.take(self.rows)
        self.counts = None if outcomes.counts is None else outcomes.counts.take(self.rows)
        values = outcomes.values.take(self.rows)
        if not outcomes.classes:
            self.amounts: Floats = values - nodes.centre[self._tags]
            if self.weights is not None:
                self.amounts *= self.weights
        self._tags <<= self.rank_bits + self.tail_bits
        if not outcomes.is_plain:
            self._tags |= np.left_shift(np.arange(len(packed), dtype=width), self.class_bits)
        if outcomes.classes:
            self._tags |= values.view(np.uint32)

        self.by_feature = feature_contests > 0
        self._best = np.full(feature_contests or len(groups), np.inf)

    def sorted_keys(self, orders: Sequence[Ranks]) -> Keys:
        """Shape (orders, rows). A key's bits are its node, its rank, and a tail.

        One integer sort thus lines up every node's rows by value. The tail carries a row's class
        along and, where it has more to add than that, its place in `rows`.
        """
        keys = np.empty((len(orders), len(self.rows)), self._tags.dtype)
        for line, order in zip(keys, orders, strict=True):
            ranks = order if self._has_every_row else order.take(self.rows, mode="wrap")
            np.left_shift(ranks, self.tail_bits, out=line, dtype=keys.dtype)
        keys |= self._tags
        keys.sort()
        return keys

    def label_of(self, keys: Keys) -> Keys:
        labels: Keys = keys & ((1 << self.class_bits) - 1)
        return labels

    def place_of(self, keys: Keys) -> Ints:
        places = keys & ((1 << self.tail_bits) - 1)
        if self.class_bits:
            places >>= self.class_bits
        return places.view(np.intp) if keys.dtype == np.uint64 else places.astype(np.intp)

    def rank_of(self, keys: Keys) -> Ints:
        return ((keys >> self.tail_bits) & ((1 << self.rank_bits) - 1)).astype(np.intp)

    def contest(self, feature: Ints, node: Ints) -> Ints:
        return feature if self.by_feature else node

    def record(self, contest: Ints, mass: Floats) -> None:
        # Threads may race here. A lost update only means that less is skipped.
        np.minimum.at(self._best, contest, mass)

    def cutoff(self, contest: Ints, node: Ints) -> Floats:
        """The mass above which a candidate can neither win nor tie. It is always finite."""
        limit: Floats = np.minimum(self._best[contest] + 2 * self.nodes.margin[node], 1.7e308)
        return limit


def key_bits(outcomes: Outcomes, rows: int) -> tuple[int, int, int]:
    """How many bits a key gives to the rank, to the class, and to its whole tail."""
    class_bits = max(outcomes.classes - 1, 0).bit_length()
    place_bits = 0 if outcomes.is_plain else (rows - 1).bit_length()
    return (len(outcomes.values) + 1).bit_length(), class_bits, place_bits + class_bits
