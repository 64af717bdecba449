"""A tree's nodes. A node's address is its path from the root: "", "L", "LR"."""

from dataclasses import dataclass
from typing import Literal

from gini_core.model.condition import Condition
from gini_core.model.summary import Counts, Summary

Stop = Literal["pure", "max_depth", "min_leaf", "no_cut", "forced", "pruned"]


@dataclass(frozen=True, slots=True)
class _Summarised:
    summary: Summary

    @property
    def counts(self) -> Counts:
        return self.summary.counts


@dataclass(frozen=True, slots=True)
class Leaf(_Summarised):
    stop: Stop

    @property
    def forced(self) -> bool:
        return self.stop == "forced"


@dataclass(frozen=True, slots=True)
class Branch(_Summarised):
    """Its children are at its own path plus "L" and "R"."""

    condition: Condition
    forced: bool = False


Node = Leaf | Branch
