"""Editing a small table in place, or typing one from nothing, beside its tree."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from gini_core.dashboard.state import current, tables
from gini_core.dashboard.state.own_table import Edits, Origin, cells_origin, typed_cells
from gini_core.dashboard.state.view import OWN
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.errors import GiniError
from gini_core.table.cells import cells_of

_MOST_ROWS, _MOST_COLUMNS = 1_000, 40
_PREVIEW_CELLS = 20_000
_EMPTY_ROWS = 10


@dataclass
class Draft:
    """The editor's starting cells stay fixed while it is open; Streamlit holds the changes."""

    cells: pd.DataFrame  # under the row numbers of `Edits`
    earlier: Edits  # that led to those cells
    table_key: str  # of the table that it stands for
    new: Origin | None = None  # a table to be typed, until it has a row
    refusal: GiniError | None = None
    # Never used twice, or a browser that reconnects would make its old changes again.
    key: str = field(default_factory=lambda: f"cells-{uuid4().hex}")

    def edits(self, changes: dict[str, Any]) -> Edits:
        """The earlier edits, then the `changes` that Streamlit's editor reports."""
        edits, rows = dict(self.earlier), self.cells.index.tolist()
        places = {name: place for place, name in enumerate(self.cells.columns)}

        def texts(cells: dict[str, str | None]) -> dict[int, str]:
            return {places[name]: text or "" for name, text in cells.items() if name in places}

        first_new = max([*rows, *edits], default=-1) + 1
        for position, cells in changes["edited_rows"].items():
            row = rows[int(position)]
            edits[row] = {**(edits.get(row) or {}), **texts(cells)}
        edits |= dict(enumerate(map(texts, changes["added_rows"]), first_new))
        return edits | {rows[position]: None for position in changes["deleted_rows"]}


def new_table_control() -> None:
    def start() -> None:
        names = [name.strip() for name in st.session_state["new-columns"].split(",")]
        names = list(dict.fromkeys(filter(None, names)))[:_MOST_COLUMNS] or ["x", "class"]
        origin = cells_origin("Typed table", {name: [""] * _EMPTY_ROWS for name in names})
        st.session_state["draft"] = Draft(typed_cells(origin), {}, current.table().key, origin)

    with st.popover("Type a new table", icon=":material/edit:"), st.form("new", border=False):
        label = "Column names, separated by commas, with the class last"
        st.text_input(label, "size, colour, class", key="new-columns")
        st.form_submit_button("Start typing", type="primary", on_click=start)


def section(grown: Grown | None) -> None:
    draft = _draft()
    if draft is None:
        _preview()
        return
    cells, picture = st.columns(2, gap="medium")
    with cells:
        show.say("Change a cell, or add rows at the bottom, and the tree follows.", "soft")
        st.data_editor(
            draft.cells.reset_index(drop=True),
            num_rows="dynamic",
            hide_index=True,
            height=390,
            placeholder="",
            key=draft.key,
            on_change=_take,
            args=(draft,),
            alt="The table's cells, which can be edited",
        )
    with picture:
        if draft.refusal:
            show.refusal(draft.refusal)
        elif draft.new:
            st.info("Fill in a few rows, and their tree appears here.")
        elif grown:
            tree_view(grown.tree, "data", height=390)


def _preview() -> None:
    frame = current.table().frame
    shown = frame.head(_PREVIEW_CELLS // frame.shape[1] + 1)
    limit = f"Tables of up to {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns can be edited here."
    is_part = len(shown) < len(frame)
    show.say(f"The first {len(shown):,} rows. {limit}" if is_part else limit, "soft")
    show.rows(shown, "The first rows of the table")


def _draft() -> Draft | None:
    table, own = current.table(), current.visit().own
    draft: Draft | None = st.session_state.get("draft")
    if draft and draft.table_key == table.key and (draft.new or draft.key in st.session_state):
        return draft
    if len(table.frame) > _MOST_ROWS or table.frame.shape[1] > _MOST_COLUMNS:
        return None
    if own and current.view().data == OWN and own.cells is not None:
        draft = Draft(own.cells, own.origin.edits, table.key)
    else:
        draft = Draft(cells_of(table), {}, table.key)
    st.session_state["draft"] = draft
    return draft


def _take(draft: Draft) -> None:
    edits = draft.edits(st.session_state[draft.key])
    try:
        if draft.new:
            tables.take(replace(draft.new, edits=edits))
            current.choose_target(current.table().frame.columns[-1])
        else:
            tables.revise(replace(current.origin(), edits=edits))
    except GiniError as refusal:
        draft.refusal = refusal
        return
    draft.table_key, draft.new, draft.refusal = current.table().key, None, None
