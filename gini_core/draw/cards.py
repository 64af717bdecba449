"""A node's card: its words, broken into lines for a card of a given size."""

from dataclasses import dataclass

from gini_core.draw.lettering import Phrase, Run, flow, phrase_width, plain_text, wrap
from gini_core.draw.palette import TRIED
from gini_core.draw.shading import Shading, Stripe
from gini_core.model.condition import describe
from gini_core.model.node import Branch
from gini_core.model.tree import Tree

_MOST_LEVELS_NAMED = 60


@dataclass(frozen=True)
class Size:
    """Widths are in ems. A branch stands over two nodes, so it can be wider than a leaf."""

    full: bool  # with every count and the impurity, rather than one share
    leaf_width: float
    branch_width: float
    most_lines: int  # for a name or a condition


FULL = Size(True, 14, 15, 2)
NARROW = Size(True, 8, 15, 2)
SMALL = Size(False, 8, 13, 2)
TINY = Size(False, 5.2, 10.5, 3)
UNABRIDGED = Size(True, 15, 15, 12)


@dataclass(frozen=True)
class Card:
    way_in: list[Phrase]  # the condition that leads here; it stands above the card
    heading: list[Phrase]
    bar: list[Stripe]
    figures: list[Phrase]
    colour: str
    is_leaf: bool
    forced: bool


def card_of(shading: Shading, path: str, size: Size) -> Card:
    node = shading.tree.nodes[path]
    summary, is_leaf = node.summary, not isinstance(node, Branch)
    ems = size.leaf_width if is_leaf else size.branch_width
    if isinstance(node, Branch):
        mark, name = Run(""), node.condition.column.name
    else:
        mark, name = shading.verdict(summary)
    # A name that only just overflows widens its card, which reads better than a broken word.
    first, *rest = wrap(name, ems * 1.15 - phrase_width((mark,)), size.most_lines)
    heading: list[Phrase] = [(mark, Run(first, bold=True))] if mark.text else []
    heading += [(Run(line, bold=True),) for line in (rest if mark.text else [first, *rest])]
    if size.full:
        figures = flow(shading.figures(summary), ems)
        figures += flow(shading.size_and_impurity(summary), ems, " · ")
    else:
        figures = flow(shading.brief(summary, is_leaf), ems, " ")
    if node.forced:
        figures.append((Run("forced", TRIED, bold=True),))
    way_in: list[Phrase] = [(Run(line),) for line in _way_in(shading.tree, path, ems, size)]
    colour = shading.colour(summary)
    return Card(way_in, heading, shading.bar(summary), figures, colour, is_leaf, node.forced)


def step_words(tree: Tree, path: str, most: int = _MOST_LEVELS_NAMED) -> str:
    """The last condition on the way to a node."""
    if not path:
        return "All rows"
    return describe(tree.branches[path[:-1]].condition, path[-1] == "L", most)


def note_of(shading: Shading, path: str) -> str:
    """All that a card may have abridged, a fact to a line."""
    node = shading.tree.nodes[path]
    if isinstance(node, Branch):
        role = f"Splits on {node.condition.column.name}"
    else:
        role = f"Leaf: {shading.verdict(node.summary)[1]}"
    figures = map(plain_text, shading.figures(node.summary, named=True))
    size = " · ".join(map(plain_text, shading.size_and_impurity(node.summary)))
    return "\n".join([step_words(shading.tree, path), *figures, size, role])


def _way_in(tree: Tree, path: str, ems: float, size: Size) -> list[str]:
    """With as many of a grouping's levels as there is room for."""
    if not path:
        return []
    condition = tree.branches[path[:-1]].condition
    for most in (2 * size.most_lines, 3, 2, 1):
        lines = wrap(condition.words(path[-1] == "L", most), ems * 1.1, size.most_lines)
        if not lines[-1].endswith("…"):
            break
    return lines
