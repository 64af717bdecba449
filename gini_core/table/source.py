"""A path, bytes or a file object as bytes; unpacked, and turned into UTF-8."""

import gzip
import hashlib
import io
import mmap
import os
import zipfile
import zlib
from pathlib import Path, PurePath
from typing import IO, Any

import numpy as np

from gini_core.errors import GiniError
from gini_core.parallel import in_parallel
from gini_core.table.limits import MB, Limits, check_memory

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]
Data = bytes | mmap.mmap

BLOCK = 8 * MB
# How a damaged archive shows; zipfile uses the last two for passwords and rare methods.
ARCHIVE_ERRORS = (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile, RuntimeError)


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
        raise GiniError(f"Expected a path, bytes or an open file, not a {type(source).__name__}.")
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


def digest_of(data: Data, options: object) -> str:
    view = memoryview(data)
    starts = range(0, len(data), BLOCK)
    parts = in_parallel(lambda start: hashlib.sha256(view[start : start + BLOCK]).digest(), starts)
    return hashlib.sha256(b"".join(parts) + ascii(options).encode()).hexdigest()


def unpack(data: Data, limits: Limits) -> Data:
    """The content of a gzip, or of a zip around one file; anything else as it is."""
    try:
        if data[:2] == b"\x1f\x8b":
            return _read_packed(gzip.GzipFile(fileobj=io.BytesIO(data)), limits)
        if data[:4] == b"PK\x03\x04":
            archive = zipfile.ZipFile(io.BytesIO(data))
            limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
            files = [n for n in archive.namelist() if not (n.endswith("/") or "__MACOSX" in n)]
            if len(files) == 1:
                return _read_packed(archive.open(files[0]), limits)
    except GiniError:
        raise
    except ARCHIVE_ERRORS:
        raise GiniError(
            "The file is damaged, cut short or locked with a password. Save or download it again."
        ) from None
    return data


def _read_packed(file: IO[bytes] | gzip.GzipFile, limits: Limits) -> bytes:
    whole = io.BytesIO()
    while part := file.read(BLOCK):
        whole.write(part)
        limits.check_unpacked(whole.tell())
    return whole.getvalue()


def to_utf8(data: Data) -> tuple[Data, list[str]]:
    """Text in UTF-8 without a byte-order mark, and a note if it came in another encoding."""
    if not (evidence := _beyond_ascii(data)):
        return data, []
    import chardet

    found = chardet.detect(evidence, prefer_superset=True, compat_names=False)["encoding"]
    if found is None:
        raise GiniError("The file is not a table. Use CSV or other text, Excel, Parquet or ARFF.")
    check_memory(3 * len(data))
    try:
        text = str(data, found).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise GiniError(
            f"Line {line:,} is not valid {found}, unlike the text before it. "
            "Save the file again as UTF-8."
        ) from None
    return text.encode(), [] if found.startswith("utf-8") else [f"Read the text as {found}."]


def _beyond_ascii(data: Data) -> bytes:
    """The lines that tell encodings apart, which may lie far into a file."""
    if b"\0" in data[:4]:
        return data[:MB]
    for start in range(0, len(data), MB):
        if np.frombuffer(data, np.uint8)[start : start + MB].max() > 127:
            end = data.find(b"\n", start + 2 * MB) + 1 or len(data)
            window = data[data.rfind(b"\n", 0, start) + 1 : end]
            if window[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in window[:1000]:
                return data[:MB]  # not made of one-byte lines
            return b"".join(line for line in window.splitlines(True) if not line.isascii())
    return b""
