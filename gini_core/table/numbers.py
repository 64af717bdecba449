"""Numbers as people write them: 1,234.5 and 1.234,5, $5, 12%, (30), 125K and 4 kg."""

from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values
from gini_core.table.text import LETTER, among, matches, parts_of, to_floats

Mark = Literal[".", ","]

_CURRENCY = r"[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|Rs\.?|kr\.?|zł"
_MEASURE = r"[kmµ]?g|[kcm]m|m[lL]|lbs?|oz|ft|°[CF]?"
# Any word is a unit after a space; without one, "3A" and "1st" stay labels.
_UNIT = rf" ?(?:%|{_CURRENCY}|{_MEASURE}|m)| {LETTER}(?:{LETTER}|[/²³.])*"
_SHAPE = (
    rf"^(?P<open>[-+(]?) ?(?P<currency>(?:{_CURRENCY})?) ?(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>(?:[eE][-+]?\d+|[kKM]\b)?)"
    rf"(?P<close>[-)]?)(?P<unit>(?:{_UNIT})?)(?P<end>\)?)$"
)
_DIGITS: dict[Mark, str] = {
    ".": r"^(\d*|[1-9]\d{0,2}((,\d\d\d?)*,\d{3}|([ ']\d{3})+))(\.\d*)?$",
    ",": r"^(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?$",
}
_OTHER: dict[Mark, Mark] = {".": ",", ",": "."}
_INFINITIES = ["inf", "+inf", "infinity", "+infinity", "∞"]
_MINUS_INFINITIES = ["-inf", "-infinity", "-∞"]
_TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(sign): ord(plain) for sign, plain in zip("−–’", "--'", strict=True)
}


class Numerals:
    """Tidy text taken apart as numbers, before the decimal mark is known."""

    def __init__(self, text: Any) -> None:
        # The dash of 500.- stands for no cents, and is no minus.
        self._text = pc.replace_substring_regex(to_ascii(text), r"(\d[.,])--?", r"\100")
        self._parts = parts = parts_of(self._text, _SHAPE)
        self.abbreviated = among(parts["exponent"], ["k", "m"])
        if self.abbreviated.any():
            for letter, power in (("[kK]", "e3"), ("M", "e6")):
                parts["exponent"] = pc.replace_substring_regex(parts["exponent"], letter, power)
        signs = _joined(parts, "open", "sign", "close", "end")
        self._negative = among(signs, ["-", "()"])
        shaped = (self._negative | among(signs, ["", "+"])) & matches(parts["digits"], r"\d")
        self.fits = {mark: shaped & matches(parts["digits"], _DIGITS[mark]) for mark in _DIGITS}
        self.units = pc.utf8_trim_whitespace(_joined(parts, "currency", "unit"))
        # 1.234 and 1,234 are numbers under either mark, but not the same number.
        self.ambiguous = self.fits["."] & self.fits[","] & matches(parts["digits"], "[.,]")

    def proven_mark(self) -> Mark | None:
        """The decimal mark of most of the cells that can be read only one way."""
        points, commas = self.fits["."].sum(), self.fits[","].sum()
        if (self.fits["."] == self.fits[","]).all():
            return None
        return "," if commas > points else "."

    def values(self, mark: Mark, strict: bool) -> Values:
        """NaN where a cell is no number. Unless `strict`, a plain 2,5 among points is 2.5."""
        values = self._under(mark, self.fits[mark])
        others = self.fits[_OTHER[mark]] & ~self.fits[mark]
        if others.any() and not strict:
            values[others] = self._under(_OTHER[mark], others)[others]
        values[self._negative] *= -1
        values[among(self._text, _INFINITIES)] = np.inf
        values[among(self._text, _MINUS_INFINITIES)] = -np.inf
        return values

    def common_unit(self, counts: Values) -> tuple[str, Values]:
        """The unit that the numbers share, and the cells that are in some other unit."""
        numeric = self.fits["."] | self.fits[","]
        marked = numeric & ~among(self.units, [""])
        if not marked.any():
            return "", marked
        codes = unit_keys(self.units).dictionary_encode().indices.to_numpy()
        usual = marked & (codes == np.bincount(codes[marked], counts[marked]).argmax())
        unit = self.units.slice(int(usual.argmax()), 1)
        # $5 among bare numbers is 5, but "5 k" or 5% among them may be on another scale.
        harmless = matches(unit, f"^({_CURRENCY}|{_MEASURE})$")[0]
        if harmless or counts[usual].sum() >= counts[numeric].sum() / 2:
            # Beside 12%, a bare 0.15 may mean 15%.
            fractions = matches(self._text, r"^-?0?[.,]0*[1-9]\d*$") & among(unit, ["%"])
            return unit[0].as_py(), (marked & ~usual) | fractions
        return "", marked

    def _under(self, mark: Mark, wanted: Values) -> Values:
        digits = self._parts["digits"]
        for grouping in (_OTHER[mark], " ", "'"):
            digits = pc.replace_substring(digits, grouping, "")
        plain = {**self._parts, "digits": pc.replace_substring(digits, ",", ".")}
        return to_floats(_joined(plain, "digits", "exponent"), wanted)


def unit_keys(units: Any) -> Any:
    """What the spellings of one unit share, so that "1 year" and "2 Years" agree."""
    return pc.utf8_rtrim(pc.utf8_lower(units), "s.")


def is_plain(text: Any, mark: Mark | None) -> bool:
    """Whether cells are bare numbers or empty, fit for a parser that knows nothing else."""
    fraction = rf"([{mark}]\d+)?([eE][-+]?\d+)?" if mark else ""
    text = text.fill_null("")
    numeric = matches(text, rf"^-?(0|[1-9]\d{{0,14}}){fraction}$")
    return bool(numeric.any() and (numeric | matches(text, "^(NA)?$")).all())


def to_ascii(text: Any) -> Any:
    """Full-width digits and typographic minus signs as their plain forms."""
    unusual = ~np.asarray(pc.string_is_ascii(text), bool)
    if not unusual.any():
        return text
    plain = [cell.translate(_TO_ASCII) for cell in text.filter(unusual).to_pylist()]
    return pc.replace_with_mask(text, unusual, pa.array(plain, pa.string()))


def narrowed(values: Values) -> Values:
    """Whole numbers without blanks as int64, so 3 and 3.0 give one table in every format."""
    for part in (values[:16], values):
        if not len(part) or not ((np.abs(part) < 2**53) & (part == np.floor(part))).all():
            return values
    return values.astype(np.int64)


def _joined(parts: dict[str, Any], *names: str) -> Any:
    return pc.binary_join_element_wise(*(parts[name] for name in names), "")
