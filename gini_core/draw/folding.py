"""Which part of a large tree to draw, so that its text stays legible and it draws at once."""

from gini_core.model.tree import Tree

_LEAVES_DRAWN_WHOLE = 12
_WIDTH_OF_TOP = 8
_LEVELS_ABOVE_FOCUS = 12


def visible_paths(tree: Tree, focus: str = "") -> list[str]:
    """The top levels, the way down to `focus`, and two levels below it; parents first."""
    if len(tree.leaves) <= _LEAVES_DRAWN_WHOLE:
        return sorted(tree.nodes)
    top = focus[:-_LEVELS_ABOVE_FOCUS]
    opened: set[str] = set()
    level = [top]
    while level := [path for path in level if path in tree.branches]:
        if 1 + len(opened) + len(level) > _WIDTH_OF_TOP:
            break
        opened.update(level)
        level = [path + side for path in level for side in "LR"]
    if focus not in opened:
        way = [focus[:depth] for depth in range(len(top), len(focus) + 1)]
        opened.update({*way, focus + "L", focus + "R"} & tree.branches.keys())
    return sorted([top, *(path + side for path in opened for side in "LR")])
