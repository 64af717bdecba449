"""A file once it has been read."""

from dataclasses import dataclass, field
from uuid import uuid4

import pandas as pd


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
    # Different for every read, so that no two tables can ever share a cached result.
    key: str = field(default_factory=lambda: uuid4().hex)
