"""How long reading takes: python -m benchmarks.reading"""

import gzip
import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.timing import compare, duration, heading, numeric_table, row, seconds
from gini_core.table.read import read_table

LARGE = 1_000_000


def table(rows: int) -> pd.DataFrame:
    """Nineteen numbers with six decimals and a label: 180 MB of CSV at a million rows."""
    frame = numeric_table(rows, columns=19).round(6)
    return frame.assign(y=frame["y"].map({0: "no", 1: "yes"}))


def as_csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def as_messy_csv(frame: pd.DataFrame) -> bytes:
    body = frame.mask(frame == frame.shift()).to_csv(index=False, sep=";", decimal=",", na_rep="?")
    return f"Spring report\n\n{body}\nSource: generated\n".encode()


def as_arff(frame: pd.DataFrame) -> bytes:
    numbers = "".join(f"@attribute {name} numeric\n" for name in frame.columns[:-1])
    rows = frame.to_csv(index=False, header=False)
    return f"@relation r\n{numbers}@attribute y {{no,yes}}\n@data\n{rows}".encode()


def as_workbook(frame: pd.DataFrame) -> bytes:
    frame.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


FORMATS: dict[str, tuple[Callable[[pd.DataFrame], bytes], int]] = {
    "CSV": (as_csv, LARGE),
    "CSV with a title, semicolons and decimal commas": (as_messy_csv, LARGE),
    "Gzipped CSV": (lambda frame: gzip.compress(as_csv(frame), 1), LARGE),
    "ARFF": (as_arff, LARGE),
    "Parquet": (lambda frame: frame.to_parquet(), LARGE),
    "Excel": (as_workbook, 50_000),
}


def against_pandas(data: bytes) -> None:
    heading("Clean CSV, 1,000,000 x 20", "read_table", "Peer", "Peer's time", "Speed", "Target")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "clean.csv").write_bytes(data)
        ours, theirs = seconds(lambda: read_table(path)), seconds(lambda: pd.read_csv(path))
    compare("From a path", ours, "pandas.read_csv", theirs, 1)
    ours = seconds(lambda: read_table(data))
    compare("An upload", ours, "pandas.read_csv", seconds(lambda: pd.read_csv(io.BytesIO(data))), 1)


def wide() -> None:
    heading("50 rows of 2,000 columns", "read_table", "Against plain numbers")
    days = numeric_table(50, columns=2_000).drop(columns="y").mul(3_000).round().astype("int64")
    dates = days.apply(pd.to_datetime, unit="D", origin="2000-01-01")
    numbers = seconds(partial(read_table, as_csv(days)))
    for name, pattern in (("Dates in digits", "%d/%m/%Y"), ("Dates in words", "%d %b %Y")):
        taken = seconds(
            partial(read_table, dates.to_csv(index=False, date_format=pattern).encode())
        )
        row(name, duration(taken), f"{taken / numbers:.1f}x")


def main() -> None:
    frame = table(LARGE)
    against_pandas(as_csv(frame))
    heading("Format, 20 columns", "500 rows", "Rows when large", "Large")
    for name, (write, rows) in FORMATS.items():
        small, large = (partial(read_table, write(frame[:size])) for size in (500, rows))
        row(name, duration(seconds(small, 1)), f"{rows:,}", duration(seconds(large)))
    wide()


if __name__ == "__main__":
    main()
