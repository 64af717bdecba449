"""Why a node splits where it does, or why it stopped."""

from dataclasses import dataclass

import numpy as np

from gini_core.analysis.explain.phrases import MEASURE, class_counts
from gini_core.model.arrays import Ints
from gini_core.model.condition import Grouping, Threshold, describe, level_name
from gini_core.model.node import Branch, Leaf
from gini_core.model.split import Split
from gini_core.model.summary import Counts
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.groupings import MOST_LEVELS_TRIED_IN_FULL
from gini_core.search.ranking import FeatureBest, Ranking, rank_features
from gini_core.wording import counted, fixed, listed, places_to_tell

# A rival that gains this share of what the winner does is a near-tie.
_NEAR = 0.95


@dataclass(frozen=True)
class Inspection:
    """`split` is the node's own, or for a leaf the one that it would take next, if any."""

    path: str
    rows: Ints
    impurity: float
    ranked: list[FeatureBest]
    split: Split | None
    sentences: list[str]


def inspect_node(data: Dataset, tree: Tree, path: str = "") -> Inspection:
    rows = data.rows_at(tree, path)
    return explain_node(tree, path, rows, rank_node(data, tree, path, rows))


def rank_node(data: Dataset, tree: Tree, path: str, rows: Ints) -> Ranking:
    settings = tree.settings
    if tree.objective.is_pure(tree.nodes[path].summary):
        return Ranking([], [])
    return rank_features(data, rows, settings.features, settings.criterion, settings.min_leaf)


def explain_node(tree: Tree, path: str, rows: Ints, ranking: Ranking) -> Inspection:
    node, ranked = tree.nodes[path], ranking.ranked
    before = float(tree.objective.impurity(node.summary))
    split: Split | None = ranked[0].split if ranked else None
    if isinstance(node, Branch):
        split = Split(node.condition, *(tree.nodes[path + side].summary for side in "LR"))
        say = _forced_sentences if node.forced else _winner_sentences
        sentences = say(tree, split, before, ranking)
        if twins := same_prediction(tree, path):
            sentences.append(twins)
    else:
        sentences = _leaf_sentences(tree, path, node, before, ranked)
    if rough := [entry.name for entry in ranked if is_heuristic(tree, entry.split)]:
        sentences.append(
            f"With over {MOST_LEVELS_TRIED_IN_FULL} levels of {listed(rough)} here, not every "
            "grouping was tried: levels were lined up by their share of the largest class, which "
            "can miss the best one."
        )
    return Inspection(path, rows, before, ranked, split, sentences)


def is_heuristic(tree: Tree, split: Split) -> bool:
    """Whether this feature's groupings were too many to try, and the short cut is not exact."""
    condition = split.condition
    if not isinstance(condition, Grouping):
        return False
    classes = sum(
        left + right > 0 for left, right in zip(split.left.sums, split.right.sums, strict=True)
    )
    many = len(condition.left) + len(condition.right) > MOST_LEVELS_TRIED_IN_FULL
    return many and (classes > 2 or tree.settings.min_leaf > 1)


def same_prediction(tree: Tree, path: str) -> str | None:
    """The explanation of a split whose two leaves predict one class, if this is one."""
    if not all(path + side in tree.leaves for side in "LR"):
        return None
    if tree.prediction(path + "L") != tree.prediction(path + "R"):
        return None
    return (
        f"Both leaves predict {level_name(tree.prediction(path + 'L'))}: the search looks for "
        "purer groups, not for different answers, so merging them changes no prediction."
    )


def level_counts(data: Dataset, rows: Ints, name: str) -> dict[str, Counts]:
    """The class counts of each level of a category that these rows hold."""
    feature = data.feature(name)
    codes, levels = feature.values.take(rows), (*feature.column.levels, None)
    held = np.flatnonzero(np.bincount(codes))
    return {level_name(levels[code]): data.counts(rows[codes == code]) for code in held}


def node_label(tree: Tree, path: str) -> str:
    """A node by its path and the last step to it, such as `LR: age > 9.5`."""
    if not path:
        return "Root: all rows"
    return f"{path}: {describe(*tree.steps(path)[-1], most=2)}"


def split_words(split: Split) -> str:
    """In quotes where the condition's own "is" would run into the sentence."""
    words = describe(split.condition, most=4)
    return words if isinstance(split.condition, Threshold) else f"“{words}”"


def _change(tree: Tree, before: float, after: float, places: int) -> str:
    measure = MEASURE[tree.settings.criterion]
    if abs(before - after) < 1e-15:
        return f"{measure} stays at {fixed(before, places)}"
    return f"{measure} falls from {fixed(before, places)} to {fixed(after, places)}"


def _winner_sentences(tree: Tree, split: Split, before: float, ranking: Ranking) -> list[str]:
    winner, *others = ranking.ranked
    cuts = sum(entry.cuts for entry in ranking.ranked)
    places = places_to_tell(before, *(entry.impurity for entry in ranking.ranked[:2]))
    rank = f"the best of {cuts:,} cuts" if cuts > 1 else "the only cut"
    sentences = [
        f"{split_words(split)} is {rank}: {_change(tree, before, winner.impurity, places)}."
    ]
    if ranking.tied:
        tied = listed(
            list(map(split_words, ranking.tied[:3])),
            total=sum(each.ties for each in ranking.ranked) - 1,
        )
        sentences.append(f"It ties with {tied}; {_tie_rule(split, ranking.tied)}.")
    elif others:
        near = [r for r in others if before - r.impurity >= _NEAR * (before - winner.impurity)]
        second = f"{split_words(others[0].split)}, at {fixed(others[0].impurity, places)}"
        if len(near) > 1:
            second += f", and so {'does' if len(near) == 2 else 'do'} "
            second += listed([entry.name for entry in near[1:]], 2)
        sentences.append(
            f"A near-tie: close behind comes {second}."
            if near
            else f"The best from another feature is {second}."
        )
    if abs(before - winner.impurity) < 1e-15:
        sentences.append("A cut that gains nothing is still taken, as the next one may gain.")
    return sentences


def _tie_rule(winner: Split, tied: list[Split]) -> str:
    names = {split.condition.column.name == winner.condition.column.name for split in tied}
    within = (
        "the first grouping tried"
        if isinstance(winner.condition, Grouping)
        else "the lower threshold, with blanks right"
        if getattr(winner.condition, "met_blanks", False)
        else "the lower threshold"
    )
    rules = ["the earlier column"] * (False in names) + [within] * (True in names)
    return f"a tie goes to {', then '.join(rules)}"


def _forced_sentences(tree: Tree, split: Split, before: float, ranking: Ranking) -> list[str]:
    after = float(tree.objective.impurity(*split.sides))
    places = places_to_tell(before, after, *(entry.impurity for entry in ranking.ranked[:1]))
    sentences = [f"{split_words(split)} was forced: {_change(tree, before, after, places)}."]
    for best in ranking.ranked[:1]:
        sentences.append(
            "The search makes the same choice."
            if best.split.condition == split.condition
            else f"The search would choose {split_words(best.split)}, "
            f"at {fixed(best.impurity, places)}."
        )
    return sentences


def _leaf_sentences(
    tree: Tree, path: str, leaf: Leaf, before: float, ranked: list[FeatureBest]
) -> list[str]:
    settings, rows = tree.settings, sum(leaf.counts)
    sides = f"{counted(settings.min_leaf, 'row')} on each side"
    why = {
        "pure": "it is pure",
        "max_depth": f"it is at the max depth of {len(path)}",
        "min_leaf": f"{counted(rows, 'row')} cannot leave {sides}",
        "no_cut": "its rows are alike in every chosen feature"
        if settings.min_leaf == 1
        else f"no cut that was tried leaves {sides}",
        "forced": "it was forced to be a leaf",
        "pruned": "pruning removed the splits below it",
    }[leaf.stop]
    predicted = level_name(tree.prediction(path))
    sentences = [
        f"This leaf predicts {predicted} from {class_counts(tree.classes, leaf.counts)}. "
        f"It stops because {why}."
    ]
    if leaf.counts.count(max(leaf.counts)) > 1:
        sentences.append(f"The vote is tied, and {predicted} wins because it sorts first.")
    for best in ranked[:1]:
        change = _change(tree, before, best.impurity, places_to_tell(before, best.impurity))
        sentences.append(f"Its best next cut would be {split_words(best.split)}, where {change}.")
    return sentences
