"""See why a decision tree splits where it does."""

from gini_core.errors import GiniError
from gini_core.splits.candidates import candidates
from gini_core.splits.cut import Cut
from gini_core.splits.impurity import gini, split_impurity
from gini_core.tree.growth import grow
from gini_core.tree.pruning import pruning_path
from gini_core.tree.tree import Tree

__all__ = [
    "Cut",
    "GiniError",
    "Tree",
    "candidates",
    "gini",
    "grow",
    "pruning_path",
    "split_impurity",
]
