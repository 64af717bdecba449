"""Impurity against threshold, over the classes along the same axis."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np

from gini_core.analysis.explain.phrases import MEASURE, class_counts
from gini_core.draw.chart import (
    INK,
    Chart,
    Columns,
    clickable,
    layer,
    own_colour,
    template,
    titles,
    x_axis,
    x_title,
    y_title,
)
from gini_core.draw.palette import ACCENT, NEUTRAL, TRIED, class_colour, class_symbol
from gini_core.model.arrays import Floats, Ints
from gini_core.model.column import Column
from gini_core.model.condition import Presence, Threshold, describe, level_name
from gini_core.model.impurity import impurity_of
from gini_core.model.split import Split
from gini_core.search.curve import Curve
from gini_core.search.dataset import Dataset
from gini_core.wording import fixed, shorten

MOST_POINTS = 200
_BINS = 48
_CLASSES_HEIGHT = 66
_CLASSES_SHOWN = 5


def thin(curve: Curve, most: int = MOST_POINTS) -> Ints:
    """The candidates to draw: all of them, or the ends and the lowest of each short run.

    Half the runs are equal in rows and half in width, so both crowds and tails keep their shape.
    """
    impurity = curve.impurity
    if len(impurity) <= most:
        return np.arange(len(impurity))
    places, blanks_left = curve.places(), curve.blanks_left()
    lines = [line for side in (blanks_left, ~blanks_left) if len(line := np.flatnonzero(side))]
    return np.unique(
        np.concat([at[_lowest(impurity[at], places[at], most // len(lines))] for at in lines])
    )


def _lowest(impurity: Floats, places: Floats, most: int) -> Ints:
    finite = places[np.isfinite(places)]
    widths = _even_steps(finite[0], finite[-1], most // 2) if len(finite) else finite
    by_rows = np.linspace(0, len(places), most // 2).astype(np.intp)
    edges = np.union1d(by_rows, places.searchsorted(widths))
    lowest = [a + int(impurity[a:b].argmin()) for a, b in pairwise(edges)]
    return np.array([0, *lowest, len(impurity) - 1])


def curve_chart(data: Dataset, curve: Curve, best: Split, height: int = 288) -> Chart:
    """A click picks a condition."""
    column, criterion = curve.feature.column, curve.objective.criterion
    values = curve.feature.values.take(curve.rows)
    picks = thin(curve)
    drawn = [*zip(picks.tolist(), curve.splits(picks), curve.impurity[picks].tolist(), strict=True)]
    cuts = [(p, s, y, _place(column, s)) for p, s, y in drawn if isinstance(s.condition, Threshold)]
    finite = values[np.isfinite(values)] / _unit(column)
    reach = [x for *_, x in cuts] + ([finite.min(), finite.max()] if len(finite) else [])
    low, high = min(reach, default=0.0), max(reach, default=0.0)
    low, high = (low, high) if low < high else (low - 1, high + 1)

    before = float(impurity_of([data.counts(curve.rows)], criterion))
    apart = [y for _, split, y in drawn if isinstance(split.condition, Presence)]
    footnote = "".join(f"blank against not blank: {fixed(y)}" for y in apart)
    two_lines = any(_blanks_left(split) for _, split, *_ in cuts)
    key = " (dashed: blanks left)" * two_lines
    lowest = fixed(curve.objective.impurity(*best.sides))
    return Chart(
        _spec(column.kind == "date", height),
        {
            "line": {
                "x": np.array([x for *_, x in cuts]),
                "y": np.array([y for _, _, y, _ in cuts]),
                "dashed": [_blanks_left(split) for _, split, *_ in cuts],
                "dotted": np.full(len(cuts), len(cuts) <= 40),
            },
            "strips": _strips(data, curve, cuts, low, high),
            "levels": {"y": [before], "label": [f"before {fixed(before)}"], "footnote": [footnote]},
            "marks": _mark(best, criterion, "best", ACCENT, low, high),
            "ends": {"x": [low, high]},
            "titles": titles(column.name, f"{MEASURE[criterion]} after the cut{key}"),
            **_classes(data, curve, values / _unit(column), low, high),
        },
        f"{MEASURE[criterion]} at each threshold of {column.name}. It is {fixed(before)} before "
        f"the split, and lowest, {lowest}, at {describe(best.condition)}.",
        {pick: split.condition for pick, split, _ in drawn},
    )


def curve_with_tried(chart: Chart, tried: Split, criterion: str, word: str = "tried") -> Chart:
    marks, (low, high) = chart.data["marks"], chart.data["ends"]["x"]
    mark = _mark(tried, criterion, word, TRIED, low, high)
    if mark["x"] == marks["x"] and mark["y"] == marks["y"]:
        return chart
    # Its label stands above the curve, clear of the line and of the best's label.
    mark["above"] = [True] * len(mark["x"])
    both = {name: [*marks[name], *mark[name]] for name in marks}
    return replace(chart, data={**chart.data, "marks": both})


def small_curve(curve: Curve, before: float, floor: float) -> Chart:
    """One of several curves that share the scale from `floor` to `before`."""
    column, impurity = curve.feature.column, curve.impurity
    if column.is_float:
        picks = thin(curve, 80)
        splits = curve.splits(picks)
        is_cut = [isinstance(split.condition, Threshold) for split in splits]
        x = [_place(column, split) for split, cut in zip(splits, is_cut, strict=True) if cut]
        y, title = impurity[picks[is_cut]], column.name
        dashed = [_blanks_left(split) for split, cut in zip(splits, is_cut, strict=True) if cut]
    else:
        y = np.sort(impurity)[:80]
        x, dashed = list(np.arange(1.0, len(y) + 1)), [False] * len(y)
        title = f"{shorten(column.name, 16)}: groupings, best first"
    lowest = y.argsort()[:1]
    return Chart(
        _small_spec(column.kind == "date"),
        {
            "line": {
                "x": x,
                "y": y,
                "dashed": dashed,
                "dotted": np.full(len(y), len(y) < 9),
            },
            "lowest": {"x": [x[index] for index in lowest], "y": y[lowest]},
            "scale": {"x": _reach(x, column), "y": [floor, before]},
            "titles": titles(title, f"best {fixed(impurity.min())}"),
        },
        f"The lowest impurity for {column.name} is {fixed(impurity.min())}.",
    )


def _reach(x: Sequence[float], column: Column) -> list[float]:
    """Ends for an axis that has round ticks even for one or two points."""
    low, high = min(x, default=0.0), max(x, default=0.0)
    if not column.is_float:
        return [low, max(high, 6.0)]
    return [low, high] if low < high else [low - 1, high + 1]


def _unit(column: Column) -> float:
    return 1000.0 if column.kind == "date" else 1.0


def _place(column: Column, split: Split) -> float:
    assert isinstance(split.condition, Threshold)
    return split.condition.value / _unit(column)


def _blanks_left(split: Split) -> bool:
    condition = split.condition
    return isinstance(condition, Threshold) and condition.met_blanks and condition.blanks_left


def _even_steps(low: float, high: float, count: int) -> Floats:
    share = np.linspace(0, 1, count)
    return np.maximum.accumulate(low * (1 - share) + high * share)  # high - low may overflow


def _strips(
    data: Dataset,
    curve: Curve,
    cuts: Sequence[tuple[int, Split, float, float]],
    low: float,
    high: float,
) -> Columns:
    """A tall strip around each threshold, to hover over and click: its better side for blanks."""
    better = {x: (pick, split) for pick, split, _, x in sorted(cuts, key=lambda cut: -cut[2])}
    places = sorted(better)
    edges = [low, *(a / 2 + b / 2 for a, b in pairwise(places)), high]
    splits = [better[x][1] for x in places]
    criterion = curve.objective.criterion
    return {
        "x": edges[: len(places)],
        "x2": edges[1 : len(places) + 1],
        "pick": [better[x][0] for x in places],
        "Cut": [describe(split.condition) for split in splits],
        "Left": [class_counts(data.target.levels, split.left.counts) for split in splits],
        "Right": [class_counts(data.target.levels, split.right.counts) for split in splits],
        "Impurity": [
            fixed(impurity_of([side.counts for side in split.sides], criterion), 4)
            for split in splits
        ],
    }


def _mark(
    split: Split, criterion: str, name: str, colour: str, low: float, high: float
) -> dict[str, list[Any]]:
    condition, y = split.condition, impurity_of([side.counts for side in split.sides], criterion)
    if not isinstance(condition, Threshold):
        return {name: [] for name in ("x", "y", "label", "colour", "leftward", "above")}
    x = _place(condition.column, split)
    return {
        "x": [x],
        "y": [float(y)],
        "label": [f"{name} {fixed(y)} at {condition.words(True)}"],
        "colour": [colour],
        "leftward": [bool(x > low * 0.45 + high * 0.55)],
        "above": [False],
    }


def _classes(
    data: Dataset, curve: Curve, values: Floats, low: float, high: float
) -> dict[str, Columns]:
    """A histogram for each of the largest classes, one above the other on one scale."""
    labels, edges = data.labels.take(curve.rows), _even_steps(low, high, _BINS + 1)
    totals = np.bincount(labels, minlength=data.classes)
    shown = np.sort(
        np.argsort(-totals, kind="stable")[: min(_CLASSES_SHOWN, np.count_nonzero(totals))]
    )
    values = values.clip(low, high)
    heights = np.array([np.histogram(values[labels == code], edges)[0] for code in shown])
    lane, at = heights.nonzero()
    base = (len(shown) - 1.0 - lane) / len(shown)
    share = np.maximum(heights[lane, at] / max(1, heights.max()), 0.06)
    names = [f"{class_symbol(n)} {shorten(level_name(data.target.levels[n]), 11)}" for n in shown]
    return {
        "bins": {
            "x": edges[at],
            "x2": edges[at + 1],
            "y": base,
            "y2": base + 0.9 * share / len(shown),
            "colour": [class_colour(code) for code in shown[lane]],
        },
        "lanes": {
            "label": names,
            "y": (len(shown) - 0.7 - np.arange(len(shown))) / len(shown),
        },
    }


def _impurity_axis(room_below: int = 0) -> Any:
    heights: list[Any] = [alt.ExprRef(f"height - {room_below}"), 0]
    scale = alt.Scale(zero=False, nice=False, padding=22, range=heights)
    return alt.Y("y:Q", scale=scale, axis=alt.Axis(title=None, tickCount=4, minExtent=34))


def _line(x: Any, y: Any) -> list[Any]:
    dash = alt.StrokeDash("dashed:N", legend=None).scale(
        domain=[False, True], range=[[1, 0], [5, 3]]
    )
    line = layer("line").encode(x, y)
    dots = line.transform_filter("datum.dotted").mark_circle(color=NEUTRAL, opacity=1, size=26)
    return [line.mark_line(color=NEUTRAL, strokeWidth=2, strokeJoin="round").encode(dash), dots]


@template
def _spec(dates: bool, height: int) -> Any:
    """One view, so that it can stretch: the curve above, and the classes in the room below."""
    x, y = x_axis("x", dates), _impurity_axis(_CLASSES_HEIGHT)
    marks, levels = layer("marks").encode(x, own_colour()), layer("levels").encode(y)
    label: dict[str, Any] = {
        "fontSize": 14,
        "fontWeight": "bold",
        "align": alt.ExprRef("datum.leftward ? 'right' : 'left'"),
        "dx": alt.ExprRef("datum.leftward ? -9 : 9"),
    }
    named = marks.encode(text="label:N")
    hover = alt.selection_point(name="hover", on="pointerover", clear="pointerout", empty=False)
    strips = (
        layer("strips")
        .mark_rect(color=NEUTRAL, cursor="pointer")
        .encode(
            x,
            x2="x2",
            opacity=alt.when(hover).then(alt.value(0.3)).otherwise(alt.value(0.001)),
            tooltip=["Cut:N", "Left:N", "Right:N", "Impurity:N"],
        )
        .add_params(hover, clickable())
    )

    def lane(field: str) -> Any:
        return alt.ExprRef(f"height - {_CLASSES_HEIGHT} * datum.{field}")

    level_style: dict[str, Any] = {"color": INK, "opacity": 0.7, "fontSize": 12}
    return alt.layer(
        layer("ends").mark_rule(opacity=0).encode(x),
        layer("bins").mark_rect(y=lane("y"), y2=lane("y2")).encode(x, own_colour(), x2="x2"),
        layer("lanes")
        .mark_text(x=-6, y=lane("y"), align="right", fontSize=12, color=INK)
        .encode(text="label:N"),
        levels.mark_rule(color=NEUTRAL, strokeDash=[2, 4]),
        levels.mark_text(x="width", align="right", dy=-8, **level_style).encode(text="label:N"),
        layer("levels")
        .mark_text(x=0, y="height", dy=40, align="left", **level_style)
        .encode(text="footnote:N"),
        *_line(x, y),
        marks.mark_rule(strokeDash=[3, 3], strokeWidth=1.5),
        marks.mark_circle(size=110, opacity=1).encode(y),
        named.transform_filter("!datum.above").mark_text(dy=11, **label).encode(y),
        named.transform_filter("datum.above").mark_text(y=1, **label),
        x_title(),
        y_title(),
        strips,
        height=height,
    )


@template
def _small_spec(dates: bool) -> Any:
    x, y = x_axis("x", dates, labelOverlap=True), _impurity_axis()
    return alt.layer(
        layer("scale").mark_circle(opacity=0).encode(x, y),
        *_line(x, y),
        layer("lowest").mark_circle(size=80, opacity=1, color=ACCENT).encode(x, y),
        x_title(),
        y_title(),
        height=200,
    )
