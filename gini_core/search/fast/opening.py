"""Going through the stretches that could not be ruled out, to keep the cuts that may win."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from gini_core.model.arrays import Floats, Ints
from gini_core.search.criteria import CRITERIA
from gini_core.search.fast.batch import BLOCK, Keys
from gini_core.search.fast.ranks import rank
from gini_core.search.fast.stretches import Opened, Stretches
from gini_core.search.feature import Feature
from gini_core.search.outcomes import count_classes
from gini_core.search.scan import score
from gini_core.search.shortlist import Shortlist, Thresholds
from gini_core.search.totals import Totals

_MOVE = np.array([[1.0], [-1.0]])  # what moving a row does to its class on the left and the right

# Gives the left sides of some cuts, from the last row moved and the opened stretch of each.
LeftSides = Callable[[Ints, Ints], Totals]


def narrow_thresholds(
    stretches: Stretches, features: Sequence[Feature], lines: Sequence[tuple[int, int]]
) -> list[Shortlist]:
    """The cuts that may still win. A line is a feature's number and that of one of its orders."""
    batch, outcomes = stretches.batch, stretches.batch.outcomes
    ranks = [features[index].prepared(rank) for index, _ in lines]
    keys = batch.sorted_keys(
        [each.orders[order] for each, (_, order) in zip(ranks, lines, strict=True)]
    )
    feature, order = np.array(lines).T
    blank_rank = np.array([each.blank_rank for each in ranks])
    # All of shape (lines, nodes). Where a node has no blank, its second order is a repeat.
    blanks_left = batch.rank_of(keys[:, batch.starts]) == 0
    met_blanks = blanks_left | (batch.rank_of(keys[:, batch.ends - 1]) == blank_rank[:, None])
    promising = stretches.promising(keys, feature, blanks_left | (order == 0)[:, None])

    found: list[Shortlist] = []
    move = _move_classes if outcomes.is_plain else _move_sums
    step = max(1, BLOCK // (stretches.span * (4 if outcomes.is_plain else outcomes.classes + 4)))
    steps = np.arange(stretches.span + 1)[:, None]
    for start in range(0, len(promising.line), step):
        some = np.arange(start, min(start + step, len(promising.line)))
        opened = Opened(promising.line[some], promising.stretch[some], promising.before.pick(some))
        node, first = stretches.node[opened.stretch], stretches.start[opened.stretch]
        # Of shape (span + 1, stretches): the rows, and one more to compare the last against.
        rows = keys.take(opened.line * keys.shape[1] + first + steps, mode="clip")
        mass, left_sides = move(stretches, rows[:-1], opened)
        same_value = (rows[:-1] ^ rows[1:]) >> batch.tail_bits == 0
        np.putmask(mass, same_value | (first + steps[1:] >= batch.ends[node]), np.inf)
        contest = batch.contest(feature[opened.line], node)
        batch.record(contest, mass.min(axis=0))
        which, last = (mass <= batch.cutoff(contest, node)).T.nonzero()
        # Blank against present is found in both orders; the first one reports it.
        low = batch.rank_of(rows[last, which])
        which, last, low = which[low > 0], last[low > 0], low[low > 0]
        line, node, high = opened.line[which], node[which], batch.rank_of(rows[last + 1, which])
        below, above = values = np.empty((2, len(line)))
        pairs, edges = np.array([low, high]), line.searchsorted(np.arange(len(lines) + 1)).tolist()
        for at in set(line.tolist()):
            own = slice(edges[at], edges[at + 1])
            values[:, own] = features[lines[at][0]].places(ranks[at].row_of_rank[pairs[:, own]])
        scored = (feature[line], node, below, mass[last, which], left_sides(last, which))
        found.append(Thresholds(*scored, above, blanks_left[line, node], met_blanks[line, node]))
    return found


def _move_sums(stretches: Stretches, rows: Keys, opened: Opened) -> tuple[Floats, LeftSides]:
    """Move each stretch's rows from right to left, one at a time: the mass after each move."""
    batch, classes = stretches.batch, stretches.batch.outcomes.classes
    places = batch.place_of(rows)

    def running(values: Floats | None, before: Floats) -> Floats:
        if values is None:
            return before + np.arange(1.0, len(rows) + 1)[:, None]
        values[..., 0, :] += before
        _accumulate(np.moveaxis(values, -2, 0))
        return values

    counts = None if batch.counts is None else batch.counts.take(places)
    weights = None if batch.weights is None else batch.weights.take(places)
    if classes:
        sums = (batch.label_of(rows) == np.arange(classes)[:, None, None]) * weights
    else:
        sums = batch.amounts.take(places)[None]
    left = Totals(*map(running, (counts, weights, sums), opened.before))
    nodes = batch.nodes.pick(stretches.node[opened.stretch][None])
    with np.errstate(over="ignore"):  # past the end of a node, where there is no cut
        mass = score(left, nodes, batch.criterion, batch.min_leaf)
    return mass, lambda last, which: left.each(lambda array: array[..., last, which])


def _move_classes(stretches: Stretches, rows: Keys, opened: Opened) -> tuple[Floats, LeftSides]:
    """The same for unweighted classes, in a time that does not grow with their number."""
    batch, before, count = stretches.batch, opened.before.sums, len(opened.line)
    criterion, node = CRITERIA[batch.criterion], stretches.node[opened.stretch]
    whole, labels = batch.nodes.totals.sums.take(node, axis=1), batch.label_of(rows)

    # A move changes only its own class's term.
    slots = labels.astype(np.intp) * count + np.arange(count)
    # `seen` has shape (moves, left and right, stretches): that class's counts before the move.
    seen, running = np.empty((len(slots), 2, count)), before.flatten()
    for move, slot in enumerate(slots):
        running[slot] = running.take(slot, out=seen[move, 0], mode="wrap") + 1
    np.subtract(whole.take(slots), seen[:, 0], out=seen[:, 1])
    terms = criterion.term(seen + _MOVE)
    terms -= criterion.term(seen)
    terms[0] += criterion.term(np.array([before, whole - before])).sum(axis=1)
    _accumulate(terms)

    moves = np.arange(len(rows))[:, None]
    left_rows = opened.before.rows + (moves + 1)
    right_rows = batch.sizes[node] - left_rows
    mass = batch.nodes.squares[node] - criterion.combine(left_rows, terms[:, 0])
    mass -= criterion.combine(np.maximum(right_rows, 1), terms[:, 1])
    if batch.min_leaf > 1:
        np.putmask(mass, np.minimum(left_rows, right_rows) < batch.min_leaf, np.inf)

    def left_sides(last: Ints, which: Ints) -> Totals:
        classes = len(before)
        moved = np.where(moves <= last, labels.take(which, axis=1), classes)
        sums = count_classes(moved, np.arange(len(last)), classes + 1, len(last))[:-1]
        size = left_rows[last, which]
        return Totals(size, size, sums + before.take(which, axis=1))

    return mass, left_sides


def _accumulate(array: Floats) -> None:
    """Running sums along the first axis, in place. There, this is much faster than cumsum."""
    for earlier, later in pairwise(array):
        later += earlier
