"""The examples in the manual run as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from gini_core.cli import main

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


def test_python_examples():
    assert blocks("docs/python.md", "python")
    for page in ("docs/python.md", "README.md"):
        names = {}
        for block in blocks(page, "python"):
            exec(compile(block, page, "exec"), names)


def test_command_line_examples():
    for line in "".join(blocks("docs/command-line.md", "sh")).splitlines():
        program, *words = shlex.split(line)
        assert (program, main(words)) == ("gini-explorer", 0), line
    assert len(Path("scored.csv").read_text().splitlines()) == 1310
