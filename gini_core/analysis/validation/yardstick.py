"""What a tree is judged by on unseen rows, and how those figures are written.

Advice follows the *loss*: held-out Gini, the cost once costs are set, or an amount's squared
error. The *score* is the figure that people know: accuracy, or an amount's typical error.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gini_core.model.objective import Classes, Objective
from gini_core.model.summary import Summary
from gini_core.numerals import significant
from gini_core.wording import fixed, percent


@dataclass(frozen=True)
class Yardstick:
    name: str
    write: Callable[[float], str]
    of_mean: Callable[[Any], Any] = lambda mean: mean  # the figure, from errors per row


ACCURACY = Yardstick("accuracy", percent, lambda missed: 1 - missed)
TYPICAL_ERROR = Yardstick("typical error", significant, np.sqrt)
GINI = Yardstick("Gini", lambda value: fixed(value, 4 if value < 0.1 else 3))
COST = Yardstick("cost per row", lambda value: significant(value, 3))


def loss_yardstick(objective: Objective) -> Yardstick:
    if isinstance(objective, Classes):
        return COST if objective.costs else GINI
    return TYPICAL_ERROR


def score_yardstick(objective: Objective) -> Yardstick:
    return ACCURACY if isinstance(objective, Classes) else TYPICAL_ERROR


def errors_of(objective: Objective, leaf: Summary, rows: Summary) -> tuple[float, float]:
    """A leaf's errors on some rows, summed: those behind the loss, and those behind the score."""
    judge = objective.squared_error if loss_yardstick(objective) is GINI else objective.loss
    loss = judge(leaf, rows)
    if isinstance(objective, Classes):
        return loss, rows.weight - rows.counts[objective.predicted_code(leaf)]
    return loss, loss
