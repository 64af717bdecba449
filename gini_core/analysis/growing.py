"""Growing a tree, and listing a feature's cuts, from Python."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

import pandas as pd

from gini_core.analysis.workbench import open_workbench
from gini_core.errors import GiniError
from gini_core.model.column import Level
from gini_core.model.cut import Cut
from gini_core.model.settings import Forced
from gini_core.model.tree import Tree
from gini_core.search.candidates import candidate_table
from gini_core.search.pruning import prune


def grow(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    criterion: str | None = None,
    *,
    forced: Mapping[str, Cut | None] | None = None,
    alpha: float = 0.0,
    costs: Mapping[Level, float] | None = None,
    counts: str | Literal[False] | None = None,
    weights: str | None = None,
) -> Tree:
    """Grow the exact greedy tree for `target`: by Gini for classes, by variance for an amount.

    `forced` maps a node's path to the `Cut` it must make, or to None to make it a leaf.
    `alpha` prunes the tree; `pruning_path` lists the values at which it changes.
    `costs` maps a class to the cost of missing one of its rows; the others cost 1.
    `counts` names a column that says how many rows each row stands for, and `weights` one that
    scales each row's say. `counts=False` stops a column such as Freq from being taken as counts.
    """
    bench, names = open_workbench(frame, target, features, criterion, counts, weights)
    choices = {path: Forced(cut) for path, cut in (forced or {}).items()}
    whole = bench.tree(bench.settings(names, max_depth, min_leaf, criterion, 0.0, choices, costs))
    for path, reason in whole.set_aside.items():
        raise GiniError(f'The split forced at node "{path}" cannot be made. {reason}')
    return replace(prune(whole, alpha), left_out=bench.left_out if names is None else {})


def candidates(
    frame: pd.DataFrame,
    target: str,
    feature: str,
    min_leaf: int = 1,
    criterion: str | None = None,
    *,
    counts: str | Literal[False] | None = None,
    weights: str | None = None,
) -> pd.DataFrame:
    """A row for each way that `feature` can split the frame, with its `impurity`.

    A number or date gives `threshold` and `blanks`, the side they take; a category gives
    `left_levels` and `right_levels`. `left` and `right` hold class counts, in class order, or
    the mean of an amount.
    """
    bench, names = open_workbench(frame, target, [feature], criterion, counts, weights)
    settings = bench.settings(names, min_leaf=min_leaf, criterion=criterion)
    return candidate_table(bench.data, settings.features[0], settings.criterion, settings.min_leaf)
