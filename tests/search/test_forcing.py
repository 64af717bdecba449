from dataclasses import replace

import pandas as pd
import pytest

from gini_core import Cut, GiniError, grow
from gini_core.model.cut import cut_of
from gini_core.model.settings import Forced, Settings
from gini_core.model.tree import lineage
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree
from gini_core.table.samples import load_sample
from tests.oracle import messy_table


def test_a_forced_split_beats_the_greedy_tree_on_xor():
    frame = load_sample("xor").frame
    greedy = grow(frame, "group", max_depth=2)
    forced = grow(frame, "group", max_depth=2, forced={"": Cut("x", 0)})
    assert greedy.nodes[""].condition.column.name == "lure"
    assert greedy.training_accuracy < 0.7 and forced.training_accuracy > 0.9
    assert [path for path, node in forced.nodes.items() if node.forced] == [""]


def test_below_a_forced_split_grows_the_tree_of_those_rows():
    frame = messy_table(2, rows=200)
    tree = grow(frame, "y", max_depth=3, forced={"": Cut("kind", levels=["a", "d"]), "R": None})
    alone = grow(frame[frame.kind.isin(["a", "d"])], "y", max_depth=2)
    below = {path[1:]: node.counts for path, node in tree.nodes.items() if path.startswith("L")}
    assert below == {path: node.counts for path, node in alone.nodes.items()}
    assert tree.nodes["R"].stop == "forced"


@pytest.mark.parametrize("seed", range(5))
def test_forcing_the_search_s_own_choices_changes_no_condition(seed):
    frame = messy_table(seed, rows=120)
    tree = grow(frame, "y")
    cuts = {path: cut_of(node.condition) for path, node in tree.branches.items()}
    again = grow(frame, "y", forced=cuts)
    assert again.nodes == tree.nodes | {
        p: replace(n, forced=True) for p, n in tree.branches.items()
    }


def test_a_choice_is_set_aside_while_other_rows_reach_its_node():
    data = Dataset(load_sample("xor").frame, "group")
    settings = Settings(("x", "y", "lure"), max_depth=2)
    choice = Forced(Cut("y", 0), lineage(grow_tree(data, settings).nodes, "L"))
    settings = replace(settings, forced={"L": choice})
    assert grow_tree(data, replace(settings, max_depth=5)).nodes["L"].forced
    assert "max depth" in grow_tree(data, replace(settings, max_depth=1)).set_aside["L"]
    changed = grow_tree(data, replace(settings, features=("x", "y")))
    assert "above it has changed" in changed.set_aside["L"] and not changed.nodes["L"].forced


@pytest.mark.parametrize(
    ("forced", "message"),
    [
        ({"": Cut("x", 99)}, "same way"),
        ({"": Cut("k", levels=["p", "q"])}, "same way"),
        ({"": Cut("x")}, "same way"),
        ({"": Cut("k", levels=["zz"])}, 'no level "zz"'),
        ({"": Cut("k", 1)}, "is a category"),
        ({"": Cut("x", "soon")}, "must be a number"),
        ({"": Cut("nope", 1)}, "not among"),
        ({"LLL": None}, "stops above"),
        ({"left": None}, "not a path"),
        ({"": ("x", 1)}, "with a Cut"),
    ],
)
def test_a_cut_that_cannot_be_made_is_refused(forced, message):
    frame = pd.DataFrame({"x": [1, 2, 3], "k": list("pqq"), "y": list("abb")})
    with pytest.raises(GiniError, match=message):
        grow(frame, "y", forced=forced)
