"""A tree finds its table again, however that was typed or carried, and no other table."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from gini_core import GiniError, cut_into_ranges, from_json, from_sklearn, grow, to_json
from gini_core.analysis.imported.handover import pack_frame, unpack_frame
from gini_core.analysis.imported.matching import match_frame
from gini_core.analysis.imported.regrowing import with_way_kept
from gini_core.model.settings import Forced
from gini_core.model.tree import lineage
from gini_core.table.samples import load_sample

TITANIC = load_sample("titanic").frame


def every_kind():
    random, rows = np.random.default_rng(0), 300
    sizes = ["S", "M", "L"]
    return pd.DataFrame(
        {
            "size": pd.Categorical(random.choice(sizes, rows), sizes, ordered=True),
            "zone": pd.Categorical(random.choice([1, 2, 10], rows)),
            "mixed": np.array([1, "1a", " a", "A", "NA", None] * 50, object),
            "when": pd.to_datetime(random.integers(0, 900, rows), unit="D", utc=True),
            "took": pd.to_timedelta(random.integers(0, 90, rows), unit="s"),
            "flag": pd.array(random.choice([True, False, None], rows), "boolean"),
            7: pd.array(random.choice([1, 2, None], rows), "Int64"),
            "n": random.integers(0, 4, rows),
            "y": random.choice([3, 20, 100], rows),
        },
        index=random.integers(0, 9, rows),
    )


def test_every_kind_of_column_survives_the_way_to_the_dashboard():
    frame = every_kind()
    tree = grow(frame, "y", list(frame.columns[:-2]), counts="n")
    assert len(tree.used_columns) == 7
    sent = match_frame(tree, frame.assign(lists=[[1]] * len(frame))).bench.table.frame
    arrived = match_frame(from_json(to_json(tree)), unpack_frame(pack_frame(sent)))
    assert arrived.tree.nodes == tree.nodes
    assert arrived.bench.tree(tree.settings).nodes == tree.nodes


def test_columns_that_lost_their_types_get_them_back():
    frame = every_kind()[["size", "zone", "when", "y"]]
    tree = grow(frame, "y", ["size", "zone", "when"], max_depth=6)
    plain = frame.astype({"size": "str", "zone": "int", "when": "str"}).iloc[::-1, ::-1]
    before = plain.copy()
    assert match_frame(tree, plain).bench.tree(tree.settings).nodes == tree.nodes
    pd.testing.assert_frame_equal(plain, before)


def test_a_target_that_was_cut_into_ranges_is_cut_again():
    ranged = TITANIC.assign(fare=cut_into_ranges(TITANIC["fare"], 3))
    tree = grow(ranged, "fare", max_depth=2)
    assert match_frame(tree, TITANIC).bench.data.target.levels == tree.classes


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (TITANIC.drop(columns=["outcome", "age"]), 'lacks "outcome" and "age"'),
        (TITANIC[1:], "does not match the tree"),
        (TITANIC.assign(age=TITANIC["age"] * 12), "does not match the tree"),
        (TITANIC.assign(outcome=TITANIC["outcome"].to_numpy()[::-1]), "other targets"),
        (TITANIC.assign(sex=TITANIC["sex"].str.upper()), '"sex" has another type or other levels'),
        (TITANIC.assign(age="old"), '"age" must hold numbers'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_table_is_refused(frame, message):
    with pytest.raises(GiniError, match=message):
        match_frame(grow(TITANIC, "outcome", max_depth=2), frame)


@pytest.mark.parametrize("seed", range(4))
def test_a_choice_deep_in_an_imported_tree_meets_the_same_rows_when_it_is_regrown(seed):
    X = pd.get_dummies(TITANIC.drop(columns="outcome"))
    frame = X.assign(outcome=TITANIC["outcome"])
    model = DecisionTreeClassifier(max_depth=4, max_features=5, random_state=seed)
    matched = match_frame(from_sklearn(model.fit(X, frame["outcome"]), frame, "outcome"), frame)
    tree, bench = matched
    path = max(tree.branches, key=len)
    forced = with_way_kept(matched, {path: Forced(None, lineage(tree.nodes, path))})
    regrown = bench.tree(replace(tree.settings, forced=forced))
    assert not regrown.set_aside
    assert regrown.leaves[path].summary == tree.nodes[path].summary


def test_a_tree_saved_in_format_1_finds_levels_that_now_sort_otherwise():
    frame = pd.DataFrame({"week": ["week 1", "week 2", "week 10", None] * 3, "y": list("abab") * 3})
    saved = from_json((Path(__file__).parent / "weeks_v1.json").read_bytes())
    assert saved.columns[0].levels == ("week 1", "week 10", "week 2")
    tree, bench = match_frame(saved, frame)
    assert tree.predict(frame).tolist() == frame["y"].tolist()
    assert "is the best" in bench.inspect(tree, "").sentences[0]
