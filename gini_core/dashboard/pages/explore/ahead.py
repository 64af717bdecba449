"""Two steps ahead: asked for in the What if tab, and answered beside the curve."""

from dataclasses import replace

import streamlit as st

from gini_core.analysis.explain.branch import same_cut
from gini_core.analysis.explain.foresight import ahead_sentences, greed_was_right
from gini_core.dashboard.pages.explore import what_if
from gini_core.dashboard.pages.explore.focus import Focus
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import DEEPEST
from gini_core.dashboard.widgets import show
from gini_core.search.look_ahead import LookAhead

_JUST_ASKED = "just-asked-ahead"
# The switch is below the curve, and on a phone far below it.
_SCROLL = "<script>document.querySelector('.st-key-finding').scrollIntoView()</script>"


def switch(focus: Focus) -> None:
    def turn(on: bool) -> None:
        st.session_state[_JUST_ASKED] = on
        current.change(node=focus.node.path, feature=None, tried=None, ahead=on)

    if not focus.node.ranked:
        return
    with st.container(border=True, gap="xsmall"):
        st.toggle("Look two steps ahead", **current.bound("look-ahead", current.view().ahead, turn))
        show.say(
            "The search is greedy: it takes the cut that is best now. Would another first cut end "
            "better, once each side has made its own best cut?",
            "soft",
        )


def answer(focus: Focus) -> LookAhead | None:
    """Search, if that has been asked for, and say what was found."""
    if not (current.view().ahead and focus.node.ranked):
        return None
    with st.container(border=True, gap="xsmall"):
        words = st.container(gap=None)
        with st.container(horizontal=True, vertical_alignment="center"):
            forcing = st.empty()
            # Drawn before the search, which a press of it abandons.
            st.button("Stop looking ahead", on_click=current.change, kwargs={"ahead": False})
            if st.session_state.pop(_JUST_ASKED, False):
                st.html(_SCROLL, width="content", unsafe_allow_javascript=True)
    with words:
        with show.progress() as report:
            found = focus.bench.look_ahead(focus.tree, focus.node.path, report)
        show.finding(ahead_sentences(focus.tree.objective, found))
    if not greed_was_right(found):
        with forcing:
            _force(focus, found)
    return found


def turned_to(focus: Focus, found: LookAhead | None) -> Focus:
    """Inspecting the feature of the cut that was found, unless the visitor has chosen another."""
    if found is None or current.view().feature or current.view().tried:
        return focus
    entry = next(entry for entry in focus.node.ranked if entry.name == found.cut.feature)
    return replace(focus, inspected=entry)


def _force(focus: Focus, found: LookAhead) -> None:
    tree, node = focus.tree, focus.node
    branch, depth = tree.branches.get(node.path), tree.settings.max_depth
    if branch and same_cut(focus.bench.data, node.rows, branch.condition, found.condition):
        show.say("This node now makes that cut.", "soft")
        return
    needed = len(node.path) + 2
    too_shallow = depth is not None and depth < needed

    def force() -> None:
        if too_shallow:
            current.change(depth=needed if needed <= DEEPEST else None)
        what_if.force_at(tree, {node.path: found.cut})

    label = "Force this first cut, and grow deeper" if too_shallow else "Force this first cut"
    st.button(label, type="primary", on_click=force)
