"""Weka's ARFF: attribute lines, then comma-separated rows."""

import re
from dataclasses import replace

from gini_core.errors import GiniError
from gini_core.table.delimited import read_body
from gini_core.table.dialect import Dialect
from gini_core.table.grid import Grid
from gini_core.table.limits import MB
from gini_core.table.request import Request
from gini_core.table.source import Data

_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'((?:\\.|[^'])*)'|"([^"]*)"|([^\s{]+))""")


def is_arff(data: Data) -> bool:
    first = re.search(rb"(?m)^[ \t]*([^%\s].*)", data[:MB])
    return bool(first and first[1].lower().startswith((b"@relation", b"@attribute")))


def read_arff(data: Data, request: Request) -> Grid:
    data = re.sub(rb"(?m)^[ \t]*%.*", b"", data)
    marker = re.search(rb"(?im)^[ \t]*@data\b", data)
    preamble = data[: marker.start()].decode() if marker else ""
    headers = ["".join(name).replace("\\'", "'") for name in _ATTRIBUTE.findall(preamble)]
    if not marker or not headers:
        raise GiniError("The ARFF file needs @attribute lines, and then @data above its rows.")
    sample = data[marker.end() : marker.end() + MB]
    if sample.lstrip().startswith(b"{"):
        raise GiniError("The ARFF file is sparse. Apply Weka's SparseToNonSparse filter first.")
    quote = '"' if re.search(rb'(?m)(^|,) *"', sample) else "'"
    separator = "," if b"," in sample or len(headers) == 1 else " "
    dialect = Dialect(separator, quote, "\\", padded=f", {quote}".encode() in sample)
    grid = read_body(data, preamble.count("\n") + 2, dialect, headers, request)
    return replace(grid, decimal=".")
