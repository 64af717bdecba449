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
    for page in ("docs/python.md", "docs/validation.md", "docs/segments.md", "README.md"):
        names = {}
        for block in blocks(page, "python"):
            exec(compile(block, page, "exec"), names)


def test_command_line_examples():
    for line in "".join(blocks("docs/command-line.md", "sh")).splitlines():
        program, *words = shlex.split(line)
        assert (program, main(words)) == ("gini-explorer", 0), line
    assert len(Path("scored.csv").read_text().splitlines()) == 1310


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, heading in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            linked = page.parent / file if file else page
            assert linked.exists(), (page.name, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
                anchors = [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
                assert heading in anchors, (page.name, file, heading)
