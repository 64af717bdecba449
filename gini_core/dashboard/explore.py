"""The Explore page: the tree, and why the selected node splits where it does."""

import streamlit as st

from gini_core.dashboard import address, headline, node_tabs, show, sidebar, state, what_if
from gini_core.dashboard.focus import Focus, focus_on
from gini_core.dashboard.tree_view import tree_view
from gini_core.dashboard.workbench import node_key
from gini_core.draw.bars import BARS, groupings_chart, groupings_with_tried, ranking_chart
from gini_core.draw.chart import Chart
from gini_core.draw.curve import curve_chart, curve_with_tried
from gini_core.draw.folding import visible_paths
from gini_core.explain.advice import giveaway_note
from gini_core.explain.node import level_counts, node_label
from gini_core.explain.wording import MEASURE, fixed
from gini_core.splits.candidates import Rival
from gini_core.splits.conditions import Condition, Grouping
from gini_core.splits.cut import cut_of
from gini_core.splits.grouped import MOST_LEVELS_TRIED_IN_FULL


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
                on_pick=state.choose_node,
                height=_height(focus),
            )
            what_if.comparison(grown)
        show.finding(focus.node.sentences)
        features, curve = st.columns([1, 2.3], gap="medium")
        with features.container(gap="xsmall"):
            _node_selector(focus)
            _ranking(focus)
        with curve.container(gap="xsmall"):
            if focus.rival:
                _feature_selector(focus, focus.rival)
                _curve(focus, focus.rival)
        what_if.tried_bar(focus)
    node_tabs.tabs(focus)
    finish_headline()


def _height(focus: Focus) -> int:
    """Room for three levels of splits once the tree has them."""
    return 330 if focus.tree.depth < 3 else 404


def _advice(focus: Focus) -> None:
    tree, bench = focus.tree, focus.bench
    with st.container(key="advice"):
        if focus.absent and state.visit().as_linked:
            notice = f"{address.ignored_notice(focus.absent)} This tree has no place for it."
            st.warning(show.plain(notice), icon=":material/link_off:")
        if leaks := [name for name in bench.giveaways() if name in tree.settings.features]:
            kept = tuple(name for name in tree.settings.features if name not in leaks)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(show.plain(giveaway_note(leaks, tree.target.name)))
                if kept:
                    fields = {"target": tree.target.name, "features": kept}
                    st.button("Leave out", on_click=state.change, kwargs=fields)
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
        **state.bound(
            "node",
            focus.node.path or "root",
            lambda path: state.choose_node(path.removeprefix("root")),
        ),
    )


def _choose_feature(focus: Focus, name: str) -> None:
    state.change(node=focus.node.path, feature=name, tried=None)


def _ranking(focus: Focus) -> None:
    if focus.rival is None:
        show.say("There is no cut to score here. Click another node of the tree.", "soft")
        return
    rivals, measure = focus.node.rivals, MEASURE[focus.tree.settings.criterion]
    show.say(f"Each feature's lowest {measure}, and what it gains", "soft")
    chart = ranking_chart(rivals, focus.node.impurity, focus.rival.name)
    show.chart(chart, "ranking", lambda name: _choose_feature(focus, name))


def _feature_selector(focus: Focus, chosen: Rival) -> None:
    labels = {
        rival.name: f"{place}. {rival.name} ({fixed(rival.impurity)})"
        for place, rival in enumerate(focus.node.rivals, 1)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Feature to inspect",
            labels,
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            icon=":material/show_chart:",
            width=330,
            **state.bound("feature", chosen.name, lambda n: _choose_feature(focus, n)),
        )
        show.say(_how_to_read(chosen), "soft")


def _how_to_read(chosen: Rival) -> str:
    best = chosen.split.condition
    if not isinstance(best, Grouping):
        return "Hover for the counts; click to try a cut."
    tried = " tried" * (len(best.left + best.right) > MOST_LEVELS_TRIED_IN_FULL)
    which = (
        f"Best {BARS} of {chosen.cuts:,} groupings{tried}" if chosen.cuts > BARS else "Groupings"
    )
    return f"{which}; longer gains more. Click to try one."


def _curve(focus: Focus, rival: Rival) -> None:
    tree, bench, node = focus.tree, focus.bench, focus.node
    ordered = rival.split.condition.column.is_ordered

    def draw() -> Chart:
        curve = bench.curve(tree, node, rival.name)
        if ordered:
            return curve_chart(bench.data, curve, rival.split)
        return groupings_chart(bench.data, curve, node.impurity)

    def try_cut(condition: Condition) -> None:
        state.change(node=node.path, feature=rival.name, tried=cut_of(condition))

    chart = bench.remember(("curve", node_key(tree, node.path), rival.name), draw)
    marked = focus.tried or (node.split if tree.nodes[node.path].forced else None)
    if marked and marked.condition.column.name == rival.name:
        word = "tried" if focus.tried else "forced"
        chart = (
            curve_with_tried(chart, marked, tree.settings.criterion, word)
            if ordered
            else groupings_with_tried(chart, marked.condition, word)
        )
    show.chart(chart, "curve", try_cut)
    if not ordered and rival.cuts < BARS:  # where the groupings leave room
        show.say("The classes in each level", "soft")
        show.class_bars(tree.classes, level_counts(bench.data, node.rows, rival.name))
