"""Two steps ahead, in the What if tab: the first cut that greed may have missed."""

from functools import partial

import streamlit as st

from gini_core.analysis.explain.branch import same_cut
from gini_core.analysis.explain.foresight import ahead_sentences, greed_was_right
from gini_core.analysis.workbench import node_key
from gini_core.dashboard.pages.explore import charts, what_if
from gini_core.dashboard.pages.explore.focus import Focus
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import DEEPEST
from gini_core.dashboard.widgets import show
from gini_core.draw.ahead import ahead_chart
from gini_core.draw.chart import Chart
from gini_core.search.look_ahead import LookAhead


def section(focus: Focus) -> None:
    tree, node, bench = focus.tree, focus.node, focus.bench
    if not node.ranked:
        return
    with st.container(border=True, gap="xsmall"):
        if not _request(focus):
            return
        with show.progress() as report:
            found = bench.look_ahead(tree, node.path, report)
        show.finding(ahead_sentences(tree.objective, found))
        if not greed_was_right(found):
            _force(focus, found)

        def draw() -> Chart:
            curve = bench.curve(tree, node, found.condition.column.name)
            return ahead_chart(curve, tree.settings, found)

        key = ("ahead-chart", node_key(tree, node.path), tree.settings.features, found.cut)
        show.chart(bench.remember(key, draw), "ahead", partial(charts.try_cut, focus))


def _request(focus: Focus) -> bool:
    """Whether it has been asked for. Switching it off abandons a search that is running."""

    def switch(on: bool) -> None:
        current.change(node=focus.node.path, ahead=on)

    asked = current.view().ahead
    st.toggle("Look two steps ahead", **current.bound("look-ahead", asked, switch))
    show.say(
        "The search is greedy: it takes the cut that is best now. Would another first cut end "
        "better, once each side has made its own best cut?",
        "soft",
    )
    return asked


def _force(focus: Focus, found: LookAhead) -> None:
    tree, node = focus.tree, focus.node
    branch, depth = tree.branches.get(node.path), tree.settings.max_depth
    if branch and same_cut(focus.bench.data, node.rows, branch.condition, found.condition):
        show.say("This node now makes that cut. Validate shows how the tree holds up.", "soft")
        return
    needed = len(node.path) + 2
    too_shallow = depth is not None and depth < needed

    def force() -> None:
        if too_shallow:
            current.change(depth=needed if needed <= DEEPEST else None)
        what_if.force_at(tree, {node.path: found.cut})

    label = "Force this first cut, and grow deeper" if too_shallow else "Force this first cut"
    st.button(label, type="primary", on_click=force)
