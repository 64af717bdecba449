import base64
import random
import re
import zlib
from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import pandas as pd
import pytest

from gini_core import GiniError, grow
from gini_core.dashboard.state.link import from_params, to_params
from gini_core.dashboard.state.packing import pack, unpack
from gini_core.dashboard.state.view import NO_COUNTS, OWN, TABS, View, opening_view
from gini_core.model.cut import cut_of
from gini_core.model.settings import Forced
from gini_core.model.tree import lineage
from gini_core.table.read import read_table
from gini_core.table.samples import load_sample, samples
from tests.oracle import messy_table


def own_table(seed=0, rows=60):
    return read_table(messy_table(seed, rows).to_csv(index=False).encode())


def random_view(rng, data, table, target):
    names = [name for name in table.frame if name != target]
    features = tuple(name for name in names if rng.random() < 0.8) or tuple(names)
    tree = grow(table.frame, target, features, max_depth=3)
    cuts = {path: cut_of(node.condition) for path, node in tree.branches.items()}
    forced = {
        path: Forced(rng.choice([cut, None]), lineage(tree.nodes, path) if path else None)
        for path, cut in cuts.items()
        if rng.random() < 0.4
    }
    return View(
        data,
        target,
        target_as=rng.choice([None, "classes"]),
        costs={level: rng.choice([0.5, 15.0]) for level in tree.classes if rng.random() < 0.5},
        focus=rng.choice([None, *tree.classes]),
        counts=rng.choice([None, NO_COUNTS, *names]),
        weights=rng.choice([None, *names]),
        ahead=rng.random() < 0.5,
        axes=rng.choice([None, tuple(rng.sample(names, 2))]),
        features=features,
        depth=rng.choice([None, 0, 3, 12]),
        min_leaf=rng.choice([1, 20]),
        criterion=rng.choice(["gini", "entropy"]),
        alpha=rng.choice([0.0, 1e-14, rng.random()]),
        forced=forced,
        node=rng.choice(list(tree.nodes)),
        feature=rng.choice([None, *features]),
        tried=rng.choice([None, *cuts.values()]),
        tab=rng.choice(list(TABS)),
        shuffle=rng.randrange(3),
        lesson=rng.choice([None, "practice"]),
        seed=rng.choice([None, 0, 41]),
    )


@pytest.mark.parametrize("data", [*samples(), OWN])
def test_a_link_restores_the_view(data):
    rng = random.Random(data)
    table, target = (
        (own_table(), "y") if data == OWN else (load_sample(data), samples()[data].target)
    )
    for _ in range(8):
        view = random_view(rng, data, table, target)
        params = parse_qs(urlencode(to_params(view, table), doseq=True))
        assert from_params(data, params, table) == (view, [])


def test_a_link_is_short_and_readable():
    view = replace(opening_view("titanic"), depth=4, node="RL", features=("sex", "age"))
    link = urlencode(to_params(view, load_sample("titanic")), doseq=True)
    assert link == "data=titanic&features=sex~age&depth=4&node=RL"


def test_an_own_table_s_names_and_values_stay_out_of_the_address():
    rng, table = random.Random(0), own_table()
    for _ in range(20):
        params = to_params(random_view(rng, OWN, table, "y"), table, with_values=False)
        assert not {"force", "try", "table"} & params.keys()
        for key in params.keys() - {
            "data",
            "as",
            "criterion",
            "alpha",
            "depth",
            "node",
            "tab",
            "lesson",
        }:
            assert re.fullmatch(r"[\d~._]+", "".join(params[key])), key


def test_bad_parts_are_named_and_the_rest_opens():
    params = parse_qs("depth=99&leaf=5&features=age~cabin&force=L~age&dept=3&alpha=nan")
    view, ignored = from_params("titanic", params, load_sample("titanic"))
    assert view == replace(opening_view("titanic"), min_leaf=5, features=("age",))
    assert ignored == ["depth=99", "the column cabin", "force=L~age", "dept=3", "alpha=nan"]


def test_keys_that_other_sites_add_are_no_damage():
    params = parse_qs("utm_source=mail&fbclid=x&ref=a&source=b&depth=4")
    view, ignored = from_params("titanic", params, load_sample("titanic"))
    assert (view.depth, ignored) == (4, [])


def test_a_class_is_read_against_the_target_wherever_that_comes_in_the_link():
    params = parse_qs("focus=2&cost=1~4&target=sepal_length_cm&ranges=3")
    view, ignored = from_params("iris", params, load_sample("iris"))
    assert view.costs == {"up to 5.4": 4} and view.focus.startswith("over 5.4") and not ignored


@pytest.mark.parametrize("seed", range(5))
def test_a_small_table_travels_whole(seed):
    table = own_table(seed)
    pd.testing.assert_frame_equal(unpack(pack(table)).table.frame, table.frame)


def test_a_large_table_does_not_travel():
    assert pack(own_table(rows=2_500)) is None


@pytest.mark.parametrize(
    "plain",
    [
        b'[{"a":["' + b"x" * 3_000_000 + b'"]},{}]',
        b"[" * 100_000,
        b'[{"a":[1,2]},{}]',
        b'[{"a":["1"],"b":[]},{}]',
        b'[{"a":"12"},{}]',
        b'[{"a":["\\ud800"]},{}]',
        b'[{"a":["1"]},{"a":"nonsense"}]',
        b"[{},{}]",
        b"7",
    ],
    ids=range(9),
)
def test_a_damaged_or_oversized_table_in_a_link_is_refused(plain):
    with pytest.raises(GiniError):
        unpack(base64.urlsafe_b64encode(zlib.compress(plain, 9)).decode())


def test_every_truncation_of_a_table_is_refused():
    packed = pack(own_table(rows=8))
    for end in range(len(packed) - 1):
        with pytest.raises(GiniError):
            unpack(packed[:end])


def test_a_table_in_a_link_from_the_first_release_opens():
    packed = "eNqLrlaqULKKVjJU0lEyUorVUaoE8RKBvCSl2FqdahBfKTmxJDU9v6hSqTYWAC2RDYU"
    assert unpack(packed).table.frame.values.tolist() == [[1, "a"], [2, "b"]]


def test_level_numbers_and_fingerprints_are_those_of_the_first_release():
    table = read_table(b"x,y\n" + b"w1,a\nw2,b\nw10,b\nw3,a\n,b\n" * 2)
    view, ignored = from_params(OWN, {"try": ["1~2"]}, table)
    assert (view.tried.levels, ignored) == (("w10",), [])
    tree = grow(table.frame, "y", ["x"], 1)
    assert [lineage(tree.nodes, path) for path in "LR"] == ["b58d3394", "83f9b6db"]
