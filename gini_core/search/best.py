"""The best cuts of many nodes at once."""

from collections.abc import Sequence

from gini_core.model.arrays import Ints
from gini_core.model.condition import Condition
from gini_core.model.settings import Settings
from gini_core.search.dataset import Dataset
from gini_core.search.fast.narrow import narrow
from gini_core.search.totals import Nodes
from gini_core.search.winner import Leaders, find_leaders


def best_cuts(data: Dataset, groups: Sequence[Ints], nodes: Nodes, settings: Settings) -> Leaders:
    """Each node's winner, and whatever ties with it. `nodes` summarises `groups`."""
    features, criterion = data.features(settings.features), settings.criterion
    lists = narrow(data.outcomes, groups, nodes, features, criterion, settings.min_leaf)
    return find_leaders(lists, nodes, criterion)


def best_conditions(
    data: Dataset, groups: Sequence[Ints], nodes: Nodes, settings: Settings
) -> dict[int, Condition]:
    """The winner of each node that has a candidate, by its place in `groups`."""
    winners = best_cuts(data, groups, nodes, settings).winners()
    conditions = winners.conditions(data.features(settings.features), nodes)
    return dict(zip(winners.contest.tolist(), conditions, strict=True))
