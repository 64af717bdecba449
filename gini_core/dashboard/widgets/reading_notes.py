"""What reading decided or doubted, each with the button that reads it the other way."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from gini_core.analysis.progress import Report
from gini_core.dashboard.state import current, tables
from gini_core.dashboard.widgets import show, upload
from gini_core.table.table import Repair

# Each sentence, with the labels and actions of the buttons that follow it.
Notes = Mapping[str, Mapping[str, Callable[[], None]]]

_FIRST = 4  # notes shown before the rest are asked for


def repairs() -> Notes:
    notes: dict[str, dict[str, Callable[[], None]]] = {}
    for repair in current.table().repairs:
        notes.setdefault(repair.text, {})[repair.label] = partial(_make, repair)
    return notes


def on_landing(roles: Notes) -> None:
    """Shown once: on the page where a file arrived, until the visitor moves on."""
    if current.visit().just_read in (None, "data"):
        return
    notes = {**roles, **repairs()}
    for text in current.table().notes:
        notes.setdefault(text, {})
    box("How the file was read. The Data page keeps these notes.", notes)


def box(title: str, notes: Notes) -> None:
    if not notes:
        return
    texts = list(notes)
    with st.container(border=True, gap="xxsmall", key="reading-notes"):
        st.markdown(f":material/fact_check: **{title}**")
        for number, text in enumerate(texts[:_FIRST]):
            _line(number, text, notes[text])
        if rest := texts[_FIRST:]:
            more = st.expander(
                f"{len(rest):,} more", type="compact", key="more-notes", on_change="rerun"
            )
            with more, st.container(gap="xxsmall"):
                for number, text in enumerate(rest if more.open else (), _FIRST):
                    _line(number, text, notes[text])


def _line(number: int, text: str, actions: Mapping[str, Callable[[], None]]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"note-line-{number}"):
        st.text(text)
        for label, action in actions.items():
            words = f":primary[**{show.plain(label)}**]"
            st.button(words, f"note-{number}-{label}", on_click=action, type="tertiary")


def _make(repair: Repair) -> None:
    origin, page = current.origin(), current.visit().just_read

    def read(report: Report) -> None:
        tables.revise(replace(origin, **repair.applied_to(origin.options)), report)
        current.visit().just_read = page  # other doubts may remain

    upload.queue(read, "Nothing has changed.")
