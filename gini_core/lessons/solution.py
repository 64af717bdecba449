"""A small table's worked solution as a page to print, and the matching worksheet."""

import pandas as pd

from gini_core.analysis import solving
from gini_core.analysis.explain.arithmetic import GroupWork, SplitWork
from gini_core.analysis.explain.per_level import BranchPerLevel
from gini_core.analysis.explain.phrases import (
    class_name,
    is_weighted,
    rows_and_contents,
    weight_words,
)
from gini_core.analysis.imported.matching import match_frame
from gini_core.analysis.solving import SolvedFeature, SolvedNode
from gini_core.analysis.workbench import Workbench
from gini_core.draw.svg import to_svg
from gini_core.lessons import paper
from gini_core.lessons.instructions import growing_rules, scoring_rules
from gini_core.lessons.paper import text
from gini_core.model.condition import describe
from gini_core.model.encoding import as_frame
from gini_core.model.tree import Tree
from gini_core.wording import counted

_MOST_ROWS_REPEATED = 32  # a larger node gives only its rows' numbers
_MOST_LEVELS_WORKED = 12
_FEWEST_LINES, _MOST_LINES = 10, 90  # to write on


def to_solution(tree: Tree, frame: pd.DataFrame, *, worksheet: bool = False) -> str:
    """Every step of growing `tree` from `frame`, as one HTML document to print.

    `worksheet=True` gives the matching sheet: the table, the rules and room to work.
    """
    solving.require_small(len(as_frame(frame)), tree)
    tree, bench = match_frame(tree, frame)
    nodes, name = solving.solve(bench, tree), tree.target.name
    if worksheet:
        parts = [paper.NAME_LINE, *_task(bench, tree), *_room(tree, nodes)]
        return paper.document(f"Grow a tree for {name}", parts)
    steps = [_node(bench, tree, node) for node in nodes]
    picture = f'<div class="whole tree"><h2>The finished tree</h2>{to_svg(tree)}</div>'
    return paper.document(
        f"A tree for {name}: worked solution", [*_task(bench, tree), *steps, picture]
    )


def _task(bench: Workbench, tree: Tree) -> list[str]:
    data = bench.data
    cells = solving.cells(data, tree, data.rows)
    rules = [*scoring_rules(tree), *growing_rules(tree)]
    if any("blank" in row for row in cells.rows):
        rules.append("Blanks stay together. Try them on each side of a cut, and on their own.")
    if missing := len(data.frame) - len(data.rows):
        rules.append(f"Not listed: {counted(missing, 'row')} with no target, count or weight.")
    table = paper.table(*cells)
    if len(cells.rows) > _MOST_ROWS_REPEATED and len(cells.header) <= 4:
        table = f'<div class="long">{table}</div>'
    return [
        text("p", f"Grow the tree that predicts {tree.target.name}."),
        paper.bullets(rules),
        table,
    ]


def _room(tree: Tree, nodes: list[SolvedNode]) -> list[str]:
    """One run of lines, as a block for each node would give the tree's shape away."""
    needed = sum(len(feature.candidates) for node in nodes for feature in node.features)
    lines = min(needed + _FEWEST_LINES - needed % 5, _MOST_LINES)
    measure, held = tree.objective.measure, "counts" if tree.classes else "mean"
    sides = [f"{side}: {held} and {measure}" for side in ("Left", "Right")]
    header = ["Node", "Cut to be scored", *sides, f"Weighted {measure}"]
    return [
        text("h2", "Score each cut, and ring each node's winner"),
        paper.table(header, [[""] * len(header)] * lines, "ruled"),
        '<div class="whole"><h2>Draw the finished tree</h2><div class="frame"></div></div>',
    ]


def _node(bench: Workbench, tree: Tree, node: SolvedNode) -> str:
    way = ", then ".join(describe(*step) for step in tree.steps(node.path)) or "the root"
    held = f"{rows_and_contents(tree.objective, node.before.summary)}."
    cells, rows = solving.cells(bench.data, tree, node.rows), ""
    if node.path and node.features and len(cells.rows) <= _MOST_ROWS_REPEATED:
        rows = paper.table(*cells)
    elif node.path:
        held += f" In the table: {', '.join(row[0] for row in cells.rows)}."
    steps = node.before.steps[-1:] if tree.classes else node.before.steps
    title = f"{_name(tree, node.path).capitalize()}: {way}"
    opening = text("h2", title) + text("p", held) + rows + paper.working(steps)
    if not node.features:
        return f'<section class="whole">{opening}{text("p", " ".join(node.sentences))}</section>'
    # Why this tree cuts in two is said once. The root holds every level, so it arises there.
    first = next((each for each in node.features if each.per_level and not node.path), None)
    features = "".join(_feature(tree, each, each is first) for each in node.features)
    left, right = (_name(tree, node.path + side) for side in "LR")
    finding = text("p", " ".join([*node.sentences, f"It leads to {left} and {right}."]), "finding")
    return f'<section><div class="whole">{opening}</div>{features}{finding}</section>'


def _name(tree: Tree, path: str) -> str:
    return f"{'node' if path in tree.branches else 'leaf'} {list(tree.nodes).index(path) + 1}"


def _feature(tree: Tree, feature: SolvedFeature, says_why_two: bool) -> str:
    bodies = []
    for split, work, verdict in feature.candidates:
        sides = [split.condition.words(left, most=8) for left in (True, False)]
        bodies.append(_groups(tree, sides, work, verdict))
    markup = _cuts(tree, feature.name, bodies)
    if feature.note:
        markup += text("p", feature.note, "soft")
    if feature.per_level:
        markup += _per_level(tree, feature.per_level, says_why_two)
    return markup


def _per_level(tree: Tree, textbook: BranchPerLevel, says_why_two: bool) -> str:
    (score, why_two), work, worked = textbook.sentences, textbook.work, ""
    if len(textbook.levels) <= _MOST_LEVELS_WORKED:
        worked = _cuts(tree, "A branch for each level", [_groups(tree, textbook.levels, work)])
    sentences = [score, *solving.as_books_round(tree, work), *([why_two] if says_why_two else [])]
    return f'<div class="whole textbook">{worked}{text("p", " ".join(sentences))}</div>'


def _cuts(tree: Tree, title: str, bodies: list[str]) -> str:
    per = "weight" if is_weighted(tree.nodes[""].summary) else "rows"
    held, formula = f"total/{per} = mean", f"squared distances/{per}"
    if tree.classes:
        held, formula = " : ".join(map(class_name, tree.classes)), ""
    measure = tree.objective.measure
    head = text("th", title) + text("td", held, "holds") + text("td", formula, "sum")
    head += text("td", f"= {measure}" if formula else measure, "result")
    return f'<table class="working cuts"><thead><tr>{head}</tr></thead>{"".join(bodies)}</table>'


def _groups(tree: Tree, names: list[str], work: SplitWork, verdict: str = "") -> str:
    """A line for each group, then one for their weighted sum."""
    lines = [
        text("th", name)
        + text("td", _held(tree, group), "holds")
        + paper.line_cells(group.impurity)
        for name, group in zip(names, work.groups, strict=True)
    ]
    label = f"Weighted ▸ {verdict}" if verdict else "Weighted"
    gain = f"gain {work.gain.text.rpartition(' ')[2]}"
    lines.append(text("th", label) + text("td", gain, "holds") + paper.line_cells(work.weighted))
    rows = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<tbody class="{"marked" if verdict else ""}">{rows}</tbody>'


def _held(tree: Tree, group: GroupWork) -> str:
    if tree.classes:
        return " : ".join(map(weight_words, group.counts))
    _, mean = group.steps[0]
    return mean.text
