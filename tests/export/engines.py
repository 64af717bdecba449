"""Real databases, each private to the test run, that load a frame and run a query on it."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd
import pytest
from sqlglot import exp

# Debian keeps the servers off the path.
_PLACES = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
# Neither server will run as root.
_AS_USER = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
_TYPES = {
    "sqlite": ("TEXT", "REAL", "INTEGER", "TEXT"),
    "duckdb": ("TEXT", "DOUBLE", "BOOLEAN", "TIMESTAMP"),
    "postgres": ("TEXT", "FLOAT8", "BOOLEAN", "TIMESTAMP"),
    "mysql": ("TEXT", "DOUBLE", "BOOLEAN", "DATETIME(6)"),
    "clickhouse": [f"Nullable({t})" for t in ("String", "Float64", "Bool", "DateTime64(6)")],
}


class Engine:
    def __init__(self, dialect, connection):
        self.dialect, self._cursor = dialect, connection.cursor()

    def execute(self, sql):
        self._cursor.execute(sql)

    def query(self, sql):
        self.execute(sql)
        names = [column[0] for column in self._cursor.description]
        return pd.DataFrame(list(self._cursor.fetchall()), columns=names, dtype=object)

    def load(self, frame, table="customers"):
        """Each column gets the database's own type for its values, and text stays text."""
        text, number, boolean, date = _TYPES[self.dialect]
        kinds = {"f": number, "i": number, "b": boolean, "M": date}
        types = [kinds.get(series.dtype.kind, text) for _, series in frame.items()]
        columns = ", ".join(map("{} {}".format, map(self._name, frame), types))
        storage = "ENGINE = Memory" if self.dialect == "clickhouse" else ""
        self.execute(f"DROP TABLE IF EXISTS {self._name(table)}")
        self.execute(f"CREATE TABLE {self._name(table)} ({columns}) {storage}")
        rows = frame.astype(object).to_numpy().tolist()
        if self.dialect == "sqlite":  # which would misread some decimals in a literal
            rows = [[self._plain(value) for value in row] for row in rows]
            marks = ", ".join("?" * frame.shape[1])
            self._cursor.executemany(f"INSERT INTO {self._name(table)} VALUES ({marks})", rows)
        else:
            values = ", ".join(f"({', '.join(map(self._literal, row))})" for row in rows)
            self.execute(f"INSERT INTO {self._name(table)} VALUES {values}")

    def _name(self, name):
        name = name.strip() if self.dialect == "mysql" else name  # as its import tools must
        return exp.to_identifier(name, quoted=True).sql(self.dialect)

    def _plain(self, value):
        return None if pd.isna(value) else str(value) if isinstance(value, pd.Timestamp) else value

    def _literal(self, value):
        value = self._plain(value)
        if isinstance(value, float):
            return repr(value) if self.dialect == "clickhouse" else f"'{value!r}'"
        return exp.convert(value).sql(self.dialect)


class ClickHouse(Engine):
    def __init__(self, session):
        self.dialect, self._session = "clickhouse", session

    def execute(self, sql):
        self._session.query(sql)

    def query(self, sql):
        table = self._session.query(sql, "ArrowTable")
        return pd.DataFrame(table.to_pydict(), dtype=object)


@contextlib.contextmanager
def sqlite():
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        yield Engine("sqlite", connection)


@contextlib.contextmanager
def duckdb():
    import duckdb

    with duckdb.connect(config={"threads": 1}) as connection:
        yield Engine("duckdb", connection)


@contextlib.contextmanager
def clickhouse():
    try:
        from chdb.session import Session
    except ImportError:
        _missing("chdb")
    with contextlib.closing(Session()) as session:
        session.query("SET max_threads = 1, max_memory_usage = 500000000, max_execution_time = 30")
        yield ClickHouse(session)


@contextlib.contextmanager
def postgres():
    import psycopg

    # The C locale, in which LOWER knows only ASCII, is the harder case.
    create = [_program("initdb"), "--no-sync", "--locale=C", "-EUTF8", "-Utest", "-Atrust", "data"]
    with _folder() as folder:
        serve = [_program("postgres"), "-F", "-Ddata", f"-k{folder}", "--listen_addresses="]

        def connect():
            return psycopg.connect(
                host=folder, port=5432, user="test", dbname="postgres", autocommit=True
            )

        with _server(folder, create, [*serve, "-p5432"], connect) as connection:
            yield Engine("postgres", connection)


@contextlib.contextmanager
def mysql():
    import pymysql

    with _folder() as folder:
        options = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=8M"]
        create = [_program("mariadb-install-db"), *options, "--skip-test-db"]
        serve = [_program("mariadbd"), *options, f"--socket={folder}/socket", "--skip-networking"]

        def connect():
            return pymysql.connect(unix_socket=f"{folder}/socket", autocommit=True)

        with _server(folder, create, [*serve, "--skip-grant-tables"], connect) as connection:
            engine = Engine("mysql", connection)
            # The usual collation, which ignores case, accents and trailing spaces.
            engine.execute("CREATE DATABASE tests COLLATE utf8mb4_general_ci")
            engine.execute("USE tests")
            yield engine


ENGINES = {start.__name__: start for start in (sqlite, duckdb, postgres, mysql, clickhouse)}


def _missing(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")


def _program(name):
    return shutil.which(name, path=os.pathsep.join(_PLACES)) or _missing(name)


@contextlib.contextmanager
def _folder():
    with tempfile.TemporaryDirectory(prefix="gini-") as folder:
        if _AS_USER:
            shutil.chown(folder, **_AS_USER)
        yield folder


@contextlib.contextmanager
def _server(folder, create, serve, connect):
    """A connection to a server that listens only on a socket in `folder`, and is then stopped."""
    quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, **_AS_USER}
    subprocess.run(create, check=True, **quiet)
    with subprocess.Popen(serve, stderr=subprocess.DEVNULL, **quiet) as process:
        try:
            with contextlib.closing(_when_ready(process, connect)) as connection:
                yield connection
        finally:
            process.terminate()


def _when_ready(process, connect):
    deadline = time.monotonic() + 60
    while True:
        try:
            return connect()
        except Exception:
            if process.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.1)
