import numpy as np
import pandas as pd
import pytest

from gini_core import Cut, candidates, grow
from gini_core.model.condition import describe
from gini_core.model.threshold import threshold_between
from gini_core.search.curve import trace_curve
from gini_core.search.dataset import Dataset
from gini_core.search.ranking import rank_features
from tests.oracle import messy_table, naive_candidates


@pytest.mark.parametrize("seed", range(9))
def test_candidates_and_ranking_equal_the_naive_search(seed):
    frame, min_leaf = messy_table(seed, rows=90, classes=2 + seed % 3), [1, 1, 6][seed % 3]
    names = list(frame.columns[:-1])
    naive = {name: [c[0] for c in naive_candidates(frame, "y", name, min_leaf)] for name in names}
    for name in names:
        found = candidates(frame, "y", name, min_leaf).impurity.tolist()
        assert found == pytest.approx([float(each) for each in naive[name]], abs=1e-13)
    data = Dataset(frame, "y")
    ranked, tied = rank_features(data, data.rows, names, "gini", min_leaf)
    expected = sorted(filter(naive.get, names), key=lambda name: min(naive[name]))
    assert [(r.name, r.impurity, r.cuts) for r in ranked] == [
        (name, float(min(naive[name])), len(naive[name])) for name in expected
    ]
    everything = [score for scores in naive.values() for score in scores]
    assert len(tied) == everything.count(min(everything)) - 1


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("classes", [2, 5, 40])
def test_skipping_stretches_never_loses_the_best_cut(classes, criterion):
    """Pure noise is the hardest case for the floor; the full curve skips nothing."""
    rng = np.random.default_rng(classes)
    frame = pd.DataFrame(rng.normal(size=(2_000, 6)).round(3)).add_prefix("x")
    frame = frame.mask(rng.random(frame.shape) < 0.05).assign(y=rng.integers(classes, size=2_000))
    data, names = Dataset(frame, "y"), list(frame.columns[:-1])
    for entry in rank_features(data, data.rows, names, criterion, 1).ranked:
        curve = candidates(frame, "y", entry.name, criterion=criterion)
        assert entry.impurity == pytest.approx(curve.impurity.min(), abs=1e-13)
        assert entry.cuts == len(curve)


def test_each_listed_threshold_sends_the_listed_counts_left():
    frame = messy_table(3, rows=40)
    for name in ("fine", "wild", "day"):
        for row in candidates(frame, "y", name).dropna(subset="threshold").itertuples():
            cut = Cut(name, row.threshold, blanks=None if pd.isna(row.blanks) else row.blanks)
            assert grow(frame, "y", max_depth=1, forced={"": cut}).nodes["L"].counts == row.left


def test_a_threshold_always_separates_its_neighbours():
    rng = np.random.default_rng(0)
    for low in (rng.normal(size=2_000) * 10.0 ** rng.integers(-300, 300, 2_000)).tolist():
        high = max(low + abs(low) * 10.0 ** rng.integers(-17, 2), np.nextafter(low, np.inf))
        assert low <= threshold_between(low, high) < high


def test_a_constant_feature_has_no_candidates():
    found = candidates(pd.DataFrame({"x": [1, 1], "y": ["a", "b"]}), "y", "x")
    assert found.empty and {"threshold", "impurity"} <= set(found.columns)


@pytest.mark.parametrize("decimals", [1, 5, 6, 9, 20])
def test_the_listed_thresholds_and_words_are_those_that_a_tree_would_use(decimals):
    rng = np.random.default_rng(decimals)
    x = (rng.normal(size=4_000) * 10.0 ** rng.integers(-11, 12, 4_000)).round(decimals)
    x = np.r_[x, rng.normal(size=4_000).round(decimals), np.nan, np.inf, 0.99999994, 1.00000001]
    frame = pd.DataFrame({"x": x, "y": rng.integers(2, size=len(x))})
    listed, data = candidates(frame, "y", "x"), Dataset(frame, "y")
    conditions = trace_curve(data, data.rows, "x", "gini", 1).conditions(np.arange(len(listed)))
    assert listed.condition.tolist() == list(map(describe, conditions))
    assert listed.threshold.tolist()[:-1] == [each.value for each in conditions[:-1]]


def test_a_huge_curve_keeps_its_best_cut_and_true_points(monkeypatch):
    frame = messy_table(1, 900, classes=5).assign(x=np.random.default_rng(0).normal(size=900))
    frame.loc[::7, "x"] = None
    data, best = Dataset(frame, "y"), grow(frame, "y", ["x"], 1).nodes[""].condition
    monkeypatch.setattr("gini_core.search.curve._MOST_COUNTS", 200)
    full, few = (trace_curve(data, data.rows, "x", "gini", 1, cut) for cut in (None, best))
    every, some = (
        dict(zip(map(describe, c.conditions(np.arange(len(c.impurity)))), c.impurity, strict=True))
        for c in (full, few)
    )
    assert describe(best) in some and len(some) < len(every) / 10 and some.items() <= every.items()
