"""A small table's tree as it is worked by hand: every candidate of every node."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gini_core.analysis.explain.arithmetic import GroupWork, SplitWork, work_sides, work_summary
from gini_core.analysis.explain.branch import same_cut
from gini_core.analysis.explain.inspection import Inspection
from gini_core.analysis.explain.per_level import BranchPerLevel, branch_per_level
from gini_core.analysis.explain.phrases import impurity_rounding, scores_alike
from gini_core.analysis.workbench import Workbench
from gini_core.errors import GiniError
from gini_core.model.arrays import Ints
from gini_core.model.split import Split
from gini_core.model.tree import Tree
from gini_core.numerals import Rounding, exact_text
from gini_core.search.dataset import Dataset
from gini_core.wording import counted

MOST_ROWS, MOST_FEATURES, MOST_CLASSES, MOST_LEAVES = 200, 20, 12, 32
MOST_CUTS_IN_FULL = 31  # of one feature at one node: 32 values, or six levels
CUTS_KEPT = 5  # of a feature with more


class Cells(NamedTuple):
    header: list[str]
    rows: list[list[str]]


class Candidate(NamedTuple):
    split: Split
    work: SplitWork
    verdict: str  # "chosen", "forced", "tie", "lowest" where the node's own cut is not, or ""


@dataclass(frozen=True)
class SolvedFeature:
    name: str
    candidates: list[Candidate]  # in the order that settles ties
    note: str  # what is not listed
    per_level: BranchPerLevel | None


@dataclass(frozen=True)
class SolvedNode:
    path: str
    rows: Ints
    before: GroupWork
    features: list[SolvedFeature]  # none for a leaf
    sentences: list[str]


def require_small(rows: int, tree: Tree, most_rows: int = MOST_ROWS) -> None:
    """Refuse what nobody would work by hand."""
    for size, most, what, remedy in (
        (rows, most_rows, "The table has {} rows", "Use a smaller table"),
        (len(tree.columns), MOST_FEATURES, "The tree has {} features", "Choose fewer"),
        (len(tree.classes), MOST_CLASSES, "The target has {} classes", "Merge the rare ones"),
        (len(tree.leaves), MOST_LEAVES, "The tree has {} leaves", "Lower the max depth"),
    ):
        if size > most:
            found = what.format(f"{size:,}")
            raise GiniError(f"{found}, and the limit for working by hand is {most}. {remedy}.")


def solve(bench: Workbench, tree: Tree) -> list[SolvedNode]:
    """Every node, level by level."""
    solved = []
    for path in tree.nodes:
        node = bench.inspect(tree, path)
        names = tree.settings.features if path in tree.branches else ()
        features = [_solve_feature(bench, tree, node, name) for name in names]
        before = work_summary(tree.objective, tree.nodes[path].summary)
        solved.append(SolvedNode(path, node.rows, before, features, node.sentences))
    return solved


def cells(data: Dataset, tree: Tree, rows: Ints, features: Sequence[str] = ()) -> Cells:
    """These rows as text, numbered as in the table, with these features or all of the tree's."""
    roles = filter(None, (tree.counts_column, tree.weights_column, tree.target.name))
    names = [*(features or tree.settings.features), *roles]
    frame = data.frame.rename(columns=str)[names].iloc[rows]
    columns = [_column_text(frame[name].tolist()) for name in names]
    numbers = [str(row + 1) for row in rows.tolist()]
    return Cells(["Row", *names], list(map(list, zip(numbers, *columns, strict=True))))


def as_books_round(tree: Tree, work: SplitWork) -> list[str]:
    """A sentence, if rounding before subtracting changes the gain's last digit."""
    write, before, after = Rounding(3), work.parent.value, work.value
    printed = write.rounded(before) - write.rounded(after)
    if not tree.classes or printed == write.rounded(before - after):
        return []
    return [f"A book that rounds first prints {write(before)} − {write(after)} = {write(printed)}."]


def _column_text(values: list[Any]) -> list[str]:
    """Long decimals are rounded, unless that would make different values look alike."""
    full = ["blank" if pd.isna(value) else exact_text(value) for value in values]
    short = [
        f"≈{value:.8g}" if isinstance(value, float) and value % 1 and len(text) > 12 else text
        for value, text in zip(values, full, strict=True)
    ]
    return short if len(set(short)) == len(set(full)) else full


def _solve_feature(bench: Workbench, tree: Tree, node: Inspection, name: str) -> SolvedFeature:
    assert node.split
    best = next((entry.split for entry in node.ranked if entry.name == name), None)
    splits, note = _listed_cuts(bench, tree, node, name) if best else ([], "It offers no cut here.")
    own = node.split.condition
    if own.column.name == name:
        # The node's own cut may have been forced anywhere in a gap, or be no candidate at all.
        splits = [
            node.split if same_cut(bench.data, node.rows, each.condition, own) else each
            for each in splits
        ]
        if node.split not in splits:
            splits.append(node.split)
    candidates = [
        Candidate(split, work_sides(tree.objective, split.sides), _verdict(tree, node, split))
        for split in splits
    ]
    per_level = branch_per_level(bench.data, node.rows, tree.objective, best) if best else None
    return SolvedFeature(name, candidates, note, per_level)


def _listed_cuts(
    bench: Workbench, tree: Tree, node: Inspection, name: str
) -> tuple[list[Split], str]:
    curve = bench.curve(tree, node, name)
    scores = curve.impurity
    if len(scores) <= MOST_CUTS_IN_FULL:
        return curve.splits(np.arange(len(scores))), ""
    kept, rest = np.split(scores.argsort(kind="stable"), [CUTS_KEPT])
    low, high = float(scores[rest].min()), float(scores[rest].max())
    write = impurity_rounding(tree.objective, low, high)
    return curve.splits(np.sort(kept)), (
        f"These include the best {CUTS_KEPT} of its {counted(len(scores), 'cut')}. The other "
        f"{len(rest):,} score from {write(low)} to {write(high)}."
    )


def is_lowest(tree: Tree, node: Inspection, split: Split) -> bool:
    """Whether no candidate of the node beats this split."""
    score = tree.objective.impurity
    return bool(node.ranked) and scores_alike(
        score(*split.sides), score(*node.ranked[0].split.sides), node.impurity
    )


def _verdict(tree: Tree, node: Inspection, split: Split) -> str:
    assert node.split
    if split == node.split:
        return "forced" if tree.nodes[node.path].forced else "chosen"
    if not is_lowest(tree, node, split):
        return ""
    return "tie" if is_lowest(tree, node, node.split) else "lowest"
