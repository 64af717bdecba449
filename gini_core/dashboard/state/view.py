"""Everything that a visitor has chosen. Widgets and links both mirror this one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from gini_core.model.column import Level
from gini_core.model.cut import Cut
from gini_core.model.settings import Forced
from gini_core.model.tree import Tree
from gini_core.table.samples import samples

OWN = "own"  # in place of a sample's key: the visitor's own table
NO_COUNTS = ""  # in place of a column: each row is one case, whatever the default
DEEPEST = 12  # the largest max depth on offer, short of no limit
MOST_RANGES = 10
MOST_FORCED = 200  # that a link may hold
LARGEST_NUMBER = 999_999  # for a leaf size, a seed or a cost
LEAST_COST = 0.000_001
TABS = {
    "arithmetic": "Arithmetic",
    "what-if": "What if",
    "curves": "All curves",
    "regions": "Regions",
    "rows": "Rows",
    "stability": "How sure?",
}


@dataclass(frozen=True)
class View:
    """None stands for the default: of the target, the features, the counts, the axes and so on."""

    data: str = "tumours"
    target: str | None = None
    ranges: int = 0  # how many ranges a continuous target is cut into
    target_as: Literal["classes", "amount"] | None = None  # for a target that holds numbers
    costs: Mapping[Level, float] = field(default_factory=dict)  # of missing a class; others cost 1
    focus: Level | None = None  # the class of interest
    counts: str | None = None  # a column, or NO_COUNTS
    weights: str | None = None  # a column; by default there are none
    features: tuple[str, ...] | None = None
    depth: int | None = 2
    min_leaf: int = 1
    criterion: str = "gini"
    alpha: float = 0.0
    forced: Mapping[str, Forced] = field(default_factory=dict)
    tree: Literal["opened", "regrown"] | None = None  # set beside an opened tree's own table
    node: str = ""
    feature: str | None = None
    tried: Cut | None = None
    ahead: bool = False  # look two steps ahead at the node
    axes: tuple[str, str] | None = None  # of Regions: across, then up
    tab: str = "arithmetic"
    shuffle: int = 0  # seeds folds and resamples
    lesson: str | None = None
    seed: int | None = None  # of the practice exercises


def fitted(view: View, tree: Tree) -> View:
    """The view without what this tree lacks. A node's nearest ancestor stands in for it."""
    node, features = view.node, tree.settings.features
    while node not in tree.nodes:
        node = node[:-1]
    can_try = view.tried and view.tried.feature in features and node == view.node
    return replace(
        view,
        node=node,
        feature=view.feature if view.feature in features else None,
        tried=view.tried if can_try else None,
        axes=view.axes if view.axes and set(view.axes) <= set(features) else None,
    )


def opening_view(data: str) -> View:
    return View(data, depth=3 if data == OWN else samples()[data].depth)
