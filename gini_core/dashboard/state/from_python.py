"""The tree and table that `explore` started this server with.

That tree is shown as it came, which matters for one that scikit-learn grew, for as long as the
visitor's settings are its own. Any other settings grow a new tree on the same table.
"""

from dataclasses import replace
from functools import cache

from gini_core.analysis.imported.handover import received, unpack_frame
from gini_core.analysis.imported.matching import Matched, match_table
from gini_core.dashboard.state.view import DEEPEST, LARGEST_NUMBER, NO_COUNTS, OWN, View
from gini_core.export.loading import from_json
from gini_core.model.condition import Grouping
from gini_core.model.cut import cut_of
from gini_core.model.settings import Forced
from gini_core.model.tree import Tree
from gini_core.table.defaults import default_counts
from gini_core.table.table import Table
from gini_core.table.target import is_continuous

NAME = "From Python"


def content() -> bytes | None:
    """The table as a Parquet file, if there is one."""
    return received[0].table if received else None


@cache
def matched() -> Matched:
    table = Table(unpack_frame(received[0].table), name=NAME)
    return match_table(from_json(received[0].tree), table)


@cache
def view() -> View:
    """The settings that the tree was grown with."""
    tree, bench = matched()
    settings, target, frame = tree.settings, tree.target.name, bench.table.frame
    _, _, ranges = bench.key
    depth = settings.max_depth
    return View(
        OWN,
        target,
        ranges,
        target_as=None if tree.classes or is_continuous(frame[target]) else "amount",
        costs=settings.costs,
        counts=tree.counts_column or (NO_COUNTS if default_counts(frame, target) else None),
        weights=tree.weights_column,
        features=bench.data.feature_names(settings.features),
        depth=None if depth is None or depth > DEEPEST else depth,
        min_leaf=min(settings.min_leaf, LARGEST_NUMBER),
        criterion=settings.criterion if tree.classes else View.criterion,
        alpha=settings.alpha,
        forced={path: _for_links(tree, path, each) for path, each in settings.forced.items()},
    )


def _for_links(tree: Tree, path: str, forced: Forced) -> Forced:
    """A link names a category's cut by all of its left levels, and not by the last of them."""
    branch = tree.branches.get(path)
    if branch and branch.forced and isinstance(branch.condition, Grouping):
        return replace(forced, cut=cut_of(branch.condition))
    return forced


def is_asked_for(shown: View) -> bool:
    """Whether a view of the table differs from the tree's own only in where it looks."""
    looking = (
        "focus",
        "node",
        "feature",
        "tried",
        "ahead",
        "axes",
        "tab",
        "shuffle",
        "lesson",
        "seed",
    )
    return replace(shown, **{name: getattr(view(), name) for name in looking}) == view()
