"""One visitor's state, which Streamlit frees when they leave, and the ways to change it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from gini_core.analysis.workbench import Workbench
from gini_core.dashboard.state.link import Params
from gini_core.dashboard.state.own_table import OwnTable
from gini_core.dashboard.state.view import OWN, View, opening_view
from gini_core.model.settings import Forced
from gini_core.table.samples import load_sample
from gini_core.table.table import Table


@dataclass
class Visit:
    view: View = field(default_factory=View)
    own: OwnTable | None = None
    bench: Workbench | None = None  # for the own table; the samples' are shared
    undo: list[Mapping[str, Forced]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # about the link, until the next change
    just_read: bool = False  # a file has arrived, and nothing has been changed since
    as_linked: bool = False  # likewise for a link
    awaited: Params | None = None  # a link that waits for its table
    written: Params | None = None  # what was last put in the address bar
    written_view: View | None = None
    pages: Mapping[str, Page] = field(default_factory=dict)
    page: str = ""


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    found: Visit = st.session_state["visit"]
    return found


def view() -> View:
    return visit().view


def table() -> Table:
    here = visit()
    return here.own.table if here.own and here.view.data == OWN else load_sample(here.view.data)


def change(**fields: Any) -> None:
    here = visit()
    here.view = replace(here.view, **fields)
    here.notices, here.just_read, here.as_linked, here.awaited = [], False, False, None


def choose_data(data: str) -> None:
    visit().undo = []
    change(**{**vars(opening_view(data)), "lesson": view().lesson, "seed": view().seed})


def choose_target(target: str, ranges: int = 0, target_as: str | None = None) -> None:
    """Whatever belonged to the old target goes with it."""
    visit().undo = []
    change(target=target, ranges=ranges, target_as=target_as, costs={}, focus=None)
    change(features=None, axes=None, alpha=0.0, forced={})
    change(**{role: None for role in ("counts", "weights") if getattr(view(), role) == target})
    choose_node("")


def choose_node(path: str) -> None:
    change(node=path, feature=None, tried=None, ahead=False)


def force(forced: Mapping[str, Forced]) -> None:
    visit().undo.append(view().forced)
    change(forced=forced, tried=None)


def undo() -> None:
    """Forced choices that came in a link have no history, and go deepest first."""
    here = visit()
    earlier = sorted(here.view.forced.items(), key=lambda entry: len(entry[0]))[:-1]
    change(forced=here.undo.pop() if here.undo else dict(earlier), tried=None)


def adopt(own: OwnTable, keep_settings: bool = False) -> None:
    visit().own, visit().bench = own, None
    if keep_settings:
        change(data=OWN, tried=None)
    else:
        choose_data(OWN)


def open_in_explore(example: View) -> None:
    """Leave for the Explore page, showing a view of a sample."""
    choose_data(example.data)
    change(**{**vars(example), "seed": view().seed})
    st.switch_page(visit().pages[""])


def bound(key: str, value: Any, apply: Callable[[Any], None]) -> Any:
    """The keywords that make a widget show `value` and hand any change to `apply`."""
    # Sent on every run: a browser that is still loading the widget misses the first one.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: apply(st.session_state[key])}


def bound_field(name: str) -> Any:
    """`bound`, for a widget that is simply one field of the view."""
    return bound(name, getattr(view(), name), lambda value: change(**{name: value}))
