"""SQL for the values in a table: numbers, dates and levels, as each database holds them."""

import math
import sqlite3
from collections.abc import Iterable
from contextlib import closing

import sqlglot
from sqlglot import exp

from gini_core.errors import GiniError
from gini_core.export.spellings import blank_marks, source_header
from gini_core.model.column import Column, Level
from gini_core.model.threshold import format_value
from gini_core.table.safe_text import printable

TABLE, PREPARED = "t", "v"

# Where a float may be NaN, and NaN equals itself and exceeds every number.
_NAN_IS_LARGEST = ("duckdb", "postgres", "redshift", "snowflake", "spark", "databricks")
_NAN_IS_UNORDERED = ("bigquery", "trino", "clickhouse")


class SqlValues:
    """Each method returns a piece of SQL. All quoting is sqlglot's."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self._generator = sqlglot.Dialect.get_or_raise(dialect).generator()

    def sql(self, expression: exp.Expr) -> str:
        text = self._generator.generate(expression)
        if "\0" in text:
            raise GiniError(
                f"SQL cannot hold the NUL character in {printable(text)}. Remove it from the "
                "table, or export the tree as Python."
            )
        return text

    def identifier(self, name: str) -> str:
        return self.sql(exp.to_identifier(name, quoted=True))

    def literal(self, value: Level) -> str:
        if isinstance(value, bool):
            return self.sql(exp.Boolean(this=value))
        if not isinstance(value, str):
            return self.number(value) if isinstance(value, float) else str(value)
        national = self.dialect == "tsql" and not value.isascii()
        return self.sql(exp.National(this=value) if national else exp.Literal.string(value))

    def among(self, subject: str, values: Iterable[Level]) -> str:
        first, *rest = dict.fromkeys(map(self.literal, values))
        return f"{subject} IN ({', '.join([first, *rest])})" if rest else f"{subject} = {first}"

    def cell(self, column: Column, source: str = TABLE) -> str:
        # Always qualified: SQLite would take a bare "name" that it cannot find for a string.
        return f"{source}.{self.identifier(source_header(column))}"

    def cast(self, subject: str, kind: str) -> str:
        return self.sql(exp.cast(exp.Var(this=subject), kind))

    def measure(self, column: Column) -> str:
        """A number or date column's value, NULL where blank."""
        if column.kind == "date":
            return self.cast(self.cell(column), "timestampntz")
        number = self.cast(self.cell(column), "double")
        if self.dialect in _NAN_IS_UNORDERED:
            return f"CASE WHEN {number} = {number} THEN {number} END"
        return f"NULLIF({number}, 'NaN')" if self.dialect in _NAN_IS_LARGEST else number

    def preparation(self, column: Column) -> str | None:
        """What `measure` reads from the subquery `PREPARED`, if it is too long to repeat."""
        return None

    def number(self, value: float) -> str:
        if math.isinf(value):
            return self.cast(f"'{'-' * (value < 0)}Infinity'", "double")
        text = format_value(value)
        # DuckDB reads a plain literal as a decimal, and a long one may miss the nearest double.
        return f"{text}e0" if len(text) > 15 and "e" not in text else text

    def date(self, value: float) -> str:
        return self.cast(self.literal(format_value(value, "date")), "timestampntz")

    def holds(self, column: Column, levels: list[Level], blanks: list[Level] | None) -> list[str]:
        """Tests, any of which finds one of the levels' spellings or, if asked, of a blank."""
        cell = self.cell(column)
        text = self.cast(cell, "text")
        kinds = {type(level) for level in column.levels}
        if kinds <= {str}:  # the database gives a quoted value the column's type
            subject = cell
        elif kinds <= {int, float} and not any(column.reading.spellings):
            subject, levels = cell, [level for level in levels if not isinstance(level, str)]
        else:
            subject, levels = text, [form for level in levels for form in _as_text(level)]
        tests = [self.among(subject, levels)] if levels else []
        if blanks is not None:
            if kinds <= {int, float} and self.dialect in _NAN_IS_LARGEST:
                blanks = [*blanks, "NaN", "nan"]
            tests += [f"{cell} IS NULL", *([self.among(text, blanks)] if blanks else [])]
        return tests


class SqliteValues(SqlValues):
    """SQLite has no dates or booleans, and an imported CSV is all text, with '' for a blank."""

    def measure(self, column: Column) -> str:
        if self.preparation(column):
            return self.cell(column, PREPARED)
        return f"CAST(NULLIF({self.cell(column)}, '') AS REAL)"

    def preparation(self, column: Column) -> str | None:
        cell = self.cell(column)
        if column.kind == "date":
            # Text in UTC that sorts as time does. DATETIME alone would round the microseconds.
            seconds = f"SUBSTR({cell}, 1, 19) || LTRIM(SUBSTR({cell}, 20), '.0123456789')"
            fraction = f"PRINTF('%.6f', '0' || SUBSTR({cell}, 20, 7))"
            return f"DATETIME({seconds}) || RTRIM(SUBSTR({fraction}, 2), '.0')"
        if column.kind == "number" and len(marks := blank_marks(column)) > 1:
            return f"CASE WHEN NOT {self.among(cell, marks)} THEN CAST({cell} AS REAL) END"
        return None

    def number(self, value: float) -> str:
        text = format_value(value).replace("inf", "9e999")
        with closing(sqlite3.connect(":memory:")) as database:
            if database.execute(f"SELECT {text}").fetchone()[0] == value:
                return text
        # SQLite misreads some decimals by one bit, but scales whole numbers by 2 exactly.
        fraction, power = math.frexp(value)
        whole, power = int(fraction * 2**53), power - 53
        steps = [min(62, abs(power) - done) for done in range(0, abs(power), 62)]
        scaling = "".join(f" {'*' if power > 0 else '/'} {2**step}" for step in steps)
        return f"(CAST({whole} AS REAL){scaling} /* {text} */)"

    def date(self, value: float) -> str:
        text = format_value(value, "date")
        return self.literal(text.rstrip("0") if "." in text else f"{text} 00:00:00"[:19])

    def holds(self, column: Column, levels: list[Level], blanks: list[Level] | None) -> list[str]:
        cell, values = self.cell(column), [*levels, *(blanks or [])]
        tests = [self.among(cell, values)] if values else []
        return tests if blanks is None else [*tests, f"{cell} IS NULL"]


def _as_text(level: Level) -> list[str]:
    """The ways that a database may print a level."""
    if isinstance(level, bool):
        return [str(level).lower(), str(int(level))]
    return [str(level), f"{level}.0"] if isinstance(level, int) else [str(level)]
