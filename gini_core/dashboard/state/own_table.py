"""A visitor's own table, kept with what it was read from so that it can be read again."""

import base64
import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from gini_core.errors import GiniError
from gini_core.table.cells import cells_of, inherit, read_cells
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.table import Table

# Common web servers and proxies accept a request line of 8,000 characters.
_LONGEST_PACKED = 6_000
_MOST_UNPACKED = 200_000
_MOST_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Origin:
    """A file's bytes or typed cells, and the visitor's choices about reading them."""

    name: str
    content: bytes | pd.DataFrame
    types: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    header: bool | None = None
    source: Table | None = None  # that the cells were taken from


@dataclass(frozen=True, eq=False)
class OwnTable:
    origin: Origin
    table: Table
    packed: str | None = None  # set if the table arrived in a link, where it then stays


def read_own(origin: Origin, progress: Callable[[float, str], None] | None = None) -> OwnTable:
    if isinstance(origin.content, pd.DataFrame):
        table = read_cells(origin.content, name=origin.name, types=origin.types)
        return OwnTable(origin, inherit(table, origin.source) if origin.source else table)
    table = read_table(
        origin.content,
        name=origin.name,
        sheet=origin.sheet,
        header=origin.header,
        types=origin.types,
        limits=Limits.for_dashboard(),
        progress=progress,
    )
    return OwnTable(origin, table)


def as_cells(table: Table) -> Origin:
    """Cells that read back as this table, with its categories staying categories."""
    types = {}
    for name, series in table.frame.select_dtypes("category").items():
        levels = series.cat.categories.astype("str")
        types[str(name)] = "category" if levels.str.casefold().is_unique else "category_keep_case"
    return Origin(table.name, cells_of(table), types, source=table)


def pack(table: Table) -> str | None:
    """The table as text for a link, or None if it is too large for one."""
    if table.frame.size > _MOST_CELLS:
        return None
    origin = as_cells(table)
    assert isinstance(origin.content, pd.DataFrame)
    plain = json.dumps([origin.content.to_dict("list"), origin.types], separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(plain.encode(), 9)).decode().rstrip("=")
    return packed if len(packed) <= _LONGEST_PACKED and len(plain) <= _MOST_UNPACKED else None


def unpack(packed: str) -> OwnTable:
    try:
        unpacker = zlib.decompressobj()
        raw = base64.urlsafe_b64decode(packed[:_LONGEST_PACKED] + "==")
        columns, types = json.loads(unpacker.decompress(raw, _MOST_UNPACKED))
        texts = [*columns, *types.values(), *(cell for cells in columns.values() for cell in cells)]
        "".join(texts).encode()  # raises unless everything is text
        sound = unpacker.eof and len(texts) <= 2 * _MOST_CELLS
        cells = pd.DataFrame(columns, dtype="str") if sound else None
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        cells = None
    if cells is None:
        raise GiniError("The table in this link is cut short or damaged. Ask for the link again.")
    Limits.for_dashboard().check_shape(*cells.shape)
    origin = Origin("Table from a link", cells, types)
    return OwnTable(origin, read_own(origin).table, packed)
