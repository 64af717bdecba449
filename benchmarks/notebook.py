"""A first picture against dtreeviz's, and a grid search: python -m benchmarks.notebook

dtreeviz needs Graphviz's `dot` on the path.
"""

import statistics
import subprocess
import sys

import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import compare, heading, seconds
from gini_core import sklearn as estimators
from gini_core.analysis.refitting import Refitter
from gini_core.home import HOME
from gini_core.sklearn import GiniClassifier

# A notebook in which the model is fitted already. The clock runs from the import to the picture.
_NOTEBOOK = """
import time
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
frame = pd.read_csv("data/wisconsin.csv")
X, y = frame.drop(columns="diagnosis"), frame["diagnosis"]
codes, classes = pd.factorize(y, sort=True)
model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, codes)
start = time.perf_counter()
{imports}
imported = time.perf_counter()
picture = {picture}
end = time.perf_counter()
assert "<svg" in picture or "image/svg" in picture
print(end - start, end - imported)
"""
_OURS = _NOTEBOOK.format(
    imports="from gini_core import from_sklearn",
    picture="from_sklearn(model, frame, 'diagnosis')._repr_mimebundle_()['text/html']",
)
_DTREEVIZ = _NOTEBOOK.format(
    imports="import dtreeviz",
    picture="dtreeviz.model(model, X, codes, feature_names=list(X), target_name='diagnosis', "
    "class_names=list(classes)).view().svg()",
)


def first_picture() -> None:
    def times(script: str) -> list[float]:
        command = [sys.executable, "-c", script]
        runs = [
            subprocess.run(command, cwd=HOME, capture_output=True, check=True).stdout.split()
            for _ in range(3)
        ]
        return [statistics.median(map(float, each)) for each in zip(*runs, strict=True)]

    heading("First picture, Wisconsin, depth 3", "Time", "Peer", "Its time", "Speed", "Target")
    works = ("With the import", "After the import")
    for work, ours, theirs in zip(works, times(_OURS), times(_DTREEVIZ), strict=True):
        compare(work, ours, "dtreeviz", theirs, 4)


def grid_search() -> None:
    frame = pd.read_csv(HOME / "data" / "adult.csv.gz")
    X, y = frame.drop(columns="income"), frame["income"]
    one_hot = pd.get_dummies(X, dtype="float32")

    def search(model: object, table: pd.DataFrame) -> float:
        def run() -> None:
            estimators._REFITTER = Refitter()  # so that no run borrows from the one before
            GridSearchCV(model, {"max_depth": range(1, 11)}).fit(table, y)

        return seconds(run)

    heading("Grid search, Adult", "Time", "Peer", "Its time", "Speed", "Target")
    ours, theirs = search(GiniClassifier(), X), search(DecisionTreeClassifier(), one_hot)
    compare("Depths 1 to 10, 5 folds", ours, "scikit-learn, one-hot", theirs, 2)


if __name__ == "__main__":
    grid_search()
    first_picture()
