"""The Explore page: the tree, and why the selected node splits where it does."""

import streamlit as st

from gini_core.analysis.explain.leaks import leak_note
from gini_core.analysis.explain.node import level_counts, node_label
from gini_core.analysis.explain.phrases import MEASURE
from gini_core.analysis.workbench import node_key
from gini_core.dashboard.pages.explore import headline, node_tabs, what_if
from gini_core.dashboard.pages.explore.focus import Focus, focus_on
from gini_core.dashboard.state import address, current
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.bars import BARS, groupings_chart, groupings_with_tried, ranking_chart
from gini_core.draw.chart import Chart
from gini_core.draw.curve import curve_chart, curve_with_tried
from gini_core.draw.folding import visible_paths
from gini_core.model.condition import Condition, Grouping
from gini_core.model.cut import cut_of
from gini_core.search.groupings import MOST_LEVELS_TRIED_IN_FULL
from gini_core.search.ranking import FeatureBest
from gini_core.wording import fixed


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
            _ranking(focus)
        with curve.container(gap="xsmall"):
            if focus.inspected:
                _feature_selector(focus, focus.inspected)
                _curve(focus, focus.inspected)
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


def _choose_feature(focus: Focus, name: str) -> None:
    current.change(node=focus.node.path, feature=name, tried=None)


def _ranking(focus: Focus) -> None:
    if focus.inspected is None:
        show.say("There is no cut to score here. Click another node of the tree.", "soft")
        return
    ranked, measure = focus.node.ranked, MEASURE[focus.tree.settings.criterion]
    show.say(f"Each feature's lowest {measure}, and what it gains", "soft")
    chart = ranking_chart(ranked, focus.node.impurity, focus.inspected.name)
    show.chart(chart, "ranking", lambda name: _choose_feature(focus, name))


def _feature_selector(focus: Focus, chosen: FeatureBest) -> None:
    labels = {
        entry.name: f"{place}. {entry.name} ({fixed(entry.impurity)})"
        for place, entry in enumerate(focus.node.ranked, 1)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Feature to inspect",
            labels,
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            icon=":material/show_chart:",
            width=330,
            **current.bound("feature", chosen.name, lambda n: _choose_feature(focus, n)),
        )
        show.say(_how_to_read(chosen), "soft")


def _how_to_read(chosen: FeatureBest) -> str:
    best = chosen.split.condition
    if not isinstance(best, Grouping):
        return "Hover for the counts; click to try a cut."
    tried = " tried" * (len(best.left + best.right) > MOST_LEVELS_TRIED_IN_FULL)
    which = (
        f"Best {BARS} of {chosen.cuts:,} groupings{tried}" if chosen.cuts > BARS else "Groupings"
    )
    return f"{which}; longer gains more. Click to try one."


def _curve(focus: Focus, entry: FeatureBest) -> None:
    tree, bench, node = focus.tree, focus.bench, focus.node
    ordered = entry.split.condition.column.is_float

    def draw() -> Chart:
        curve = bench.curve(tree, node, entry.name)
        if ordered:
            return curve_chart(bench.data, curve, entry.split)
        return groupings_chart(bench.data, curve, node.impurity)

    def try_cut(condition: Condition) -> None:
        current.change(node=node.path, feature=entry.name, tried=cut_of(condition))

    chart = bench.remember(("curve", node_key(tree, node.path), entry.name), draw)
    marked = focus.tried or (node.split if tree.nodes[node.path].forced else None)
    if marked and marked.condition.column.name == entry.name:
        word = "tried" if focus.tried else "forced"
        chart = (
            curve_with_tried(chart, marked, tree.settings.criterion, word)
            if ordered
            else groupings_with_tried(chart, marked.condition, word)
        )
    show.chart(chart, "curve", try_cut)
    if not ordered and entry.cuts < BARS:  # where the groupings leave room
        show.say("The classes in each level", "soft")
        show.class_bars(tree.classes, level_counts(bench.data, node.rows, entry.name))
