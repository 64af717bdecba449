"""Growing a tree, one whole level at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints
from gini_core.model.cut import Cut
from gini_core.model.node import Branch, Leaf, Node, Stop
from gini_core.model.settings import Forced, Settings
from gini_core.model.split import Counts, Split
from gini_core.model.tree import Tree, divide, lineage
from gini_core.search.dataset import Dataset
from gini_core.search.fast.batch import Batch
from gini_core.search.fast.search import best_splits
from gini_core.search.forced import apply_cut
from gini_core.search.pruning import prune
from gini_core.table.defaults import chosen_features


class OpenNode(NamedTuple):
    """A node yet to be decided. `guides` are earlier trees with the same rows at this path."""

    path: str
    rows: Ints
    counts: Counts
    guides: Sequence[Tree]


def grow(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    criterion: str = "gini",
    *,
    forced: Mapping[str, Cut | None] | None = None,
    alpha: float = 0.0,
) -> Tree:
    """Grow the exact greedy tree for `target`.

    `forced` maps a node's path to the `Cut` it must make, or to None to make it a leaf.
    `alpha` prunes the tree; `pruning_path` lists the values at which it changes.
    """
    data = Dataset(frame, target)
    names = chosen_features(frame, data.target.name, features)
    choices = {path: Forced(cut) for path, cut in (forced or {}).items()}
    settings = Settings(data.feature_names(names), max_depth, min_leaf, criterion, alpha, choices)
    tree = grow_tree(data, settings)
    for path, reason in tree.set_aside.items():
        raise GiniError(f'The split forced at node "{path}" cannot be made. {reason}')
    return prune(tree, alpha)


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
    features = data.features(settings.features)
    values = {feature.column.name: feature.values for feature in features}
    rows = data.rows if rows is None else rows
    nodes: dict[str, Node] = {}
    set_aside: dict[str, str] = {}
    level = [OpenNode("", rows, data.counts(rows), [t for t in earlier if _can_guide(t, settings)])]
    while level:
        on_level(len(level[0].path))
        outcomes: list[Split | Stop | None] = []
        for node in level:
            outcome: Split | Stop | None = None
            if node.path in settings.forced:
                try:
                    outcome = _force(data, settings, nodes, node)
                except GiniError as refusal:
                    set_aside[node.path] = str(refusal)
            outcomes.append(outcome or _stop(settings, node) or _borrow(settings, node))

        undecided = [index for index, outcome in enumerate(outcomes) if outcome is None]
        if undecided:
            groups = [level[index].rows for index in undecided]
            batch = Batch(data, groups, settings.criterion, settings.min_leaf)
            for contest, split in best_splits(batch, features).items():
                outcomes[undecided[contest]] = split

        parents, level = level, []
        for (path, rows, counts, guides), outcome in zip(parents, outcomes, strict=True):
            if not isinstance(outcome, Split):
                nodes[path] = Leaf(counts, outcome or "no_cut")
                continue
            condition = outcome.condition
            nodes[path] = Branch(
                counts, condition, path in settings.forced and path not in set_aside
            )
            if guides:
                guides = [t for t in guides if getattr(t.nodes[path], "condition", 0) == condition]
            left, right = divide(condition, values[condition.column.name], rows)
            level.append(OpenNode(path + "L", left, outcome.left, guides))
            level.append(OpenNode(path + "R", right, outcome.right, guides))

    for path in settings.forced.keys() - nodes.keys():
        set_aside[path] = "The tree now stops above that node."
    columns = tuple(feature.column for feature in features)
    return Tree(data.target, columns, settings, nodes, len(data.labels) - len(data.rows), set_aside)


def _stop(settings: Settings, node: OpenNode) -> Stop | None:
    if max(node.counts) == len(node.rows):
        return "pure"
    if len(node.path) == settings.max_depth:
        return "max_depth"
    if len(node.rows) < 2 * settings.min_leaf:
        return "min_leaf"
    return None


def _force(
    data: Dataset, settings: Settings, nodes: dict[str, Node], node: OpenNode
) -> Split | Stop:
    forced = settings.forced[node.path]
    if forced.above not in (None, lineage(nodes, node.path)):
        raise GiniError("A split above it has changed, so other rows reach that node now.")
    if forced.cut is None:
        return "forced"
    if len(node.path) == settings.max_depth:
        raise GiniError(f"It needs a max depth of at least {len(node.path) + 1}.")
    if str(forced.cut.feature) not in settings.features:
        raise GiniError(f'"{forced.cut.feature}" is not among the chosen features.')
    return apply_cut(data, node.rows, forced.cut, settings.criterion)


def _can_guide(tree: Tree, settings: Settings) -> bool:
    """Whether the tree's splits beat every candidate that these settings allow."""
    theirs = tree.settings
    same_rules = (theirs.criterion, theirs.min_leaf) == (settings.criterion, settings.min_leaf)
    return same_rules and set(theirs.features) >= set(settings.features)


def _borrow(settings: Settings, node: OpenNode) -> Split | None:
    for tree in node.guides:
        known = tree.nodes[node.path]
        if isinstance(known, Leaf) or known.forced:
            continue
        if known.condition.column.name in settings.features:
            return Split(known.condition, *(tree.nodes[node.path + side].counts for side in "LR"))
    return None
