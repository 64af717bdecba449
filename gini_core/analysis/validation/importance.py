"""How much of a tree's fall in impurity each feature brings."""

import pandas as pd

from gini_core.model.tree import Tree
from gini_core.search.pruning import split_gains


def importances(tree: Tree) -> "pd.Series[float]":
    """Each feature's share of the total fall, in the table's order; all 0 if nothing falls."""
    falls = {column.name: 0.0 for column in tree.columns}
    for path, gain in split_gains(tree).items():
        falls[tree.branches[path].condition.column.name] += gain
    return pd.Series(falls, name="importance") / (sum(falls.values()) or 1)
