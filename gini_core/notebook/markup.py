"""HTML for a notebook's output. It needs no script or style sheet, and suits any theme."""

from collections.abc import Sequence
from html import escape

from gini_core.analysis.explain.arithmetic import Line
from gini_core.analysis.explain.working import Passage, Working

_RULE = "1px solid rgba(128,128,128,0.35)"
_TRACK = "rgba(128,128,128,0.18)"
_CELL = "padding:0.25em 1em 0.25em 0;white-space:normal;background:none"


def block(*parts: str) -> str:
    # Without these classes, a notebook would typeset the text between two dollar signs.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.45;padding-top:0.3em">'
        f"{''.join(parts)}</div>"
    )


def note(text: str) -> str:
    return f'<div style="opacity:0.75;margin:0.3em 0;max-width:60em">{escape(text)}</div>'


def finding(sentences: Sequence[str]) -> str:
    """The first sentence stands out, and the rest follow it."""
    first, *rest = map(escape, sentences)
    return f'<div style="margin:0.3em 0;max-width:60em"><b>{first}</b> {" ".join(rest)}</div>'


def bar(share: float, colour: str) -> str:
    fill = f'<div style="width:{share:.1%};height:100%;background-color:{colour}"></div>'
    return f'<div style="width:9em;height:0.7em;background-color:{_TRACK}">{fill}</div>'


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The cells of `rows` are HTML already."""

    def line(tag: str, cells: Sequence[str]) -> str:
        inner = "".join(f'<{tag} style="{_CELL};text-align:left">{cell}</{tag}>' for cell in cells)
        return f'<tr style="background:none;border-bottom:{_RULE}">{inner}</tr>'

    lines = [line("th", list(map(escape, header))), *(line("td", row) for row in rows)]
    style = "margin:0.6em 0;font-size:inherit;table-layout:auto"
    return f'<table style="{style}">{"".join(lines)}</table>'


def arithmetic(working: Working) -> str:
    groups = _boxes([_passage(group) for group in working.groups])
    results = _boxes([_line(*result) for result in working.results])
    asides = (_boxes([_passage(aside)]) for aside in working.asides)
    return "".join([finding([working.lead]), groups, results, *asides])


def _boxes(contents: Sequence[str]) -> str:
    style = f"flex:1 1 15em;margin:0.25em;padding:0.3em 0.8em;border:{_RULE};border-radius:6px"
    boxes = "".join(f'<div style="{style}">{content}</div>' for content in contents)
    return f'<div style="display:flex;flex-wrap:wrap;max-width:75em">{boxes}</div>'


def _passage(passage: Passage) -> str:
    return finding(passage.sentences) + "".join(_line(*line) for line in passage.lines)


def _line(label: str, line: Line) -> str:
    return f'<div style="opacity:0.75;margin-top:0.3em">{escape(label)}</div>{escape(line.text)}'
