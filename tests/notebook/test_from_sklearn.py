"""An imported tree against the model itself."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier

from gini_core import GiniError, explain, from_json, from_sklearn, importances, to_json
from gini_core.analysis.imported.matching import match_frame
from gini_core.analysis.leaf_rules import leaf_rules
from gini_core.home import HOME
from gini_core.model.condition import Threshold, describe
from gini_core.sklearn import GiniClassifier

IRIS = pd.read_csv(HOME / "data" / "iris.csv")
X, Y = IRIS.drop(columns="species"), IRIS["species"]
FITTED = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, Y)


def awkward(seed, rows=200):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "tenths": random.integers(-30, 30, rows) / 10,
            "holes": np.where(random.random(rows) < 0.3, np.nan, random.normal(size=rows)),
            "huge": 2**24 + random.integers(0, 40, rows),  # neighbours share a float32
            "flag": random.random(rows) < 0.5,
            "maybe": pd.array(random.choice([True, False, None], rows), "boolean"),
            "coded": pd.Categorical(random.choice([10, 2, 7], rows)),
        }
    )


def probes(tree, features):
    """The rows, blanks in each column, and every float within two steps of each threshold."""
    parts = [features, *(features.assign(**{name: np.nan}) for name in features)]
    leaves = tree.apply(features)
    for path, branch in tree.branches.items():
        if isinstance(cut := branch.condition, Threshold):
            row = next(at for at, leaf in enumerate(leaves) if leaf.startswith(path))
            steps = np.arange(-2, 3)
            single = np.float32(cut.value)
            near = [cut.value + steps * np.spacing(cut.value), single + steps * np.spacing(single)]
            parts.append(features.iloc[[row] * 10].assign(**{cut.column.name: np.hstack(near)}))
    return pd.concat([part.astype("float64") for part in parts])


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(),
        DecisionTreeClassifier(criterion="log_loss", min_samples_leaf=0.02),
        DecisionTreeClassifier(class_weight="balanced", max_depth=5),
        DecisionTreeClassifier(class_weight={"a": 0.1, "b": 0.3}, max_leaf_nodes=20),
        DecisionTreeClassifier(class_weight={"a": 0}, max_depth=4),
        ExtraTreeClassifier(max_depth=6),
        DecisionTreeRegressor(max_depth=6),
        DecisionTreeRegressor(ccp_alpha=0.01, max_features=2),
    ],
    ids=repr,
)
@pytest.mark.parametrize("seed", range(2))
def test_it_predicts_exactly_as_the_model_does(model, seed):
    features, random = awkward(seed), np.random.default_rng(seed + 10)
    is_amount = isinstance(model, DecisionTreeRegressor)
    y = random.normal(size=200).round(1) if is_amount else random.choice(list("abc"), 200)
    weights = random.choice([0, 0.1, 0.2, 0.3], 200) if seed else None
    model.set_params(random_state=seed).fit(features, y, weights)
    frame = features.assign(y=y, w=weights)
    tree = from_sklearn(model, frame, "y", weights="w" if seed else None)

    rows = probes(tree, features)
    assert tree.predict(rows).tolist() == model.predict(rows).tolist()
    assert from_json(to_json(tree)).predict(rows).tolist() == model.predict(rows).tolist()
    assert importances(tree).to_numpy() == pytest.approx(model.feature_importances_)
    if not is_amount:
        np.testing.assert_allclose(tree.predict_proba(rows), model.predict_proba(rows), atol=1e-10)
    assert match_frame(tree, frame.sample(frac=1, random_state=0)).tree == tree


def test_a_tie_that_only_rounding_breaks_goes_the_models_way():
    frame = pd.DataFrame({"x": 0, "y": ["a", "b", "b"], "w": [0.3, 0.1, 0.2]})
    model = DecisionTreeClassifier().fit(frame[["x"]], frame["y"], frame["w"])
    assert model.predict(frame[["x"]])[0] == "b"  # 0.1 + 0.2 > 0.3
    assert from_sklearn(model, frame, "y", weights="w").predict(frame)[0] == "b"


@pytest.mark.parametrize(
    ("low", "high", "left", "right"),
    [(1.9, 3.0, "x < 2.45", "x ≥ 2.45"), (0, 1, "x ≤ 0.5", "x > 0.5"), (-3, 3, "x ≤ 0", "x > 0")],
)
def test_a_threshold_prints_short_and_true(low, high, left, right):
    frame = pd.DataFrame({"x": [low, high], "y": ["left", "right"]})
    model = DecisionTreeClassifier().fit(frame[["x"]], frame["y"])
    condition = from_sklearn(model, frame, "y").nodes[""].condition
    assert (describe(condition), describe(condition, left=False)) == (left, right)
    on_the_line = model.predict(pd.DataFrame({"x": [float(left.split()[-1])]}))[0]
    assert on_the_line == ("left" if "≤" in left else "right")


def test_rules_are_worded_as_the_thresholds_are_even_once_saved():
    frame = pd.DataFrame({"x": [1.9, 3.0, 4.0], "y": list("abc")})
    tree = from_sklearn(DecisionTreeClassifier().fit(frame[["x"]], frame["y"]), frame, "y")
    rules = [rule for _, (rule,) in leaf_rules(from_json(to_json(tree)))]
    assert rules == ["x < 2.45", "2.45 ≤ x ≤ 3.5", "x > 3.5"]


def test_classes_keep_the_models_order():
    ordered = pd.Categorical(Y, sorted(set(Y), reverse=True), ordered=True)
    frame = X.assign(species=ordered)
    tree = from_sklearn(FITTED, frame, "species")
    assert list(tree.classes) == FITTED.classes_.tolist()
    assert match_frame(tree, frame).bench.data.target.levels == tree.classes


def test_one_tree_of_a_forest_as_the_refusal_describes():
    forest = RandomForestClassifier(2, random_state=0).fit(X, Y)
    frame = IRIS.assign(drawn=np.bincount(forest.estimators_samples_[0], minlength=len(IRIS)))
    tree = from_sklearn(forest.estimators_[0], frame, "species", weights="drawn")
    codes = forest.estimators_[0].predict(X.to_numpy()).astype(int)
    assert tree.predict(X).tolist() == forest.classes_[codes].tolist()


def test_leaves_say_why_they_stop():
    frame = pd.DataFrame({"x": [0, 0, 5, 6, 7, 8, 9], "y": [0, 1, 20, 21, 22, 23, 90]})
    model = DecisionTreeRegressor(max_leaf_nodes=3).fit(frame[["x"]], frame["y"])
    tree = from_sklearn(model, frame, "y")
    alike, ended, pure = (explain(tree, frame, path).sentence for path in tree.leaves)
    assert "rows are alike" in alike
    assert "max_leaf_nodes" in ended
    assert "does not vary" in pure


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (DecisionTreeClassifier(), "not fitted yet"),
        (make_pipeline(FITTED), r"model\[-1\]"),
        (RandomForestClassifier(), r"estimators_\[0\]"),
        (GradientBoostingClassifier(), "mistakes of those before"),
        (GridSearchCV(FITTED, {}), "best_estimator_"),
        (LogisticRegression(), "not a LogisticRegression"),
        (GiniClassifier().fit(X, Y), r"its \.tree_"),
        (DecisionTreeRegressor().fit(X, X), "predicts 4 targets"),
        (DecisionTreeRegressor(criterion="poisson").fit(X, range(150)), '"poisson"'),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]).fit(X, range(150)), "monotonic_cst"),
        (DecisionTreeClassifier().fit(X, Y, np.full(150, math.pi)), "sample_weight"),
        (DecisionTreeClassifier().fit(X.to_numpy()[:, :3], Y), "3 columns without names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_model_is_told_what_to_pass(model, message):
    with pytest.raises(GiniError, match=message):
        from_sklearn(model, IRIS, "species")


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (IRIS[::2], "fitted on 150 rows, and this table has 75"),
        (IRIS.iloc[:, 1:], f'lacks "{X.columns[0]}"'),
        (X, 'no column "species"'),
        ((X * 10).assign(species=Y), "should send 50 rows left, and sends 0"),
        (X.assign(species=Y.to_numpy()[::-1]), "row for row"),
        (X.assign(species=Y.str.upper()), "The model's classes are"),
        (IRIS.assign(**{X.columns[0]: "tall"}), "must hold numbers"),
        (IRIS.to_numpy(), "not a numpy.ndarray"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_table_is_refused(frame, message):
    with pytest.raises(GiniError, match=message):
        from_sklearn(FITTED, frame, "species")
