"""The spread of a threshold over resamples."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from gini_core.draw.chart import Chart, layer, template, titles, x_axis, x_title, y_title
from gini_core.draw.palette import ACCENT, NEUTRAL
from gini_core.model.column import Column


def spread_chart(column: Column, thresholds: Sequence[float], actual: float | None) -> Chart:
    """How often each threshold won. `actual` is the tree's own."""
    unit = 1000 if column.kind == "date" else 1
    places, wins = np.unique(np.array(thresholds) / unit, return_counts=True)
    return Chart(
        _spread_spec(column.kind == "date"),
        {
            "wins": {"x": places, "y": wins.astype(float)},
            "actual": {"x": [] if actual is None else [actual / unit]},
            "titles": titles(column.name, "times chosen"),
        },
        f"{len(places)} different thresholds of {column.name} won in {len(thresholds)} resamples.",
    )


@template
def _spread_spec(dates: bool) -> Any:
    x = x_axis("x", dates).scale(padding=30, **({"type": "utc"} if dates else {"zero": False}))
    y = alt.Y("y:Q", axis=alt.Axis(title=None, format="d", tickMinStep=1, tickCount=4))
    actual = layer("actual").encode(x)
    return alt.layer(
        actual.mark_rule(color=ACCENT, strokeWidth=9, opacity=0.3),
        actual.mark_text(
            y=4, dx=10, align="left", text="this tree", color=ACCENT, fontSize=12, fontWeight="bold"
        ),
        layer("wins").mark_rule(color=NEUTRAL, strokeWidth=2).encode(x, y, y2=alt.datum(0)),
        layer("wins").mark_circle(color=NEUTRAL, opacity=1).encode(x, y),
        x_title(),
        y_title(),
        height=240,
    )
