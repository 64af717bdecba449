"""A tree as Graphviz DOT."""

import html
import re
import textwrap
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from gini_core.analysis.explain.phrases import MEASURE
from gini_core.draw.palette import ACCENT, TRIED, class_colour, class_symbol
from gini_core.model.condition import level_name
from gini_core.model.impurity import impurity_of
from gini_core.model.node import Branch, majority
from gini_core.model.summary import Counts
from gini_core.model.tree import Tree
from gini_core.wording import counted, fixed

# The dashboard's style sheet finds these colours by value and swaps in the theme's.
INK, SOFT_INK, PAPER, LINE = "#1f2430", "#5d6472", "#ffffff", "#b4bac6"

_TINT = "1f"  # a leaf is washed with its class's colour at this opacity
_BAR_WIDTH = 100
_CLASSES_COUNTED = 3
_LETTERS_PER_LINE = 22


@dataclass(frozen=True)
class Look:
    """How a screen shows the tree: which nodes (see folding.py), and which one stands out."""

    paths: Sequence[str]
    selected: str | None = None
    light_way: bool = False  # also mark the edges that lead to the selected node


def to_dot(tree: Tree, look: Look | None = None) -> str:
    """The whole tree with a key to its classes, or the part of it that `look` names."""
    paths = look.paths if look else sorted(tree.nodes)
    shown = set(paths)
    gap = 0.1 if len(paths) > 9 else 0.4
    lines = [
        "digraph tree {",
        f'graph [bgcolor="{PAPER}", ordering=out, splines=line, nodesep={gap}, ranksep=0.2, '
        'pad=0.06, fontname="Helvetica", fontsize=12];',
        f'node [shape=plain, fontcolor="{INK}", fontname="Helvetica", fontsize=12];',
        f'edge [dir=none, tailport=s, headport=n, color="{LINE}"];',
    ]
    if look is None:
        lines.append(f"graph [labelloc=t, label=<{_key(tree)}>];")
    for path in paths:
        folded = path in tree.branches and path + "L" not in shown
        lines.append(_node(tree, path, look, folded))
        if path and path[:-1] in shown:
            lines.append(_edge(tree, path, look))
    return "\n".join([*lines, "}\n"])


def _node(tree: Tree, path: str, look: Look | None, folded: bool) -> str:
    node, criterion = tree.nodes[path], tree.settings.criterion
    most_lines = 3 if look else None
    remarks = [_coloured("forced", TRIED)] if node.forced else []
    if isinstance(node, Branch):
        title = f"<B>{_wrapped(node.condition.column.name, most_lines)}</B>"
        if folded:
            remarks.append(_coloured(f"+ {_leaves_below(tree, path):,} leaves", ACCENT))
    else:
        name = _wrapped(level_name(tree.prediction(path)), most_lines)
        tied = " (tied)" if node.counts.count(max(node.counts)) > 1 else ""
        title = f"{_symbol(majority(node.counts))}&#160;{name}{tied}"
    impurity = f"{MEASURE[criterion]} {fixed(impurity_of([node.counts], criterion))}"
    summary = _coloured(f"{counted(sum(node.counts), 'row')} · {impurity}", SOFT_INK)
    small = [_counts(node.counts), summary, *filter(None, [" · ".join(remarks)])]
    cells = [title, _bar(node.counts), *(f'<FONT POINT-SIZE="10.5">{t}</FONT>' for t in small)]
    selected = look is not None and path == look.selected
    border = ACCENT if selected else TRIED if node.forced else LINE
    fill = PAPER if isinstance(node, Branch) else class_colour(majority(node.counts)) + _TINT
    card = (
        f'<TABLE STYLE="ROUNDED" COLOR="{border}" BGCOLOR="{fill}" CELLBORDER="0" '
        f'CELLSPACING="0" CELLPADDING="3"><TR><TD>{_stack(cells)}</TD></TR></TABLE>'
    )
    # The branch's condition stands at its end, where it cannot be taken for a neighbour's.
    way_in = [_way_in(tree, path, look)] if path else []
    classes = ["folded" if folded else "open", *["selected"] * selected]
    if look and look.light_way and not (look.selected or "").startswith(path):
        classes.append("aside")
    label = _stack([*way_in, card])
    return f'{path or "root"} [id="node-{path}", class="{" ".join(classes)}", label=<{label}>];'


def _way_in(tree: Tree, path: str, look: Look | None) -> str:
    words = tree.branches[path[:-1]].condition.words(path[-1] == "L", 3 if look else None)
    return _wrapped(words, 4 if look else None)


def _stack(cells: list[str]) -> str:
    rows = "".join(f"<TR><TD>{cell}</TD></TR>" for cell in cells)
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">{rows}</TABLE>'


def _edge(tree: Tree, path: str, look: Look | None) -> str:
    width = 0.8 + 8 * sum(tree.nodes[path].counts) / sum(tree.nodes[""].counts)
    lit = look and look.light_way and (look.selected or "").startswith(path)
    colour = f', color="{ACCENT}", class="lit"' if lit else ""
    return f"{path[:-1] or 'root'} -> {path} [penwidth={width:.1f}{colour}];"


def _bar(counts: Counts) -> str:
    widths = [round(_BAR_WIDTH * count / sum(counts)) for count in counts]
    cells = "".join(
        f'<TD WIDTH="{max(width, 1)}" HEIGHT="7" BGCOLOR="{class_colour(code)}"></TD>'
        for code, width in enumerate(widths)
        if counts[code]
    )
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0"><TR>{cells}</TR></TABLE>'


def _counts(counts: Counts) -> str:
    codes = list(range(len(counts)))
    if len(codes) > _CLASSES_COUNTED:
        codes = sorted((code for code in codes if counts[code]), key=lambda code: -counts[code])
    shown = [f"{_symbol(code)}&#160;{counts[code]:,}" for code in sorted(codes[:_CLASSES_COUNTED])]
    return "&#160;&#160;".join(shown + ["…"] * (len(codes) > _CLASSES_COUNTED))


def _key(tree: Tree) -> str:
    entries = [f"{_symbol(n)}&#160;{_text(level_name(c))}" for n, c in enumerate(tree.classes)]
    rows = ["&#160;&#160;&#160;".join(entries[at : at + 6]) for at in range(0, len(entries), 6)]
    return "<BR/>".join([f"<B>{_text(tree.target.name)}</B>", *rows, "&#160;"])


def _leaves_below(tree: Tree, path: str) -> int:
    leaves = list(tree.leaves)
    return bisect_left(leaves, path + "S") - bisect_left(leaves, path)


def _symbol(code: int) -> str:
    return _coloured(class_symbol(code), class_colour(code))


def _coloured(markup: str, colour: str) -> str:
    return f'<FONT COLOR="{colour}">{markup}</FONT>'


def _wrapped(text: str, most_lines: int | None) -> str:
    wide = any(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    width = _LETTERS_PER_LINE // 2 if wide else max(_LETTERS_PER_LINE, min(len(text), 26))
    lines = textwrap.wrap(text, width, break_on_hyphens=False) or [""]
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 1 :] = [lines[most_lines - 1] + "…"]
    return "<BR/>".join(map(_text, lines))


def _text(text: str) -> str:
    """A user's text inside an HTML-like label, where Graphviz would also expand `\\N`."""
    printable = re.sub("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", text)
    escaped = html.escape(printable).replace("\\", "\\\\").replace("]", "&#93;")
    return escaped if escaped.strip() else "&#160;"
