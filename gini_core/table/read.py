"""The one reader behind the dashboard, Python and the command line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import pyarrow as pa

from gini_core.errors import GiniError
from gini_core.model.column import Column
from gini_core.table.arff import is_arff, read_arff
from gini_core.table.assemble import assemble
from gini_core.table.decoding import to_utf8
from gini_core.table.delimited import read_delimited
from gini_core.table.grid import Grid
from gini_core.table.limits import Limits
from gini_core.table.parquet import read_parquet
from gini_core.table.request import Request
from gini_core.table.rows import data_rows
from gini_core.table.source import NOT_A_TABLE, Data, Source, load, name_of, unpack
from gini_core.table.table import Table
from gini_core.table.workbook import read_workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# JSON, a web page, XML, a PDF, or binary data that happens to be ASCII.
_NOT_A_TABLE = re.compile(rb'(?is)\s*(\{\s*"|\[\s*[\[{]|<(!doctype|html|table|\?xml)|%PDF|.*\0\0)')


def read_table(
    source: Source,
    *,
    name: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    keep_all: bool = False,
    leave_out: Sequence[int] = (),
    types: Mapping[str, str] | None = None,
    orders: Mapping[str, Sequence[str]] | None = None,
    like: Sequence[Column] | None = None,
    limits: Limits | None = None,
    progress: Callable[[float, str], None] | None = None,
) -> Table:
    """Read delimited text, a workbook, Parquet or ARFF from a path, bytes or an open file.

    `sheet` picks a workbook's sheet, and `header` says whether the table's first row names its
    columns; both are otherwise worked out. `types` maps column names to keys of `TYPE_CHOICES`.
    `like` takes a tree's columns, and reads those of the same name as the tree's own were read.
    `progress` is told the share done and what is being done.
    """
    like = None if like is None else tuple(like)
    request = Request(sheet, header, types or {}, like, limits or Limits.default(), progress)
    request = replace(
        request, encoding=encoding, keep_all=keep_all, leave_out=leave_out, orders=orders or {}
    )
    data = load(source, request.limits)
    grid = _read_grid(unpack(data, request.limits), request)
    if not len(grid.lines) or not grid.columns:
        raise GiniError("The table has a header but no rows. Add at least one row below it.")
    table = assemble(grid, request, name or name_of(source))
    del grid
    pa.default_memory_pool().release_unused()  # or Arrow keeps the text's memory from the tree
    return table


def _read_grid(data: Data, request: Request) -> Grid:
    if data[:4] == b"PAR1" and (data[-4:] == b"PAR1" or b"\0" in data[:1000]):
        return read_parquet(data, request)
    if data[:4] in _WORKBOOKS:
        grid = read_workbook(data, request)
    else:
        data, encoding, notes = to_utf8(data, request.encoding)
        if _NOT_A_TABLE.match(data[:1000]):
            raise GiniError(NOT_A_TABLE)
        grid = (read_arff if is_arff(data) else read_delimited)(data, request).noting(*notes)
        grid = replace(grid, encoding=encoding)
    return data_rows(grid, request)
