"""Which groupings of a category's levels are tried, and their scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Condition, Grouping
from gini_core.search.feature import Feature
from gini_core.search.scan import score
from gini_core.search.shortlist import Shortlist
from gini_core.search.totals import Nodes, Totals, spans, sums_before

# Up to this many levels at a node, every grouping is tried.
MOST_LEVELS_TRIED_IN_FULL = 12

_NUMBERS_AT_ONCE = 1 << 18


class Levels(NamedTuple):
    """The levels that nodes hold. A *cell* is one feature at one node."""

    codes: Ints  # cell by cell, and ascending within each
    totals: Totals  # of each of those levels
    sizes: Ints  # how many levels each cell has
    feature: Ints  # of each cell
    node: Ints


@dataclass
class Groupings(Shortlist):
    """Each candidate is number `order` among the groupings of `codes[start : start + size]`."""

    start: Ints
    size: Ints
    codes: Ints

    def _conditions(self, features: list[Feature], larger_left: Mask) -> list[Condition]:
        arrays = (self.order, self.start, self.size, larger_left)
        return list(map(self._condition, features, *(array.tolist() for array in arrays)))

    def _condition(
        self, feature: Feature, order: int, start: int, size: int, larger_left: bool
    ) -> Condition:
        codes = self.codes[start : start + size]
        if size <= MOST_LEVELS_TRIED_IN_FULL:
            on_left = _every_grouping(size)[:, order] > 0
        else:
            on_left = (np.arange(size) <= order) == (2 * (order + 1) <= size)
        left, right = (tuple(sorted(codes[side].tolist())) for side in (on_left, ~on_left))
        return Grouping(feature.column, left, right, larger_left)


def score_groupings(
    levels: Levels, nodes: Nodes, criterion: str, min_leaf: int
) -> Iterator[Groupings]:
    """Every grouping that is tried, in blocks of a bounded size."""
    starts, codes = levels.sizes.cumsum() - levels.sizes, levels.codes.copy()
    for tried in (_in_full(levels, starts), _lined_up(levels, starts, nodes, codes)):
        for cell, order, left in tried:
            node = levels.node[cell]
            mass = score(left, nodes.pick(node), criterion, min_leaf)
            where = (starts[cell], levels.sizes[cell], codes)
            yield Groupings(levels.feature[cell], node, order, mass, left, *where)


def _in_full(levels: Levels, starts: Ints) -> Iterator[tuple[Ints, Ints, Totals]]:
    """Blocks of groupings: each one's cell, its number there, and its left side."""
    for size in sorted(set(levels.sizes.tolist()) & set(range(2, MOST_LEVELS_TRIED_IN_FULL + 1))):
        cells, on_left = (levels.sizes == size).nonzero()[0], _every_grouping(size)
        groupings = on_left.shape[1]
        step = max(1, _NUMBERS_AT_ONCE // (groupings * len(levels.totals.sums)))
        for first in range(0, len(cells), step):
            cell = cells[first : first + step]
            which, order = np.divmod(np.arange(len(cell) * groupings), groupings)
            held = levels.totals.pick(starts[cell, None] + np.arange(size))
            yield cell[which], order, _left_sides(held, on_left)


def _left_sides(held: Totals, on_left: Floats) -> Totals:
    return held.each(lambda array: (array @ on_left).reshape(*array.shape[:-2], -1))


def _lined_up(
    levels: Levels, starts: Ints, nodes: Nodes, codes: Ints
) -> Iterator[tuple[Ints, Ints, Totals]]:
    """Line many levels up by their mean, or their share of the node's largest class, and cut.

    `codes` is put in the order of the line.
    """
    cells = (levels.sizes > MOST_LEVELS_TRIED_IN_FULL).nonzero()[0]
    if not len(cells):
        return
    sizes = levels.sizes[cells]
    at, cell = spans(starts[cells], sizes), cells.repeat(sizes)
    here = nodes.pick(levels.node[cell])
    mean = levels.totals.sums[here.totals.sums.argmax(axis=0), at] / levels.totals.weight[at]
    line = at[np.lexsort((mean, cell))]
    codes[at] = codes[line]
    order = at - starts[cell]
    first = np.arange(len(at)) - order
    front = levels.totals.pick(line).each(lambda a: a + sums_before(a, first, nodes.whole))
    front_is_left = 2 * (order + 1) <= levels.sizes[cell]
    sides = zip(front, here.without(front), strict=True)
    yield cell, order, Totals(*(np.where(front_is_left, *pair) for pair in sides))


@cache
def _every_grouping(size: int) -> Floats:
    """Shape (levels, groupings): 1 where a level goes left. The left group is the smaller one."""
    groups = [
        group
        for members in range(1, size // 2 + 1)
        for group in combinations(range(size), members)
        if 2 * members < size or group[0] == 0
    ]
    return np.array([[level in group for group in groups] for level in range(size)], np.float64)
