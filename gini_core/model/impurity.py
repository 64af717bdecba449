"""How mixed a group is, and how good a split is: the textbook formulas."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from gini_core.errors import GiniError


def exact_gini(counts: Sequence[int | Fraction]) -> Fraction:
    """One minus the sum of squared class shares."""
    rows = sum(counts)
    return 1 - Fraction(sum(count**2 for count in counts), rows**2)


def exact_split_gini(groups: Sequence[Sequence[int | Fraction]]) -> Fraction:
    """Each group's Gini, weighted by its share of the rows. An empty group weighs nothing."""
    rows = sum(map(sum, groups))
    weighted = (Fraction(sum(group), rows) * exact_gini(group) for group in groups if any(group))
    return sum(weighted, Fraction(0))


def entropy(counts: Sequence[float]) -> float:
    """The sum of share x log2(1 / share), in bits."""
    rows = sum(counts)
    return math.fsum(count / rows * math.log2(rows / count) for count in counts if count)


def gini(counts: Iterable[int] | Mapping[Any, int]) -> float:
    """The chance that two picks from a group, with replacement, differ in class.

    >>> gini([9, 1])
    0.18
    """
    return split_impurity([counts])


def split_impurity(groups: Iterable[Iterable[int]], criterion: str = "gini") -> float:
    """The size-weighted impurity of a split, from each group's class counts.

    >>> split_impurity([[9, 1], [2, 8]])
    0.25
    """
    if criterion not in ("gini", "entropy"):
        raise GiniError(f'The criterion must be "gini" or "entropy", not "{criterion}".')
    whole = [_whole_counts(group) for group in _aligned(_listed(groups))]
    rows = sum(map(sum, whole))
    if not rows:
        raise GiniError("All counts are zero. Impurity needs at least one row.")
    if len({len(group) for group in whole}) > 1:
        raise GiniError("Every group needs a count for each class. Write 0 for an absent class.")
    return float(impurity_of(whole, criterion))


def impurity_of(groups: Sequence[Sequence[Any]], criterion: str) -> Fraction | float:
    """The weighted impurity of groups known to be sound: exact for the Gini of whole counts."""
    rows = sum(map(sum, groups))
    if criterion == "entropy":
        return math.fsum(sum(group) / rows * entropy(group) for group in groups)
    if isinstance(rows, float):
        return float(exact_split_gini([list(map(Fraction, group)) for group in groups]))
    return exact_split_gini(groups)


def _aligned(groups: list[object]) -> list[object]:
    """Counts by class name, as a Counter holds them, in one order with 0 for an absent class."""
    named = [group for group in groups if isinstance(group, Mapping)]
    classes = dict.fromkeys(name for group in named for name in group)
    return [[g.get(name, 0) for name in classes] if isinstance(g, Mapping) else g for g in groups]


def _listed(items: object) -> list[object]:
    if not isinstance(items, Iterable):
        raise GiniError(f"Expected a list of class counts such as [9, 1], not {items}.")
    return list(items.values() if isinstance(items, Mapping) else items)


def _whole_counts(group: object) -> list[int]:
    whole = []
    for count in _listed(group):
        if not isinstance(count, Real) or count < 0 or count % 1 != 0:
            raise GiniError(f"A class count must be a whole number, 0 or more, not {count}.")
        whole.append(int(float(count)))
    return whole
