"""The class of interest, which Validate and Segments share."""

import streamlit as st

from gini_core.analysis.interest import focus_code
from gini_core.dashboard.state import current
from gini_core.model.condition import level_name
from gini_core.model.tree import Tree


def code(tree: Tree) -> int:
    """The view's class if this tree has it, or else the default."""
    focus = current.view().focus
    return focus_code(tree, focus if focus in tree.classes else None)


def choose(tree: Tree) -> int:
    st.selectbox(
        "Class of interest",
        range(len(tree.classes)),
        format_func=lambda at: level_name(tree.classes[at]),
        width=220,
        **current.bound("focus", code(tree), lambda at: current.change(focus=tree.classes[at])),
    )
    return code(tree)
