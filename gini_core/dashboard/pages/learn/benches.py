"""The bundled tables as lessons use them, sharing Explore's remembered trees."""

from dataclasses import replace

import streamlit as st

from gini_core.analysis.workbench import Workbench, sample_workbench
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import View, opening_view
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.table.samples import samples

SMALL_SAMPLE = "loans"


def bench_of(key: str) -> Workbench:
    return sample_workbench(key, samples()[key].target, 0)


def start_small() -> None:
    """The table that the app opens with is too large to work by hand, so a small one stands in."""
    if replace(current.view(), lesson=None, seed=None) == opening_view(View.data):
        current.choose_data(SMALL_SAMPLE)


def too_large(refusal: GiniError) -> None:
    """Say why the sidebar's table cannot be worked by hand, and offer one that can."""
    st.info(show.plain(str(refusal)))
    label = f"Use a small sample: {samples()[SMALL_SAMPLE].title}"
    st.button(label, on_click=current.choose_data, args=[SMALL_SAMPLE])
