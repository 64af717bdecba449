"""The example notebook runs in a real kernel, and the manual's examples run as written."""

import re

import nbformat
from nbclient import NotebookClient

from gini_core.home import HOME


def test_the_example_notebook_runs_and_needs_no_network():
    notebook = nbformat.read(HOME / "examples" / "why_did_it_split.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": str(HOME)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("image/svg+xml" in data for data in shown) == 2
    assert sum("application/vnd.vegalite.v5+json" in data for data in shown) == 2
    html = "".join(data.get("text/html", "") for data in shown)
    assert "random order" in html
    assert "<script" not in html
    assert set(re.findall(r"https?://([\w.]+)", html)) == {"127.0.0.1"}


def test_the_manuals_examples(monkeypatch):
    monkeypatch.chdir(HOME)
    page, names = (HOME / "docs" / "notebook.md").read_text("utf-8"), {}
    for block in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S):
        if "explore(" not in block:  # which the notebook runs
            exec(block, names)
    assert names["why"].ranking["feature"].size == 30
