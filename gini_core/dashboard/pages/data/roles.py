"""Giving a column the role of counts or of weights."""

from functools import partial

import streamlit as st

from gini_core.analysis.progress import Report
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import NO_COUNTS
from gini_core.dashboard.widgets import upload
from gini_core.dashboard.widgets.reading_notes import Notes
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.table.defaults import default_counts, weight_candidates
from gini_core.table.roles import counts_in, weights_in

_PLACE = "roles"
_NONE = ""
_HELP = {
    "counts": "A row with a count of 5 is five cases, as in a table of frequencies.",
    "weights": "A row with a weight of 2 has twice the say, as in a survey, but is still one row.",
}
_CHECKS = {"counts": counts_in, "weights": weights_in}


def controls(numbers: list[str], grown: Grown | None) -> None:
    """`numbers` are the columns that hold numbers."""
    view, target = current.view(), current.target()
    now = {"counts": view.counts, "weights": view.weights}
    if grown:
        now["counts"] = grown.bench.data.counts_column
    if not set(numbers) - {target}:
        return
    with st.container(horizontal=True):
        for role, column in now.items():
            taken = {target, *now.values()} - {column}
            options = [_NONE, *(name for name in numbers if name not in taken)]
            shown = column if column in options else _NONE
            st.selectbox(
                f"Column of {role}",
                options,
                format_func=lambda name: name or "None",
                help=_HELP[role],
                width=240,
                **current.bound(role, shown, partial(_give, role)),
            )
    upload.refusal(_PLACE)


def advice(grown: Grown) -> Notes:
    """A role that a column's name suggests: the one that was given, or one that is offered."""
    bench, notes = grown.bench, {}
    if guessed := bench.guessed_counts:
        text = f"{guessed} is taken as counts: each row stands for that many cases."
        notes[text] = {"Count each row once": partial(_give, "counts", _NONE)}
    named = bench.remember("weight candidates", lambda: weight_candidates(bench.table.frame))
    free = [name for name in named if name not in bench.data.roles]
    if free and not bench.data.weights_column:
        text = f"{free[0]} may say how much each row should count, as in a survey."
        notes[text] = {"Use as weights": partial(_give, "weights", free[0])}
    return notes


def _give(role: str, column: str) -> None:
    def give(_: Report) -> None:
        frame, view, target = current.table().frame, current.view(), current.target()
        if column:
            _CHECKS[role](frame[column])
        nothing = NO_COUNTS if role == "counts" and default_counts(frame, target) else None
        current.change(target=target, **{role: column or nothing})
        if view.features is not None:
            current.change(features=tuple(name for name in view.features if name != column))

    upload.queue(give, f"The {role} were not changed.", _PLACE)
