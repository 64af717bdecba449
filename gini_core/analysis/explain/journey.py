"""One row's way down the tree, a sentence for each step."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gini_core.analysis.explain.phrases import class_counts
from gini_core.model.condition import Condition, Grouping, Presence, level_name, list_levels
from gini_core.model.encoding import labels_by_name
from gini_core.model.threshold import format_value
from gini_core.model.tree import Tree
from gini_core.wording import counted


@dataclass(frozen=True)
class Step:
    sentence: str
    otherwise: str  # what the tree predicts if the row turns the other way here


@dataclass(frozen=True)
class Journey:
    leaf: str
    verdict: list[str]
    steps: list[Step]


def follow_row(tree: Tree, row: pd.DataFrame) -> Journey:
    """`row` is a frame of one row."""
    values, labels = tree.encode(row), labels_by_name(row)

    def leaf_from(path: str) -> str:
        return next(tree.route(values, np.arange(1), path))[0]

    leaf = leaf_from("")
    steps = []
    for depth, (condition, left) in enumerate(tree.steps(leaf)):
        name, here = condition.column.name, leaf[:depth]
        even = sum(tree.nodes[here + "L"].counts) == sum(tree.nodes[here + "R"].counts)
        sentence = _sentence(condition, values[name].item(), row[labels[name]].iloc[0], left, even)
        other = tree.prediction(leaf_from(here + ("R" if left else "L")))
        verb = "also predict" if other == tree.prediction(leaf) else "predict"
        steps.append(Step(sentence, f"The other way would {verb} {level_name(other)}."))
    return Journey(leaf, _verdict(tree, leaf), steps)


def _verdict(tree: Tree, leaf: str) -> list[str]:
    counts = tree.nodes[leaf].counts
    sentences = [
        f"The tree predicts {level_name(tree.prediction(leaf))}.",
        f"The row ends in a leaf of {counted(sum(counts), 'training row')}: "
        f"{class_counts(tree.classes, counts)}.",
    ]
    if counts.count(max(counts)) > 1:
        sentences.append("That vote is tied, so the class that sorts first wins.")
    return sentences


def _sentence(condition: Condition, value: float, cell: object, left: bool, even: bool) -> str:
    column, side = condition.column, "left" if left else "right"
    default = (
        "it goes right, the rule when both sides are equally large"
        if even
        else f"it follows the larger side, {side}"
    )
    blank = math.isnan(value) if column.is_float else value == len(column.levels)
    if isinstance(condition, Grouping):
        met = int(value) in condition.left + condition.right
    else:
        met = not blank or isinstance(condition, Presence) or condition.met_blanks
    if blank:
        if met:
            return f"{column.name} is blank, and blanks go {side} here."
        return f"{column.name} is blank. This node met no blanks, so {default}."
    if isinstance(condition, Grouping):
        level = column.levels[int(value)] if value < len(column.levels) else str(cell)
        stated = f"{column.name} is {level_name(level)}"
        if not met:
            return f"{stated}. This node never met that level, so {default}."
        group = condition.levels(left)
        among = f", one of {list_levels(group, 4)}" if len(group) > 1 else ""
        return f"{stated}{among}, so it goes {side}."
    stated = f"{column.name} is {format_value(value, column.kind)}"
    if isinstance(condition, Presence):
        return f"{stated}, not blank, so it goes {side}."
    threshold = format_value(condition.value, column.kind)
    relations = ("after", "on or before") if column.kind == "date" else ("more than", "at most")
    return f"{stated}, which is {relations[left]} {threshold}, so it goes {side}."
