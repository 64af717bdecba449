"""The class of interest, whose rate segments and gains follow."""

from gini_core.model.column import Level
from gini_core.model.objective import class_code
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree


def focus_code(tree: Tree, focus: Level | None = None) -> int:
    """The code of the class `focus`. By default it is the rarest; of equals, the last."""
    tree.class_objective("class of interest")
    if focus is not None:
        return class_code(tree.target, focus)
    counts = as_observed(tree, tree.nodes[""].summary).counts
    return min(
        (code for code in reversed(range(len(counts))) if counts[code]), key=counts.__getitem__
    )


def as_observed(tree: Tree, summary: Summary) -> Summary:
    """Without an imported tree's class weights, which steer its growth but are no real rates."""
    if not tree.class_weights:
        return summary
    pairs = zip(summary.counts, tree.class_weights, strict=True)
    sums = tuple(held / weight if weight else 0.0 for held, weight in pairs)
    rows = summary.effective_rows if tree.weights_column else summary.rows
    return Summary(summary.rows, sum(sums), sums, sum(sums) ** 2 / rows)
