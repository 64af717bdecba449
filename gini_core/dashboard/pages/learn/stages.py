"""Each lesson's thing to touch, and the view of Explore that carries on from it."""

from collections.abc import Callable
from typing import NamedTuple

from gini_core.dashboard.pages.learn import (
    answering,
    categories,
    groups,
    grow_yourself,
    printing,
    repeating,
    splits,
    thresholds,
    weak_spots,
)
from gini_core.dashboard.pages.learn.narrator import Narrator
from gini_core.dashboard.state.view import View


class Stage(NamedTuple):
    draw: Callable[[Narrator], None]
    example: View | None = None
    wide: bool = False  # under the words, rather than beside them
    own_sidebar: bool = False  # to choose a table, in place of the contents


_ONE_SPLIT = View("tumours", depth=1)
_CRICKET = View("cricket", depth=1)

STAGES = {
    "groups": Stage(groups.mixing),
    "pairs": Stage(groups.pairs),
    "simulation": Stage(groups.simulation),
    "maximum": Stage(groups.maximum, View("iris", depth=2)),
    "calculator": Stage(splits.calculator, wide=True),
    "weights": Stage(splits.weights, View("cricket", depth=1, features=("performance",))),
    "categories": Stage(categories.cricket, _CRICKET, wide=True),
    "groupings": Stage(categories.car_types, View("penguins", depth=1, features=("island",))),
    "thresholds": Stage(thresholds.tracing),
    "guess": Stage(thresholds.guessing, _ONE_SPLIT),
    "grid": Stage(thresholds.grid, View("tumours", depth=1, feature="area_mean")),
    "growing": Stage(repeating.step_by_step, View("tumours", depth=None), wide=True),
    "depth": Stage(repeating.depth, View("titanic", depth=3)),
    "entropy": Stage(weak_spots.three_measures, View("tumours", criterion="entropy")),
    "amounts": Stage(weak_spots.amounts, View("diabetes", depth=2)),
    "xor": Stage(weak_spots.xor, View("xor", depth=2, tab="what-if", ahead=True), wide=True),
    "practice": Stage(answering.exercises),
    "grow": Stage(grow_yourself.exercise, wide=True, own_sidebar=True),
    "worksheet": Stage(printing.worksheets, own_sidebar=True),
}
