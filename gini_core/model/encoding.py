"""DataFrame columns as the arrays that the engine works on.

Numbers are float64 and dates are float64 microseconds since 1970, with NaN for a blank.
Levels are their position in `Column.levels`; a blank and an unseen level come after them.
"""

import os
import re
from collections.abc import Hashable
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.model.column import Column, Kind, Level
from gini_core.model.reading import Reading
from gini_core.numerals import without_midnight

# How programs write a blank among numbers.
USUAL_BLANKS = ["", "?", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null"]

_NUMBER = r"^[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|(?i:inf|infinity))$"
_REMEDIES = {
    "Table": "Pass its .frame.",
    "LazyFrame": "Call its .collect() first.",
    "Series": "Call its .to_frame() first.",
}
_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)
_KIND_OF_DTYPE: dict[str, Kind] = {
    "f": "number",
    "i": "number",
    "u": "number",
    "m": "number",
    "b": "boolean",
    "M": "date",
}
_KIND_OF_OBJECTS: dict[str, Kind] = {
    "integer": "number",
    "floating": "number",
    "mixed-integer-float": "number",
    "decimal": "number",
    "timedelta": "number",
    "boolean": "boolean",
    "date": "date",
    "datetime": "date",
    "datetime64": "date",
}


def as_frame(table: object) -> pd.DataFrame:
    """A pandas DataFrame as it is, and a polars or Arrow table as one."""
    if isinstance(table, pd.DataFrame):
        return table
    if hasattr(table, "__arrow_c_stream__") and hasattr(table, "schema"):
        arrow = pa.table(table)
        # polars numbers its levels without a sign, which Arrow will not hand to pandas.
        fields = [
            field.with_type(pa.dictionary(pa.int32(), field.type.value_type, field.type.ordered))
            if pa.types.is_dictionary(field.type)
            else field
            for field in arrow.schema
        ]
        frame: pd.DataFrame = arrow.cast(pa.schema(fields, arrow.schema.metadata)).to_pandas()
        return frame
    package, name = type(table).__module__.partition(".")[0], type(table).__name__
    what = name if package == "builtins" else f"{package}.{name}"
    remedy = _REMEDIES.get(name, "Make one with pandas.DataFrame(...).")
    if isinstance(table, str | bytes | os.PathLike):
        remedy = "For a file, pass read_table(path).frame."
    raise GiniError(
        f"Expected a pandas DataFrame, or a polars or Arrow table, not a {what}. {remedy}"
    )


def labels_by_name(frame: pd.DataFrame) -> dict[str, Hashable]:
    """The frame's column labels under their names as text."""
    labels: dict[str, Hashable] = {}
    for label in as_frame(frame).columns.tolist():
        if str(label) in labels:
            raise GiniError(f'Two columns are named "{label}". Rename one of them.')
        labels[str(label)] = label
    return labels


def require_column(name: str, names: list[str]) -> None:
    """Refuse a name that is not among the table's columns, suggesting the nearest."""
    if name in names:
        return
    close = get_close_matches(name, names, n=1)
    listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    remedy = f'Did you mean "{close[0]}"?' if close else f"Its columns are: {listed}."
    raise GiniError(f'The table has no column "{name}". {remedy}')


def kind_of(series: "pd.Series[Any]") -> Kind:
    """A duration is a number of seconds, and so is text a number if every cell is one."""
    if kind := _stored_kind(series):
        return kind
    if isinstance(series.dtype, pd.CategoricalDtype):
        return "category"
    for part in (series.iloc[:20], series):  # a few cells settle most columns of words
        values, unread = _numbers_in(part.astype("str"))
        if unread.any():
            return "category"
    return "category" if np.isnan(values).all() else "number"


def counting_order(level: Level) -> tuple[object, ...]:
    """A key that sorts levels as people count: week 1, week 2, week 10."""
    if not isinstance(level, str):
        return False, level
    if re.fullmatch(r"-?\d+(\.\d+)?", level):
        return True, ["", float(level)], level
    parts = re.split(r"(\d+)", level)
    return True, [float(part) if at % 2 else part for at, part in enumerate(parts)], level


def learn_column(
    name: str, series: "pd.Series[Any]", reading: Reading, kind: Kind | None = None
) -> tuple[Column, Values]:
    """Describe a column and encode it. `kind="category"` takes its values as a target's classes."""
    as_classes = kind == "category"
    kind = kind or kind_of(series)
    if kind in ("number", "date"):
        column = Column(name, kind, (), reading)
        return column, encode(column, series)
    codes, found = _factorize(series)
    present = np.flatnonzero(np.bincount(codes + 1, minlength=len(found) + 1)[1:])
    levels = list(dict.fromkeys(found[index] for index in present))
    ordered = isinstance(series.dtype, pd.CategoricalDtype) and bool(series.dtype.ordered)
    if not ordered:
        # A tied leaf predicts the first class, so the order of classes must stay as it is.
        levels.sort(key=_text_order if as_classes else counting_order)
    column = Column(name, kind, tuple(levels), reading, ordered)
    return column, level_codes(column, found).take(codes)


def encode(column: Column, series: "pd.Series[Any]") -> Values:
    """Encode values under a column's description, which may come from another table."""
    if not column.is_float:
        codes, found = _factorize(series)
        return level_codes(column, found).take(codes)
    if column.kind == "number" and series.dtype == np.float64:
        return series.to_numpy()
    kind = _stored_kind(series)
    if kind != column.kind and not (kind == "boolean" and column.kind == "number"):
        return _encode_text(column, series)
    if column.kind == "date":
        return _microseconds(pd.to_datetime(series, utc=True, cache=False))
    if pd.api.types.infer_dtype(series).startswith("timedelta"):
        series = pd.to_timedelta(series).dt.total_seconds()
    return series.to_numpy(np.float64, na_value=np.nan)


def level_codes(column: Column, found: list[Level]) -> NDArray[np.int32]:
    """The code of each value in `found`, then the code of a blank."""
    blank, unseen = len(column.levels), len(column.levels) + 1
    code_of: dict[Level | None, int] = {level: code for code, level in enumerate(column.levels)}
    # A postcode is the same level whether it arrives as 1234 or "1234".
    by_text = {str(level): code for level, code in code_of.items()}
    code_of[None] = blank
    for raw, level in column.reading.spellings.items():
        by_text.setdefault(raw, code_of.get(level, unseen))
    codes = [code_of.get(value, by_text.get(str(value), unseen)) for value in found]
    return np.array([*codes, blank], np.int32)


def date_to_number(date: datetime) -> float:
    return float((date - _EPOCH) // _MICROSECOND)


def number_to_date(number: float) -> datetime:
    return _EPOCH + int(min(number, (datetime.max - _EPOCH) // _MICROSECOND)) * _MICROSECOND


def _factorize(series: "pd.Series[Any]") -> tuple[Values, list[Level]]:
    """Codes (-1 for a blank) and the values that they stand for."""
    found: Any
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, found = series.cat.codes.to_numpy(np.intp), series.dtype.categories
    else:
        try:
            codes, found = series.factorize()
        except TypeError:
            raise GiniError(
                f'Column "{series.name}" holds lists or records. Give each cell one value.'
            ) from None
    return codes, [_plain(value) for value in found.tolist()]


def _plain(value: object) -> Level:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not np.isfinite(value):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)  # a 0/1 column turns to floats as soon as it has a blank
    if isinstance(value, str | int | float):
        return value
    return without_midnight(value)


def _microseconds(dates: "pd.Series[Any]") -> Values:
    stamps = dates.dt.tz_localize(None).to_numpy().astype("datetime64[us]")
    return np.where(np.isnat(stamps), np.nan, stamps.view(np.int64))


def _text_order(level: Level) -> tuple[object, ...]:
    return isinstance(level, str), level


def _stored_kind(series: "pd.Series[Any]") -> Kind | None:
    """The kind that a column has by its type, with no text read."""
    if series.dtype.kind == "O":
        return _KIND_OF_OBJECTS.get(pd.api.types.infer_dtype(series))
    return _KIND_OF_DTYPE.get(series.dtype.kind)


def _numbers_in(text: "pd.Series[Any]") -> tuple[Values, Values]:
    """The numbers, correctly rounded, and which cells are neither a number nor a blank."""
    cells = pc.utf8_trim_whitespace(pa.array(text, pa.large_string()).fill_null(""))
    is_number = pc.match_substring_regex(cells, _NUMBER)
    values = np.array(pc.if_else(is_number, cells, None).cast(pa.float64()), np.float64)
    return values, ~np.asarray(pc.or_(is_number, pc.is_in(cells, pa.array(USUAL_BLANKS))), bool)


def _encode_text(column: Column, series: "pd.Series[Any]") -> Values:
    """Numbers or ISO dates held as text; anything less plain is `read_table`'s job."""
    text = series.astype("str")
    if column.kind == "number":
        values, other = _numbers_in(text)
    else:
        values = _microseconds(pd.to_datetime(text, errors="coerce", format="ISO8601", utc=True))
        other = np.isnan(values) & series.notna().to_numpy()
    spelled = other & text.isin(list(column.reading.spellings)).to_numpy()
    values[spelled] = [column.reading.spellings[cell] for cell in text[spelled]]
    unread = np.flatnonzero(other & ~spelled)
    if unread.size:
        example = "1234.5" if column.kind == "number" else "2024-12-31"
        raise GiniError(
            f'Column "{column.name}" must hold {column.kind}s, but row {unread[0] + 1} has '
            f'"{series.iloc[unread[0]]}". Write it like {example}.'
        )
    return values
