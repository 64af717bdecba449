"""Trying a cut, forcing it, and comparing the result with the automatic tree."""

from dataclasses import replace

import streamlit as st

from gini_core.analysis.explain.comparison import compare_trees, tried_sentence
from gini_core.analysis.explain.node import same_prediction
from gini_core.dashboard.pages.explore.focus import Focus
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.model.condition import Grouping, level_name
from gini_core.model.cut import Cut, cut_of
from gini_core.model.settings import Forced
from gini_core.model.threshold import typed_number
from gini_core.model.tree import Tree, lineage
from gini_core.search.ranking import FeatureBest


def force_at(tree: Tree, cuts: dict[str, Cut | None]) -> None:
    added = {path: Forced(cut, lineage(tree.nodes, path)) for path, cut in cuts.items()}
    current.force({**current.view().forced, **added})


def comparison(grown: Grown) -> None:
    """Beside the tree, once something has been forced."""
    tree, bench = grown.tree, grown.bench
    if not tree.settings.forced:
        return
    with st.container(width=270, border=True, key="comparison"):
        with show.progress() as report:
            automatic = bench.tree(replace(tree.settings, forced={}), report)
        key = ("comparison", repr(tree.settings))
        rows, sentence = bench.remember(key, lambda: compare_trees(bench.data, tree, automatic))
        show.grid(["", "Yours", "Automatic"], rows)
        show.say(sentence)
        with st.container(horizontal=True):
            _undo_button("undo")
            st.button("Reset", icon=":material/restart_alt:", on_click=current.force, args=({},))


def tried_bar(focus: Focus) -> None:
    """Under the curve: the tried cut and the button that forces it, or an offer to merge."""
    tree, path = focus.tree, focus.node.path
    with st.container(horizontal=True, vertical_alignment="center"):
        if focus.refusal:
            show.refusal(focus.refusal)
        elif focus.tried:
            too_deep = len(path) == tree.settings.max_depth
            remedy = " Raise the max depth to force it here." * too_deep
            if tree.settings.alpha and not too_deep:
                remedy = " Pruning is on, and may remove it once it is forced."
            show.say(tried_sentence(tree, focus.node, focus.tried) + remedy, "lead")
            cuts = {path: cut_of(focus.tried.condition)}
            st.button(
                "Force this cut",
                type="primary",
                disabled=too_deep,
                on_click=force_at,
                args=(tree, cuts),
            )
        elif same_prediction(tree, path):
            st.button("Merge the two leaves", on_click=force_at, args=(tree, {path: None}))
        if focus.refusal or focus.tried:
            st.button("Clear", on_click=current.change, kwargs={"tried": None})


def tab(focus: Focus) -> None:
    tree, path = focus.tree, focus.node.path
    st.write("Try any cut at this node, then force it: the tree grows again below it.")
    if focus.inspected:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            condition = focus.inspected.split.condition
            if isinstance(condition, Grouping):
                _pick_levels(focus, condition)
            else:
                _type_threshold(focus, focus.inspected)
    with st.container(horizontal=True):
        if path in tree.branches:
            st.button("Make this node a leaf", on_click=force_at, args=(tree, {path: None}))
        if path in current.view().forced:
            others = {at: choice for at, choice in current.view().forced.items() if at != path}
            st.button("Let the search decide here", on_click=current.force, args=(others,))
        if current.visit().undo and not tree.settings.forced:
            _undo_button("undo-reset")


def _undo_button(key: str) -> None:
    st.button("Undo", icon=":material/undo:", key=key, on_click=current.undo)


def _tried_on(focus: Focus, name: str) -> Cut | None:
    view = current.view()
    here = view.tried and view.tried.feature == name and view.node == focus.node.path
    return view.tried if here else None


def _try(focus: Focus, name: str, cut: Cut | None) -> None:
    current.change(node=focus.node.path, feature=name, tried=cut)


def _type_threshold(focus: Focus, entry: FeatureBest) -> None:
    name, column = entry.name, entry.split.condition.column
    cut = _tried_on(focus, name)
    text = "" if cut is None or cut.threshold is None else str(cut.threshold).removesuffix(".0")

    def typed(text: str) -> None:
        text = typed_number(text)
        _try(focus, name, Cut(name, text) if text else None)

    st.text_input(
        show.plain(f"Go left when {name} is at most"),
        placeholder="2024-12-31" if column.kind == "date" else "Type a number",
        max_chars=40,
        width=330,
        **current.bound("typed-threshold", text, typed),
    )
    if len(focus.bench.data.feature(name).orders) == 1:
        return
    if cut and focus.tried and (side := cut_of(focus.tried.condition).blanks):
        chosen = current.bound(
            "blanks", side, lambda to: _try(focus, name, replace(cut, blanks=to))
        )
        st.segmented_control("Blanks go", ["left", "right"], required=True, **chosen)
    st.button("Try blank against not blank", on_click=_try, args=(focus, name, Cut(name)))


def _pick_levels(focus: Focus, best: Grouping) -> None:
    name = best.column.name
    levels = {level_name(level): level for level in best.levels(True) + best.levels(False)}
    cut = _tried_on(focus, name)
    picked = [label for label, level in levels.items() if cut and level in (cut.levels or ())]

    def choose(labels: list[str]) -> None:
        _try(focus, name, Cut(name, levels=tuple(levels[n] for n in labels)) if labels else None)

    st.multiselect(
        show.plain(f"Go left when {name} is"),
        sorted(levels),
        placeholder="Choose levels",
        **current.bound("picked-levels", picked, choose),
    )
