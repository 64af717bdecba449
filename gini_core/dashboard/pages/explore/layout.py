"""The Explore page: the tree, and why the selected node splits where it does."""

import streamlit as st

from gini_core.analysis.explain.leaks import leak_note
from gini_core.analysis.explain.node import node_label
from gini_core.dashboard.pages.explore import charts, headline, node_tabs, what_if
from gini_core.dashboard.pages.explore.focus import Focus, focus_on
from gini_core.dashboard.state import address, current
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.folding import visible_paths


def page() -> None:
    grown = sidebar.controls()
    if grown is None:
        return
    focus = focus_on(grown)
    with st.container(gap="xsmall"):
        finish_headline = headline.begin(grown)
        _advice(focus)
        with st.container(horizontal=True):
            path = focus.node.path
            tree_view(
                grown.tree,
                "explore",
                selected=path,
                on_pick=current.choose_node,
                height=_height(focus),
            )
            what_if.comparison(grown)
        show.finding(focus.node.sentences)
        features, curve = st.columns([1, 2.3], gap="medium")
        with features.container(gap="xsmall"):
            _node_selector(focus)
            charts.ranking(focus)
        with curve.container(gap="xsmall"):
            if focus.inspected:
                charts.feature_selector(focus, focus.inspected)
                charts.curve(focus, focus.inspected)
        what_if.tried_bar(focus)
    node_tabs.tabs(focus)
    finish_headline()


def _height(focus: Focus) -> int:
    """Room for three levels of splits once the tree has them."""
    return 330 if focus.tree.depth < 3 else 404


def _advice(focus: Focus) -> None:
    tree, bench = focus.tree, focus.bench
    with st.container(key="advice"):
        if focus.absent and current.visit().as_linked:
            notice = f"{address.ignored_notice(focus.absent)} This tree has no place for it."
            st.warning(show.plain(notice), icon=":material/link_off:")
        if leaks := [name for name in bench.leaking_features() if name in tree.settings.features]:
            kept = tuple(name for name in tree.settings.features if name not in leaks)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(show.plain(leak_note(leaks, tree.target.name)))
                if kept:
                    fields = {"target": tree.target.name, "features": kept}
                    st.button("Leave out", on_click=current.change, kwargs=fields)
        for path, reason in sorted(tree.set_aside.items()):
            st.info(show.plain(f"Your choice at {path or 'the root'} is set aside. {reason}"))


def _node_selector(focus: Focus) -> None:
    paths = visible_paths(focus.tree, focus.node.path)
    labels = {path or "root": node_label(focus.tree, path) for path in paths}
    st.selectbox(
        "Node",
        labels,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        icon=":material/account_tree:",
        **current.bound(
            "node",
            focus.node.path or "root",
            lambda path: current.choose_node(path.removeprefix("root")),
        ),
    )
