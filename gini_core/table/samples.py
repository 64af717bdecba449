"""The bundled tables. data/samples.toml says what each teaches and whom to credit."""

import threading
import tomllib
from dataclasses import dataclass
from functools import cache

from gini_core.home import HOME
from gini_core.table.limits import Limits
from gini_core.table.read import read_table
from gini_core.table.table import Table

_READING = threading.Lock()


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    file: str
    target: str
    depth: int
    teaches: str
    credit: str
    licence: str


@cache
def samples() -> dict[str, Sample]:
    listed = tomllib.loads((HOME / "data" / "samples.toml").read_text("utf-8"))
    return {key: Sample(key, **facts) for key, facts in listed.items()}


def load_sample(key: str) -> Table:
    """Read once and shared between callers, so copy the frame before changing it."""
    with _READING:
        return _read(key)


@cache
def _read(key: str) -> Table:
    sample = samples()[key]
    # A host's lower limits are for visitors' files.
    return read_table(HOME / "data" / sample.file, name=sample.title, limits=Limits())
