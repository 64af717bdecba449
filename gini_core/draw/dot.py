"""A tree as a Graphviz graph, with every node's card as its label."""

import math

import graphviz

from gini_core.draw.cards import UNABRIDGED, Card, card_of
from gini_core.draw.lettering import Phrase, Run, escaped, flow
from gini_core.draw.palette import INK, NEUTRAL, PAPER, TRIED
from gini_core.draw.shading import Stripe, shading_of
from gini_core.draw.svg import facts_of, title_of
from gini_core.model.tree import Tree

_SOFT_INK, _TRACK = "#5d6472", "#e6e8ec"
_TINT = "30"  # a leaf is washed with its colour at this opacity
_BAR_WIDTH = 100
_KEY_WIDTH = 50  # ems


def to_dot(tree: Tree) -> str:
    """The whole tree, with its title and key, as text for Graphviz."""
    return str(to_digraph(tree).source)


def to_digraph(tree: Tree) -> graphviz.Digraph:
    shading = shading_of(tree)
    heading = [(Run(title_of(tree), bold=True),), (Run(facts_of(tree), soft=True),)]
    font = {"fontname": "Helvetica", "fontsize": "12", "fontcolor": INK}
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"bgcolor": PAPER, "ordering": "out", "splines": "line", "ranksep": "0.3"},
        node_attr={"shape": "plain", **font},
        edge_attr={"dir": "none", "tailport": "s", "headport": "n"},
    )
    key = _stack(_lines([*heading, *flow(shading.key(), _KEY_WIDTH)]))
    graph.attr(label=f"<{key}>", labelloc="t", **font)
    # Numbered, because names as long as their paths would make a deep tree's text quadratic.
    names = {path: f"n{number}" for number, path in enumerate(sorted(tree.nodes))}
    for path, name in names.items():
        card = card_of(shading, path, UNABRIDGED)
        graph.node(name, f"<{_label(card)}>")
        if path:
            share = tree.nodes[path].summary.weight / tree.nodes[""].summary.weight
            width = f"{0.8 + 8 * share:.1f}"
            graph.edge(names[path[:-1]], name, penwidth=width, color=f"{card.colour}80")
    return graph


def _label(card: Card) -> str:
    border = TRIED if card.forced else card.colour if card.is_leaf else NEUTRAL
    fill = card.colour + _TINT if card.is_leaf else PAPER
    inside = _stack([*_lines(card.heading), _bar(card.bar), *_lines(card.figures)])
    box = (
        f'<TABLE STYLE="ROUNDED" COLOR="{border}" BGCOLOR="{fill}" CELLBORDER="0" '
        f'CELLSPACING="0" CELLPADDING="3"><TR><TD>{inside}</TD></TR></TABLE>'
    )
    # The condition stands at its branch's end, where it cannot be taken for a neighbour's.
    return _stack([*_lines(card.way_in), box])


def _stack(cells: list[str]) -> str:
    rows = "".join(f"<TR><TD>{cell}</TD></TR>" for cell in cells)
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">{rows}</TABLE>'


def _bar(stripes: list[Stripe]) -> str:
    before, after = stripes[0].start, 1 - stripes[-1].start - stripes[-1].length
    parts = [(before, _TRACK), *((each.length, each.colour) for each in stripes), (after, _TRACK)]
    cells = "".join(
        f'<TD WIDTH="{math.ceil(_BAR_WIDTH * length)}" HEIGHT="7" BGCOLOR="{colour}"></TD>'
        for length, colour in parts
        if length > 1e-9
    )
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0"><TR>{cells}</TR></TABLE>'


def _lines(phrases: list[Phrase]) -> list[str]:
    return ["".join(_run(run) for run in phrase if run.text) for phrase in phrases]


def _run(run: Run) -> str:
    """A user's text inside an HTML-like label, where Graphviz would also expand `\\N`."""
    text = escaped(run.text).replace("\\", "\\\\").replace("]", "&#93;")
    text = text if text.strip() else "&#160;"
    text = f"<B>{text}</B>" if run.bold else text
    colour = _SOFT_INK if run.soft else run.colour
    return f'<FONT COLOR="{colour}">{text}</FONT>' if colour else text
