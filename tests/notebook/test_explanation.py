"""What `explain` says and shows, against scikit-learn and a search by brute force."""

import json
import re
from fractions import Fraction

import altair as alt
import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gini_core import GiniError, explain, from_json, from_sklearn, grow, to_json
from gini_core.table.samples import load_sample

IRIS, TITANIC = load_sample("iris").frame, load_sample("titanic").frame
NASTY = '<img src=x onerror="alert(1)"> $a$'


def mass(y, is_amount):
    """Impurity times rows, exactly."""
    if is_amount:
        return sum(v * v for v in y.tolist()) - Fraction(int(y.sum()) ** 2, len(y))
    return len(y) - Fraction(int((np.bincount(y) ** 2).sum()), len(y))


def every_cut(X, y, is_amount):
    return [
        mass(y[x <= value], is_amount) + mass(y[x > value], is_amount)
        for x in X.T
        for value in np.unique(x)[:-1]
    ]


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_an_imported_split_is_called_best_tied_or_beaten_truthfully(kind):
    random, is_amount, seen = np.random.default_rng(0), kind is DecisionTreeRegressor, set()
    X, y = random.integers(0, 6, (80, 4)), random.integers(0, 3, 80)
    frame = pd.DataFrame(X, columns=list("abcd")).assign(y=y)
    for settings in ({}, {"max_features": 1}, {"splitter": "random"}):
        model = kind(max_depth=5, random_state=0, **settings).fit(X, y)
        tree, reaches = from_sklearn(model, frame, "y"), model.decision_path(X).toarray().T > 0
        numbers = {"": 0}
        for path in tree.branches:
            at = numbers[path]
            sides = model.tree_.children_left[at], model.tree_.children_right[at]
            numbers[path + "L"], numbers[path + "R"] = sides
            own = sum(mass(y[reaches[side]], is_amount) for side in sides)
            cuts = every_cut(X[reaches[at]], y[reaches[at]], is_amount)
            verdict = "beaten" if own > min(cuts) else "tied" if cuts.count(own) > 1 else "best"
            seen.add(verdict)

            sentence = explain(tree, frame, path).sentence
            assert ("beats it" in sentence) == (verdict == "beaten"), sentence
            assert ("ties with" in sentence) == (verdict == "tied"), sentence
            if verdict == "beaten":
                margin = float(re.search(r"([\d.]+) lower", sentence)[1])
                truth = (own - min(cuts)) / int(reaches[at].sum())
                assert margin > 0
                assert margin == pytest.approx(float(truth), abs=1e-3)
    assert seen == {"best", "tied", "beaten"}


def test_the_tie_at_the_root_of_iris_is_put_down_to_chance():
    X, chosen = IRIS.drop(columns="species"), set()
    for seed in range(6):
        model = DecisionTreeClassifier(max_depth=1, random_state=seed).fit(X, IRIS["species"])
        tree = from_sklearn(model, IRIS, "species")
        sentence = explain(tree, IRIS).sentence
        chosen.add(name := X.columns[model.tree_.feature[0]])
        assert sentence.startswith(name)
        assert "random order" in sentence
        assert explain(from_json(to_json(tree)), IRIS).sentence == sentence
    assert len(chosen) == 2


def test_the_ranking_is_of_the_weighted_rows_that_the_model_saw():
    X = pd.get_dummies(TITANIC[["sex", "age", "fare", "ticket_class"]], drop_first=True)
    model = DecisionTreeClassifier(max_depth=1, class_weight="balanced").fit(X, TITANIC["outcome"])
    frame = X.assign(outcome=TITANIC["outcome"])
    ranking = explain(from_sklearn(model, frame, "outcome"), frame).ranking.set_index("feature")
    assert ranking["impurity"].is_monotonic_increasing
    for name in X:
        stump = model.fit(X[[name]], frame["outcome"]).tree_
        after = stump.impurity[1:] @ stump.weighted_n_node_samples[1:] / len(X)
        assert ranking.loc[name, "impurity"] == pytest.approx(after)
        assert ranking.loc[name, "gain"] == pytest.approx(0.5 - after)


@pytest.mark.parametrize(
    ("target", "feature"), [("outcome", "age"), ("fare", "embarked"), ("outcome", "sex")]
)
def test_a_chart_can_be_restyled_and_saved(target, feature, tmp_path):
    chart = explain(grow(TITANIC, target, max_depth=1), TITANIC).chart(feature)
    assert isinstance(chart, alt.LayerChart)
    restyled = chart.properties(width=300).configure_axis(labelFontSize=20)
    restyled.save(tmp_path / "chart.json")
    spec = json.loads((tmp_path / "chart.json").read_text("utf-8"))
    assert (spec["width"], spec["config"]["axis"]["labelFontSize"]) == (300, 20)
    assert feature in spec["description"]
    assert {"age": "age ≤ 8.5", "embarked": "Cherbourg", "sex": "female"}[feature] in str(spec)
    assert set(restyled._repr_mimebundle_()) == {"application/vnd.vegalite.v5+json", "text/plain"}


def test_a_pure_leaf_has_a_sentence_and_no_chart():
    why = explain(grow(IRIS, "species"), IRIS, "L")
    assert "pure" in why.sentence
    assert why.ranking.empty
    assert "This leaf" in why._repr_html_()
    with pytest.raises(GiniError, match="no cut to score"):
        why.chart()


def test_mistakes_are_refused():
    tree = grow(TITANIC, "outcome", ["sex", "age"], max_depth=2)
    for wrong, message in [
        (lambda: explain(tree, TITANIC, "LX"), 'no node "LX"'),
        (lambda: explain(tree, TITANIC[:500]), "does not match"),
        (lambda: explain(DecisionTreeClassifier(), TITANIC), "from_sklearn"),
        (lambda: explain(tree, TITANIC).chart("agee"), 'Did you mean "age"'),
        (lambda: explain(tree, TITANIC).chart("fare"), "not among the tree's features"),
        (lambda: explain(tree, TITANIC, "L").chart("sex"), "no cut at this node"),
    ]:
        with pytest.raises(GiniError, match=message):
            wrong()


def test_a_users_text_stays_text():
    frame = pd.DataFrame({NASTY: [NASTY, "b"] * 4, f"y{NASTY}": [NASTY, "no"] * 4})
    tree = grow(frame, f"y{NASTY}", max_depth=1)
    pages = [explain(tree, frame, node)._repr_html_() for node in ("", "L")]
    for html in (*pages, tree._repr_mimebundle_()["text/html"]):
        assert "<img src=x" not in html
        assert "&lt;img src=x" in html


def test_a_tree_shows_as_its_picture_with_what_was_left_out():
    frame = IRIS.assign(id=range(1, 151))
    bundle = grow(frame, "species", max_depth=1)._repr_mimebundle_()
    assert "petal_length" in bundle["image/svg+xml"]
    assert "Left out: &quot;id&quot;" in bundle["text/html"]
    assert "Left out" not in grow(frame, "species", ["id"])._repr_mimebundle_()["text/html"]


def test_a_huge_tree_shows_small_and_says_that_it_is_cut():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((20_000, 2))).assign(y=random.integers(0, 2, 20_000))
    tree = grow(frame, "y")
    svg = tree._repr_mimebundle_()["image/svg+xml"]
    assert len(tree.leaves) > 4_000
    assert len(svg) < 300_000
    assert "cut" in svg
