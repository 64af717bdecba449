"""Growing, predicting and validating beside the peers: from a DataFrame, with nothing cached."""

import tracemalloc

import lightgbm
import numpy as np
import pandas as pd
import xgboost
import ydf
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import compare, heading, numeric_table, row, seconds
from gini_core import candidates, cross_validate, grow
from gini_core.table.samples import load_sample

SEED = 11  # the engine was tuned on seed 0
THREADS = 2


def ours(frame: pd.DataFrame, depth: int | None, criterion: str = "gini") -> float:
    features = frame.columns.drop("y")
    return seconds(lambda: grow(frame, "y", features, depth, criterion=criterion), budget=8)


def scikit_learn(frame: pd.DataFrame, depth: int | None, criterion: str = "gini") -> float:
    x, y = frame.drop(columns="y"), frame["y"]
    has_categories = not x.select_dtypes("category").empty
    tree = DecisionTreeClassifier(max_depth=depth, criterion=criterion)
    return seconds(lambda: tree.fit(pd.get_dummies(x) if has_categories else x, y))


def against_scikit_learn(
    work: str, frame: pd.DataFrame, depth: int | None, target: float, criterion: str = "gini"
) -> float:
    time = ours(frame, depth, criterion)
    compare(work, time, "scikit-learn", scikit_learn(frame, depth, criterion), target)
    return time


def sample(key: str, target: str) -> pd.DataFrame:
    return load_sample(key).frame.rename(columns={target: "y"})


def million_rows(frame: pd.DataFrame) -> None:
    work, x, y = "1M x 20, 2 classes, depth 6", frame.drop(columns="y"), frame["y"]
    time = against_scikit_learn(work, frame, 6, 10)
    exact = {"tree_method": "exact", "max_depth": 6, "nthread": THREADS}
    theirs = seconds(lambda: xgboost.train(exact, xgboost.DMatrix(x, y, nthread=THREADS), 1), 15)
    compare(work, time, "XGBoost, exact", theirs, 2)
    binned = {"max_depth": 6, "num_leaves": 64, "num_threads": THREADS, "verbose": -1}
    theirs = seconds(lambda: lightgbm.train(binned, lightgbm.Dataset(x, y), 1), 8)
    compare(work, time, "LightGBM, approximate", theirs, 1)


def seven_classes() -> None:
    work, frame = "100,000 x 20, 7 classes, depth 6", numeric_table(100_000, 20, 7, SEED)
    time = against_scikit_learn(work, frame, 6, 6)
    # YDF counts the root as depth 1.
    options = {"max_depth": 7, "min_examples": 1, "validation_ratio": 0.0, "num_threads": THREADS}
    theirs = seconds(lambda: ydf.CartLearner(label="y", **options).train(frame, verbose=0))
    compare(work, time, "YDF CART", theirs, 2)


def awkward_tables(plain: pd.DataFrame) -> None:
    rng = np.random.default_rng(SEED)
    few = plain.head(20_000)
    levels = few.assign(level=pd.Categorical(rng.integers(5_000, size=len(few))))
    blanks = plain.mask(rng.random(plain.shape) < 0.3).assign(y=plain["y"])
    fifty = numeric_table(100_000, 20, 50, SEED)
    against_scikit_learn("2,000 x 2,000, until pure", numeric_table(2_000, 2_000, 2, SEED), None, 1)
    against_scikit_learn("20,000 x 20 and a 5,000-level category, depth 6", levels, 6, 1)
    against_scikit_learn("100,000 x 20, 50 classes, depth 6", fifty, 6, 1)
    against_scikit_learn("20,000 x 20, 50 classes, until pure", fifty.head(20_000), None, 1)
    against_scikit_learn("100,000 x 20, 30% blanks, depth 6", blanks, 6, 1)
    against_scikit_learn("100,000 x 20, entropy, depth 6", plain, 6, 1, "entropy")


def predicting(large: pd.DataFrame) -> None:
    known, x = large.head(100_000), large.drop(columns="y")
    for name, depth in (("depth 6", 6), ("until pure", None)):
        tree = grow(known, "y", max_depth=depth)
        peer = DecisionTreeClassifier(max_depth=depth).fit(known.drop(columns="y"), known["y"])
        time, theirs = (seconds(lambda model=model: model.predict(x)) for model in (tree, peer))
        compare(f"Predicting 1M rows, {name}", time, "scikit-learn", theirs, 1)


def depth_chart(adult: pd.DataFrame) -> None:
    x, y = pd.get_dummies(adult.drop(columns="y")), adult["y"]
    depths = {"param_name": "max_depth", "param_range": range(1, 11)}
    theirs = seconds(
        lambda: validation_curve(DecisionTreeClassifier(), x, y, **depths, n_jobs=THREADS), 25
    )
    time = seconds(lambda: cross_validate(adult, "y", max_depth=10))
    compare("Adult, depths 1 to 10, 5 folds", time, "scikit-learn", theirs, 3)


def scaling(large: pd.DataFrame) -> None:
    heading("Measure", "Result", "Target")
    tracemalloc.start()
    grow(large, "y", max_depth=6)
    extra = tracemalloc.get_traced_memory()[1] / large.memory_usage().sum()
    tracemalloc.stop()
    row("Peak memory on top of a 1M x 20 table", f"{extra:.1f}x its size", "within 3x")
    slower = ours(large, 6) / ours(large.head(100_000), 6)
    row("1M rows against 100,000", f"{slower:.1f}x the time", "within 13x")
    listing = seconds(lambda: candidates(large, "y", "x0"))
    row("`candidates` for one feature of 1M rows", f"{listing:.1f} s", "")


def main() -> None:
    large, plain = numeric_table(1_000_000, seed=SEED), numeric_table(100_000, seed=SEED)
    adult = sample("adult", "income")
    heading("Work", "Ours", "Peer", "Theirs", "Ratio", "Target")
    million_rows(large)
    seven_classes()
    against_scikit_learn("100,000 x 20, depth 6", plain, 6, 4)
    against_scikit_learn("100,000 x 20, until pure", plain, None, 5)
    against_scikit_learn("Adult, depth 6", adult, 6, 2)
    against_scikit_learn("Wisconsin, until pure", sample("wisconsin", "diagnosis"), None, 1)
    awkward_tables(plain)
    predicting(large)
    depth_chart(adult)
    scaling(large)


if __name__ == "__main__":
    main()
