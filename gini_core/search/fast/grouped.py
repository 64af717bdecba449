"""The search among groupings of levels, for categories and booleans."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from gini_core.model.arrays import Floats, Ints
from gini_core.model.condition import Condition, Grouping
from gini_core.search.fast.batch import BLOCK, Batch, spans
from gini_core.search.fast.shortlist import Shortlist
from gini_core.search.feature import Feature

# Up to this many levels at a node, every grouping is tried.
MOST_LEVELS_TRIED_IN_FULL = 12


@dataclass
class Groupings(Shortlist):
    """Each candidate is number `order` among the groupings of `codes[start : start + size]`."""

    start: Ints
    size: Ints
    codes: Ints

    def conditions(
        self, features: Sequence[Feature], picks: Ints, larger_left: list[bool]
    ) -> list[Condition]:
        fields = (self.feature, self.order, self.start, self.size)
        made: list[Condition] = []
        for index, order, start, size, larger in zip(
            *(field[picks].tolist() for field in fields), larger_left, strict=True
        ):
            codes = self.codes[start : start + size]
            if size <= MOST_LEVELS_TRIED_IN_FULL:
                on_left = _every_grouping(size)[:, order] > 0
            else:
                on_left = (np.arange(size) <= order) == (2 * (order + 1) <= size)
            left, right = (tuple(sorted(codes[side].tolist())) for side in (on_left, ~on_left))
            made.append(Grouping(features[index].column, left, right, larger))
        return made


def search_groupings(
    batch: Batch, features: Sequence[Feature], chosen: Sequence[int]
) -> list[Shortlist]:
    """The groupings of the chosen features that may still win.

    A *cell* is one feature at one node; its levels stand side by side in `codes` and `counts`.
    """
    codes, counts, cell_of_level = _count_levels(batch, [features[index] for index in chosen])
    sizes = np.bincount(cell_of_level)
    starts = sizes.cumsum() - sizes
    lane, node_of_cell = np.divmod(np.arange(len(sizes)), len(batch.sizes))
    feature_of_cell = np.array(chosen)[lane]

    found: list[Shortlist] = []
    for cell, order, left in _candidates(batch, codes, counts, starts, sizes, node_of_cell):
        feature, node = feature_of_cell[cell], node_of_cell[cell]
        mass = batch.score(left, node)
        contest = batch.contest(feature, node)
        batch.record(contest, mass)
        if batch.by_feature:
            np.add.at(batch.cuts, feature[np.isfinite(mass)], 1)
        keep = (mass <= batch.bar(contest, node)).nonzero()[0]
        found.append(
            Groupings(
                *(feature[keep], node[keep], order[keep], mass[keep], left[:, keep]),
                *(starts[cell[keep]], sizes[cell[keep]], codes),
            )
        )
    return found


def _count_levels(batch: Batch, features: Sequence[Feature]) -> tuple[Ints, Floats, Ints]:
    """For each level that a cell holds: its code, its class counts and its cell."""
    keys = batch.sorted_keys([feature.orders[0] for feature in features])
    is_new = np.ones(keys.shape, bool)
    np.not_equal(keys[:, 1:], keys[:, :-1], out=is_new[:, 1:])
    at = is_new.ravel().nonzero()[0]
    key = keys.take(at)
    lane, position = np.divmod(at, keys.shape[1])
    cell = lane * len(batch.sizes) + batch.ends.searchsorted(position, "right")
    code = batch.rank_of(key)
    new_level = np.concatenate(([True], (cell[1:] != cell[:-1]) | (code[1:] != code[:-1])))
    level = new_level.cumsum() - 1
    counts = np.zeros((batch.classes, level[-1] + 1))
    counts[batch.label_of(key), level] = np.diff(at, append=keys.size)
    return code[new_level], counts, cell[new_level]


def _candidates(
    batch: Batch, codes: Ints, counts: Floats, starts: Ints, sizes: Ints, node: Ints
) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Blocks of groupings: each one's cell, its number there, and its left class counts."""
    for size in sorted(set(sizes.tolist()) & set(range(2, MOST_LEVELS_TRIED_IN_FULL + 1))):
        cells, on_left = (sizes == size).nonzero()[0], _every_grouping(size)
        groupings = on_left.shape[1]
        step = max(1, BLOCK // (groupings * batch.classes))
        for first in range(0, len(cells), step):
            cell = cells[first : first + step]
            left = counts[:, starts[cell, None] + np.arange(size)] @ on_left
            which, order = np.divmod(np.arange(len(cell) * groupings), groupings)
            yield cell[which], order, left.reshape(batch.classes, -1)

    # With more levels, line them up by their share of the node's largest class, and cut the line.
    cells = (sizes > MOST_LEVELS_TRIED_IN_FULL).nonzero()[0]
    if not len(cells):
        return
    at, cell = spans(starts[cells], sizes[cells]), cells.repeat(sizes[cells])
    share = counts[batch.counts.argmax(axis=0)[node[cell]], at] / counts[:, at].sum(axis=0)
    lined_up = at[np.lexsort((share, cell))]
    codes[at] = codes[lined_up]
    whole = batch.counts[:, node[cells]]
    behind = whole.cumsum(axis=1).repeat(sizes[cells], axis=1) - counts[:, lined_up].cumsum(axis=1)
    order = at - starts[cell]
    front_is_left = 2 * (order + 1) <= sizes[cell]
    yield cell, order, np.where(front_is_left, batch.counts[:, node[cell]] - behind, behind)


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
