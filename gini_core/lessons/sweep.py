"""Every cut of one feature on a whole table, as the engine scores them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from gini_core.lessons.charts.cuts import impurity_at
from gini_core.lessons.counts import Groups
from gini_core.lessons.script import Numbers, decimal
from gini_core.model.arrays import Floats
from gini_core.model.condition import Threshold
from gini_core.model.cut import Cut
from gini_core.model.impurity import exact_split_gini
from gini_core.model.split import Split
from gini_core.model.threshold import format_value
from gini_core.search.curve import Curve, trace_curve
from gini_core.search.dataset import Dataset
from gini_core.search.forced import apply_cut
from gini_core.search.ranking import rank_features
from gini_core.wording import percent


@dataclass(frozen=True)
class Sweep:
    data: Dataset
    curve: Curve
    cuts: int
    best: Split

    @property
    def name(self) -> str:
        return self.curve.feature.column.name

    def at(self, threshold: float) -> Split:
        return apply_cut(self.data, self.data.rows, Cut(self.name, threshold), "gini")

    def thresholds(self) -> list[float]:
        return list(map(threshold_of, self.curve.splits(np.arange(self.cuts))))

    def on_grid(self, points: int) -> tuple[Floats, Split]:
        """Evenly spaced thresholds from the least value to the greatest, and the best of them."""
        values = self.curve.feature.values
        grid = np.linspace(values.min(), values.max(), points)
        return grid, self.at(float(grid[impurity_at(self.curve, grid).argmin()]))

    def numbers(self, tried: Split) -> Numbers:
        """A threshold that was tried, beside the best one."""
        return {
            "feature": self.name,
            "rows": len(self.data.rows),
            "cuts": self.cuts,
            "cut": format_value(round(threshold_of(tried), 1)),
            "gini": score(tried),
            "percent": percent(score(tried)),
            "best_cut": format_value(threshold_of(self.best)),
            "best_gini": score(self.best),
            "gap": decimal(score(tried) - score(self.best), 4),
        }

    def is_best(self, split: Split) -> bool:
        return score(split) == score(self.best)


@lru_cache(maxsize=16)
def sweep(data: Dataset, name: str) -> Sweep:
    curve = trace_curve(data, data.rows, name, "gini", 1)
    assert curve is not None
    (best,) = rank_features(data, data.rows, [name], "gini", 1).ranked
    return Sweep(data, curve, best.cuts, best.split)


def sides(split: Split) -> Groups:
    return split.left.counts, split.right.counts


def score(split: Split) -> Fraction:
    return exact_split_gini(sides(split))


def threshold_of(split: Split) -> float:
    assert isinstance(split.condition, Threshold)
    return split.condition.value


def named_sides(split: Split) -> dict[str, tuple[int, ...]]:
    """Each side under the answer that leads to it, such as `≤ 94` or `tall`."""
    answers = (split.condition.words(left).removeprefix("is ") for left in (True, False))
    return dict(zip(answers, sides(split), strict=True))
