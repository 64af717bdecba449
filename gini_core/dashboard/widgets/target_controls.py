"""Choosing the target, and whether its numbers are classes, an amount or ranges."""

import streamlit as st

from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import MOST_RANGES, NO_COUNTS
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.model.encoding import kind_of
from gini_core.table.target import is_continuous

_FIRST_RANGES = 3
_RANGES = "ranges"


def choose() -> str:
    target, view, frame = current.target(), current.view(), current.table().frame
    chosen = current.bound("target", target, current.choose_target)
    st.selectbox("Target", frame.columns.tolist(), help="The column to predict.", **chosen)
    if kind_of(frame[target]) == "number":
        _treatment(target)
    if view.ranges:
        chosen = current.bound("ranges", view.ranges, lambda n: current.choose_target(target, n))
        st.slider("Ranges of the target", 2, MOST_RANGES, **chosen)
    return target


def _treatment(target: str) -> None:
    view = current.view()
    usual = "amount" if is_continuous(current.table().frame[target]) else "classes"
    now = _RANGES if view.ranges else view.target_as or usual

    def treat(way: str) -> None:
        if way == _RANGES:
            current.choose_target(target, _FIRST_RANGES)
        else:
            current.choose_target(target, target_as=None if way == usual else way)

    ways = ["amount", _RANGES] if usual == "amount" else ["classes", "amount"]
    st.segmented_control(
        "Treat the target as",
        list(dict.fromkeys([*ways, now])),
        format_func=str.capitalize,
        required=True,
        label_visibility="collapsed",
        width="stretch",
        **current.bound("target-as", now, treat),
    )
    if now == "amount":
        show.say("Gini counts classes, and an amount has none, so cuts lower its variance.", "soft")


def explain(target: str, problem: GiniError) -> None:
    """Why there is no tree for this target and these roles, and the ways out."""
    view, series = current.view(), current.table().frame[target]
    if kind_of(series) == "date" and is_continuous(series) and not view.ranges:
        advice = "Cut them into ranges, such as early and late, or choose another target."
        st.info(show.plain(f"{target} holds dates, too many to serve as classes. {advice}"))
        label, arguments = f"Cut into {_FIRST_RANGES} ranges", (target, _FIRST_RANGES)
        st.button(label, type="primary", on_click=current.choose_target, args=arguments)
        return
    show.refusal(problem)
    if view.ranges or view.target_as:
        st.button("Use the target as it is", on_click=current.choose_target, args=(target,))
    if view.counts or view.weights:
        no_roles = {"counts": NO_COUNTS, "weights": None}
        st.button("Use no counts or weights", on_click=current.change, kwargs=no_roles)
