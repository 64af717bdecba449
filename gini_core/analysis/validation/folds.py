"""Dealing rows into stratified folds, and growing a tree without each one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from gini_core.errors import GiniError, whole_number
from gini_core.model.arrays import Ints
from gini_core.model.cut import cut_of
from gini_core.model.settings import Forced, Settings
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """A tree, and at each of its nodes the class counts of the rows that it never saw."""

    tree: Tree
    held_out: dict[str, Ints]


def assign_folds(data: Dataset, folds: int = FOLDS, seed: int = 0) -> Ints:
    """The fold of each of `data.rows`. Every class is dealt round like cards."""
    folds, seed = whole_number("folds", folds, 2), whole_number("seed", seed, 0)
    if len(data.rows) < folds:
        raise GiniError(
            f"Checking on unseen rows needs at least {folds} rows, one for each fold, and this "
            f"table has {len(data.rows)}. Add more rows."
        )
    shuffled = np.random.default_rng(seed).permutation(len(data.rows))
    by_class = shuffled[data.labels[data.rows[shuffled]].astype(np.int16).argsort(kind="stable")]
    fold_of = np.empty(len(data.rows), np.intp)
    fold_of[by_class] = np.arange(len(data.rows)) % folds
    return fold_of


def fold_settings(tree: Tree, max_depth: int | None) -> Settings:
    """The settings under which folds imitate an unpruned tree.

    A forced choice means something only below the splits it was made under, so those are
    forced too.
    """
    chosen = [path for path, node in tree.nodes.items() if node.forced]
    pinned = {path[:depth] for path in chosen for depth in range(len(path) + 1)}
    forced = {
        path: Forced(cut_of(tree.branches[path].condition) if path in tree.branches else None)
        for path in sorted(pinned)
    }
    return replace(tree.settings, max_depth=max_depth, alpha=0.0, forced=forced)


def grow_fold(
    data: Dataset,
    settings: Settings,
    is_held_out: np.ndarray,
    earlier: Iterable[Tree] = (),
    on_level: Callable[[int], None] = lambda depth: None,
) -> Fold:
    tree = grow_tree(data, settings, data.rows[~is_held_out], earlier, on_level)
    held_out = dict.fromkeys(tree.nodes, np.zeros(data.classes, np.intp))
    for path, rows in tree.route(data.values_for(tree), data.rows[is_held_out]):
        held_out[path] = np.bincount(data.labels[rows], minlength=data.classes)
    for path in reversed(tree.branches):
        held_out[path] = held_out[path + "L"] + held_out[path + "R"]
    return Fold(tree, held_out)
