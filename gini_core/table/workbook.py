"""A sheet of an Excel or OpenDocument workbook as a grid."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.table.extents import check_extents
from gini_core.table.grid import HEAD_ROWS, Grid, Row, join_parts, text_columns
from gini_core.table.header import find_layout
from gini_core.table.names import name_key
from gini_core.table.request import Request
from gini_core.table.source import ARCHIVE_ERRORS, Data
from gini_core.wording import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_ABOUT_THE_DATA = re.compile(r"(?i)read ?me|notes|about|info|dictionary|codebook|metadata|legend")


def read_workbook(data: Data, request: Request) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        tells_merges = True  # the library has none for OpenDocument
        if data[:2] == b"PK":
            check_extents(archive := zipfile.ZipFile(io.BytesIO(data)), request.limits)
            tells_merges = "content.xml" not in archive.namelist()
        request.report(0, "Opening the workbook")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets, sheet = _choose_sheet(book, request, tells_merges)
            grid = replace(_read_sheet(sheet, request), sheets=sheets, sheet=sheet.name)
            if tells_merges:
                grid = _fill_merged(grid, sheet)
    except GiniError:
        raise
    except PasswordError:
        raise GiniError("The workbook has a password. Save a copy without one.") from None
    except (CalamineError, *ARCHIVE_ERRORS):
        raise GiniError(
            "The file is a damaged workbook, or an archive of several files. "
            "Save the table again as .xlsx or .csv."
        ) from None
    if others := [quoted(name) for name in sheets if name != grid.sheet]:
        note = f"Read the sheet {quoted(sheet.name)}. The workbook also has {listed(others)}."
        return replace(grid, notes=(note, *grid.notes))
    return grid


def _choose_sheet(
    book: "CalamineWorkbook", request: Request, with_merges: bool
) -> tuple[tuple[str, ...], "CalamineSheet"]:
    """The names of the sheets, and the one asked for or else most like the table."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    about = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in about)
    if not names:
        raise GiniError("The workbook has no sheet of cells.")
    if request.sheet is not None and request.sheet not in names:
        have = listed([quoted(name) for name in names], most=12)
        raise GiniError(f'The workbook has no sheet "{request.sheet}". It has {have}.')
    visible = [sheet.name for sheet in about if sheet.visible == SheetVisibleEnum.Visible]
    choices = [request.sheet] if request.sheet is not None else visible or names
    wanted = {name_key(column.name) for column in request.like or ()}

    def promise(sheet: "CalamineSheet") -> tuple[int, bool, float]:
        top = [_texts(row) for row in sheet.to_python(nrows=30)]
        cells = [cell for row in top for cell in row]
        filled = sum(map(bool, cells)) / max(len(cells), 1) * sheet.height * sheet.width
        is_table = sheet.height > 1 < sheet.width and not _ABOUT_THE_DATA.fullmatch(sheet.name)
        return len(wanted.intersection(map(name_key, cells))) if wanted else 0, is_table, filled

    sheets = (book.get_sheet_by_name(name, load_merged_cells=with_merges) for name in choices)
    return names, max(sheets, key=promise)


def _read_sheet(sheet: "CalamineSheet", request: Request) -> Grid:
    if not sheet.start or not sheet.end:
        raise GiniError(f"The sheet {quoted(sheet.name)} is empty.")
    request.limits.check_shape(sheet.height - 1, sheet.width)
    # The rows come from the top of the sheet, and the columns from the first one in use.
    rows = map(_texts, islice(sheet.iter_rows(), sheet.start[0], None))
    head = list(islice(rows, HEAD_ROWS))
    layout = find_layout(head, request)
    parts = [text_columns(head[layout.first_row :], sheet.width)]
    step = max(200_000 // sheet.width, 1)
    while batch := list(islice(rows, step)):
        parts.append(text_columns(batch, sheet.width))
        request.report(min(len(parts) * step / sheet.height, 1) / 2, "Reading rows")
    lines = np.arange(sheet.start[0] + layout.first_row, sheet.end[0] + 1) + 1
    return Grid(layout.headers, join_parts(parts), lines, decimal=".", notes=layout.notes)


def _fill_merged(grid: Grid, sheet: "CalamineSheet") -> Grid:
    """A cell that is merged down several rows holds its value for each of them."""
    sources: dict[int, Values] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if len(grid.lines) else ():
        first, place = top + 1 - grid.lines[0], left - (sheet.start or (0, 0))[1]
        if bottom > top and 0 <= first < len(grid.lines) and 0 <= place < len(grid.columns):
            if place not in sources:
                sources[place] = np.arange(len(grid.lines))
            sources[place][first : first + bottom - top + 1] = first
    if not sources:
        return grid
    columns = [c.take(sources[at]) if at in sources else c for at, c in enumerate(grid.columns)]
    return replace(grid, columns=columns).noting("Gave each row of a merged cell its value.")


def _texts(row: list[Any]) -> Row:
    """Cells as text, so that numbers stored as text and real ones are read alike."""
    return [repr(cell).removesuffix(".0") if type(cell) is float else str(cell) for cell in row]
