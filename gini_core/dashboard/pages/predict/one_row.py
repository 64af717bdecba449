"""Following one row, picked or typed, down the tree."""

from typing import Any

import pandas as pd
import streamlit as st

from gini_core.analysis.explain.journey import follow_row
from gini_core.analysis.explain.phrases import class_counts
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.bars import BARS, Bar, bar_chart
from gini_core.draw.chart import Chart
from gini_core.draw.palette import class_colour, class_symbol
from gini_core.model.column import Column
from gini_core.model.condition import level_name
from gini_core.model.threshold import typed_number
from gini_core.model.tree import Tree
from gini_core.table.table import Table
from gini_core.wording import percent

_MOST_LEVELS_LISTED = 2_000
_FIELD_WIDTH = 165


def tab(tree: Tree, table: Table | None) -> None:
    """Without the table that the tree was grown on, the row starts blank."""
    with st.container(horizontal=True):
        start, source = _pick_row(table) if table else ({}, "typed")
        values = {c.name: _field(c, start.get(c.name), source) for c in tree.used_columns}
    journey = follow_row(tree, pd.DataFrame(values, index=[0], dtype=object))
    sentences = list(journey.verdict)
    unchanged = all(_same(values[name], start.get(name)) for name in values)
    if unchanged and not pd.isna(actual := start.get(tree.target.name)):
        sentences.append(f"In the table, its {tree.target.name} is {_text(actual)}.")
    show.finding(sentences)
    tree_view(tree, "predict", selected=journey.leaf, light_way=True, height=404)
    steps, shares = st.columns([3, 1], gap="medium")
    with steps:
        show.items([f"{step.sentence} {step.otherwise}" for step in journey.steps], numbered=True)
    with shares:
        show.say("Class shares in the leaf", "soft")
        show.chart(_shares(tree, tree.nodes[journey.leaf].counts), "shares")


def _pick_row(table: Table) -> tuple[dict[Any, Any], str]:
    """The row's values, and a name for it under which the fields keep their edits."""
    number = st.number_input(
        "Start from row",
        1,
        len(table.frame),
        help="Then change any value to make a new row. An empty box is a blank.",
        key=f"row-{table.key}",
        width=_FIELD_WIDTH,
    )
    return table.frame.iloc[[number - 1]].to_dict("records")[0], f"{table.key}-{number}"


def _shares(tree: Tree, counts: tuple[int, ...]) -> Chart:
    codes = sorted(sorted(range(len(counts)), key=lambda code: -counts[code])[:BARS])
    bars = [
        Bar(
            f"{class_symbol(code)} {level_name(tree.classes[code])}",
            counts[code],
            percent(counts[code] / sum(counts)),
            class_colour(code),
        )
        for code in codes
    ]
    return bar_chart(bars, sum(counts), f"The leaf holds {class_counts(tree.classes, counts)}.")


def _field(column: Column, value: Any, row: str) -> Any:
    label, blank = show.plain(column.name), pd.isna(value)
    options: dict[str, Any] = {"placeholder": "blank", "width": _FIELD_WIDTH}
    options["key"] = f"value-{column.kind}-{row}-{column.name}"
    if column.kind == "date":
        text = "" if blank else _text(value)
        return st.text_input(label, text, help="Such as 2024-12-31", **options).strip() or None
    if column.kind == "number":
        # A text box, because a number box cannot be emptied once it has a value.
        text = st.text_input(label, "" if blank else _text(value), **options)
        return typed_number(text) or None
    levels = list(
        dict.fromkeys([*column.levels[:_MOST_LEVELS_LISTED], *([] if blank else [value])])
    )
    if options["key"] not in st.session_state:
        st.session_state[options["key"]] = None if blank else value
    return st.selectbox(
        label, levels, None, accept_new_options=column.kind == "category", **options
    )


def _text(value: Any) -> str:
    return (
        str(value).removesuffix(" 00:00:00").removesuffix(".0" if isinstance(value, float) else "")
    )


def _same(typed: Any, original: Any) -> bool:
    return typed is None if pd.isna(original) else _text(typed) == _text(original)
