"""Ruling out whole stretches of cuts at a time.

Class counts per stretch of sorted rows give a floor under every cut inside it. Where the floor
is above a candidate already seen, none of those cuts can win or tie, and they need no score.
"""

from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.search.fast.batch import Batch, Keys, tally

_SHORTEST, _LONGEST = 6, 96
_SPANS_IN_A_NODE = 120


class Opened(NamedTuple):
    """Stretches to score cut by cut. `before` has shape (classes, stretches)."""

    lane: Ints
    stretch: Ints
    before: Floats


class Stretches:
    """Each node's positions in stretches of `span` rows; its last one may be shorter."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.span = batch, _span(batch)
        per_node = -(-batch.sizes // self.span)
        self.node = np.arange(len(per_node)).repeat(per_node)
        self.first = per_node.cumsum() - per_node
        before = (np.arange(len(self.node)) - self.first.repeat(per_node)) * self.span
        remaining = batch.sizes.repeat(per_node) - before
        self.length = np.minimum(self.span, remaining)
        self.start = batch.starts.repeat(per_node) + before
        self.rows_before = before.astype(np.float64)
        self.rows_after = (remaining - self.length).astype(np.float64)
        # The first row of each stretch, its last, and the row after it if the node has one.
        last = self.start + self.length - 1
        self._probes = np.array([self.start, last, last + (remaining > self.span)])
        self._node_counts = batch.counts.take(self.node, axis=1)[:, None]
        self._counts_to_node_end = batch.counts.cumsum(axis=1).take(self.node, axis=1)[:, None]
        if batch.classes != 2:
            self._of_position = np.arange(len(self.node)).repeat(self.length)

    def promising(self, keys: Keys, feature: Ints, wanted: Mask) -> Opened:
        """`keys` has shape (lanes, rows), `feature` (lanes,) and `wanted` (lanes, nodes)."""
        batch, more = self.batch, self.length.astype(np.float64)
        inside = self._count_classes(keys)
        after = self._counts_to_node_end - inside.cumsum(axis=2)
        before = self._node_counts - after
        before -= inside
        mass_before, rise_left = batch.criterion.mass_and_rise(before, self.rows_before, more)
        mass_after, rise_right = batch.criterion.mass_and_rise(after, self.rows_after, more)

        # The cut at the end of a stretch is a real candidate, so the best of those sets the bar.
        probed = keys.take(self._probes, axis=1) >> batch.class_bits
        first, last, following = probed.swapaxes(0, 1)
        too_few = np.minimum(self.rows_before + more, self.rows_after) < batch.min_leaf
        at_end = np.where((last == following) | too_few, np.inf, mass_after)
        at_end[:, :-1] += mass_before[:, 1:]
        lanes, nodes = np.divmod(np.arange(wanted.size), wanted.shape[1])
        contest = batch.contest(feature[lanes], nodes)
        batch.record(contest, np.minimum.reduceat(at_end, self.first, axis=1).ravel())
        bar = np.where(wanted, batch.bar(contest, nodes).reshape(wanted.shape), -np.inf)

        # Mass is concave, so a row adds at least its share of the rise that a whole stretch of
        # its class would cause. At best, every row joins the side where that is less.
        cheapest = np.minimum(rise_left, rise_right, out=rise_left)
        cheapest *= inside
        floor = mass_before + mass_after + cheapest.sum(axis=0) / more
        at = np.flatnonzero((floor <= bar.take(self.node, axis=1)) & (first != following))
        lane, stretch = np.divmod(at, len(self.node))
        return Opened(lane, stretch, before.reshape(batch.classes, -1).take(at, axis=1))

    def _count_classes(self, keys: Keys) -> Floats:
        """Shape (classes, lanes, stretches)."""
        classes, size = self.batch.classes, len(self.node)
        labels = self.batch.label_of(keys)
        if classes == 2:  # the labels are 0 and 1, so adding them up counts them
            second = np.add.reduceat(labels, self.start, axis=1, dtype=labels.dtype)
            return np.array([self.length - second, second], np.float64)
        labels *= len(keys)
        labels += np.arange(len(keys), dtype=labels.dtype)[:, None]
        return tally(labels, self._of_position, classes * len(keys), size).reshape(
            classes, -1, size
        )


def _span(batch: Batch) -> int:
    """Long stretches make fewer floors to work out, and short ones make tighter floors."""
    if batch.keep_all:
        return _SHORTEST
    typical_rows = float(np.sqrt(batch.sizes) @ batch.sizes / len(batch.rows)) ** 2
    # A floor costs more with more classes, and scoring a row does not.
    return min(_LONGEST, _SHORTEST + batch.classes // 3 + int(typical_rows) // _SPANS_IN_A_NODE)
