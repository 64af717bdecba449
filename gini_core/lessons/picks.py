"""Gini as two picks from a group: counted, simulated, and without putting the first one back."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gini_core.analysis.explain.arithmetic import Line
from gini_core.lessons.script import Numbers, decimal
from gini_core.model.arrays import Floats, Ints
from gini_core.model.impurity import exact_gini
from gini_core.wording import percent

MOST_PICKS = 10_000


class Simulation(NamedTuple):
    pairs: Ints  # shape (pairs, 2): the class of each pick
    shares: Floats  # of unlike pairs, after each pair
    unlike: int


def pair_numbers(counts: Sequence[int]) -> Numbers:
    items, gini = sum(counts), exact_gini(counts)
    unlike = int(gini * items**2)
    return {
        "items": items,
        "classes": sum(map(bool, counts)),
        "pairs": items**2,
        "unlike": unlike,
        "gini": gini,
        "percent": percent(gini),
        "purity": 1 - gini,
        "pairs_without": items * (items - 1),
        "gini_without": Fraction(unlike, max(1, items * (items - 1))),
    }


def unlike_sum(counts: Sequence[int]) -> Line:
    """Gini as a sum over each ordered pair of different classes."""
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    terms = [f"{a} × {b}" for i, a in enumerate(shares) for j, b in enumerate(shares) if i != j]
    numbers = pair_numbers(counts)
    return Line(f"{' + '.join(terms) or 0} = {numbers['unlike']}/{numbers['pairs']}")


def simulate(counts: Sequence[int], pairs: int, seed: int) -> Simulation:
    """A longer run with the same seed begins with the shorter one."""
    items = np.repeat(np.arange(len(counts)), counts)
    picked = np.random.default_rng(seed).choice(items, (MOST_PICKS, 2))[:pairs]
    unlike = np.cumsum(picked[:, 0] != picked[:, 1])
    return Simulation(picked, unlike / np.arange(1, pairs + 1), int(unlike[-1]))


def simulation_numbers(counts: Sequence[int], run: Simulation) -> Numbers:
    share = Fraction(run.unlike, len(run.pairs))
    return {
        "picked": len(run.pairs),
        "differed": run.unlike,
        "share": share,
        "gini": exact_gini(counts),
        "gap": decimal(abs(share - exact_gini(counts))),
    }
