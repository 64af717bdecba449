"""The pieces of a page to print, in HTML that paper.css styles. Text is escaped here."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from gini_core.analysis.explain.arithmetic import Labelled, Line

NAME_LINE = '<p class="blank">Name</p>'
_MOST_ROOMY_COLUMNS = 10


def document(title: str, parts: Iterable[str]) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    body = "\n".join(parts)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n"
        f"<h1>{escape(title)}</h1>\n{body}\n</html>\n"
    )


def text(tag: str, words: str, style: str = "") -> str:
    return (
        f'<{tag} class="{style}">{escape(words)}</{tag}>'
        if style
        else f"<{tag}>{escape(words)}</{tag}>"
    )


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(text('li', item) for item in items)}</ul>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> str:
    """The first cell of each row names it."""
    if len(header) > _MOST_ROOMY_COLUMNS:
        style += " wide"
    head = "".join(text("th", cell) for cell in header)
    body = "".join(
        f"<tr>{text('th', name)}{''.join(text('td', cell) for cell in rest)}</tr>"
        for name, *rest in rows
    )
    return f'<table class="cells {style}"><thead><tr>{head}</tr></thead>{body}</table>'


def working(lines: Iterable[Labelled]) -> str:
    rows = "".join(f"<tr>{text('th', label)}{line_cells(line)}</tr>" for label, line in lines)
    return f'<table class="working">{rows}</table>'


def line_cells(line: Line) -> str:
    """The sum, which may wrap before a plus or minus, and then its result."""
    formula, *result = re.split(r" (?=[=≈] )", line.text, maxsplit=1)
    terms = " ".join(text("span", term) for term in re.split(r" (?=[+−] )", formula))
    return f'<td class="sum">{terms}</td>{text("td", "".join(result), "result")}'


def room(lines: int) -> str:
    return f'<div class="room" style="--lines:{lines}"></div>'
