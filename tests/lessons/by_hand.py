"""Gini by listing pairs of items, which shares no formula with the package."""

from fractions import Fraction
from itertools import product


def gini(counts):
    items = [label for label, count in enumerate(counts) for _ in range(count)]
    return Fraction(sum(a != b for a, b in product(items, repeat=2)), len(items) ** 2)


def weighted(groups):
    return sum(sum(group) * gini(group) for group in groups) / sum(map(sum, groups))


def unweighted(groups):
    return sum(map(gini, groups)) / len(groups)


def cut(rows, threshold):
    """The class counts on each side, from (value, class) rows."""
    return [
        [sum((value <= threshold) == left and label == n for value, label in rows) for n in (0, 1)]
        for left in (True, False)
    ]
