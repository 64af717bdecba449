"""How mixed a group is, and how good a split is: the textbook formulas."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Real

from gini_core.errors import GiniError


def exact_gini(counts: Sequence[int]) -> Fraction:
    """One minus the sum of squared class shares."""
    rows = sum(counts)
    return 1 - Fraction(sum(count**2 for count in counts), rows**2)


def exact_split_gini(groups: Sequence[Sequence[int]]) -> Fraction:
    """Each group's Gini, weighted by its share of the rows. An empty group weighs nothing."""
    rows = sum(map(sum, groups))
    weighted = (Fraction(sum(group), rows) * exact_gini(group) for group in groups if any(group))
    return sum(weighted, Fraction(0))


def entropy(counts: Sequence[int]) -> float:
    """The sum of share x log2(1 / share), in bits."""
    rows = sum(counts)
    return math.fsum(count / rows * math.log2(rows / count) for count in counts if count)


def gini(counts: Iterable[int]) -> float:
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
    require_criterion(criterion)
    whole = [_whole_counts(group) for group in _listed(groups)]
    rows = sum(map(sum, whole))
    if not rows:
        raise GiniError("All counts are zero. Impurity needs at least one row.")
    if len({len(group) for group in whole}) > 1:
        raise GiniError("Every group needs a count for each class. Write 0 for an absent class.")
    return float(impurity_of(whole, criterion))


def impurity_of(groups: Sequence[Sequence[int]], criterion: str) -> Fraction | float:
    """The weighted impurity of groups known to be sound: exact for Gini, a float for entropy."""
    if criterion == "gini":
        return exact_split_gini(groups)
    rows = sum(map(sum, groups))
    return math.fsum(sum(group) / rows * entropy(group) for group in groups)


def require_criterion(name: str) -> None:
    if name not in ("gini", "entropy"):
        raise GiniError(f'The criterion must be "gini" or "entropy", not "{name}".')


def _listed(items: object) -> list[object]:
    if not isinstance(items, Iterable):
        raise GiniError(f"Expected a list of class counts such as [9, 1], not {items}.")
    return list(items)


def _whole_counts(group: object) -> list[int]:
    whole = []
    for count in _listed(group):
        if not isinstance(count, Real) or count < 0 or count % 1 != 0:
            raise GiniError(f"A class count must be a whole number, 0 or more, not {count}.")
        whole.append(int(float(count)))
    return whole
