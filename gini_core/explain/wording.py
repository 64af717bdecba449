"""Numbers and lists as they appear in sentences."""

from collections.abc import Sequence
from fractions import Fraction

from gini_core.splits.conditions import level_name
from gini_core.table.column import Level
from gini_core.table.wording import counted as counted
from gini_core.table.wording import listed as listed

MEASURE = {"gini": "Gini", "entropy": "entropy"}


def fixed(value: Fraction | float, places: int = 3) -> str:
    """Rounded as on paper, halves up: 0.3125 is 0.313."""
    exact = value if isinstance(value, Fraction) else Fraction(repr(float(value)))
    whole, part = divmod(int(abs(exact) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if exact < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{places}d}" if places else f"{sign}{whole}"


def places_to_tell(*values: Fraction | float, least: int = 3) -> int:
    """Enough decimal places that different values print differently."""
    different = len(set(map(float, values)))
    enough = (n for n in range(least, 12) if len({fixed(v, n) for v in values}) == different)
    return next(enough, least)


def percent(share: Fraction | float, places: int = 1) -> str:
    """A share as a percentage that says 0% or 100% only when it is."""
    exact = Fraction(repr(float(share)))
    while 0 < exact < 1 and float(fixed(100 * exact, places)) in (0, 100):
        places += 1
    return fixed(100 * exact, places).removesuffix(".0") + "%"


def class_counts(classes: Sequence[Level], counts: Sequence[int], most: int = 6) -> str:
    """`9 Malignant and 1 Benign`, in class order, or largest first if there are many."""
    held = [pair for pair in zip(counts, classes, strict=True) if pair[0]]
    if len(held) > most + 1:
        held.sort(key=lambda pair: -pair[0])
        held[most:] = [(sum(count for count, _ in held[most:]), "of other classes")]
    # "9 1 and 3 0" would not read.
    joint = " of class " if any(str(name)[:1].isdigit() for name in classes) else " "
    return listed([f"{count:,}{joint}{level_name(name)}" for count, name in held], most)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
