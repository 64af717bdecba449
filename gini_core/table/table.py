"""A file once it has been read."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """Typed columns in `frame`, and in `notes` everything that reading decided."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    name: str = "table"
    # Of all the bytes and the options, so it can key a cache.
    digest: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # The same rows with the file's own headers and cells; filled only by `read_table(like=...)`.
    original: pd.DataFrame | None = None
