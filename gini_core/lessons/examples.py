"""The course's small examples. Each group is its count of every class."""

from collections.abc import Mapping, Sequence
from functools import cache

import pandas as pd

from gini_core.lessons.counts import Groups
from gini_core.search.dataset import Dataset
from gini_core.wording import counted, listed

SHAPES = ("circles", "squares", "triangles")

# From E. Kalfon, Machine Learning Intuition, "Evaluating Splits".
GROUPS = {"A": (9, 1), "B": (2, 8), "C": (6, 4), "D": (5, 5)}
RIVALS = {"Split 1": (GROUPS["A"], GROUPS["B"]), "Split 2": (GROUPS["C"], GROUPS["D"])}

# From Tan, Steinbach, Karpatne and Kumar, Introduction to Data Mining, chapter 3.
CAR_TYPES = {"Family": (1, 3), "Luxury": (1, 7), "Sports": (8, 0)}

EVEN_SPLIT = ((8, 2), (2, 8))
_PERIMETERS = {"Benign": (62, 66, 72, 76, 82, 86, 90), "Malignant": (98, 104, 108, 114, 120)}


def in_words(counts: Sequence[int]) -> str:
    """`9 circles and 1 square`"""
    held = zip(counts, SHAPES, strict=False)
    return listed([counted(count, name.removesuffix("s")) for count, name in held if count])


def peeled(circles: int) -> Groups:
    """The items of EVEN_SPLIT, with some circles set apart from all the rest."""
    all_circles, squares = map(sum, zip(*EVEN_SPLIT, strict=True))
    return (circles, 0), (all_circles - circles, squares)


def prices(step: int) -> list[int]:
    """Five house prices in thousands, `step` apart."""
    return [300 + step * place for place in range(-2, 3)]


@cache
def cars() -> Dataset:
    drivers = {
        name: [kind for kind, counts in CAR_TYPES.items() for _ in range(counts[code])]
        for code, name in enumerate(("Class 1", "Class 2"))
    }
    return _dataset("car type", drivers)


@cache
def separable() -> Dataset:
    """Made-up tumours that one threshold sorts perfectly."""
    return _dataset("perimeter", _PERIMETERS)


def _dataset(feature: str, values_by_class: Mapping[str, Sequence[object]]) -> Dataset:
    rows = [(value, name) for name, values in values_by_class.items() for value in values]
    return Dataset(pd.DataFrame(rows, columns=[feature, "class"]), "class")
