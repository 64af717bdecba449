"""Text in any usual encoding as UTF-8."""

import codecs

import numpy as np

from gini_core.errors import GiniError
from gini_core.table.limits import check_memory
from gini_core.table.source import NOT_A_TABLE, Data

# With the Central European code page among them, chardet takes a Western £ for Ł, and è for č.
_USUAL = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp932", "gb18030", "cp949"),
)


def to_utf8(data: Data, encoding: str | None) -> tuple[Data, str, list[str]]:
    """Text in UTF-8 without a byte-order mark, and a note if it came in another encoding."""
    if np.frombuffer(data, np.int8).min(initial=1) > 0:  # ASCII is UTF-8 already
        return data, "utf-8", []
    import chardet

    check_memory(3 * len(data))
    found = (
        encoding
        or chardet.detect(data[:], max_bytes=len(data), include_encodings=_USUAL)["encoding"]
    )
    if found is None:
        raise GiniError(NOT_A_TABLE)
    text = str(data, found, "replace").removeprefix("\ufeff")
    note = f"Read the text as {found}. If letters look wrong, save the file as UTF-8."
    return (
        text.encode(),
        codecs.lookup(found).name.removesuffix("-sig"),
        [] if found.lower().startswith("utf-8") else [note],
    )
