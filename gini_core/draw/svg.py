"""A tree as a picture that stands alone, with its title and its key."""

from dataclasses import replace

from gini_core.draw.cards import SAVED, SMALL
from gini_core.draw.diagram import Diagram
from gini_core.draw.folding import part_around
from gini_core.draw.lettering import Phrase, Run, escaped, flow, phrase_width, svg_text
from gini_core.draw.overview import overview
from gini_core.draw.palette import INK, PAPER
from gini_core.draw.shading import shading_of
from gini_core.model.column import Level
from gini_core.model.tree import Tree
from gini_core.wording import counted, shorten

_LEAVES_ON_FULL_CARDS = 16
_LEAVES_DRAWN_WHOLE = 64
_LEVELS_OF_A_CUT_TREE = 3
_MARGIN, _TITLE, _TEXT = 24, 19, 13
_LEAST_WIDTH, _OVERVIEW_HEIGHT, _AIR = 420, 280, 20


def to_svg(tree: Tree, focus: Level | None = None) -> str:
    """The tree as SVG text, shaded by the rate of the class `focus` if one is given.

    Past 64 leaves it shows the whole shape without words, and then the first splits in full.
    """
    shading = shading_of(tree, focus)
    is_whole = len(tree.leaves) <= _LEAVES_DRAWN_WHOLE
    paths = sorted(tree.nodes) if is_whole else part_around(tree, "", _LEVELS_OF_A_CUT_TREE)
    is_crowded = is_whole and len(tree.leaves) > _LEAVES_ON_FULL_CARDS
    size = replace(SAVED, full=False, width=SMALL.width) if is_crowded else SAVED
    cards = Diagram(shading, paths, size).drawn(_AIR)
    title, key = (Run(title_of(tree), bold=True),), shading.key()
    widest = max(phrase_width(title) * _TITLE, _TEXT * max(map(phrase_width, key)))
    width = max(cards.width, _LEAST_WIDTH, round(widest))
    parts: list[str] = []
    y = 0.0

    def write(phrase: Phrase, font_size: float = _TEXT) -> None:
        nonlocal y
        parts.append(svg_text(phrase, 0, y + font_size, font_size, "start"))
        y += 1.5 * font_size

    write(title, _TITLE)
    write((Run(facts_of(tree), soft=True),))
    for line in flow(key, width / _TEXT, "\u00a0\u00a0 "):
        write(line)
    y += 12
    if not is_whole:
        shape = overview(shading)
        write((Run(shape.caption, bold=True), Run(". Thicker branches hold more rows.", soft=True)))
        parts.append(
            f'<svg y="{y + 12}" width="{width}" height="{_OVERVIEW_HEIGHT}" overflow="visible" '
            f'viewBox="{shape.view_box}" preserveAspectRatio="none">{shape.markup}</svg>'
        )
        y += _OVERVIEW_HEIGHT + 36
        heading = Run("Its first splits", bold=True)
        write((heading, Run(". Dashes mark where the picture is cut.", soft=True)))
    parts.append(f'<g transform="translate({(width - cards.width) / 2} {y})">{cards.markup}</g>')
    across, down = width + 2 * _MARGIN, round(y + cards.height + 2 * _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" role="img" color="{INK}" fill="{INK}" '
        f'font-family="Helvetica, Arial, sans-serif"><title>{escaped(title_of(tree))}</title>'
        f'<rect width="{across}" height="{down}" fill="{PAPER}"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{"".join(parts)}</g></svg>\n'
    )


def title_of(tree: Tree) -> str:
    return f"Decision tree for {shorten(tree.target.name, 60)}"


def facts_of(tree: Tree) -> str:
    rows = counted(tree.nodes[""].summary.rows, "row")
    leaves = counted(len(tree.leaves), "leaf", "leaves")
    return f"{rows} · {leaves} · depth {tree.depth:,} · split by {tree.objective.measure}"
