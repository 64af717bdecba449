"""The tree as files to download."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.dot import to_dot
from gini_core.draw.svg import to_svg
from gini_core.errors import GiniError
from gini_core.export.python import to_python
from gini_core.export.rules import to_rules
from gini_core.export.saved import to_json
from gini_core.export.sql import DIALECTS, to_sql
from gini_core.model.tree import Tree
from gini_core.wording import listed

_LONGEST_PREVIEW = 20_000
_BUTTON: dict[str, Any] = {"type": "primary", "icon": ":material/download:"}
_SAVE_TEXT = Path(__file__).with_name("save_text.js").read_text("utf-8")


def tab(tree: Tree) -> None:
    formats: dict[str, Callable[[Tree], None]] = {
        "Rules": _rules,
        "SQL": _sql,
        "Python": _python,
        "Saved tree": _saved,
        "Picture": _picture,
    }
    formats[st.segmented_control("Format", formats, default="Rules", required=True)](tree)


def _rules(tree: Tree) -> None:
    purpose = "One rule for each leaf, to read or to paste into a report."
    _text(to_rules(tree), "rules.txt", None, purpose)


def _python(tree: Tree) -> None:
    purpose = "A function that takes a row as your file writes it, and needs no packages."
    _text(to_python(tree), "tree.py", "python", purpose)


def _saved(tree: Tree) -> None:
    purpose = "Opens again on this page, or in Python. It holds no rows."
    _text(to_json(tree), "tree.json", "json", purpose)


def _picture(tree: Tree) -> None:
    files = {"tree.svg": partial(to_svg, tree), "tree.dot": partial(to_dot, tree)}
    _offer(files, "SVG goes into slides and documents, and DOT into Graphviz.")
    tree_view(tree, "picture", height=560)


def _sql(tree: Tree) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        dialect = st.selectbox(
            "Database",
            DIALECTS,
            format_func=_dialect_label,
            key="sql-dialect",
            width=230,
            persist_state="session",
        )
        table = st.text_input(
            "Table name",
            "customers",
            key="sql-table",
            live=True,
            width=200,
            persist_state="session",
        )
        # A download button would save the previous run's text, without what was just typed.
        pressed = st.button("Download tree.sql", **_BUTTON)
    tried = listed([each.run_in for each in DIALECTS.values() if each.run_in])
    status = f"Our tests run it in {tried}."
    if not DIALECTS[dialect].run_in:
        status += f" It has never been run in {DIALECTS[dialect].title}, so check some rows."
    show.say(f"A query that adds a prediction to each row of a database table. {status}")
    try:
        text = to_sql(tree, table.strip(), dialect)
    except GiniError as refusal:
        show.refusal(refusal)
        return
    _preview(text, "sql")
    file = {"name": "tree.sql", "text": text, "press": uuid4().hex} if pressed else None
    st.components.v2.component("save_text", js=_SAVE_TEXT)(key="save-sql", data=file, height=0)


def _dialect_label(name: str) -> str:
    dialect = DIALECTS[name]
    return dialect.title if dialect.run_in else f"{dialect.title} (untried)"


def _text(text: str, file: str, language: str | None, purpose: str) -> None:
    _offer({file: lambda: text}, purpose)
    _preview(text, language)


def _offer(files: Mapping[str, Callable[[], str]], purpose: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        for name, write in files.items():
            st.download_button(f"Download {name}", write, name, on_click="ignore", **_BUTTON)
        show.say(purpose)


def _preview(text: str, language: str | None) -> None:
    if len(text) > _LONGEST_PREVIEW:
        show.say("This is the beginning. The download has all of it.", "soft")
        st.code(text[:_LONGEST_PREVIEW], None, height=520)
    else:
        st.code(text, language, wrap_lines=language is None)
