import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest
import sqlglot

from gini_core import GiniError, grow, read_table, to_sql
from gini_core.export.sql import DIALECTS
from tests.export.cases import CASES, awkward, messy, plain, uncleaned


def in_sqlite(tree, frame, table="customers"):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql(table, database, index=False)
        return [row[-1] for row in database.execute(to_sql(tree, table))]


def in_duckdb(tree, frame, *setup):
    with duckdb.connect() as database:
        database.from_df(frame).create("customers")
        for statement in setup:
            database.execute(statement)
        return [row[-1] for row in database.execute(to_sql(tree, dialect="duckdb")).fetchall()]


@pytest.mark.parametrize("case", CASES)
def test_databases_predict_what_the_tree_does(case):
    tree, rows = CASES[case]()
    expected = tree.predict(rows).tolist()
    rows = rows.astype({name: float for name in rows if rows[name].dtype == "category"})
    assert in_sqlite(tree, rows) == expected
    assert in_duckdb(tree, rows) == expected


@pytest.mark.parametrize("seed", range(4))
def test_nan_is_a_blank(seed):
    tree, rows = messy(seed)
    to_nan = [
        f"UPDATE customers SET {x} = 'NaN' WHERE {x} IS NULL" for x in ("few", "fine", "wild")
    ]
    assert in_duckdb(tree, rows, *to_nan) == tree.predict(rows).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_uncleaned_file_scores_alike(seed):
    tree, expected, rows = uncleaned(seed)
    assert in_sqlite(tree, pd.DataFrame(rows)) == expected
    typed = "UPDATE customers SET amount = TRY_CAST(amount AS DOUBLE), day = NULLIF(day, '')"
    assert in_duckdb(tree, pd.DataFrame(rows), typed) == expected
    assert '-- Must arrive as numbers: "amount".' in to_sql(tree)


def test_yes_and_no_may_arrive_as_booleans():
    tree = grow(read_table(b"x,y\nYes,a\nYes,a\nYes,a\nNo,b\n,b\n").frame, "y")
    rows = pd.DataFrame({"x": pd.array([True, False, None])})
    assert in_duckdb(tree, rows) == ["a", "b", "b"]


def test_sqlite_reads_every_spelling_of_an_iso_date():
    tree, _ = plain(pd.to_datetime(["2024-01-01", "2024-01-03"]), ["early", "late"])
    early = ["2024-01-02", "2024-01-02T00:00:00.000Z", "2024-01-02 01:00:00+01:00"]
    late = ["2024-01-02 00:00:00.000001", "2024-01-01T23:30-01:00"]
    assert in_sqlite(tree, pd.DataFrame({"x": early + late})) == ["early"] * 3 + ["late"] * 2


def test_sqlite_thresholds_are_the_exact_doubles():
    rng = np.random.default_rng(0)
    values = rng.normal(size=150) * 10.0 ** rng.integers(-307, 307, size=150)
    tree, rows = plain([*values, *np.nextafter(values, np.inf)], [0] * 150 + [1] * 150)
    assert in_sqlite(tree, rows, 'odd "table') == [0] * 150 + [1] * 150


def test_a_missing_column_is_an_error_and_not_a_string():
    tree, rows = plain([1, 2], ["a", "b"])
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        in_sqlite(tree, rows.rename(columns={"x": "z"}))


def test_a_column_named_prediction_is_not_shadowed():
    tree = grow(pd.DataFrame({"Prediction": [1, 2], "y": ["a", "b"]}), "y")
    assert "END AS prediction_2" in to_sql(tree)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_parses_as_one_select(dialect):
    for tree, _ in (awkward(), messy(1)):
        (select,) = sqlglot.parse(to_sql(tree, "sales.orders", dialect), dialect)
        assert select.named_selects[-1] == "prediction"


def test_refusals():
    tree, _ = plain([1, 2], ["a", "b"])
    with pytest.raises(GiniError, match="no SQL dialect"):
        to_sql(tree, dialect="excel")
    with pytest.raises(GiniError, match="not a table name"):
        to_sql(tree, "")
    with pytest.raises(GiniError, match="NUL"):
        to_sql(plain([1, 2], ["a\0", "b"])[0])
    twins = pd.DataFrame({"a": [0, 0, 1, 1], "A": [0, 1, 0, 1], "y": list("pqqp")})
    with pytest.raises(GiniError, match="one column"):
        to_sql(grow(twins, "y"))
