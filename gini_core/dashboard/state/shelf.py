"""Every table that a visitor has brought to one tab, each with the settings made for it.

A table's id is its file's checksum, its sheet's number if the file has several, a dash, and a
few random digits. So a link can tell its own table from any other without revealing it.
"""

import secrets
import zlib
from collections import Counter
from dataclasses import dataclass, field, replace

from gini_core.dashboard.state.link import Params
from gini_core.dashboard.state.own_table import Origin, OwnTable
from gini_core.errors import GiniError
from gini_core.table.limits import MB

MOST_TABLES = 30
LARGE = 5 * MB  # the server holds one such file for a visitor at a time
ID_PATTERN = r"[0-9a-f]{8}[0-9]{0,4}-[0-9a-f]{4}"

_TARGET_KEYS = ("target", "ranges", "as")
_MOST_TARGETS = 20


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def file_of(table_id: str) -> str:
    """The checksum of the table's file."""
    return table_id[:8]


def sheet_of(table_id: str) -> int | None:
    """The place of the table's sheet in its workbook, from 0."""
    number = _source_of(table_id)[8:]
    return int(number) - 1 if number else None


def _source_of(table_id: str) -> str:
    return table_id.partition("-")[0]


@dataclass
class Entry:
    """While the file is missing, the origin has no content, and all else waits for it."""

    origin: Origin
    # The last settings under each target, as a link's parameters with their cuts. Newest last.
    settings: dict[str, Params] = field(default_factory=dict)
    reported: bool = False  # the visitor has been told that the file is missing

    @property
    def last_settings(self) -> Params:
        return next(reversed(self.settings.values()), {})

    def remember(self, params: Params) -> None:
        self.settings.pop(_target_key(params), None)
        self.settings[_target_key(params)] = params
        self.settings = dict(list(self.settings.items())[-_MOST_TARGETS:])

    def cuts_for(self, params: Params) -> Params:
        """The cuts that an address leaves out, since they hold the table's values."""
        kept = self.settings.get(_target_key(params), {})
        same_node = kept.get("node") == params.get("node")
        wanted = ("force", "try") if same_node else ("force",)
        return {key: kept[key] for key in wanted if key in kept}


def _target_key(params: Params) -> str:
    return "/".join("".join(params.get(key, [])) for key in _TARGET_KEYS)


@dataclass
class Shelf:
    entries: dict[str, Entry] = field(default_factory=dict)  # by id, oldest first

    def present(self) -> list[Origin]:
        return [entry.origin for entry in self.entries.values() if entry.origin.content]

    def titles(self) -> dict[str, str]:
        """A different title for each table that can be opened, by id, newest first."""
        titles, seen = {}, Counter[str]()
        for origin in sorted(self.present(), key=lambda each: each.id):
            parts = [origin.name]
            if origin.sheet and sheet_of(origin.id) is not None:
                parts.append(origin.sheet)
            if origin.edits and not origin.is_cells:
                parts.append("edited")
            seen[title := ", ".join(parts)] += 1
            titles[origin.id] = title if seen[title] == 1 else f"{title} ({seen[title]})"
        return {origin.id: titles[origin.id] for origin in reversed(self.present())}

    def find(self, table_id: str) -> Entry | None:
        """The table of this id, or else the newest from the same file and sheet."""
        alike = (e for at, e in self._newest_first() if _source_of(at) == _source_of(table_id))
        return self.entries.get(table_id) or next(alike, None)

    def sheet_beside(self, origin: Origin, sheet: str) -> Origin | None:
        """The newest table from that sheet of the same workbook."""
        same_file = (
            each for each in self.present()[::-1] if file_of(each.id) == file_of(origin.id)
        )
        return next((each for each in same_file if each.sheet == sheet), None)

    def waiting_for(self, content: bytes) -> Entry | None:
        """The newest table whose missing file this is."""
        missing = {at: entry for at, entry in self._newest_first() if not entry.origin.content}
        wanted = checksum(content) if missing else None
        return next((entry for at, entry in missing.items() if file_of(at) == wanted), None)

    def put(self, own: OwnTable) -> OwnTable:
        """Add or update a table, and return it with its id."""
        origin = own.origin if own.origin.id else self._identified(own)
        if origin.id not in self.entries:
            self._make_room()
        entry = self.entries.pop(origin.id, Entry(origin))
        self.entries[origin.id] = replace(entry, origin=origin, reported=False)
        for at, other in self.entries.items():  # the sheets of a workbook share its bytes
            if file_of(at) == file_of(origin.id) and at != origin.id:
                other.origin = replace(other.origin, content=origin.content)
        return replace(own, origin=origin)

    def expect(self, table_id: str) -> Entry:
        """A place for a table that a link names, and that has yet to be uploaded."""
        self._make_room()
        return self.entries.setdefault(table_id, Entry(Origin("", id=table_id), reported=True))

    def merge(self, earlier: list[Entry]) -> None:
        """Take back what the tab kept. A table that is here already is not doubled."""
        merged = {}
        for entry in earlier:
            if twin := self.entries.get(entry.origin.id) or self._twin(entry.origin):
                twin.settings = {**entry.settings, **twin.settings}
            else:
                merged[entry.origin.id] = entry
        self.entries = {**merged, **self.entries}

    def release_large(self, but: Origin) -> list[str]:
        """Let go of other large files once a large one has come, and return their names."""
        names = []
        for at, entry in self.entries.items():
            both_large = min(len(entry.origin.content), len(but.content)) > LARGE
            if both_large and file_of(at) != file_of(but.id):
                names.append(entry.origin.name)
                entry.origin, entry.reported = replace(entry.origin, content=b""), True
        return list(dict.fromkeys(names))

    def _identified(self, own: OwnTable) -> Origin:
        sheets, sheet = own.table.sheets, own.table.sheet
        number = sheets.index(sheet) + 1 if sheet and len(sheets) > 1 else ""
        new_id = f"{checksum(own.origin.content)}{number}-{secrets.token_hex(2)}"
        origin = replace(own.origin, id=new_id, sheet=sheet)
        twin = self._twin(origin)
        return replace(origin, id=twin.origin.id) if twin else origin

    def _twin(self, origin: Origin) -> Entry | None:
        """The same file, under the same name, read and edited in the same way."""

        def essence(each: Origin) -> dict[str, object]:
            return {
                **vars(each),
                "content": None,
                "id": _source_of(each.id),
                "leave_out": [*each.leave_out],
            }

        return next(
            (e for e in self.entries.values() if essence(e.origin) == essence(origin)), None
        )

    def _make_room(self) -> None:
        if len(self.entries) < MOST_TABLES:
            return
        missing = [at for at, entry in self.entries.items() if not entry.origin.content]
        if not missing:
            raise GiniError(
                f"This tab holds {MOST_TABLES} tables, which is the limit. Remove one on the Data "
                "page, or open another tab."
            )
        del self.entries[missing[0]]

    def _newest_first(self) -> list[tuple[str, Entry]]:
        return list(reversed(self.entries.items()))
