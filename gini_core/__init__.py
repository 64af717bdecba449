"""See why a decision tree splits where it does."""

from gini_core.analysis.growing import candidates, grow
from gini_core.analysis.imported.scikit import from_sklearn
from gini_core.analysis.looking_ahead import look_ahead
from gini_core.analysis.scoring import score
from gini_core.analysis.segments.rates import segments
from gini_core.analysis.validation.importance import importances
from gini_core.analysis.validation.scores import cross_validate
from gini_core.draw.dot import to_dot
from gini_core.draw.svg import to_svg
from gini_core.errors import GiniError
from gini_core.export.loading import from_json
from gini_core.export.python import to_python
from gini_core.export.report import to_report
from gini_core.export.rules import to_rules
from gini_core.export.saved import to_json
from gini_core.export.sql import to_sql
from gini_core.lessons.solution import to_solution
from gini_core.model.cut import Cut
from gini_core.model.impurity import gini, split_impurity
from gini_core.model.tree import Tree
from gini_core.notebook.explanation import explain
from gini_core.notebook.launch import explore
from gini_core.search.pruning import pruning_path
from gini_core.table.read import read_table
from gini_core.table.target import cut_into_ranges

__all__ = [
    "Cut",
    "GiniError",
    "Tree",
    "candidates",
    "cross_validate",
    "cut_into_ranges",
    "explain",
    "explore",
    "from_json",
    "from_sklearn",
    "gini",
    "grow",
    "importances",
    "look_ahead",
    "pruning_path",
    "read_table",
    "score",
    "segments",
    "split_impurity",
    "to_dot",
    "to_json",
    "to_python",
    "to_report",
    "to_rules",
    "to_solution",
    "to_sql",
    "to_svg",
]
