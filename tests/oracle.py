"""A naive search in exact fractions that shares no code with the engine."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd


def naive_impurity(*groups):
    total = sum(map(len, groups))
    return sum(
        Fraction(len(group), total)
        * (1 - sum(Fraction(count, len(group)) ** 2 for count in Counter(group).values()))
        for group in groups
    )


def naive_masks(series):
    """Every candidate's left side, in the order that settles ties among thresholds."""
    blank = series.isna().to_numpy()
    values = sorted(series.dropna().unique())
    if series.dtype.kind in "fiM":
        for value in values[:-1]:
            left = (series <= value).to_numpy()
            yield left
            if blank.any():
                yield left | blank
        if blank.any() and values:
            yield ~blank
        return
    members = [series.isin([value]).to_numpy() for value in values] + [blank] * int(blank.any())
    for size in range(1, len(members) // 2 + 1):
        for group in combinations(range(len(members)), size):
            if 2 * size < len(members) or group[0] == 0:
                yield np.logical_or.reduce([members[index] for index in group])


def naive_candidates(frame, target, feature, min_leaf=1):
    labels = frame[target].to_numpy()
    return [
        (naive_impurity(labels[left], labels[~left]), feature, left)
        for left in naive_masks(frame[feature])
        if min(left.sum(), (~left).sum()) >= min_leaf
    ]


def naive_best(frame, target, features, min_leaf=1):
    """(impurity, feature, left mask) of the first best candidate, or None."""
    found = [each for name in features for each in naive_candidates(frame, target, name, min_leaf)]
    return min(found, key=lambda each: each[0], default=None)


def messy_table(seed, rows=60, classes=3):
    """Duplicates, blanks, infinities, dates, booleans and categories, weakly tied to `y`."""
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=rows)
    frame = pd.DataFrame(
        {
            "few": rng.integers(4, size=rows) + (y == 0),
            "fine": rng.normal(y * 0.4).round(1),
            "wild": rng.choice([-np.inf, -1e-7, -0.0, 0, 1e-7, 20180131, 20180132, np.inf], rows),
            "day": pd.Timestamp("2024-02-25") + pd.to_timedelta(rng.integers(9, size=rows), "D"),
            "flag": pd.array(rng.random(rows) < 0.3 + 0.2 * (y == 1), "boolean"),
            "kind": rng.choice(list("abcde"), rows),
        }
    )
    for name in ("fine", "day", "flag", "kind"):
        frame[name] = frame[name].mask(rng.random(rows) < rng.choice([0, 0.1, 0.4]))
    return frame.assign(y=[f"class {label}" for label in y])
