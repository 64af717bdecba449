"""A tree as one SELECT, to score a table where it lies."""

from typing import TYPE_CHECKING

from gini_core.analysis.rules import named_codes, strays_go_left
from gini_core.errors import GiniError
from gini_core.export.outline import Clause, outline
from gini_core.export.spellings import header_comment, source_header, spellings_by_code
from gini_core.model.condition import Condition, Grouping, Threshold
from gini_core.model.tree import Tree
from gini_core.table.safe_text import free_names

if TYPE_CHECKING:
    from gini_core.export.sql_values import SqlValues

# The first three have been run; see docs/exports.md.
DIALECTS = (
    "sqlite",
    "duckdb",
    "postgres",
    "bigquery",
    "clickhouse",
    "databricks",
    "mysql",
    "oracle",
    "redshift",
    "snowflake",
    "spark",
    "trino",
    "tsql",
)
# How deep CASE may nest. Before version 3.46, SQLite's parser has a stack of fixed size.
_MOST_NESTING = {"sqlite": 12, "tsql": 10}


def to_sql(tree: Tree, table: str = "customers", dialect: str = "sqlite") -> str:
    """A SELECT of every column of `table`, and a `prediction`. A dot in `table` marks a schema."""
    # Imported here because sqlglot is slow to load, and nothing else needs it.
    from gini_core.export.sql_values import PREPARED, TABLE, SqliteValues, SqlValues

    if dialect not in DIALECTS:
        raise GiniError(
            f'There is no SQL dialect "{dialect}". Choose one of {", ".join(DIALECTS)}.'
        )
    if not isinstance(table, str) or not all(table.split(".")):
        raise GiniError(f'"{table}" is not a table name. Use one such as orders or sales.orders.')
    values = (SqliteValues if dialect == "sqlite" else SqlValues)(dialect)
    clauses = list(outline(tree))
    _check_fits(tree, clauses, dialect)

    body = _Case(tree, values).lines(clauses)
    prepared = [
        f"{sql} AS {values.identifier(source_header(column))}"
        for column in tree.used_columns
        if (sql := values.preparation(column))
    ]
    if prepared:
        columns = [f"  {sql}," for sql in prepared[:-1]] + [f"  {prepared[-1]}"]
        inner = [f"SELECT {body[0]}", *body[1:], "FROM (SELECT", *columns, f") AS {PREPARED}"]
        body = ["(", *(f"  {line}" for line in inner), ")"]

    known = [source_header(column) for column in (tree.target, *tree.columns)]
    (output,) = free_names(["prediction"], known)
    remarks = [f'The table has a "prediction", so this adds "{output}".'] * (output != "prediction")
    if dialect != "sqlite" and any(column.kind == "date" for column in tree.used_columns):
        remarks.append("For times with a zone, set the session's time zone to UTC.")
    body[-1] += f" AS {output}"
    name = ".".join(map(values.identifier, table.split(".")))
    source = f"FROM {name} {'' if dialect == 'oracle' else 'AS '}{TABLE}"
    select = ["SELECT", f"  {TABLE}.*,", *(f"  {line}" for line in body), source]
    return "\n".join([*header_comment(tree, "--", *remarks), *select, ""])


def _check_fits(tree: Tree, clauses: list[Clause], dialect: str) -> None:
    nesting = max(clause.depth for clause in clauses) + 1
    if nesting > (most := _MOST_NESTING.get(dialect, nesting)):
        raise GiniError(
            f"This tree needs CASE nested {nesting} deep, and {dialect} allows {most}. "
            "Lower the max depth, prune the tree, or choose another dialect."
        )
    seen: dict[str, str] = {}
    for name in map(source_header, tree.used_columns):
        if not name:
            raise GiniError("The tree uses a column with no name, which SQL needs. Give it one.")
        # On bytes, because these two fold the case of ASCII letters only.
        other = seen.setdefault(name.encode(errors="replace").lower().decode(), name)
        if other != name and dialect in ("sqlite", "duckdb"):
            raise GiniError(f'To {dialect}, "{other}" and "{name}" are one column. Rename one.')


class _Case:
    """The CASE expression. A test need only be true on its own side: NULL counts as false."""

    def __init__(self, tree: Tree, values: "SqlValues") -> None:
        self._tree, self._values = tree, values
        columns = tree.used_columns
        self._measures = {each.name: values.measure(each) for each in columns if each.is_float}
        self._spellings = {each.name: spellings_by_code(each) for each in columns}
        # The results of a CASE must share one type.
        kinds = {type(level) for level in tree.classes}
        mixed = len(kinds) > 1 and kinds != {int, float}
        self._results = {
            level: values.literal(str(level) if mixed else level) for level in tree.classes
        }

    def lines(self, clauses: list[Clause]) -> list[str]:
        if not self._tree.branches:
            return [self._results[self._tree.prediction("")]]
        lines = ["CASE"]
        for clause in clauses:
            indent = "  " * clause.depth
            is_leaf = clause.path in self._tree.leaves
            result = self._results[self._tree.prediction(clause.path)] if is_leaf else "CASE"
            if clause.condition:
                test = self._test(clause.condition, clause.left)
                lines.append(f"{indent}  WHEN {test} THEN {result}")
            else:
                lines += [f"{indent}  ELSE {result}", f"{indent}END"]
        return lines

    def _test(self, condition: Condition, left: bool) -> str:
        takes_strays = strays_go_left(condition) == left
        if isinstance(condition, Grouping):
            return self._level_test(condition, takes_strays)
        values, measure = self._values, self._measures[condition.column.name]
        if not isinstance(condition, Threshold):
            return f"{measure} IS {'NULL' if takes_strays else 'NOT NULL'}"
        literal = values.date if condition.column.kind == "date" else values.number
        test = f"{measure} {'<=' if left else '>'} {literal(condition.value)}"
        return f"{test} OR {measure} IS NULL" if takes_strays else test

    def _level_test(self, condition: Grouping, takes_strays: bool) -> str:
        column, codes = condition.column, named_codes(condition)
        spellings, blank = self._spellings[column.name], len(column.levels)
        levels = [value for code in codes if code != blank for value in spellings[code]]
        blanks = spellings[blank] if blank in codes else None
        test = " OR ".join(self._values.holds(column, levels, blanks))
        if not takes_strays:
            return test
        or_blank = "" if blank in codes else f" OR {self._values.cell(column)} IS NULL"
        return f"NOT ({test}){or_blank}"
