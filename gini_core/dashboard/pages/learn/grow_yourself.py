"""Grow it yourself: the sidebar's table, one node at a time."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from gini_core.analysis.explain.arithmetic import split_lines, work_sides
from gini_core.analysis.explain.inspection import node_label
from gini_core.analysis.explain.phrases import rows_and_contents
from gini_core.dashboard.pages.learn.answering import HINT, SOLUTION, help_button
from gini_core.dashboard.pages.learn.benches import start_small, too_large
from gini_core.dashboard.pages.learn.narrator import Narrator, lines
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.errors import GiniError
from gini_core.lessons.answers import LONGEST_ANSWER
from gini_core.lessons.instructions import scoring_rules
from gini_core.lessons.learner_tree import LearnerTree, grow_so_far
from gini_core.lessons.script import load_script
from gini_core.model.settings import Forced
from gini_core.model.split import Split
from gini_core.wording import counted

_PROGRESS = "grown"


@dataclass
class Progress:
    subject: Hashable  # the table and its settings
    made: Mapping[str, Forced] = field(default_factory=dict)
    reply: str = ""  # the section of grow.md that greeted the latest cut
    attempt: str = field(default_factory=lambda: uuid4().hex)  # keeps old typing and hints away


def exercise(narrator: Narrator) -> None:
    if _PROGRESS not in st.session_state and not current.visit().notices:
        start_small()
    grown = sidebar.controls()
    if grown is None:
        return
    tree = grown.tree
    subject = (grown.bench.key, tree.counts_column, tree.weights_column, repr(tree.settings))
    progress: Progress | None = st.session_state.get(_PROGRESS)
    if progress is None or progress.subject != subject:
        progress = st.session_state[_PROGRESS] = Progress(subject)
    try:
        growing = grow_so_far(grown.bench, tree, progress.made)
    except GiniError as refusal:
        too_large(refusal)
        return
    given, work = st.columns([2, 3], gap="medium")
    if growing.node is None:
        with given:
            _done(narrator, growing, progress)
    else:
        name = f"{progress.attempt}-{growing.node.path}"
        with given:
            feature = _node(growing, name)
        with work:
            _attempt(narrator, growing, progress, feature, name)
    with work:
        marked = growing.node.path if growing.node else None
        tree_view(growing.shown, "lesson", selected=marked, height=400)
        if growing.node:
            _help(narrator, growing, name)


def _node(growing: LearnerTree, name: str) -> str:
    """Show the rows to be split, and return the feature that the learner is looking at."""
    tree, node = growing.whole, growing.node
    assert node
    where = f"the node where {node_label(tree, node.path)}" if node.path else "the root"
    held = rows_and_contents(tree.objective, tree.nodes[node.path].summary)
    show.finding([f"Split {where}.", f"{held}."])
    features = growing.features()
    feature = st.pills(
        "Ask about",
        features,
        default=features[0],
        format_func=show.plain,
        required=True,
        key=f"asked-{name}",
        wrap=True,
    )
    with st.container(key="node-rows"):
        show.grid(*growing.cells(feature))
    return feature


def _attempt(
    narrator: Narrator, growing: LearnerTree, progress: Progress, feature: str, name: str
) -> None:
    cuts = growing.cuts(feature)
    sides = [
        " | ".join(cut.condition.words(left).removeprefix("is ") for left in (True, False))
        for cut in cuts
    ]
    with (
        st.form(f"attempt-{name}", border=False),
        st.container(key="attempt", horizontal=True, vertical_alignment="bottom"),
    ):
        place = st.selectbox(
            f"Cut of {show.plain(feature)}",
            range(len(cuts)),
            format_func=sides.__getitem__,
            key=f"cut-{name}-{feature}",
        )
        typed = st.text_input(
            f"Its weighted {growing.whole.objective.measure}",
            key=f"typed-{name}",
            max_chars=LONGEST_ANSWER,
            autocomplete="off",
        )
        checked = st.form_submit_button("Check", type="primary")
    with st.container(key="mark"):
        if checked:
            progress.reply = ""
            _check(narrator, growing, progress, cuts[place], typed)
        else:
            _praise(narrator, growing, progress)


def _check(
    narrator: Narrator, growing: LearnerTree, progress: Progress, split: Split, typed: str
) -> None:
    try:
        result = growing.mark(split, typed)
    except GiniError as refusal:
        show.refusal(refusal)
        return
    if result.section in ("Right", "Tie"):
        progress.made, progress.reply = growing.with_cut(split), result.section
        st.rerun()
    is_own = result.section in narrator.script.sections
    script = narrator.script if is_own else load_script("marking")
    st.warning(script.section(result.section, result.numbers))


def _praise(narrator: Narrator, growing: LearnerTree, progress: Progress) -> None:
    if progress.reply:
        leaves = show.plain(" ".join(growing.newest_leaves()))
        st.success(f"{narrator.text(progress.reply)} {leaves}")


def _help(narrator: Narrator, growing: LearnerTree, name: str) -> None:
    tree, node = growing.whole, growing.node
    assert node
    asked, best = help_button(lambda: name), node.ranked[0]
    if asked >= HINT:
        narrator.know({"feature": show.plain(best.name)})
        st.info(f"{show.plain(' '.join(scoring_rules(tree)))} {narrator.text('Hint')}")
    if asked >= SOLUTION:
        show.finding(node.sentences)
        lines(split_lines(work_sides(tree.objective, best.split.sides), tree.objective.measure))


def _done(narrator: Narrator, growing: LearnerTree, progress: Progress) -> None:
    if not progress.made:
        narrator.tell("Nothing to do")
        return
    _praise(narrator, growing, progress)
    leaves = counted(len(growing.whole.leaves), "leaf", "leaves")
    narrator.tell("Done", {"leaves": leaves, "cuts": counted(len(progress.made), "cut")})
    st.button("Start again", on_click=st.session_state.pop, args=[_PROGRESS])
