"""The search among thresholds, for numbers and dates.

A node's sorted rows are taken in stretches. Class counts per stretch give a floor under every
cut inside it, and a stretch is opened and scored cut by cut unless its floor proves that none
of them can win or tie. The result is that of scoring every cut.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gini_core.splits.batch import BLOCK, Batch, Keys, spans, tally
from gini_core.splits.conditions import Condition, Mask, Presence, Threshold
from gini_core.splits.criteria import Floats, Ints
from gini_core.splits.feature import Feature
from gini_core.splits.shortlist import Shortlist
from gini_core.splits.thresholds import threshold_between


@dataclass
class Cuts(Shortlist):
    """Each cut lies between the ranks `low` and `high`."""

    low: Ints
    high: Ints
    blanks_left: Mask
    met_blanks: Mask

    def conditions(
        self, features: Sequence[Feature], picks: Ints, larger_left: list[bool]
    ) -> list[Condition]:
        fields = (self.feature, self.low, self.high, self.blanks_left, self.met_blanks)
        made: list[Condition] = []
        for index, low, high, blanks_left, met_blanks, larger in zip(
            *(field[picks].tolist() for field in fields), larger_left, strict=True
        ):
            feature = features[index]
            column, values, row = feature.column, feature.values, feature.row_of_rank
            if high == feature.blank_rank:
                made.append(Presence(column))
                continue
            value = threshold_between(
                values.item(row.item(low)), values.item(row.item(high)), column.kind
            )
            made.append(Threshold(column, value, blanks_left if met_blanks else larger, met_blanks))
        return made


class Lane(NamedTuple):
    """One of a feature's orders: 0 puts blanks right, 1 puts them left."""

    feature: int
    order: int


class Stretches:
    """Each node's positions, divided into stretches of about the root of its size."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        longest = (np.sqrt(batch.sizes) * 1.0).astype(np.intp) + 4
        self.per_node = -(-batch.sizes // longest)
        self.node = np.arange(len(longest)).repeat(self.per_node)
        self.first = self.per_node.cumsum() - self.per_node
        node_start, node_size = batch.starts[self.node], batch.sizes[self.node]
        longest = longest[self.node]
        before = (np.arange(len(self.node)) - self.first[self.node]) * longest
        self.length = np.minimum(longest, node_size - before)
        self.start = node_start + before
        self.last = self.start + self.length - 1
        self.next = np.minimum(self.last + 1, node_start + node_size - 1)
        self.of_position = np.arange(len(self.node)).repeat(self.length)
        self.rows_before = before.astype(np.float64)
        self.rows_after = (node_size - before - self.length).astype(np.float64)
        self.counts_to_node_end = batch.counts.cumsum(axis=1)[:, None, self.node]
        self.node_counts = batch.counts[:, None, self.node]


def search_thresholds(
    stretches: Stretches, features: Sequence[Feature], lanes: Sequence[Lane]
) -> list[Shortlist]:
    """The cuts in these lanes that may still win."""
    batch = stretches.batch
    keys = batch.sorted_keys([features[lane.feature].orders[lane.order] for lane in lanes])
    feature, order = np.array(lanes).T
    blank_rank = np.array([features[lane.feature].blank_rank for lane in lanes])
    # All of shape (lanes, nodes). Where a node has no blank, its second order is a repeat.
    blanks_left = batch.rank_of(keys[:, batch.starts]) == 0
    met_blanks = blanks_left | (batch.rank_of(keys[:, batch.ends - 1]) == blank_rank[:, None])
    wanted = blanks_left | (order == 0)[:, None]
    if batch.by_feature:
        _count_cuts(batch, keys, feature, wanted[:, 0])

    lane, stretch, before = _promising(stretches, keys, feature, wanted)
    found: list[Shortlist] = []
    work = stretches.length[stretch].sum() * batch.classes
    step = math.ceil(len(stretch) / max(1, work / (4 * BLOCK))) or 1
    for start in range(0, len(stretch), step):
        part = slice(start, start + step)
        at, position, left = _open(stretches, keys, lane[part], stretch[part], before[:, part])
        node = stretches.node[stretches.of_position[position]]
        mass = batch.score(left, node)
        contest = batch.contest(feature[at], node)
        batch.record(contest, mass)
        keep = (mass <= batch.bar(contest, node)).nonzero()[0]
        # Blank against present is found in both orders; the first one reports it.
        keep = keep[batch.rank_of(keys[at[keep], position[keep]]) > 0]
        at, position, node = at[keep], position[keep], node[keep]
        low, high = batch.rank_of(keys[at, position]), batch.rank_of(keys[at, position + 1])
        found.append(
            Cuts(
                *(feature[at], node, 2 * low + order[at], mass[keep], left[:, keep]),
                *(low, high, blanks_left[at, node], met_blanks[at, node]),
            )
        )
    return found


def _promising(
    stretches: Stretches, keys: Keys, feature: Ints, wanted: Mask
) -> tuple[Ints, Ints, Floats]:
    """The lane and number of each stretch worth opening, and the class counts before it."""
    batch, node, length = stretches.batch, stretches.node, stretches.length
    inside = _count_classes(stretches, keys)
    after = stretches.counts_to_node_end - inside.cumsum(axis=2)
    before = stretches.node_counts - after - inside
    more = length.astype(np.float64)
    mass_before, rise_left = batch.criterion.mass_and_rise(before, stretches.rows_before, more)
    mass_after, rise_right = batch.criterion.mass_and_rise(after, stretches.rows_after, more)

    # The cut at the end of a stretch is a real candidate, so the best of those sets the bar.
    start, last, following = (
        keys.take(at, axis=1) >> batch.class_bits
        for at in (stretches.start, stretches.last, stretches.next)
    )
    allowed = np.minimum(stretches.rows_before + more, stretches.rows_after) >= batch.min_leaf
    at_end = mass_after.copy()
    at_end[:, :-1] += mass_before[:, 1:]
    at_end[(last == following) | ~allowed] = np.inf
    lanes, nodes = np.indices(wanted.shape).reshape(2, -1)
    contest = batch.contest(feature[lanes], nodes)
    batch.record(contest, np.minimum.reduceat(at_end, stretches.first, axis=1).ravel())
    bar = np.where(wanted, batch.bar(contest, nodes).reshape(wanted.shape), -np.inf)

    # Mass is concave, so a row adds at least its share of the rise that a whole stretch of its
    # class would cause. At best, every row joins the side where that is less.
    cheapest = np.minimum(rise_left, rise_right, out=rise_left)
    cheapest *= inside
    floor = mass_before + mass_after + cheapest.sum(axis=0) / more
    lane, stretch = ((floor <= bar.take(node, axis=1)) & (start != following)).nonzero()
    return lane, stretch, before[:, lane, stretch]


def _count_classes(stretches: Stretches, keys: Keys) -> Floats:
    """Shape (classes, lanes, stretches)."""
    batch, size = stretches.batch, len(stretches.node)
    labels = batch.label_of(keys)
    if batch.classes == 2:
        second = np.add.reduceat(labels, stretches.start, axis=1, dtype=labels.dtype)
        return np.array([stretches.length - second, second], np.float64)
    labels *= len(keys)
    labels += np.arange(len(keys), dtype=labels.dtype)[:, None]
    counts = tally(labels, stretches.of_position, batch.classes * len(keys), size)
    return counts.reshape(batch.classes, len(keys), size)


def _open(
    stretches: Stretches, keys: Keys, lane: Ints, stretch: Ints, before: Floats
) -> tuple[Ints, Ints, Floats]:
    """Every cut in these stretches: its lane, the position it follows, and its left counts."""
    batch, length = stretches.batch, stretches.length[stretch]
    flat = spans(lane * keys.shape[1] + stretches.start[stretch], length)
    here = keys.take(flat)
    is_cut = (here ^ keys.take(flat + 1, mode="clip")) >> batch.class_bits != 0
    # Rows are counted in runs that end at a cut or at the end of their stretch.
    last = length.cumsum() - 1
    ends_run = is_cut.copy()
    ends_run[last] = True
    run_end = ends_run.nonzero()[0]
    run = ends_run.cumsum() - ends_run
    left = tally(batch.label_of(here), run, batch.classes, len(run_end))
    first_run = run[last - length + 1]
    # A running sum restarts at each stretch if its first run also carries the jump to it.
    jump = before.copy()
    jump[:, 1:] -= (before + np.add.reduceat(left, first_run, axis=1))[:, :-1]
    left[:, first_run] += jump
    left.cumsum(axis=1, out=left)
    cuts = is_cut[run_end].nonzero()[0]
    at, position = np.divmod(flat[run_end[cuts]], keys.shape[1])
    return at, position, left.take(cuts, axis=1)


def _count_cuts(batch: Batch, keys: Keys, feature: Ints, wanted: Mask) -> None:
    """Add up each feature's candidates, opened or not, in a batch of one node."""
    allowed = keys[:, batch.min_leaf - 1 : max(0, keys.shape[1] - batch.min_leaf + 1)]
    for lane in wanted.nonzero()[0]:
        ranks = allowed[lane] >> batch.class_bits
        is_cut = (ranks[1:] != ranks[:-1]) & (ranks[:-1] > 0)
        batch.cuts[feature[lane]] += np.count_nonzero(is_cut)
