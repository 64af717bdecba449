"""Delimited text as a grid, read in blocks on several cores."""

import io
import re
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gini_core.parallel import in_parallel
from gini_core.table.dialect import ONE_COLUMN, SEPARATORS, Dialect, find_dialect
from gini_core.table.encoding import Values
from gini_core.table.grid import HEAD_ROWS, OVERFULL, Grid, Row, join_parts, text_columns
from gini_core.table.header import extent, find_layout
from gini_core.table.limits import MB
from gini_core.table.names import name_key
from gini_core.table.numbers import Numerals, is_plain
from gini_core.table.request import Request
from gini_core.table.source import BLOCK, Data
from gini_core.table.text import tidy

_LINE_END = re.compile(rb"\r\n?|\n")


@dataclass(frozen=True)
class _Block:
    start: int
    end: int
    first_line: int
    lines: int


def read_delimited(data: Data, request: Request) -> Grid:
    if b"\n" not in data[:MB]:
        data = data[:].replace(b"\r", b"\n")
    text = data[: _head_size(data)].decode(errors="replace")
    dialect = find_dialect(text)
    if request.like and name_key(text.partition("\n")[0]) in map(name_key, _names(request)):
        dialect = Dialect(ONE_COLUMN)
    head = dialect.head(text) or list(dialect.records(text))
    rows = [[] if line == 1 and _declares(row) else row for line, row in head]
    layout = find_layout(rows, request)
    headers, notes = layout.headers, list(layout.notes)
    if dialect.separator in SEPARATORS and dialect.separator != ",":
        notes.insert(0, f"The columns are separated by {SEPARATORS[dialect.separator]}.")
    body = [row for row in rows[layout.first_row :] if row]
    if _has_row_names(headers, body):
        headers = ["row", *headers]
        notes.append('Each row starts with a label that has no header, now the column "row".')
    if layout.first_row < len(head):
        line = head[layout.first_row][0]
    else:
        line = head[-1][0] + 1 + sum(cell.count("\n") for cell in head[-1][1])
    return read_body(data, line, dialect, headers, request).noting(*notes)


def read_body(data: Data, line: int, dialect: Dialect, headers: Row, request: Request) -> Grid:
    """The records from `line` to the end of the file."""
    blocks = _blocks(data, line, dialect.quote.encode())
    rows, width = sum(block.lines for block in blocks), len(headers)
    request.limits.check_shape(rows, width)
    grid = Grid(headers, [], np.arange(line, line + rows), "line", None, dialect.separator)
    if len(blocks) > 1 and (quick := _read_clean(data, blocks, dialect, grid, request)):
        return quick
    request.limits.check_shape(rows, width, text_bytes=len(data))

    def read(block: _Block) -> tuple[list[Any], Values, Values]:
        text = data[block.start : block.end]
        return _read_even(text, block, dialect, width) or _read_any(text, block, dialect, headers)

    parts, lines, fields = zip(*request.each(read, blocks, 0, "Reading rows"), strict=True)
    columns = join_parts(parts)
    return replace(grid, columns=columns, lines=np.concat(lines), fields=np.concat(fields))


def _blocks(data: Data, line: int, quote: bytes) -> list[_Block]:
    """The file from `line` on, cut at line ends outside quotes."""
    ends = [found.end() for found in islice(_LINE_END.finditer(data), line - 1)]
    start = [0, *ends][-1] if len(ends) == line - 1 else len(data)
    stop = len(data)
    while stop > start and data[stop - 1] in b"\r\n\x1a":
        stop -= 1
    cuts = [start]
    while len(cuts) == 1 or cuts[-1] < stop:
        cuts.append(data.find(b"\n", cuts[-1] + BLOCK, stop) + 1 or stop)
    raw = np.frombuffer(data, np.uint8)

    def count(index: int) -> tuple[int, int]:
        start, end = cuts[index : index + 2]
        pieces = [raw[at : min(at + MB // 4, end)] for at in range(start, end, MB // 4)]
        newlines, quotes = (sum(np.count_nonzero(p == b) for p in pieces) for b in b"\n" + quote)
        return int(newlines) + (end == stop > start), int(quotes)

    blocks, lines, quotes = [], 0, 0
    counts = in_parallel(count, range(len(cuts) - 1))
    for end, (more_lines, more_quotes) in zip(cuts[1:], counts, strict=True):
        lines, quotes = lines + more_lines, quotes + more_quotes
        if quotes % 2 == 0 or end == stop or end - start > 4 * BLOCK:
            blocks.append(_Block(start, end, line, lines))
            start, line, lines, quotes = end, line + lines, 0, 0
    return blocks


def _read_even(
    text: bytes, block: _Block, dialect: Dialect, width: int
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
    text: bytes, block: _Block, dialect: Dialect, headers: Row
) -> tuple[list[Any], Values, Values]:
    """Any block, record by record, keeping each one's line and number of fields."""
    records = list(dialect.records(text.decode(errors="replace"), block.first_line))
    rows = [row for _, row in records]
    width, named = len(headers), extent(headers) or len(headers)
    fields = [OVERFULL if len(row) > width and extent(row) > named else len(row) for row in rows]
    lines = np.array([line for line, _ in records], np.int64)
    return text_columns(rows, width), lines, np.array(fields, np.int64)


def _read_clean(
    data: Data, blocks: list[_Block], dialect: Dialect, grid: Grid, request: Request
) -> Grid | None:
    """A large, regular file with its plain numbers parsed directly, never held as text."""
    if request.like is not None or request.types or dialect != Dialect(dialect.separator):
        return None
    start, width = blocks[0].start, len(grid.headers)
    rows = [row for _, row in dialect.head(data[start : start + MB].decode(errors="replace"))][:-1]
    head = text_columns(rows, width)
    mark = Numerals(tidy(pa.concat_arrays(head))).proven_mark()
    plain = [is_plain(column, mark) and "NA" not in column.to_pylist() for column in head]
    if mark == "," or not any(plain) or any(len(row) != width for row in rows):
        return None

    def read(block: _Block) -> list[Any]:
        text = data[block.start : block.end]
        frame = pd.read_csv(
            io.BytesIO(text),
            sep=dialect.separator,
            header=None,
            dtype={place: "str" for place in range(width) if not plain[place]},
            keep_default_na=False,
            na_values={place: [""] for place in range(width) if plain[place]},
            low_memory=False,
        )
        if frame.shape != (block.lines, width):
            raise ValueError("uneven")
        columns = [pa.array(series) for _, series in frame.items()]
        numeric = (pa.int64(), pa.float64())
        if any(
            c.type not in numeric for c, is_number in zip(columns, plain, strict=True) if is_number
        ):
            raise ValueError("not numbers")
        last = frame[width - 1]
        # pandas pads a short row without a word, which leaves its last cell empty.
        if (last.isna() if plain[-1] else last == "").any():
            if text.count(dialect.separator.encode()) != block.lines * (width - 1):
                raise ValueError("uneven")
        return [
            c if is_number else c.cast(pa.string())
            for c, is_number in zip(columns, plain, strict=True)
        ]

    try:
        parts = request.each(read, blocks, 0, "Reading rows")
    except ValueError:
        return None
    columns = []
    for pieces in zip(*parts, strict=True):
        if len({piece.type for piece in pieces}) > 1:
            pieces = tuple(piece.cast(pa.float64(), safe=False) for piece in pieces)
        columns.append(pa.chunked_array(pieces))
    return replace(grid, columns=columns, decimal=mark)


def _head_size(data: Data) -> int:
    """Enough whole lines to judge the file by."""
    size = 0
    for _ in range(2 * HEAD_ROWS):
        size = data.find(b"\n", size, 4 * MB) + 1
        if not size:
            return 4 * MB
    return size


def _names(request: Request) -> list[str]:
    return [column.name for column in request.like or ()]


def _declares(row: Row) -> bool:
    """Whether this is Excel's `sep=;` line."""
    return bool(row) and row[0].lower().startswith("sep=") and not any(row[1:])


def _has_row_names(headers: Row, rows: list[Row]) -> bool:
    """Whether each row starts with a label of its own under no header, as R writes them."""
    if len(rows) < 2 or any(len(row) != len(headers) + 1 for row in rows[:-1]):
        return False
    labels = [row[0] for row in rows]
    counted = labels == [str(number) for number in range(1, len(rows) + 1)]
    named = len(set(labels)) == len(labels) and not any(label[:1].isdigit() for label in labels)
    return (counted or named) and any(row[-1].strip() for row in rows)
