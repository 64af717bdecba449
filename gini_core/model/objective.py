"""What a node's rows mean: their impurity, what a leaf predicts from them, and how wrong it is.

A node keeps only a `Summary` of its rows. For classes, its `sums` are each class's count (or
weight), and `Classes.predicted_code` picks the largest: (9, 1) predicts the first class. If
missing the second costs 15, the stakes are (9, 15), and it predicts the second. For an amount,
`sums` hold what the mean and variance need, and `Amounts.prediction` is the mean.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from gini_core.errors import GiniError
from gini_core.model.column import Column, Level
from gini_core.model.impurity import impurity_of
from gini_core.model.summary import Summary
from gini_core.wording import listed, quoted

# Fractional weights and costs carry rounding errors of about this share.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Classes:
    """The objective of a target that is a class. Costs change predictions, never impurity."""

    levels: tuple[Level, ...]
    criterion: str = "gini"
    costs: tuple[float, ...] | None = None  # of missing a row of each class

    @property
    def measure(self) -> str:
        return "Gini" if self.criterion == "gini" else "entropy"

    def impurity(self, *sides: Summary) -> Fraction | float:
        """Of one group, or of several weighted by size."""
        return impurity_of([side.sums for side in sides], self.criterion)

    def is_pure(self, summary: Summary) -> bool:
        return summary.sums.count(0) >= len(summary.sums) - 1

    def shares(self, summary: Summary) -> tuple[float, ...]:
        return tuple(weight / summary.weight for weight in summary.sums)

    def stakes(self, summary: Summary) -> tuple[float, ...]:
        """For each class, what it would cost to miss all of its rows."""
        if self.costs is None:
            return summary.sums
        return tuple(cost * weight for cost, weight in zip(self.costs, summary.sums, strict=True))

    def leaders(self, summary: Summary) -> list[int]:
        """The codes of the classes with the most at stake: without costs, the largest."""
        stakes = self.stakes(summary)
        most = max(stakes) * (1 - _ROUNDING)
        return [code for code, stake in enumerate(stakes) if stake >= most]

    def predicted_code(self, summary: Summary) -> int:
        """A leaf predicts the class with the most at stake; of equals, the one that sorts first."""
        return self.leaders(summary)[0]

    def prediction(self, summary: Summary) -> Level:
        return self.levels[self.predicted_code(summary)]

    def is_tied(self, summary: Summary) -> bool:
        return len(self.leaders(summary)) > 1

    def loss(self, leaf: Summary, rows: Summary) -> float:
        """The cost of the leaf's mistakes on these rows. Without costs, each one costs 1."""
        stakes = self.stakes(rows)
        return sum(stakes) - stakes[self.predicted_code(leaf)]

    def squared_error(self, leaf: Summary, rows: Summary) -> float:
        """The rows' summed Brier score. On the leaf's own rows it is their Gini times weight."""
        pairs = zip(self.shares(leaf), rows.sums, strict=True)
        return rows.weight + sum(share * (share * rows.weight - 2 * held) for share, held in pairs)


@dataclass(frozen=True)
class Amounts:
    """The objective of a target that is an amount, such as a price."""

    criterion: str = "variance"
    measure: str = "variance"

    def impurity(self, *sides: Summary) -> Fraction | float:
        """The variance of one group, or of several weighted by size."""
        spreads = sum(_spread(side) for side in sides if side.rows)
        return spreads / sum(side.weight for side in sides)

    def is_pure(self, summary: Summary) -> bool:
        return not summary.sums[1] or not _spread(summary)

    def prediction(self, summary: Summary) -> float:
        """A leaf predicts its mean."""
        assert summary.centre is not None
        return summary.centre + summary.sums[0] / summary.weight

    def standard_deviation(self, summary: Summary) -> float:
        return math.sqrt(self.impurity(summary))

    def squared_error(self, leaf: Summary, rows: Summary) -> float:
        """Of the leaf's mean on these rows. On its own rows it is their variance times weight."""
        return max(rows.about(self.prediction(leaf)).sums[1], 0.0)

    loss = squared_error


Objective = Classes | Amounts


def objective_for(target: Column, criterion: str, costs: Mapping[Level, float]) -> Objective:
    """The objective that a target and these settings call for, if they go together."""
    name = quoted(target.name)
    if target.is_float:
        if criterion != "variance":
            raise GiniError(
                f"{name} is a measurement, and Gini impurity and entropy need classes, such as "
                "yes and no. Grow it by variance, or cut it into ranges (in Python, "
                "cut_into_ranges)."
            )
        if costs:
            raise GiniError(f"Costs are for missing a class, and {name} is an amount. Drop them.")
        return Amounts()
    if criterion == "variance":
        raise GiniError(f"Variance needs an amount, and {name} holds classes. Use Gini or entropy.")
    if not costs:
        return Classes(target.levels, criterion)
    by_code = {class_code(target, level): cost for level, cost in costs.items()}
    in_order = tuple(by_code.get(code, 1) for code in range(len(target.levels)))
    return Classes(target.levels, criterion, in_order)


def class_code(target: Column, level: Level) -> int:
    """The code of a class that a caller names, as itself or as text in any letter case."""
    texts = [str(each) for each in target.levels]
    if level in target.levels:
        return target.levels.index(level)
    alike = [code for code, text in enumerate(texts) if text.casefold() == str(level).casefold()]
    if len(alike) == 1:
        return alike[0]
    raise GiniError(
        f"{quoted(target.name)} has no class {quoted(str(level))}. "
        f"Its classes are {listed(list(map(quoted, texts)), 8)}."
    )


def _spread(summary: Summary) -> Fraction | float:
    """The weighted sum of squared distances from the mean."""
    (first, second), weight = summary.sums, summary.weight
    if isinstance(first, int) and isinstance(second, int) and isinstance(weight, int):
        return second - Fraction(first**2, weight)
    spread = second - first * (first / weight)
    return spread if spread > _ROUNDING * second else 0.0
