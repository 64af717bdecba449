"""Some of a tree's nodes as cards joined by branches, in SVG that takes its ink from the page."""

from collections.abc import Sequence
from itertools import groupby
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
    gaps: int  # between its levels


class _Level(NamedTuple):
    """The heights that a level's cards share."""

    top: float
    bottom: float
    floor: float  # below any mark of a cut


class _Metrics(NamedTuple):
    """In pixels."""

    heading: float
    text: float
    least: float  # a card's width inside
    padding: float
    bar: float
    across: float  # between neighbours
    down: float  # for the branches between two levels
    thickest: float  # a branch that carries every row


_FULL = _Metrics(13.5, 12, least=62, padding=5, bar=6, across=4, down=18, thickest=12)
_SMALL = _Metrics(12, 11.5, least=44, padding=3, bar=4, across=2, down=13, thickest=9)
_LEADING = 1.14


class Diagram:
    """`paths` are connected, top first. `font_width` is the font's, with Helvetica's as 1."""

    def __init__(
        self, shading: Shading, paths: Sequence[str], size: Size, font_width: float = 1
    ) -> None:
        self.tree, self.top = shading.tree, paths[0]
        self.metrics = metrics = _FULL if size.full else _SMALL
        self.line = metrics.text * _LEADING
        ends: dict[str, int] = {}
        for path in reversed(paths):
            ends[path] = ends.get(path + "L", 0) + ends.get(path + "R", 0) or 1
        self.cards = {p: card_of(shading, p, size, ends[p], p == self.top) for p in paths}
        self.cut: dict[str, Phrase] = {
            path: (Run(f"+ {leaves_below(self.tree, path):,} leaves", soft=True),)
            for path in paths
            if ends[path] == 1 and path in self.tree.branches
        }

        def widest(lines: Sequence[Phrase], font_size: float = metrics.text) -> float:
            return max(map(phrase_width, lines), default=0) * font_size * font_width

        self.widths, slots = {}, {}
        for path, card in self.cards.items():
            inside = max(widest(card.heading, metrics.heading), widest(card.figures), metrics.least)
            self.widths[path] = inside + 2 * metrics.padding + 2
            outside = widest([*card.way_in, self.cut.get(path, ())]) + 2
            slots[path] = max(self.widths[path], outside) + metrics.across
        self.middles = {path: middle + _MARGIN for path, middle in place(slots).items()}
        self.width = max(self.middles[path] + slots[path] / 2 for path in paths) + _MARGIN

    def drawn(self, air: float = 0) -> Drawing:
        """With `air` more pixels between levels."""
        levels = self._levels(air)
        branches = "".join(self._branch(path, levels) for path in self.cards if path != self.top)
        nodes = "".join(self._node(path, levels[len(path)]) for path in self.cards)
        markup = (
            f'<g fill="none" stroke-opacity=".6">{branches}</g>'
            f'<g fill="currentColor">{nodes}{self._above() if self.top else ""}</g>'
        )
        height = levels[max(levels)].floor + _MARGIN
        return Drawing(markup, round(self.width), round(height), len(levels) - 1)

    def _levels(self, air: float) -> dict[int, _Level]:
        levels = {}
        y = _MARGIN + (self.line + _STUB if self.top else 0)
        for depth, level in groupby(sorted(self.cards, key=len), len):
            cards = {path: self.cards[path] for path in level}
            top = y + max(map(self._words_height, cards))
            bottom = top + max(_height(card, self.metrics) for card in cards.values())
            is_cut = not self.cut.keys().isdisjoint(cards)
            levels[depth] = _Level(top, bottom, bottom + _STUB + self.line if is_cut else bottom)
            y = levels[depth].floor + self.metrics.down + air
        return levels

    def _words_height(self, path: str) -> float:
        return self.line * len(self.cards[path].way_in) + 3 if path else 0

    def _branch(self, path: str, levels: dict[int, _Level]) -> str:
        """As thick as its share of the rows. It ends at the condition above its node."""
        share = self.tree.nodes[path].summary.weight / self.tree.nodes[self.top].summary.weight
        thickness = 1.2 + self.metrics.thickest * share
        start = self.middles[path[:-1]] + (-thickness if path[-1] == "L" else thickness) / 2
        above, x = levels[len(path) - 1], self.middles[path]
        end = levels[len(path)].top - self._words_height(path)
        across, down = x - start, end - above.floor
        return (
            f'<path class="branch" data-to="{path}" stroke="{self.cards[path].colour}" '
            f'stroke-width="{thickness:.1f}" d="M{start:.1f} {above.bottom:.1f}V{above.floor:.1f}'
            f'c0 {0.65 * down:.1f} {across:.1f} {0.35 * down:.1f} {across:.1f} {down:.1f}"/>'
        )

    def _node(self, path: str, level: _Level) -> str:
        card, x, size = self.cards[path], self.middles[path], self.metrics.text
        first = level.top - self._words_height(path) + 0.85 * self.line
        parts = [svg_text(w, x, first + n * self.line, size) for n, w in enumerate(card.way_in)]
        parts.append(_card(card, x, self.widths[path], level, self.metrics))
        if path in self.cut:
            parts += [_stub(x, level.bottom), svg_text(self.cut[path], x, level.floor - 3, size)]
        kind = "node folded" if path in self.cut else "node"
        return f'<g id="node-{path}" class="{kind}" data-path="{path}">{"".join(parts)}</g>'

    def _above(self) -> str:
        x, words = self.middles[self.top], f"{counted(len(self.top), 'level')} above"
        text = svg_text((Run(words, soft=True),), x, _MARGIN + 0.7 * self.line, self.metrics.text)
        stub = _stub(x, _MARGIN + self.line)
        return f'<g class="above" data-path="{self.top[:-1]}">{text}{stub}</g>'


def _height(card: Card, metrics: _Metrics) -> float:
    lines = len(card.heading) * metrics.heading + len(card.figures) * metrics.text
    return lines * _LEADING + metrics.bar + 4 + 1.6 * metrics.padding


def _card(card: Card, x: float, width: float, level: _Level, metrics: _Metrics) -> str:
    """A leaf is washed with its colour, so that the answers stand out from the questions."""
    fill = f'fill="{card.colour}" fill-opacity=".2"' if card.is_leaf else f'{_FAINT}=".035"'
    edge = TRIED if card.forced else card.colour if card.is_leaf else NEUTRAL
    parts = [
        f'<rect class="card" x="{x - width / 2:.1f}" y="{level.top:.1f}" width="{width:.1f}" '
        f'height="{level.bottom - level.top:.1f}" rx="{metrics.padding + 2}" {fill} '
        f'stroke="{edge}" stroke-opacity="{1 if card.forced else 0.55}"/>'
    ]
    y = level.top + 0.8 * metrics.padding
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
