"""The four kinds of exercise: what each asks, its answer, and where the usual mistakes lead."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from gini_core.analysis.explain.arithmetic import work_group, work_split
from gini_core.lessons.counts import Groups
from gini_core.lessons.examples import SHAPES, in_words
from gini_core.lessons.script import decimal
from gini_core.lessons.split_scores import Working, gain, group_names, plain_average, working
from gini_core.model.impurity import exact_gini, exact_split_gini
from gini_core.model.threshold import threshold_between

Kind = Literal["group", "split", "rivals", "threshold"]
# A section of text/marking.md, and every answer that its mistake can give, the likeliest first.
Mistakes = Mapping[str, tuple[Fraction, ...]]


class Gap(NamedTuple):
    """Two neighbouring values. Every threshold from `low` up to `high` makes these groups."""

    low: int
    high: int
    groups: Groups

    @property
    def threshold(self) -> Fraction:
        return Fraction(threshold_between(self.low, self.high))


@dataclass(frozen=True)
class Exercise:
    kind: Kind
    answer: Fraction
    mistakes: Mistakes
    working: Working
    # What is given: named groups under each heading, or (value, class) rows.
    splits: Mapping[str, Mapping[str, tuple[int, ...]]]
    rows: Sequence[tuple[int, int]] = ()
    winner: str = ""

    @property
    def classes(self) -> tuple[str, ...]:
        sizes = (len(group) for groups in self.splits.values() for group in groups.values())
        return SHAPES[: max(sizes, default=2)]


def group_exercise(counts: tuple[int, ...], name: str = "The group") -> Exercise:
    gini, work = exact_gini(counts), work_group(counts)
    lines = [("Share of each class", work.shares), ("Gini", work.impurity)]
    return Exercise("group", gini, gini_slips(gini), lines, {"": {name: counts}})


def split_exercise(groups: Groups) -> Exercise:
    given = {"": _named(groups)}
    return Exercise("split", exact_split_gini(groups), split_slips(groups), working(groups), given)


def rivals_exercise(first: Groups, second: Groups) -> Exercise:
    splits = {"Split A": first, "Split B": second}
    winner, loser = sorted(splits, key=lambda name: exact_split_gini(splits[name]))
    slips, others = split_slips(splits[winner]), split_slips(splits[loser])
    mistakes = {**slips, "Worse split": (exact_split_gini(splits[loser]),)}
    # Forgetting the sizes can make the other split look better, and so be the one reported.
    if others["Unweighted"] <= slips["Unweighted"]:
        mistakes["Unweighted"] += others["Unweighted"]
    return Exercise(
        "rivals",
        exact_split_gini(splits[winner]),
        mistakes,
        [
            (f"{name}: {label[0].lower()}{label[1:]}", line)
            for name, groups in splits.items()
            for label, line in working(groups)
        ],
        {name: _named(groups) for name, groups in splits.items()},
        winner=winner,
    )


def threshold_exercise(rows: Sequence[tuple[int, int]]) -> Exercise:
    found = gaps(rows)
    best = min(found, key=lambda gap: exact_split_gini(gap.groups))
    mistakes = {
        "Highest cut": _lowest(found, lambda groups: -exact_split_gini(groups)),
        "Unweighted cut": _lowest(found, plain_average),
    }
    lines = [
        (
            f"At {decimal(gap.threshold)}: {'  |  '.join(map(in_words, gap.groups))}",
            work_split(gap.groups).weighted,
        )
        for gap in found
    ]
    return Exercise("threshold", best.threshold, mistakes, lines, {}, rows)


def gaps(rows: Sequence[tuple[int, int]]) -> list[Gap]:
    def counts(labels: list[int]) -> tuple[int, ...]:
        return labels.count(0), labels.count(1)

    values, labels = map(list, zip(*sorted(rows), strict=True))
    return [
        Gap(low, high, (counts(labels[:below]), counts(labels[below:])))
        for below, (low, high) in enumerate(pairwise(values), 1)
    ]


def _lowest(found: Sequence[Gap], score: Callable[[Groups], Fraction]) -> tuple[Fraction, ...]:
    least = min(score(gap.groups) for gap in found)
    return tuple(gap.threshold for gap in found if score(gap.groups) == least)


def _named(groups: Groups) -> dict[str, tuple[int, ...]]:
    return dict(zip(group_names(groups), groups, strict=True))


def gini_slips(gini: Fraction) -> Mistakes:
    return {"Purity": (1 - gini,), "One order": (gini / 2,)}


def split_slips(groups: Groups) -> Mistakes:
    return {
        **gini_slips(exact_split_gini(groups)),
        "Unweighted": (plain_average(groups),),
        "Gain": (gain(groups),),
    }
