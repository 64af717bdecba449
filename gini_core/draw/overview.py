"""A whole tree's shape without words: each branch as thick as its rows, in its node's colour."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from gini_core.draw.folding import largest_part
from gini_core.draw.palette import ACCENT, PAPER
from gini_core.draw.shading import Shading
from gini_core.wording import counted

MOST_ENDS = 6_000  # several to a pixel already
_ACROSS, _DOWN = 4_000, 1_000  # the view box
_THICKEST = 13


class Overview(NamedTuple):
    """It stretches to any shape, and its strokes keep their thickness."""

    markup: str
    spots: dict[str, tuple[int, int]]  # each node's place; top first, left before right
    caption: str
    view_box: str = f"0 0 {_ACROSS} {_DOWN}"

    def marks(self, selected: str) -> str:
        """To lay over it: the way down to a node, or as far as it is drawn."""
        way = [selected[:depth] for depth in range(len(selected) + 1)]
        spots = [self.spots[path] for path in way if path in self.spots]
        line = "".join(_branch(parent, child) for parent, child in pairwise(spots))
        dot = [_dot(spots[-1])]
        strokes = {(ACCENT, 2.5): [line], (ACCENT, 14.0): dot, (PAPER, 6.0): dot}
        return f'<g fill="none" stroke-linecap="round">{_strokes(strokes)}</g>'


def overview(shading: Shading) -> Overview:
    tree = shading.tree
    paths = largest_part(tree, MOST_ENDS)
    drawn, total = set(paths), tree.nodes[""].summary.weight
    shares = {path: tree.nodes[path].summary.weight / total for path in paths}
    # Room by a root of the rows: a large leaf gets more, and a small one can still be clicked.
    rooms = {path: shares[path] ** 0.25 for path in paths if path + "L" not in drawn}
    unit, used = _ACROSS / sum(rooms.values()), 0.0
    xs: dict[str, int] = {}
    for path, room in rooms.items():
        xs[path] = round(unit * (used + room / 2))
        used += room
    for path in reversed(paths):
        if path not in rooms:
            xs[path] = (xs[path + "L"] + xs[path + "R"]) // 2
    # The first levels hold the thick branches and matter most, so they get the most height.
    deepest = math.log1p(max(1, *map(len, paths)) / 6)
    spots = {path: (xs[path], round(_DOWN * math.log1p(len(path) / 6) / deepest)) for path in paths}

    # Strokes that look alike share one element, so a browser draws thousands of nodes at once.
    branches: defaultdict[tuple[str, float], list[str]] = defaultdict(list)
    dots: defaultdict[tuple[str, float], list[str]] = defaultdict(list)
    finest = min(1.5, max(0.6, 12 / math.sqrt(len(rooms))))
    smallest_dot = min(6.0, 45 / math.sqrt(len(rooms)))
    for path in paths:
        colour = shading.colour(tree.nodes[path].summary)
        if path:
            thickness = finest + round(2 * _THICKEST * shares[path] ** 0.75) / 2
            branches[colour, thickness].append(_branch(spots[path[:-1]], spots[path]))
        diameter = smallest_dot + round(_THICKEST * math.sqrt(shares[path]))
        if diameter >= 2 and (not path or path in tree.leaves):
            dots[colour, diameter].append(_dot(spots[path]))
    markup = (
        f'<g fill="none" stroke-linecap="round"><g stroke-opacity=".62">{_strokes(branches)}</g>'
        f"{_strokes(dots)}</g>"
    )
    size = f"{counted(len(tree.leaves), 'leaf', 'leaves')}, depth {tree.depth:,}"
    caption = f"The whole tree: {size}"
    if len(paths) < len(tree.nodes):
        caption = f"The {len(rooms) - 1:,} largest splits of a tree of {size}"
    return Overview(markup, spots, caption)


def _branch(parent: tuple[int, int], child: tuple[int, int]) -> str:
    across, down = child[0] - parent[0], child[1] - parent[1]
    return f"M{parent[0]} {parent[1]}c0 {down // 2} {across} {down // 3} {across} {down}"


def _dot(spot: tuple[int, int]) -> str:
    return f"M{spot[0]} {spot[1]}h.01"


def _strokes(styles: dict[tuple[str, float], list[str]]) -> str:
    return "".join(
        f'<path stroke="{colour}" stroke-width="{width:.1f}" vector-effect="non-scaling-stroke" '
        f'd="{"".join(moves)}"/>'
        for (colour, width), moves in styles.items()
    )
