"""The Data page: what the table holds, how it was read, and other ways to bring one."""

from dataclasses import replace

import streamlit as st

from gini_core.dashboard.pages.data import editor
from gini_core.dashboard.state import current
from gini_core.dashboard.state.own_table import Origin
from gini_core.dashboard.state.view import OWN
from gini_core.dashboard.widgets import show, sidebar, upload
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.home import HOME
from gini_core.table.overview import summarise
from gini_core.table.request import TYPE_CHOICES
from gini_core.table.samples import samples
from gini_core.wording import counted

_AUTOMATIC = "As read"
_HEADERS = {"Work it out": None, "Names the columns": True, "Is data": False}


def page() -> None:
    grown = sidebar.controls()
    table, view = current.table(), current.view()
    rows, columns = table.frame.shape
    with st.container(horizontal=True, vertical_alignment="center"):
        show.headline(table.name, [counted(rows, "row"), counted(columns, "column")])
        _paste()
        editor.new_table_control()
    if view.data == OWN:
        show.say(
            "Your table stays in this visit's memory. It is never saved or shown to others.", "soft"
        )
    else:
        sample = samples()[view.data]
        show.say(f"Source: {sample.credit} Licence: {sample.licence}.", "soft")
    editor.section(grown)
    st.subheader("Columns", anchor=False)
    _columns(grown)
    _reading_controls()
    if table.notes:
        st.subheader("What reading decided", anchor=False)
        show.items(table.notes)


def _paste() -> None:
    def use() -> None:
        if text := st.session_state["pasted"]:
            upload.offer(Origin("Pasted table", text.encode(errors="replace")))

    box = st.popover("Paste cells", icon=":material/content_paste:")
    with box, st.form("paste", border=False, clear_on_submit=False):
        st.text_area("Cells copied from a spreadsheet, with their header", height=200, key="pasted")
        st.form_submit_button("Use this table", type="primary", on_click=use)


def _columns(grown: Grown | None) -> None:
    table = current.table()
    if st.session_state.get("summary", ("",))[0] != table.key:
        st.session_state["summary"] = (table.key, summarise(table.frame))
    summary = st.session_state["summary"][1]
    target, features = sidebar.current_target(), set(grown.tree.settings.features if grown else ())

    def role(name: str) -> str:
        if name == target or name in features:
            return "target" if name == target else "feature"
        why = grown.bench.left_out.get(name) if grown else None
        return f"left out: {why}" if why else "not used"

    shown = summary.rename(columns=str.capitalize)
    shown.insert(2, "Role", summary["column"].map(role))
    st.dataframe(shown, hide_index=True, alt="Each column's type, blanks, values and role")


def _origin() -> Origin:
    own, view = current.visit().own, current.view()
    if own and view.data == OWN:
        return own.origin
    sample = samples()[view.data]
    return Origin(sample.title, (HOME / "data" / sample.file).read_bytes())


def _reading_controls() -> None:
    table, origin = current.table(), _origin()
    labels = {_AUTOMATIC: _AUTOMATIC, **TYPE_CHOICES}

    def retype(choice: str) -> None:
        types = {name: kind for name, kind in origin.types.items() if name != column}
        current.change(target=sidebar.current_target())
        if column == current.view().target:
            current.choose_target(column)
        types |= {} if choice == _AUTOMATIC else {column: choice}
        upload.offer(replace(origin, types=types), keep_settings=True)

    with st.container(horizontal=True):
        column = st.selectbox("Change the type of", table.frame.columns.tolist(), width=240)
        chosen = current.bound("column-type", origin.types.get(column, _AUTOMATIC), retype)
        st.selectbox("To", labels, format_func=labels.__getitem__, width=300, **chosen)
        if len(table.sheets) > 1:
            chosen = current.bound(
                "sheet",
                table.sheet,
                lambda sheet: upload.offer(Origin(origin.name, origin.content, sheet=sheet)),
            )
            st.selectbox("Sheet", table.sheets, width=200, **chosen)
        if current.view().data == OWN and isinstance(origin.content, bytes):
            now = next(label for label, header in _HEADERS.items() if header == origin.header)
            chosen = current.bound(
                "header",
                now,
                lambda label: upload.offer(replace(origin, header=_HEADERS[label], types={})),
            )
            st.selectbox("The first row", _HEADERS, width=200, **chosen)
