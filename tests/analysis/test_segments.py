import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

from gini_core import GiniError, cut_into_ranges, from_sklearn, grow
from gini_core.analysis.explain.segments import finding_sentences, second_sentences
from gini_core.analysis.segments.intervals import mean_interval
from gini_core.analysis.segments.rates import find_segments, segments
from gini_core.analysis.segments.second_file import read_second
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from tests.analysis.test_scores import amounts, rare_class, weighted

COLUMNS = ["leaf", "rule", "rows", "share", "rate", "low", "high", "lift", "captured"]


@pytest.mark.parametrize("source", ["none", "own", "other"])
def test_segments_equal_a_group_by(source):
    everything = rare_class()
    frame = everything[2000:] if source == "other" else everything[:2000]
    tree = grow(everything[:2000], "y", max_depth=3, min_leaf=20)
    found = segments(tree, None if source == "none" else frame)
    assert list(found) == COLUMNS and found.rate.is_monotonic_decreasing
    groups = (frame.y == "yes").groupby(tree.apply(frame)).agg(["size", "sum", "mean"])
    groups = groups.loc[found.leaf]
    wilson = [
        stats.binomtest(hits, rows).proportion_ci(method="wilson")
        for hits, rows in zip(groups["sum"], groups["size"], strict=True)
    ]
    expected = [
        groups["size"],
        groups["size"] / len(frame),
        groups["mean"],
        *zip(*wilson, strict=True),
        groups["mean"] / (frame.y == "yes").mean(),
        groups["sum"].cumsum() / groups["sum"].sum(),
    ]
    np.testing.assert_allclose(found[COLUMNS[2:]].T.astype(float), expected, atol=1e-12)


def test_weights_set_the_rate_and_widen_the_interval():
    frame = weighted(rare_class(800))
    tree = grow(frame, "y", max_depth=1, weights="w")
    pd.testing.assert_frame_equal(segments(tree), segments(tree, frame))
    for row in segments(tree, focus="no").itertuples():
        part = frame[tree.apply(frame) == row.leaf]
        rate, rows = (
            np.average(part.y == "no", weights=part.w),
            part.w.sum() ** 2 / (part.w**2).sum(),
        )
        assert (row.rows, row.rate) == pytest.approx((len(part), rate))
        for end in (row.low, row.high):  # Wilson's ends solve the score test
            assert (rate - end) ** 2 * rows == pytest.approx(1.959964**2 * end * (1 - end), 1e-5)


@pytest.mark.parametrize("frame", [rare_class(200), amounts(200)], ids=["classes", "amount"])
def test_counts_equal_the_expanded_table(frame):
    counted = frame.assign(n=np.random.default_rng(0).integers(0, 5, len(frame)))
    expanded = frame.loc[frame.index.repeat(counted.n)]
    pd.testing.assert_frame_equal(
        segments(grow(counted, "y", max_depth=2, counts="n"), counted),
        segments(grow(expanded, "y", frame.columns[:-1], max_depth=2), expanded),
    )


def test_an_amount_has_a_mean_a_median_and_students_interval():
    frame = amounts()
    tree = grow(frame, "y", max_depth=3, min_leaf=2)
    found = segments(tree, frame)
    assert found["mean"].is_monotonic_decreasing and segments(tree)["median"].isna().all()
    for row in found.itertuples():
        held = frame.y[tree.apply(frame) == row.leaf]
        interval = stats.t.interval(0.95, len(held) - 1, held.mean(), held.sem())
        expected = (held.mean(), held.median(), *interval)
        assert (row.mean, row.median, row.low, row.high) == pytest.approx(expected, abs=1e-4)


def test_students_quantile_is_right_for_any_size():
    for rows in [*range(2, 40), 1000, 10**9]:
        half = mean_interval(0, (rows - 1) ** 0.5, rows)[1]
        assert half == pytest.approx(stats.t.ppf(0.975, rows - 1), rel=1e-5)


def test_other_rows_may_miss_a_leaf_or_bring_blanks_and_new_classes():
    tree = grow(pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": list("aaabb")}), "y")
    found = segments(tree, pd.DataFrame({"x": 9, "y": ["b", "c", None]}))
    assert found.rows.tolist() == [2, 0] and found.rate[0] == 0.5 and np.isnan(found.rate[1])
    for other, message in [
        (pd.DataFrame({"x": [1]}), 'no column "y"'),
        (pd.DataFrame({"x": [1], "y": "z"}), "none of the tree's classes"),
        (pd.DataFrame({"x": [1], "y": None}), "No row has a value"),
    ]:
        with pytest.raises(GiniError, match=message):
            segments(tree, other)
    with pytest.raises(GiniError, match='no class "z"'):
        segments(tree, focus="z")


def test_a_second_file_is_read_like_the_first_even_for_ranges():
    frame = amounts().round(3)
    tree = grow(frame.assign(y=cut_into_ranges(frame.y, 3)), "y", max_depth=2)
    raw = frame.to_csv(index=False, sep=";", decimal=",").encode()
    second = read_second(tree, raw, None, Limits.default(), lambda *_: None)
    pd.testing.assert_frame_equal(segments(tree, second), segments(tree))
    pd.testing.assert_frame_equal(segments(tree, frame), segments(tree))


def test_a_second_file_without_the_weights_is_said_to_lack_them():
    frame = weighted(rare_class())
    tree = grow(frame, "y", max_depth=2, weights="w")
    first, second = (find_segments(tree, each, None) for each in (frame, frame.drop(columns="w")))
    assert 'no column "w"' in second_sentences(first, second, "new.csv")[0]
    assert "no column" not in second_sentences(first, first, "new.csv")[0]


def test_a_second_file_is_refused_for_a_missing_feature_or_another_scale():
    tree = grow(read_table(b"x,y\n10%,a\n20%,a\n30%,b\n40%,b\n").frame, "y")
    for raw, message in [(b"z,y\n1,a\n2,b\n", '"x"'), (b"x,y\n0.1,a\n0.4,b\n", "scales")]:
        with pytest.raises(GiniError, match=message):
            segments(tree, read_second(tree, raw, None, Limits.default(), lambda *_: None))


def test_class_weights_do_not_inflate_a_rate():
    frame = rare_class()
    model = DecisionTreeClassifier(max_depth=2, class_weight="balanced")
    tree = from_sklearn(model.fit(frame[["age", "noise"]], frame.y), frame, "y")
    found = segments(tree)
    rates = (frame.y == "yes").groupby(tree.apply(frame)).mean()
    np.testing.assert_allclose(found.rate, rates[found.leaf])
    pd.testing.assert_frame_equal(found, segments(tree, frame))


def test_the_finding_passes_over_a_segment_too_small_to_trust():
    x = np.repeat([0, 1, 2], [100, 100, 3])
    frame = pd.DataFrame({"x": x, "y": ["no"] * 160 + ["yes"] * 43})
    said = " ".join(finding_sentences(find_segments(grow(frame, "y"), frame, None)))
    assert "is 40% where 0.5 < x ≤ 1.5, against 21.2% overall" in said
    assert "higher still, but less surely" in said
