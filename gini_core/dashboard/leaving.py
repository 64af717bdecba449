"""Freeing a visitor's tables once they have left.

Streamlit keeps a disconnected session for a while in case it comes back, but drops an overdue
one only when some other visitor leaves. On a quiet server an upload would stay for days.
"""

import asyncio
import contextlib
import gc

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def _close_if_gone(session: str) -> None:
    if not runtime.get_instance().is_active_session(session):
        runtime.get_instance().close_session(session)
        asyncio.get_running_loop().call_later(1, gc.collect)


def _on_disconnect(session: str) -> None:
    # Just before it is overdue, after which Streamlit can no longer find it to close it.
    wait = st.get_option("server.disconnectedSessionTTL") - 1
    with contextlib.suppress(RuntimeError):  # no loop: the server itself is stopping
        asyncio.get_running_loop().call_later(wait, _close_if_gone, session)


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def free_on_leaving() -> str:
    """Call on any run that may hold a visitor's own data."""
    context = get_script_run_ctx()
    return context.session_id if context else ""
