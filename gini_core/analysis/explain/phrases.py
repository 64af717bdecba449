"""Classes and measures as they appear in sentences."""

from collections.abc import Sequence

from gini_core.model.column import Level
from gini_core.model.condition import level_name
from gini_core.wording import listed

MEASURE = {"gini": "Gini", "entropy": "entropy", "variance": "variance"}


def class_counts(classes: Sequence[Level], counts: Sequence[int], most: int = 6) -> str:
    """`9 Malignant and 1 Benign`, in class order, or largest first if there are many."""
    held = [pair for pair in zip(counts, classes, strict=True) if pair[0]]
    if len(held) > most + 1:
        held.sort(key=lambda pair: -pair[0])
        held[most:] = [(sum(count for count, _ in held[most:]), "of other classes")]
    # "9 1 and 3 0" would not read.
    joint = " of class " if any(str(name)[:1].isdigit() for name in classes) else " "
    return listed([f"{count:,}{joint}{level_name(name)}" for count, name in held], most)
