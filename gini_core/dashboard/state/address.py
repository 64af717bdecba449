"""Keeping the address bar and the view in step."""

import os
from pathlib import Path

import streamlit as st

from gini_core.dashboard.state import current
from gini_core.dashboard.state.link import Params, from_params, to_params
from gini_core.dashboard.state.own_table import Origin, read_own, unpack
from gini_core.dashboard.state.view import OWN, View
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.home import FILE_VARIABLE
from gini_core.table.limits import Limits
from gini_core.table.samples import load_sample, samples
from gini_core.wording import listed, shorten


def follow() -> None:
    """Take the view from the address on arrival, and after the browser's Back or Forward."""
    visit, params = current.visit(), _in_address()
    if visit.written is None:
        _open(params)
    # A page switch empties the address, and a control that was just moved outranks it.
    elif params and params != visit.written and visit.view is visit.written_view:
        forced = visit.view.forced
        _open(params)
        if visit.view.data == OWN and "table" not in params:
            current.change(forced=forced)  # they were never in the address


def write() -> None:
    visit = current.visit()
    params = visit.awaited or current_params()
    if params != _in_address():
        st.query_params.from_dict(params)
    visit.written, visit.written_view = params, visit.view


def current_params(packed: str | None = None) -> Params:
    """An own table's contents are included only if given here, or if they came in a link."""
    visit = current.visit()
    if visit.view.data != OWN or visit.own is None:
        params = to_params(visit.view, current.table())
        just_arrived = visit.written is None and not _in_address()  # see assets/page.js
        goes_without_saying = visit.view.lesson or just_arrived
        if visit.view.data == View.data and goes_without_saying and FILE_VARIABLE not in os.environ:
            del params["data"]
        return params
    packed = packed or visit.own.packed
    params = to_params(visit.view, visit.own.table, with_values=packed is not None)
    return {**params, "table": [packed]} if packed else params


def resume_awaited(params: Params) -> None:
    """Apply a link's settings now that the table it was made for has been uploaded."""
    visit = current.visit()
    visit.view, ignored = from_params(OWN, params, current.table())
    _report(ignored)


def _in_address() -> Params:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _open(params: Params) -> None:
    visit = current.visit()
    visit.notices, visit.awaited, visit.undo, visit.as_linked = [], None, [], True
    launched = FILE_VARIABLE in os.environ
    data = params.get("data", [OWN if launched or "table" in params else View.data])[0].lower()
    if data == OWN:
        try:
            _open_own(params, launched)
        except GiniError as refusal:
            visit.notices.append(str(refusal))
    elif data not in samples():
        visit.notices.append(f'There is no sample "{shorten(data, 30)}", so this is the first one.')
        data = View.data
    table = visit.own.table if data == OWN and visit.own else None
    if data in samples():
        table = load_sample(data)
    if table is None:
        portable: Params = {key: params[key] for key in ("lesson", "seed") if key in params}
        visit.view, _ = from_params(View.data, portable, load_sample(View.data))
        return
    visit.view, ignored = from_params(data, params, table)
    _report(ignored)


def _open_own(params: Params, launched: bool) -> None:
    visit = current.visit()
    if "table" in params:
        visit.own = unpack(params["table"][0])
    elif visit.own is None and launched:
        path = Path(os.environ[FILE_VARIABLE])
        try:
            Limits.for_dashboard().check_upload(path.stat().st_size)
            content = path.read_bytes()
        except OSError as error:
            raise GiniError(f"{path.name} cannot be opened: {error.strerror}.") from None
        with show.progress() as report:
            visit.own = read_own(Origin(path.name, content), report)
    elif visit.own is None:
        visit.awaited = params
        raise GiniError(
            "This link was made with a table that it does not carry. Upload the same file in the "
            "sidebar, and the link's settings will be applied to it. Until then, here is a sample."
        )


def ignored_notice(ignored: list[str]) -> str:
    return f"Part of this link was ignored: {listed(ignored, 5)}."


def _report(ignored: list[str]) -> None:
    if ignored:
        current.visit().notices.append(ignored_notice(ignored))
