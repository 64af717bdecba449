"""Grow it yourself, marked against arithmetic done another way."""

from pathlib import Path

import pandas as pd
import pytest

from gini_core import Cut
from gini_core.analysis.workbench import Workbench
from gini_core.lessons.sapling import grow_sapling
from gini_core.model.settings import Forced
from gini_core.table.table import Table
from tests.lessons import by_hand

ROOT = Path(__file__).parents[2]
LOANS = pd.read_csv(ROOT / "data" / "loans.csv")
HAN = pd.read_csv(ROOT / "tests" / "fixtures" / "han_allelectronics.csv")


def start(frame, made=None, amount=None, **settings):
    bench = Workbench(Table(frame), frame.columns[-1], amount=amount)
    return grow_sapling(bench, bench.tree(bench.settings(**settings)), made or {})


def scored(sapling):
    splits = [split for name in sapling.features() for split in sapling.cuts(name)]
    return [(split, by_hand.weighted([side.counts for side in split.sides])) for split in splits]


@pytest.mark.parametrize("frame", [LOANS, HAN])
@pytest.mark.parametrize("of_ties", [0, -1])
def test_only_a_lowest_cut_with_its_own_score_grows_the_tree(frame, of_ties):
    sapling = start(frame)
    while sapling.node:
        assert len(sapling.shown.branches) == len(sapling.made)
        scores = scored(sapling)
        lowest = min(score for _, score in scores)
        best = [split for split, score in scores if score == lowest]
        for split, score in scores:
            right = ["Tie" if len(best) > 1 else "Right"]
            section = sapling.mark(split, f"{float(score):.3f}").section
            assert section in (right if split in best else ["Other cut", "Other feature"])
            assert sapling.mark(split, str(score + 0.01)).section not in right
        path, sapling = sapling.node.path, start(frame, sapling.with_cut(best[of_ties]))
        assert sapling.shown.branches[path].condition == best[of_ties].condition
    assert sapling.shown.training_accuracy == 1 and len(sapling.newest_leaves()) == 2
    assert not any(node.forced for node in sapling.shown.nodes.values())


def test_the_usual_mistakes_are_named():
    sapling = start(LOANS)
    split = sapling.cuts("annual_income_k")[5]  # 97.5 makes (3, 3) and (4, 0)
    replies = {"0.3": "Tie", "0.25": "Unweighted", "0.12": "Gain", "0.7": "Purity"}
    assert {typed: sapling.mark(split, typed).section for typed in replies} == replies


def test_entropy_and_variance_are_marked_in_their_own_terms():
    sapling = start(HAN, criterion="entropy")
    split = sapling.cuts("age")[0]
    assert [sapling.mark(split, t).section for t in ("0.714", "0.226")] == ["Right", "Gain"]
    houses = pd.DataFrame({"rooms": [1, 2, 3, 4], "price": [100, 200, 700, 800]})
    sapling = start(houses, amount=True, features=["rooms"])
    split = sapling.cuts("rooms")[1]
    assert all(sapling.mark(split, typed).right for typed in ("2500", "2,500", "2 500.0"))
    assert not sapling.mark(split, "3000").right


def test_a_forced_cut_is_given_and_the_depth_limit_ends_the_exercise():
    forced = {"": Forced(Cut("annual_income_k", 110))}
    assert start(LOANS, forced=forced).node.path == "L"
    assert start(LOANS, forced=forced, max_depth=1).node is None
