"""The default target and features, what may be a target, and the summary."""

import re

import numpy as np
import pandas as pd
import pytest

from gini_core import grow
from gini_core.errors import GiniError
from gini_core.table.column_facts import summarise
from gini_core.table.defaults import (
    default_counts,
    default_features,
    guess_target,
    left_out,
    weight_candidates,
)
from gini_core.table.target import check_target, cut_into_ranges, is_continuous


@pytest.mark.parametrize("text", ["str", object, "category"])
def test_identifiers_free_text_and_thin_categories_are_left_out(text):
    rng, rows = np.random.default_rng(0), 1000
    words = {
        "email": [f"u{n}@example.org" for n in range(rows)],
        "comment": [f"it was fine on day {n}" for n in range(rows)],
        "shop": [f"s{n % 200}" for n in range(rows)],
        "region": [f"r{n % 20}" for n in range(rows)],
    }
    numbers = {
        "CustomerID": rng.permutation(10**5)[:rows].astype(float),
        "entry": np.arange(rows) + 1,
        "salary": rng.permutation(10**5)[:rows],
        "paid": rng.normal(size=rows),
        "store_id": np.arange(rows) % 4,
        7: np.arange(rows) % 3,
        "y": np.arange(rows) % 2,
    }
    frame = pd.DataFrame(numbers).join(pd.DataFrame(words).astype(text))
    reasons = left_out(frame, "y")
    assert default_features(frame, "y") == ["salary", "paid", "store_id", "7", "region"]
    assert reasons["comment"] == "looks like free text"
    assert "200 levels" in reasons["shop"]
    assert left_out(frame.sample(frac=1, random_state=1), "y") == reasons


def test_a_count_can_be_a_feature():
    assert left_out(pd.DataFrame({"size": range(10), "b": range(10), "y": 0}), "y") == {}
    assert left_out(pd.DataFrame({"x": range(500), "b": 1.5, "y": 0}), "y") == {}
    assert left_out(pd.DataFrame({"position": range(500), "y": 0}), "y") == {}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Survived", "a", "b", "c"], "Survived"),
        (["a", "b", "c", "d"], "a"),
        (["a", "target", "c", "d"], "target"),
    ],
)
def test_guess_target(names, expected):
    columns = [["p", "q"] * 20, [0, 1] * 20, range(100, 180, 2), np.linspace(0, 1, 40)]
    assert guess_target(pd.DataFrame(dict(zip(names, columns, strict=True)))) == expected


@pytest.mark.parametrize(
    ("values", "continuous"),
    [
        ([0.0, 1.0, np.nan], False),
        ([1, 2, 3, 4, 5], False),
        ([7] * 5, False),
        ([0.5, 1.0, 1.5] * 9, False),
        (list(range(50)) * 2, False),
        (list(range(100, 130)) * 9, False),
        (list(range(17, 91)) * 9, True),
        (np.linspace(0, 1, 12), True),
        (np.arange(12) ** 3, True),
        (pd.date_range("2024-01-01", periods=40), True),
    ],
)
def test_what_counts_as_continuous(values, continuous):
    assert is_continuous(pd.Series(values)) == continuous


def test_unfit_targets_are_explained():
    with pytest.raises(GiniError, match="needs classes"):
        check_target("price", pd.Series(np.linspace(0, 1, 50)))
    with pytest.raises(GiniError, match="101 classes, and the limit is 100"):
        check_target("name", pd.Series([f"n{n}" for n in range(101)]))


@pytest.mark.parametrize("seed", range(10))
def test_range_labels_are_exactly_true(seed):
    rng = np.random.default_rng(seed)
    series = pd.Series([*rng.normal(size=120) * 10.0 ** (seed * 3 - 12) + seed % 2, np.nan])
    ranges = cut_into_ranges(series, 4)
    assert ranges.cat.ordered
    assert ranges.value_counts().tolist() == [30] * 4
    assert pd.isna(ranges.iloc[-1])
    for value, label in zip(series[:-1], ranges[:-1], strict=True):
        low, high = re.fullmatch(r"(?:over (\S+))? ?(?:up to (\S+))?", label).groups()
        assert float(low or "-inf") < value <= float(high or "inf")


def test_equal_values_share_a_range():
    ranges = cut_into_ranges(pd.Series([0] * 8 + [1, 2, 3, 4]), 3)
    assert ranges.tolist() == ["up to 0"] * 8 + ["over 0 up to 2"] * 2 + ["over 2"] * 2


def test_summary():
    frame = pd.DataFrame({"x": [1.5, np.nan, 4], "y": pd.Categorical(["b", "a", "b"])})
    assert summarise(frame).to_numpy().tolist() == [
        ["x", "number", 1, 2, "1.5 to 4"],
        ["y", "category", 0, 2, "b (2) and a (1)"],
    ]


@pytest.mark.parametrize(
    ("name", "values", "is_left_out"),
    [
        ("column 1", [58, 40, 34, 7], True),
        ("Tid", [1, 2, 3, 4], True),
        ("Day", [1, 2, 3, 4], True),
        ("Day", ["D1", "D2", "D3", "D4"], True),
        ("Day", [1, 2, 2, 4], False),
        ("bid", [1, 2, 3, 4], False),
    ],
)
def test_a_first_column_that_numbers_the_rows(name, values, is_left_out):
    frame = pd.DataFrame({name: values, "age": [30, 30, 41, 52], "y": list("aabb")})
    assert (name in left_out(frame, "y")) == is_left_out


def test_with_no_default_feature_the_refusal_says_why():
    frame = pd.DataFrame({"order id": [11, 25, 37], "y": list("aab")})
    with pytest.raises(GiniError, match='"order id" looks like an identifier'):
        grow(frame, "y")


@pytest.mark.parametrize(
    ("name", "values", "is_left_out"),
    [
        ("column 1", range(1, 13), True),
        ("plant", range(1, 13), True),
        ("row.names", [*range(1, 9), *range(10, 14)], True),
        ("Timestamp", pd.date_range("2024-03-14 10:00", periods=12, freq="2min"), True),
        ("Start date", pd.date_range("2024-03-14", periods=12), False),
        ("experience", range(1, 13), False),
        ("fnlwgt", np.linspace(1, 2, 12), True),
        ("survey_weight", np.linspace(1, 2, 12), True),
        ("weight", np.linspace(1, 2, 12), False),
    ],
)
def test_counters_stamps_and_survey_weights(name, values, is_left_out):
    frame = pd.DataFrame({name: values, "column 2": 0.5, "y": list("ab") * 6})
    assert (name in left_out(frame, "y")) == is_left_out


def test_an_age_is_not_the_target_beside_classes():
    frame = pd.DataFrame({"member": ["yes", "no"] * 60, "years": np.arange(120) % 26 + 20})
    assert guess_target(frame) == "member"


def test_a_table_of_frequencies():
    frame = pd.DataFrame({"sex": list("mmff"), "lived": list("nyny"), "Freq": [9, 2, 2, 9]})
    assert (guess_target(frame), default_counts(frame, "lived")) == ("lived", "Freq")
    assert default_counts(frame, "Freq") is None
    assert default_counts(pd.concat([frame, frame]), "lived") is None
    assert default_counts(frame.assign(Freq=[9, 2.5, 2, 9]), "lived") is None
    assert default_counts(frame.assign(age=[20, 31, 45, 52]), "lived") is None


def test_weight_candidates():
    frame = pd.DataFrame({"weight": [1, 2], "pweight": [0.5, 2], "w": [-1, 1], "size": [1, 2]})
    assert weight_candidates(frame) == ["weight", "pweight"]


def test_a_telling_name_in_the_last_place_is_the_target():
    titanic = pd.DataFrame({"Class": ["1st", "Crew"] * 30, "Survived": ["No", "Yes"] * 30})
    houses = pd.DataFrame({"quality": ["low", "high"] * 30, "SalePrice": range(1000, 61000, 1000)})
    assert [guess_target(titanic), guess_target(houses)] == ["Survived", "SalePrice"]
