"""A condition, with what it does to a node's rows."""

from typing import NamedTuple

from gini_core.model.condition import Condition
from gini_core.model.summary import Summary


class Split(NamedTuple):
    condition: Condition
    left: Summary
    right: Summary

    @property
    def sides(self) -> tuple[Summary, Summary]:
        return self.left, self.right
