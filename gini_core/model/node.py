"""A tree's nodes. A node's address is its path from the root: "", "L", "LR"."""

from dataclasses import dataclass
from typing import Literal

from gini_core.model.condition import Condition
from gini_core.model.split import Counts

Stop = Literal["pure", "max_depth", "min_leaf", "no_cut", "forced", "pruned"]


@dataclass(frozen=True, slots=True)
class Leaf:
    counts: Counts
    stop: Stop

    @property
    def forced(self) -> bool:
        return self.stop == "forced"


@dataclass(frozen=True, slots=True)
class Branch:
    """Its children are at its own path plus "L" and "R"."""

    counts: Counts
    condition: Condition
    forced: bool = False


Node = Leaf | Branch


def majority(counts: Counts) -> int:
    """The code of the largest class; of equals, the one that sorts first."""
    return counts.index(max(counts))
