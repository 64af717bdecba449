"""A node's card: its words, broken into lines for a card of a given size."""

import sys
from dataclasses import dataclass

from gini_core.draw.lettering import Phrase, Run, flow, phrase_width, plain_text, wrap
from gini_core.draw.palette import TRIED
from gini_core.draw.shading import Shading, Stripe
from gini_core.model.condition import describe
from gini_core.model.node import Branch
from gini_core.model.tree import Tree

_MOST_LEVELS_NAMED = 200
_WIDEST_CARD, _WIDEST_CONDITION = 18, 28  # ems
_OVERFLOW = 1.15  # words that only just overflow widen their card, which beats breaking them


@dataclass(frozen=True)
class Size:
    full: bool  # with every count and the impurity, rather than one share
    width: float  # in ems, for each leaf or cut end that a node stands over
    most_lines: int = 2  # for a name or a condition
    verdict_lines: int = 2
    most_levels: int = 3  # that a condition names


FULL = Size(True, 14)
NARROW = Size(True, 8)
SMALL = Size(False, 8)
TINY = Size(False, 5.2, most_lines=3)
TINIEST = Size(False, 4.1, most_lines=3, verdict_lines=1)  # sixteen fit a laptop, whatever they say
SAVED = Size(True, 14, most_lines=12, verdict_lines=12, most_levels=20)  # where there is no hover
UNABRIDGED = Size(True, 14, sys.maxsize, sys.maxsize, sys.maxsize)


@dataclass(frozen=True)
class Card:
    way_in: list[Phrase]  # the condition that leads here; it stands above the card
    heading: list[Phrase]
    bar: list[Stripe]
    figures: list[Phrase]
    colour: str
    is_leaf: bool
    forced: bool


def card_of(shading: Shading, path: str, size: Size, ends: int = 1, is_top: bool = False) -> Card:
    """`ends` is how many leaves or cut ends are drawn below the node, and so its room."""
    node = shading.tree.nodes[path]
    summary, is_leaf = node.summary, not isinstance(node, Branch)
    ems = min(ends * size.width, _WIDEST_CARD)
    if isinstance(node, Branch):
        mark: Phrase = ()
        name, most_lines = node.condition.column.name, size.most_lines
    else:
        (mark, name), most_lines = shading.verdict(summary), size.verdict_lines
    first, *rest = wrap(name, ems * _OVERFLOW - phrase_width(mark), most_lines)
    heading = [(*mark, Run(first, bold=True)), *((Run(line, bold=True),) for line in rest)]
    if size.full:
        figures = flow(shading.figures(summary, is_leaf), ems)
        figures += flow(shading.size_and_impurity(summary), ems, " · ")
    else:
        figures = flow(shading.brief(summary, is_leaf), ems, shading.between_brief)
    if node.forced:
        heading[-1:] = flow([heading[-1], (Run("forced", TRIED),)], ems)
    room = min(ends * size.width * _OVERFLOW, _WIDEST_CONDITION)
    way_in = _way_in(shading.tree, path, room, size, is_top)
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
    figures = shading.in_words(node.summary)
    size = " · ".join(map(plain_text, shading.size_and_impurity(node.summary)))
    return "\n".join([step_words(shading.tree, path), *figures, size, role])


def _way_in(tree: Tree, path: str, ems: float, size: Size, is_top: bool) -> list[Phrase]:
    """With as many levels as there is room for, and the feature's name if no card above has it."""
    if not path:
        return []
    condition, left = tree.branches[path[:-1]].condition, path[-1] == "L"
    for most in (size.most_levels, 2, 1):
        words = describe(condition, left, most) if is_top else condition.words(left, most)
        lines = wrap(words, ems, size.most_lines)
        if not lines[-1].endswith("…"):
            break
    return [(Run(line),) for line in lines]
