"""scikit-learn rounds each value to 32 bits before it compares. We compare in 64."""

import math
from dataclasses import replace

import numpy as np

from gini_core.model.condition import Threshold
from gini_core.model.threshold import format_value
from gini_core.model.tree import Tree


def last_to_go_left(threshold: float) -> float:
    """The largest float64 that is at most `threshold` once it is rounded to a float32."""
    below, above = _neighbours(threshold)
    middle = (below + above) / 2  # exact, and it rounds to whichever of the two is even
    return middle if float(np.float32(middle)) == below else math.nextafter(middle, -math.inf)


class Float32Threshold(Threshold):
    """A `value` from `last_to_go_left`, worded in the 32 bits that scikit-learn sees.

    Between 1.9 and 3 it is 2.449999928474426, which reads `< 2.45`: scikit-learn prints
    `<= 2.45` there, but sends 2.45 itself to the right.
    """

    __slots__ = ()

    def words(self, left: bool, most: int | None = None) -> str:
        below, above = (
            format_value(float(str(np.float32(end)))) for end in _neighbours(self.value)
        )
        exact = f"{'≤' if left else '>'} {format_value(self.value)}"
        if len(above) < len(below):
            short = f"{'<' if left else '≥'} {above}"
        else:
            short = f"{'≤' if left else '>'} {below}"
        return super().words(left).replace(exact, short)

    def __eq__(self, other: object) -> bool:
        """Its words aside, it is the plain threshold that a saved copy holds."""
        return Threshold(self.column, self.value, self.blanks_left, self.met_blanks) == other

    __hash__ = Threshold.__hash__


def with_float32_words(tree: Tree) -> Tree:
    """An imported tree that was saved and opened again, worded as it was before."""
    if tree.origin != "scikit-learn":
        return tree
    nodes = dict(tree.nodes)
    for path, branch in tree.branches.items():
        if type(cut := branch.condition) is Threshold:
            worded = Float32Threshold(cut.column, cut.value, cut.blanks_left, cut.met_blanks)
            nodes[path] = replace(branch, condition=worded)
    return replace(tree, nodes=nodes)


def _neighbours(value: float) -> tuple[float, float]:
    """The last float32 that is at most `value`, and the next."""
    below = np.float32(value)
    if float(below) > value:
        below = np.nextafter(below, np.float32(-np.inf))
    return float(below), float(np.nextafter(below, np.float32(np.inf)))
