"""Each row's class or amount, its weight and its count, and adding those up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gini_core.model.arrays import Floats, Ints, Values
from gini_core.model.summary import Summary
from gini_core.search.totals import FRACTIONAL_TOLERANCE, TOLERANCE, Nodes, Totals

_EXACT = 2.0**53  # floats hold every whole number below this
_HEADROOM = 256  # resampling lays many copies of a node end to end


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One entry for each row of the table. A row that takes no part holds anything finite."""

    values: Values  # class codes, or amounts
    classes: int  # 0 for an amount
    weights: Floats | None = None  # of a row as a whole, its count included
    counts: Floats | None = None

    @property
    def is_plain(self) -> bool:
        """Whether counting the rows of each class says everything."""
        return self.classes > 0 and self.weights is None

    @cached_property
    def whole(self) -> bool:
        """Whether every sum that the search makes is a whole number that a float holds."""
        arrays = [] if self.classes else [self.values]
        largest = 1.0 if self.classes else float(np.ptp(self.values))
        if self.weights is None:
            largest *= len(self.values)
        else:
            arrays.append(self.weights)
            largest *= self.weights.sum()
        return largest * _HEADROOM < _EXACT and all((a == np.rint(a)).all() for a in arrays)

    def add_up(self, rows: Ints, group: Ints, size: int, centre: Floats) -> Totals:
        """The totals of `size` groups, given each row's group. Amounts are less `centre`."""
        weights = None if self.weights is None else self.weights.take(rows)
        if self.classes:
            sums = count_classes(self.values.take(rows), group, self.classes, size, weights)
            weight = sums.sum(axis=0)
        else:
            sums = _add(group, _weighted(self.values.take(rows) - centre, weights), size)[None]
            weight = _add(group, weights, size)
        if weights is None:
            return Totals(weight, weight, sums)
        counts = None if self.counts is None else self.counts.take(rows)
        return Totals(_add(group, counts, size), weight, sums)

    def add_squares(self, rows: Ints, group: Ints, size: int, centre: Floats) -> Floats:
        """Shape (2, size): the rest of a summary, which no score needs."""
        gaps = np.zeros(len(rows)) if self.classes else self.values.take(rows) - centre
        weights = None if self.weights is None else self.weights.take(rows)
        arrays = (_weighted(gaps * gaps, weights), self._weight_squares(rows))
        return np.array([_add(group, array, size) for array in arrays])

    def summarise(self, groups: Sequence[Ints]) -> tuple[Nodes, list[Summary]]:
        """Groups of rows, none empty: ready to be searched, and as a tree will remember them."""
        sizes = np.fromiter(map(len, groups), np.intp, len(groups))
        rows, starts = np.concatenate(groups), sizes.cumsum() - sizes

        def add(array: Floats | None) -> Floats:
            return sizes.astype(np.float64) if array is None else np.add.reduceat(array, starts)

        if self.classes:
            centre = np.zeros(len(groups))
            totals = self.add_up(rows, np.arange(len(groups)).repeat(sizes), len(groups), centre)
            squares = totals.weight
        else:
            weights = None if self.weights is None else self.weights.take(rows)
            amounts, weight = self.values.take(rows), add(weights)
            # Measured from one of themselves, equal amounts have exactly their own mean.
            centre = amounts[starts]
            centre += add(_weighted(amounts - centre.repeat(sizes), weights)) / weight
            centre = np.rint(centre) if self.whole else centre
            amounts -= centre.repeat(sizes)
            weighted = _weighted(amounts, weights)
            counted = add(None if self.counts is None else self.counts.take(rows))
            totals, squares = Totals(counted, weight, add(weighted)[None]), add(weighted * amounts)
        nodes = Nodes(totals, squares, centre, self._margin(totals, squares, centre), self.whole)
        return nodes, self.summaries(totals, squares, add(self._weight_squares(rows)), centre)

    def summaries(
        self, totals: Totals, squares: Floats, weight_squares: Floats, centre: Floats
    ) -> list[Summary]:
        def listed(array: Floats) -> list[Any]:
            exact = self.whole and np.abs(array).max(initial=0) < _EXACT
            values: list[Any] = (array.astype(np.int64) if exact else array).tolist()
            return values

        rows = totals.rows.astype(np.int64).tolist()
        if self.is_plain:
            return list(map(Summary, rows, rows, map(tuple, listed(totals.sums.T)), rows))
        weight, spread = listed(totals.weight), listed(weight_squares)
        if self.classes:
            return list(map(Summary, rows, weight, map(tuple, listed(totals.sums.T)), spread))
        sums = zip(listed(totals.sums[0]), listed(squares), strict=True)
        return list(map(Summary, rows, weight, sums, spread, listed(centre)))

    def _margin(self, totals: Totals, squares: Floats, centre: Floats) -> Floats:
        if self.whole:
            return squares * TOLERANCE
        # Far from zero, amounts such as 1000000000.1 are themselves rounded, which blurs a tie.
        blur = 4 * np.spacing(np.abs(centre)) * np.sqrt(squares * totals.weight / totals.rows)
        margin: Floats = squares * FRACTIONAL_TOLERANCE + np.minimum(blur, squares * 1e-5)
        return margin

    def _weight_squares(self, rows: Ints) -> Floats | None:
        if self.weights is None:
            return None
        weights = self.weights.take(rows)
        return weights * (weights if self.counts is None else weights / self.counts.take(rows))


def count_classes(
    labels: Values, groups: Values, classes: int, size: int, weights: Floats | None = None
) -> Floats:
    """Shape (classes, size), from each row's class and group."""
    index = np.multiply(labels, size, dtype=np.intp, casting="unsafe")
    np.add(index, groups, out=index, dtype=np.intp, casting="unsafe")
    flat = None if weights is None else weights.ravel()
    return _add(index.ravel(), flat, classes * size).reshape(classes, size)


def _add(group: Ints, values: Floats | None, size: int) -> Floats:
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def _weighted(values: Floats, weights: Floats | None) -> Floats:
    return values if weights is None else values * weights
