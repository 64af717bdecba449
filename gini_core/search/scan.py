"""How a threshold is chosen: sort, keep running sums, score every cut, take the minimum.

Five rows, already sorted by x, with classes A and B:

    x        1   2   2   4   7
    class    A   A   B   B   B

A cut can fall between any two different values. Running sums give what lies to its left, and
the node's totals minus those give what lies to its right.

    cut       left A, B    right A, B    purity of left + right        mass
    1 | 2       1, 0          1, 3       1/1 + (1 + 9)/4 = 3.5         1.5
    2 | 4       2, 1          0, 2       (4 + 1)/3 + 4/2 = 3.667       1.333   <- the best
    4 | 7       2, 2          0, 1       (4 + 4)/4 + 1/1 = 3           2

A side's *purity* is the sum of its squared counts over its rows, which is its rows times
(1 - Gini). A cut's *mass* is the 5 rows minus both purities, and that is its Gini impurity times
the rows: 1.333 / 5 = 0.267. The threshold is then midway between the neighbours: x <= 3.

>>> from gini_core.search.outcomes import Outcomes
>>> outcomes, rows = Outcomes(np.array([0, 0, 1, 1, 1]), classes=2), np.arange(5)
>>> node, _ = outcomes.summarise([rows])
>>> found = scan(np.array([1, 2, 2, 4, 7]), rows, outcomes, node, "gini", min_leaf=1)
>>> found.mass.round(3).tolist()
[1.5, 1.333, 2.0]
>>> best = lowest(found.mass, node)
>>> found.below[best].tolist(), found.above[best].tolist()
([2], [4])

With weights, a row adds its weight where it added 1. For an amount, it adds its distance from
the node's mean, and the same steps give the variance. criteria.py has the formula for purity,
winner.py settles ties, and fast/ skips the cuts that cannot win when a whole tree is grown.
"""

from typing import NamedTuple

import numpy as np

from gini_core.model.arrays import Floats, Ints, Values
from gini_core.search.criteria import CRITERIA
from gini_core.search.outcomes import Outcomes
from gini_core.search.totals import Nodes, Totals


class Scan(NamedTuple):
    """One entry for each cut, from the lowest to the highest."""

    below: Values  # the last value that goes left
    above: Values  # the first value that goes right
    left: Totals
    mass: Floats


def scan(
    values: Values, rows: Ints, outcomes: Outcomes, node: Nodes, criterion: str, min_leaf: int
) -> Scan:
    """Score every cut of one feature at one node. `values` has the feature's value in each row."""
    # 1. Sort. Rows with the same value can never be parted, so they are added up together.
    distinct, at_value = totals_by_value(values, rows, outcomes, node)

    # 2. Running sums of the rows, their weight and each class. The last would put every row on
    # the left, which is no cut.
    left = at_value.each(lambda totals: totals.cumsum(axis=-1)[..., :-1])

    # 3. Score. A curve shows all of these, and a ranking goes on to `lowest`.
    return Scan(distinct[:-1], distinct[1:], left, score(left, node, criterion, min_leaf))


def totals_by_value(
    values: Values, rows: Ints, outcomes: Outcomes, node: Nodes
) -> tuple[Values, Totals]:
    """The different values in ascending order, and the totals of the rows that hold each."""
    distinct, place = np.unique(values, return_inverse=True)
    # Amounts are measured from the node's mean, its `centre`. Classes have no use for it.
    return distinct, outcomes.add_up(rows, place, len(distinct), node.centre)


def score(left: Totals, node: Nodes, criterion: str, min_leaf: int) -> Floats:
    """Each cut's mass: its impurity times the node's weight. Lower is better."""
    right = node.without(left)
    purity = CRITERIA[criterion].purity
    # `squares` is the same for every cut: the 5 rows above or, for an amount, its summed squares.
    mass = node.squares - purity(left.sums, left.weight) - purity(right.sums, right.weight)
    too_few = np.minimum(left.rows, right.rows) < min_leaf
    return np.where(too_few, np.inf, mass)


def lowest(mass: Floats, node: Nodes) -> Ints:
    """4. Take the minimum: the best cut, and any within the `margin` of rounding errors."""
    return np.flatnonzero(np.isfinite(mass) & (mass <= mass.min(initial=np.inf) + node.margin))
