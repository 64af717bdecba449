"""Worksheets and their answers: for a practice set, or for the sidebar's table."""

from collections.abc import Callable, Mapping

import streamlit as st

from gini_core.analysis import solving
from gini_core.dashboard.pages.learn import contents
from gini_core.dashboard.pages.learn.answering import seed_box
from gini_core.dashboard.pages.learn.benches import too_large
from gini_core.dashboard.pages.learn.narrator import Narrator
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import View
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.saving import save_text
from gini_core.errors import GiniError
from gini_core.lessons import worksheet
from gini_core.lessons.script import load_script
from gini_core.lessons.solution import to_solution

_SET, _TABLE = "A practice set", "A table"


def worksheets(narrator: Narrator) -> None:
    if "sheet-for" not in st.session_state:
        view = current.view()
        chose_table = view.data != View.data and view.seed is None
        st.session_state["sheet-for"] = _TABLE if chose_table else _SET
    source = st.segmented_control(
        "Make a sheet for", [_SET, _TABLE], required=True, key="sheet-for", persist_state="session"
    )
    if source == _SET:
        _practice_set(narrator)
    else:
        _table(narrator)


def _practice_set(narrator: Narrator) -> None:
    contents.sidebar("worksheet")
    narrator.know({"exercises": worksheet.EXERCISES})
    st.markdown(narrator.text("Practice set"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if (seed := seed_box()) is None:
            return
        _downloads(
            {
                "Worksheet": lambda: worksheet.worksheet(seed),
                "Answer key": lambda: worksheet.answer_key(seed),
            },
            str(seed),
        )
    words = load_script("exercises")
    with st.container(height=360, key="preview"):
        for number, task in enumerate(worksheet.sheet_exercises(seed), 1):
            st.markdown(f"**{number}.** {words.section(f'Ask: {task.kind}', {})}")
            show.grid(*worksheet.given_table(task))


def _table(narrator: Narrator) -> None:
    st.markdown(narrator.text("Table"))
    grown = sidebar.controls()
    if grown is None:
        return
    tree, data = grown.tree, grown.bench.data
    try:
        solving.require_small(len(data.frame), tree)
    except GiniError as refusal:
        too_large(refusal)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        _downloads(
            {
                "Worksheet": lambda: to_solution(tree, data.frame, worksheet=True),
                "Worked solution": lambda: to_solution(tree, data.frame),
            },
            "tree",
        )
        st.button("Grow it on screen", on_click=contents.go, args=["grow"])
    with st.container(key="table-rows"):
        show.grid(*solving.cells(data, tree, data.rows))


def _downloads(files: Mapping[str, Callable[[], str]], suffix: str) -> None:
    """A button for each file, which is written only when it is pressed."""
    pressed = None
    for label, write in files.items():
        if st.button(label, icon=":material/download:"):
            pressed = f"gini-{label.lower().replace(' ', '-')}-{suffix}.html", write()
    name, text = pressed or ("", "")
    with st.container(key="saving"):
        save_text(name, text, now=pressed is not None)
