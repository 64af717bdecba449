"""Scored candidates, and the exact choice among those that floats cannot tell apart."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gini_core.model.arrays import Floats, Ints, Mask
from gini_core.model.condition import Condition
from gini_core.model.impurity import exact_split_gini
from gini_core.model.split import Counts, Split
from gini_core.search.fast.batch import Batch
from gini_core.search.feature import Feature

# Two different Ginis of n rows are at least 16 / n**5 apart. Up to this many rows that is well
# over the tolerance, so whatever is within it is an exact tie.
_FLOATS_SUFFICE = 300


@dataclass
class Shortlist(ABC):
    """Candidates as parallel arrays. `left` has shape (classes, candidates)."""

    feature: Ints
    node: Ints
    order: Ints  # within a feature, the lowest wins a tie
    mass: Floats
    left: Floats

    @abstractmethod
    def conditions(
        self, features: Sequence[Feature], picks: Ints, larger_left: list[bool]
    ) -> list[Condition]: ...

    def splits(self, batch: Batch, features: Sequence[Feature], picks: Ints) -> list[Split]:
        left = self.left[:, picks]
        right = batch.counts[:, self.node[picks]] - left
        larger_left = (left.sum(axis=0) > right.sum(axis=0)).tolist()
        conditions = self.conditions(features, picks, larger_left)
        lefts, rights = (map(tuple, side.T.astype(np.intp).tolist()) for side in (left, right))
        return list(map(Split, conditions, lefts, rights))


def settle(batch: Batch, features: Sequence[Feature], lists: list[Shortlist]) -> dict[int, Split]:
    """The winner of each contest that has a candidate."""
    if not lists:
        return {}

    def joined(name: str) -> Any:
        return np.concatenate([getattr(part, name) for part in lists], axis=-1)

    feature, node, order, mass = map(joined, ("feature", "node", "order", "mass"))
    contest = batch.contest(feature, node)
    batch.record(contest, mass)
    close = (mass <= batch.bar(contest, node)).nonzero()[0]
    if not len(close):
        return {}
    close = close[np.lexsort((order[close], feature[close], contest[close]))]
    contests, first, entrants = _runs(contest[close])
    winners = close[first]
    large_tie = (entrants > 1) & (batch.sizes[node[winners]] > _FLOATS_SUFFICE)
    if batch.criterion_name == "gini" and large_tie.any():
        lefts = joined("left")[:, close]
        rights = batch.counts[:, node[close]] - lefts
        for run in np.flatnonzero(large_tie & _in_doubt(lefts, rights, first, entrants)):
            span = slice(first[run], first[run] + entrants[run])
            winners[run] = close[span][_exactly_best(lefts[:, span], rights[:, span])]

    bounds = np.cumsum([0, *(len(part.mass) for part in lists)])
    part_of = bounds.searchsorted(winners, "right") - 1
    found: dict[int, Split] = {}
    for index in set(part_of.tolist()):
        won = part_of == index
        splits = lists[index].splits(batch, features, winners[won] - bounds[index])
        found.update(zip(contests[won].tolist(), splits, strict=True))
    return found


def _runs(values: Ints) -> tuple[Ints, Ints, Ints]:
    """For sorted values: each distinct one, where it first stands, and how often."""
    edges = np.concatenate(([True], values[1:] != values[:-1], [True])).nonzero()[0]
    return values[edges[:-1]], edges[:-1], edges[1:] - edges[:-1]


def _in_doubt(lefts: Floats, rights: Floats, first: Ints, entrants: Ints) -> Mask:
    """Contests in which not every entrant has the leader's counts, or their mirror image."""
    leader = lefts[:, first].repeat(entrants, axis=1)
    differs = (lefts != leader).any(axis=0) & (rights != leader).any(axis=0)
    return np.logical_or.reduceat(differs, first)


def _exactly_best(lefts: Floats, rights: Floats) -> int:
    """The first entrant with the lowest Gini, compared in Python's unbounded integers."""
    first_with: dict[tuple[Counts, ...], int] = {}
    sides = (map(tuple, side.T.astype(np.intp).tolist()) for side in (lefts, rights))
    for index, groups in enumerate(zip(*sides, strict=True)):
        first_with.setdefault(groups, index)
    return first_with[min(first_with, key=exact_split_gini)]
