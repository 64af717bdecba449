"""A column made ready for the search."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from gini_core.model.arrays import Floats, Values
from gini_core.model.column import Column

Prepared = TypeVar("Prepared")


@dataclass(frozen=True, eq=False)
class Feature:
    column: Column
    values: Values
    _prepared: dict[object, Any] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def places(self, rows: Values | None = None) -> Floats:
        """Where rows stand along the column's order, as floats with NaN for a blank."""
        values = self.values if rows is None else self.values.take(rows)
        if self.column.is_float:
            return values
        return np.where(values < len(self.column.levels), values, np.nan)

    def has(self, prepare: Callable[["Feature"], object]) -> bool:
        return prepare in self._prepared

    def prepared(self, prepare: Callable[["Feature"], Prepared]) -> Prepared:
        """What `prepare` makes of this feature, worked out when it is first wanted."""
        if prepare not in self._prepared:
            with self._lock:
                if prepare not in self._prepared:
                    self._prepared[prepare] = prepare(self)
        found: Prepared = self._prepared[prepare]
        return found
