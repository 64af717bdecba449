"""A condition, with what it does to a node's rows."""

from typing import NamedTuple

from gini_core.model.condition import Condition

Counts = tuple[int, ...]


class Split(NamedTuple):
    """A condition, and the class counts that it sends each way."""

    condition: Condition
    left: Counts
    right: Counts
