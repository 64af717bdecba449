"""Exports, scoring a file, and the command line's start-up: python -m benchmarks.exports"""

import io
import subprocess
import sys
from functools import partial

import pandas as pd

from benchmarks.timing import compare, duration, heading, numeric_table, row, seconds
from gini_core import (
    explain,
    from_json,
    grow,
    look_ahead,
    score,
    segments,
    to_json,
    to_python,
    to_report,
    to_rules,
    to_sql,
    to_svg,
)
from gini_core.home import HOME


def exports() -> None:
    heading("Leaves", "Rules", "SQL", "Python", "Save", "Open")
    frame = numeric_table(120_000)
    for depth in (3, None):
        tree = grow(frame, "y", max_depth=depth)
        jobs = [partial(export, tree) for export in (to_rules, to_sql, to_python, to_json)]
        jobs.append(partial(from_json, to_json(tree)))
        row(f"{len(tree.leaves):,}", *(duration(seconds(job, budget=1)) for job in jobs))


def scoring() -> None:
    heading("Score and write", "Time", "Peer", "Its time", "Speed", "Target")
    frame = numeric_table(1_000).round(4)
    tree = grow(frame, "y", max_depth=6)
    header, body = frame.to_csv(index=False).encode().split(b"\n", 1)
    for copies in (1, 1_000):
        file = header + b"\n" + body * copies
        ours = seconds(lambda file=file: score(tree, file).to_csv(), budget=1)
        theirs = seconds(lambda file=file: pd.read_csv(io.BytesIO(file)).to_csv(), budget=1)
        compare(f"{copies * len(frame):,} x 21", ours, "pandas, read and write only", theirs, None)


def documents() -> None:
    heading("Depth 4", "SVG", "Segments", "Report", "Explain the root", "Two steps ahead")
    for rows in (1_000, 1_000_000):
        frame = numeric_table(rows, seed=11)
        tree = grow(frame, "y", max_depth=4)
        jobs = [partial(job, tree, frame) for job in (segments, to_report, explain, look_ahead)]
        row(
            f"{rows:,} x 20", *(duration(seconds(job, 1)) for job in (partial(to_svg, tree), *jobs))
        )


def start_up() -> None:
    def run(*words: str) -> float:
        command = [sys.executable, *words]
        return seconds(
            lambda: subprocess.run(command, cwd=HOME, capture_output=True, check=True), 3
        )

    heading("Command", "Time", "Times `import pandas`")
    bare = run("-c", "import pandas")
    for words in (
        "--help",
        "tree data/titanic.csv --max-depth 3",
        "tree data/titanic.csv --max-depth 3 --format report",
        "tree data/loans.csv --format solution",
    ):
        taken = run("-m", "gini_core.cli", *words.split())
        row(f"gini-explorer {words}", duration(taken), f"{taken / bare:.2f}x")


if __name__ == "__main__":
    exports()
    scoring()
    documents()
    start_up()
