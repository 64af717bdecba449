"""The node, feature and cut that Explore is looking at."""

from dataclasses import dataclass

from gini_core.analysis.explain.inspection import Inspection
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import fitted
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.errors import GiniError
from gini_core.model.split import Split
from gini_core.search.forced import apply_cut
from gini_core.search.ranking import FeatureBest
from gini_core.wording import shorten


@dataclass(frozen=True)
class Focus(Grown):
    node: Inspection
    inspected: FeatureBest | None  # the inspected feature
    tried: Split | None
    refusal: GiniError | None  # why the tried cut cannot be made
    absent: list[str]  # what the view asks for and this tree lacks; the app's links leave it out


def focus_on(grown: Grown) -> Focus:
    """Where the chosen node is gone from the tree, its nearest ancestor stands in."""
    asked, tree, bench = current.view(), grown.tree, grown.bench
    view = fitted(asked, tree)
    node, cut = bench.inspect(tree, view.node), view.tried
    tried, refusal = None, None
    if cut:
        try:
            tried = apply_cut(bench.data, node.rows, cut, tree.settings.criterion)
        except GiniError as error:
            refusal = error
    by_name = {entry.name: entry for entry in node.ranked}
    own = node.split and node.split.condition.column.name
    wanted = [view.feature, cut and cut.feature, own, *by_name]
    entry = next((by_name[name] for name in wanted if name in by_name), None)
    missed = {
        f"the node {shorten(asked.node, 20)}": view.node != asked.node,
        "the tried cut": view.tried != asked.tried,
        "the inspected feature": view.feature != asked.feature,
    }
    absent = [part for part, is_missed in missed.items() if is_missed]
    return Focus(bench, tree, node, entry, tried, refusal, absent)
