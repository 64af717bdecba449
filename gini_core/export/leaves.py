"""What generated code says about a tree, and gives for each of its leaves."""

from gini_core.model.objective import Classes
from gini_core.model.tree import Tree
from gini_core.table.safe_text import printable
from gini_core.wording import counted


def leaf_shares(tree: Tree) -> dict[str, list[float]]:
    """Each leaf's share of each class. An amount has none."""
    objective = tree.objective
    if not isinstance(objective, Classes):
        return {}
    return {path: list(objective.shares(leaf.summary)) for path, leaf in tree.leaves.items()}


def header_comment(tree: Tree, mark: str, *more: str) -> list[str]:
    """Comment lines that say what generated code predicts."""
    leaves = counted(len(tree.leaves), "leaf", "leaves")
    rows = counted(tree.nodes[""].summary.rows, "row")
    lines = [f'Predicts "{tree.target.name}" with a tree of {leaves}, grown on {rows}.']
    return [f"{mark} {printable(line)}" for line in (*lines, *more)]
