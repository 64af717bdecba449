import numpy as np
import pandas as pd
import pytest

from gini_core import GiniError, grow, pruning_path
from gini_core.analysis.looking_ahead import look_ahead
from gini_core.search.curve import trace_curve
from gini_core.search.dataset import Dataset
from gini_core.search.look_ahead import curve_two_ahead
from gini_core.table.samples import load_sample
from tests.oracle import messy_table, naive_masks


def brute_force(frame, features, min_leaf):
    """The least impurity over every first cut and every second cut, in plain floats."""
    w = frame.w.to_numpy()
    y = frame[["y"]] if frame.y.dtype.kind == "f" else pd.get_dummies(frame.y)
    y = y.to_numpy(float)
    masks = [mask for name in features for mask in naive_masks(frame[name])]

    def mass(rows):
        return w[rows] @ ((y[rows] - np.average(y[rows], 0, w[rows])) ** 2).sum(axis=1)

    def cuts(rows):
        pairs = ((rows & mask, rows & ~mask) for mask in masks)
        return [pair for pair in pairs if min(side.sum() for side in pair) >= min_leaf]

    def best(rows):
        return min([mass(rows), *(mass(left) + mass(right) for left, right in cuts(rows))])

    return min(best(left) + best(right) for left, right in cuts(w > 0)) / w.sum()


@pytest.mark.parametrize("seed", range(12))
def test_it_equals_brute_force_and_its_cut_can_be_forced(seed):
    frame, rng = messy_table(seed, 40, classes=2 + seed % 2), np.random.default_rng(seed)
    features, min_leaf = list(frame.columns[:-1]), [1, 1, 1, 4][seed % 4]
    frame["w"] = rng.uniform(0.2, 3, 40) if seed % 3 == 1 else 1.0
    if seed % 3 == 2:
        frame["y"] = rng.normal(size=40)
    options = {"min_leaf": min_leaf, "weights": "w" if seed % 3 == 1 else None}
    greedy = grow(frame, "y", features, 2, **options)
    found = look_ahead(greedy, frame)
    assert found.proven
    assert found.impurity == pytest.approx(brute_force(frame, features, min_leaf))
    assert found.greedy_impurity == pytest.approx(pruning_path(greedy).impurity[0])
    forced = grow(frame, "y", features, 2, forced={"": found.cut}, **options)
    assert pruning_path(forced).impurity[0] == pytest.approx(found.impurity)


@pytest.mark.parametrize(
    ("key", "target", "greedy", "best"),
    [
        ("xor", "group", 0.418260, 0.098638),
        ("tumours", "diagnosis", 0.027273, 0.019048),
        ("iris", "species", 0.073537, 0.055710),
        ("wisconsin", "diagnosis", 0.077658, 0.073634),
    ],
)
def test_the_samples(key, target, greedy, best):
    frame = load_sample(key).frame
    found = look_ahead(grow(frame, target, max_depth=1), frame)
    assert (found.greedy_impurity, found.impurity) == pytest.approx((greedy, best), abs=5e-7)


def test_the_second_curve_has_a_valley_on_xor():
    frame = load_sample("xor").frame
    tree, data = grow(frame, "group", max_depth=2), Dataset(frame, "group")
    curve = trace_curve(data, data.rows, "x", "gini", 1)
    _, impurity = curve_two_ahead(curve, tree.settings)
    assert impurity.min() < 0.12 < 0.48 < curve.impurity.min()


def test_it_says_when_it_has_no_proof():
    frame = load_sample("xor").frame
    tree = grow(frame, "group", max_depth=2)
    hurried = look_ahead(tree, frame, seconds=-1)
    assert not hurried.proven and hurried.condition == hurried.greedy
    many = pd.DataFrame({"x": list("abcdefghijklm") * 3, "y": list("pqr") * 13})
    assert not look_ahead(grow(many, "y", ["x"], 1), many, seconds=0.2).proven


def test_a_pure_node_and_another_table_are_refused():
    frame = pd.DataFrame({"x": [1, 2, 3], "y": list("aab")})
    tree = grow(frame, "y", ["x"])
    with pytest.raises(GiniError, match="no cut"):
        look_ahead(tree, frame, "L")
    with pytest.raises(GiniError, match="does not match"):
        look_ahead(tree, frame.assign(y=list("abb")))
