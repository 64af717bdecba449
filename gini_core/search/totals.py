"""Summaries as arrays, so that many groups of rows are handled in one step."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints

# Impurities within this share of each other are compared exactly or, if the sums are not whole
# numbers, count as tied. Both are well above the rounding errors.
TOLERANCE, FRACTIONAL_TOLERANCE = 1e-12, 1e-10


class Totals(NamedTuple):
    """The last axis runs over the groups. `sums` has a first axis too, over the classes."""

    rows: Floats
    weight: Floats
    sums: Floats

    def each(self, work: Callable[[Floats], Floats]) -> "Totals":
        rows = work(self.rows)
        return Totals(
            rows, rows if self.weight is self.rows else work(self.weight), work(self.sums)
        )

    def plus(self, other: "Totals") -> "Totals":
        return Totals(self.rows + other.rows, self.weight + other.weight, self.sums + other.sums)

    def pick(self, groups: Ints) -> "Totals":
        return self.each(lambda array: array.take(groups, axis=-1))

    @staticmethod
    def join(parts: Sequence["Totals"]) -> "Totals":
        return Totals(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


class Nodes(NamedTuple):
    """What scoring needs to know of each of the nodes being searched."""

    totals: Totals
    squares: Floats  # the weighted sum of the rows' squared vectors
    centre: Floats  # what has been taken off every amount
    margin: Floats  # scores this close to the best may tie with it
    whole: bool  # every sum is a whole number, and so exact

    def pick(self, nodes: Ints) -> "Nodes":
        arrays = (self.squares[nodes], self.centre[nodes], self.margin[nodes])
        return Nodes(self.totals.pick(nodes), *arrays, self.whole)

    def without(self, part: Totals) -> Totals:
        """What remains of each node."""
        weight = self.totals.weight - part.weight
        if not self.whole:  # what rounding leaves of a side must not be divided by
            np.maximum(weight, self.totals.weight * TOLERANCE, out=weight)
        return Totals(self.totals.rows - part.rows, weight, self.totals.sums - part.sums)


def sums_before(values: Floats, first: Ints, whole: bool) -> Floats:
    """Along the last axis, the sum from position `first[i]` up to but not including `i`."""
    through = values.cumsum(axis=-1)
    before = np.zeros_like(through)
    before[..., 1:] = through[..., :-1]
    result: Floats = before - before.take(first, axis=-1)
    if not whole:  # a small run after large ones would drown in their rounding errors
        result += sums_before(values - (through - before), first, whole=True)
    return result


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start, start + 1, … of the given lengths, one after another."""
    ends = lengths.cumsum()
    positions: Ints = (starts - ends + lengths).repeat(lengths)
    positions += np.arange(len(positions))
    return positions
