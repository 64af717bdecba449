"""A grown tree replayed one split at a time, and what its depth does to its accuracy."""

from dataclasses import replace

import pandas as pd

from gini_core.lessons.script import Numbers
from gini_core.model.condition import describe
from gini_core.model.impurity import exact_gini, exact_split_gini
from gini_core.model.node import Leaf, Node
from gini_core.model.tree import Tree
from gini_core.wording import counted, percent


def first_splits(tree: Tree, count: int) -> tuple[Tree, str]:
    """The tree after `count` splits, made level by level, and the node that was split last."""
    made = list(tree.branches)[:count]
    nodes: dict[str, Node] = {
        path: node if path in made or path in tree.leaves else Leaf(node.summary, "pruned")
        for path, node in tree.nodes.items()
        if not path or path[:-1] in made
    }
    return replace(tree, nodes=nodes), made[-1] if made else ""


def tree_numbers(tree: Tree, path: str = "") -> Numbers:
    """The whole tree's size and accuracy, and the split at `path` if there is one."""
    counts = tree.nodes[path].counts
    mixed = sum(exact_gini(leaf.counts) > 0 for leaf in tree.leaves.values())
    numbers: Numbers = {
        "rows": sum(counts),
        "before": exact_gini(counts),
        "leaves": counted(len(tree.leaves), "leaf", "leaves"),
        "mixed": mixed,
        "depth": tree.depth,
        "accuracy": percent(tree.training_accuracy),
    }
    if path not in tree.branches:
        return numbers
    after = exact_split_gini([tree.nodes[path + side].counts for side in "LR"])
    return {**numbers, "question": describe(tree.branches[path].condition), "after": after}


def depth_numbers(scores: pd.DataFrame, depth: int) -> Numbers:
    """`scores` has a row for each depth from 0."""
    peak = int(scores["held_out"].to_numpy().argmax())
    return {
        "depth": depth,
        "training": percent(scores["training"].iloc[depth]),
        "held_out": percent(scores["held_out"].iloc[depth]),
        "peak_depth": peak,
        "peak": percent(scores["held_out"].iloc[peak]),
        "deepest": len(scores) - 1,
        "deepest_training": percent(scores["training"].iloc[-1]),
        "deepest_held_out": percent(scores["held_out"].iloc[-1]),
    }
