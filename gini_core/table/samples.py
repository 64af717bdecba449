"""The bundled tables. data/samples.toml says what each teaches and whom to credit."""

import tomllib
from dataclasses import dataclass
from functools import cache

from gini_core.home import HOME
from gini_core.table.read import read_table
from gini_core.table.table import Table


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


@cache
def load_sample(key: str) -> Table:
    """Shared between callers, so copy the frame before changing it."""
    sample = samples()[key]
    return read_table(HOME / "data" / sample.file, name=sample.title)
