import math
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from gini_core import grow
from gini_core.analysis.explain.arithmetic import split_lines, work_split
from gini_core.analysis.explain.journey import follow_row
from gini_core.analysis.explain.leaks import leaking_features
from gini_core.analysis.workbench import Workbench
from gini_core.search.dataset import Dataset
from gini_core.table.samples import load_sample, samples
from gini_core.wording import fixed, percent
from tests.inspecting import inspect_node
from tests.oracle import messy_table


def told(frame, target, path="", **options):
    tree = grow(frame, target, **options)
    return " ".join(inspect_node(Dataset(frame, target), tree, path).sentences)


def evaluate(text):
    python = text.replace("−", "-").replace("×", "*").replace("²", "**2")
    python = re.sub(r"log₂ (\d+/\d+)", r"log(\1)", python)
    return eval(re.sub(r"[\d.]+", r'F("\g<0>")', python), {"F": Fraction, "log": math.log2})


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_every_line_of_arithmetic_is_true_as_printed(criterion):
    rng = np.random.default_rng(0)
    for _ in range(200):
        groups = rng.integers(rng.choice([4, 12, 5000]), size=(2, 3)) + np.eye(2, 3, dtype=int)
        for _, line in split_lines(work_split(groups.tolist(), criterion), "measure"):
            first, *rest = re.split(" ([=≈]) ", line.text)
            for sign, value in zip(rest[::2], rest[1::2], strict=True):
                slack = 2e-6 if sign == "≈" else 0 if criterion == "gini" else 1e-15
                assert abs(evaluate(first) - evaluate(value)) <= slack, line.text


def test_numbers_round_as_on_paper():
    assert [fixed(0.3125), fixed(Fraction(10, 21)), fixed(-1e-9)] == ["0.313", "0.476", "0.000"]
    assert [percent(1), percent(0.99999), percent(0.5)] == ["100%", "99.999%", "50%"]


def test_the_opening_sentence_and_the_tied_leaf():
    frame = load_sample("tumours").frame
    assert told(frame, "diagnosis").startswith(
        "perimeter_mean ≤ 96.7066 is the best of 278 cuts: Gini falls from 0.500 to 0.152."
    )
    leaf = told(frame, "diagnosis", "RL", max_depth=2)
    assert "2 Benign and 2 Malignant" in leaf and "max depth" in leaf and "sorts first" in leaf


def test_ties_and_near_ties_are_named():
    assert "ties with annual_income_k ≤ 97.5" in told(load_sample("loans").frame, "defaulted")
    assert "near-tie" in told(load_sample("wisconsin").frame, "diagnosis")
    within = told(pd.DataFrame({"x": [1, 2, 3], "y": list("aba")}), "y")
    assert "ties with x ≤ 2.5; a tie goes to the lower threshold" in within


@pytest.mark.parametrize(
    ("classes", "min_leaf", "rough"), [(2, 1, False), (3, 1, True), (2, 2, True)]
)
def test_a_heuristic_is_announced(classes, min_leaf, rough):
    frame = pd.DataFrame({"x": [f"v{n % 13}" for n in range(90)], "y": np.arange(90) % classes})
    assert ("not every grouping" in told(frame, "y", features=["x"], min_leaf=min_leaf)) == rough


def test_a_row_is_explained_with_its_own_values():
    frame = load_sample("titanic").frame
    tree = grow(frame, "outcome", max_depth=2)
    steps = follow_row(tree, pd.DataFrame([{"sex": "male", "age": None, "ticket_class": 1}])).steps
    assert steps[1].sentence == "age is blank, and blanks go right here."
    assert steps[1].otherwise == "The other way would predict survived."
    unmet = follow_row(tree, pd.DataFrame([{"sex": "other", "age": 4, "ticket_class": 1}])).steps
    assert "never met that level, so it follows the larger side, right" in unmet[0].sentence
    assert unmet[1].sentence == "age is 4, which is at most 9.5, so it goes left."


def test_a_journey_ends_where_the_tree_sends_the_row():
    frame = messy_table(1)
    tree = grow(frame.head(40), "y")
    for row, leaf in enumerate(tree.apply(frame)):
        journey = follow_row(tree, frame.iloc[[row]])
        sides = [re.findall("left|right", step.sentence)[0][0].upper() for step in journey.steps]
        assert journey.leaf == leaf == "".join(sides)


def test_features_that_give_the_target_away():
    frame = messy_table(0, rows=8_000)
    frame["coded"] = frame.y.str[-1].astype(int) * 10.0 + np.linspace(0, 1, len(frame))
    frame["worded"] = frame.y + frame.few.astype(str)
    frame["unique"] = frame.index.astype(str)
    assert leaking_features(Dataset(frame, "y"), frame.columns.drop("y")) == ["coded", "worded"]


@pytest.mark.parametrize("key", samples())
def test_no_sample_leaks_its_target_or_has_a_column_left_out(key):
    frame, target = load_sample(key).frame, samples()[key].target
    bench = Workbench(load_sample(key), target)
    assert len(bench.default_features) == frame.shape[1] - 1
    assert bench.leaking_features() == []
