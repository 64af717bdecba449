"""Other ways to say how mixed a group is."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from statistics import mean, pvariance

from gini_core.lessons.script import Numbers
from gini_core.model.impurity import entropy, exact_gini
from gini_core.model.objective import Classes
from gini_core.model.summary import Summary


def misclassification(counts: Sequence[int]) -> Fraction:
    """The share that is wrong if every item is taken for the largest class."""
    group = Summary.of_counts(counts)
    return Fraction(Classes(()).loss(group, group)) / group.rows


def measures(counts: Sequence[int]) -> dict[str, float]:
    return {
        "entropy": entropy(counts),
        "Gini": float(exact_gini(counts)),
        "misclassification": float(misclassification(counts)),
    }


@cache
def measure_curves(steps: int = 100) -> dict[str, list[float]]:
    """Each measure as the second of two classes grows from none of a group to all of it."""
    points = [measures((steps - second, second)) for second in range(steps + 1)]
    return {name: [point[name] for point in points] for name in points[0]}


def indicator_numbers(counts: Sequence[int]) -> Numbers:
    """Two classes, as Gini sees them and as the amounts 0 and 1."""
    amounts = [Fraction(code) for code, count in enumerate(counts) for _ in range(count)]
    return {
        "items": len(amounts),
        "mean": mean(amounts),
        "variance": pvariance(amounts),
        "gini": exact_gini(counts),
    }


def amount_numbers(amounts: Sequence[int]) -> Numbers:
    """Gini with every different amount as a class, beside the variance."""
    return {
        "lowest": min(amounts),
        "highest": max(amounts),
        "mean": f"{mean(amounts):,g}",
        "gini": exact_gini(list(Counter(amounts).values())),
        "variance": f"{pvariance(amounts):,g}",
    }
