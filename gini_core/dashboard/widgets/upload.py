"""Taking in a visitor's file, and reading it where progress can be shown."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from gini_core.analysis.progress import Report
from gini_core.dashboard import compat
from gini_core.dashboard.state import current, tables
from gini_core.dashboard.state.own_table import Origin
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.table.limits import MB, Limits

TOP = "top"  # of the page, as the place for a refusal


class _Queued(NamedTuple):
    read: Callable[[Report], None]
    failure: str  # what to say before the reason
    place: str


def uploader(label: str, key: str, most_bytes: int | None = None) -> Origin | None:
    """A file, on the one run after it arrives. The caller then reruns, which empties the box."""
    turn = st.session_state.get(f"{key}-turn", 0)
    most = most_bytes or Limits.for_dashboard().upload_bytes
    file = st.file_uploader(label, key=f"{key}-{turn}", max_upload_size=-(-most // MB))
    if file is None:
        return None
    st.session_state[f"{key}-turn"] = turn + 1
    compat.release_upload(file)
    return Origin(file.name, file.getvalue())


def offer(origin: Origin, failure: str = "", place: str = TOP) -> None:
    """Queue a table that has just arrived."""

    def read(report: Report) -> None:
        tables.take(origin, report)
        current.visit().just_read = current.visit().page

    queue(read, failure or f"{origin.name} was not loaded, and nothing has changed.", place)


def offer_again(origin: Origin, failure: str, place: str = TOP) -> None:
    """Queue another reading of the table on screen."""
    queue(partial(tables.revise, origin), failure, place)


def queue(read: Callable[[Report], None], failure: str, place: str = TOP) -> None:
    """Leave a reading for `read_queued`. It survives a rerun that interrupts it."""
    st.session_state["queued"] = _Queued(read, failure, place)


def read_queued() -> None:
    with show.progress() as report:
        queued: _Queued | None = st.session_state.get("queued")
        try:
            if queued:
                queued.read(report)
                del st.session_state["queued"]
                st.rerun()
        except GiniError as reason:
            assert queued
            del st.session_state["queued"]
            st.session_state[f"refused-{queued.place}"] = GiniError(f"{queued.failure} {reason}")
    refusal(TOP)


def refusal(place: str) -> None:
    """Why the reading that was queued for this place failed, if it just did."""
    if reason := st.session_state.pop(f"refused-{place}", None):
        show.refusal(reason)
