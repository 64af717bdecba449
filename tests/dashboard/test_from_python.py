"""The dashboard as `explore` starts it, with a tree and its table already in hand."""

from urllib.parse import urlencode

import pytest
from sklearn.tree import DecisionTreeClassifier

from gini_core import Cut, from_sklearn, grow, to_json
from gini_core.analysis.imported import handover
from gini_core.dashboard.state import from_python
from gini_core.table.samples import load_sample
from tests.dashboard.test_controls import press
from tests.dashboard.test_pages import run, text_of, tree_of

IRIS, TITANIC = load_sample("iris").frame, load_sample("titanic").frame


@pytest.fixture
def hand_over():
    def give(tree, frame):
        parts = to_json(tree).encode(), handover.pack_frame(frame)
        handover.received.append(handover.Handover(*parts))

    yield give
    handover.received.clear()
    from_python.matched.cache_clear()
    from_python.view.cache_clear()


def summaries(tree):
    return {path: node.summary for path, node in tree.nodes.items()}


def test_an_imported_tree_is_shown_as_it_came_until_a_setting_changes(hand_over):
    model = DecisionTreeClassifier(max_depth=3, splitter="random", random_state=0)
    tree = from_sklearn(model.fit(IRIS.drop(columns="species"), IRIS.species), IRIS, "species")
    hand_over(tree, IRIS)
    app = run()
    assert summaries(tree_of(app)) == summaries(tree) and "This is your tree" in text_of(app)
    app.select_slider(key="depth").set_value(2).run()
    assert summaries(tree_of(app)) == summaries(grow(IRIS, "species", max_depth=2))
    press(app, "Back to your tree")
    assert summaries(tree_of(app)) == summaries(tree)
    query = urlencode({key: value for key, value in app.query_params.items() if key != "id"}, True)
    assert summaries(tree_of(run("data", query))) == summaries(tree)


@pytest.mark.parametrize(
    "options",
    [
        {"target": "outcome", "costs": {"survived": 3}, "forced": {"": Cut("age", 30)}},
        {"target": "fare", "features": ["sex", "age"], "min_leaf": 20},
    ],
)
def test_a_grown_tree_brings_its_settings(hand_over, options):
    hand_over(grow(TITANIC, max_depth=3, **options), TITANIC)
    app = run("sidebar")
    app.select_slider(key="depth").set_value(2).run()
    expected = grow(TITANIC, max_depth=2, **options)
    assert tree_of(app).settings == expected.settings
    assert summaries(tree_of(app)) == summaries(expected)
