"""Editing a small table in place, or typing one from nothing, beside its tree."""

from dataclasses import dataclass, replace

import pandas as pd
import streamlit as st

from gini_core.dashboard.state import current
from gini_core.dashboard.state.own_table import Origin, as_cells, read_own
from gini_core.dashboard.state.view import OWN
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.errors import GiniError

_MOST_ROWS, _MOST_COLUMNS = 1_000, 40
_PREVIEW_CELLS = 20_000
_EMPTY_ROWS = 10


@dataclass
class Draft:
    """The editor's starting cells stay fixed while it is open; Streamlit holds the edits."""

    origin: Origin
    cells: pd.DataFrame  # as last seen
    table_key: str  # of the table that it stands for
    key: str
    is_new: bool = False


def new_table_control() -> None:
    def start() -> None:
        names = [name.strip() for name in st.session_state["new-columns"].split(",")]
        names = list(dict.fromkeys(filter(None, names)))[:_MOST_COLUMNS] or ["x", "class"]
        cells = pd.DataFrame("", index=range(_EMPTY_ROWS), columns=names, dtype="str")
        _begin(Origin("Typed table", cells), is_new=True)

    with st.popover("Type a new table", icon=":material/edit:"), st.form("new", border=False):
        label = "Column names, separated by commas, with the class last"
        st.text_input(label, "size, colour, class", key="new-columns")
        st.form_submit_button("Start typing", type="primary", on_click=start)


def section(grown: Grown | None) -> None:
    frame, draft = current.table().frame, _draft()
    if draft is None:
        shown = frame.head(_PREVIEW_CELLS // frame.shape[1] + 1)
        part = f"The first {len(shown):,} rows. " * (len(shown) < len(frame))
        limit = f"{_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns"
        show.say(f"{part}Tables of up to {limit} can be edited here.", "soft")
        show.rows(shown, "The first rows of the table")
        return
    cells, picture = st.columns(2, gap="medium")
    with cells:
        show.say("Change a cell, or add rows at the bottom, and the tree follows.", "soft")
        assert isinstance(draft.origin.content, pd.DataFrame)
        edited = st.data_editor(
            draft.origin.content,
            num_rows="dynamic",
            hide_index=True,
            height=390,
            placeholder="",
            key=draft.key,
            alt="The table's cells, which can be edited",
        ).fillna("")
        if not edited.equals(draft.cells):
            _take(draft, edited)
    with picture:
        if draft.is_new:
            st.info("Fill in a few rows, and their tree appears here.")
        elif grown:
            tree_view(grown.tree, "data", height=390)


def _draft() -> Draft | None:
    table, own = current.table(), current.visit().own
    draft: Draft | None = st.session_state.get("draft")
    if draft and draft.table_key == table.key and (draft.is_new or draft.key in st.session_state):
        return draft
    if len(table.frame) > _MOST_ROWS or table.frame.shape[1] > _MOST_COLUMNS:
        return None
    if own and current.view().data == OWN and isinstance(own.origin.content, pd.DataFrame):
        return _begin(own.origin)
    return _begin(replace(as_cells(table), name=f"{table.name}, edited"))


def _begin(origin: Origin, is_new: bool = False) -> Draft:
    assert isinstance(origin.content, pd.DataFrame)
    st.session_state["drafts"] = number = st.session_state.get("drafts", 0) + 1
    draft = Draft(origin, origin.content, current.table().key, f"cells-{number}", is_new)
    st.session_state["draft"] = draft
    return draft


def _take(draft: Draft, edited: pd.DataFrame) -> None:
    try:
        own = read_own(replace(draft.origin, content=edited.reset_index(drop=True)))
    except GiniError as refusal:
        show.refusal(refusal)
        return
    target = edited.columns[-1] if draft.is_new else sidebar.current_target()
    current.adopt(own, keep_settings=not draft.is_new)
    current.change(target=target if draft.is_new else current.view().target or target)
    draft.cells, draft.table_key, draft.is_new = edited, own.table.key, False
    st.rerun()
