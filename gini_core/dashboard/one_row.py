"""Following one row, picked or typed, down the tree."""

from typing import Any

import pandas as pd
import streamlit as st

from gini_core.dashboard import show
from gini_core.dashboard.tree_view import tree_view
from gini_core.draw.bars import BARS, Bar, bar_chart
from gini_core.draw.chart import Chart
from gini_core.draw.palette import class_colour, class_symbol
from gini_core.explain.journey import follow_row
from gini_core.explain.wording import class_counts, counted, percent
from gini_core.splits.conditions import level_name
from gini_core.splits.thresholds import typed_number
from gini_core.table.column import Column
from gini_core.table.table import Table
from gini_core.tree.tree import Tree

_MOST_LEVELS_LISTED = 2_000


def tab(tree: Tree, table: Table | None) -> None:
    """Without the table that the tree was grown on, the row starts blank."""
    form, result = st.columns([1, 3.4], gap="medium")
    with form:
        start: dict[Any, Any] = {}
        source = "typed"
        if table is not None:
            rows = len(table.frame)
            number = st.number_input(f"Row, from 1 to {rows:,}", 1, rows, key=f"row-{table.digest}")
            start, source = (
                table.frame.iloc[[number - 1]].to_dict("records")[0],
                f"{table.digest}-{number}",
            )
        show.say("Change any value to make a new row. Empty means blank.", "soft")
        values = {
            c.name: _field(c, start.get(c.name), f"{source}-{c.name}") for c in tree.used_columns
        }
    row = pd.DataFrame(
        {name: pd.Series([value], dtype=object) for name, value in values.items()}, [0]
    )
    with result:
        journey = follow_row(tree, row)
        counts = tree.nodes[journey.leaf].counts
        predicted = tree.prediction(journey.leaf)
        sentences = [
            f"The tree predicts {level_name(predicted)}.",
            f"The row ends in a leaf of {counted(sum(counts), 'training row')}: "
            f"{class_counts(tree.classes, counts)}.",
        ]
        if counts.count(max(counts)) > 1:
            sentences.append("That vote is tied, so the class that sorts first wins.")
        unchanged = all(_same(values[name], start.get(name)) for name in values)
        if unchanged and not pd.isna(actual := start.get(tree.target.name)):
            sentences.append(f"In the table, its {tree.target.name} is {_text(actual)}.")
        show.finding(sentences)
        tree_view(tree, "predict", selected=journey.leaf, light_way=True, height=420)
        steps, shares = st.columns([2.2, 1], gap="medium")
        with steps:
            show.items(
                [
                    f"{step.sentence} The other way would "
                    f"{'also ' * (step.otherwise == predicted)}predict {level_name(step.otherwise)}."
                    for step in journey.steps
                ],
                numbered=True,
            )
        with shares:
            show.say("Class shares in the leaf", "soft")
            show.chart(_shares(tree, counts), "shares")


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


def _field(column: Column, value: Any, key: str) -> Any:
    label, blank = show.plain(column.name), pd.isna(value)
    options: dict[str, Any] = {"key": f"value-{column.kind}-{key}", "placeholder": "blank"}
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
