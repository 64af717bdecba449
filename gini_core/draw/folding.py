"""Which part of a large tree to draw, so that its text stays legible and it draws at once."""

import heapq
from bisect import bisect_left

from gini_core.model.tree import Tree


def part_around(tree: Tree, selected: str, levels: int = 2) -> list[str]:
    """A node and the levels below it, starting higher up if it has under two; top first."""
    top = selected
    while top and not any(top + side in tree.branches for side in "LR"):
        top = top[:-1]
    paths = level = [top]
    for _ in range(levels):
        level = [path + side for path in level if path in tree.branches for side in "LR"]
        paths = paths + level
    return sorted(paths)


def largest_part(tree: Tree, most_ends: int) -> list[str]:
    """The root and the splits with the most weight, up to so many leaves or cut ends; top first."""
    if len(tree.leaves) <= most_ends:
        return sorted(tree.nodes)
    paths, waiting = [""], [(0.0, "")]
    for _ in range(most_ends - 1):
        _, parent = heapq.heappop(waiting)
        for path in (parent + "L", parent + "R"):
            paths.append(path)
            if path in tree.branches:
                heapq.heappush(waiting, (-tree.nodes[path].summary.weight, path))
    return sorted(paths)


def leaves_below(tree: Tree, path: str) -> int:
    leaves = list(tree.leaves)
    return bisect_left(leaves, path + "S") - bisect_left(leaves, path)
