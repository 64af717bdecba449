"""Growing on rows that have been seen before, as a search over depth or pruning does.

Only trees are remembered, under a digest of the rows, and never the rows themselves.
"""

import hashlib
from dataclasses import replace

import numpy as np

from gini_core.analysis.recent import Recent
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree


class Refitter:
    """Gives what `grow_tree` does, borrowing from the deepest recent tree of the same rows."""

    def __init__(self) -> None:
        self._trees: Recent[Tree] = Recent(40_000, lambda tree: len(tree.nodes) + 200)

    def grow(self, data: Dataset, settings: Settings) -> Tree:
        digest = _digest(data, replace(settings, max_depth=None))
        alike = [tree for (its_digest, _), tree in self._trees.items() if its_digest == digest]
        deepest = sorted(alike, key=lambda tree: tree.depth)[-1:]
        key = (digest, settings.max_depth)
        return self._trees.get(key, lambda: grow_tree(data, settings, earlier=deepest))


def _digest(data: Dataset, settings: Settings) -> bytes:
    """Of everything that decides the tree."""
    features, outcomes = data.features(settings.features), data.outcomes
    columns = [data.target, *(feature.column for feature in features)]
    roles = (data.counts_column, data.weights_column, data.class_weights, data.blank_targets)
    digest = hashlib.sha256(ascii((settings, columns, roles, len(data.rows))).encode())
    arrays = [data.rows, outcomes.values, outcomes.weights, outcomes.counts]
    for array in (*arrays, *(feature.values for feature in features)):
        if array is not None:
            digest.update(np.ascontiguousarray(array).data)
    return digest.digest()
