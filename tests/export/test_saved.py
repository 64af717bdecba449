import dataclasses
import json
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from gini_core import (
    Cut,
    GiniError,
    Tree,
    from_json,
    from_sklearn,
    grow,
    score,
    to_dot,
    to_json,
    to_python,
    to_rules,
    to_sql,
)
from gini_core.export import schema
from gini_core.model.column import Column
from gini_core.model.node import Branch, Leaf
from gini_core.model.settings import Settings
from gini_core.model.summary import Summary
from tests.export.cases import CASES
from tests.export.raw_files import FIXTURES, RAW

VERSION_1 = (FIXTURES / "tree_v1.json").read_text()
# Rows, and how release 0.1.0 scored them with each tree that it saved.
RESULTS = json.loads((FIXTURES / "tree_v1_results.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES)
def test_a_tree_comes_back_equal(case):
    tree, _ = CASES[case]()
    assert from_json(to_json(tree)) == tree


@pytest.mark.parametrize("case", RAW)
def test_readings_come_back(case):
    tree = RAW[case]()[0]
    assert from_json(to_json(tree).encode("utf-16")) == tree


def test_a_tree_from_scikit_learn_comes_back_with_its_origin():
    frame = pd.DataFrame({"x": np.arange(30) / 7, "y": np.arange(30) % 7 == 0})
    model = DecisionTreeClassifier(class_weight="balanced").fit(frame[["x"]], frame["y"])
    tree = from_sklearn(model, frame, "y")
    opened = from_json(to_json(tree))
    assert (opened, opened.origin) == (tree, "scikit-learn")
    assert opened.class_weights


def test_the_format_has_a_place_for_every_field_of_the_model():
    def names(model):
        return {each.name for each in dataclasses.fields(model)}

    assert names(Tree) - {"columns"} <= schema.Document.model_fields.keys()
    assert names(Settings) - {"features", "forced"} == schema.SettingsRecord.model_fields.keys()
    assert names(Column) - {"kind", "reading"} <= names(schema.ColumnRecord)
    assert names(Cut) == schema.CutRecord.model_fields.keys()
    node = {*names(Leaf), *names(Branch), *Summary._fields} - {"summary", "condition"}
    assert node <= schema.NodeRecord.model_fields.keys()


def test_importing_the_package_loads_neither_pydantic_nor_sqlglot():
    check = "import sys, gini_core; sys.exit(bool({'pydantic', 'sqlglot'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], cwd=FIXTURES.parents[1]).returncode == 0


def test_version_1_still_opens():
    rows = pd.DataFrame(
        {
            "plan": ["basic", " BASIC", "new", "pro", "pro"],
            "spend": [10, None, 1, 1, 1],
            "joined": pd.to_datetime([None, None, "2024-03-01", "2024-03-02", None]),
        }
    )
    tree = from_json(VERSION_1)
    assert tree.apply(rows).tolist() == ["LL", "LR", "RL", "RR", "RL"]
    assert tree.predict(rows).tolist() == ["yes", "no", "no", "yes", "no"]


@pytest.mark.parametrize("name", RESULTS)
def test_version_1_opens_whole_and_scores_as_it_did(name):
    text, then = (FIXTURES / f"tree_v1_{name}.json").read_text(), RESULTS[name]
    tree = from_json(text)
    scored = score(tree, "\n".join(then["rows"]).encode()).frame
    assert " ".join(scored["leaf"]) == then["leaves"]
    assert scored["prediction"].tolist() == then["predictions"]
    old, new = json.loads(text), json.loads(to_json(tree))
    assert new["settings"].pop("costs") == []
    assert {key: new[key] for key in old} == {**old, "version": 2}


def test_an_unused_identifier_s_levels_are_not_saved():
    names = [f"person {n}" for n in range(20)]
    frame = pd.DataFrame({"x": range(20), "name": names, "y": [0] * 10 + [1] * 10})
    assert "person" not in to_json(grow(frame, "y", ["x", "name"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1[:400], "damaged at line"),
        (VERSION_1.replace('"version": 1', '"version": 3'), "version 3.*Upgrade"),
        (VERSION_1.replace("[5, 4]", "[5, 5]"), "sum of its children"),
        (VERSION_1.replace("12.5", "NaN"), "threshold.*finite"),
        (VERSION_1.replace("12.5", "9" * 400), "threshold"),
        (VERSION_1.replace('"yes"', r'"\ud800"'), "unicode"),
        ("[" * 100_000, "not a saved tree"),
        (VERSION_1.replace("[5, 4]", "[1e308, 1e308]"), "count the rows"),
        (b"\x80\x04\x95", "not a saved tree"),
        (None, "Expected the text"),
    ],
    ids=range(10),
)
def test_refusals(text, message):
    with pytest.raises(GiniError, match=message):
        from_json(text)


@pytest.mark.parametrize("case", ["version 1", "costs", "whole amounts", "weighted amounts"])
def test_random_damage_is_refused_or_harmless(case):
    saved = VERSION_1 if case == "version 1" else to_json(CASES[case]()[0])
    rng, refused = random.Random(0), 0
    for _ in range(200):
        holder = document = json.loads(saved)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, -1, 0, 1.5, True, "", "L", "date", "-inf", [], [[]], {}])
        if rng.random() < 0.2:
            del holder[key]
        try:
            tree = from_json(json.dumps(document))
        except GiniError:
            refused += 1
        else:
            assert all(export(tree) for export in (to_rules, to_python, to_sql, to_dot, to_json))
    assert 100 < refused < 200
