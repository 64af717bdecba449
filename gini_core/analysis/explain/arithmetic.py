"""A split's arithmetic, line by line, as plain text and as LaTeX. It holds numbers only."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from gini_core.model.impurity import impurity_of
from gini_core.wording import fixed

_PLACES = 6
_LARGEST_DENOMINATOR = 99_999


@dataclass(frozen=True)
class Line:
    text: str

    @property
    def latex(self) -> str:
        latex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", self.text)
        signs = {"(": r"\left(", ")": r"\right)", "²": "^2", "×": r"\times", "≈": r"\approx"}
        latex = latex.translate(str.maketrans({**signs, "−": "-"})).replace("log₂", r"\log_2")
        # Braces keep a result on the same line as its sign.
        return re.sub(r"(=|\\approx) (\S+)", r"\\allowbreak{{}\1 \2}", latex).replace(",", r",\ ")


@dataclass(frozen=True)
class GroupWork:
    counts: tuple[int, ...]
    shares: Line
    impurity: Line
    value: Fraction | float


@dataclass(frozen=True)
class SplitWork:
    parent: GroupWork
    groups: tuple[GroupWork, ...]
    weighted: Line
    gain: Line
    value: Fraction | float


def work_group(counts: Sequence[int], criterion: str = "gini") -> GroupWork:
    """Classes with no rows add nothing, and are left out."""
    rows, value = sum(counts), impurity_of([counts], criterion)
    shares = [f"{count}/{rows}" for count in counts if count]
    if criterion == "gini":
        formula = " − ".join(["1", *(f"({share})²" for share in shares)])
    else:
        formula = "−" + " − ".join(f"{share} × log₂ {share}" for share in shares)
    return GroupWork(tuple(counts), Line(", ".join(shares)), Line(formula + _result(value)), value)


def work_split(groups: Sequence[Sequence[int]], criterion: str = "gini") -> SplitWork:
    """Any number of groups, none of them empty."""
    worked = tuple(work_group(group, criterion) for group in groups)
    parent = work_group([sum(counts) for counts in zip(*groups, strict=True)], criterion)
    rows, value = sum(parent.counts), impurity_of(groups, criterion)
    weighted = " + ".join(f"{sum(each.counts)}/{rows} × {_operand(each.value)}" for each in worked)
    gain = f"{_operand(parent.value)} − {_operand(value)}"
    return SplitWork(
        parent,
        worked,
        Line(weighted + _result(value, [each.value for each in worked])),
        Line(gain + _result(max(parent.value - value, 0), [parent.value, value])),
        value,
    )


def split_lines(work: SplitWork, measure: str) -> list[tuple[str, Line]]:
    """A two-way split's lines, each with its label."""
    named = zip(("Before", "Left", "Right"), (work.parent, *work.groups), strict=True)
    lines = [(f"{name}, {measure}", group.impurity) for name, group in named]
    return [*lines, ("Weighted by size", work.weighted), ("Gain", work.gain)]


def _is_short_fraction(value: Fraction | float) -> bool:
    return isinstance(value, Fraction) and value.denominator <= _LARGEST_DENOMINATOR


def _decimal(value: Fraction | float) -> tuple[str, bool]:
    """The decimal, and whether it is exact."""
    text = fixed(value, _PLACES)
    exact = Fraction(text) == value
    return text.rstrip("0").rstrip(".") if exact else text, exact


def _operand(value: Fraction | float) -> str:
    decimal, exact = _decimal(value)
    return str(value) if _is_short_fraction(value) and not exact else decimal


def _result(value: Fraction | float, operands: Sequence[Fraction | float] = ()) -> str:
    """` = 10/21 ≈ 0.476190`. An equals sign is used only where it is true."""
    decimal, exact = _decimal(value)
    if not all(_is_short_fraction(each) or _decimal(each)[1] for each in operands):
        return f" ≈ {decimal}"
    fraction = f" = {value}" if _is_short_fraction(value) and str(value) != decimal else ""
    return f"{fraction} {'=' if exact else '≈'} {decimal}"
