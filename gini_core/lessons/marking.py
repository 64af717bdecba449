"""Reading a typed answer, and saying whether it is right or which mistake led to it."""

import re
from fractions import Fraction
from typing import NamedTuple

from gini_core.errors import GiniError
from gini_core.lessons.exercises import Exercise, gaps
from gini_core.lessons.script import Numbers, decimal
from gini_core.model.impurity import exact_split_gini
from gini_core.wording import shorten

TOLERANCE = Fraction(5, 1000)
NEAR = 4 * TOLERANCE  # an answer this close was probably rounded too early
LONGEST_ANSWER = 40

_NUMBER = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)"
_NAMED = re.compile(r"(?i)(split )?(?P<letter>[ab])\b[\s,:;]*(with )?(?P<number>.*)")


class Mark(NamedTuple):
    """`section` of text/marking.md holds the reply, and `numbers` fill it."""

    right: bool
    section: str
    numbers: Numbers


def read_answer(text: str) -> Fraction:
    """`0.32`, `0,32`, `8/25` and `32%` are all the same number."""
    typed = text.strip().replace("−", "-")
    pattern = rf"[=≈≤]?\s*(-?{_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?"
    found = re.fullmatch(pattern, typed) if len(typed) <= LONGEST_ANSWER else None
    if not found:
        what = f'"{shorten(typed, 24)}" is not one number' if typed else "The answer is empty"
        raise GiniError(f"{what}. Write it like 0.35 or 7/20 or 35%.")
    above, below = found[1], "100" if found[2] else found[3] or "1"
    try:
        return Fraction(above.replace(",", ".")) / Fraction(below.replace(",", "."))
    except ZeroDivisionError:
        raise GiniError(f'"{typed}" divides by zero. Check the bottom of the fraction.') from None


def answer_numbers(exercise: Exercise) -> Numbers:
    exact, rounded = str(exercise.answer), decimal(exercise.answer)
    numbers: Numbers = {"tolerance": TOLERANCE, "winner": exercise.winner}
    if exercise.kind != "threshold":
        sign = "=" if Fraction(rounded) == exercise.answer else "≈"
        return {**numbers, "answer": f"{exact} {sign} {rounded}"}
    best = next(gap for gap in gaps(exercise.rows) if gap.threshold == exercise.answer)
    gini = exact_split_gini(best.groups)
    return {**numbers, "answer": rounded, "low": best.low, "high": best.high, "gini": gini}


def mark(exercise: Exercise, text: str) -> Mark:
    named = exercise.kind == "rivals" and _NAMED.fullmatch(text.strip())
    if named and not named["number"]:
        return Mark(False, "Name only", {})
    given = read_answer(named["number"] if named else text)
    section, numbers = (_threshold if exercise.kind == "threshold" else _gini)(exercise, given)
    if named and section == "Right" and named["letter"].upper() != exercise.winner[-1]:
        section = "Other name"
    return Mark(section == "Right", section, numbers)


def _gini(exercise: Exercise, given: Fraction) -> tuple[str, Numbers]:
    # The answer goes first: for (5, 5), the purity is the same number.
    for section, value in {"Right": exercise.answer, **exercise.mistakes}.items():
        if abs(given - value) <= TOLERANCE:
            return section, {}
    if not 0 <= given <= 1:
        return "Out of range", {}
    return "Near" if abs(given - exercise.answer) <= NEAR else "Wrong", {"tolerance": TOLERANCE}


def _threshold(exercise: Exercise, given: Fraction) -> tuple[str, Numbers]:
    found = gaps(exercise.rows)
    for gap in found:
        if gap.low <= given < gap.high:
            known = {value: section for section, value in exercise.mistakes.items()}
            section = {**known, exercise.answer: "Right"}.get(gap.threshold, "Other cut")
            return section, {"gini": exact_split_gini(gap.groups)}
    return "No cut", {"low": found[0].low, "high": found[-1].high}
