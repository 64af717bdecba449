"""The Data page: what the table holds, how it was read, and other ways to bring one."""

import streamlit as st

from gini_core.dashboard.pages.data import columns, editor, how_read
from gini_core.dashboard.state import current, tables
from gini_core.dashboard.state.own_table import Origin
from gini_core.dashboard.state.view import OWN
from gini_core.dashboard.widgets import reading_notes, role_notes, show, sidebar, upload
from gini_core.table.samples import samples
from gini_core.wording import counted


def page() -> None:
    grown = sidebar.controls()
    table, view = current.table(), current.view()
    rows, width = table.frame.shape
    with st.container(horizontal=True, vertical_alignment="center"):
        show.headline(table.name, [counted(rows, "row"), counted(width, "column")])
        _paste()
        editor.new_table_control()
        if view.data == OWN:
            _remove()
    if view.data == OWN:
        where = "Your table stays in this tab until you close it."
        show.say(f"{where} It is never saved on the server or shown to others.", "soft")
    else:
        sample = samples()[view.data]
        show.say(f"Source: {sample.credit} Licence: {sample.licence}.", "soft")
    with st.container(key="repairs"):
        if view.data == OWN:
            advice = role_notes.advice(grown.bench) if grown else {}
            reading_notes.box("Worth a check", {**advice, **reading_notes.repairs()})
    editor.section(grown)
    columns.section(grown)
    how_read.section()


def _paste() -> None:
    def use() -> None:
        if text := st.session_state["pasted"]:
            upload.offer(Origin("Pasted table", text.encode(errors="replace")))

    box = st.popover("Paste cells", icon=":material/content_paste:")
    with box, st.form("paste", border=False, clear_on_submit=False):
        st.text_area("Cells copied from a spreadsheet, with their header", height=200, key="pasted")
        st.form_submit_button("Use this table", type="primary", on_click=use)


def _remove() -> None:
    with st.popover("Remove", icon=":material/delete:"):
        st.write("This tab will forget the table, with its edits and cuts.")
        st.button("Remove the table", type="primary", on_click=tables.remove)
