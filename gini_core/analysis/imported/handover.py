"""A tree and its table on their way from Python to a dashboard: JSON and Parquet, in memory."""

import io
from typing import IO, Any, NamedTuple

import pandas as pd

from gini_core.analysis.imported.matching import as_type
from gini_core.errors import GiniError
from gini_core.model.encoding import learn_column
from gini_core.model.reading import Reading

_SIZE_BYTES = 8


class Handover(NamedTuple):
    tree: bytes  # as `to_json` writes it
    table: bytes  # as `pack_frame` writes it

    def write(self, pipe: IO[bytes]) -> None:
        for part in self:
            pipe.write(len(part).to_bytes(_SIZE_BYTES))
            pipe.write(part)
        pipe.flush()

    @classmethod
    def read(cls, pipe: IO[bytes]) -> "Handover":
        return cls(*(pipe.read(int.from_bytes(pipe.read(_SIZE_BYTES))) for _ in cls._fields))


# Filled once, by the process that `explore` starts, before it serves; never by a visitor.
received: list[Handover] = []


def pack_frame(frame: pd.DataFrame) -> bytes:
    """The frame with the types that `read_table` gives, which is what the dashboard expects."""
    plain = pd.DataFrame({str(label): _plain(series) for label, series in frame.items()})
    plain.attrs = {key: value for key, value in frame.attrs.items() if isinstance(value, str)}
    return plain.to_parquet(index=False)


def unpack_frame(content: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(content))


def _plain(series: "pd.Series[Any]") -> Any:
    if series.dtype.kind in "iu" and not series.hasnans:
        return series.to_numpy()
    try:
        column, _ = learn_column(str(series.name), series, Reading())
    except GiniError:  # lists or records, which no tree asks about
        return series.astype("str").astype("category").array
    typed = as_type(column, series)
    if column.kind == "category":  # Parquet keeps the levels and their order only for text
        return typed.rename_categories(str)
    return typed
