"""A category level by level, and the score that textbooks give it."""

from dataclasses import dataclass

import numpy as np

from gini_core.analysis.explain.arithmetic import Labelled, SplitWork, work_sides
from gini_core.analysis.explain.phrases import impurity_rounding
from gini_core.model.arrays import Ints
from gini_core.model.condition import level_name
from gini_core.model.objective import Objective
from gini_core.model.split import Split
from gini_core.model.summary import Summary
from gini_core.search.dataset import Dataset

_MOST_TERMS = 12


@dataclass(frozen=True)
class BranchPerLevel:
    """`work.groups` stand in the order of `levels`."""

    levels: list[str]
    work: SplitWork
    lines: list[Labelled]
    sentences: list[str]

    @property
    def gain(self) -> float:
        return float(self.work.parent.value - self.work.value)


def level_summaries(data: Dataset, rows: Ints, name: str) -> dict[int, Summary]:
    """The summary of each level of a category that these rows hold, by ascending code."""
    codes = data.feature(name).values.take(rows)
    order = codes.argsort(kind="stable")
    held, starts = np.unique(codes[order], return_index=True)
    _, summaries = data.outcomes.summarise(np.split(rows[order], starts[1:]))
    return dict(zip(held.tolist(), summaries, strict=True))


def branch_per_level(
    data: Dataset, rows: Ints, objective: Objective, best: Split
) -> BranchPerLevel | None:
    """The score if each level had its own branch, beside `best`, the feature's best cut in two.

    None unless the feature is a category with three or more levels here. Blank counts as one.
    """
    column = best.condition.column
    if column.is_float or len(held := level_summaries(data, rows, column.name)) < 3:
        return None
    work = work_sides(objective, list(held.values()))
    before = work.parent.value
    gains = [max(before - after, 0) for after in (work.value, objective.impurity(*best.sides))]
    many, two = map(impurity_rounding(objective, *gains), gains)
    gain = "information gain" if objective.criterion == "entropy" else "gain"
    sentences = [
        f"With a branch for each of its {len(held):,} levels, as in many textbooks, "
        f"{column.name} has {'an' if gain[0] == 'i' else 'a'} {gain} of {many}.",
        f"Cut in two, its best {gain} is {two}. This tree always cuts in two, as CART does: more "
        "branches never score worse, so a feature with many levels would win by their number "
        "alone. Levels that stay together here can still be parted further down.",
    ]
    lines = [(f"Its {gain}: before minus after", work.gain)]
    if len(held) <= _MOST_TERMS:
        lines.insert(0, (f"Each level's {objective.measure}, weighted by size", work.weighted))
    names = (*column.levels, None)
    return BranchPerLevel([level_name(names[code]) for code in held], work, lines, sentences)
