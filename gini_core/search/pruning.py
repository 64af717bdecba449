"""Cost-complexity pruning: a branch stays only while it saves more than `alpha` per leaf."""

import heapq
import math
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from gini_core.model.arrays import Floats
from gini_core.model.node import Leaf, Node
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree
from gini_core.search.criteria import CRITERIA

_NODES_AT_ONCE = 10_000


class _Step(NamedTuple):
    """Collapsing a branch, once the weaker ones below it are gone."""

    negative_alpha: float  # the heap then gives the strongest first
    cost: float
    leaves_lost: int


def node_impurities(tree: Tree) -> dict[str, float]:
    """Each node's impurity, weighted by its share of all rows."""
    summaries = [node.summary for node in tree.nodes.values()]
    # In blocks, as a large tree of many classes would make a large array.
    blocks = (
        summaries[at : at + _NODES_AT_ONCE] for at in range(0, len(summaries), _NODES_AT_ONCE)
    )
    masses = np.concatenate([_masses(tree, block) for block in blocks])
    return dict(zip(tree.nodes, (masses / summaries[0].weight).tolist(), strict=True))


def _masses(tree: Tree, summaries: list[Summary]) -> Floats:
    weight = np.array([summary.weight for summary in summaries], np.float64)
    sums, squares = np.array([summary.sums for summary in summaries], np.float64).T, weight
    if not tree.classes:
        sums, squares = sums[:1], sums[1]
    mass = squares - CRITERIA[tree.settings.criterion].purity(sums, weight)
    return np.maximum(mass, 0)


def alpha_rounding(tree: Tree) -> float:
    """Alphas that differ by no more than this are one step of the path."""
    unit = 1 if tree.classes else tree.objective.impurity(tree.nodes[""].summary)
    return 1e-14 * float(unit)


def split_gains(tree: Tree) -> dict[str, float]:
    """How much each branch lowers the whole tree's impurity."""
    weighted, rounding = node_impurities(tree), alpha_rounding(tree)
    gains = ((at, weighted[at] - weighted[at + "L"] - weighted[at + "R"]) for at in tree.branches)
    return {path: gain if gain > rounding else 0.0 for path, gain in gains}


def collapse_alphas(tree: Tree) -> dict[str, float]:
    """For each branch, the least alpha at which it no longer splits."""
    gains, rounding = split_gains(tree), alpha_rounding(tree)
    alphas: dict[str, float] = {}
    steps_below: dict[str, list[_Step]] = {}
    for path in reversed(gains):
        fewer, steps = sorted((steps_below.pop(path + side, []) for side in "LR"), key=len)
        for step in fewer:
            heapq.heappush(steps, step)
        cost, leaves = gains[path], 1
        # A branch below that is worth more than this one can only go together with it.
        while steps and -steps[0].negative_alpha >= cost / leaves:
            step = heapq.heappop(steps)
            cost, leaves = cost + step.cost, leaves + step.leaves_lost
        alphas[path] = cost / leaves
        heapq.heappush(steps, _Step(-alphas[path], cost, leaves))
        steps_below[path] = steps
    for path in gains:
        alphas[path] = min(alphas[path], alphas[path[:-1]])
    shared = -math.inf
    for path in sorted(alphas, key=alphas.__getitem__):
        if alphas[path] - shared > rounding:
            shared = alphas[path]
        alphas[path] = shared
    return alphas


def pruning_path(tree: Tree) -> pd.DataFrame:
    """The tree itself, then each smaller tree with the `alpha` from which it is the best."""
    weighted, gains, alphas = node_impurities(tree), split_gains(tree), collapse_alphas(tree)
    leaves, impurity = len(tree.leaves), math.fsum(weighted[path] for path in tree.leaves)
    whole = (0.0, leaves, impurity)
    steps, rounding = {}, alpha_rounding(tree)
    for path in sorted(alphas, key=alphas.__getitem__):
        leaves, impurity = leaves - 1, impurity + gains[path]
        # An alpha of 0 prunes nothing, so splits that gain nothing go at the least one above it.
        alpha = max(alphas[path], rounding)
        steps[alpha] = (alpha, leaves, impurity)
    return pd.DataFrame([whole, *steps.values()], columns=["alpha", "leaves", "impurity"])


def prune(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree with the least impurity + alpha x leaves. 0 prunes nothing."""
    if not alpha:
        return tree
    settings = replace(tree.settings, alpha=alpha)  # which checks it
    alphas, rounding = collapse_alphas(tree), alpha_rounding(tree)
    gone = {path for path in alphas if alphas[path] <= alpha + rounding}
    nodes: dict[str, Node] = {
        path: Leaf(node.summary, "pruned") if path in gone else node
        for path, node in tree.nodes.items()
        if not path or path[:-1] not in gone
    }
    lost = {
        path: "Pruning removed the split there, as it gains too little."
        for path, node in tree.nodes.items()
        if node.forced and nodes.get(path) is not node
    }
    return replace(tree, nodes=nodes, settings=settings, set_aside={**tree.set_aside, **lost})


def cut_back(tree: Tree, depth: int | None) -> Tree:
    """The top of an unpruned tree, which is the tree that this max depth grows."""
    if depth is None or depth >= tree.depth:
        return tree
    nodes: dict[str, Node] = {
        path: Leaf(node.summary, "max_depth")
        if len(path) == depth and path in tree.branches
        else node
        for path, node in takewhile(lambda entry: len(entry[0]) <= depth, tree.nodes.items())
    }
    return replace(tree, nodes=nodes, settings=replace(tree.settings, max_depth=depth))
