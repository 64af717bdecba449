"""The quick way through a large, regular text file: plain numbers are never held as text."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gini_core.model.arrays import Values
from gini_core.table.blocks import Block
from gini_core.table.dialect import Dialect
from gini_core.table.grid import Grid, text_columns
from gini_core.table.limits import MB
from gini_core.table.numbers import Mark, Numerals, is_plain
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

    # Filled in place, so that the numbers are never held twice.
    numbers = {at: np.empty(len(grid.lines)) for at in range(len(names)) if plain[at]}

    def read(block: Block) -> dict[int, Any]:
        frame = _parse(data[block.start : block.end], block.lines, len(names), options)
        first = block.first_line - blocks[0].first_line
        for at, column in numbers.items():
            column[first : first + block.lines] = _numbers(frame[at], mark)
        return {at: _text(frame[at]) for at in range(len(names)) if not plain[at]}

    try:
        parts = request.each(read, blocks, 0, "Reading rows")
    except ValueError:  # pandas's own refusals too
        return None
    columns = [
        pa.chunked_array([numbers[at]] if plain[at] else [part[at] for part in parts])
        for at in range(len(names))
    ]
    return replace(grid, columns=columns, decimal=mark)


def _parse(text: bytes, lines: int, width: int, options: dict[str, Any]) -> pd.DataFrame:
    frame: pd.DataFrame = pd.read_csv(
        io.BytesIO(text),
        header=None,
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
        **options,
    )
    if frame.shape != (lines, width) or b"\0" in text:
        raise _NotCleanError
    # pandas pads a short row without a word, which leaves its last cell empty.
    if frame[width - 1].hasnans and text.count(options["sep"].encode()) != lines * (width - 1):
        raise _NotCleanError
    return frame


def _numbers(series: "pd.Series[Any]", mark: Mark | None) -> Values:
    values = series.to_numpy()
    if values.dtype == np.int64 and np.abs(values).max() < 2**53:
        return values
    # With no decimal mark in the first rows, a later 1.234 may be a thousand.
    if values.dtype == np.float64 and (mark or not (values > np.floor(values)).any()):
        return values
    raise _NotCleanError


def _text(series: "pd.Series[Any]") -> Any:
    if series.dtype != "str" and series.count():
        raise _NotCleanError
    return pa.array(series.astype("str"), pa.string()).fill_null("")
