"""Opening a saved tree. Whatever loads is sound enough to predict, draw and export."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import fields
from datetime import datetime
from typing import TYPE_CHECKING, Any

from gini_core.errors import GiniError
from gini_core.model.column import Column, Level
from gini_core.model.condition import Condition, Grouping, Presence, Threshold
from gini_core.model.cut import Cut
from gini_core.model.encoding import date_to_number
from gini_core.model.node import Branch, Leaf, Node
from gini_core.model.objective import objective_for
from gini_core.model.reading import Reading
from gini_core.model.settings import Forced, Settings
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree
from gini_core.table.limits import MB, Limits, check_memory
from gini_core.wording import shorten

if TYPE_CHECKING:
    from gini_core.export.schema import ColumnRecord, Document, NodeRecord, SplitRecord

FORMAT, VERSION = "gini-explorer-tree", 2
MOST_BYTES = 200 * MB

_BYTES_PER_CHARACTER = 25  # what parsing takes at worst, on a list of empty objects

Codes = Mapping[Level | None, int]


def from_json(text: str | bytes) -> Tree:
    """The tree that `to_json` saved. A damaged or newer file is refused."""
    saved = _validated(_parse(text))
    target, columns = _column(saved.target), tuple(map(_column, saved.features))
    if target.kind != "number" and not 1 <= len(target.levels) <= Limits.classes:
        raise _damaged("target", f"it must be a number, or have 1 to {Limits.classes} levels")
    if len({column.name for column in (target, *columns)}) <= len(columns):
        raise _damaged("features", "a column's name is repeated")
    if saved.class_weights is not None and len(saved.class_weights) != len(target.levels):
        raise _damaged("class_weights", "it must have one for each class")
    return Tree(
        target,
        columns,
        _settings(saved, target),
        _nodes(saved.nodes, target, columns, float32=saved.origin == "scikit-learn"),
        saved.blank_targets,
        saved.set_aside,
        saved.counts_column,
        saved.weights_column,
        saved.class_weights,
        saved.origin,
        saved.left_out,
    )


def _damaged(place: str, problem: str) -> GiniError:
    return GiniError(
        f"The saved tree is damaged at {shorten(place, 80)}: {shorten(problem.rstrip('.'), 200)}. "
        "Save the tree again, or restore the file."
    )


def _parse(text: str | bytes) -> dict[str, Any]:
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
    if type(version := values.get("version")) is not int or version < 1:
        raise _damaged("version", "it must be a whole number, 1 or more")
    if version > VERSION:
        raise GiniError(
            f"This tree was saved in format version {str(version)[:20]}, and this release reads "
            f"up to version {VERSION}. Upgrade Gini Explorer to open it."
        )
    return values


def _validated(values: dict[str, Any]) -> Document:
    from pydantic import ValidationError

    from gini_core.export.schema import Document

    try:
        return Document.model_validate(values)
    except ValidationError as refusal:
        first = refusal.errors()[0]
        raise _damaged(".".join(map(str, first["loc"])), first["msg"]) from None


def _column(record: ColumnRecord) -> Column:
    levels = () if record.type in ("number", "date") else record.levels
    if len(set(levels)) < len(levels):
        raise _damaged(f'column "{record.name}"', "a level is repeated")
    reading = Reading(**{each.name: getattr(record, each.name) for each in fields(Reading)})
    return Column(record.name, record.type, levels, reading, record.ordered)


def _settings(saved: Document, target: Column) -> Settings:
    features = tuple(record.name for record in saved.features)
    forced = {
        each.path: Forced(Cut(**dict(each.cut)) if each.cut else None, each.above)
        for each in saved.forced
    }
    costs = {each.level: each.cost for each in saved.settings.costs}
    options: dict[str, Any] = dict(saved.settings, forced=forced, costs=costs)
    try:
        settings = Settings(features, **options)
        objective_for(target, settings.criterion, costs)
    except GiniError as refusal:
        raise _damaged("settings", str(refusal)) from None
    return settings


def _nodes(
    records: list[NodeRecord], target: Column, columns: tuple[Column, ...], float32: bool
) -> dict[str, Node]:
    features = {c.name: (c, {v: at for at, v in enumerate((*c.levels, None))}) for c in columns}
    nodes: dict[str, Node] = {}
    # In the order of growth: by depth, then from left to right.
    for record in sorted(records, key=lambda record: (len(record.path), record.path)):
        path = record.path
        try:
            if path in nodes or (path and not isinstance(nodes.get(path[:-1]), Branch)):
                raise ValueError("it is repeated, or has no split above it")
            summary = _summary(record, target)
            if record.split:
                nodes[path] = Branch(
                    summary, _condition(record.split, features, float32), record.forced
                )
            elif record.stop:
                nodes[path] = Leaf(summary, record.stop)
            else:
                raise ValueError("it has neither a split nor a stop")
        except ValueError as problem:
            raise _damaged(f'node "{path}"', str(problem)) from None
    for path, node in nodes.items():
        if isinstance(node, Branch):
            if path + "L" not in nodes or path + "R" not in nodes:
                raise _damaged(f'node "{path}"', "it lacks a child")
            if not _adds_up(node.summary, nodes[path + "L"].summary, nodes[path + "R"].summary):
                raise _damaged(f'node "{path}"', "it is not the sum of its children")
    return nodes


def _summary(record: NodeRecord, target: Column) -> Summary:
    """Without weights, a node's weight is its rows, and for classes its counts give both."""
    sums: tuple[float, ...]
    if target.is_float:
        if record.sums is None or record.centre is None or record.rows is None:
            raise ValueError("an amount needs rows, centre and sums")
        rows, sums, centre = record.rows, record.sums, record.centre
        weight = record.weight or rows
        # Sums of floats may miss this by rounding, and the objective allows for that.
        if isinstance(sums[0], int) and sums[0] ** 2 > sums[1] * weight:
            raise ValueError("its sums give a variance below zero")
    else:
        sums, centre, total = record.counts, None, sum(map(float, record.counts))
        rows = record.rows or round(min(total, 2**53))
        weight = record.weight or rows
        if len(sums) != len(target.levels) or not total or not math.isclose(total, weight):
            raise ValueError("it must count the rows of each class, at least one in all")
    return Summary(rows, weight, sums, record.weight_squares or weight, centre)


def _adds_up(parent: Summary, left: Summary, right: Summary) -> bool:
    """Exactly for rows, and within rounding for weights."""
    parts = [(each.weight, *(each.sums if each.centre is None else ())) for each in (left, right)]
    whole = (parent.weight, *parent.sums)
    gaps = (abs(total - a - b) for total, a, b in zip(whole, *parts, strict=False))
    return parent.rows == left.rows + right.rows and max(gaps) <= 1e-9 * parent.weight


def _condition(
    split: SplitRecord, features: Mapping[str, tuple[Column, Codes]], float32: bool
) -> Condition:
    if split.feature not in features:
        raise ValueError("its feature is not among the features")
    column, code_of = features[split.feature]
    if column.is_float == (split.test == "levels"):
        raise ValueError(f'a {column.kind} cannot have the test "{split.test}"')
    if split.test == "present":
        return Presence(column)
    if split.test == "threshold":
        value = _threshold(split.threshold, column)
        return Threshold(
            column,
            value,
            split.blanks == "left",
            split.met_blanks,
            float32 and column.kind == "number",
        )
    left, right = (
        tuple(code_of.get(each, -1) for each in side) for side in (split.left, split.right)
    )
    if len({-1, *left, *right}) <= len(left) + len(right):
        raise ValueError("left and right must each list different levels of the feature")
    return Grouping(column, left, right, split.others == "left")


def _threshold(value: float | str, column: Column) -> float:
    if column.kind == "number":
        if isinstance(value, str) and value != "-inf":
            raise ValueError("its threshold must be a number")
        return float(value)
    try:
        return date_to_number(datetime.fromisoformat(str(value)))
    except (ValueError, TypeError):  # TypeError: it has a time zone
        raise ValueError("its threshold must be a date such as 2024-12-31 23:59:59") from None
