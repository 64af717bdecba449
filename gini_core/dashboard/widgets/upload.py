"""Taking in a visitor's file."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gini_core.dashboard.state import address, current
from gini_core.dashboard.state.own_table import Origin, read_own
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.table.limits import MB, Limits

_FIRST_NOTES = 4


def uploader(label: str, key: str, most_bytes: int | None = None) -> Origin | None:
    """A file, on the one run after it arrives. The caller then reruns, which empties the box."""
    turn = st.session_state.get(f"{key}-turn", 0)
    most = most_bytes or Limits.for_dashboard().upload_bytes
    file = st.file_uploader(label, key=f"{key}-{turn}", max_upload_size=-(-most // MB))
    if file is None:
        return None
    st.session_state[f"{key}-turn"] = turn + 1
    # Streamlit would hold every file of a visit until the visitor leaves.
    if context := get_script_run_ctx():
        files = context.uploaded_file_mgr
        getattr(files, "remove_file", lambda *_: None)(context.session_id, file.file_id)
    return Origin(file.name, file.getvalue())


def offer(origin: Origin, keep_settings: bool = False) -> None:
    """Queue a table for `read_offered`. It survives a rerun that interrupts the reading."""
    st.session_state["offered"] = (origin, keep_settings)


def _first_notes() -> None:
    """What reading decided, shown until the next change so that none of it goes unseen."""
    notes = current.table().notes
    if current.visit().just_read and notes and current.visit().page != "data":
        lines = [f"- {show.plain(note)}" for note in notes[:_FIRST_NOTES]]
        more = f"all {len(notes)} notes" if len(notes) > _FIRST_NOTES else "these notes"
        st.info("\n".join([f"How the file was read. The Data page keeps {more}.", *lines]))


def read_offered() -> None:
    """Switch to the offered table. If it cannot be read, everything stays as it was."""
    _first_notes()
    with show.progress() as report:
        if "offered" not in st.session_state:
            return
        origin, keep_settings = st.session_state["offered"]
        awaited = current.visit().awaited
        try:
            current.adopt(read_own(origin, report), keep_settings)
        except GiniError as refusal:
            del st.session_state["offered"]
            message = f"{origin.name} was not loaded, and nothing has changed. {refusal}"
            st.error(show.plain(message), icon=":material/error:")
            return
        del st.session_state["offered"]
    current.visit().just_read = not keep_settings
    if awaited and not keep_settings:
        address.resume_awaited(awaited)
    st.rerun()
