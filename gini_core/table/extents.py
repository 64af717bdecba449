"""How far a workbook's cells reach, known before the library lays them out.

One far-off or much-repeated cell takes no room in the file, but costs the whole rectangle.
"""

import re
import zipfile
from collections.abc import Iterator

from gini_core.table.limits import MB, Limits, check_memory

_BYTES_PER_CELL = 64  # while the library holds a sheet
_XLSX_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d+)"[^>/]*><[^/]')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([ />][^<>]*)")
_ODS_REPEAT = re.compile(rb'-repeated="(\d+)"')


def check_extents(archive: zipfile.ZipFile, limits: Limits) -> None:
    limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
    for name in archive.namelist():
        if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            extents = _ods_extents if name == "content.xml" else _xlsx_extents
            for rows, columns in extents(_parts(archive, name)):
                limits.check_shape(max(rows - 1, 0), columns)
                check_memory(rows * columns * _BYTES_PER_CELL)


def _parts(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """The XML in pieces, each ending with a closing tag where it has one."""
    rest = b""
    with archive.open(name) as file:
        while part := file.read(MB):
            whole, closing, after = (rest + part).rpartition(b"</")
            rest = closing + after if closing else b""
            yield whole if closing else after


def _xlsx_extents(parts: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    rows = columns = 0
    for cells in filter(None, map(_XLSX_CELL.findall, parts)):
        for letters in {letters for letters, _ in cells}:
            number = sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
            columns = max(columns, number)
        rows = max(rows, int(cells[-1][1]))
        yield rows, columns


def _ods_extents(parts: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    row = column = rows = columns = 0
    for part in parts:
        for tag, attributes in _ODS_TAG.findall(part):
            repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"-cell":
                column += repeat
                if b"value-type" in attributes:
                    rows, columns = max(rows, row), max(columns, column)
            else:
                row, column = row + repeat if tag else 0, 0
        yield rows, columns
