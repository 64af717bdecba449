"""Looking two steps ahead, from Python."""

import pandas as pd

from gini_core.analysis.imported.matching import match_frame
from gini_core.model.tree import Tree
from gini_core.search.look_ahead import SECONDS, LookAhead


def look_ahead(
    tree: Tree, frame: pd.DataFrame, node: str = "", *, seconds: float = SECONDS
) -> LookAhead:
    """The first cut at a node that is best once each side has made its own best cut.

    `.cut` can be forced in `grow`. `.impurity` and `.greedy_impurity` are two levels down, for it
    and for the usual choice. Unless `.proven`, it is only the best found within `seconds`.
    """
    matched, bench = match_frame(tree, frame)
    return bench.look_ahead(matched, node, seconds=seconds)
