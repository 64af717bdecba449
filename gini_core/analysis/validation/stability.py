"""How sure a split is: who wins when the node's rows are drawn again, with replacement."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gini_core.model.arrays import Ints
from gini_core.model.condition import Condition, Threshold
from gini_core.model.settings import Settings
from gini_core.search.best import best_cuts
from gini_core.search.dataset import Dataset

_CELLS_IN_ALL = 20_000_000
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Stability:
    """Both lists have an entry for each resample that was mixed and could be split."""

    resamples: int
    winners: list[Condition]
    leaders: list[set[str]]  # the winner's feature, and those that tied with it

    def wins(self) -> list[tuple[str, float]]:
        """Most first. A tie is shared, since the table's order alone would settle it."""
        shares: defaultdict[str, float] = defaultdict(float)
        for names in self.leaders:
            for name in sorted(names):
                shares[name] += 1 / len(names)
        return sorted(shares.items(), key=lambda entry: -entry[1])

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
    objective, counts = data.objective(settings.criterion), data.outcomes.counts
    cells = len(rows) * len(features)
    step = max(1, _CELLS_AT_ONCE // cells)
    if counts is not None:  # each resample is a table of its own
        cells, step = cells + len(counts), 1
    resamples = min(200, max(20, _CELLS_IN_ALL // cells))
    winners: list[Condition] = []
    leaders: list[set[str]] = []
    for done in range(0, resamples, step):
        progress(done / resamples)
        drawn, draws = _draw(data, rows, min(step, resamples - done), rng)
        nodes, summaries = drawn.outcomes.summarise(draws)
        if mixed := [at for at, each in enumerate(summaries) if not objective.is_pure(each)]:
            nodes = nodes.pick(np.array(mixed))
            found = best_cuts(drawn, [draws[at] for at in mixed], nodes, settings)
            tied: defaultdict[int, set[str]] = defaultdict(set)
            for draw, index in zip(found.contest.tolist(), found.feature.tolist(), strict=True):
                tied[draw].add(settings.features[index])
            winners += found.winners().conditions(features, nodes)
            leaders += tied.values()
    return Stability(resamples, winners, leaders)


def _draw(
    data: Dataset, rows: Ints, times: int, rng: np.random.Generator
) -> tuple[Dataset, list[Ints]]:
    """Resamples, as rows of a table. With counts there is one, drawn as if they were expanded."""
    if (counts := data.outcomes.counts) is None:
        return data, [np.sort(rng.choice(rows, len(rows))) for _ in range(times)]
    held, recounts = counts[rows], np.zeros(len(counts))
    recounts[rows] = rng.multinomial(int(held.sum()), held / held.sum())
    drawn = data.recounted(recounts)
    return drawn, [drawn.rows]
