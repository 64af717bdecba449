"""Ruling out whole stretches of each node's sorted rows at a time."""

from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.search.fast.batch import Batch, Keys
from gini_core.search.fast.bounds import bound_stretches
from gini_core.search.outcomes import count_classes
from gini_core.search.totals import Totals, sums_before

_SHORTEST, _LONGEST = 6, 96
_SPANS_IN_A_NODE = 120


class Opened(NamedTuple):
    """Stretches to score cut by cut, each in one sorted line of keys."""

    line: Ints
    stretch: Ints
    before: Totals  # of its node's rows that come before it


class Stretches:
    """Each node's positions in stretches of `span` rows; its last one may be shorter."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.span = batch, _span(batch)
        per_node = -(-batch.sizes // self.span)
        self.node = np.arange(len(per_node)).repeat(per_node)
        self.first = per_node.cumsum() - per_node
        self._first_of_own = self.first.repeat(per_node)
        self.offset = (np.arange(len(self.node)) - self._first_of_own) * self.span
        remaining = batch.sizes.repeat(per_node) - self.offset
        self.length = np.minimum(self.span, remaining)
        self.start = batch.starts.repeat(per_node) + self.offset
        # The first row of each stretch, its last, and the row after it if the node has one.
        last = self.start + self.length - 1
        self._probes = np.array([self.start, last, last + (remaining > self.span)])
        self._nodes = batch.nodes.pick(self.node[None])
        self._rows: Floats = self.length.astype(np.float64)
        if batch.outcomes.classes not in (0, 2):
            self._of_position = np.arange(len(self.node)).repeat(self.length)

    def promising(self, keys: Keys, feature: Ints, wanted: Mask) -> Opened:
        """`keys` has shape (lines, rows), `feature` (lines,) and `wanted` (lines, nodes)."""
        batch, (inside, sizes) = self.batch, self._add_up(keys)
        before = inside.each(self._sum_before)
        floor, at_end = bound_stretches(batch, self._nodes, before, inside, sizes)
        # Where the value changes after a stretch, the cut there is real, and may set the cutoff.
        first, last, following = (keys.take(self._probes, axis=1) >> batch.tail_bits).swapaxes(0, 1)
        np.putmask(at_end, last == following, np.inf)
        lines, nodes = np.divmod(np.arange(wanted.size), wanted.shape[1])
        contest = batch.contest(feature[lines], nodes)
        batch.record(contest, np.minimum.reduceat(at_end, self.first, axis=1).ravel())
        cutoff = batch.cutoff(contest, nodes).reshape(wanted.shape)
        cutoff[~wanted] = np.nan  # which nothing is below

        at = np.flatnonzero((floor <= cutoff.take(self.node, axis=1)) & (first != following))
        line, stretch = np.divmod(at, len(self.node))

        def pick(array: Floats) -> Floats:
            if array.ndim == 1:  # the same in every line
                return array.take(stretch)
            picked: Floats = array.reshape(*array.shape[:-2], -1).take(at, axis=-1)
            return picked

        return Opened(line, stretch, before.each(pick))

    def _sum_before(self, inside: Floats) -> Floats:
        if inside is self._rows:
            return np.asarray(self.offset, np.float64)
        return sums_before(inside, self._first_of_own, self.batch.nodes.whole)

    def _add_up(self, keys: Keys) -> tuple[Totals, Floats | None]:
        """Each stretch's totals in each line and, for amounts, their sum without signs."""
        batch, classes = self.batch, self.batch.outcomes.classes

        def add(values: Floats) -> Floats:
            return np.add.reduceat(values, self.start, axis=1)

        rows = weight = self._rows
        weights = None
        if not batch.outcomes.is_plain:
            places = batch.place_of(keys)
            if batch.counts is not None:
                rows = add(batch.counts.take(places, mode="wrap"))
            if batch.weights is not None:
                weight = add(weights := batch.weights.take(places, mode="wrap"))
            if not classes:
                sums = add(amounts := batch.amounts.take(places, mode="wrap"))
                return Totals(rows, weight, sums[None]), add(np.abs(amounts, out=amounts))
        labels = batch.label_of(keys)
        if classes == 2:  # the labels are 0 and 1, so adding them up counts them
            if weights is None:
                second = np.add.reduceat(labels, self.start, axis=1, dtype=labels.dtype)
            else:
                second = add(np.multiply(weights, labels.astype(bool), out=weights))
            return Totals(rows, weight, np.array([weight - second, second], np.float64)), None
        labels *= len(keys)
        labels += np.arange(len(keys), dtype=labels.dtype)[:, None]
        size = len(self.node)
        sums = count_classes(labels, self._of_position, classes * len(keys), size, weights)
        return Totals(rows, weight, sums.reshape(classes, -1, size)), None


def _span(batch: Batch) -> int:
    """Long stretches make fewer floors to work out, and short ones make tighter floors."""
    typical_rows = float(np.sqrt(batch.sizes) @ batch.sizes / len(batch.rows)) ** 2
    # A floor costs more with more classes, and scoring a row does not.
    extra = batch.outcomes.classes // 3 + int(typical_rows) // _SPANS_IN_A_NODE
    return min(_LONGEST, _SHORTEST + extra)
