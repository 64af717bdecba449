"""Parquet as a grid, keeping the types that it has."""

from typing import Any

import numpy as np
import pyarrow as pa

from gini_core.errors import GiniError
from gini_core.table.grid import Grid
from gini_core.table.request import Request
from gini_core.table.source import Data
from gini_core.wording import listed, quoted


def read_parquet(data: Data, request: Request) -> Grid:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(pa.py_buffer(data)))
        about, size = file.metadata, 0
        request.limits.check_shape(about.num_rows, len(file.schema_arrow))
        groups = (about.row_group(index) for index in range(about.num_row_groups))
        request.limits.check_unpacked(sum(group.total_byte_size for group in groups))
        batches = []
        # Repeated text takes no room in the file, so its size shows only as it is read.
        for batch in file.iter_batches(batch_size=16_384):
            batches.append(batch)
            request.limits.check_unpacked(size := size + batch.nbytes, held=size)
            request.report(len(batches) * 16_384 / (about.num_rows + 16_384) / 2, "Reading rows")
        table = pa.Table.from_batches(batches, file.schema_arrow)
        table.validate(full=True)
        named = zip(table.column_names, map(_usual_type, table.columns), strict=True)
        columns = [pair for pair in named if not pair[0].startswith("__index_level_")]
    except (pa.ArrowException, OSError, UnicodeError):
        raise GiniError("The Parquet file is damaged or cut short. Save it again.") from None
    kept = [(name, column) for name, column in columns if column is not None]
    grid = Grid([n for n, _ in kept], [c for _, c in kept], np.arange(len(table)) + 1, decimal=".")
    if nested := [quoted(name) for name, column in columns if column is None]:
        return grid.noting(f"Left out {listed(nested)}, whose cells hold lists, records or bytes.")
    return grid


def _usual_type(column: Any) -> Any:
    """The column as int64, float64, boolean, timestamp, category or text; else None."""
    kind, types = column.type, pa.types
    if types.is_dictionary(kind) and not types.is_string(kind.value_type):
        return _usual_type(column.cast(kind.value_type))
    if types.is_boolean(kind) or types.is_timestamp(kind) or types.is_dictionary(kind):
        return column
    if types.is_date(kind):
        return column.cast(pa.timestamp("us"))
    if types.is_floating(kind):
        return column.cast(pa.float64())
    if types.is_duration(kind):
        return pa.chunked_array([column.to_numpy() / np.timedelta64(1, "s")])
    try:
        whole = types.is_integer(kind) and kind != pa.uint64()
        return column.cast(pa.int64() if whole else pa.string())
    except pa.ArrowException:
        return None
