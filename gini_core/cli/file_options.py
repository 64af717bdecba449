"""The options that say how to read a file, and the flags that would read it another way."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from gini_core.errors import GiniError
from gini_core.table.read import read_table
from gini_core.table.source import Source
from gini_core.table.table import Repair, Table


def source(options: Namespace) -> Source:
    return sys.stdin.buffer if options.file == "-" else str(options.file)


def layout(options: Namespace) -> dict[str, Any]:
    """The keywords that `read_table` and `score` share."""
    names = ("sheet", "header", "encoding", "keep_all", "leave_out")
    return {name: getattr(options, name) for name in names}


def read(options: Namespace) -> Table:
    types = pairs(options.type, "--type", "a column and a type, as in zip=category")
    wanted = "a column and its levels, as in size=S,M,L"
    orders = pairs(options.order, "--order", wanted, at_first_sign=True)
    levels = {name: list(map(str.strip, order.split(","))) for name, order in orders.items()}
    return read_table(source(options), types=types, orders=levels, **layout(options))


def pairs(
    words: Iterable[str], flag: str, wanted: str, at_first_sign: bool = False
) -> dict[str, str]:
    found = {}
    for word in words:
        name, sign, value = word.partition("=") if at_first_sign else word.rpartition("=")
        if not sign:
            raise GiniError(f'{flag} needs {wanted}, not "{word}".')
        found[name] = value
    return found


def repair_notes(notes: Iterable[str], repairs: Iterable[Repair]) -> list[str]:
    """The notes, and each repair with the flags that make it."""
    offered = {
        each.text: f"{each.text} {each.label}: {shlex.join(_flags(each))}" for each in repairs
    }
    return [*(note for note in notes if note not in offered), *offered.values()]


def _flags(repair: Repair) -> Iterator[str]:
    for key, value in repair.options.items():
        flag = "--" + key.replace("_", "-")
        if isinstance(value, bool):
            yield flag if value else flag.replace("--", "--no-")
        elif isinstance(value, dict):
            for name, choice in value.items():
                text = choice if isinstance(choice, str) else ",".join(choice)
                yield from (flag.removesuffix("s"), f"{name}={text}")
        elif isinstance(value, str):
            yield from (flag, value)
        else:
            yield from (word for each in value for word in (flag, str(each)))
