"""What a typed answer claims: which numbers, which split, which threshold."""

import re
from fractions import Fraction

from gini_core.errors import GiniError
from gini_core.lessons.typed_sums import Value, plain_spelling, values_in
from gini_core.wording import shorten

TOLERANCE = Fraction(5, 1000)
LONGEST_ANSWER = 120

_JUST_UNDER = Fraction(1, 10**9)
_LETTER = r"(?:(?<=split)|(?<![a-z]))([ab])(?![a-z])"
_GAP = r"(?:(?!\b[ab]\b).)*?"  # anything short of the next letter
_BETTER = r"\b(?:better|best|wins|winner|beats|lower|lowest|purer)\b"
_WORSE = r"\b(?:worse|worst|loses|loser|higher)\b"

Claim = list[Fraction]  # one number as written in each way, such as 48/121 and 0.397


def read_claims(text: str) -> list[Claim]:
    """The different numbers of an answer, in the order written. There is at least one."""
    groups: list[list[Value]] = []
    unnumbered = re.sub(r"^\d+[.)] (?=\D*\d)", "", _plain(text))  # as in "3. 0.32"
    for value in _values(text, unnumbered):
        same = next((group for group in groups if _agree(group[-1], value)), None)
        if same is None:
            groups.append([value])
        else:
            same.append(value)
    return [[value.exact for value in group] for group in groups]


def read_answer(text: str) -> Claim:
    """`0.32`, `0,32`, `32%` and `Gini = 8/25 = 0.32.` are all the same number."""
    claim, *others = read_claims(text)
    if others:
        raise GiniError(
            f'"{shorten(text.strip(), 24)}" holds numbers that differ. Check any sum in it, and '
            "give just the result."
        )
    return claim


def read_thresholds(text: str) -> tuple[Fraction, Fraction]:
    """The least and greatest size named. They are equal unless a range is given."""
    plain = re.sub(r"(?<=\d) ?- ?(?=\d)", " to ", _plain(text))  # 12-15 is no subtraction
    values = [value.exact for value in _values(text, plain)]
    sizes = [value for value in values if value >= 1] or values  # the rest is the cut's Gini
    low, high = min(sizes), max(sizes)
    if low < high:
        return low, high - _JUST_UNDER
    # "size < 15" and "size ≥ 15" send 15 itself to the right.
    if re.search(r"[<≥] ?\d|\d ?[>≤] ?[a-z]", plain):
        return low - _JUST_UNDER, low - _JUST_UNDER
    return low, high


def letters_in(text: str) -> list[str]:
    return [letter.upper() for letter in re.findall(_LETTER, _naming(text))]


def chosen_letter(text: str) -> str | None:
    """Which of splits A and B the answer prefers, if it says."""
    plain, letters = _naming(text), letters_in(text)
    if found := re.search(
        rf"(?:\bso|{_BETTER}(?: split| one)?(?: is|:)) (?:split )?{_LETTER}", plain
    ):
        return found[1].upper()
    if found := re.search(rf"{_LETTER}{_GAP}(?:{_BETTER}|({_WORSE})|< ?(?:split )?[ab]\b)", plain):
        letter = found[1].upper()
        return {"A": "B", "B": "A"}[letter] if found[2] else letter
    if len(set(letters)) == 1 or (letters and re.search(r"\b(not|vs|versus|against)\b", plain)):
        return letters[0]
    return None


def has_digits(text: str) -> bool:
    return re.search(r"\d", _plain(text)) is not None


def _plain(text: str) -> str:
    if len(text) > LONGEST_ANSWER:
        raise GiniError(f"An answer can have {LONGEST_ANSWER} characters. Give just the result.")
    return plain_spelling(text)


def _naming(text: str) -> str:
    """Plain text in which "a" and "b" can only be splits, and an aside names neither."""
    plain = _plain(re.sub(r"(?<=\w )(?<!plit )a(?= \w)|\b[Aa] (?=[Gg]ini|weighted)", "", text))
    outside = re.sub(r"\([^()]*\)", "", plain)
    return outside if re.search(_LETTER, outside) else plain


def _values(text: str, plain: str) -> list[Value]:
    if values := values_in(plain):
        return values
    what = f'"{shorten(text.strip(), 24)}" is not one number' if plain else "The answer is empty"
    raise GiniError(f"{what}. Write it like 0.35 or 7/20 or 35%.")


def _agree(one: Value, other: Value) -> bool:
    """Whether one may be the other, rounded. Two decimals must be so exactly."""
    slack = max(one.slack, other.slack)
    if not (one.slack and other.slack):
        slack = max(slack, TOLERANCE)  # a sum of rounded steps
    return abs(one.exact - other.exact) <= slack
