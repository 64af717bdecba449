"""A table and its target, ready to be searched any number of times."""

import threading
from collections.abc import Iterable

import numpy as np
import pandas as pd

from gini_core.errors import GiniError
from gini_core.model.arrays import Ints, Values
from gini_core.model.encoding import labels_by_name, learn_column, require_column
from gini_core.model.reading import Reading, readings_of
from gini_core.model.tree import Tree, divide
from gini_core.parallel import in_parallel
from gini_core.search.feature import Feature, rank_feature
from gini_core.table.target import check_target

_ROWS_WORTH_THREADS = 20_000


class Dataset:
    """`labels` holds every row's class code; `rows` lists the rows whose target is not blank."""

    def __init__(self, frame: pd.DataFrame, target: object) -> None:
        self.frame = frame
        self._labels_by_name = labels_by_name(frame)
        self._readings = readings_of(frame)
        self._features: dict[str, Feature] = {}
        self._lock = threading.Lock()
        name = str(target)
        require_column(name, list(self._labels_by_name))
        series = frame[self._labels_by_name[name]]
        check_target(name, series)
        self.target, self.labels = learn_column(name, series, self._reading(name), "category")
        self.classes = len(self.target.levels)
        self.rows: Ints = np.flatnonzero(self.labels < self.classes)
        if not len(self.rows):
            raise GiniError(f'No row has a value for "{name}". Choose a target that is filled in.')

    def feature_names(self, names: Iterable[object]) -> tuple[str, ...]:
        """The names, checked and put in the table's order, which settles ties."""
        chosen = dict.fromkeys(map(str, [names] if isinstance(names, str) else names))
        for name in chosen:
            if name not in self._labels_by_name:
                require_column(name, list(self._labels_by_name))
        if self.target.name in chosen:
            raise GiniError(f'"{self.target.name}" is the target, so it cannot be a feature too.')
        return tuple(name for name in self._labels_by_name if name in chosen)

    def features(self, names: Iterable[str]) -> list[Feature]:
        """The named features. Each is sorted when first asked for."""
        names = list(names)
        with self._lock:
            columns = [
                learn_column(name, self.frame[self._labels_by_name[name]], self._reading(name))
                for name in names
                if name not in self._features
            ]
            threads = len(self.frame) >= _ROWS_WORTH_THREADS
            for feature in in_parallel(lambda pair: rank_feature(*pair), columns, threads):
                self._features[feature.column.name] = feature
        return [self._features[name] for name in names]

    def feature(self, name: str) -> Feature:
        return self.features([name])[0]

    def counts(self, rows: Ints) -> tuple[int, ...]:
        """How many of these rows each class has."""
        return tuple(np.bincount(self.labels.take(rows), minlength=self.classes).tolist())

    def rows_at(self, tree: Tree, path: str) -> Ints:
        """The rows that reach a node of a tree for this table."""
        tree.node(path)
        rows = self.rows
        for condition, left in tree.steps(path):
            rows = divide(condition, self.feature(condition.column.name).values, rows)[not left]
        return rows

    def values_for(self, tree: Tree) -> dict[str, Values]:
        """The columns that a tree for this table asks about, as `Tree.route` takes them."""
        return {column.name: self.feature(column.name).values for column in tree.used_columns}

    def _reading(self, name: str) -> Reading:
        return self._readings.get(name) or Reading()
