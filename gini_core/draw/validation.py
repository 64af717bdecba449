"""Charts of how a tree holds up: accuracy and confusion."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from gini_core.draw.chart import INK, Chart, layer, template, titles, x_axis, x_title, y_title
from gini_core.draw.palette import ACCENT, NEUTRAL, class_symbol
from gini_core.model.arrays import Ints
from gini_core.model.column import Level
from gini_core.model.condition import level_name
from gini_core.wording import percent, shorten

_MOST_STEPS = 150
MOST_CLASSES = 12


def accuracy_chart(scores: pd.DataFrame, size: str, current: int | None) -> Chart:
    """Training and held-out accuracy against the column `size`: "depth" or "leaves"."""
    scores = scores.sort_values(size)
    marked = scores["recommended"] | (scores[size] == current)
    spaced = np.geomspace(1, len(scores), _MOST_STEPS).round() - 1
    scores = scores[marked | np.isin(np.arange(len(scores)), spaced)]
    x = scores[size].to_numpy(float)
    chosen, baseline = scores[scores["recommended"]], scores["held_out"].iloc[0]
    steps = {
        "x": x,
        **{name: scores[name].to_numpy() for name in ("training", "held_out", "lowest", "highest")},
        "Size": [f"{size} {value:,.0f}" for value in x],
        "Training": list(map(percent, scores["training"])),
        "Held out": list(map(percent, scores["held_out"])),
    }
    if size == "leaves":
        steps["Size"] = [
            f"{n:,.0f} leaves, alpha {alpha:g}"
            for n, alpha in zip(x, scores["setting"], strict=True)
        ]
    last = scores.iloc[-1]
    return Chart(
        _accuracy_spec(size == "leaves"),
        {
            "steps": steps,
            "last": {"x": x[-1:], "training": [last["training"]], "held_out": [last["held_out"]]},
            "baseline": {
                "y": [baseline],
                "label": [f"always guess the majority {percent(baseline)}"],
            },
            "recommended": {"x": chosen[size].to_numpy(float), "y": chosen["held_out"].to_numpy()},
            "current": {"x": x[x == current]},
            "titles": titles(
                "max depth" if size == "depth" else "leaves after pruning", "accuracy"
            ),
        },
        f"Held-out accuracy by {size}. It is {percent(baseline)} with no split, and "
        f"{percent(chosen['held_out'].iloc[0])} at the recommended {size}, {chosen[size].iloc[0]}.",
    )


def confusion_chart(matrix: Ints, classes: Sequence[Level]) -> Chart:
    """The largest classes only, if there are many."""
    shown = np.sort(np.argsort(-matrix.sum(axis=1), kind="stable")[:MOST_CLASSES])
    true, predicted = np.indices((len(shown),) * 2).reshape(2, -1)
    counts = matrix[shown[true], shown[predicted]]
    names = [f"{class_symbol(code)} {shorten(level_name(classes[code]), 16)}" for code in shown]
    cells = {
        "x": predicted + 0.5,
        "y": true + 0.5,
        "label": [f"{count:,}" for count in counts],
        "shade": 0.04 + 0.6 * counts / matrix.sum(axis=1)[shown[true]],
        "colour": np.where(true == predicted, ACCENT, NEUTRAL).tolist(),
    }
    data = {"cells": cells, "names": {"at": np.arange(len(shown)) + 0.5, "label": names}}
    right = f"{matrix.trace():,} of {matrix.sum():,} held-out rows are on the diagonal"
    return Chart(_confusion_spec(len(shown)), data, f"True against predicted class: {right}.")


@template
def _accuracy_spec(logarithmic: bool) -> Any:
    x = x_axis("x", format="d", tickMinStep=1)
    if logarithmic:
        x = x.scale(type="log", base=2, nice=False)

    def y(field: str) -> Any:
        axis = alt.Axis(title=None, format="%", tickCount=5)
        return alt.Y(f"{field}:Q", scale=alt.Scale(zero=False, nice=False, padding=18), axis=axis)

    steps, last, baseline = layer("steps").encode(x), layer("last").encode(x), layer("baseline")
    end_label: dict[str, Any] = {"align": "right", "fontSize": 13, "fontWeight": "bold"}
    return alt.layer(
        layer("current").mark_rule(color=NEUTRAL, strokeWidth=14, opacity=0.14).encode(x),
        layer("current").mark_text(y=2, text="now", color=INK, fontSize=12).encode(x),
        baseline.mark_rule(color=NEUTRAL, strokeDash=[2, 4]).encode(y("y")),
        baseline.mark_text(
            x="width", dy=-8, align="right", color=INK, opacity=0.7, fontSize=12
        ).encode(y("y"), text="label:N"),
        steps.mark_area(color=ACCENT, opacity=0.16).encode(y("lowest"), y2="highest"),
        steps.mark_line(color=NEUTRAL, strokeDash=[6, 3]).encode(y("training")),
        steps.mark_line(color=ACCENT, strokeWidth=2.5).encode(y("held_out")),
        last.mark_text(text="training", dy=-10, color=NEUTRAL, **end_label).encode(y("training")),
        last.mark_text(text="held out", dy=14, color=ACCENT, **end_label).encode(y("held_out")),
        layer("recommended").mark_point(size=260, color=ACCENT, strokeWidth=2).encode(x, y("y")),
        steps.mark_circle(color=ACCENT, size=45, opacity=1).encode(
            y("held_out"), tooltip=["Size:N", "Training:N", "Held out:N"]
        ),
        x_title(),
        y_title(),
        height=300,
    )


@template
def _confusion_spec(classes: int) -> Any:
    def x(field: str) -> Any:
        return alt.X(f"{field}:Q", axis=None, scale=alt.Scale(domain=[0, classes], nice=False))

    def y(field: str) -> Any:
        return alt.Y(f"{field}:Q", axis=None, scale=alt.Scale(domain=[classes, 0], nice=False))

    cells, names = layer("cells"), layer("names").encode(text="label:N")
    squares = cells.transform_calculate(
        x1="datum.x - 0.49", x2="datum.x + 0.49", y1="datum.y - 0.48", y2="datum.y + 0.48"
    )
    words: dict[str, Any] = {"color": INK, "fontSize": 14 if classes < 7 else 11}
    slant: dict[str, Any] = {"angle": 320, "align": "left"} if classes > 4 else {}
    return alt.layer(
        squares.mark_rect(cornerRadius=4).encode(
            x("x1"),
            y("y1"),
            alt.Color("colour:N", scale=None),
            alt.Opacity("shade:Q", scale=None),
            x2="x2",
            y2="y2",
        ),
        cells.mark_text(**words).encode(x("x"), y("y"), text="label:N"),
        names.mark_text(x=-8, align="right", **words).encode(y("at")),
        names.mark_text(y=-12, **slant, **words).encode(x("at")),
        height=min(420, 70 + 55 * classes),
    )
