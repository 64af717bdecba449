"""The sidebar's and the Data page's controls, run without a browser."""

from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

from gini_core import grow
from gini_core.dashboard.state.own_table import Origin, read_own
from gini_core.dashboard.state.packing import pack
from gini_core.table.samples import load_sample
from tests.dashboard.test_pages import run, shared_link, text_of, tree_of

FREQUENCIES = pd.DataFrame(
    {"sex": list("mmff"), "Freq": [30, 10, 5, 25], "survived": ["no", "yes", "no", "yes"]}
)


def press(app, label):
    next(button for button in app.button if label in button.label).click().run()
    assert not app.exception


@pytest.mark.parametrize(
    ("key", "value"), [("depth", 1), ("features", ["sex"]), ("min_leaf", 600), ("alpha", 0.1)]
)
def test_the_apps_own_link_is_never_called_damaged(key, value):
    app = run(query="data=titanic&node=RL&feature=age&try=age~5&axes=age~fare")
    kinds = (*app.select_slider, *app.multiselect, *app.number_input)
    next(widget for widget in kinds if widget.key == key).set_value(value).run()
    for query in (urlencode(app.query_params, doseq=True), shared_link(app).partition("?")[2]):
        assert "try=" not in query and not run(query=query).warning


def test_undo_takes_back_only_the_newest_cut_of_a_link():
    app = run(query="data=titanic&force=R~leaf&force=L~leaf&try=age~30")
    press(app, "Undo")
    view = app.session_state["visit"].view
    assert list(view.forced) == ["R"] and view.tried


def test_a_cost_is_put_in_words_and_changes_the_predictions():
    app = run("sidebar", "data=titanic")
    app.number_input(key="cost").set_value(15).run()
    assert "Missing &quot;survived&quot; is 15 times as bad as a false alarm." in text_of(app)
    assert "cost=survived~15" in shared_link(app)
    tree = tree_of(app)
    for path, leaf in tree.leaves.items():
        died, survived = leaf.counts
        assert tree.prediction(path) == ("survived" if 15 * survived > died else "died")
    assert any(
        tree.prediction(path) == "survived" and max(leaf.counts) == leaf.counts[0]
        for path, leaf in tree.leaves.items()
    )
    app.selectbox(key="target").set_value("sex").run()
    assert not tree_of(app).settings.costs


def test_a_few_numbers_are_classes_or_an_amount():
    frame = pd.DataFrame({"x": np.arange(30) / 2, "y": np.arange(30) // 10})
    app = run("sidebar", frame=frame)
    assert tree_of(app).classes == (0, 1, 2)
    app.segmented_control(key="target-as").set_value("amount").run()
    assert tree_of(app).settings.criterion == "variance" and "as=amount" in shared_link(app)


def test_pruning_suits_the_scale_of_an_amount():
    frame = pd.DataFrame({"x": np.arange(60) / 2, "price": np.arange(60) ** 2 * 100})
    app = run("sidebar", "target=2&alpha=5e8", frame)
    assert tree_of(app).leaves == grow(frame, "price", max_depth=3, alpha=5e8).leaves
    assert 1 < len(tree_of(app).leaves) < 8
    assert 0.003 < app.number_input(key="alpha").step / frame.price.var() < 0.03


def test_default_counts_are_announced_and_can_be_refused():
    app = run("data", frame=FREQUENCIES)
    assert "Freq is taken as counts" in app.text[0].value
    assert tree_of(app).nodes[""].counts == (35, 35)
    press(app, "Count each row once")
    assert tree_of(app).nodes[""].counts == (2, 2) and "counts=_" in shared_link(app)
    app.selectbox(key="counts").set_value("Freq").run()
    assert tree_of(app).nodes[""].counts == (35, 35)


def test_a_bare_weight_is_offered_and_a_negative_one_refused_by_row():
    frame = pd.DataFrame({"x": [1.5, -2, 3, 4], "weight": [0.5, 1, 1, 3], "y": list("aabb")})
    app = run("data", frame=frame)
    assert "weight" in tree_of(app).settings.features
    app.selectbox(key="weights").set_value("x").run()
    assert "in row 2" in app.error[0].value and tree_of(app).nodes[""].summary.weight == 4
    press(app, "Use as weights")
    assert tree_of(app).nodes[""].summary.weight == 5.5 and tree_of(app).settings.features == ("x",)


def test_a_refused_type_says_why_and_changes_nothing():
    app = run("data", "data=titanic&force=root~age~30&depth=1")
    before = tree_of(app)
    app.selectbox(key="retyped").set_value("outcome").run()
    app.selectbox(key="column-type").set_value("date").run()
    assert app.error[0].value.startswith("The type of outcome was not changed")
    assert tree_of(app) == before and app.selectbox(key="column-type").value == "As read"


def test_an_order_is_set_and_the_tree_keeps_to_it():
    frame = pd.DataFrame({"shade": ["dawn", "noon", "dusk"] * 4, "y": list("aba") * 4})
    app = run("data", "depth=1", frame)
    assert tree_of(app).training_accuracy == 1
    app.selectbox(key="column-type").set_value("ordered").run()
    order = next(box for box in app.multiselect if box.key.startswith("order-"))
    order.set_value(["dawn", "noon"])
    press(app, "Use this order")
    assert "From low to high: dawn, noon and dusk." in text_of(app)
    assert tree_of(app).training_accuracy < 1  # noon cannot be parted from both of its neighbours


def test_a_cut_along_an_order_is_tried_forced_and_shared():
    grade = ["low", "mid", "top", None] * 3
    content = pd.DataFrame({"grade": grade, "y": list("abba") * 3}).to_csv(index=False).encode()
    own = read_own(Origin("grades.csv", content, orders={"grade": ["low", "mid", "top"]}))
    app = run(query=f"table={pack(own.table)}&tab=what-if")
    app.selectbox(key="last-level").set_value(1).run()
    app.segmented_control(key="blanks").set_value("left").run()
    press(app, "Force this cut")
    again = run(query=shared_link(app).partition("?")[2])
    assert tree_of(again).nodes["L"].counts == tree_of(app).nodes["L"].counts == (6, 3)


def test_a_doubt_is_settled_where_the_visitor_lands():
    app = run("sidebar")
    content = b"size,y\nlow,a\nhigh,b\nmedium,a\nlow,a\n"
    app.file_uploader[0].upload("sizes.csv", content).run()
    assert "seem to run from" in app.text[0].value
    press(app, "Keep them in order")
    assert tree_of(app).columns[0].levels == ("low", "medium", "high")
    assert not any("seem to run from" in note.value for note in app.text)


def test_the_encoding_can_be_chosen():
    app = run("data")
    app.file_uploader[0].upload("towns.csv", "x,y\n1,Łódź\n2,Kraków\n".encode("cp1250")).run()
    for encoding, name in (("cp1251", "Јуdџ"), ("cp1250", "Łódź")):
        app.selectbox(key="encoding").set_value(encoding).run()
        assert name in tree_of(app).classes


def test_a_link_from_before_ids_applies_to_the_next_file_only_once():
    app = run("sidebar", "data=own&target=1&depth=1")
    assert "does not carry" in app.warning[0].value
    content = load_sample("cricket").frame.to_csv(index=False).encode()
    app.file_uploader[0].upload("first.csv", content).run()
    first = load_sample("cricket").frame.columns[0]
    assert (tree_of(app).target.name, tree_of(app).settings.max_depth) == (first, 1)
    app.file_uploader[0].upload("second.csv", b"a,y\n1,u\n2,v\n").run()
    assert (tree_of(app).target.name, tree_of(app).settings.max_depth) == ("y", 3)
