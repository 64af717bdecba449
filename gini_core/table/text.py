"""A column of text as its distinct cells, so that each spelling is judged once."""

import unicodedata
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.arrays import Values

# Near enough to \pL, which takes Arrow milliseconds to compile at every call.
LETTER = r"[A-Za-zµÀ-\x{1fff}\x{3040}-\x{d7ff}]"
# Blank in any column. Spreadsheet errors come with their common translations.
_ERRORS = "n/a div/0! value! ref! name? num! null! spill! calc! nv wert! valeur! n/d"
BLANK_MARKS = ["", "?", *(f"#{error}" for error in _ERRORS.split())]
# Blank among numbers, dates or true and false, but possibly a real level among words.
_WORDS = r"na n/a n.a. n.a nan -nan nat null none nil missing unknown <na> (null) \n - -- --- – — ."
BLANK_WORDS = [*BLANK_MARKS, *_WORDS.split(), ".."]


class Distinct:
    """`raw` holds each different cell, `text` the same tidied, and `codes` each row's place."""

    def __init__(self, column: Any, lines: Values, unit: str) -> None:
        encoded = column.fill_null("").dictionary_encode().combine_chunks()
        self.raw = encoded.dictionary
        self.text = tidy(self.raw)
        self.codes: Values = encoded.indices.to_numpy()
        self.counts: Values = np.bincount(self.codes, minlength=len(self.raw))
        self._lines, self._unit = lines, unit

    def rows(self, chosen: Values) -> int:
        """How many rows hold the chosen cells."""
        return int(self.counts[chosen].sum())

    def first(self, chosen: Values) -> tuple[str, str]:
        """The place (`line 7`) and the text of the first row that holds a chosen cell."""
        row = int(chosen[self.codes].argmax())
        return f"{self._unit} {self._lines[row]}", self.text[int(self.codes[row])].as_py()


def tidy(text: Any) -> Any:
    """Text with composed accents, single spaces and no padding."""
    unusual = matches(text, r"[^ -~]|  ")
    if unusual.any():
        tidied = [tidy_one(cell) for cell in text.filter(unusual).to_pylist()]
        text = pc.replace_with_mask(text, unusual, pa.array(tidied, pa.string()))
    return pc.ascii_trim_whitespace(text)


def tidy_one(text: str) -> str:
    visible = text.replace("\u200b", "").replace("\ufeff", "").replace("\0", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def matches(text: Any, pattern: str) -> Values:
    return np.asarray(pc.match_substring_regex(text, pattern), bool)


def among(text: Any, words: list[str]) -> Values:
    """Which cells are one of these lower-case words, in any case."""
    return np.asarray(pc.is_in(pc.utf8_lower(text), pa.array(words)), bool)


def parts_of(text: Any, pattern: str) -> dict[str, Any]:
    """The text of each named group, empty where a cell does not match."""
    found = pc.extract_regex(text, pattern)
    groups = zip(found.type, found.flatten(), strict=True)
    return {group.name: part.fill_null("") for group, part in groups}


def to_floats(text: Any, wanted: Values) -> Values:
    """The wanted cells as correctly rounded floats, and NaN for the others."""
    chosen = pc.if_else(wanted, text, None)
    return np.array(chosen.cast(pa.float64()), np.float64)
