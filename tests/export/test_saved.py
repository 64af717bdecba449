import json
import random
from pathlib import Path

import pandas as pd
import pytest

from gini_core import GiniError, from_json, grow, to_dot, to_json, to_python, to_rules, to_sql
from tests.export.cases import CASES, uncleaned

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "tree_v1.json").read_text()


@pytest.mark.parametrize("case", CASES)
def test_a_tree_comes_back_equal(case):
    tree, _ = CASES[case]()
    assert from_json(to_json(tree)) == tree


def test_readings_come_back():
    tree = uncleaned(0)[0]
    assert from_json(to_json(tree).encode("utf-16")) == tree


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
    assert json.loads(to_json(tree)) == json.loads(VERSION_1)


def test_an_unused_identifier_s_levels_are_not_saved():
    names = [f"person {n}" for n in range(20)]
    frame = pd.DataFrame({"x": range(20), "name": names, "y": [0] * 10 + [1] * 10})
    assert "person" not in to_json(grow(frame, "y", ["x", "name"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1[:400], "damaged at line"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "version 2.*Upgrade"),
        (VERSION_1.replace("[5, 4]", "[5, 5]"), "sum of its children"),
        (VERSION_1.replace("12.5", "NaN"), "not finite"),
        (VERSION_1.replace("12.5", "9" * 400), "too large"),
        (VERSION_1.replace('"yes"', r'"\ud800"'), "Unicode"),
        ("[" * 100_000, "not a saved tree"),
        (b"\x80\x04\x95", "not a saved tree"),
        (None, "Expected the text"),
    ],
    ids=range(9),
)
def test_refusals(text, message):
    with pytest.raises(GiniError, match=message):
        from_json(text)


def test_random_damage_is_refused_or_harmless():
    rng, refused = random.Random(0), 0
    for _ in range(1500):
        holder = document = json.loads(VERSION_1)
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
    assert 1000 < refused < 1500
