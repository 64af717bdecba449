"""Finding the numbers and sums in a typed sentence, and working them out exactly."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from gini_core.errors import GiniError

_MOST_BITS = 1_000  # of a square, as squares of squares grow very fast

# Other ways to write a sign or a number, applied in turn to lower-case text.
_SPELLINGS = {
    r"[−–—]": "-",
    r"(?<=\d)[·٫](?=\d)": ".",
    r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}": r"(\1)/(\2)",
    r"\b[0o](?=[.,]\d)": "0",
    r"\b0\. (?=\d)": "0.",
    r"(?<=\d),(?=\d+\.\d)": ", ",
    r"[\[{]": "(",
    r"[\]}]": ")",
    r"\\times|\\cdot|\btimes\b|(?<=[\d) ])x(?= ?[\d(])|[×·⋅]": "*",
    r"(\^|\*\*) ?2(?!\d)|\bsquared\b": "^",
    r"[⁄∕÷]|(?<=\d) (over|out of|in|divided by) (?=\d)": "/",
    r"\\%|per ?cent\b": "%",
    r"\band a half\b": "1/2",
    r"\b(one[ -]|a )?half\b": "1/2",
    r"\bzero\b": "0",
    r"<=|=<|[⩽≦]|\\leq?|at or (below|under)|(less|smaller) than or equal( to)?|at most": "≤",
    r">=|=>(?= ?\d)|[⩾≧]|\\geq?|at or above|(more|greater) than or equal( to)?|at least": "≥",
    r"\b((less|smaller) than|below|under|before)\b": "<",
    r"\bfirst\b|\bsplit 1(?![.,/]?\d)": "split a",
    r"\bsecond\b|\bsplit 2(?![.,/]?\d)": "split b",
    # Numbers that are no part of the answer.
    r"\b(g|gini)_?(\d|\([\d ,;]*\)) ?(?=[=≈])|(±|\+/-) ?[\d.,]+%?": " ",
    r"\b\d ?(d\.? ?p|s\.? ?f|decimals?|places|sig\w*)\b|\b(exercise|question) \d+\b": " ",
}
_TOKEN = re.compile(
    r"(?P<whole>\d+)[ ](?P<above>\d+)/(?P<below>\d+)(?![.,]?\d)"  # 14 1/2
    r"|(?P<number>(?:\d+|(?<![\w.,)])(?=[.,]\d))(?:[.,]\d+)*(?:e[-+]?\d+)?)"
    r"|(?P<joined>(?<=[\d)])\()"  # a bracket that multiplies, as in 2(0.3)
    r"|(?P<minus>(?<![\w)%^])-(?=[.,]?\d))"
    r"|[^\W\d]+|\S"
)


class Value(NamedTuple):
    """`slack` is how far rounding may have moved it: 0.05 for 0.3, and nothing for 3/10."""

    exact: Fraction
    slack: Fraction = Fraction(0)


def plain_spelling(text: str) -> str:
    """Lower-case text with one way to write each sign. A square is written `^`."""
    # Unicode's own folding would make 141/2 of 14½, and 52 of 5².
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text).replace("²", "^2")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


def values_in(text: str) -> list[Value]:
    """Each number or sum in plainly spelled text. Words and stray signs only part them."""
    reader, values = _Reader(text), []
    try:
        while reader.at < len(reader.tokens):
            if (value := reader.sum()) is None:
                reader.at += 1
            else:
                values.append(value)
    except ZeroDivisionError:
        raise GiniError("That divides by zero. Check the bottom of the fraction.") from None
    return values


class _Reader:
    """Each method reads as much as it can, or stays where it is and returns None."""

    def __init__(self, text: str) -> None:
        self.tokens = list(_TOKEN.finditer(text))
        self.at = 0

    def sum(self) -> Value | None:
        total = self._product()
        while total and (sign := self._take("+", "-")):
            if (term := self._product()) is None:
                break
            total = Value(total.exact + term.exact if sign == "+" else total.exact - term.exact)
        return total

    def _product(self) -> Value | None:
        product = self._factor()
        while product and (sign := "*" if self._next_is("joined") else self._take("*", "/")):
            if (factor := self._factor()) is None:
                break
            product = Value(product.exact * (factor.exact if sign == "*" else 1 / factor.exact))
        return product

    def _factor(self) -> Value | None:
        start = self.at
        negative = self._next_is("minus") and self._take("-")
        if self._take("("):
            inside = self.sum()
            value = inside if inside and self._take(")") else None
        else:
            value = self._number()
        if value is None:
            self.at = start
            return None
        if self._take("%"):
            value = Value(value.exact / 100, value.slack / 100)
        if self._take("^"):
            if max(map(int.bit_length, value.exact.as_integer_ratio())) > _MOST_BITS:
                raise GiniError("That number is far too long. Check the squares.")
            value = Value(value.exact**2)
        return Value(-value.exact, value.slack) if negative else value

    def _number(self) -> Value | None:
        if not (self._next_is("whole") or self._next_is("number")):
            return None
        token = self.tokens[self.at]
        self.at += 1
        if token["whole"]:
            return Value(int(token["whole"]) + Fraction(int(token["above"]), int(token["below"])))
        digits = token["number"].replace(",", ".")
        if not re.fullmatch(r"\d*\.?\d+(e[-+]?\d\d?)?", digits):
            raise GiniError(f'"{token[0][:20]}" is not one number. Write it like 0.35 or 7/20.')
        places = re.fullmatch(r"\d*\.(\d+)", digits)
        slack = Fraction(1, 2 * 10 ** len(places[1])) if places else Fraction(0)
        return Value(Fraction(digits), slack)

    def _next_is(self, kind: str) -> bool:
        return self.at < len(self.tokens) and self.tokens[self.at][kind] is not None

    def _take(self, *signs: str) -> str | None:
        if self.at == len(self.tokens) or self.tokens[self.at][0] not in signs:
            return None
        self.at += 1
        return self.tokens[self.at - 1][0]
