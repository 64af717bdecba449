"""GiniClassifier and GiniRegressor, by scikit-learn's own checks and beside its own trees."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.ensemble import BaggingClassifier
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from gini_core import GiniError, grow
from gini_core.home import HOME
from gini_core.sklearn import GiniClassifier, GiniRegressor


@pytest.fixture(scope="module")
def penguins():
    frame = pd.read_csv(HOME / "data" / "penguins.csv")
    return frame.drop(columns="species"), frame["species"]


@pytest.mark.parametrize("estimator", [GiniClassifier(), GiniRegressor()], ids=repr)
def test_scikit_learns_own_checks(estimator):
    check_estimator(estimator, on_skip=None)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_classifier_agrees_with_scikit_learn(criterion, weighted):
    X, y = make_classification(600, 6, n_informative=4, n_classes=3, flip_y=0.2, random_state=1)
    weights = np.random.default_rng(1).uniform(0.1, 3, len(y)) if weighted else None
    settings = {"criterion": criterion, "max_depth": 3, "min_samples_leaf": 0.05}
    ours = GiniClassifier(**settings).fit(X, y, weights)
    theirs = DecisionTreeClassifier(**settings).fit(X, y, weights)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_regressor_agrees_with_scikit_learn():
    X, y = make_regression(400, 5, noise=20, random_state=2)
    weights = np.random.default_rng(2).uniform(0.1, 3, len(y))
    settings = {"min_samples_leaf": 10, "ccp_alpha": 100}
    ours = GiniRegressor(**settings).fit(X, y, weights)
    theirs = DecisionTreeRegressor(**settings).fit(X, y, weights)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


def test_text_and_blanks_give_the_tree_that_grow_does(penguins):
    X, y = penguins
    before = X.copy()
    expected = grow(X.assign(species=y), "species", list(X), max_depth=4)
    for table in (X, pa.table(X)):
        model = GiniClassifier(max_depth=4).fit(table, y)
        assert model.tree_ == expected
        assert model.predict(table).tolist() == expected.predict(X).tolist()
    for array in (X.to_numpy(), X.to_numpy().tolist()):
        model = GiniClassifier(max_depth=4).fit(array, y)
        assert model.predict(array).tolist() == expected.predict(X).tolist()
    pd.testing.assert_frame_equal(X, before)


def test_every_column_is_a_feature_whatever_its_name():
    names = ["id", "Freq", "y", "sample_weight"]
    X = pd.DataFrame(dict.fromkeys(names, range(1, 41)), index=range(100, 140))
    model = GiniClassifier().fit(X, X["id"].to_numpy() > 30, sample_weight=np.full(40, 2.0))
    assert model.tree_.settings.features == tuple(names)
    assert model.tree_.nodes[""].summary.rows == 40
    assert model.feature_importances_.tolist() == [1, 0, 0, 0]


def test_text_stays_text_in_a_fold_of_digits():
    model = GiniClassifier().fit(pd.DataFrame({"rooms": ["1", "2", "1"]}), ["a", "b", "a"])
    assert model.predict(pd.DataFrame({"rooms": ["2", "3+"]})).tolist() == ["b", "a"]


def test_scattered_numbers_are_classes_and_few_numbers_are_amounts():
    X, labels = np.arange(60)[:, None], np.arange(60) // 2 * 977
    assert GiniClassifier().fit(X, labels).predict(X).tolist() == labels.tolist()
    assert GiniRegressor(max_depth=0).fit(X, X[:, 0] % 2).predict(X[:1]).tolist() == [0.5]


def test_a_class_without_weight_keeps_its_column():
    model = GiniClassifier().fit([[0], [1], [2]], ["a", "b", "c"], sample_weight=[0, 1, 1])
    assert model.predict_proba([[0], [2]]).tolist() == [[0, 1, 0], [0, 0, 1]]
    assert model.predict([[0], [2]]).tolist() == ["b", "c"]


def test_a_refit_borrows_only_from_the_very_same_rows(penguins):
    X, y = penguins
    weights = np.arange(len(y)) % 3 + 1
    for depth in (2, 5, 3, None):
        for table, labels, weighed, least in [
            (X, y, None, 1),
            (X, y, None, 9),
            (X, y, weights, 1),
            (X, y, weights[::-1], 1),
            (X, y.set_axis(y.index[::-1]).sort_index(), None, 1),
            (X.assign(**{X.columns[2]: X.iloc[::-1, 2].to_numpy()}), y, None, 1),
        ]:
            model = GiniClassifier(max_depth=depth, min_samples_leaf=least)
            frame = table.assign(species=labels, w=weighed)
            role = None if weighed is None else "w"
            expected = grow(frame, "species", list(X), depth, least, weights=role)
            assert model.fit(table, labels, weighed).tree_.nodes == expected.nodes


def test_the_score_is_scikit_learns_accuracy(penguins):
    X, y = penguins
    model, weights = GiniClassifier(max_depth=1).fit(X, y), np.arange(len(y))
    assert model.score(X, y, weights) == accuracy_score(y, model.predict(X), sample_weight=weights)
    with pytest.raises(ValueError, match="Mix of label"):
        model.score(X, y.factorize()[0])
    with pytest.raises(GiniError, match="blank in row 2"):
        model.fit([[0], [1]], np.array(["a", None]))


def test_in_a_search_a_pipeline_and_a_bag(penguins):
    X, y = penguins
    search = GridSearchCV(GiniClassifier(), {"max_depth": [1, 4]}, error_score="raise").fit(X, y)
    assert search.best_params_ == {"max_depth": 4}
    pipeline = make_pipeline(OneHotEncoder(), GiniClassifier()).fit(X[["island"]], y)
    assert pipeline.score(X[["island"]], y) == pd.crosstab(X["island"], y).max(axis=1).sum() / 344
    bag = BaggingClassifier(GiniClassifier(), 15, oob_score=True, random_state=0).fit(X, y)
    assert bag.oob_score_ > 0.93


@pytest.mark.parametrize(
    ("settings", "weights", "message"),
    [
        ({"criterion": "variance"}, None, 'must be "gini"'),
        ({"min_samples_leaf": 0}, None, "min_samples_leaf must be"),
        ({"ccp_alpha": -1}, None, "alpha must be"),
        ({}, [1, -1], "row 2"),
        ({}, [1], "each of the 2 rows"),
    ],
)
def test_bad_settings_are_refused(settings, weights, message):
    with pytest.raises(GiniError, match=message):
        GiniClassifier(**settings).fit([[0], [1]], [0, 1], weights)
