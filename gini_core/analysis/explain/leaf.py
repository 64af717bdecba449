"""What a leaf predicts, and why it stopped."""

from gini_core.analysis.explain.costs import cost_sentence
from gini_core.analysis.explain.phrases import (
    change_words,
    contents,
    impurity_rounding,
    is_weighted,
    prediction_words,
    split_words,
)
from gini_core.model.node import Leaf
from gini_core.model.objective import Amounts
from gini_core.model.tree import Tree
from gini_core.numerals import significant
from gini_core.search.ranking import FeatureBest
from gini_core.wording import counted


def leaf_sentences(tree: Tree, path: str, ranked: list[FeatureBest]) -> list[str]:
    objective, leaf = tree.objective, tree.leaves[path]
    summary, stops = leaf.summary, f"It stops because {stop_reason(tree, path)}."
    predicted = prediction_words(objective, summary)
    if isinstance(objective, Amounts):
        mean = "weighted mean" if is_weighted(summary) else "mean"
        rows = counted(summary.rows, "row")
        sentences = [f"This leaf predicts {predicted}, the {mean} of its {rows}. {stops}"]
        if not objective.is_pure(summary):
            spread = significant(objective.standard_deviation(summary))
            sentences.append(f"Its rows typically lie {spread} from that (the standard deviation).")
    else:
        sentences = [f"This leaf predicts {predicted} from {contents(objective, summary)}. {stops}"]
        if costs := cost_sentence(objective, summary):
            sentences.append(costs)
        if objective.is_tied(summary):
            sentences.append(f"The vote is tied, and {predicted} wins because it sorts first.")
    if ranked:
        before, best = float(objective.impurity(summary)), ranked[0]
        write = impurity_rounding(objective, before, best.impurity)
        change = change_words(objective, before, best.impurity, write)
        sentences.append(f"Its best next cut would be {split_words(best.split)}, where {change}.")
    return sentences


def stop_reason(tree: Tree, path: str) -> str:
    """What follows "It stops because"."""
    leaf: Leaf = tree.leaves[path]
    if leaf.stop == "pruned" and tree.origin == "scikit-learn":  # which does not record why
        return "a setting such as ccp_alpha, max_leaf_nodes or min_samples_split ended it"
    min_leaf = tree.settings.min_leaf
    sides = f"{counted(min_leaf, 'row')} on each side"
    return {
        "pure": "it is pure" if tree.classes else f"{tree.target.name} does not vary here",
        "max_depth": f"it is at the max depth of {len(path)}",
        "min_leaf": f"{counted(leaf.summary.rows, 'row')} cannot leave {sides}",
        "no_cut": "its rows are alike in every chosen feature"
        if min_leaf == 1
        else f"no cut that was tried leaves {sides}",
        "forced": "it was forced to be a leaf",
        "pruned": "pruning removed the splits below it",
    }[leaf.stop]
