"""Why a node splits where it does, or why it stopped."""

from dataclasses import dataclass

from gini_core.analysis.explain.branch import branch_sentences, same_cut
from gini_core.analysis.explain.extreme import extreme_row_sentence
from gini_core.analysis.explain.leaf import leaf_sentences
from gini_core.analysis.explain.phrases import prediction_words
from gini_core.model.arrays import Ints
from gini_core.model.condition import Grouping, describe
from gini_core.model.node import Branch
from gini_core.model.split import Split
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.groupings import MOST_LEVELS_TRIED_IN_FULL
from gini_core.search.ranking import FeatureBest, Ranking, rank_features
from gini_core.wording import listed

_STEPS_NAMED = 3


@dataclass(frozen=True)
class Inspection:
    """`split` is the node's own, or for a leaf the one that it would take next, if any."""

    path: str
    rows: Ints
    impurity: float
    ranked: list[FeatureBest]
    split: Split | None
    sentences: list[str]


def rank_node(data: Dataset, tree: Tree, path: str, rows: Ints) -> Ranking:
    settings = tree.settings
    if tree.objective.is_pure(tree.nodes[path].summary):
        return Ranking([], [])
    return rank_features(data, rows, settings.features, settings.criterion, settings.min_leaf)


def explain_node(data: Dataset, tree: Tree, path: str, rows: Ints, ranking: Ranking) -> Inspection:
    node, ranked = tree.nodes[path], ranking.ranked
    split = best = ranked[0].split if ranked else None
    if isinstance(node, Branch):
        split = Split(node.condition, *(tree.nodes[path + side].summary for side in "LR"))
        sentences = branch_sentences(data, tree, path, rows, split, ranking)
        is_best = best and same_cut(data, rows, node.condition, best.condition)
        if is_best and (extreme := extreme_row_sentence(data, tree, rows, node.condition)):
            sentences.append(extreme)
        if twins := same_prediction(tree, path):
            sentences.append(twins)
    else:
        sentences = leaf_sentences(tree, path, ranked)
    if rough := [entry.name for entry in ranked if is_heuristic(tree, entry.split)]:
        order = "their share of the largest class" if tree.classes else "their mean"
        sentences.append(
            f"With over {MOST_LEVELS_TRIED_IN_FULL} levels of {listed(rough)} here, not every "
            f"grouping was tried: levels were lined up by {order}, which can miss the best one."
        )
    before = float(tree.objective.impurity(node.summary))
    return Inspection(path, rows, before, ranked, split, sentences)


def cut_to_mark(
    data: Dataset, tree: Tree, node: Inspection, entry: FeatureBest, tried: Split | None = None
) -> tuple[Split | None, str]:
    """The tried cut or the node's own, if it is on this feature and not its best; and its name."""
    split, word = tried, "tried"
    if split is None and (branch := tree.branches.get(node.path)):
        split, word = node.split, "forced" if branch.forced else "this tree"
    if split is None or split.condition.column.name != entry.name:
        return None, word
    is_best = same_cut(data, node.rows, split.condition, entry.split.condition)
    return None if is_best else split, word


def is_heuristic(tree: Tree, split: Split) -> bool:
    """Whether this feature's groupings were too many to try, and the short cut is not exact."""
    condition = split.condition
    if not isinstance(condition, Grouping) or condition.column.ordered:
        return False
    classes = sum(map(bool, split.left.plus(split.right).sums)) if tree.classes else 0
    many = len(condition.left) + len(condition.right) > MOST_LEVELS_TRIED_IN_FULL
    return many and (classes > 2 or tree.settings.min_leaf > 1)


def same_prediction(tree: Tree, path: str) -> str | None:
    """The explanation of a split whose two leaves predict one class, if this is one."""
    if not tree.classes or not all(path + side in tree.leaves for side in "LR"):
        return None
    if tree.prediction(path + "L") != tree.prediction(path + "R"):
        return None
    return (
        f"Both leaves predict {prediction_words(tree.objective, tree.nodes[path + 'L'].summary)}: "
        "the search looks for purer groups, not for different answers."
    )


def node_label(tree: Tree, path: str) -> str:
    """A node by the last steps to it, such as `sex is male, then age > 9.5`."""
    steps = [describe(*step, most=2) for step in tree.steps(path)]
    if len(steps) > _STEPS_NAMED + 1:
        steps[:-_STEPS_NAMED] = [f"{len(steps) - _STEPS_NAMED} steps"]
    return ", then ".join(steps) or "Root: all rows"
