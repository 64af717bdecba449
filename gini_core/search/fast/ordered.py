"""The search among thresholds, for numbers and dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Condition, Presence, Threshold
from gini_core.model.threshold import threshold_between
from gini_core.search.fast.batch import BLOCK, Batch, Keys, tally
from gini_core.search.fast.shortlist import Shortlist
from gini_core.search.fast.stretches import Opened, Stretches
from gini_core.search.feature import Feature

_MOVE = np.array([[1.0], [-1.0]])  # what moving a row does to its class on the left and the right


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

    promising = stretches.promising(keys, feature, wanted)
    found: list[Shortlist] = []
    step = BLOCK // (4 * stretches.span)
    for start in range(0, len(promising.lane), step):
        opened = Opened._make(field[..., start : start + step] for field in promising)
        node = stretches.node[opened.stretch]
        rows, mass = _score(stretches, keys, opened)
        contest = batch.contest(feature[opened.lane], node)
        batch.record(contest, mass.min(axis=0))
        which, last = (mass <= batch.bar(contest, node)).T.nonzero()
        # Blank against present is found in both orders; the first one reports it.
        low = batch.rank_of(rows[last, which])
        which, last, low = which[low > 0], last[low > 0], low[low > 0]
        lane, node, high = opened.lane[which], node[which], batch.rank_of(rows[last + 1, which])
        left = opened.before.take(which, axis=1) + _count_to(batch, rows.take(which, axis=1), last)
        found.append(
            Cuts(
                *(feature[lane], node, 2 * low + order[lane], mass[last, which], left),
                *(low, high, blanks_left[lane, node], met_blanks[lane, node]),
            )
        )
    return found


def _score(stretches: Stretches, keys: Keys, opened: Opened) -> tuple[Keys, Floats]:
    """Move the rows of all opened stretches from right to left, one at a time.

    Returns their keys, with one more row to compare against, and the mass after each move, of
    shape (span, stretches). It is infinite where there is no cut.
    """
    batch, (lane, stretch, before) = stretches.batch, opened
    term, combine = batch.criterion.term, batch.criterion.combine
    steps = np.arange(stretches.span + 1)[:, None]
    rows = keys.take(lane * keys.shape[1] + stretches.start[stretch] + steps, mode="clip")
    node = stretches.node[stretch]
    whole = batch.counts.take(node, axis=1)

    # A move changes only its own class's term, so the work does not grow with the classes.
    slots = batch.label_of(rows[:-1]).astype(np.intp) * len(lane) + np.arange(len(lane))
    # `seen` has shape (moves, left and right, stretches): that class's counts before the move.
    seen, running = np.empty((len(slots), 2, len(lane))), before.flatten()
    for move, slot in enumerate(slots):
        running[slot] = running.take(slot, out=seen[move, 0], mode="wrap") + 1
    np.subtract(whole.take(slots), seen[:, 0], out=seen[:, 1])
    terms = term(seen + _MOVE)
    terms -= term(seen)
    terms[0] += term(np.array([before, whole - before])).sum(axis=1)
    for earlier, later in pairwise(terms):  # much faster than cumsum along this axis
        later += earlier

    left_rows = stretches.rows_before[stretch] + steps[1:]
    right_rows = batch.sizes[node] - left_rows
    mass = combine(left_rows, terms[:, 0])
    mass += combine(right_rows, terms[:, 1])
    same_value = (rows[:-1] ^ rows[1:]) >> batch.class_bits == 0
    np.putmask(mass, same_value | (np.minimum(left_rows, right_rows) < batch.min_leaf), np.inf)
    return rows, mass


def _count_to(batch: Batch, rows: Keys, last: Ints) -> Floats:
    """The class counts of each column of `rows`, down to its row `last`."""
    labels = np.where(np.arange(len(rows))[:, None] <= last, batch.label_of(rows), batch.classes)
    return tally(labels, np.arange(len(last)), batch.classes + 1, len(last))[:-1]


def _count_cuts(batch: Batch, keys: Keys, feature: Ints, wanted: Mask) -> None:
    """Add up each feature's candidates, opened or not, in a batch of one node."""
    allowed = keys[:, batch.min_leaf - 1 : max(0, keys.shape[1] - batch.min_leaf + 1)]
    for lane in wanted.nonzero()[0]:
        ranks = allowed[lane] >> batch.class_bits
        is_cut = (ranks[1:] != ranks[:-1]) & (ranks[:-1] > 0)
        batch.cuts[feature[lane]] += np.count_nonzero(is_cut)
