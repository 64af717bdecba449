"""Saying whether an answer is right, or which mistake led to it."""

from dataclasses import dataclass, field
from fractions import Fraction

from gini_core.errors import GiniError
from gini_core.lessons import answers
from gini_core.lessons.answers import TOLERANCE, Claim
from gini_core.lessons.counts import Groups
from gini_core.lessons.exercises import Exercise, Mistakes, gaps, split_slips
from gini_core.lessons.script import Numbers, decimal
from gini_core.model.impurity import exact_split_gini
from gini_core.numerals import significant

NEAR = 4 * TOLERANCE  # an answer this close was probably rounded too early


@dataclass(frozen=True)
class Mark:
    """`section` of text/marking.md holds the reply, and `numbers` fill it."""

    section: str
    numbers: Numbers = field(default_factory=dict)

    @property
    def right(self) -> bool:
        return self.section == "Right"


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
    if exercise.kind == "threshold":
        return _threshold(exercise, text)
    if exercise.kind == "rivals":
        return _rivals(exercise, text)
    return mark_gini(answers.read_answer(text), exercise.answer, exercise.mistakes)


def mark_gini(claim: Claim, answer: Fraction, mistakes: Mistakes) -> Mark:
    result = mark_score(claim, answer, mistakes, "Gini")
    return Mark("Out of range") if result.section == "Wrong" and not 0 <= claim[-1] <= 1 else result


def mark_score(
    claim: Claim, answer: Fraction, mistakes: Mistakes, measure: str, within: Fraction = TOLERANCE
) -> Mark:
    numbers: Numbers = {"measure": measure, "tolerance": significant(within, 2)}
    # The answer goes first: for (5, 5), the purity is the same number.
    if _distance(claim, answer) <= within:
        return Mark("Right")
    distances = {name: _distance(claim, *values) for name, values in mistakes.items()}
    nearest = min(distances, key=distances.__getitem__)
    if distances[nearest] <= within:
        return Mark(nearest, numbers)
    is_near = _distance(claim, answer) / within <= NEAR / TOLERANCE
    return Mark("Near" if is_near else "Wrong", numbers)


def _distance(claim: Claim, *values: Fraction) -> Fraction:
    return min(abs(given - value) for given in claim for value in values)


def _rivals(exercise: Exercise, text: str) -> Mark:
    if answers.letters_in(text) and not answers.has_digits(text):
        return Mark("Name only")
    letter, claims = answers.chosen_letter(text), answers.read_claims(text)
    chose_loser = letter is not None and f"Split {letter}" != exercise.winner
    (loser,) = (tuple(g.values()) for name, g in exercise.splits.items() if name != exercise.winner)
    worse = exact_split_gini(loser)
    rest = [claim for claim in claims if _distance(claim, worse) > TOLERANCE]
    # The loser's score may stand beside the winner's, for comparison.
    compared = len(claims) == 2 and len(rest) == 1
    claim = rest[0] if compared else answers.read_answer(text)
    result = mark_gini(claim, exercise.answer, exercise.mistakes)
    if result.right and compared:
        return Mark("Both scores" if letter is None else "Worse split" if chose_loser else "Right")
    if result.right and letter is None and _could_be_a_slip(claim, exercise.answer, loser):
        return Mark("Which split")
    if not chose_loser:
        return result
    # The number is then about the split that was named.
    own = mark_gini(claim, worse, split_slips(loser))
    if own.right:
        return Mark("Worse split")
    if result.right and own.section != "Unweighted":
        return Mark("Other name")
    return own if own.section in exercise.mistakes else result


def _could_be_a_slip(claim: Claim, answer: Fraction, loser: Groups) -> bool:
    """Whether a usual mistake on the losing split gives this number too."""
    slips = [value for values in split_slips(loser).values() for value in values]
    return answer in slips if answer in claim else _distance(claim, *slips) <= TOLERANCE


def _threshold(exercise: Exercise, text: str) -> Mark:
    found, (low, high) = gaps(exercise.rows), answers.read_thresholds(text)
    gap = next((gap for gap in found if gap.low <= low < gap.high), None)
    if gap is None:
        ends = {"low": found[0].low, "high": found[-1].high}
        return Mark("Not a size" if 0 < low < 1 else "No cut", ends)
    if high >= gap.high:
        raise GiniError("Those sizes make different groups. Give just one threshold.")
    known = {"Right": [exercise.answer], **exercise.mistakes}
    section = next((name for name, cuts in known.items() if gap.threshold in cuts), "Other cut")
    return Mark(section, {"gini": exact_split_gini(gap.groups)})
