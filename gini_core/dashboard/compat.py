"""Every reach into Streamlit's insides, for what it has no supported way to do.

tests/browser/test_compat.py has a test for each. Run it before allowing a new Streamlit.
"""

import asyncio
import contextlib
import gc
from typing import NamedTuple

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.fragment import FragmentStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.typing import UploadedFile

from gini_core.dashboard.widgets import show


def keep_uploads_in_memory() -> None:
    """Streamlit's web server would pass an upload of over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = 2**40


def release_upload(file: UploadedFile) -> None:
    """Streamlit would hold every file of a visit until the visitor leaves."""
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file.file_id)


def browser_address() -> str:
    """Without its query. `st.context.url` cuts short a base path that ends in a page's name."""
    context = get_script_run_ctx()
    return context.context_info.url if context and context.context_info else ""


def repair_browser(opening_data: str) -> None:
    """Mend the history, text that is typed but not entered, and the focus: see assets/page.js."""
    script = show.asset("page.js").replace("OPENING_DATA", opening_data)
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


class _Session(NamedTuple):
    id: str
    state: SessionState
    fragments: FragmentStorage


_countdowns: dict[str, asyncio.TimerHandle] = {}


def _close_if_gone(session: _Session) -> None:
    del _countdowns[session.id]
    server = runtime.get_instance()
    if server.is_active_session(session.id):
        return
    # Closing is not enough: the server's loop still refers to the last session that it served.
    SessionState.__init__(session.state)  # `clear` would keep the widgets' callbacks
    session.fragments.clear()
    server.close_session(session.id)
    asyncio.get_running_loop().call_later(1, gc.collect)


def _on_disconnect(session: _Session | None) -> None:
    if session is None:
        return
    if earlier := _countdowns.pop(session.id, None):  # they came back in between
        earlier.cancel()
    # Just before it is overdue, after which Streamlit can no longer find it to close it.
    wait = st.get_option("server.disconnectedSessionTTL") - 1
    with contextlib.suppress(RuntimeError):  # no loop: the server itself is stopping
        loop = asyncio.get_running_loop()
        _countdowns[session.id] = loop.call_later(wait, _close_if_gone, session)


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def free_on_leaving() -> _Session | None:
    """Call on any run that may hold a visitor's own data.

    Streamlit keeps a disconnected session for a while in case it comes back, but drops an overdue
    one only when some other visitor leaves. On a quiet server an upload would stay for days.
    """
    context = get_script_run_ctx()
    if context and (session := runtime.get_instance().get_app_session(context.session_id)):
        return _Session(session.id, session.session_state, context.fragment_storage)
    return None
