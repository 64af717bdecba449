"""Forcing a cut in a tree that was grown elsewhere, whose upper splits the search may not make."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from gini_core.analysis.explain.branch import same_cut
from gini_core.analysis.imported.matching import Matched
from gini_core.model.condition import Threshold
from gini_core.model.cut import Cut, cut_of
from gini_core.model.settings import Forced
from gini_core.model.threshold import threshold_between


def with_way_kept(matched: Matched, forced: Mapping[str, Forced]) -> dict[str, Forced]:
    """These choices, after whichever of the tree's own cuts bring the same rows to them."""
    tree = matched.tree
    new = [path for path in forced if forced[path] != tree.settings.forced.get(path)]
    above = {path[:depth] for path in new if path in tree.nodes for depth in range(len(path))}
    cuts = {path: _unless_best(matched, path) for path in sorted(above - forced.keys())}
    kept = {path: Forced(cut) for path, cut in cuts.items() if cut}
    # A lineage is of the words of the cuts above, and those of an imported tree will change.
    return kept | dict(forced) | {path: Forced(forced[path].cut) for path in new}


def _unless_best(matched: Matched, path: str) -> Cut | None:
    tree, bench = matched
    node, condition = bench.inspect(tree, path), tree.branches[path].condition
    values = bench.data.feature(condition.column.name).values.take(node.rows)
    left = condition.goes_left(values)
    if node.ranked and not tree.class_weights:  # without those, another cut may win
        winner = node.ranked[0].split.condition
        is_same = same_cut(bench.data, node.rows, condition, winner)
        if is_same and winner.goes_left(values)[0] == left[0]:  # and not its mirror image
            return None
    if isinstance(condition, Threshold):
        low, high = values[values <= condition.value], values[values > condition.value]
        if len(low) and len(high):
            value = threshold_between(
                float(np.max(low)), float(np.min(high)), condition.column.kind
            )
            condition = replace(condition, value=value)
    return cut_of(condition)
