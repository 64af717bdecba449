"""An endless set of exercises for each seed, in which no usual mistake can pass for right."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations

from gini_core.lessons.counts import Groups
from gini_core.lessons.dice import Dice
from gini_core.lessons.examples import GROUPS
from gini_core.lessons.exercises import (
    Exercise,
    gaps,
    group_exercise,
    rivals_exercise,
    split_exercise,
    threshold_exercise,
)
from gini_core.lessons.marking import NEAR
from gini_core.model.impurity import exact_split_gini

FIRST_SEED = 0
_WARM_UP = "BCD"  # the published groups that open the first seed's set


@lru_cache(maxsize=256)
def exercise(seed: int, number: int) -> Exercise:
    """Numbered from 1. The kinds take turns."""
    turn = number - 1
    if seed == FIRST_SEED:
        if turn < len(_WARM_UP):
            return group_exercise(GROUPS[_WARM_UP[turn]], f"Group {_WARM_UP[turn]}")
        turn -= len(_WARM_UP) - 1
    dice, draft = Dice(seed, number), _DRAFTS[turn % len(_DRAFTS)]
    while True:
        made = draft(dice)
        if made and _well_apart(made.answer, *(each[0] for each in made.mistakes.values())):
            return made


def _well_apart(*values: Fraction) -> bool:
    return all(abs(a - b) > NEAR for a, b in combinations(values, 2))


def _group(dice: Dice) -> Exercise | None:
    counts = dice.share_out(dice.roll(5, 20), dice.roll(2, 3))
    return group_exercise(counts) if all(counts) else None


def _divide(dice: Dice, counts: tuple[int, ...]) -> Groups | None:
    groups = tuple(zip(*(dice.share_out(count, 2) for count in counts), strict=True))
    return groups if min(map(sum, groups)) > 1 else None


def _parent(dice: Dice) -> tuple[int, ...]:
    return dice.roll(4, 12), dice.roll(4, 12)


def _split(dice: Dice) -> Exercise | None:
    groups = _divide(dice, _parent(dice))
    return split_exercise(groups) if groups else None


def _rivals(dice: Dice) -> Exercise | None:
    parent = _parent(dice)
    first, second = _divide(dice, parent), _divide(dice, parent)
    return rivals_exercise(first, second) if first and second else None


def _threshold(dice: Dice) -> Exercise | None:
    sizes = accumulate([dice.roll(2, 20), *(dice.roll(1, 6) for _ in range(dice.roll(5, 7)))])
    rows = [(size, dice.roll(0, 1)) for size in sizes]
    best, second, *_ = sorted(exact_split_gini(gap.groups) for gap in gaps(rows))
    return threshold_exercise(rows) if best and _well_apart(best, second) else None


_DRAFTS: tuple[Callable[[Dice], Exercise | None], ...] = (_group, _split, _rivals, _threshold)
