"""Moving between a visitor's tables. If one cannot be read, everything stays as it was."""

from dataclasses import replace

from gini_core.analysis.progress import Report
from gini_core.dashboard.state import current
from gini_core.dashboard.state.link import Params, from_params
from gini_core.dashboard.state.own_table import Origin, OwnTable, read_own
from gini_core.dashboard.state.shelf import Entry, sheet_of
from gini_core.dashboard.state.view import OWN, View
from gini_core.model.encoding import kind_of
from gini_core.wording import quoted


def take(origin: Origin, report: Report | None = None) -> None:
    """Show a table that has just arrived, under the settings made for it if there are any."""
    visit = current.visit()
    awaited = visit.awaited
    entry = hold_arrival(origin, report)
    # A link without an id is for whichever file comes next.
    params = awaited if awaited and "id" not in awaited else entry.last_settings
    notices = [*_release_others()]
    ignored = _show(params)
    if params is awaited:
        visit.report_ignored(ignored)
    elif awaited and entry is not visit.shelf.find(awaited["id"][0]):
        notices.append(
            f"{quoted(origin.name)} is not the table that the link was made for, so the link's "
            "settings were not applied. They will be if you upload that table."
        )
    for notice in notices:
        visit.notify(notice)


def hold_arrival(origin: Origin, report: Report | None = None) -> Entry:
    """Read a file in the way that the table waiting for it was read, or else afresh."""
    waiting = current.visit().shelf.waiting_for(origin.content)
    if waiting is None:
        return hold(read_own(origin, report))
    arrived = {"name": origin.name, "content": origin.content, "launched": origin.launched}
    own = read_own(Origin(**{**vars(waiting.origin), **arrived}), report)
    for place, sheet in enumerate(own.table.sheets):  # a link knows its sheet only by number
        if place == sheet_of(own.origin.id) and sheet != own.table.sheet:
            own = read_own(replace(own.origin, sheet=sheet), report)
    return hold(own)


def hold(own: OwnTable) -> Entry:
    """Make this the own table that is ready to be shown. The others stay on the shelf, unread."""
    visit = current.visit()
    visit.own, visit.bench = visit.shelf.put(own), None
    return visit.shelf.entries[visit.own.origin.id]


def hold_entry(entry: Entry, report: Report | None = None) -> Entry:
    own = current.visit().own
    if own and own.origin.id == entry.origin.id:
        return entry
    return hold(read_own(entry.origin, report))


def reopen(table_id: str, report: Report | None = None) -> None:
    """Return to a table as it was left."""
    _show(hold_entry(current.visit().shelf.entries[table_id], report).last_settings)


def revise(origin: Origin, report: Report | None = None) -> None:
    """Read the table on screen in another way, or with edits, and keep what settings still fit."""
    before, target = current.table().frame, current.target()
    strands_edits = origin.edits and not origin.has_rows_of(current.origin())
    entry = hold(read_own(replace(origin, edits={}, id="") if strands_edits else origin, report))
    entry.settings = {}  # they refer to levels by number, and the numbers may have moved
    current.change(data=OWN, target=target, tried=None)
    after = current.table().frame
    if target not in after:
        current.choose_data(OWN)
    elif kind_of(after[target]) != kind_of(before[target]):
        current.choose_target(target)
    if strands_edits:
        current.visit().notify(
            "Your edits were made to other rows, so this reading is without them. The edited "
            "table is still under Data in the sidebar."
        )


def remove() -> None:
    """Forget the own table on screen, here and in the tab."""
    visit = current.visit()
    if visit.own:
        visit.shelf.entries.pop(visit.own.origin.id, None)
    visit.own = visit.bench = None
    current.choose_data(View.data)


def _show(params: Params) -> list[str]:
    """Put the held table on screen, and return the parts of its settings that did not fit."""
    current.choose_data(OWN)
    view, ignored = from_params(OWN, params, current.table())
    before = current.view()
    current.change(**vars(replace(view, lesson=before.lesson, seed=before.seed)))
    return ignored


def _release_others() -> list[str]:
    visit = current.visit()
    assert visit.own
    return [
        f"One large file is held at a time, so this one took the place of {quoted(name)}. Upload "
        "that again, and your settings and cuts for it will return."
        for name in visit.shelf.release_large(but=visit.own.origin)
    ]
