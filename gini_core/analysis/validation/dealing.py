"""Dealing rows into folds, each with the same mix of classes.

Equal rows that stand together are dealt as one row with a count, so a table of counts gets
exactly the folds of its expanded table, without ever being expanded.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from gini_core.errors import GiniError, whole_number
from gini_core.model.arrays import Ints
from gini_core.search.dataset import Dataset

FOLDS = 5


def row_counts(data: Dataset) -> Ints:
    """How many rows each of `data.rows` stands for."""
    counts = data.outcomes.counts
    return np.ones(len(data.rows), np.int64) if counts is None else counts[data.rows].astype(int)


def too_few_rows(data: Dataset, folds: int = FOLDS) -> str | None:
    if (rows := row_counts(data).sum()) >= folds:
        return None
    return (
        f"Checking on unseen rows needs at least {folds} rows, one for each fold, and this table "
        f"has {rows}. Add more rows."
    )


def deal(data: Dataset, folds: int = FOLDS, seed: int = 0) -> Iterator[Ints]:
    """For each fold in turn, how many copies of each of `data.rows` it holds."""
    folds, seed = whole_number("folds", folds, 2), whole_number("seed", seed, 0)
    counts, rng = row_counts(data), np.random.default_rng(seed)
    if refusal := too_few_rows(data, folds):
        raise GiniError(refusal)
    is_first = _differs_from_last(data)
    firsts, run_of = np.flatnonzero(is_first), is_first.cumsum() - 1
    in_run = np.add.reduceat(counts, firsts)
    # A row's copies take up the places from `start` to `end` of its run.
    end = counts.cumsum() - (in_run.cumsum() - in_run)[run_of]
    start, dealt = end - counts, np.zeros_like(in_run)
    labels = data.labels[data.rows[firsts]] if data.classes else np.zeros(len(firsts), int)
    by_class = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
    edges = np.cumsum([0, *(in_run[runs].sum() for runs in by_class)])
    for fold in range(folds):
        before = dealt.copy()
        # As many of each class as if the classes were dealt round like cards, one after another.
        for runs, wanted in zip(by_class, np.diff((edges - fold - 1) // folds), strict=True):
            dealt[runs] += _draw(in_run[runs] - dealt[runs], wanted, rng)
        held = dealt[run_of].clip(start, end) - before[run_of].clip(start, end)
        yield held.astype(np.min_scalar_type(held.max()))


def _draw(counts: Ints, wanted: int, rng: np.random.Generator) -> Ints:
    """How many each pile gives when `wanted` cards are drawn from all of them at random.

    NumPy's hypergeometric stops at a billion. Here each card is taken by chance, and the surplus
    is put back by chance; all cards are treated alike, so every hand is equally likely.
    """
    taken = np.zeros_like(counts)
    while short := wanted - taken.sum():
        pile = counts - taken if short > 0 else taken
        some = np.flatnonzero(pile)
        taken[some] += np.sign(short) * rng.binomial(pile[some], abs(short) / pile.sum())
    return taken


def _differs_from_last(data: Dataset) -> np.ndarray:
    """For each of `data.rows`, whether it differs from the one before, its count aside."""
    alike = np.arange(1, len(data.rows))
    for name, series in data.frame.items():
        if len(alike) and str(name) != data.counts_column:
            cells = series.iloc[np.concatenate([data.rows[alike - 1], data.rows[alike]])]
            codes, _ = pd.factorize(cells.map(str) if cells.dtype == object else cells)
            alike = alike[codes[: len(alike)] == codes[len(alike) :]]
    differs = np.ones(len(data.rows), bool)
    differs[alike] = False
    return differs
