"""Grow it yourself: the sidebar's table, one node at a time."""

from dataclasses import replace

import streamlit as st

from gini_core.analysis.explain.arithmetic import split_lines, work_sides
from gini_core.analysis.explain.node import node_label
from gini_core.analysis.explain.phrases import rows_and_contents
from gini_core.dashboard.pages.learn.answering import HINT, SOLUTION, help_button
from gini_core.dashboard.pages.learn.benches import SMALL_SAMPLE, too_large
from gini_core.dashboard.pages.learn.narrator import Narrator, lines
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import View, opening_view
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.errors import GiniError
from gini_core.lessons.answers import LONGEST_ANSWER
from gini_core.lessons.house_rules import scoring_rules
from gini_core.lessons.sapling import Sapling, grow_sapling
from gini_core.lessons.script import load_script
from gini_core.model.split import Split
from gini_core.wording import counted

_GROWN = "grown"  # the table and settings, the cuts made for them, and the last one's reply


def exercise(narrator: Narrator) -> None:
    _start_small()
    grown = sidebar.controls()
    if grown is None:
        return
    subject = (
        grown.bench.key,
        grown.tree.counts_column,
        grown.tree.weights_column,
        repr(grown.tree.settings),
    )
    if st.session_state.get(_GROWN, (None,))[0] != subject:
        st.session_state[_GROWN] = (subject, {}, "")
    _, made, reply = st.session_state[_GROWN]
    try:
        sapling = grow_sapling(grown.bench, grown.tree, made)
    except GiniError as refusal:
        too_large(refusal)
        return
    work, picture = st.container(key="grow").columns(2, gap="medium")
    with picture:
        tree_view(
            sapling.shown,
            "lesson",
            selected=sapling.node.path if sapling.node else None,
            height=460,
        )
    with work:
        with st.container():
            if reply:
                st.success(
                    f"{narrator.text(reply)} {show.plain(' '.join(sapling.newest_leaves()))}"
                )
        if sapling.node:
            _step(narrator, sapling, f"{hash(subject)}-{sapling.node.path}")
            return
        leaves = counted(len(sapling.whole.leaves), "leaf", "leaves")
        numbers = {"leaves": leaves, "cuts": counted(len(made), "cut")}
        narrator.tell("Done" if made else "Nothing to do", numbers)
        if made:
            st.button("Start again", on_click=st.session_state.pop, args=[_GROWN])


def _start_small() -> None:
    """The table that the app opens with is too large, so on arrival a small one stands in."""
    view = current.view()
    untouched = replace(view, lesson=None, seed=None) == opening_view(View.data)
    if untouched and not current.visit().notices and _GROWN not in st.session_state:
        current.choose_data(SMALL_SAMPLE)


def _step(narrator: Narrator, sapling: Sapling, name: str) -> None:
    tree, node = sapling.whole, sapling.node
    assert node
    where = (
        f"Split the node where {node_label(tree, node.path)}." if node.path else "Split the root."
    )
    show.finding([where, f"{rows_and_contents(tree.objective, tree.nodes[node.path].summary)}."])
    features = sapling.features()
    feature = st.pills(
        "Ask about",
        features,
        default=features[0],
        format_func=show.plain,
        required=True,
        key=f"asked-{name}",
    )
    with st.container(key="node-rows"):
        show.grid(*sapling.cells(feature))
    _attempt(narrator, sapling, sapling.cuts(feature), feature, name)
    asked = help_button(lambda: name)
    best = node.ranked[0]
    if asked >= HINT:
        narrator.know({"feature": show.plain(best.name)})
        st.info(f"{show.plain(' '.join(scoring_rules(tree)))} {narrator.text('Hint')}")
    if asked >= SOLUTION:
        show.finding(node.sentences)
        lines(split_lines(work_sides(tree.objective, best.split.sides), tree.objective.measure))


def _attempt(
    narrator: Narrator, sapling: Sapling, cuts: list[Split], feature: str, name: str
) -> None:
    with (
        st.form(f"attempt-{name}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        place = st.selectbox(
            "Cut",
            range(len(cuts)),
            format_func=lambda at: " | ".join(
                cuts[at].condition.words(left).removeprefix("is ") for left in (True, False)
            ),
            key=f"cut-{name}-{feature}",
        )
        typed = st.text_input(
            f"Its weighted {sapling.whole.objective.measure}",
            key=f"typed-{name}",
            max_chars=LONGEST_ANSWER,
            autocomplete="off",
        )
        checked = st.form_submit_button("Check", type="primary")
    with st.container(key="mark"):
        if checked:
            _reply(narrator, sapling, cuts[place], typed)


def _reply(narrator: Narrator, sapling: Sapling, split: Split, typed: str) -> None:
    try:
        result = sapling.mark(split, typed)
    except GiniError as refusal:
        show.refusal(refusal)
        return
    if result.section in ("Right", "Tie"):
        subject, *_ = st.session_state[_GROWN]
        st.session_state[_GROWN] = (subject, sapling.with_cut(split), result.section)
        st.rerun()
    own = result.section in narrator.script.sections
    script = narrator.script if own else load_script("marking")
    st.warning(script.section(result.section, result.numbers))
