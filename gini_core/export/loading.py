"""Opening a saved tree. Whatever loads is sound enough to predict, draw and export."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import get_args

from gini_core.errors import GiniError
from gini_core.export.fields import LEVEL, NULL, Fields
from gini_core.model.column import Column, Kind, Level
from gini_core.model.condition import Condition, Grouping, Presence, Threshold
from gini_core.model.cut import Cut
from gini_core.model.encoding import date_to_number
from gini_core.model.node import Branch, Leaf, Node, Stop
from gini_core.model.reading import Reading
from gini_core.model.settings import Forced, Settings
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree
from gini_core.table.limits import MB, Limits, check_memory

FORMAT, VERSION = "gini-explorer-tree", 1
MOST_BYTES = 200 * MB

_BYTES_PER_CHARACTER = 25  # what parsing takes at worst, on a list of empty objects
_MOST_ROWS = 2**53
_SIDES = ("left", "right")

Codes = Mapping[Level | None, int]


def from_json(text: str | bytes) -> Tree:
    """The tree that `to_json` saved. A damaged or newer file is refused."""
    document = _parse(text)
    target = _column(document.record("target"))
    if target.is_float or not 1 <= len(target.levels) <= Limits.classes:
        document.refuse("target", f"must have 1 to {Limits.classes} levels")
    columns = tuple(map(_column, document.records("features")))
    if len({column.name for column in (target, *columns)}) <= len(columns):
        document.refuse("features", "repeats a column's name")
    blank_targets = document.get("blank_targets", int)
    if not 0 <= blank_targets <= _MOST_ROWS:
        document.refuse("blank_targets", "must be a count of rows")
    settings, nodes = _settings(document, columns), _nodes(document, target, columns)
    return Tree(target, columns, settings, nodes, blank_targets, document.mapping("set_aside", str))


def _parse(text: str | bytes) -> Fields:
    if not isinstance(text, str | bytes | bytearray):
        raise GiniError(f"Expected the text of a saved tree, not a {type(text).__name__}.")
    if len(text) > MOST_BYTES:
        raise GiniError(
            f"The saved tree is over the limit of {MOST_BYTES // MB} MB. Prune it and save again."
        )
    check_memory(len(text) * _BYTES_PER_CHARACTER)
    remedy = "Choose a JSON file that Gini Explorer saved."
    try:
        values = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise GiniError(
            f"This is not a saved tree, or it is damaged at line {error.lineno:,}. {remedy}"
        ) from None
    except (ValueError, RecursionError):  # not text, a number of endless digits, or deep nesting
        values = None
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise GiniError(f"This is not a saved tree. {remedy}")
    document = Fields(values)
    if (version := document.get("version", int)) > VERSION:
        raise GiniError(
            f"This tree was saved in format version {str(version)[:20]}, and this release reads "
            f"up to version {VERSION}. Upgrade Gini Explorer to open it."
        )
    if version < 1:
        document.refuse("version", "must be 1 or more")
    return document


def _column(record: Fields) -> Column:
    kind = record.choice("type", get_args(Kind))
    levels = () if kind in ("number", "date") else record.items("levels", *LEVEL)
    if len(set(levels)) < len(levels):
        record.refuse("levels", "repeats a level")
    reading = Reading(
        spellings=record.mapping("spellings", *LEVEL, NULL),
        decimal=record.choice("decimal", (".", ",", None), default=None),
        day_first=record.get("day_first", bool, default=None),
        keep_case=record.get("keep_case", bool, default=False),
        unit=record.get("unit", str, default=None),
        header=record.get("header", str, default=None),
    )
    return Column(record.get("name", str), kind, levels, reading)


def _settings(document: Fields, columns: tuple[Column, ...]) -> Settings:
    record = document.record("settings")
    rules = (
        record.get("max_depth", int, NULL),
        record.get("min_leaf", int),
        record.choice("criterion", ("gini", "entropy")),
        _number(record, "alpha"),
    )
    forced = {_path(each): _forced(each) for each in document.records("forced")}
    try:
        return Settings(tuple(column.name for column in columns), *rules, forced)
    except GiniError as refusal:
        document.refuse("settings", f"cannot be used ({str(refusal).rstrip('.')[:200]})")


def _forced(record: Fields) -> Forced:
    above = record.get("above", str, default=None)
    if record.get("cut", dict, NULL) is None:
        return Forced(None, above)
    cut = record.record("cut")
    levels = None if cut.get("levels", list, NULL) is None else cut.items("levels", *LEVEL, NULL)
    threshold, blanks = cut.get("threshold", *LEVEL, NULL), cut.choice("blanks", (*_SIDES, None))
    return Forced(Cut(cut.get("feature", str), threshold, levels, blanks), above)


def _path(record: Fields) -> str:
    if not re.fullmatch("[LR]*", path := record.get("path", str)):
        record.refuse("path", "must be made of L and R")
    return str(path)


def _nodes(document: Fields, target: Column, columns: tuple[Column, ...]) -> dict[str, Node]:
    features = {c.name: (c, {v: at for at, v in enumerate((*c.levels, None))}) for c in columns}
    nodes: dict[str, Node] = {}
    # In the order of growth: by depth, then from left to right.
    records = [(_path(record), record) for record in document.records("nodes")]
    records.sort(key=lambda pair: (len(pair[0]), pair[0]))
    for path, record in records:
        if path in nodes or (path and not isinstance(nodes.get(path[:-1]), Branch)):
            record.refuse("path", "is repeated, or has no split above it")
        counts = record.items("counts", int)
        if (
            len(counts) != len(target.levels)
            or min(counts) < 0
            or not 0 < sum(counts) <= _MOST_ROWS
        ):
            record.refuse("counts", "must count the rows of each class, at least one in all")
        if "split" in record.values:
            condition = _condition(record.record("split"), features)
            nodes[path] = Branch(
                Summary.of_counts(counts), condition, record.get("forced", bool, default=False)
            )
        else:
            nodes[path] = Leaf(Summary.of_counts(counts), record.choice("stop", get_args(Stop)))
    if not nodes:
        document.refuse("nodes", "is empty")
    for path, record in records:
        if isinstance(nodes[path], Branch):
            if path + "L" not in nodes or path + "R" not in nodes:
                record.refuse("split", "lacks a child")
            pairs = zip(nodes[path + "L"].counts, nodes[path + "R"].counts, strict=True)
            if tuple(map(sum, pairs)) != nodes[path].counts:
                record.refuse("counts", "is not the sum of its children's counts")
    return nodes


def _condition(split: Fields, features: Mapping[str, tuple[Column, Codes]]) -> Condition:
    if (name := split.get("feature", str)) not in features:
        split.refuse("feature", "is not among the features")
    column, code_of = features[name]
    test = split.choice("test", ("threshold", "present") if column.is_float else ("levels",))
    if test == "present":
        return Presence(column)
    if test == "threshold":
        value = _date(split) if column.kind == "date" else _number(split, "threshold")
        blanks_left = split.choice("blanks", _SIDES) == "left"
        return Threshold(column, value, blanks_left, split.get("met_blanks", bool))
    left, right = (
        tuple(code_of.get(level, -1) for level in split.items(side, *LEVEL, NULL))
        for side in _SIDES
    )
    codes = {*left, *right}
    if not left or not right or -1 in codes or len(codes) < len(left) + len(right):
        split.refuse("left", "and right must each list different levels of the feature")
    return Grouping(column, left, right, split.choice("others", _SIDES) == "left")


def _number(record: Fields, key: str) -> float:
    if record.values.get(key) == "-inf":
        return float("-inf")
    try:
        return float(record.get(key, float, int))
    except OverflowError:
        record.refuse(key, "is too large")


def _date(split: Fields) -> float:
    text = split.get("threshold", str)
    try:
        return date_to_number(datetime.fromisoformat(text))
    except (ValueError, TypeError):  # TypeError: it has a time zone
        split.refuse("threshold", "must be a date such as 2024-12-31 or 2024-12-31 23:59:59")
