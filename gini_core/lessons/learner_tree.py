"""A tree that a learner grows one node at a time, and the marking of each step."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from gini_core.analysis import solving
from gini_core.analysis.explain.inspection import Inspection
from gini_core.analysis.explain.leaf import stop_reason
from gini_core.analysis.explain.phrases import prediction_words
from gini_core.analysis.workbench import Workbench
from gini_core.lessons.answers import TOLERANCE, read_answer
from gini_core.lessons.exercises import gini_slips
from gini_core.lessons.growth_steps import first_splits
from gini_core.lessons.marking import Mark, mark_gini, mark_score
from gini_core.model.condition import describe
from gini_core.model.cut import cut_of
from gini_core.model.settings import Forced
from gini_core.model.split import Split
from gini_core.model.tree import Tree

MOST_ROWS = 40


@dataclass(frozen=True)
class LearnerTree:
    """`whole` has the learner's cuts and then the search's. `node` is the next to be split."""

    bench: Workbench
    whole: Tree
    made: Mapping[str, Forced]
    node: Inspection | None

    @property
    def shown(self) -> Tree:
        """As far as it has been grown."""
        paths = list(self.whole.branches)
        tree, _ = first_splits(self.whole, paths.index(self.node.path) if self.node else len(paths))
        unmarked = {path: replace(tree.branches[path], forced=False) for path in self.made}
        return replace(tree, nodes={**tree.nodes, **unmarked})

    def cuts(self, name: str) -> list[Split]:
        assert self.node
        curve = self.bench.curve(self.whole, self.node, name)
        return curve.splits(np.arange(len(curve.impurity)))

    def features(self) -> list[str]:
        """Those with a cut, in the table's order, which gives nothing away."""
        assert self.node
        ranked = {entry.name for entry in self.node.ranked}
        return [name for name in self.whole.settings.features if name in ranked]

    def cells(self, name: str) -> solving.Cells:
        """The node's rows in order of one feature, without the others."""
        assert self.node
        data, rows = self.bench.data, self.node.rows
        order = data.feature(name).values.take(rows).argsort(kind="stable")
        return solving.cells(data, self.whole, rows[order], [name])

    def with_cut(self, split: Split) -> dict[str, Forced]:
        assert self.node
        return {**self.made, self.node.path: Forced(cut_of(split.condition))}

    def newest_leaves(self) -> list[str]:
        """Why each side of the latest cut stops, if it does."""
        tree, sides = self.whole, [path + side for path in list(self.made)[-1:] for side in "LR"]
        return [
            f"The side where {describe(*tree.steps(path)[-1], most=4)} is a leaf, as "
            f"{stop_reason(tree, path)}. It predicts "
            f"{prediction_words(tree.objective, tree.nodes[path].summary)}."
            for path in sides
            if path in tree.leaves
        ]

    def mark(self, split: Split, text: str) -> Mark:
        """First the arithmetic, whose replies are in marking.md; then the choice, in grow.md."""
        assert self.node
        result = self._mark_score(split, text)
        if not result.right:
            return result
        if solving.is_lowest(self.whole, self.node, split):
            return Mark("Tie" if sum(entry.ties for entry in self.node.ranked) > 1 else "Right")
        name = split.condition.column.name
        has_best = any(entry.ties for entry in self.node.ranked if entry.name == name)
        return Mark("Other cut" if has_best else "Other feature")

    def _mark_score(self, split: Split, text: str) -> Mark:
        objective = self.whole.objective
        before, after, left, right = (
            Fraction(objective.impurity(*sides))
            for sides in ([split.left.plus(split.right)], split.sides, [split.left], [split.right])
        )
        mistakes = {"Unweighted": ((left + right) / 2,), "Gain": (before - after,)}
        if objective.criterion == "gini":
            return mark_gini(read_answer(text), after, {**mistakes, **gini_slips(after)})
        if after >= 1_000:  # 1,250 is then no decimal
            text = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", text)
        # A variance has units, so its tolerance is a share of the node's own.
        within = TOLERANCE if self.whole.classes else TOLERANCE * before
        return mark_score(read_answer(text), after, mistakes, objective.measure, within)


def grow_so_far(bench: Workbench, tree: Tree, made: Mapping[str, Forced]) -> LearnerTree:
    """Follow the settings of `tree`, but for pruning. Its forced cuts are given."""
    solving.require_small(len(bench.data.rows), tree, MOST_ROWS)
    settings = replace(tree.settings, alpha=0.0, forced={**tree.settings.forced, **made})
    whole = bench.tree(settings)
    path = next((path for path, node in whole.branches.items() if not node.forced), None)
    return LearnerTree(bench, whole, made, None if path is None else bench.inspect(whole, path))
