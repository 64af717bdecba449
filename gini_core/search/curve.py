"""All of one feature's candidates at one node, straight from the scan."""

from dataclasses import dataclass

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Condition
from gini_core.model.objective import Objective
from gini_core.model.split import Split
from gini_core.model.summary import Summary
from gini_core.search.dataset import Dataset
from gini_core.search.feature import Feature
from gini_core.search.groupings import Groupings, Levels, score_groupings
from gini_core.search.scan import scan, totals_by_value
from gini_core.search.shortlist import Shortlist, Thresholds, tie_order
from gini_core.search.sides import splits_of
from gini_core.search.totals import Nodes


@dataclass(frozen=True)
class Curve:
    """The candidates stand in the order that settles ties."""

    data: Dataset
    rows: Ints
    feature: Feature
    objective: Objective
    summary: Summary  # of the node, before any cut
    node: Nodes
    found: Shortlist

    @property
    def impurity(self) -> Floats:
        return np.maximum(self.found.mass, 0) / self.summary.weight

    def conditions(self, picks: Ints) -> list[Condition]:
        return self.found.pick(picks).conditions([self.feature], self.node)

    def splits(self, picks: Ints) -> list[Split]:
        return splits_of(self.data, self.rows, self.node, [self.feature], self.found.pick(picks))

    def places(self) -> Floats:
        """Along an order, the value (or level's code) just below each cut."""
        assert isinstance(self.found, Thresholds)
        values = self.feature.values.take(self.feature.row_of_rank.take(self.found.low))
        return values.astype(np.float64, copy=False)

    def blanks_left(self) -> Mask:
        assert isinstance(self.found, Thresholds)
        return self.found.blanks_left


def trace_curve(
    data: Dataset, rows: Ints, name: str, criterion: str, min_leaf: int
) -> Curve | None:
    """None if the feature offers no candidate here."""
    feature, (node, (summary,)) = data.feature(name), data.outcomes.summarise([rows])
    found = every_candidate(data, rows, node, feature, criterion, min_leaf)
    if found is None:
        return None
    return Curve(data, rows, feature, data.objective(criterion), summary, node, found)


def every_candidate(
    data: Dataset, rows: Ints, node: Nodes, feature: Feature, criterion: str, min_leaf: int
) -> Shortlist | None:
    score_all = _thresholds if feature.column.has_order else _groupings
    found = score_all(data, rows, node, feature, criterion, min_leaf)
    if found is None or not (allowed := np.isfinite(found.mass)).any():
        return None
    return found if allowed.all() else found.pick(allowed.nonzero()[0])


def _thresholds(
    data: Dataset, rows: Ints, node: Nodes, feature: Feature, criterion: str, min_leaf: int
) -> Shortlist:
    """One scan with the blanks last and, if the node has any, another with them first."""
    lines = [order.take(rows) for order in feature.orders]
    met_blanks = len(lines) > 1 and not lines[1].all()
    parts = []
    for blanks_left in (False, True) if met_blanks else (False,):
        found = scan(lines[blanks_left], rows, data.outcomes, node, criterion, min_leaf)
        low, high = found.below.astype(np.intp), found.above.astype(np.intp)
        found.mass[low == 0] = np.inf  # blank against present, which the first scan has
        zeros, order = np.zeros(len(low), np.intp), tie_order(low, blanks_left)
        blanks = (np.full(len(low), blanks_left), np.full(len(low), met_blanks))
        parts.append(Thresholds(zeros, zeros, order, found.mass, found.left, low, high, *blanks))
    joined = Thresholds.join(parts)
    return joined.pick(joined.order.argsort(kind="stable")) if met_blanks else joined


def _groupings(
    data: Dataset, rows: Ints, node: Nodes, feature: Feature, criterion: str, min_leaf: int
) -> Shortlist | None:
    codes, totals = totals_by_value(feature.values.take(rows), rows, data.outcomes, node)
    zero = np.zeros(1, np.intp)
    levels = Levels(codes.astype(np.intp), totals, np.array([len(codes)]), zero, zero)
    parts = list(score_groupings(levels, node, criterion, min_leaf))
    return Groupings.join(parts) if parts else None
