"""What a node remembers of its rows. An objective (objective.py) says what it means."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

Counts = tuple[Any, ...]  # one number for each class: whole, unless rows have fractional weights


class Summary(NamedTuple):
    """Sums over some rows. They are ints wherever they are exact.

    For classes, `sums` holds each class's weight. For an amount it holds the weighted sums of
    d and d², where d is a row's amount minus `centre`; sums of the amounts themselves would cancel.
    """

    rows: int  # a row with a count stands for that many
    weight: float  # equals `rows` where there are no weights
    sums: tuple[float, ...]
    weight_squares: float
    centre: float | None = None  # None for classes

    @classmethod
    def of_counts(cls, counts: Sequence[int]) -> "Summary":
        """Unweighted rows, from how many each class has."""
        rows = sum(counts)
        return cls(rows, rows, tuple(counts), rows)

    @property
    def counts(self) -> Counts:
        assert self.centre is None, "an amount has no class counts"
        return self.sums

    @property
    def effective_rows(self) -> float:
        """How many equally weighted rows would be as informative (Kish), for intervals."""
        return self.weight**2 / self.weight_squares

    def about(self, centre: float) -> "Summary":
        """The same amounts, measured from another centre."""
        assert self.centre is not None
        (first, second), shift = self.sums, self.centre - centre
        sums = (first + shift * self.weight, second + shift * (2 * first + shift * self.weight))
        return self._replace(sums=sums, centre=centre)

    def is_like(self, other: "Summary") -> bool:
        """Whether both could be of the same rows, rounding aside."""
        if self.centre is None:
            scales = [self.weight] * len(self.sums)
        else:
            other = other.about(self.centre)
            scales = [math.sqrt(self.weight * self.sums[1]) + abs(self.centre) * self.weight]
        gaps = zip(self.sums, other.sums, scales, strict=False)
        return self.rows == other.rows and all(abs(a - b) <= 1e-6 * scale for a, b, scale in gaps)

    def plus(self, other: "Summary") -> "Summary":
        """The summary of both sets of rows."""
        larger, smaller = (self, other) if self.weight >= other.weight else (other, self)
        if larger.centre is not None:
            smaller = smaller.about(larger.centre)
        return Summary(
            self.rows + other.rows,
            self.weight + other.weight,
            tuple(a + b for a, b in zip(larger.sums, smaller.sums, strict=True)),
            self.weight_squares + other.weight_squares,
            larger.centre,
        )
