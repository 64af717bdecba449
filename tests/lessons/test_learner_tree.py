"""Grow it yourself, marked against arithmetic done another way."""

from pathlib import Path

import pandas as pd
import pytest

from gini_core import Cut
from gini_core.analysis.workbench import Workbench
from gini_core.lessons.learner_tree import grow_so_far
from gini_core.model.settings import Forced
from gini_core.table.table import Table
from tests.lessons import by_hand

ROOT = Path(__file__).parents[2]
LOANS = pd.read_csv(ROOT / "data" / "loans.csv")
HAN = pd.read_csv(ROOT / "tests" / "fixtures" / "han_allelectronics.csv")


def start(frame, made=None, amount=None, **settings):
    bench = Workbench(Table(frame), frame.columns[-1], amount=amount)
    return grow_so_far(bench, bench.tree(bench.settings(**settings)), made or {})


def scored(growing):
    splits = [split for name in growing.features() for split in growing.cuts(name)]
    return [(split, by_hand.weighted([side.counts for side in split.sides])) for split in splits]


@pytest.mark.parametrize("frame", [LOANS, HAN])
@pytest.mark.parametrize("of_ties", [0, -1])
def test_only_a_lowest_cut_with_its_own_score_grows_the_tree(frame, of_ties):
    growing = start(frame)
    while growing.node:
        assert len(growing.shown.branches) == len(growing.made)
        scores = scored(growing)
        lowest = min(score for _, score in scores)
        best = [split for split, score in scores if score == lowest]
        for split, score in scores:
            right = ["Tie" if len(best) > 1 else "Right"]
            section = growing.mark(split, f"{float(score):.3f}").section
            assert section in (right if split in best else ["Other cut", "Other feature"])
            assert growing.mark(split, str(score + 0.01)).section not in right
        path, growing = growing.node.path, start(frame, growing.with_cut(best[of_ties]))
        assert growing.shown.branches[path].condition == best[of_ties].condition
    assert growing.shown.training_accuracy == 1 and len(growing.newest_leaves()) == 2
    assert not any(node.forced for node in growing.shown.nodes.values())


def test_the_usual_mistakes_are_named():
    growing = start(LOANS)
    split = growing.cuts("annual_income_k")[5]  # 97.5 makes (3, 3) and (4, 0)
    replies = {"0.3": "Tie", "0.25": "Unweighted", "0.12": "Gain", "0.7": "Purity"}
    assert {typed: growing.mark(split, typed).section for typed in replies} == replies


def test_entropy_and_variance_are_marked_in_their_own_terms():
    growing = start(HAN, criterion="entropy")
    split = growing.cuts("age")[0]
    assert [growing.mark(split, t).section for t in ("0.714", "0.226")] == ["Right", "Gain"]
    houses = pd.DataFrame({"rooms": [1, 2, 3, 4], "price": [100, 200, 700, 800]})
    growing = start(houses, amount=True, features=["rooms"])
    split = growing.cuts("rooms")[1]
    assert all(growing.mark(split, typed).right for typed in ("2500", "2,500", "2 500.0"))
    assert not growing.mark(split, "3000").right


def test_a_forced_cut_is_given_and_the_depth_limit_ends_the_exercise():
    forced = {"": Forced(Cut("annual_income_k", 110))}
    assert start(LOANS, forced=forced).node.path == "L"
    assert start(LOANS, forced=forced, max_depth=1).node is None
