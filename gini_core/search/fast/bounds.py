"""Floors under the mass of every cut inside a stretch of sorted rows, from its totals alone.

Where a floor is above a candidate already seen, none of those cuts can win or tie.
"""

from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats
from gini_core.search.criteria import CRITERIA, Criterion
from gini_core.search.fast.batch import Batch
from gini_core.search.totals import Nodes, Totals


class Bounds(NamedTuple):
    floor: Floats
    at_end: Floats  # the mass of a cut just after the stretch; infinite if a side is too small


def bound_stretches(
    batch: Batch, nodes: Nodes, before: Totals, inside: Totals, sizes: Floats | None
) -> Bounds:
    """Along the last axis, a node's stretches follow each other. `sizes` is for amounts only."""
    through, criterion = before.plus(inside), CRITERIA[batch.criterion]
    after = nodes.without(through)
    if sizes is None:
        left, right, most = _class_purities(criterion, before, inside, after)
    else:
        left, right, most = _amount_purities(criterion, before, inside, after, sizes)
        # Nor can rows add more than their squares, which matters at a node's two ends.
        np.minimum(most, left + right + batch.largest_gap * sizes, out=most)
    too_few = np.minimum(through.rows, after.rows) < batch.min_leaf
    at_end = np.where(too_few, np.inf, nodes.squares - right)
    at_end[..., :-1] -= left[..., 1:]
    return Bounds(nodes.squares - most, at_end)


def _class_purities(
    criterion: Criterion, before: Totals, inside: Totals, after: Totals
) -> tuple[Floats, Floats, Floats]:
    """The purity before a stretch and after it, and the most that a cut inside it can have.

    Purity is convex, so a row adds at most its share of the rise that a whole stretch of its
    class would cause. At best, every row joins the side where that is more.
    """
    purities, rises = [], []
    for side in (before, after):
        terms = criterion.term(side.sums)
        summed = terms.sum(axis=0)
        purities.append(criterion.combine(side.weight, summed))
        grown = criterion.term(side.sums + inside.weight)
        grown -= terms
        grown += summed
        rises.append(criterion.combine(side.weight + inside.weight, grown))
        rises[-1] -= purities[-1]
    best = np.maximum(rises[0], rises[1], out=rises[0])
    best *= inside.sums
    left, right = purities
    return left, right, left + right + best.sum(axis=0) / np.maximum(inside.weight, 1e-300)


def _amount_purities(
    criterion: Criterion, before: Totals, inside: Totals, after: Totals, sizes: Floats
) -> tuple[Floats, Floats, Floats]:
    """The same for amounts, whose sum in the stretch is `sizes` when signs are ignored.

    A cut moves between none and all of the stretch's weight to the left, and a sum between that
    of its negative amounts and that of its positive ones. A convex purity peaks at a corner.
    """
    purity, most = criterion.purity, np.zeros_like(sizes)
    with np.errstate(over="ignore"):  # a corner with an empty side bounds nothing
        for moved in ((inside.sums - sizes) / 2, (inside.sums + sizes) / 2):
            left, right = before.sums + moved, after.sums + (inside.sums - moved)
            for weight in (0, inside.weight):
                corner = purity(left, before.weight + weight)
                corner += purity(right, after.weight + (inside.weight - weight))
                np.maximum(most, corner, out=most)
    return purity(before.sums, before.weight), purity(after.sums, after.weight), most
