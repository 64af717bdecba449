"""Growing a tree, one whole level at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints
from gini_core.model.condition import Condition
from gini_core.model.node import Branch, Leaf, Node, Stop
from gini_core.model.objective import objective_for
from gini_core.model.settings import Settings
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree, divide, lineage
from gini_core.search.best import best_conditions
from gini_core.search.dataset import Dataset
from gini_core.search.forced import apply_cut
from gini_core.table.limits import Limits

# A host that limits its tables' cells has room for trees in proportion: 256 MB at 2,000,000.
_BYTES_FOR_EACH_CELL, _BYTES_IN_A_NODE, _NODES_ALWAYS_ALLOWED = 128, 600, 10_000


class OpenNode(NamedTuple):
    """A node yet to be decided. `guides` are earlier trees with the same rows at this path."""

    path: str
    rows: Ints
    guides: Sequence[Tree]


def grow_tree(
    data: Dataset,
    settings: Settings,
    rows: Ints | None = None,
    earlier: Iterable[Tree] = (),
    on_level: Callable[[int], None] = lambda depth: None,
) -> Tree:
    """Grow without pruning, on `rows` or on all of them.

    `earlier` trees from the same rows lend their splits wherever these must be the same.
    """
    objective = objective_for(data.target, settings.criterion, settings.costs)
    features = data.features(settings.features)
    values = {feature.column.name: feature.values for feature in features}
    nodes: dict[str, Node] = {}
    set_aside: dict[str, str] = {}
    guides = [tree for tree in earlier if _can_guide(tree, settings)]
    level = [OpenNode("", data.rows if rows is None else rows, guides)]
    room = Limits.default().cells * _BYTES_FOR_EACH_CELL
    while level:
        on_level(depth := len(level[0].path))
        room -= len(level) * (_BYTES_IN_A_NODE + 8 * data.classes + depth)
        if room < 0 and len(nodes) > _NODES_ALWAYS_ALLOWED:
            raise GiniError(
                f"This tree has passed {len(nodes):,} nodes at depth {depth}, which is all that "
                "there is room for here. Set a lower max depth, or a larger minimum leaf size."
            )
        totals, summaries = data.outcomes.summarise([node.rows for node in level])
        choices: list[Condition | Stop | None] = []
        for node, summary in zip(level, summaries, strict=True):
            choice: Condition | Stop | None = None
            if node.path in settings.forced:
                try:
                    choice = _force(data, settings, nodes, node)
                except GiniError as refusal:
                    set_aside[node.path] = str(refusal)
            if not choice and objective.is_pure(summary):
                choice = "pure"
            choices.append(choice or _limit(settings, node, summary) or _borrow(settings, node))

        if undecided := [index for index, choice in enumerate(choices) if choice is None]:
            groups, searched = (
                [level[at].rows for at in undecided],
                totals.pick(np.array(undecided)),
            )
            for place, condition in best_conditions(data, groups, searched, settings).items():
                choices[undecided[place]] = condition

        parents, level = level, []
        for (path, held, guiding), summary, choice in zip(parents, summaries, choices, strict=True):
            if choice is None or isinstance(choice, str):
                nodes[path] = Leaf(summary, choice or "no_cut")
                continue
            nodes[path] = Branch(summary, choice, path in settings.forced and path not in set_aside)
            if guiding:
                guiding = [t for t in guiding if getattr(t.nodes[path], "condition", 0) == choice]
            left, right = divide(choice, values[choice.column.name], held)
            level += [OpenNode(path + "L", left, guiding), OpenNode(path + "R", right, guiding)]

    for path in settings.forced.keys() - nodes.keys():
        set_aside[path] = "The tree now stops above that node."
    columns = tuple(feature.column for feature in features)
    roles = (data.counts_column, data.weights_column, data.class_weights)
    return Tree(data.target, columns, settings, nodes, data.blank_targets, set_aside, *roles)


def _limit(settings: Settings, node: OpenNode, summary: Summary) -> Stop | None:
    if len(node.path) == settings.max_depth:
        return "max_depth"
    if summary.rows < 2 * settings.min_leaf:
        return "min_leaf"
    return None


def _force(
    data: Dataset, settings: Settings, nodes: dict[str, Node], node: OpenNode
) -> Condition | Stop:
    forced = settings.forced[node.path]
    if forced.above not in (None, lineage(nodes, node.path)):
        raise GiniError("A split above it has changed, so other rows reach that node now.")
    if forced.cut is None:
        return "forced"
    if len(node.path) == settings.max_depth:
        raise GiniError(f"It needs a max depth of at least {len(node.path) + 1}.")
    if str(forced.cut.feature) not in settings.features:
        raise GiniError(f'"{forced.cut.feature}" is not among the chosen features.')
    return apply_cut(data, node.rows, forced.cut, settings.criterion).condition


def _can_guide(tree: Tree, settings: Settings) -> bool:
    """Whether the tree's splits beat every candidate that these settings allow."""
    theirs = tree.settings
    same_rules = (theirs.criterion, theirs.min_leaf) == (settings.criterion, settings.min_leaf)
    return same_rules and set(theirs.features) >= set(settings.features)


def _borrow(settings: Settings, node: OpenNode) -> Condition | None:
    for tree in node.guides:
        known = tree.nodes[node.path]
        if isinstance(known, Leaf) or known.forced:
            continue
        if known.condition.column.name in settings.features:
            return known.condition
    return None
