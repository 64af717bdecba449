"""A file once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import pandas as pd


@dataclass(frozen=True)
class Repair:
    """A doubt, or something that was skipped, with the one step that reads it the other way."""

    text: str
    label: str  # a button's words
    options: Mapping[str, Any]  # keywords of `read_table`, fit for JSON

    def applied_to(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The keywords for the next read, given those of the last."""
        merged = {**options, **self.options}
        for key in self.options.keys() & {"types", "orders"}:
            merged[key] = {**(options.get(key) or {}), **self.options[key]}
        return merged


@dataclass(frozen=True, eq=False)
class Table:
    """Typed columns in `frame`, and in `notes` everything that reading decided."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    name: str = "table"
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # The same rows with the file's own headers and cells; filled only by `read_table(like=...)`.
    original: pd.DataFrame | None = None
    repairs: tuple[Repair, ...] = ()
    encoding: str | None = None  # of a text file; a key of `ENCODINGS` unless another was asked for
    separator: str | None = None  # of a text file
    # Different for every read, so that no two tables can ever share a cached result.
    key: str = field(default_factory=lambda: uuid4().hex)
