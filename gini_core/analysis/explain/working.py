"""All of one node's arithmetic, titled and in order, for a page, a notebook or a terminal."""

from dataclasses import dataclass

from gini_core.analysis.explain.arithmetic import GroupWork, Labelled, work_sides, work_summary
from gini_core.analysis.explain.costs import cost_working
from gini_core.analysis.explain.inspection import Inspection
from gini_core.analysis.explain.per_level import branch_per_level
from gini_core.analysis.explain.phrases import is_weighted, rows_and_contents, split_words
from gini_core.model.condition import describe
from gini_core.model.objective import Classes
from gini_core.model.split import Split
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset


@dataclass(frozen=True)
class Passage:
    """The first sentence serves as a title."""

    sentences: list[str]
    lines: list[Labelled]


@dataclass(frozen=True)
class Working:
    lead: str  # which cut is worked
    groups: list[Passage]  # the node, then its two sides
    results: list[Labelled]  # the impurity after the cut, then the gain
    asides: list[Passage]  # costs, and a branch for each level


def work_node(
    data: Dataset,
    tree: Tree,
    node: Inspection,
    tried: Split | None = None,
    feature: str | None = None,
) -> Working:
    """Of the cut `tried`, or else the node's own. `feature` names another category to score."""
    objective, split, summary = tree.objective, tried or node.split, tree.nodes[node.path].summary

    def passage(title: str, work: GroupWork) -> Passage:
        return Passage([title, f"{rows_and_contents(objective, work.summary)}."], list(work.steps))

    asides = []
    if isinstance(objective, Classes) and objective.costs:
        asides.append(Passage(*cost_working(objective, summary)))
    if split is None:
        leaf = passage("This leaf.", work_summary(objective, summary))
        return Working("There is no cut to score here.", [leaf], [], asides)

    name = feature or split.condition.column.name
    best = next((entry.split for entry in node.ranked if entry.name == name), None)
    if best and (textbook := branch_per_level(data, node.rows, objective, best)):
        asides.append(Passage(textbook.sentences, textbook.lines))
    work = work_sides(objective, split.sides)
    left, right = (describe(split.condition, side, most=40) for side in (True, False))
    titles = ("Before the cut.", f"Left, {left}.", f"Right, {right}.")
    whole = "weight" if is_weighted(summary) else "rows"
    after = f"After the cut: each side's {objective.measure}, weighted by its share of the {whole}"
    if tried:
        which = "The cut you tried"
    elif node.path in tree.branches:
        which = "This node's cut"
    else:
        which = "The best cut, which this leaf does not take"
    return Working(
        f"{which}: {split_words(split)}",
        list(map(passage, titles, (work.parent, *work.groups))),
        [(after, work.weighted), ("Gain: before minus after", work.gain)],
        asides,
    )
