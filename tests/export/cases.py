"""Trees with rows that try them hard, shared by the tests of every export."""

import numpy as np
import pandas as pd

from gini_core import Cut, grow
from gini_core.model.condition import Threshold
from gini_core.model.encoding import number_to_date
from tests.oracle import messy_table

AWKWARD = ["it's", 'a"b', "a\\", "a\nb", "-- x", "*/ ;", '"""', "花瓣", "\x1b[2J", "class", "row"]
SCHOOLS = ["none", "primary", "secondary", "college", "doctorate"]


def messy(seed):
    """A tree, and new rows: blanks, unseen levels, and values at and beside each threshold."""
    frame = messy_table(seed, rows=80)
    rng = np.random.default_rng(seed)
    if seed % 2:
        frame["day"] += pd.to_timedelta(rng.integers(3_000_000, size=80), "us")
        frame["fine"] = 10.0 ** rng.integers(-300, 300) * (1 + rng.integers(40, size=80) * 2e-16)
    tree = grow(frame, "y", list(frame.columns[:-1]), max_depth=[None, None, 4][seed % 3])
    rows = messy_table(seed + 100, rows=400).drop(columns="y").astype({"few": float})
    for column in tree.used_columns:
        conditions = [branch.condition for branch in tree.branches.values()]
        cuts = [c.value for c in conditions if isinstance(c, Threshold) and c.column == column]
        if column.kind == "date":
            near = [number_to_date(cut + step) for cut in cuts for step in (-1, 0, 1)]
        else:
            near = [np.nextafter(cut, way) for cut in cuts for way in (-np.inf, cut, np.inf)]
        if near:
            rows[column.name] = pd.Series(near).take(rng.integers(len(near), size=400)).to_numpy()
    rows.loc[rng.random(400) < 0.1, "kind"] = "never seen"
    return tree, rows.mask(rng.random(rows.shape) < 0.1)


def awkward():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({name: rng.choice(AWKWARD, 150) for name in AWKWARD[::2]})
    frame[AWKWARD[1::2]] = rng.normal(size=(150, len(AWKWARD[1::2])))
    target = "coding: utf-7\nDROP TABLE customers"
    return grow(frame.assign(**{target: rng.choice(AWKWARD, 150)}), target, AWKWARD), frame


def plain(x, y, **settings):
    frame = pd.DataFrame({"x": x, "y": y})
    return grow(frame, "y", ["x"], **settings), frame[["x"]]


def with_roles(target="y", **settings):
    frame, rng = messy_table(7, rows=80), np.random.default_rng(7)
    features = ["few", "fine", "flag", "kind", "school"]
    frame["school"] = pd.Categorical(rng.choice([*SCHOOLS, None], 80), SCHOOLS, ordered=True)
    frame["n"], frame["w"] = rng.integers(1, 9, 80), rng.uniform(0.1, 3, 80)
    frame["price"], frame["age"] = rng.lognormal(12, 1, 80), rng.integers(90, size=80)
    return grow(frame, target, features, max_depth=5, **settings), frame[features]


CASES = {
    "costs": lambda: with_roles(costs={"class 1": 4.5}),
    "counts": lambda: with_roles(counts="n"),
    "weights": lambda: with_roles(weights="w", counts="n"),
    "amounts": lambda: with_roles("price", criterion="variance"),
    "whole amounts": lambda: with_roles("age", criterion="variance", counts="n"),
    "weighted amounts": lambda: with_roles("price", criterion="variance", weights="w"),
    **{f"messy {seed}": lambda seed=seed: messy(seed) for seed in range(6)},
    "awkward text": awkward,
    "lone root": lambda: plain([1, 1, 1], ["a", "b", "b"]),
    "250 deep": lambda: plain(range(251), np.arange(251) % 2),
    "blank or not": lambda: plain([0, 0, 0, np.nan, np.nan], [True, True, True, False, False]),
    "infinite threshold": lambda: plain([-np.inf, np.finfo(float).min], [0.5, 2]),
    "numbers as levels": lambda: plain(pd.Categorical([1, 2.5, 3, None] * 2), list("abab") * 2),
    "forced": lambda: plain(list("pqrs"), list("abab"), forced={"": Cut("x", levels=("p",))}),
}
