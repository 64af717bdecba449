"""The class of interest, whose rate segments and gains follow."""

from gini_core.model.column import Level
from gini_core.model.objective import class_code
from gini_core.model.tree import Tree


def focus_code(tree: Tree, focus: Level | None = None) -> int:
    """The code of the class `focus`. By default it is the rarest; of equals, the last."""
    tree.class_objective("class of interest")
    if focus is not None:
        return class_code(tree.target, focus)
    counts = tree.nodes[""].counts
    return min(
        (code for code in reversed(range(len(counts))) if counts[code]), key=counts.__getitem__
    )
