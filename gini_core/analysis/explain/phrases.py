"""Summaries, predictions and impurities as they appear in sentences."""

from collections.abc import Sequence
from fractions import Fraction

from gini_core.model.column import Level
from gini_core.model.condition import Condition, Threshold, describe, level_name
from gini_core.model.objective import Amounts, Objective
from gini_core.model.split import Split
from gini_core.model.summary import Summary
from gini_core.numerals import Rounding, rounding_for, rounding_within, significant
from gini_core.wording import counted, listed

# Impurities that are not exact fractions count as equal within this share of the node's own.
_SAME = 1e-12


def class_name(level: Level) -> str:
    """In quotes if it starts with a sign: "4 <=50K" would read as an inequality."""
    name = level_name(level)
    return name if name[0].isalnum() or name[0] == '"' else f"“{name}”"


def weight_words(weight: float) -> str:
    """A count in full, or a sum of weights rounded."""
    return f"{weight:,}" if isinstance(weight, int) else significant(weight)


def class_counts(classes: Sequence[Level], counts: Sequence[float], most: int = 6) -> str:
    """`9 Malignant and 1 Benign`, in class order, or largest first if there are many."""
    # "9 1 and 3 0" would not read.
    joint = (
        " " if all(level_name(name).lstrip('"')[:1].isalpha() for name in classes) else " of class "
    )
    held = [(n, joint + class_name(name)) for n, name in zip(counts, classes, strict=True) if n]
    if len(held) > most + 1:
        held.sort(key=lambda pair: -pair[0])
        held[most:] = [(sum(count for count, _ in held[most:]), " of other classes")]
    return listed([weight_words(count) + name for count, name in held], most)


def is_weighted(summary: Summary) -> bool:
    return not summary.rows == summary.weight == summary.weight_squares


def prediction_words(objective: Objective, summary: Summary) -> str:
    """The class that a leaf of these rows would predict, or their mean."""
    if not isinstance(objective, Amounts):
        return class_name(objective.prediction(summary))
    mean = objective.prediction(summary)
    return rounding_within(mean, objective.standard_deviation(summary))(mean, trim=True)


def contents(objective: Objective, summary: Summary) -> str:
    """`9 Malignant and 1 Benign`, or `mean 32.2, standard deviation 49.67`."""
    if isinstance(objective, Amounts):
        spread = significant(objective.standard_deviation(summary))
        words = f"mean {prediction_words(objective, summary)}, standard deviation {spread}"
    else:
        words = class_counts(objective.levels, summary.sums)
    return f"{words}, by weight" if is_weighted(summary) else words


def rows_and_contents(objective: Objective, summary: Summary) -> str:
    """`10 rows: 9 Malignant and 1 Benign`."""
    return f"{counted(summary.rows, 'row')}: {contents(objective, summary)}"


def split_words(split: Split) -> str:
    return condition_words(split.condition)


def condition_words(condition: Condition) -> str:
    """In quotes where the condition's own "is" would run into the sentence."""
    words = describe(condition, most=4)
    return words if isinstance(condition, Threshold) else f"“{words}”"


def impurity_rounding(objective: Objective, *values: Fraction | float) -> Rounding:
    """How to write these impurities side by side, so that different ones look different."""
    usual = rounding_for(*values) if isinstance(objective, Amounts) else Rounding(3)
    return usual.telling_apart(*map(usual.finer()[-1].rounded, values))


def scores_alike(first: Fraction | float, second: Fraction | float, before: float) -> bool:
    """Whether two impurities are equal, at a node whose own is `before`."""
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return first == second
    return abs(float(first) - float(second)) <= _SAME * before


def gain_words(objective: Objective, before: float, after: float) -> str:
    """`0.500 − 0.152 = 0.348`, with enough places that it can be checked by hand."""
    after = before if scores_alike(before, after, before) else min(before, after)
    write = impurity_rounding(objective, before, after).subtracting(before, after)
    return f"{write(before)} − {write(after)} = {write(before - after)}"


def change_words(objective: Objective, before: float, after: float, write: Rounding) -> str:
    if scores_alike(before, after, before):
        return f"{objective.measure} stays at {write(before)}"
    return f"{objective.measure} falls from {write(before)} to {write(after)}"
