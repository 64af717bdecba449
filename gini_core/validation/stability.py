"""How sure a split is: who wins when the node's rows are drawn again, with replacement."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gini_core.splits.batch import Batch
from gini_core.splits.conditions import Condition, Threshold
from gini_core.splits.criteria import Ints
from gini_core.splits.dataset import Dataset
from gini_core.splits.search import best_splits
from gini_core.tree.settings import Settings

_CELLS_IN_ALL = 20_000_000
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Stability:
    """`winners` has one condition for each resample that was mixed and could be split."""

    resamples: int
    winners: list[Condition]

    def wins(self) -> list[tuple[str, int]]:
        return Counter(condition.column.name for condition in self.winners).most_common()

    def thresholds(self, feature: str) -> list[float]:
        """In ascending order."""
        won = [each for each in self.winners if each.column.name == feature]
        return sorted(each.value for each in won if isinstance(each, Threshold))


def resample_split(
    data: Dataset,
    rows: Ints,
    settings: Settings,
    seed: int = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> Stability:
    """200 resamples, or as few as 20 of a large node, whose winner hardly varies."""
    features, rng = data.features(settings.features), np.random.default_rng(seed)
    cells = len(rows) * len(features)
    resamples, step = min(200, max(20, _CELLS_IN_ALL // cells)), max(1, _CELLS_AT_ONCE // cells)
    winners: list[Condition] = []
    for done in range(0, resamples, step):
        progress(done / resamples)
        draws = [np.sort(rng.choice(rows, len(rows))) for _ in range(min(step, resamples - done))]
        if mixed := [draw for draw in draws if max(data.counts(draw)) < len(draw)]:
            found = best_splits(Batch(data, mixed, settings.criterion, settings.min_leaf), features)
            winners += [found[draw].condition for draw in sorted(found)]
    return Stability(resamples, winners)
