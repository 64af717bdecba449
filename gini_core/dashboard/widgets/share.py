"""The Share control."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from gini_core.dashboard.state import address, current
from gini_core.dashboard.state.own_table import pack
from gini_core.dashboard.state.view import OWN


def control() -> None:
    box = st.popover(
        "Share", icon=":material/link:", width="stretch", key="share", on_change="rerun"
    )
    if not box.open:
        return
    with box:
        packed = _offer_data() if _shows_own_table() else None
        st.code(_link(packed), language=None, wrap_lines=True, height=160 if packed else "content")
        if urlsplit(st.context.url or "").hostname in ("localhost", "127.0.0.1"):
            st.caption("This app runs on your computer, so the link works only there.")
        elif current.visit().page == "learn":
            st.caption("This link opens the same lesson or exercise, from its start.")
        else:
            st.caption("Anyone who opens this link gets the same tree, on the same page.")


def _shows_own_table() -> bool:
    return current.view().data == OWN and current.visit().page != "learn"


def _offer_data() -> str | None:
    own = current.visit().own
    if own and own.packed:
        st.write("This link carries the table, as the one that you opened did.")
        return own.packed
    packed = pack(current.table())
    if packed is None:
        st.write("Your table is too large for a link, so the recipient needs the file too.")
    else:
        st.write("Your table can travel in the link. Anyone who gets it can then read every cell.")
        if st.toggle("Put the table in the link", key=f"carry-{current.table().key}"):
            return packed
    st.caption(
        "The link below holds your settings, but no column names or values, and so no forced or "
        "tried cuts."
    )
    return None


def _link(packed: str | None) -> str:
    visit = current.visit()
    home, _, last = (url := st.context.url or "").rstrip("/").rpartition("/")
    home = home if last in visit.pages else url.rstrip("/")
    query = urlencode(address.current_params(packed), doseq=True)
    return f"{home}/{visit.page}{'?' * bool(query)}{query}"
