"""All of one feature's candidates at one node, straight from the scan."""

from dataclasses import dataclass, replace

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Condition, Presence, Threshold
from gini_core.model.objective import Objective
from gini_core.model.split import Split
from gini_core.model.summary import Summary
from gini_core.search.dataset import Dataset
from gini_core.search.feature import Feature
from gini_core.search.groupings import Groupings, Levels, score_groupings
from gini_core.search.scan import scan, score, totals_by_value
from gini_core.search.shortlist import Shortlist, Thresholds
from gini_core.search.sides import splits_of
from gini_core.search.totals import Nodes

_MOST_COUNTS = 3_000_000  # a curve holds a count of each class for each cut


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
        return self.found.order

    def blanks_left(self) -> Mask:
        assert isinstance(self.found, Thresholds)
        return self.found.blanks_left


def trace_curve(
    data: Dataset,
    rows: Ints,
    name: str,
    criterion: str,
    min_leaf: int,
    best: Condition | None = None,
) -> Curve | None:
    """None if the feature offers no candidate here.

    A curve for drawing is given its `best` cut. A huge one then keeps only that and a spread.
    """
    feature, (node, (summary,)) = data.feature(name), data.outcomes.summarise([rows])
    if isinstance(best, Threshold | Presence) and len(rows) * data.classes > _MOST_COUNTS:
        found = _spread_of_thresholds(data, rows, node, feature, criterion, min_leaf, best)
    else:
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


def _spread_of_thresholds(
    data: Dataset,
    rows: Ints,
    node: Nodes,
    feature: Feature,
    criterion: str,
    min_leaf: int,
    best: Condition,
) -> Shortlist | None:
    """Raise each value to the next of a few, so that only the cuts after those few are scored."""
    distinct = np.unique(feature.values.take(rows))
    present, step = distinct[~np.isnan(distinct)], len(distinct) * data.classes // _MOST_COUNTS + 1
    kept = np.unique([*present[::step], present[best.goes_left(present)][-1], *distinct[-2:]])
    raised = kept.take(kept.searchsorted(feature.values), mode="clip")
    found = every_candidate(data, rows, node, Feature(feature.column, raised), criterion, min_leaf)
    if isinstance(found, Thresholds):
        found.above = distinct[distinct.searchsorted(found.order) + 1]
    return found


def _thresholds(
    data: Dataset, rows: Ints, node: Nodes, feature: Feature, criterion: str, min_leaf: int
) -> Shortlist:
    """NaN sorts last, so the scan has blanks right. Each cut is then tried with them left."""
    values = feature.places(rows)
    found, blank = scan(values, rows, data.outcomes, node, criterion, min_leaf), np.isnan(values)
    zeros, met_blanks = np.zeros(len(found.mass), np.intp), np.full(len(found.mass), blank.any())
    scored = (found.below, found.mass, found.left, found.above)
    right = Thresholds(zeros, zeros, *scored, np.zeros_like(met_blanks), met_blanks)
    if not met_blanks.any():
        return right
    # The last cut is blank against present, which has no other side for blanks.
    cuts, blanks = right.pick(np.arange(len(zeros) - 1)), rows[blank]
    more = cuts.left.plus(data.outcomes.add_up(blanks, np.zeros_like(blanks), 1, node.centre))
    mass = score(more, node, criterion, min_leaf)
    both = Thresholds.join(
        [right, replace(cuts, left=more, mass=mass, blanks_left=cuts.met_blanks)]
    )
    return both.pick(both.order.argsort(kind="stable"))


def _groupings(
    data: Dataset, rows: Ints, node: Nodes, feature: Feature, criterion: str, min_leaf: int
) -> Shortlist | None:
    codes, totals = totals_by_value(feature.values.take(rows), rows, data.outcomes, node)
    zero = np.zeros(1, np.intp)
    levels = Levels(codes.astype(np.intp), totals, np.array([len(codes)]), zero, zero)
    parts = list(score_groupings(levels, node, criterion, min_leaf))
    return Groupings.join(parts) if parts else None
