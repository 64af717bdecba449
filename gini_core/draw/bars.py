"""Labelled bars, for ranked features, a category's groupings, importances and wins."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from gini_core.analysis.explain.phrases import MEASURE, class_counts
from gini_core.draw.chart import INK, Chart, clickable, layer, own_colour, template
from gini_core.draw.palette import ACCENT, NEUTRAL, TRIED
from gini_core.model.condition import Condition, describe
from gini_core.model.impurity import impurity_of
from gini_core.search.curve import Curve
from gini_core.search.dataset import Dataset
from gini_core.search.ranking import FeatureBest
from gini_core.wording import fixed, places_to_tell, shorten

BARS = 7
_BAR_HEIGHT = 34
_PADDING = 21  # Streamlit counts its own in a chart's height


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    colour: str = NEUTRAL
    detail: str = ""


def bar_chart(bars: Sequence[Bar], whole: float, description: str, slots: int = 0) -> Chart:
    """Each bar lies on a track of length `whole`. `slots` keeps room for that many."""
    columns: dict[str, Any] = {name: [getattr(bar, name) for bar in bars] for name in Bar._fields}
    columns["value"] = [bar.value / (whole or 1) for bar in bars]
    columns["pick"] = np.arange(len(bars), dtype=float)
    return Chart(_spec(max(slots, len(bars))), {"bars": columns}, description)


def ranking_chart(ranked: Sequence[FeatureBest], before: float, chosen: str) -> Chart:
    """The leading features and the chosen one. A click picks a feature's name."""
    places = places_to_tell(*(entry.impurity for entry in ranked[:2]))
    late = [entry for entry in ranked[BARS:] if entry.name == chosen]
    shown = [*ranked[: BARS - len(late)], *late]
    bars = [
        Bar(
            "▸ " * (entry.name == chosen) + shorten(entry.name, 60),
            *_score(entry.impurity, before, places),
            ACCENT if entry.name == chosen else NEUTRAL,
            describe(entry.split.condition, most=6),
        )
        for entry in shown
    ]
    scores = ", ".join(f"{entry.name} {fixed(entry.impurity, places)}" for entry in shown)
    chart = bar_chart(bars, bars[0].value, f"Features by their lowest impurity: {scores}.", BARS)
    return replace(chart, picks=dict(enumerate(entry.name for entry in shown)))


def groupings_chart(data: Dataset, curve: Curve, before: float) -> Chart:
    """A category's best groupings. A click picks a condition."""
    picks = curve.impurity.round(12).argsort(kind="stable")[:BARS]
    criterion, splits = curve.objective.criterion, curve.splits(picks)
    places = places_to_tell(*curve.impurity[picks[:2]].round(12))
    bars: list[Bar] = []
    for split in splits:
        left, right = (split.condition.words(side, 2).removeprefix("is ") for side in (True, False))
        impurity = impurity_of([side.counts for side in split.sides], criterion)
        held = [
            class_counts(data.target.levels, counts)
            for counts in (split.left.counts, split.right.counts)
        ]
        bars.append(
            Bar(
                f"{'' if bars else 'best: '}{shorten(left, 60)}  |  {shorten(right, 60)}",
                *_score(float(impurity), before, places),
                NEUTRAL if bars else ACCENT,
                f"{describe(split.condition, most=12)}: {held[0]}. The rest: {held[1]}.",
            )
        )
    best = f"the lowest {MEASURE[criterion]} is {bars[0].text}"
    chart = bar_chart(bars, bars[0].value, f"Groupings of {curve.feature.column.name}: {best}.")
    return replace(chart, picks=dict(enumerate(split.condition for split in splits)))


def groupings_with_tried(chart: Chart, tried: Condition, word: str = "tried") -> Chart:
    bars = {name: list(values) for name, values in chart.data["bars"].items()}
    for place, condition in chart.picks.items():
        if place and condition == tried:
            bars["label"][place], bars["colour"][place] = f"{word}: {bars['label'][place]}", TRIED
    return replace(chart, data={"bars": bars})


def _score(impurity: float, before: float, places: int) -> tuple[float, str]:
    """The bar's length is the gain, which shows differences that the impurities would hide."""
    gain = max(round(before - impurity, 12), 0.0)
    return gain, f"{fixed(impurity, places)} · gain {fixed(gain, places)}"


@template
def _spec(slots: int) -> Any:
    bars = layer("bars").transform_calculate(
        text_y="datum.pick + 0.3", top="datum.pick + 0.56", bottom="datum.pick + 0.8"
    )

    def y(field: str) -> Any:
        return alt.Y(f"{field}:Q", axis=None, scale=alt.Scale(domain=[slots, 0], nice=False))

    x = alt.X("value:Q", axis=None, scale=alt.Scale(domain=[0, 1]))
    words: dict[str, Any] = {"color": INK, "fontSize": 14, "baseline": "middle"}
    room = alt.ExprRef("width - 14 - 6.6 * length(datum.text)")
    return alt.layer(
        bars.mark_rect(color=NEUTRAL, opacity=0.16, cornerRadius=3).encode(y("top"), y2="bottom"),
        bars.mark_rect(cornerRadius=3).encode(
            x, y("top"), own_colour(), x2=alt.datum(0), y2="bottom"
        ),
        bars.mark_text(x=0, align="left", limit=room, **words).encode(y("text_y"), text="label:N"),
        bars.mark_text(x="width", align="right", **words).encode(y("text_y"), text="text:N"),
        bars.transform_calculate(next="datum.pick + 1")
        .mark_rect(opacity=0.001, cursor="pointer")
        .encode(y("pick"), y2="next", tooltip="detail:N")
        .add_params(clickable()),
        height=slots * _BAR_HEIGHT + _PADDING,
    )
