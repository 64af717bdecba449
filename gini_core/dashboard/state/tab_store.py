"""The shelf's copy in the visitor's own tab, which outlives a reload or a lost connection.

assets/tab_store.js is the other half. It is sent the list of tables on every run, and each file
once. It answers with what it holds when it meets a new visit, and asks for a file that it missed.
"""

import re
from dataclasses import replace

import streamlit as st
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from gini_core.dashboard.state import current
from gini_core.dashboard.state.opened_tree import from_kept
from gini_core.dashboard.state.packing import compress, expand
from gini_core.dashboard.state.shelf import ID_PATTERN, MOST_TABLES, Entry, Shelf, checksum, file_of
from gini_core.dashboard.state.which_tree import KEPT
from gini_core.dashboard.widgets import show
from gini_core.table.limits import MB
from gini_core.wording import quoted

_KEY = "tab-store"
_LONGEST_TEXT = 5_000_000  # browsers give a tab about this many characters
_MOST_BYTES = 20 * MB  # before compression
_ENTRIES = TypeAdapter(list[Entry])


class _Held(BaseModel):
    tables: str
    files: dict[str, str] = Field(max_length=MOST_TABLES + 1)  # and an opened tree


def sync(must_answer: bool) -> None:
    """Call once on each run. Unless it must answer, a tab that holds nothing stays silent."""
    visit = current.visit()
    contents = {file_of(o.id): o.content for o in visit.shelf.present() if not o.launched}
    if visit.opened and not visit.opened.launched:
        contents[KEPT] = visit.opened.kept
    data = {
        "visit": visit.token,
        "heard": visit.heard,
        "mustAnswer": must_answer,
        "tables": listing(visit.shelf),
        "needed": list(contents),
        "files": {key: _as_text(each) for key, each in contents.items() if key not in visit.sent},
    }
    # Registering is idempotent, and belongs to the running server rather than to this module.
    store = st.components.v2.component("tab_store", js=show.asset("tab_store.js"))
    store(key=_KEY, data=data, on_held_change=_take_back, on_missed_change=_send_again)
    visit.sent = set(contents)


def listing(shelf: Shelf) -> str:
    """Everything but the files themselves."""
    entries = list(shelf.entries.values())
    return _ENTRIES.dump_json(entries, exclude={"__all__": {"origin": {"content"}}}).decode()


def restore(tables: str, files: dict[str, str]) -> list[Entry]:
    """The entries that a tab kept, each with its file if that is there and whole."""
    entries = _ENTRIES.validate_json(tables)[-MOST_TABLES:]
    contents, room = {}, 2 * _MOST_BYTES
    for key, text in files.items():
        content = expand(text, min(room, _MOST_BYTES))
        room -= len(content)
        contents[key] = content if checksum(content) == key else b""
    for entry in entries:
        entry.origin = replace(entry.origin, content=contents.get(file_of(entry.origin.id), b""))
    return [entry for entry in entries if re.fullmatch(ID_PATTERN, entry.origin.id)]


def missing_notice(name: str) -> str:
    return (
        f"{quoted(name)} was too large for this tab to keep, so it went when the page was reloaded "
        "or the connection was lost. Upload it again, and your settings and cuts will return."
    )


def _as_text(content: bytes) -> str | None:
    """None tells the tab that the file cannot be kept, so that it asks before leaving."""
    if len(content) > _MOST_BYTES:
        return None
    text = compress(content, 1)
    return text if len(text) <= _LONGEST_TEXT else None


def _take_back() -> None:
    visit, answer = current.visit(), st.session_state[_KEY].get("held")
    if answer is None or visit.heard:
        return
    visit.heard = True
    try:
        held = _Held.model_validate(answer)
        earlier = restore(held.tables, held.files)
    except ValidationError:
        visit.notify("The tables that this tab kept are damaged. Please bring them again.")
        return
    visit.shelf.merge(earlier)
    if KEPT in held.files:
        visit.opened = from_kept(expand(held.files[KEPT], _MOST_BYTES)) or visit.opened
    visit.sent |= {file_of(entry.origin.id) for entry in earlier if entry.origin.content}
    for entry in visit.shelf.entries.values():
        if not (entry.origin.content or entry.origin.launched or entry.reported):
            entry.reported = True
            visit.notify(missing_notice(entry.origin.name))


def _send_again() -> None:
    current.visit().sent = set()
