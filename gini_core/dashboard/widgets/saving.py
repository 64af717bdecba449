"""A download that depends on a box beside its button.

`st.download_button` gives the previous run's file, without what was typed but not yet entered.
An ordinary button starts a run that has it, and that run hands the browser the file.
"""

from uuid import uuid4

import streamlit as st

from gini_core.dashboard.widgets import show


def save_text(name: str, text: str, *, now: bool) -> None:
    """Call on every run, with `now` set to whether the button was pressed."""
    file = {"name": name, "text": text, "press": uuid4().hex} if now else None
    script = st.components.v2.component("save_text", js=show.asset("save_text.js"))
    script(key="save-text", data=file, height=0)
