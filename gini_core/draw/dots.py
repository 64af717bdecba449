"""Rows drawn as dots: which ones, and how large."""

import numpy as np

from gini_core.model.arrays import Floats, Ints
from gini_core.search.dataset import Dataset


def some_of(places: Ints, most: int) -> Ints:
    """A random sample, and always the same one."""
    return np.random.default_rng(0).choice(places, min(len(places), most), replace=False)


def dot_sizes(data: Dataset, rows: Ints, usual: float) -> Floats:
    """Areas that follow each row's count or weight, within what can be seen."""
    if data.outcomes.weights is None or not len(rows):
        return np.full(len(rows), float(usual))
    weights = data.outcomes.weights.take(rows)
    sizes: Floats = usual * (weights / weights.mean()).clip(0.25, 8)
    return sizes
