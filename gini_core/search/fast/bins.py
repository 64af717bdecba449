"""Narrowing down the cuts of large nodes without sorting them.

Each column is divided once into bins of neighbouring values. One count gives every bin's totals
in every node, which bound the cuts inside it. Only the rows of the bins that remain are sorted.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gini_core.model.arrays import Floats, Ints, Mask, Values
from gini_core.parallel import in_parallel
from gini_core.search.fast.batch import Batch
from gini_core.search.fast.bounds import bound_stretches
from gini_core.search.feature import Feature
from gini_core.search.scan import score
from gini_core.search.shortlist import Shortlist, Thresholds
from gini_core.search.totals import Totals, sums_before

_MOST_BINS, _FEWEST_BINS = 1024, 64
_FEWEST_ROWS = 40_000  # in a batch
_ROWS_PER_TOTAL = 8  # with fewer, the bounds cost more than the counting
_MOST_OPENED = 0.15  # of all values; past this, sorting everything is quicker
_MOST_TOTALS = 500_000  # opened rows take one for each class
_SAMPLE, _KEY_BITS = 8 * _MOST_BINS, 18


class Bins(NamedTuple):
    """Bins rise with the values, and blanks have the one after the last."""

    of_row: NDArray[np.uint16]
    lowest: Floats | None  # each bin's extreme values, if the column repeats itself
    highest: Floats | None


class _Line(NamedTuple):
    """A feature with its blanks on one side. Arrays have an entry for each bin of each node."""

    feature: int
    blanks_left: bool
    held: Floats  # rows
    before: Totals
    floor: Floats


def put_in_bins(feature: Feature) -> Bins:
    """Bins of about equally many rows, looked up from the leading bits of each value."""
    values = feature.places()
    sample = values[:: max(1, len(values) // _SAMPLE)]
    sample = np.sort(np.append(sample[np.isfinite(sample)], [0, 0]))  # never empty
    middle = sample[len(sample) // 2]

    def keys_of(numbers: Floats) -> NDArray[np.uint32]:
        with np.errstate(over="ignore"):
            offsets = np.subtract(numbers, middle, out=np.empty(len(numbers), np.float32))
        offsets += np.float32(0)  # -0.0 must share the key of 0.0
        bits: NDArray[np.uint32] = offsets.view(np.uint32)
        bits >>= 32 - _KEY_BITS
        return bits

    # Negative floats count backwards. In `rising`, keys stand in the order of their values.
    half, keys = 1 << (_KEY_BITS - 1), keys_of(sample).astype(np.intp)
    rising = np.where(keys < half, keys + half, 2 * half - 1 - keys)
    edges = rising[np.arange(1, _MOST_BINS) * len(rising) // _MOST_BINS]
    if repeats := np.mean(sample[1:] == sample[:-1]) > 0.01:
        # A very common value then shares its bin with no other.
        edges = np.sort(np.concatenate([edges[1::2], edges[1::2] + 1]))
    table = np.arange(len(edges) + 1, dtype=np.uint16).repeat(
        np.diff(edges, prepend=0, append=2 * half)
    )
    of_row = np.concatenate([table[half:], table[:half][::-1]]).take(keys_of(values), mode="wrap")
    np.putmask(of_row, np.isnan(values), _MOST_BINS)
    if not repeats:
        return Bins(of_row, None, None)
    lowest, highest = np.full(_MOST_BINS + 1, np.inf), np.full(_MOST_BINS + 1, -np.inf)
    index = of_row.astype(np.intp)
    with np.errstate(invalid="ignore"):
        np.minimum.at(lowest, index, values)
        np.maximum.at(highest, index, values)
    return Bins(of_row, lowest[:-1], highest[:-1])


def narrow_by_bins(
    batch: Batch, features: Sequence[Feature], chosen: Sequence[int]
) -> list[Shortlist] | None:
    """The thresholds that may still win, or None where bins would not save time."""
    kinds = batch.outcomes.classes or 2
    affordable = len(batch.rows) // (_ROWS_PER_TOTAL * kinds * len(batch.sizes))
    if len(batch.rows) < _FEWEST_ROWS or affordable < _FEWEST_BINS:
        return None
    search = _BinSearch(batch, features, min(_MOST_BINS, 1 << (affordable.bit_length() - 1)))
    lines = [line for found in in_parallel(search.bound, chosen) for line in found]
    plans = [(line, *search.bins_to_open(line)) for line in lines]
    plans = [plan for plan in plans if plan[1].any()]
    to_sort = [line.held[opened].sum() for line, _, opened in plans]
    too_slow = sum(to_sort) > _MOST_OPENED * len(batch.rows) * max(len(lines), 10)
    if too_slow or max(to_sort, default=0) * kinds > max(_MOST_TOTALS, 2 * len(batch.rows)):
        return None
    return in_parallel(lambda plan: search.open(*plan), plans)


class _BinSearch:
    def __init__(self, batch: Batch, features: Sequence[Feature], bins: int) -> None:
        self.batch, self.features, self.bins = batch, features, bins
        self._shift = (_MOST_BINS // bins).bit_length() - 1
        self._shape = (len(batch.sizes), bins + 1)
        self._node = np.arange(len(batch.sizes))[:, None]
        self._nodes = batch.nodes.pick(self._node)
        # Classes are counted apart, and so are amounts above and below the node's mean.
        kind = batch.labels if batch.outcomes.classes else batch.amounts > 0
        self._first_slot: Ints = np.multiply(kind, len(batch.sizes), dtype=np.intp)
        self._first_slot += batch.node_of_row
        self._first_slot *= bins + 1

    def bound(self, index: int) -> list[_Line]:
        """Count a feature's bins, and note the best of the cuts between them."""
        batch, bins = self.batch, self.features[index].prepared(put_in_bins)
        held, inside, sizes = self._add_up(self._first_slot + self._bin_of_rows(bins))
        is_one_value = np.arange(self.bins + 1) == self.bins
        if bins.lowest is not None and bins.highest is not None:
            lowest, highest = (ends.reshape(self.bins, -1) for ends in (bins.lowest, bins.highest))
            is_one_value[:-1] = lowest.min(axis=1) == highest.max(axis=1)
        lines = []
        for blanks_left in (False, True) if held[:, -1].any() else (False,):
            if blanks_left:
                held, is_one_value = _blanks_first(held), _blanks_first(is_one_value)
                inside = inside.each(_blanks_first)
                sizes = None if sizes is None else _blanks_first(sizes)
            before = inside.each(lambda totals: _blanks_first(totals.cumsum(axis=-1)))
            for totals in before:
                totals[..., 0] = 0
            bounds = bound_stretches(batch, self._nodes, before, inside, sizes)
            batch.record(
                batch.contest(np.full(len(held), index), self._node[:, 0]),
                bounds.at_end.min(axis=1),
            )
            floor = np.where(is_one_value, bounds.at_end, bounds.floor)
            floor[held == 0] = np.inf
            if blanks_left:
                # The first line has blank against present, and all cuts of a node with no blank.
                floor[:, 0] = floor[held[:, 0] == 0] = np.inf
            flat = before.each(lambda totals: totals.reshape(*totals.shape[:-2], -1))
            lines.append(_Line(index, blanks_left, held.ravel(), flat, floor))
        return lines

    def bins_to_open(self, line: _Line) -> tuple[Mask, Mask]:
        """The bins whose cuts may win, and those together with the bin that follows each."""
        contest = self.batch.contest(np.full_like(self._node, line.feature), self._node)
        promising = (line.floor <= self.batch.cutoff(contest, self._node)).ravel()
        opened, filled = promising.copy(), np.flatnonzero(line.held)
        opened[filled[1:][promising[filled[:-1]]]] = True
        return promising, opened

    def open(self, line: _Line, promising: Mask, opened: Mask) -> Shortlist:
        """Sort the rows of the opened bins, and score the cuts among them."""
        batch, feature, width = self.batch, self.features[line.feature], self.bins + 1
        by_node, of_row = opened.reshape(self._shape), feature.prepared(put_in_bins).of_row

        def sorted_rows(node: int) -> Ints:
            wanted = np.roll(by_node[node], -line.blanks_left).repeat(1 << self._shift)
            rows = batch.groups[node].compress(wanted.take(of_row.take(batch.groups[node])))
            return rows[feature.places(rows).argsort()]

        nodes = np.flatnonzero(by_node.any(axis=1))
        groups = list(map(sorted_rows, nodes.tolist()))
        node, in_order = nodes.repeat(list(map(len, groups))), np.concatenate(groups)
        values = feature.places(in_order)
        cell = node * width + ((of_row.take(in_order) >> self._shift) + line.blanks_left) % width
        is_new = np.append(True, (cell[1:] != cell[:-1]) | (values[1:] > values[:-1]))
        at_value = batch.outcomes.add_up(
            in_order, is_new.cumsum() - 1, int(is_new.sum()), batch.nodes.centre[node]
        )
        values, cell, node = values[is_new], cell[is_new], node[is_new]
        first = np.maximum.accumulate(np.arange(len(cell)) * np.append(True, cell[1:] != cell[:-1]))
        in_bin = at_value.each(lambda each: each + sums_before(each, first, batch.nodes.whole))

        cuts = np.flatnonzero(promising[cell[:-1]] & (node[:-1] == node[1:]))
        left, node = line.before.pick(cell[cuts]).plus(in_bin.pick(cuts)), node[cuts]
        mass = score(left, batch.nodes.pick(node), batch.criterion, batch.min_leaf)
        index, side = np.full(len(cuts), line.feature), np.full(len(cuts), line.blanks_left)
        met_blanks = line.held.reshape(self._shape)[node, 0 if line.blanks_left else -1] > 0
        scored = (index, node, values[cuts], mass, left)
        return batch.keep_best(Thresholds(*scored, values[cuts + 1], side, met_blanks))

    def _bin_of_rows(self, bins: Bins) -> Values:
        found = self.batch.in_rows(bins.of_row)
        return found >> self._shift if self._shift else found

    def _add_up(self, slots: Ints) -> tuple[Floats, Totals, Floats | None]:
        """Each bin's rows, its totals and, for amounts, their sum without signs."""
        batch, classes = self.batch, self.batch.outcomes.classes
        shape = (classes or 2, *self._shape)

        def add(values: Floats | None) -> Floats:
            added = np.bincount(slots, values, shape[0] * shape[1] * shape[2])
            return added.reshape(shape).astype(np.float64, copy=False)

        weights = add(batch.weights)
        weight = weights.sum(axis=0)
        rows = (
            weight
            if batch.outcomes.weights is batch.outcomes.counts
            else add(batch.counts).sum(axis=0)
        )
        if classes:
            return rows, Totals(rows, weight, weights), None
        below, above = add(batch.amounts)
        return rows, Totals(rows, weight, (above + below)[None]), above - below


def _blanks_first(array: Values) -> Values:
    return np.roll(array, 1, axis=-1)
