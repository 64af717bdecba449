"""Finding one's way: the contents, the progress bar, and Previous and Next."""

import html
from dataclasses import replace
from typing import Final

import streamlit as st

from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import View
from gini_core.dashboard.widgets import share
from gini_core.lessons import course
from gini_core.lessons.script import load_script
from gini_core.table.samples import samples

_SHORTCUTS = {
    "calculator": "Calculator",
    "practice": "Practice",
    "grow": "Grow it yourself",
    "worksheet": "Worksheets",
}


def go(link: str | None) -> None:
    view = current.view()
    if link == "worksheet" and view.data != View.data and view.seed is None:
        link = course.TABLE_SHEET  # whoever has chosen a table, and no seed, wants that table's
    current.change(lesson=link)


def sidebar(open_key: str) -> None:
    """The parts of the course, with the lessons of the open one."""
    with st.sidebar:
        with st.container(key="contents", gap=None):
            for number, (title, keys) in enumerate(course.PARTS.items(), 1):
                _link(f"**{number}**&ensp;{title}", keys[0], f"part-{number}")
                for key in keys if open_key in keys else ():
                    place = "here" if key == open_key else "step"
                    _link(load_script(key).title, key, f"{place}-{key}")
        share.control()


def top_bar(open_key: str) -> None:
    with st.container(key="top-bar", gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.html(f'<p class="gini soft">{html.escape(course.whereabouts(open_key))}</p>')
            for key, label in _SHORTCUTS.items():
                _link(label, key, f"shortcut-{key}")
        st.html(_progress(open_key))


def way_on(open_key: str, example: View | None) -> None:
    before, after = course.neighbours(open_key)
    with st.container(key="way-on", horizontal=True, vertical_alignment="center"):
        if before:
            st.button("Previous", "previous", on_click=go, args=[before], icon=":material/west:")
        if after:
            kind: Final = "primary" if open_key in course.LESSONS else "secondary"
            label = f"Next: {load_script(after).title}"
            st.button(label, "next", on_click=go, args=[after], type=kind)
        st.space("stretch")
        if example is None:
            return
        label = f"See it in Explore: {samples()[example.data].title}"
        if st.button(label, icon=":material/account_tree:"):
            # The lesson travels along, so that Learn reopens where it was left.
            current.open_in_explore(replace(example, lesson=open_key))


def _link(label: str, lesson: str, key: str) -> None:
    st.button(label, key, on_click=go, args=[lesson], type="tertiary")


def _progress(open_key: str) -> str:
    done = (
        course.LESSONS[: course.LESSONS.index(open_key) + 1] if open_key in course.LESSONS else ()
    )
    parts = ""
    for keys in course.PARTS.values():
        steps = "".join('<i class="done"></i>' if key in done else "<i></i>" for key in keys)
        parts += f'<span style="flex:{len(keys)}">{steps}</span>'
    return f'<div class="gini progress" aria-hidden="true">{parts}</div>'
