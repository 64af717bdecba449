"""The workbench and the tree that the view asks for."""

from typing import Any, Literal

from gini_core.analysis.progress import Report
from gini_core.analysis.workbench import Workbench, sample_workbench
from gini_core.dashboard.state import current, from_python
from gini_core.dashboard.state.view import NO_COUNTS, OWN
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.table.defaults import default_counts


def workbench(target: str) -> Workbench:
    visit, view, table = current.visit(), current.view(), current.table()
    roles: dict[str, Any] = {
        "amount": None if view.target_as is None else view.target_as == "amount",
        "counts": _counts(target),
        "weights": view.weights if view.weights in table.frame else None,
    }
    if is_from_python() and _has_roles_from_python():
        return from_python.matched().bench
    if view.data != OWN:
        return sample_workbench(view.data, target, view.ranges, **roles)
    wanted = (table.key, target, view.ranges, roles)
    if visit.bench is None or visit.bench_for != wanted:
        visit.bench = None  # free the old one first
        visit.bench, visit.bench_for = Workbench(table, target, view.ranges, **roles), wanted
    return visit.bench


def is_from_python() -> bool:
    """Whether the table on screen is the one that `explore` was given, as it was given."""
    own = current.visit().own
    if own is None or current.view().data != OWN:
        return False
    origin = own.origin
    return origin.is_from_python and not (origin.types or origin.orders or origin.edits)


def tree(bench: Workbench, features: tuple[str, ...], report: Report) -> Tree:
    if is_from_python() and from_python.is_asked_for(current.view()):
        return from_python.matched().tree
    return bench.tree(_settings(bench, features), report)


def _has_roles_from_python() -> bool:
    names = ("target", "ranges", "target_as", "counts", "weights")
    return all(getattr(current.view(), n) == getattr(from_python.view(), n) for n in names)


def _settings(bench: Workbench, features: tuple[str, ...]) -> Settings:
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
    if view.counts in frame:
        return view.counts
    # As in Python, a column that is asked for as a feature is not taken for the counts.
    return False if view.features and default_counts(frame, target) in view.features else None
