"""Explanations of amounts, weights, counts, costs and trees that the search did not grow."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from gini_core import Cut, grow
from gini_core.analysis.explain.arithmetic import Line, split_lines, work_sides
from gini_core.analysis.explain.comparison import compare_trees, tried_sentence
from gini_core.analysis.explain.inspection import node_label
from gini_core.analysis.explain.leaks import leaking_features
from gini_core.analysis.explain.per_level import branch_per_level
from gini_core.analysis.explain.phrases import class_counts
from gini_core.analysis.explain.resampling import stability_sentences
from gini_core.analysis.explain.working import work_node
from gini_core.analysis.validation.stability import resample_split
from gini_core.model.node import Branch
from gini_core.search.dataset import Dataset
from gini_core.search.forced import apply_cut
from gini_core.table.samples import load_sample
from tests.inspecting import inspect_node

LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def opened(frame, target, **options):
    tree = grow(frame, target, **options)
    roles = {"counts": tree.counts_column, "weights": tree.weights_column}
    return Dataset(frame, target, amount=not tree.classes, **roles), tree


def told(data, tree, path=""):
    return " ".join(inspect_node(data, tree, path).sentences)


def evaluate(text):
    text = re.sub(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda m: "e" + m[1].translate(LOWERED), text)
    text = text.replace("−", "-").replace("×", "*").replace("²", "**2").replace(",", "")
    return eval(re.sub(r"[\d.]+(e-?\d+)?", r'F("\g<0>")', text), {"F": Fraction})


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e5, 0), (1e-9, 0), (0.25, 1e9), (-0.1, 0)])
def test_the_arithmetic_of_amounts_is_true_as_printed(scale, shift, weights):
    rng = np.random.default_rng(0)
    for _ in range(10):
        y = rng.integers(40, size=12) * scale + shift
        frame = pd.DataFrame({"x": range(12), "y": y, "w": rng.random(12) + 0.1})
        data, tree = opened(frame, "y", criterion="variance", features=["x"], weights=weights)
        work = work_sides(tree.objective, inspect_node(data, tree).split.sides)
        w = frame.w if weights else None
        variance = np.average((y - np.average(y, weights=w)) ** 2, weights=w)
        assert math.isclose(evaluate(work.parent.impurity.text.split()[-1]), variance, rel_tol=1e-6)
        for _, line in split_lines(work, "variance"):
            first, *rest = re.split(" ([=≈]) ", line.text)
            for sign, value in zip(rest[::2], rest[1::2], strict=True):
                slack = 3e-6 * max(abs(evaluate(value)), variance) if sign == "≈" else 0
                assert abs(evaluate(first) - evaluate(value)) <= slack, line.text


def test_latex_keeps_long_numbers_whole():
    latex = Line("1.5×10¹²/1,200.5, (1/2)²").latex
    assert latex == r"\frac{1.5\times10^{12}}{1{,}200.5},\  \left(\frac{1}{2}\right)^{2}"


def test_an_amount_is_explained_in_its_own_terms():
    frame = pd.DataFrame({"rooms": [1, 2, 3, 4], "price": [100e3, 120e3, 300e3, 340e3]})
    data, tree = opened(frame, "price", criterion="variance", max_depth=1)
    assert told(data, tree) == (
        "rooms ≤ 2.5 is the best of 3 cuts: variance falls from 1.128×10¹⁰ to 0.025×10¹⁰. "
        "Mean price is 110,000 on the left and 320,000 on the right."
    )
    assert "predicts 320,000, the mean of its 2 rows" in told(data, tree, "R")
    tried = apply_cut(data, data.rows, Cut("rooms", 1), "variance")
    assert "variance 0.687×10¹⁰, against" in tried_sentence(tree, inspect_node(data, tree), tried)
    stump = grow(frame, "price", criterion="variance", max_depth=0)
    rows, sentence = compare_trees(data, tree, stump)
    assert rows[-1] == ["Typical error", "15,811", "106,184"] and sentence.startswith("4 rows")


def test_an_extreme_row_is_named_only_when_it_decides():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"real": np.arange(60.0), "noise": rng.permutation(60)})
    frame["y"] = 10.0 * (frame.real > 29) + rng.normal(size=60)
    assert "extreme" not in told(*opened(frame, "y", features=["real", "noise"]))
    row = int(frame.noise.argmax())
    frame.loc[row, "y"] = 500
    sentence = told(*opened(frame, "y", features=["real", "noise"]))
    assert f"row {row + 1}, where y is 500" in sentence and "would choose real ≤" in sentence
    frame.loc[row, "y"] = 35  # far out, but the cut is the same without it
    assert "extreme" not in told(*opened(frame, "y", features=["real", "noise"]))


def test_counts_read_as_the_expanded_table_does():
    frame = load_sample("titanic").frame[["sex", "ticket_class", "outcome"]]
    short = frame.value_counts().rename("n").reset_index()
    both = [
        opened(frame, "outcome", max_depth=2),
        opened(short, "outcome", max_depth=2, counts="n"),
    ]
    for path in ("", "L", "RL"):
        assert told(*both[0], path) == told(*both[1], path)
        assert work_node(*both[0], inspect_node(*both[0], path)) == work_node(
            *both[1], inspect_node(*both[1], path)
        )
    data, tree = both[1]
    # Twelve rows drawn as they stand would often lose the lead that 891 give to sex.
    stability = resample_split(data, data.rows, tree.settings)
    best = tree.nodes[""].condition
    assert stability_sentences(stability, best)[0] == "sex wins 200 of 200 resamples."


def test_costs_give_a_cut_off_and_explain_the_leaf():
    frame = pd.DataFrame({"x": [0] * 100 + [1] * 8, "y": ["no"] * 100 + ["yes"] * 8})
    data, tree = opened(frame, "y", costs={"yes": 15}, max_depth=0)
    assert "predicts yes from 100 no and 8 yes" in told(data, tree)
    assert "yes rows would cost 120, against 100 for its no rows" in told(data, tree)
    (costs,) = work_node(data, tree, inspect_node(data, tree)).asides
    assert costs.sentences[0] == "A leaf predicts yes once its share passes 6.25%."
    assert costs.lines[0][1].text == "1 / (1 + 15) = 1/16 = 0.0625"


def test_weights_are_said_to_be_weights():
    frame = pd.DataFrame({"x": [1, 2, 3], "y": list("aab"), "w": [0.5, 0.25, 2]})
    data, tree = opened(frame, "y", weights="w", max_depth=0)
    assert "predicts b from 0.75 a and 2 b, by weight" in told(data, tree)
    before = work_node(data, tree, inspect_node(data, tree)).groups[0]
    assert before.lines[1][1].text == "1 − (0.75/2.75)² − (2/2.75)² ≈ 0.396694"


def test_a_branch_for_each_level_gives_the_textbook_gain():
    # Quinlan's tennis table (1986), a letter for each day.
    days = {"outlook": "ssorrrossrsoor", "humidity": "hhhhnnnhnnnhnh", "play": "nnyyynynyyyyyn"}
    frame = pd.DataFrame({name: list(letters) for name, letters in days.items()})
    data, tree = opened(frame, "play", criterion="entropy")
    by_name = {entry.name: entry.split for entry in inspect_node(data, tree).ranked}
    outlook = branch_per_level(data, data.rows, tree.objective, by_name["outlook"])
    assert 0.246 < outlook.gain < 0.247 and "0.226" in outlook.sentences[1]
    assert branch_per_level(data, data.rows, tree.objective, by_name["humidity"]) is None


def imported(frame, cut):
    """A stump with this cut, as if scikit-learn had grown it."""
    data, tree = opened(frame, "y", max_depth=1)
    split = apply_cut(data, data.rows, cut, "gini")
    nodes = {
        "": Branch(tree.nodes[""].summary, split.condition),
        "L": replace(tree.nodes["L"], summary=split.left),
        "R": replace(tree.nodes["R"], summary=split.right),
    }
    return told(data, replace(tree, nodes=nodes, origin="scikit-learn"))


def test_an_imported_cut_is_the_best_or_tied_or_beaten():
    frame = pd.DataFrame({"a": [1, 2, 3, 4], "b": [5, 6, 7, 8], "y": list("ppqq")})
    assert imported(frame[["a", "y"]], Cut("a", 2.4)).startswith("a ≤ 2.4 is the best of 3 cuts")
    assert "ties with a ≤ 2.5; scikit-learn's random order" in imported(frame, Cut("b", 6.5))
    beaten = imported(frame, Cut("b", 5.5))
    assert "best" not in beaten and "a ≤ 2.5 beats it, at 0.000, which is 0.333 lower" in beaten


def test_features_that_give_an_amount_away():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"y": rng.lognormal(size=400), "noise": rng.random(400)})
    frame.loc[0, "y"] = 1e6
    frame["log"], frame["band"] = np.log(frame.y), pd.qcut(frame.y, 10).astype(str)
    frame["lone"], frame["good"] = frame.index == 0, frame.log + rng.normal(0, 0.4, 400)
    data = Dataset(frame, "y", amount=True)
    assert leaking_features(data, frame.columns.drop("y")) == ["log", "band"]


def test_names_do_not_read_as_sums_or_paths():
    assert class_counts(["<=50K", ">50K"], [4, 93]) == "4 of class “<=50K” and 93 of class “>50K”"
    tree = grow(load_sample("titanic").frame, "outcome", max_depth=2)
    assert node_label(tree, "RL") == "sex is male, then age ≤ 9.5"
