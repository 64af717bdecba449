"""The workbench and the settings that the view asks for."""

from typing import Any, Literal

from gini_core.analysis.workbench import Workbench, counts_beside, sample_workbench
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import NO_COUNTS, OWN
from gini_core.model.settings import Settings


def workbench(target: str) -> Workbench:
    visit, view, table = current.visit(), current.view(), current.table()
    roles: dict[str, Any] = {
        "amount": None if view.target_as is None else view.target_as == "amount",
        "counts": _counts(target),
        "weights": view.weights if view.weights in table.frame else None,
    }
    if view.data != OWN:
        return sample_workbench(view.data, target, view.ranges, **roles)
    wanted = (table.key, target, view.ranges, roles)
    if visit.bench is None or visit.bench_for != wanted:
        visit.bench = None  # free the old one first
        visit.bench, visit.bench_for = Workbench(table, target, view.ranges, **roles), wanted
    return visit.bench


def settings(bench: Workbench, features: tuple[str, ...]) -> Settings:
    """An amount has one criterion and no costs, and an edit may have removed a costly class."""
    view, classes = current.view(), bench.data.target.levels
    criterion = view.criterion if classes else None
    costs = {level: cost for level, cost in view.costs.items() if level in classes}
    return bench.settings(
        features, view.depth, view.min_leaf, criterion, view.alpha, view.forced, costs
    )


def _counts(target: str) -> str | Literal[False] | None:
    view, frame = current.view(), current.table().frame
    if view.counts == NO_COUNTS:
        return False
    return counts_beside(
        frame, target, view.features, view.counts if view.counts in frame else None
    )
