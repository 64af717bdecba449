"""DataFrame columns as the arrays that the engine works on.

Numbers are float64 and dates are float64 microseconds since 1970, with NaN for a blank.
Levels are their position in `Column.levels`; a blank and an unseen level come after them.
"""

from collections.abc import Hashable
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.model.column import Column, Kind, Level
from gini_core.model.reading import Reading

_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)
_KIND_OF_DTYPE: dict[str, Kind] = {
    "f": "number",
    "i": "number",
    "u": "number",
    "b": "boolean",
    "M": "date",
}
_KIND_OF_OBJECTS: dict[str, Kind] = {
    "integer": "number",
    "floating": "number",
    "mixed-integer-float": "number",
    "decimal": "number",
    "boolean": "boolean",
    "date": "date",
    "datetime": "date",
    "datetime64": "date",
}


def labels_by_name(frame: pd.DataFrame) -> dict[str, Hashable]:
    """The frame's column labels under their names as text."""
    if not isinstance(frame, pd.DataFrame):
        raise GiniError(
            f"Expected a pandas DataFrame, not a {type(frame).__name__}. "
            "For a file, pass read_table(path).frame."
        )
    labels: dict[str, Hashable] = {}
    for label in frame.columns.tolist():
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
    if series.dtype == object:
        return _KIND_OF_OBJECTS.get(pd.api.types.infer_dtype(series), "category")
    return _KIND_OF_DTYPE.get(series.dtype.kind, "category")


def learn_column(
    name: str, series: "pd.Series[Any]", reading: Reading, kind: Kind | None = None
) -> tuple[Column, Values]:
    """Describe a column and encode it. `kind="category"` takes numbers as class labels."""
    kind = kind or kind_of(series)
    if kind in ("number", "date"):
        column = Column(name, kind, (), reading)
        return column, encode(column, series)
    codes, found = _factorize(series)
    present = np.flatnonzero(np.bincount(codes + 1, minlength=len(found) + 1)[1:])
    levels = list(dict.fromkeys(found[index] for index in present))
    if not (isinstance(series.dtype, pd.CategoricalDtype) and series.dtype.ordered):
        levels.sort(key=lambda level: (isinstance(level, str), level))
    column = Column(name, kind, tuple(levels), reading)
    return column, level_codes(column, found).take(codes)


def encode(column: Column, series: "pd.Series[Any]") -> Values:
    """Encode values under a column's description, which may come from another table."""
    if not column.is_float:
        codes, found = _factorize(series)
        return level_codes(column, found).take(codes)
    if column.kind == "number" and series.dtype == np.float64:
        return series.to_numpy()
    kind = kind_of(series)
    if kind != column.kind and not (kind == "boolean" and column.kind == "number"):
        return _encode_text(column, series)
    if column.kind == "number":
        return series.to_numpy(np.float64, na_value=np.nan)
    return _microseconds(pd.to_datetime(series, utc=True, cache=False))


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
    return str(value).removesuffix(" 00:00:00")


def _microseconds(dates: "pd.Series[Any]") -> Values:
    stamps = dates.dt.tz_localize(None).to_numpy().astype("datetime64[us]")
    return np.where(np.isnat(stamps), np.nan, stamps.view(np.int64))


def _encode_text(column: Column, series: "pd.Series[Any]") -> Values:
    """Numbers or ISO dates held as text; anything less plain is `read_table`'s job."""
    text = series.astype("str")
    if column.kind == "number":
        # to_numeric finds the numbers, but only astype reads them to the last digit.
        is_number = pd.to_numeric(text, errors="coerce").notna()
        values = text.where(is_number).astype(object).astype(np.float64).to_numpy()
    else:
        values = _microseconds(pd.to_datetime(text, errors="coerce", format="ISO8601", utc=True))
    unread = np.flatnonzero(np.isnan(values) & series.notna().to_numpy())
    if unread.size:
        example = "1234.5" if column.kind == "number" else "2024-12-31"
        raise GiniError(
            f'Column "{column.name}" must hold {column.kind}s, but row {unread[0] + 1} has '
            f'"{series.iloc[unread[0]]}". Write it like {example}.'
        )
    return values
