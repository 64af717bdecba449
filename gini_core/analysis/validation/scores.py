"""Held-out scores at every depth and every pruning strength, from one tree per fold."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from gini_core.analysis.validation.folds import FOLDS, Fold, assign_folds, grow_fold
from gini_core.errors import whole_number
from gini_core.model.arrays import Floats, Ints
from gini_core.model.node import majority
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.pruning import collapse_alphas, cut_back, prune, pruning_path
from gini_core.table.defaults import chosen_features


def cross_validate(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    max_depth: int = 10,
    min_leaf: int = 1,
    criterion: str = "gini",
    *,
    folds: int = FOLDS,
    seed: int = 0,
) -> pd.DataFrame:
    """Accuracy at each `depth` from 0, which always guesses the majority, to `max_depth`.

    `training` and `held_out` are over all rows; `lowest`, `highest` and `standard_error` describe
    the held-out accuracy of the folds. `recommended` marks the simplest depth within one
    standard error of the best.
    """
    data = Dataset(frame, target)
    names = chosen_features(frame, data.target.name, features)
    max_depth = whole_number("max_depth", max_depth, 0)
    settings = Settings(data.feature_names(names), max_depth, min_leaf, criterion)
    fold_of = assign_folds(data, folds, seed)
    grown = [grow_fold(data, settings, fold_of == fold) for fold in range(folds)]
    return scores_by_depth(grown, max_depth)


def scores_by_depth(folds: Sequence[Fold], deepest: int) -> pd.DataFrame:
    right = []
    for fold in folds:
        at_depth = np.zeros((deepest + 1, 2))
        at_depth[0] = _right(fold, "")
        for path in cut_back(fold.tree, deepest).branches:
            at_depth[len(path) + 1] += _improvement(fold, path)
        right.append(at_depth.cumsum(axis=0))
    scores = _summarise(folds, np.array(right))
    scores.insert(0, "depth", range(deepest + 1))
    return _recommend(scores, simplest=0)


def scores_by_alpha(folds: Sequence[Fold], tree: Tree) -> pd.DataFrame:
    """The unpruned tree's pruning path, with the scores of the folds pruned alike.

    `setting` is a round alpha from the middle of each step, which is the one that is scored.
    """
    steps = pruning_path(tree)
    starts = steps["alpha"].tolist()
    ends = [*starts[1:], 4 * starts[-1]]
    of_folds = [collapse_alphas(cut_back(fold.tree, tree.settings.max_depth)) for fold in folds]
    if len(starts) > 1:  # the last step has no end, and must leave a lone root in every fold too
        starts[-1] = max(starts[-1], *(alphas.get("", 0.0) for alphas in of_folds))
        ends[-1] = 4 * starts[-1]
    steps["setting"] = list(map(_round_middle, starts, ends))
    settings = steps["setting"].to_numpy()
    right = []
    for fold, alphas in zip(folds, of_folds, strict=True):
        paths = sorted(alphas, key=alphas.__getitem__, reverse=True)
        sums = np.cumsum([_right(fold, ""), *(_improvement(fold, path) for path in paths)], axis=0)
        standing = np.searchsorted([-alphas[path] for path in paths], -settings - 1e-14)
        right.append(sums[np.where(settings > 0, standing, len(paths))])
    return _recommend(steps.join(_summarise(folds, np.array(right))), simplest=-1)


def confusion(folds: Sequence[Fold], max_depth: int | None, alpha: float) -> Ints:
    """Held-out rows by true class (rows) and predicted class (columns)."""
    matrix = np.zeros((len(folds[0].tree.classes),) * 2, np.intp)
    for fold in folds:
        for path, leaf in prune(cut_back(fold.tree, max_depth), alpha).leaves.items():
            matrix[:, majority(leaf.counts)] += fold.held_out[path]
    return matrix


def accuracy(matrix: Ints) -> float:
    return float(matrix.trace() / matrix.sum())


def class_scores(matrix: Ints) -> pd.DataFrame:
    """Per class: rows, times predicted, recall and precision (NaN if it is never predicted)."""
    rows, predicted, right = matrix.sum(axis=1), matrix.sum(axis=0), pd.Series(matrix.diagonal())
    scores = {"recall": right / rows, "precision": right / predicted}
    return pd.DataFrame({"rows": rows, "predicted": predicted, **scores})


def _right(fold: Fold, path: str) -> Ints:
    """The training and the held-out rows that this node gets right as a leaf."""
    counts = fold.tree.nodes[path].counts
    return np.array([max(counts), fold.held_out[path][majority(counts)]])


def _improvement(fold: Fold, path: str) -> Ints:
    return _right(fold, path + "L") + _right(fold, path + "R") - _right(fold, path)


def _summarise(folds: Sequence[Fold], right: Floats) -> pd.DataFrame:
    """`right` has shape (folds, settings, 2): training rows, then held-out rows."""
    rows = np.array([(sum(f.tree.nodes[""].counts), f.held_out[""].sum()) for f in folds])
    overall = right.sum(axis=0) / rows.sum(axis=0)
    by_fold = right[:, :, 1] / rows[:, 1:]
    return pd.DataFrame(
        {
            "training": overall[:, 0],
            "held_out": overall[:, 1],
            "lowest": by_fold.min(axis=0),
            "highest": by_fold.max(axis=0),
            "standard_error": by_fold.std(axis=0, ddof=1) / np.sqrt(len(folds)),
        }
    )


def _recommend(scores: pd.DataFrame, simplest: int) -> pd.DataFrame:
    held_out = scores["held_out"].to_numpy()
    best = np.flatnonzero(held_out == held_out.max())[simplest]
    near = np.flatnonzero(held_out >= held_out[best] - scores["standard_error"].iloc[best] - 1e-12)
    return scores.assign(recommended=np.arange(len(scores)) == near[simplest])


def _round_middle(start: float, end: float) -> float:
    middle = (start * end) ** 0.5
    rounded = (float(f"{middle:.{digits}g}") for digits in range(2, 17))
    return next((alpha for alpha in rounded if start < alpha < end), start)
