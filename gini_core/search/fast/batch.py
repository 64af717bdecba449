"""Any number of nodes, laid end to end so that one pass searches them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gini_core.model.arrays import Floats, Ints, Values
from gini_core.search.fast.ranks import Order
from gini_core.search.outcomes import Outcomes
from gini_core.search.shortlist import Shortlist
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
        self.outcomes, self.groups, self.nodes = outcomes, groups, nodes
        self.criterion, self.min_leaf = criterion, min_leaf
        self.sizes: Ints = np.fromiter(map(len, groups), np.intp, len(groups))
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes

        self.rank_bits, self.class_bits, self.tail_bits = key_bits(outcomes, int(self.ends[-1]))
        node_bits = (len(groups) - 1).bit_length()
        self._width = np.uint32 if node_bits + self.rank_bits + self.tail_bits <= 32 else np.uint64
        # Put the rows back in the table's order, in which columns are quickest to read.
        narrow = np.uint32 if node_bits + self.rank_bits <= 32 else np.uint64
        packed: Keys = np.concatenate(groups, dtype=narrow, casting="unsafe")
        packed <<= node_bits
        packed |= np.arange(len(groups), dtype=narrow).repeat(self.sizes)
        packed.sort()
        rows = packed >> node_bits
        self._has_every_row = len(rows) == len(outcomes.values) and (rows[1:] != rows[:-1]).all()
        self.rows: Ints = rows.astype(np.intp)
        self.node_of_row: Ints = (packed & ((1 << node_bits) - 1)).astype(np.intp)

        # By a row's place in `rows`: what it adds to its side.
        self.weights = None if outcomes.weights is None else self.in_rows(outcomes.weights)
        self.counts = None if outcomes.counts is None else self.in_rows(outcomes.counts)
        values = self.in_rows(outcomes.values)
        if outcomes.classes:
            self.labels = values
        else:
            self.amounts: Floats = values - nodes.centre.take(self.node_of_row)
            self.largest_gap = max(self.amounts.max(), -self.amounts.min())
            if self.weights is not None:
                self.amounts *= self.weights
        self._tags: Keys | None = None

        self.by_feature = feature_contests > 0
        self._best = np.full(feature_contests or len(groups), np.inf)

    def in_rows(self, column: Values) -> Values:
        return column if self._has_every_row else column.take(self.rows, mode="wrap")

    def sorted_keys(self, orders: Sequence[Order]) -> Keys:
        """Shape (orders, rows). A key's bits are its node, its rank, and a tail.

        One integer sort thus lines up every node's rows by value. The tail carries a row's class
        along and, where it has more to add than that, its place in `rows`.
        """
        if self._tags is None:
            tags: Keys = self.node_of_row.astype(self._width)
            tags <<= self.rank_bits + self.tail_bits
            if not self.outcomes.is_plain:
                tags |= np.left_shift(np.arange(len(tags), dtype=self._width), self.class_bits)
            if self.outcomes.classes:
                tags |= self.labels.view(np.uint32)
            self._tags = tags
        keys: Keys = np.empty((len(orders), len(self.rows)), self._width)
        for line, order in zip(keys, orders, strict=True):
            np.left_shift(self.in_rows(order), self.tail_bits, out=line, dtype=keys.dtype)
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

    def keep_best(self, found: Shortlist) -> Shortlist:
        """Record scored candidates, and drop those that can no longer win."""
        contest = self.contest(found.feature, found.node)
        self.record(contest, found.mass)
        return found.pick((found.mass <= self.cutoff(contest, found.node)).nonzero()[0])

    def cutoff(self, contest: Ints, node: Ints) -> Floats:
        """The mass above which a candidate can neither win nor tie. It is always finite."""
        limit: Floats = np.minimum(self._best[contest] + 2 * self.nodes.margin[node], 1.7e308)
        return limit


def key_bits(outcomes: Outcomes, rows: int) -> tuple[int, int, int]:
    """How many bits a key gives to the rank, to the class, and to its whole tail."""
    class_bits = max(outcomes.classes - 1, 0).bit_length()
    place_bits = 0 if outcomes.is_plain else (rows - 1).bit_length()
    return (len(outcomes.values) + 1).bit_length(), class_bits, place_bits + class_bits
