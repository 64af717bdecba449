"""What went into a tree, for a reader who did not see it grown."""

from collections.abc import Iterator

from gini_core.analysis.workbench import Workbench
from gini_core.model.condition import level_name
from gini_core.model.encoding import labels_by_name
from gini_core.model.tree import Tree
from gini_core.numerals import significant
from gini_core.table.target import range_edges
from gini_core.wording import counted, listed, quoted

_MOST_NAMES = 20


def data_notes(tree: Tree, bench: Workbench) -> Iterator[str]:
    settings, target = tree.settings, quoted(tree.target.name)
    if tree.blank_targets:
        rows = counted(tree.blank_targets, "row was", "rows were")
        yield f"{rows} left out for a blank {target}."
    if range_edges(tree.classes):
        yield f"{target} was cut into {len(tree.classes)} ranges, which are treated as classes."
    if tree.counts_column:
        yield f"Each line stands for as many rows as {quoted(tree.counts_column)} says."
    if tree.weights_column:
        yield f"Rows are weighted by {quoted(tree.weights_column)}."
        frame = bench.data.frame
        if idle := int((frame[labels_by_name(frame)[tree.weights_column]] == 0).sum()):
            yield f"{counted(idle, 'line has', 'lines have')} a weight of 0, and took no part."
    if tree.class_weights:
        pairs = zip(tree.classes, tree.class_weights, strict=True)
        each = [f"{quoted(level_name(level))} by {significant(weight)}" for level, weight in pairs]
        yield f"In growing and predicting, the model weights {listed(each, _MOST_NAMES)}."
    for level, cost in settings.costs.items():
        yield (
            f"Missing {quoted(level_name(level))} costs {significant(cost)}, where an ordinary "
            "mistake costs 1. That changes what a segment predicts, but not its rate."
        )
    used = [quoted(column.name) for column in tree.used_columns]
    unused = [quoted(name) for name in settings.features if quoted(name) not in used]
    if used:
        yield f"The tree asks about {listed(used, _MOST_NAMES)}."
    if unused:
        yield f"{'It was also' if used else 'The tree was'} offered {listed(unused, _MOST_NAMES)}."
    absent = [name for name in bench.left_out if name not in settings.features]
    if reasons := [f"{quoted(name)} {bench.left_out[name]}" for name in absent]:
        yield f"Left out, because {listed(reasons, _MOST_NAMES)}."
    if dropped := [
        quoted(name) for name in bench.default_features if name not in settings.features
    ]:
        yield f"Left out by choice: {listed(dropped, _MOST_NAMES)}."
    yield _growth(tree)
    if forced := sum(node.forced for node in tree.nodes.values()):
        yield f"{counted(forced, 'node was', 'nodes were')} decided by hand, not by the search."


def _growth(tree: Tree) -> str:
    settings, limits = tree.settings, []
    if settings.max_depth is not None:
        limits.append(f"at most {counted(settings.max_depth, 'question')} about a row")
    if settings.min_leaf > 1:
        limits.append(f"at least {settings.min_leaf:,} rows in a segment")
    if settings.alpha:
        limits.append(f"weak branches pruned (alpha {significant(settings.alpha)})")
    by = " by scikit-learn" if tree.origin == "scikit-learn" else ""
    return (
        f"The tree was grown{by} to lower {tree.objective.measure}, with "
        f"{listed(limits) or 'no limit on its size'}."
    )
