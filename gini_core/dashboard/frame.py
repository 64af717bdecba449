"""What surrounds every page: its set-up, the navigation, the address bar and refusals."""

from collections.abc import Sequence

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.navigation.page import Page

from gini_core.dashboard.compat import free_on_leaving
from gini_core.dashboard.state import address, current
from gini_core.dashboard.state.view import View
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError

# Streamlit's web server would otherwise pass uploads over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2**40


def run(pages: Sequence[Page]) -> None:
    page = st.navigation(list(pages), position="top")
    st.set_page_config(
        page_title=f"{page.title} · Gini Explorer",
        page_icon=show.asset("icon.svg"),
        layout="wide",
        initial_sidebar_state=290,
    )
    st.html(f"<style>{show.asset('style.css')}</style>")
    visit = current.visit()
    visit.pages, visit.page = {each.url_path: each for each in pages}, page.url_path
    address.follow()
    address.write()
    with st.container(key="notices"):
        for notice in visit.notices:
            st.warning(show.plain(notice), icon=":material/link_off:")
    if visit.own or "to-score" in st.session_state or "saved-tree" in st.session_state:
        free_on_leaving()
    try:
        page.run()
    except GiniError as refusal:
        show.refusal(refusal)
    script = show.asset("page.js").replace("OPENING_DATA", View.data)
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
