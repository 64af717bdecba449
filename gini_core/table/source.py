"""A path, bytes or a file object as bytes."""

import io
import mmap
import os
from pathlib import Path, PurePath
from typing import IO, Any

from gini_core.errors import GiniError
from gini_core.table.limits import MB, Limits, check_memory

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]
Data = bytes | mmap.mmap

BLOCK = 8 * MB
NOT_A_TABLE = "The file is not a table that can be read. Save it as CSV, Excel, Parquet or ARFF."


def name_of(source: Source) -> str:
    """The file's own name, without its folder."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return PurePath(path).name if isinstance(path, str | os.PathLike) else "table"


def load(source: Source, limits: Limits) -> Data:
    if isinstance(source, str | os.PathLike):
        return _load_path(os.fspath(source), limits)
    if isinstance(source, io.BytesIO):
        source = source.getvalue()  # an upload, whole however often it has been read
    if isinstance(source, bytes | bytearray | memoryview):
        limits.check_upload(len(source))
        return bytes(source)
    if not hasattr(source, "read"):
        raise GiniError(
            f"Expected a path, bytes or an open file, not a {type(source).__name__}. "
            "A table in memory goes straight to grow or tree.predict."
        )
    whole = io.BytesIO()
    try:
        while part := source.read(BLOCK):
            whole.write(part.encode(errors="replace") if isinstance(part, str) else part)
            limits.check_upload(whole.tell())
            check_memory(whole.tell())
    except UnicodeError:
        raise GiniError('The file is not in the encoding it was opened with. Use "rb".') from None
    return whole.getvalue()


def _load_path(path: str, limits: Limits) -> Data:
    if "://" in path:
        raise GiniError("Web addresses are not opened. Download the file, and give its path.")
    try:
        with Path(path).expanduser().open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            limits.check_upload(size)
            if size > BLOCK:  # mapped, so the text is never held beside the table
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return load(file, limits)
    except OSError as error:
        raise GiniError(f'Cannot open "{path[:200]}": {error.strerror}.') from None
