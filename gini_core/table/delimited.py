"""Delimited text as a grid, read in blocks on several cores."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from gini_core.model.arrays import Values
from gini_core.table.blocks import Block, cut_blocks
from gini_core.table.clean import read_clean
from gini_core.table.dialect import ONE_COLUMN, SEPARATORS, Dialect, find_dialect
from gini_core.table.grid import HEAD_ROWS, OVERFULL, Grid, Row, join_parts, text_columns
from gini_core.table.header import extent, find_layout
from gini_core.table.limits import MB
from gini_core.table.names import name_key
from gini_core.table.request import Request
from gini_core.table.source import Data


def read_delimited(data: Data, request: Request) -> Grid:
    if b"\n" not in data[:MB]:
        data = data[:].replace(b"\r", b"\n")
    text = data[: _head_size(data)].decode(errors="replace")
    dialect = find_dialect(text)
    if name_key(text.partition("\n")[0]) in {name_key(c.name) for c in request.like or ()}:
        dialect = Dialect(ONE_COLUMN)  # its name may hold a space or a comma
    head = dialect.head(text) or list(dialect.records(text))
    rows = [[] if line == 1 and _declares(row) else row for line, row in head]
    layout = find_layout(rows, request)
    headers, notes = layout.headers, list(layout.notes)
    if dialect.separator in SEPARATORS and dialect.separator != ",":
        notes.insert(0, f"The columns are separated by {SEPARATORS[dialect.separator]}.")
    body = [row for row in rows[layout.first_row :] if row]
    if _has_row_names(headers, body, dialect):
        headers = ["row", *headers]
        notes.append('Each row starts with a label that has no header, now the column "row".')
    if layout.first_row < len(head):
        line = head[layout.first_row][0]
    else:
        line = head[-1][0] + 1 + sum(cell.count("\n") for cell in head[-1][1])
    return read_body(data, line, dialect, headers, request).noting(*notes)


def read_body(data: Data, line: int, dialect: Dialect, headers: Row, request: Request) -> Grid:
    """The records from `line` to the end of the file."""
    blocks = cut_blocks(data, line, dialect.quote.encode())
    rows, width = sum(block.lines for block in blocks), len(headers)
    request.limits.check_shape(rows, width)
    grid = Grid(headers, [], np.arange(line, line + rows), "line", None, dialect.separator)
    if len(blocks) > 1 and (quick := read_clean(data, blocks, dialect, grid, request)):
        return quick
    copies = 1 if request.like is None else 3  # a file to score also keeps its cells as text
    request.limits.check_shape(rows, width, text_bytes=copies * len(data))

    def read(block: Block) -> tuple[list[Any], Values, Values]:
        text = data[block.start : block.end]
        return _read_even(text, block, dialect, width) or _read_any(text, block, dialect, headers)

    parts, lines, fields = zip(*request.each(read, blocks, 0, "Reading rows"), strict=True)
    columns = join_parts(parts)
    return replace(grid, columns=columns, lines=np.concat(lines), fields=np.concat(fields))


def _read_even(
    text: bytes, block: Block, dialect: Dialect, width: int
) -> tuple[list[Any], Values, Values] | None:
    """A large block in which each line is one full record."""
    if len(text) < 50_000 or dialect.padded or (dialect.separator == " " and b"  " in text):
        return None
    from pyarrow import csv

    names = [str(place) for place in range(width)]
    try:
        table = csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote,
                escape_char=dialect.escape or False,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    if len(table) != block.lines:
        return None
    columns = [column.combine_chunks() for column in table.columns]
    return columns, block.first_line + np.arange(block.lines), np.full(block.lines, width)


def _read_any(
    text: bytes, block: Block, dialect: Dialect, headers: Row
) -> tuple[list[Any], Values, Values]:
    """Any block, record by record, keeping each one's line and number of fields."""
    records = list(dialect.records(text.decode(errors="replace"), block.first_line))
    rows = [row for _, row in records]
    width, named = len(headers), extent(headers) or len(headers)
    fields = [OVERFULL if len(row) > width and extent(row) > named else len(row) for row in rows]
    lines = np.array([line for line, _ in records], np.int64)
    return text_columns(rows, width), lines, np.array(fields, np.int64)


def _head_size(data: Data) -> int:
    """Enough whole lines to judge the file by."""
    size = 0
    for _ in range(2 * HEAD_ROWS):
        size = data.find(b"\n", size, 4 * MB) + 1
        if not size:
            return 4 * MB
    return size


def _declares(row: Row) -> bool:
    """Whether this is Excel's `sep=;` line."""
    return bool(row) and row[0].lower().startswith("sep=") and not any(row[1:])


def _has_row_names(headers: Row, rows: list[Row], dialect: Dialect) -> bool:
    """Whether each row starts with a label of its own under no header, as R writes them."""
    if len(rows) < 2 or any(len(row) != len(headers) + 1 for row in rows[:-1]):
        return False
    labels = [row[0] for row in rows]
    counted = labels == [str(number) for number in range(1, len(rows) + 1)]
    # Between commas, leading digits may be half of an unquoted 1,5. Between spaces they are not.
    safe = dialect.separator == " " or not any(label[:1].isdigit() for label in labels)
    named = safe and len(set(labels)) == len(labels)
    return (counted or named) and any(row[-1].strip() for row in rows)
