"""The quick way through a large, regular text file: plain numbers are never held as text."""

import io
from dataclasses import replace
from typing import Any

import pandas as pd
import pyarrow as pa

from gini_core.table.blocks import Block
from gini_core.table.dialect import Dialect
from gini_core.table.grid import Grid, text_columns
from gini_core.table.limits import MB
from gini_core.table.numbers import Numerals, is_plain
from gini_core.table.request import Request
from gini_core.table.source import Data
from gini_core.table.text import matches, tidy, tidy_one

_NOT_TEXT_TO_PANDAS = r"(?i)^\s*(true|false|[-+]?(inf|infinity|[\d.]+(e[-+]?\d+)?)|)\s*$"


class _NotCleanError(ValueError):
    """The file needs the careful way after all."""


def read_clean(
    data: Data, blocks: list[Block], dialect: Dialect, grid: Grid, request: Request
) -> Grid | None:
    """`grid` with its columns filled in, or None at the first irregularity."""
    names = [tidy_one(header) for header in grid.headers]
    if request.like is not None or dialect != Dialect(dialect.separator):
        return None
    start = blocks[0].start
    rows = [row for _, row in dialect.head(data[start : start + MB].decode(errors="replace"))][:-1]
    if any(len(row) != len(names) for row in rows) or not set(request.types) <= set(names):
        return None
    head = text_columns(rows, len(names))
    mark = Numerals(tidy(pa.concat_arrays(head))).proven_mark()
    plain = [
        name not in request.types and is_plain(cells, mark) and "NA" not in cells.to_pylist()
        for name, cells in zip(names, head, strict=True)
    ]
    if mark == "," or not any(plain):
        return None
    # Naming any type slows pandas, so it is told only of text that it would take for values.
    texts = [at for at, cells in enumerate(head) if matches(cells, _NOT_TEXT_TO_PANDAS).all()]
    options: dict[str, Any] = {
        "sep": dialect.separator,
        "dtype": {at: "str" for at in texts if not plain[at]} or None,
    }

    def read(block: Block) -> list[Any]:
        return _read_block(data[block.start : block.end], block.lines, plain, options)

    try:
        parts = request.each(read, blocks, 0, "Reading rows")
    except ValueError:  # pandas's own refusals too
        return None
    columns = [_joined(pieces) for pieces in zip(*parts, strict=True)]
    if not mark and any(_has_fractions(column) for column in columns):
        return None  # 1.234 first appears far down, and may be a thousand
    return replace(grid, columns=columns, decimal=mark)


def _read_block(text: bytes, lines: int, plain: list[bool], options: dict[str, Any]) -> list[Any]:
    frame = pd.read_csv(
        io.BytesIO(text),
        header=None,
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
        **options,
    )
    if frame.shape != (lines, len(plain)) or b"\0" in text:
        raise _NotCleanError
    # pandas pads a short row without a word, which leaves its last cell empty.
    padded = frame[len(plain) - 1].hasnans
    if padded and text.count(options["sep"].encode()) != lines * (len(plain) - 1):
        raise _NotCleanError
    columns = []
    for (_, series), is_number in zip(frame.items(), plain, strict=True):
        if is_number and series.dtype in ("int64", "float64"):
            columns.append(pa.array(series.to_numpy()))
        elif not is_number and (series.dtype == "str" or not series.count()):
            columns.append(pa.array(series.astype("str"), pa.string()).fill_null(""))
        else:
            raise _NotCleanError
    return columns


def _joined(pieces: tuple[Any, ...]) -> Any:
    if len({piece.type for piece in pieces}) > 1:  # whole numbers in some blocks only
        return pa.chunked_array([piece.cast(pa.float64(), safe=False) for piece in pieces])
    return pa.chunked_array(pieces)


def _has_fractions(column: Any) -> bool:
    return bool(column.type == pa.float64() and (column.to_numpy() % 1 > 0).any())
