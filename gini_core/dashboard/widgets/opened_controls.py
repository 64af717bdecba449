"""Saying which tree is open, and moving between it and one grown here."""

import streamlit as st

from gini_core.dashboard.state import current, which_tree
from gini_core.dashboard.state.opened_tree import OpenedTree
from gini_core.dashboard.state.own_table import Origin
from gini_core.dashboard.state.view import OWN
from gini_core.dashboard.widgets import show, upload
from gini_core.wording import counted, shorten


def offer(origin: Origin) -> None:
    """Queue a saved tree that has just arrived."""
    upload.queue(
        lambda _: which_tree.open_tree(origin.name, origin.content),
        f"{origin.name} was not opened, and nothing has changed.",
    )


def card() -> None:
    """In the sidebar, in place of the settings while the opened tree is on screen."""
    opened = current.visit().opened
    if opened is None or current.view().tree == "regrown" or which_tree.is_lesson():
        return
    with st.container(border=True, gap="xsmall", key="opened-tree"):
        show.finding([shorten(opened.name, 40)])
        if opened.is_on_screen:
            show.say(_facts(opened), "soft")
            st.button(
                "Regrow it here",
                icon=":material/tune:",
                help="Grow a tree with the same settings, which you can then change.",
                on_click=which_tree.regrow,
            )
        else:
            show.say("Only Predict can use it until its own table is chosen above.")
            if current.view().data == OWN:
                show.say(opened.mismatch, "soft")
        st.button("Close it", on_click=which_tree.close, type="tertiary")


def regrown_notice() -> None:
    """Above a page whose tree has taken the opened one's place."""
    opened = current.visit().opened
    if opened is None or current.view().tree != "regrown" or which_tree.is_lesson():
        return
    text = "This tree was grown here, and may differ from the one that you opened."
    if opened.tree.class_weights:
        text += " It has no class weights."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(text)
        st.button("Back to the opened tree", on_click=which_tree.go_back)


def _facts(opened: OpenedTree) -> str:
    tree = opened.tree
    how = "as scikit-learn fitted it" if tree.origin == "scikit-learn" else "as it was grown"
    leaves = counted(len(tree.leaves), "leaf", "leaves")
    weighted = " Its classes are weighted." if tree.class_weights else ""
    return f"Shown {how}: {leaves} that predict {shorten(tree.target.name, 40)}.{weighted}"
