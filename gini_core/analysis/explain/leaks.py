"""Things about a table or a tree that a user should hear without asking."""

from collections.abc import Sequence

import numpy as np

from gini_core.model.settings import Settings
from gini_core.search.criteria import CRITERIA
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree
from gini_core.wording import listed

_FEWEST_ROWS = 30  # fewer can be separated by luck
_MOST_ROWS = 5_000
_LEFT_OVER = 0.02  # of the impurity


def leaking_features(data: Dataset, names: Sequence[str]) -> list[str]:
    """The features that, alone, sort the rows into their classes all but perfectly."""
    rows = data.rows
    if len(rows) > _MOST_ROWS:
        # Every class takes part, however rare.
        firsts = rows[np.unique(data.labels[rows], return_index=True)[1]]
        rows = np.union1d(rows[:: len(rows) // _MOST_ROWS], firsts)
    if len(rows) < _FEWEST_ROWS or data.classes < 2:
        return []
    labels = data.labels[rows]
    limit = _LEFT_OVER * _mass(np.array([data.counts(rows)]))
    found = []
    for feature in data.features(names):
        ranks = feature.orders[0][rows]
        if feature.column.is_float:
            # A number can only give the target away if, in its order, the class rarely changes.
            changes = np.count_nonzero(np.diff(labels[np.lexsort((labels, ranks))]))
            if changes > 2 * (data.classes + limit):
                continue
            settings = Settings((feature.column.name,), max_depth=min(data.classes - 1, 12))
            leaves = grow_tree(data, settings, rows).leaves.values()
            groups = np.array([leaf.counts for leaf in leaves])
        else:
            level = np.unique(ranks, return_inverse=True)[1]
            groups = np.zeros((level.max() + 1, data.classes))
            np.add.at(groups, (level, labels), 1)
        if len(groups) <= len(rows) / 5 and _mass(groups) <= limit:
            found.append(feature.column.name)
    return found


def leak_note(names: Sequence[str], target: str) -> str:
    verb, they = ("gives", "it is") if len(names) == 1 else ("each give", "they are")
    return (
        f"{listed(names)} {verb} {target} away almost perfectly. If {they} only known once the "
        "answer is, the tree will not work on new rows."
    )


def _mass(groups: np.ndarray) -> float:
    counts = groups.T.astype(np.float64)
    return float(counts.sum() - CRITERIA["gini"].purity(counts, counts.sum(axis=0)).sum())
