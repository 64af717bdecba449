"""The tree as text to download."""

from collections.abc import Callable

import streamlit as st

from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.dot import to_dot
from gini_core.export.python import to_python
from gini_core.export.rules import to_rules
from gini_core.export.saved import to_json
from gini_core.export.sql import DIALECTS, to_sql
from gini_core.model.tree import Tree

_LONGEST_PREVIEW = 20_000
# Each format's file, its language for colouring, and what it is for.
_FORMATS = {
    "Rules": ("rules.txt", None, "One rule for each leaf, to read or to paste into a report."),
    "SQL": ("tree.sql", "sql", "A query that adds a prediction to each row of a database table."),
    "Python": ("tree.py", "python", "A function that needs no packages."),
    "Saved tree": (
        "tree.json",
        "json",
        "Opens again on this page, or in Python. It holds no rows.",
    ),
    "Picture": (
        "tree.dot",
        None,
        "The whole tree for Graphviz. SVG and PNG save it as drawn here.",
    ),
}
_WRITERS: dict[str, Callable[[Tree], str]] = {
    "Rules": to_rules,
    "Python": to_python,
    "Saved tree": to_json,
    "Picture": to_dot,
}


def tab(tree: Tree) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.segmented_control("Format", _FORMATS, default="Rules", required=True)
        if chosen == "SQL":
            dialect = st.selectbox("Database", DIALECTS, width=170)
            table = st.text_input("Table name", "customers", width=200)
    file, language, purpose = _FORMATS[chosen]
    text = to_sql(tree, table, dialect) if chosen == "SQL" else _WRITERS[chosen](tree)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            f"Download {file}",
            lambda: text,
            file,
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        show.say(purpose)
    if chosen == "Picture":
        tree_view(tree, "picture", height=560)
    elif len(text) > _LONGEST_PREVIEW:
        show.say("This is the beginning. The download has all of it.", "soft")
        st.code(text[:_LONGEST_PREVIEW], None, height=520)
    else:
        st.code(text, language, wrap_lines=language is None)
