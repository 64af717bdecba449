"""Trying every threshold."""

import math

import streamlit as st

from gini_core.dashboard.pages.learn.benches import bench_of
from gini_core.dashboard.pages.learn.narrator import Narrator, cards
from gini_core.dashboard.widgets import show
from gini_core.lessons.charts.cuts import Point, grid_chart, sweep_chart
from gini_core.lessons.examples import separable
from gini_core.lessons.sweep import Sweep, named_sides, score, sweep, threshold_of
from gini_core.model.split import Split

_FEATURES = {"Perimeter": "perimeter_mean", "Area": "area_mean"}
_GRIDS = (30, 100, 300, 1_000, 3_000, 10_000)


def tracing(narrator: Narrator) -> None:
    found = sweep(separable(), "perimeter")
    thresholds = found.thresholds()
    threshold = st.select_slider("Threshold", thresholds, thresholds[1], format_func="{:g}".format)
    split = found.at(threshold)
    _cut(found, split, traced_to=threshold)
    narrator.tell("Mixed" if score(split) else "Pure", found.numbers(split))
    cards(named_sides(split))


def guessing(narrator: Narrator) -> None:
    sweeps = {label: sweep(bench_of("tumours").data, name) for label, name in _FEATURES.items()}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        label = st.segmented_control(
            "Feature",
            list(sweeps),
            default="Perimeter",
            required=True,
            label_visibility="collapsed",
        )
        revealed = st.toggle("Reveal the best cut", key=f"reveal-{label}", persist_state="page")
    found = sweeps[label]
    thresholds = found.thresholds()
    start = thresholds[len(thresholds) // 8]
    guess = st.select_slider(
        "Your cut", thresholds, start, "{:g}".format, key=f"guess-{label}", persist_state="page"
    )
    split = found.at(guess)
    _cut(found, split, math.inf if revealed else -math.inf, with_best=revealed)
    (other,) = sweeps.keys() - {label}
    winner = min(sweeps, key=lambda each: score(sweeps[each].best))
    narrator.know(
        {"other": other.lower(), "other_gini": score(sweeps[other].best), "winner": winner.lower()}
    )
    section = "Hidden" if not revealed else "Found" if found.is_best(split) else "Missed"
    narrator.tell(section, {**found.numbers(split), "cut": f"{guess:g}"})
    cards(named_sides(split))


def grid(narrator: Narrator) -> None:
    found = sweep(bench_of("tumours").data, _FEATURES["Area"])
    points = st.select_slider("Thresholds in the grid", _GRIDS, 300, format_func="{:,}".format)
    tried, split = found.on_grid(points)
    show.chart(grid_chart(found.curve, tried, _point(split), _point(found.best)), "grid")
    section = "Found" if found.is_best(split) else "Missed"
    narrator.tell(section, {**found.numbers(split), "points": points})


def _cut(found: Sweep, split: Split, traced_to: float, with_best: bool = False) -> None:
    best = _point(found.best) if with_best else None
    with st.container(gap="xxsmall"):
        show.class_key(found.data.target.levels)
        show.chart(sweep_chart(found.data, found.curve, _point(split), traced_to, best), "sweep")


def _point(split: Split) -> Point:
    return Point(threshold_of(split), float(score(split)))
