"""A tree as lists of tests in which the first to hold wins: the shape of the SQL and the Python.

At each branch, the side that nests less goes inside a test and the other carries on after it.
So a chain of any length stays flat, and n leaves never nest deeper than log2(n).
"""

from collections.abc import Iterator
from typing import NamedTuple

from gini_core.analysis.leaf_rules import strays_go_left
from gini_core.model.condition import Condition
from gini_core.model.tree import Tree


class Clause(NamedTuple):
    """Rows on one side of `condition` go to the node at `path`. With no condition, all do."""

    depth: int
    path: str
    condition: Condition | None

    @property
    def left(self) -> bool:
        return self.path.endswith("L")


def outline(tree: Tree) -> Iterator[Clause]:
    """The clauses in reading order. One that leads to a branch is followed by that one's list."""
    nesting = dict.fromkeys(tree.leaves, 0)
    for path in reversed(tree.branches):
        less, more = sorted(nesting[path + side] for side in "LR")
        nesting[path] = max(less + 1, more)
    waiting = [(0, "")]
    while waiting:
        depth, path = waiting.pop()
        if path in tree.leaves:
            yield Clause(depth, path, None)
            continue
        condition = tree.branches[path].condition
        # Between equals, test the side that is simpler to state.
        sides = "RL" if strays_go_left(condition) else "LR"
        inner, rest = sorted((path + side for side in sides), key=nesting.__getitem__)
        yield Clause(depth, inner, condition)
        waiting.append((depth, rest))
        if inner in tree.branches:
            waiting.append((depth + 1, inner))
