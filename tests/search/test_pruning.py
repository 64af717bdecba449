import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from gini_core import grow, pruning_path
from gini_core.analysis.validation.importance import importances
from gini_core.search.pruning import cut_back, prune
from tests.oracle import messy_table


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(3))
def test_path_pruned_trees_and_importances_equal_scikit_learn_s(seed, criterion):
    x, y = make_classification(
        6_000, 8, n_informative=5, n_classes=3, flip_y=0.3, random_state=seed
    )
    x = x.astype(np.float32)
    frame = pd.DataFrame(x).assign(y=y)
    tree = grow(frame, "y", max_depth=4, min_leaf=50, criterion=criterion)
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=4, min_samples_leaf=50)
    path, theirs = pruning_path(tree), peer.cost_complexity_pruning_path(x, y)
    np.testing.assert_allclose(path.alpha, theirs.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(path.impurity, theirs.impurities, atol=1e-12)
    np.testing.assert_allclose(importances(tree), peer.fit(x, y).feature_importances_, atol=1e-12)
    alpha = path.alpha[5:7].mean()
    pruned = grow(frame, "y", max_depth=4, min_leaf=50, criterion=criterion, alpha=alpha)
    assert (pruned.predict(frame) == peer.set_params(ccp_alpha=alpha).fit(x, y).predict(x)).all()


@pytest.mark.parametrize("seed", range(6))
def test_each_alpha_of_the_path_gives_its_leaves(seed):
    tree = grow(messy_table(seed, rows=150), "y", ["few", "flag", "kind"])
    path = pruning_path(tree)
    assert [len(prune(tree, alpha).leaves) for alpha in path.alpha] == path.leaves.tolist()
    assert path.leaves.iloc[-1] == 1 and (path.alpha.diff()[1:] > 0).all()


def test_cutting_back_gives_the_shallower_tree():
    frame = messy_table(0, rows=200)
    whole = grow(frame, "y")
    assert all(cut_back(whole, depth) == grow(frame, "y", max_depth=depth) for depth in range(5))
