"""What someone must know to grow the same tree by hand."""

from gini_core.analysis.explain.phrases import class_name
from gini_core.model.condition import describe
from gini_core.model.node import Branch
from gini_core.model.tree import Tree
from gini_core.numerals import exact_text
from gini_core.wording import counted, listed

_FORMULAS = {
    "gini": "A group's Gini is 1 minus the sum of its squared class shares.",
    "entropy": "A group's entropy is minus the sum of share × log₂ share, over its classes.",
    "variance": "A group's variance is the average squared distance from its mean.",
}


def scoring_rules(tree: Tree) -> list[str]:
    measure, weighted = tree.objective.measure, tree.weights_column or tree.class_weights
    rules = [
        f"{_FORMULAS[tree.settings.criterion]} A cut's score is each side's {measure} times its "
        f"share of the {'weight' if weighted else 'rows'}, added up. The lowest score wins."
    ]
    if tree.counts_column:
        rules.append(f"Each line stands for as many rows as {tree.counts_column} says.")
    if tree.weights_column:
        rules.append(f"Each row counts with the weight that {tree.weights_column} gives it.")
    if tree.class_weights:
        pairs = zip(tree.classes, tree.class_weights, strict=True)
        weights = [f"{class_name(name)} by {weight:g}" for name, weight in pairs]
        rules.append(f"Rows are weighted by class: {listed(weights, len(weights))}.")
    if tree.settings.min_leaf > 1:
        rules.append(f"A cut must leave {counted(tree.settings.min_leaf, 'row')} on each side.")
    return rules


def growing_rules(tree: Tree) -> list[str]:
    settings, depth = tree.settings, tree.settings.max_depth
    stops = ["it is pure" if tree.classes else "its amounts are all equal", "it has no cut"]
    if depth is not None:
        stops.append(f"it is {counted(depth, 'question')} below the root")
    rules = [
        "Every cut makes two sides. Try the middle of each gap between numbers, and each way of "
        "sharing a category's levels between the sides. A tie goes to the earlier column, then to "
        "the lower threshold or the first grouping.",
        f"A node is a leaf if {', or '.join(stops)}. It predicts {_prediction(tree)}.",
    ]
    if any(column.ordered for column in tree.columns):
        rules.append("A category whose levels have an order is cut only along that order.")
    for path, node in tree.nodes.items():
        if node.forced:
            choice = (
                f"ask whether {describe(node.condition)}" if isinstance(node, Branch) else "stop"
            )
            sides = ", then ".join("left" if side == "L" else "right" for side in path)
            where = f"After going {sides}" if path else "At the root"
            rules.append(f"{where}, {choice}, whatever the scores.")
    if settings.alpha:
        rules.append(
            f"Then prune: a branch stays only if it lowers the tree's {tree.objective.measure} by "
            f"more than {exact_text(settings.alpha)} for each leaf that it adds."
        )
    return rules


def _prediction(tree: Tree) -> str:
    if not tree.classes:
        return "its mean"
    costs = [
        f"{exact_text(cost)} for {class_name(name)}" for name, cost in tree.settings.costs.items()
    ]
    if not costs:
        return "its largest class"
    return (
        "the class that would cost most to miss, where a missed row costs "
        f"{listed([*costs, '1 for any other class'], len(costs) + 1)}"
    )
