"""A visitor's own table, kept with what it was read from so that it can be read again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from gini_core.analysis.imported.handover import received, unpack_frame
from gini_core.errors import GiniError
from gini_core.table.cells import cells_of, inherit, read_cells
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.table import Table

# The changed cells by row and column, both from 0. None removes a row, and a new number adds one.
Edits = Mapping[int, Mapping[int, str] | None]

_CELLS = TypeAdapter(dict[str, list[str]])
_PLAIN_TYPES = ("number", "date", "boolean")


@dataclass(frozen=True, eq=False)
class Origin:
    """A file or typed cells, which never change, and what the visitor has made of them."""

    name: str
    content: bytes = b""
    is_cells: bool = False  # the content is no file, but made by `cells_origin`
    types: Mapping[str, str] = field(default_factory=dict)
    orders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None
    keep_all: bool = False
    leave_out: Sequence[int] = ()
    edits: Edits = field(default_factory=dict)
    launched: bool = False  # the server was started with this file, and can open it again
    id: str = ""  # given by the shelf

    @property
    def is_from_python(self) -> bool:
        return any(self.content is handover.table for handover in received)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `read_table`."""
        names = ("types", "orders", "sheet", "header", "encoding", "keep_all", "leave_out")
        return {name: getattr(self, name) for name in names}

    def has_rows_of(self, other: "Origin") -> bool:
        """Whether both give the same rows of one file, so that the edits of one fit the other."""
        mine = (self.header, self.keep_all, [*self.leave_out])
        return mine == (other.header, other.keep_all, [*other.leave_out])


@dataclass(frozen=True, eq=False)
class OwnTable:
    origin: Origin
    table: Table
    cells: pd.DataFrame | None = None  # as typed or edited, under the row numbers of `Edits`
    packed: str | None = None  # set if the table arrived in a link, where it then stays


def read_own(origin: Origin, progress: Callable[[float, str], None] | None = None) -> OwnTable:
    if origin.is_cells:
        cells = _edited(typed_cells(origin), origin.edits)
        table = _read_cells(cells, origin.name, origin.types, origin.orders)
        return OwnTable(origin, table, cells)
    if not origin.edits:
        return OwnTable(origin, _read_file(origin, progress))
    # A column may fit a plain type only once it is edited. How it is spelled belongs to the file.
    spelled = {name: kind for name, kind in origin.types.items() if kind not in _PLAIN_TYPES}
    source = _read_file(replace(origin, types=spelled, orders={}), progress)
    plain = {name: kind.partition("_")[0] for name, kind in origin.types.items()}
    types = category_types(source) | {n: kind for n, kind in plain.items() if kind in _PLAIN_TYPES}
    cells = _edited(cells_of(source), origin.edits)
    orders = {**category_orders(source), **origin.orders}
    edited = inherit(_read_cells(cells, source.name, types, orders), source)
    table = replace(source, frame=edited.frame, notes=edited.notes, name=f"{source.name}, edited")
    unmade = [each for each in source.repairs if each.applied_to(origin.options) != origin.options]
    return OwnTable(origin, replace(table, repairs=tuple(unmade)), cells)


def cells_origin(name: str, columns: dict[str, list[str]]) -> Origin:
    return Origin(name, _CELLS.dump_json(columns), is_cells=True)


def typed_cells(origin: Origin) -> pd.DataFrame:
    """The cells of `cells_origin`, which may have come back from a link or a browser."""
    try:
        columns = _CELLS.validate_json(origin.content)
    except ValidationError:
        columns = {}
    lengths = {len(cells) for cells in columns.values()}
    if len(lengths) != 1:
        raise GiniError("The table's cells are damaged. Bring the table again.")
    Limits.for_dashboard().check_shape(lengths.pop(), len(columns))
    return pd.DataFrame(columns, dtype="str")


def category_types(table: Table) -> dict[str, str]:
    """The types under which a table's categories stay categories when its cells are read back."""
    types = {}
    for name, series in table.frame.select_dtypes("category").items():
        levels = series.cat.categories.astype("str")
        types[str(name)] = "category" if levels.str.casefold().is_unique else "category_keep_case"
    return types


def category_orders(table: Table) -> dict[str, list[str]]:
    """The levels of each ordered category, from low to high."""
    return {
        str(name): dtype.categories.astype("str").tolist()
        for name, dtype in table.frame.dtypes.items()
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered
    }


def _read_file(origin: Origin, progress: Callable[[float, str], None] | None) -> Table:
    if origin.is_from_python and not (origin.types or origin.orders):  # it has its types already
        return Table(unpack_frame(origin.content), name=origin.name)
    limits = Limits.for_dashboard()
    return read_table(
        origin.content, name=origin.name, limits=limits, progress=progress, **origin.options
    )


def _read_cells(
    cells: pd.DataFrame, name: str, types: Mapping[str, str], orders: Mapping[str, Sequence[str]]
) -> Table:
    # A level that is typed into an ordered column comes last, until the visitor moves it.
    whole = {
        column: list(dict.fromkeys([*order, *filter(None, cells[column].str.strip())]))
        for column, order in orders.items()
        if column in cells
    }
    types = {**types, **dict.fromkeys(whole, "ordered")}
    return read_cells(cells, name=name, types=types, orders=whole)


def _edited(cells: pd.DataFrame, edits: Edits) -> pd.DataFrame:
    width = cells.shape[1]
    Limits.for_dashboard().check_shape(len(edits), width)
    rows = dict(enumerate(cells.to_numpy().tolist()))
    for number, changed in sorted(edits.items()):
        if changed is None:
            rows.pop(number, None)
        else:
            before = rows.get(number, [""] * width)
            rows[number] = [changed.get(column, text) for column, text in enumerate(before)]
    return pd.DataFrame(list(rows.values()), list(rows), cells.columns, dtype="str")
