"""What importing costs, and which tables the public functions take."""

import inspect
import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest
from sklearn.tree import DecisionTreeClassifier

import gini_core
from gini_core import GiniError
from gini_core.home import HOME

FRAME = pd.read_csv(HOME / "data" / "iris.csv")
ARGUMENTS = {
    "tree": gini_core.grow(FRAME, "species", max_depth=2),
    "model": DecisionTreeClassifier(max_depth=2).fit(FRAME.iloc[:, :4], FRAME["species"]),
    "target": "species",
    "feature": "petal_width_cm",
}
PUBLIC = [getattr(gini_core, name) for name in gini_core.__all__]
METHODS = [getattr(ARGUMENTS["tree"], name) for name in ("predict", "predict_proba", "apply")]
TAKING_A_FRAME = [
    function
    for function in (*filter(inspect.isfunction, PUBLIC), *METHODS)
    if "frame" in inspect.signature(function).parameters
]


def call(function, frame):
    wanted = inspect.signature(function).parameters
    given = {name: ARGUMENTS[name] for name in wanted.keys() & ARGUMENTS}
    result = function(frame=frame, **given)
    return result.nodes if isinstance(result, gini_core.Tree) else result


@pytest.mark.parametrize("library", ["pyarrow", "polars"])
@pytest.mark.parametrize("function", TAKING_A_FRAME, ids=lambda function: function.__name__)
def test_a_polars_or_arrow_table_serves_as_a_frame(function, library, monkeypatch):
    monkeypatch.setattr("gini_core.notebook.launch.Dashboard", lambda handover, *_: handover.tree)
    table = pa.table(FRAME)
    if library == "polars":
        table = pytest.importorskip("polars").from_arrow(table)
    assert str(call(function, table)) == str(call(function, FRAME))


@pytest.mark.parametrize("function", TAKING_A_FRAME, ids=lambda function: function.__name__)
def test_anything_else_is_named(function):
    with pytest.raises(GiniError, match=r"not a numpy\.ndarray"):
        call(function, FRAME.to_numpy())


def test_importing_and_showing_a_tree_load_nothing_heavy():
    script = (
        "import sys, gini_core as g\n"
        "g.grow(g.read_table('data/iris.csv').frame, 'species')._repr_mimebundle_()\n"
        "print(*{'altair', 'streamlit', 'sklearn', 'IPython'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=HOME, capture_output=True, check=True)
    assert done.stdout.split() == []
