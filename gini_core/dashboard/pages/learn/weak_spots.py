"""Where Gini stops."""

from dataclasses import replace

import streamlit as st

from gini_core.analysis.explain.foresight import ahead_sentences
from gini_core.analysis.workbench import Workbench
from gini_core.dashboard.pages.learn.benches import bench_of
from gini_core.dashboard.pages.learn.narrator import Narrator, picture
from gini_core.dashboard.pages.learn.repeating import tree_and_regions
from gini_core.dashboard.widgets import show
from gini_core.draw.ahead_chart import ahead_chart
from gini_core.draw.chart import Chart
from gini_core.lessons.charts.lines import amounts_chart, measures_chart
from gini_core.lessons.charts.shapes import heap
from gini_core.lessons.examples import in_words, prices
from gini_core.lessons.growth_steps import tree_numbers
from gini_core.lessons.other_measures import (
    amount_numbers,
    indicator_numbers,
    measure_curves,
    measures,
)
from gini_core.model.cut import Cut
from gini_core.model.settings import Forced, Settings
from gini_core.model.tree import Tree
from gini_core.search.look_ahead import LookAhead

_ITEMS = 20
_DIGITS = 10
_WIDEST_STEP = 100
_FIRST_SPLITS = {"The lowest Gini": "Greedy", "Cut x at 0": "Patient", "Two steps ahead": "Ahead"}


def three_measures(narrator: Narrator) -> None:
    squares = st.slider(f"Squares among {_ITEMS} shapes", 0, _ITEMS, 4)
    counts = (_ITEMS - squares, squares)
    picture(heap(counts, in_words(counts), large=False))
    show.chart(measures_chart(measure_curves(), squares / _ITEMS, measures(counts)), "measures")
    narrator.tell("Result", measures(counts))


def amounts(narrator: Narrator) -> None:
    kinds = {"House prices": _prices, "0s and 1s": _zeros_and_ones}
    kind = st.segmented_control("Amounts", list(kinds), default="House prices", required=True)
    kinds[kind](narrator)


def _zeros_and_ones(narrator: Narrator) -> None:
    ones = st.slider(f"1s among {_DIGITS} numbers", 0, _DIGITS, 2)
    counts = (_DIGITS - ones, ones)
    picture(heap(counts, in_words(counts), large=False))
    digits = [0] * counts[0] + [1] * ones
    show.chart(amounts_chart(digits, [0, 1], "circle is 0, square is 1"), "amounts")
    narrator.tell("Zeros and ones", indicator_numbers(counts))


def _prices(narrator: Narrator) -> None:
    houses = prices(st.slider("Gap between prices, in thousands", 1, _WIDEST_STEP, 20))
    show.chart(amounts_chart(houses, prices(_WIDEST_STEP), "house price, thousands"), "amounts")
    narrator.tell("Result", amount_numbers(houses))


def xor(narrator: Narrator) -> None:
    bench, options = bench_of("xor"), list(_FIRST_SPLITS)
    settings = Settings(bench.default_features, max_depth=2)
    greedy = bench.tree(settings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = st.segmented_control("First split", options, default=options[0], required=True)
        section = _FIRST_SPLITS[first]
        found = bench.look_ahead(greedy, "") if section == "Ahead" else None
        cut = found.cut if found else Cut("x", 0)
        forced = {} if section == "Greedy" else {"": Forced(cut)}
        tree = bench.tree(replace(settings, forced=forced))
        narrator.tell(section, tree_numbers(tree))
    if found:
        _two_steps_ahead(bench, greedy, found)
    tree_and_regions(bench, tree, None, height=380)


def _two_steps_ahead(bench: Workbench, greedy: Tree, found: LookAhead) -> None:
    def draw() -> Chart:
        root, name = bench.inspect(greedy, ""), found.cut.feature
        best = next(entry.split for entry in root.ranked if entry.name == name)
        return ahead_chart(bench.curve(greedy, root, name), best, greedy.settings, found)

    show.chart(bench.remember("xor lesson", draw), "lesson-ahead")
    show.finding(ahead_sentences(greedy.objective, found))
