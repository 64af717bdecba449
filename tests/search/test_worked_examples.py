"""Published values. Sources: E. Kalfon, Machine Learning Intuition (tumours); Analytics Vidhya
(cricket); Tan, Steinbach, Karpatne and Kumar, Introduction to Data Mining (loans, car types);
Han, Kamber and Pei, Data Mining: Concepts and Techniques (electronics)."""

from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

from gini_core import Cut, GiniError, candidates, gini, grow, split_impurity
from gini_core.table.samples import load_sample

FIXTURES = Path(__file__).parents[1] / "fixtures"


def by_left_group(frame, target, feature):
    found = candidates(frame, target, feature)
    return dict(zip(map("+".join, found.left_levels), found.impurity, strict=True))


def root_impurity(tree):
    return split_impurity([tree.nodes[side].counts for side in "LR"])


def test_groups_of_tumours():
    assert [gini(group) for group in ([9, 1], [2, 8], [6, 4], [5, 5])] == [0.18, 0.32, 0.48, 0.5]
    assert split_impurity([[9, 1], [2, 8]]) == 0.25
    assert split_impurity([[6, 4], [5, 5]]) == 0.49


@pytest.mark.parametrize("classes", [1, 2, 3, 30])
def test_one_of_each_class_reaches_one_minus_one_over_k(classes):
    assert gini([1] * classes) == approx(1 - 1 / classes)


@pytest.mark.parametrize(
    ("feature", "grid", "at_grid", "threshold", "best"),
    [
        ("perimeter_mean", 96.6, 0.152192, 96.7066, 0.152192),
        ("area_mean", 885.7, 0.165121, 903.23, 0.162897),
    ],
)
def test_tumours(feature, grid, at_grid, threshold, best):
    frame = load_sample("tumours").frame
    found = candidates(frame, "diagnosis", feature)
    winner = found.loc[found.impurity.idxmin()]
    assert (len(found), winner.threshold) == (139, threshold)
    assert winner.impurity == approx(best, abs=5e-7)
    forced = grow(frame, "diagnosis", max_depth=1, forced={"": Cut(feature, grid)})
    assert root_impurity(forced) == approx(at_grid, abs=5e-7)


def test_cricket():
    frame = load_sample("cricket").frame
    performance, school_class, height = (
        candidates(frame, "plays_cricket", name).iloc[0] for name in frame.columns[:3]
    )
    assert (performance.left, performance.right) == ((6, 8), (4, 2))
    assert [gini(performance.left), gini(performance.right)] == approx([0.4898, 0.4444], abs=5e-5)
    assert performance.impurity == approx(10 / 21)
    assert [gini(school_class.left), gini(school_class.right)] == [0.32, 0.32]
    assert school_class.impurity == approx(0.32) and height.impurity > 0.32
    assert grow(frame, "plays_cricket").nodes[""].condition.column.name == "class"


def test_loans():
    frame = load_sample("loans").frame
    income = candidates(frame, "defaulted", "annual_income_k")
    assert income.threshold.tolist() == [65, 72.5, 80, 87.5, 92.5, 97.5, 110, 122.5, 172.5]
    assert income.impurity.round(3).tolist() == [
        0.4,
        0.375,
        0.343,
        0.417,
        0.4,
        0.3,
        0.343,
        0.375,
        0.4,
    ]
    assert by_left_group(frame, "defaulted", "marital_status")["Married"] == approx(0.3)
    assert grow(frame, "defaulted").nodes[""].condition.column.name == "marital_status"
    reversed_columns = frame[frame.columns[::-1]]
    assert grow(reversed_columns, "defaulted").nodes[""].condition.value == 97.5


def test_car_types():
    found = by_left_group(pd.read_csv(FIXTURES / "tan_car_type.csv"), "class", "car_type")
    assert found == approx({"Sports": 0.166667, "Luxury": 0.3125, "Family": 0.46875}, abs=5e-7)


def test_electronics():
    frame, target = pd.read_csv(FIXTURES / "han_allelectronics.csv"), "buys_computer"
    tree = grow(frame, target)
    assert gini(tree.nodes[""].counts) == approx(0.459184, abs=5e-7)
    income = {"high": 0.442857, "low": 0.45, "medium": 0.458333}
    assert by_left_group(frame, target, "income") == approx(income, abs=5e-7)
    assert by_left_group(frame, target, "student") == approx({"no": 0.367347}, abs=5e-7)
    assert by_left_group(frame, target, "credit_rating") == approx(
        {"excellent": 0.428571}, abs=5e-7
    )
    assert tree.nodes[""].condition.levels(left=False) == ["senior", "youth"]
    assert root_impurity(tree) == approx(0.357143, abs=5e-7)


@pytest.mark.parametrize("counts", [[], [0, 0], [-1, 2], [1.5, 2], ["1"], [float("nan")], 3])
def test_nonsense_counts_are_refused(counts):
    with pytest.raises(GiniError):
        gini(counts)
