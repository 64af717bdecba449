"""Which of scikit-learn's models can become a tree of ours, and what to pass for the rest."""

from typing import Any

from gini_core.errors import GiniError
from gini_core.model.tree import Tree

# Friedman's score ranks a node's cuts just as squared error does.
CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "variance",
    "friedman_mse": "variance",
}


def check_model(model: Any) -> None:
    """Models are known by their attributes, so scikit-learn is never imported here."""
    name = type(model).__name__
    if not hasattr(getattr(model, "tree_", None), "children_left"):
        raise GiniError(_what_to_pass(model, name))
    if model.n_outputs_ > 1:
        raise GiniError(f"This {name} predicts {model.n_outputs_} targets. Fit one for each.")
    if model.criterion not in CRITERIA:
        raise GiniError(
            f'This {name} was fitted by "{model.criterion}", and splits are explained here by '
            'Gini, entropy or variance. Fit it with criterion="squared_error".'
        )
    if getattr(model, "monotonic_cst", None) is not None and any(model.monotonic_cst):
        raise GiniError(
            f"This {name} has monotonic_cst, so its leaves do not predict what their own rows "
            "say. Fit it without."
        )


def _what_to_pass(model: Any, name: str) -> str:
    if isinstance(model, type):
        return f"Pass a fitted model, and not the class {model.__name__} itself."
    if isinstance(getattr(model, "tree_", model), Tree):
        own = "itself" if isinstance(model, Tree) else "its .tree_"
        return f"A {name} needs no importing. Pass {own} to explain or explore."
    if hasattr(model, "steps"):
        return (
            f"A {name} changes the columns before its tree sees them. Pass its last step, "
            "model[-1], with a frame of model[:-1].transform(X) and the target."
        )
    if hasattr(model, "refit"):
        return f"A {name} tries many models. Once it is fitted, pass its .best_estimator_."
    if hasattr(model, "learning_rate"):
        return (
            f"A {name} fits each part to the mistakes of those before, so none is a tree for your "
            "table. Pass a DecisionTreeClassifier or DecisionTreeRegressor."
        )
    if hasattr(model, "n_estimators") or hasattr(model, "estimators_"):
        return (
            f"A {name} holds many trees. Pass one, such as model.estimators_[0]. If it was "
            "fitted on a bootstrap sample, add the column np.bincount("
            "model.estimators_samples_[0], minlength=len(frame)) and name it in weights=."
        )
    if hasattr(model, "get_n_leaves"):
        return f"This {name} is not fitted yet. Call its .fit(X, y) first."
    return f"Expected a fitted DecisionTreeClassifier or DecisionTreeRegressor, not a {name}."
