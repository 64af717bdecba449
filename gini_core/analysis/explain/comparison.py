"""A hand-made choice against the search's own."""

import numpy as np

from gini_core.analysis.explain.node import Inspection, split_words
from gini_core.analysis.explain.phrases import MEASURE
from gini_core.model.arrays import Ints
from gini_core.model.impurity import impurity_of
from gini_core.model.node import majority
from gini_core.model.split import Split
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.wording import counted, fixed, percent, places_to_tell


def tried_sentence(tree: Tree, node: Inspection, tried: Split) -> str:
    criterion = tree.settings.criterion
    scores = [float(tree.objective.impurity(*tried.sides)), *(r.impurity for r in node.ranked[:1])]
    after, *best = (fixed(score, places_to_tell(*scores)) for score in scores)
    against = "".join(
        ", as good as the best" if score == after else f", against {score} for the search's best"
        for score in best
    )
    sentence = f"You tried {split_words(tried)}: {MEASURE[criterion]} {after}{against}."
    if (fewest := min(tried.left.rows, tried.right.rows)) < tree.settings.min_leaf:
        sentence += f" It leaves {counted(fewest, 'row')} on one side, below your minimum."
    return sentence


def compare_trees(data: Dataset, yours: Tree, automatic: Tree) -> tuple[list[list[str]], str]:
    """Rows of a label and both trees' values, and a sentence on how their predictions differ."""
    trees, criterion = (yours, automatic), yours.settings.criterion
    impurities = [impurity_of([n.counts for n in t.leaves.values()], criterion) for t in trees]
    rows = [
        [
            MEASURE[criterion].capitalize(),
            *(fixed(n, places_to_tell(*impurities)) for n in impurities),
        ],
        ["Leaves", *(f"{len(tree.leaves):,}" for tree in trees)],
        ["Training accuracy", *(percent(tree.training_accuracy) for tree in trees)],
    ]
    changed = int(np.count_nonzero(_predicted(data, yours) != _predicted(data, automatic)))
    return rows, f"{counted(changed, 'row')} changed prediction."


def _predicted(data: Dataset, tree: Tree) -> Ints:
    classes = np.zeros(len(data.labels), np.intp)
    for path, rows in tree.route(data.values_for(tree), data.rows):
        classes[rows] = majority(tree.nodes[path].counts)
    return classes
