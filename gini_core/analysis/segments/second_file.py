"""Reading a second labelled file, on which a tree's segments can be measured fairly."""

import pandas as pd

from gini_core.analysis.progress import Report
from gini_core.analysis.scoring import check_percentages
from gini_core.model.column import Column
from gini_core.model.tree import Tree
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.source import Source


def read_second(
    tree: Tree, source: Source, sheet: str | None, limits: Limits, report: Report
) -> pd.DataFrame:
    """Read as the tree's own file was, and refused for the same reasons as a file to score."""
    roles = [Column(name, "number") for name in (tree.counts_column, tree.weights_column) if name]
    like = (*tree.used_columns, tree.target, *roles)
    frame = read_table(source, sheet=sheet, like=like, limits=limits, progress=report).frame
    check_percentages(tree, frame)
    return frame
