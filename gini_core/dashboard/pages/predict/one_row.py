"""Following one row, picked or typed, down the tree."""

from typing import Any

import pandas as pd
import streamlit as st

from gini_core.analysis.explain.journey import as_written, follow_row, typed_row
from gini_core.analysis.explain.phrases import contents
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.tree_view import tree_view
from gini_core.draw.bars import BARS, Bar, bar_chart
from gini_core.draw.chart import Chart
from gini_core.draw.palette import class_colour, class_symbol
from gini_core.model.column import Column
from gini_core.model.condition import level_name
from gini_core.model.objective import Classes
from gini_core.model.summary import Summary
from gini_core.model.tree import Tree
from gini_core.numerals import exact_text
from gini_core.table.table import Table
from gini_core.wording import percent

_MOST_LEVELS_LISTED = 2_000
_FIELD_WIDTH = 165


def tab(tree: Tree, table: Table | None) -> None:
    """Without the table that the tree was grown on, the row starts blank."""
    with st.container(horizontal=True):
        start, source = _pick_row(table) if table else ({}, "typed")
        values = {c.name: _field(c, start.get(c.name), source) for c in tree.used_columns}
    journey = follow_row(tree, typed_row(tree, values))
    sentences = list(journey.verdict)
    unchanged = all(_same(values[name], start.get(name)) for name in values)
    if unchanged and not pd.isna(actual := start.get(tree.target.name)):
        sentences.append(f"In the table, its {tree.target.name} is {exact_text(actual)}.")
    show.finding(sentences)
    tree_view(tree, "predict", selected=journey.leaf, light_way=True, height=404)
    steps, beside = st.columns([3, 1], gap="medium")
    with steps:
        show.items([f"{step.sentence} {step.otherwise}" for step in journey.steps], numbered=True)
    if isinstance(tree.objective, Classes):
        with beside:
            show.say("Class shares in the leaf", "soft")
            show.chart(_shares(tree.objective, tree.nodes[journey.leaf].summary), "shares")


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


def _shares(objective: Classes, summary: Summary) -> Chart:
    shares = objective.shares(summary)
    largest = sorted(range(len(shares)), key=lambda code: -shares[code])[:BARS]
    bars = [
        Bar(
            f"{class_symbol(code)} {level_name(objective.levels[code])}",
            shares[code],
            percent(shares[code]),
            class_colour(code),
        )
        for code in sorted(largest)
    ]
    return bar_chart(bars, 1, f"The leaf holds {contents(objective, summary)}.")


def _field(column: Column, value: Any, row: str) -> Any:
    """What the box holds: `value` until it is edited, and None for a blank."""
    label, value = show.plain(column.name), None if pd.isna(value) else value
    options: dict[str, Any] = {"placeholder": "blank", "width": _FIELD_WIDTH}
    options["key"] = f"value-{column.kind}-{row}-{column.name}"
    if column.is_float:
        # A text box, because a number box cannot be emptied once it has a value.
        written = as_written(column, value)
        hint = "Such as 2024-12-31" if column.kind == "date" else None
        text = st.text_input(label, written, help=hint, **options)
        return value if text == written else text
    levels = list(column.levels[:_MOST_LEVELS_LISTED])
    if value is not None and value not in levels:
        levels.append(value)
    st.session_state.setdefault(options["key"], value)
    return st.selectbox(
        label, levels, None, accept_new_options=column.kind == "category", **options
    )


def _same(value: Any, original: Any) -> bool:
    return value is None if pd.isna(original) else bool(value == original)
