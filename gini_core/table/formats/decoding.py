"""Text in any usual encoding as UTF-8."""

import codecs
import re
import string
from itertools import islice

import numpy as np

from gini_core.errors import GiniError
from gini_core.table.limits import check_memory
from gini_core.table.request import ENCODINGS
from gini_core.table.source import NOT_A_TABLE, Data
from gini_core.wording import quoted

_LETTERS = string.ascii_letters.encode()
_RECOGNISED = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
# One accented word is little to go on, and most files that have only one are Western.
_HEAD_START = {"cp1252": 0.015}


def to_utf8(data: Data, encoding: str | None) -> tuple[Data, str, list[str]]:
    """Text in UTF-8 without a byte-order mark, its encoding, and a note if that is another."""
    if not encoding and np.frombuffer(data, np.int8).min(initial=1) > 0:  # ASCII is UTF-8 already
        return data, "utf-8", []
    check_memory(3 * len(data))
    found = encoding or _detect(data)
    try:
        text = str(data, found, "strict" if encoding else "replace").removeprefix("\ufeff")
        data = text.encode()
    except LookupError:
        raise GiniError(f'There is no encoding "{found}". Try {", ".join(ENCODINGS)}.') from None
    except UnicodeError:
        name = ENCODINGS.get(found, found)
        raise GiniError(f"The file's text is not {name}. Choose another encoding.") from None
    found = re.sub("-(sig|le|be)$", "", codecs.lookup(found).name)
    if found == "utf-8":
        return data, found, []
    note = f"Read the text as {ENCODINGS.get(found, found)}."
    if word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text):
        note += f" If {quoted(word[0])} looks wrong, choose another encoding."
    return data, found, [note]


def _detect(data: Data) -> str:
    import chardet

    sample = data[:100_000]
    if b"\0" not in sample[:1000] and not sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        # Only the words beyond ASCII tell code pages apart, and the rest would drown them.
        runs = islice(re.finditer(rb"[\x80-\xff][0-9@-\xff]*", data), 20_000)
        stems = ((data[max(run.start() - 20, 0) : run.start()], run[0]) for run in runs)
        words = (before[len(before.rstrip(_LETTERS)) :] + rest for before, rest in stems)
        sample = b" ".join(dict.fromkeys(words)) + b" "
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, compat_names=False, include_encodings=_RECOGNISED
    )
    best = max(guesses, key=lambda g: g["confidence"] + _HEAD_START.get(g["encoding"] or "", 0))
    if best["encoding"] is None:
        raise GiniError(NOT_A_TABLE)
    return best["encoding"]
