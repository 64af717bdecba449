"""Some of a tree's nodes as cards joined by branches, in SVG that takes its ink from the page."""

from collections.abc import Sequence
from typing import NamedTuple

from gini_core.draw.cards import Card, Size, card_of
from gini_core.draw.folding import leaves_below
from gini_core.draw.lettering import Phrase, Run, phrase_width, svg_text
from gini_core.draw.palette import NEUTRAL, TRIED
from gini_core.draw.placing import place
from gini_core.draw.shading import Shading
from gini_core.wording import counted

_MARGIN = 3  # for the selected card's outline
_STUB = 9  # the dashed line where the picture is cut
_FAINT = 'fill="currentColor" fill-opacity'


class Drawing(NamedTuple):
    markup: str  # what goes inside an <svg>
    width: float
    height: float


class _Metrics(NamedTuple):
    """In pixels."""

    heading: float
    text: float
    padding: float
    bar: float
    across: float  # between neighbours
    down: float  # for the branches between two levels
    thickest: float  # a branch that carries every row


_FULL = _Metrics(heading=13.5, text=12, padding=6, bar=6, across=6, down=20, thickest=13)
_SMALL = _Metrics(heading=12, text=11.5, padding=3, bar=4, across=2, down=12, thickest=9)
_LEADING = 1.14


def diagram(shading: Shading, paths: Sequence[str], size: Size, font_width: float = 1) -> Drawing:
    """`paths` are connected, top first. `font_width` is the font's, with Helvetica's as 1."""
    tree, metrics = shading.tree, _FULL if size.full else _SMALL
    line = metrics.text * _LEADING
    cards = {path: card_of(shading, path, size) for path in paths}
    top = paths[0]
    cut = {
        path: (Run(f"+ {leaves_below(tree, path):,} leaves", soft=True),)
        for path in paths
        if path in tree.branches and path + "L" not in cards
    }
    above = (Run(f"{counted(len(top), 'level')} above", soft=True),)

    def widest(lines: Sequence[Phrase], font_size: float = metrics.text) -> float:
        return max(map(phrase_width, lines), default=0) * font_size * font_width

    widths = {
        path: max(widest(card.heading, metrics.heading), widest(card.figures), 3.6 * metrics.text)
        + 2 * metrics.padding
        + 2
        for path, card in cards.items()
    }
    slots = {
        path: metrics.across + max(widths[path], widest([*card.way_in, cut.get(path, ())]) + 2)
        for path, card in cards.items()
    }
    middles = {path: middle + _MARGIN for path, middle in place(slots).items()}

    # Cards of one level share a top edge, and their conditions stand on it.
    tops: dict[int, float] = {}
    floors = {len(top) - 1: _MARGIN + (line + _STUB if top else 0) - metrics.down}
    for depth in sorted(set(map(len, paths))):
        level = [path for path in paths if len(path) == depth]
        words = line * max(len(cards[path].way_in) for path in level)
        tops[depth] = floors[depth - 1] + metrics.down + (words + 3 if words else 0)
        floors[depth] = tops[depth] + max(
            _height(cards[path], metrics) + (_STUB + line if path in cut else 0) for path in level
        )

    branches, nodes = [], []
    for path, card in cards.items():
        x, y = middles[path], tops[len(path)]
        arrival = y - 3 - line * len(card.way_in)
        if path != top:
            parent = path[:-1]
            share = tree.nodes[path].summary.weight / tree.nodes[top].summary.weight
            thickness = 1.2 + metrics.thickest * share
            start = middles[parent] + thickness / 2 * (-1 if path[-1] == "L" else 1)
            leaving = tops[len(parent)] + _height(cards[parent], metrics)
            turn = floors[len(parent)]
            if abs(start - x) < widths[parent]:  # no neighbour is in the way
                turn = leaving
            middle = (turn + arrival) / 2
            branches.append(
                f'<path class="branch" data-to="{path}" stroke="{card.colour}" '
                f'stroke-width="{thickness:.1f}" d="M{start:.1f} {leaving:.1f}V{turn:.1f}'
                f'C{start:.1f} {middle + 3:.1f} {x:.1f} {middle - 3:.1f} {x:.1f} {arrival:.1f}"/>'
            )
        parts = [
            svg_text(words, x, arrival + line * (number + 0.85), metrics.text)
            for number, words in enumerate(card.way_in)
        ]
        parts.append(_card(card, x, y, widths[path], metrics))
        if path in cut:
            bottom = y + _height(card, metrics)
            parts.append(_stub(x, bottom))
            parts.append(svg_text(cut[path], x, bottom + _STUB + line * 0.8, metrics.text))
        kind = "node folded" if path in cut else "node"
        nodes.append(f'<g id="node-{path}" class="{kind}" data-path="{path}">{"".join(parts)}</g>')
    if top:
        words_above = svg_text(above, middles[top], _MARGIN + line * 0.7, metrics.text)
        stub = _stub(middles[top], _MARGIN + line)
        nodes.append(f'<g class="above" data-path="{top[:-1]}">{words_above}{stub}</g>')
    markup = (
        f'<g fill="none" stroke-opacity=".5">{"".join(branches)}</g>'
        f'<g fill="currentColor">{"".join(nodes)}</g>'
    )
    width = max(middles[path] + slots[path] / 2 for path in paths) + _MARGIN
    return Drawing(markup, round(width), round(max(floors.values()) + _MARGIN))


def _height(card: Card, metrics: _Metrics) -> float:
    lines = len(card.heading) * metrics.heading + len(card.figures) * metrics.text
    return lines * _LEADING + metrics.bar + 4 + 1.4 * metrics.padding


def _card(card: Card, x: float, y: float, width: float, metrics: _Metrics) -> str:
    """A leaf is washed with its colour, so that the answers stand out from the questions."""
    fill = f'fill="{card.colour}" fill-opacity=".2"' if card.is_leaf else f'{_FAINT}=".035"'
    edge = TRIED if card.forced else card.colour if card.is_leaf else NEUTRAL
    parts = [
        f'<rect class="card" x="{x - width / 2:.1f}" y="{y:.1f}" width="{width:.1f}" '
        f'height="{_height(card, metrics):.1f}" rx="{metrics.padding + 2}" {fill} '
        f'stroke="{edge}" stroke-opacity="{1 if card.forced else 0.55}"/>'
    ]
    y += 0.7 * metrics.padding
    for words in card.heading:
        parts.append(svg_text(words, x, y + 0.9 * metrics.heading, metrics.heading))
        y += metrics.heading * _LEADING
    length = width - 2 * metrics.padding - 4

    def stripe(start: float, share: float, paint: str) -> str:
        return (
            f'<rect x="{x + length * (start - 0.5):.1f}" y="{y + 2:.1f}" height="{metrics.bar}" '
            f'width="{length * share:.1f}" rx="1.5" {paint}/>'
        )

    parts.append(stripe(0, 1, f'{_FAINT}=".1"'))
    parts += [stripe(each.start, each.length, f'fill="{each.colour}"') for each in card.bar]
    y += metrics.bar + 4
    for words in card.figures:
        parts.append(svg_text(words, x, y + 0.9 * metrics.text, metrics.text))
        y += metrics.text * _LEADING
    return "".join(parts)


def _stub(x: float, y: float) -> str:
    return (
        f'<path d="M{x:.1f} {y + 1:.1f}v{_STUB - 1}" stroke="{NEUTRAL}" stroke-width="2" '
        'stroke-dasharray="2 1.5"/>'
    )
