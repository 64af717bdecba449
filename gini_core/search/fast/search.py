"""The one search behind the tree, the ranking and the curves."""

from collections.abc import Callable, Sequence
from functools import partial

from gini_core.model.split import Split
from gini_core.parallel import in_parallel
from gini_core.search.fast.batch import BLOCK, Batch
from gini_core.search.fast.grouped import search_groupings
from gini_core.search.fast.ordered import Lane, search_thresholds
from gini_core.search.fast.shortlist import Shortlist, settle
from gini_core.search.fast.stretches import Stretches
from gini_core.search.feature import Feature


def best_splits(batch: Batch, features: Sequence[Feature]) -> dict[int, Split]:
    """The winner of each of the batch's contests that has a candidate."""
    return settle(batch, features, shortlists(batch, features))


def shortlists(batch: Batch, features: Sequence[Feature]) -> list[Shortlist]:
    """Search the features in blocks, on several cores if there is enough to do."""
    lanes = [
        Lane(index, order)
        for index, feature in enumerate(features)
        if feature.column.is_float
        for order in range(len(feature.orders))
    ]
    grouped = [index for index, feature in enumerate(features) if not feature.column.is_float]
    jobs: list[Callable[[], list[Shortlist]]] = []
    if lanes:
        stretches = Stretches(batch)
        step = max(1, 2 * BLOCK // max(len(batch.rows), 4 * batch.classes * len(stretches.node)))
        jobs += [
            partial(search_thresholds, stretches, features, lanes[start : start + step])
            for start in range(0, len(lanes), step)
        ]
    step = max(1, 2 * BLOCK // len(batch.rows))
    jobs += [
        partial(search_groupings, batch, features, grouped[start : start + step])
        for start in range(0, len(grouped), step)
    ]
    threads = len(batch.rows) * len(features) > BLOCK
    return [part for found in in_parallel(lambda job: job(), jobs, threads) for part in found]
