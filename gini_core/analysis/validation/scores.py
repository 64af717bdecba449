"""Held-out scores at every depth and every pruning strength, from one tree per fold."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from gini_core.analysis.validation.dealing import FOLDS, deal
from gini_core.analysis.validation.folds import Fold, grow_fold
from gini_core.analysis.validation.yardstick import score_yardstick
from gini_core.analysis.workbench import open_workbench
from gini_core.errors import whole_number
from gini_core.model.arrays import Floats
from gini_core.model.column import Level
from gini_core.model.objective import Objective
from gini_core.model.tree import Tree
from gini_core.search.pruning import alpha_rounding, collapse_alphas, cut_back, pruning_path

_ROUNDING = 1e-12  # of the loss with no split


def cross_validate(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    max_depth: int = 10,
    min_leaf: int = 1,
    criterion: str | None = None,
    *,
    folds: int = FOLDS,
    seed: int = 0,
    costs: Mapping[Level, float] | None = None,
    counts: str | Literal[False] | None = None,
    weights: str | None = None,
) -> pd.DataFrame:
    """Scores at each `depth` from 0, which always makes the same guess, to `max_depth`.

    `training` and `held_out` are the accuracy over all rows, or an amount's root mean squared
    error; `lowest`, `highest` and `standard_error` describe that held-out score across the folds.
    `training_loss` and `held_out_loss` are the Gini (the Brier score), the cost per row if there
    are `costs`, or an amount's mean squared error. `recommended` marks the least depth whose
    held-out loss is within `paired_error` of the lowest.
    """
    bench, names = open_workbench(frame, target, features, criterion, counts, weights)
    max_depth = whole_number("max_depth", max_depth, 0)
    settings = bench.settings(names, max_depth, min_leaf, criterion, costs=costs)
    grown = (grow_fold(bench.data, settings, held) for held in deal(bench.data, folds, seed))
    return scores_by_depth(grown, max_depth)


def scores_by_depth(folds: Iterable[Fold], deepest: int) -> pd.DataFrame:
    """The folds are read one at a time, so only one tree need be in memory."""
    errors, weights = [], []
    for fold in folds:
        at_depth = np.zeros((deepest + 1, 2, 2))
        at_depth[0] = fold.errors[""]
        for path in cut_back(fold.tree, deepest).branches:
            at_depth[len(path) + 1] += _change(fold, path)
        errors.append(at_depth.cumsum(axis=0))
        weights.append(_weights(fold))
    scores = _summarise(fold.tree.objective, np.array(errors), np.array(weights), simplest=0)
    scores.insert(0, "depth", range(deepest + 1))
    return scores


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
    errors = []
    for fold, alphas in zip(folds, of_folds, strict=True):
        paths = sorted(alphas, key=alphas.__getitem__, reverse=True)
        sums = np.cumsum([fold.errors[""], *(_change(fold, path) for path in paths)], axis=0)
        strengths = [-alphas[path] for path in paths]
        standing = np.searchsorted(strengths, -settings - alpha_rounding(fold.tree))
        errors.append(sums[np.where(settings > 0, standing, len(paths))])
    weights = np.array(list(map(_weights, folds)))
    return steps.join(_summarise(tree.objective, np.array(errors), weights, simplest=-1))


def _change(fold: Fold, path: str) -> Floats:
    return fold.errors[path + "L"] + fold.errors[path + "R"] - fold.errors[path]


def _weights(fold: Fold) -> tuple[float, float]:
    return float(fold.tree.nodes[""].summary.weight), float(fold.held_out[""].weight)


def _summarise(
    objective: Objective, errors: Floats, weights: Floats, simplest: int
) -> pd.DataFrame:
    """`errors` has `Fold.errors` for each fold and setting. `simplest` is 0 or -1."""
    noise = _ROUNDING * errors[:, [simplest]]
    errors = np.where(errors > noise, errors, 0.0)
    training, held_out = (errors.sum(axis=0) / weights.sum(axis=0)[:, None]).transpose(1, 2, 0)
    (training_loss, training_missed), (loss, missed) = training, held_out
    losses, misses = errors[:, :, 1].transpose(2, 0, 1) / weights[:, [1]]
    score = score_yardstick(objective).of_mean
    # A hard fold is hard for every tree, so only the differences within a fold tell them apart.
    rounding = _ROUNDING * loss[simplest]
    best = np.flatnonzero(loss <= loss.min() + rounding)[simplest]
    paired_error = _standard_error(losses - losses[:, [best]])
    near = np.flatnonzero(loss <= loss[best] + paired_error + rounding)
    return pd.DataFrame(
        {
            "training": score(training_missed),
            "held_out": score(missed),
            "lowest": score(misses).min(axis=0),
            "highest": score(misses).max(axis=0),
            "standard_error": _standard_error(score(misses)),
            "training_loss": training_loss,
            "held_out_loss": loss,
            "paired_error": paired_error,
            "recommended": np.arange(len(loss)) == near[simplest],
        }
    )


def _standard_error(by_fold: Floats) -> Floats:
    error: Floats = by_fold.std(axis=0, ddof=1) / np.sqrt(len(by_fold))
    return error


def _round_middle(start: float, end: float) -> float:
    middle = start**0.5 * end**0.5
    rounded = (float(f"{middle:.{digits}g}") for digits in range(2, 17))
    return next((alpha for alpha in rounded if start < alpha < end), start)
