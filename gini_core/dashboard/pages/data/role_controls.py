"""The controls for the columns of counts and of weights."""

from functools import partial

import streamlit as st

from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import upload
from gini_core.dashboard.widgets.role_notes import give_role
from gini_core.dashboard.widgets.sidebar import Grown

_PLACE = "roles"
_NONE = ""
_HELP = {
    "counts": "A row with a count of 5 is five cases, as in a table of frequencies.",
    "weights": "A row with a weight of 2 has twice the say, as in a survey, but is still one row.",
}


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
                **current.bound(role, shown, partial(give_role, role, place=_PLACE)),
            )
    upload.refusal(_PLACE)
