"""Text in any usual encoding as UTF-8."""

import re

import numpy as np

from gini_core.errors import GiniError
from gini_core.table.limits import MB, check_memory
from gini_core.table.source import NOT_A_TABLE, Data


def to_utf8(data: Data) -> tuple[Data, list[str]]:
    """Text in UTF-8 without a byte-order mark, and a note if it came in another encoding."""
    if not (evidence := _beyond_ascii(data)):
        return data, []
    found = _likeliest_encoding(evidence)
    check_memory(3 * len(data))
    try:
        text = str(data, found).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise GiniError(
            f"Line {line:,} is not valid {found}, unlike the text before it. "
            "Save the file again as UTF-8."
        ) from None
    return text.encode(), [] if found.startswith("utf-8") else [f"Read the text as {found}."]


def _likeliest_encoding(evidence: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    guesses = chardet.detect_all(
        evidence, ignore_threshold=True, encoding_era=era, prefer_superset=True, compat_names=False
    )
    # A lone £ or ñ fits many code pages about equally, and the Western one is the commonest.
    best = max(
        guesses, key=lambda guess: guess["confidence"] * (1 + (guess["encoding"] == "cp1252"))
    )
    if best["encoding"] is None:
        raise GiniError(NOT_A_TABLE)
    return best["encoding"]


def _beyond_ascii(data: Data) -> bytes:
    """The cells that tell encodings apart, which may lie far into a file of plain digits."""
    if b"\0" in data[:4] or data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data[:MB]  # two or four bytes a character
    for start in range(0, len(data), MB):
        if np.frombuffer(data, np.uint8)[start : start + MB].max() > 127:
            end = data.find(b"\n", start + MB) + 1 or len(data)
            cells = re.split(rb"[,;\t\r\n]", data[max(start - 1000, 0) : end])[start > 0 :]
            return b" ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))
    return b""
