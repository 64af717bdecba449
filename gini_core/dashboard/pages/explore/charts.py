"""The selected node's charts: how the features rank, and one feature's curve."""

import streamlit as st

from gini_core.analysis.explain.phrases import MEASURE
from gini_core.analysis.workbench import node_key
from gini_core.dashboard.pages.explore.focus import Focus
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show
from gini_core.draw.bars import BARS, groupings_chart, groupings_with_tried, ranking_chart
from gini_core.draw.chart import Chart
from gini_core.draw.curve import curve_chart, curve_with_tried
from gini_core.model.condition import Condition, Grouping
from gini_core.model.cut import cut_of
from gini_core.search.groupings import MOST_LEVELS_TRIED_IN_FULL
from gini_core.search.ranking import FeatureBest
from gini_core.wording import fixed


def choose_feature(focus: Focus, name: str) -> None:
    current.change(node=focus.node.path, feature=name, tried=None)


def ranking(focus: Focus) -> None:
    if focus.inspected is None:
        show.say("There is no cut to score here. Click another node of the tree.", "soft")
        return
    ranked, measure = focus.node.ranked, MEASURE[focus.tree.settings.criterion]
    show.say(f"Each feature's lowest {measure}, and what it gains", "soft")
    chart = ranking_chart(ranked, focus.node.impurity, focus.inspected.name)
    show.chart(chart, "ranking", lambda name: choose_feature(focus, name))


def feature_selector(focus: Focus, chosen: FeatureBest) -> None:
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
            **current.bound("feature", chosen.name, lambda n: choose_feature(focus, n)),
        )
        show.say(how_to_read(chosen), "soft")


def how_to_read(chosen: FeatureBest) -> str:
    best = chosen.split.condition
    if not isinstance(best, Grouping):
        return "Hover for the counts; click to try a cut."
    tried = " tried" * (len(best.left + best.right) > MOST_LEVELS_TRIED_IN_FULL)
    which = (
        f"Best {BARS} of {chosen.cuts:,} groupings{tried}" if chosen.cuts > BARS else "Groupings"
    )
    return f"{which}; longer gains more. Click to try one."


def curve(focus: Focus, entry: FeatureBest, height: int = 340) -> None:
    tree, bench, node = focus.tree, focus.bench, focus.node
    ordered = entry.split.condition.column.is_float

    def draw() -> Chart:
        scored = bench.curve(tree, node, entry.name)
        if ordered:
            return curve_chart(bench.data, scored, entry.split, height)
        return groupings_chart(bench.data, scored, node.impurity)

    def try_cut(condition: Condition) -> None:
        current.change(node=node.path, feature=entry.name, tried=cut_of(condition))

    chart = bench.remember(("curve", node_key(tree, node.path), entry.name, height), draw)
    marked = focus.tried or (node.split if tree.nodes[node.path].forced else None)
    if marked and marked.condition.column.name == entry.name:
        word = "tried" if focus.tried else "forced"
        chart = (
            curve_with_tried(chart, marked, tree.settings.criterion, word)
            if ordered
            else groupings_with_tried(chart, marked.condition, word)
        )
    show.chart(chart, "curve", try_cut)
