"""Every lesson, run without a browser: its numbers, its question and each state of its controls."""

import re
from fractions import Fraction

import altair as alt
import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from gini_core.dashboard.pages.learn.benches import bench_of
from gini_core.dashboard.pages.learn.narrator import asset
from gini_core.dashboard.pages.learn.stages import STAGES
from gini_core.dashboard.state.link import to_params
from gini_core.lessons import course, picks
from gini_core.lessons.charts import cuts as lesson_sweep
from gini_core.lessons.charts import lines as lesson_lines
from gini_core.lessons.charts import shapes as lesson_shapes
from gini_core.lessons.other_measures import measure_curves, measures
from gini_core.lessons.sweep import score, sweep
from gini_core.table.samples import load_sample
from tests.lessons import by_hand

SCRIPT = """
import streamlit as st
from gini_core.dashboard import frame
from gini_core.dashboard.pages import learn
frame.run([st.Page(learn.page, default=True)])
"""


def run(lesson, **query):
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.query_params.update(lesson=lesson, **query)
    return app.run()


def words(app):
    assert not app.exception and not app.error
    parts = [*app.markdown, *app.success, *app.warning, *app.info, *app.caption]
    text = " ".join(" ".join(part.value for part in parts).replace("**", "").split())
    assert not re.search(r"\{\{\s*\w", text)
    return text


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


# The published values, and what each lesson opens with.
OPENS_WITH = {
    "groups": "18/100 or 18%, is the group's Gini: 0.18",
    "pairs": "18 of the 100 pairs differ, so Gini is 0.18. The purity is 0.82",
    "simulation": "The formula says 0.18",
    "maximum": "1 − 1/4, or 0.75",
    "calculator": "Split 1 wins, with a weighted Gini of 0.25 against 0.49",
    "weights": "at 0.249 against 0.32. Weighted by size it scores 0.474",
    "categories": "only to 0.476",
    "groupings": "scores 0.469",
    "thresholds": "A cut at 69 has a weighted Gini of 0.417",
    "guess": "Can you go lower?",
    "grid": "885.7, with Gini 0.165, which some texts print as a percent: 16.5%. It misses 903.23",
    "growing": "140 tumours with Gini 0.5",
    "depth": "peaks at depth 3",
    "entropy": "entropy 0.722, Gini 0.32 and a misclassification rate of 0.2",
    "amounts": "variance is 800. Gini is 0.8",
    "xor": "The tree takes lure",
}


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_a_lesson_its_question_and_the_ends_of_its_sliders(lesson):
    app = run(lesson)
    assert OPENS_WITH[lesson] in words(app)
    rights = 0
    for choice in range(len(app.radio[0].options)):
        app.radio[0].set_value(choice).run()
        assert len(app.success) + len(app.warning) == 1
        rights += len(app.success)
    assert rights == 1
    for end in ("min", "max"):
        for slider in app.slider:
            slider.set_value(type(slider.value)(getattr(slider, end)))
        assert words(app.run())


def test_every_place_has_a_stage_and_every_part_ends_in_explore():
    assert tuple(STAGES) == course.ORDER
    assert all(STAGES[keys[-1]].example for keys in course.PARTS.values())


@pytest.mark.parametrize("lesson", [key for key, stage in STAGES.items() if stage.example])
def test_an_example_opens_as_it_was_meant(lesson):
    example = STAGES[lesson].example
    app = AppTest.from_string(SCRIPT.replace("learn", "explore"), default_timeout=60)
    app.query_params.update(to_params(example, load_sample(example.data)))
    app.run()
    assert not (app.exception or app.error or app.warning or app.info)
    assert app.session_state["visit"].view == example


def test_an_unknown_lesson_opens_the_first_and_says_so():
    text = words(run("nope")).replace("\\", "")
    assert 'There is no lesson "nope"' in text and OPENS_WITH["groups"] in text


def test_a_pure_group_and_an_empty_one():
    app = run("groups")
    assert "This group is pure" in words(app.slider[1].set_value(0).run())
    assert "An empty group has no Gini" in words(app.slider[0].set_value(0).run())


def test_without_replacement_one_of_each_always_differs():
    app = run("maximum").toggle[0].set_value(False).run()
    assert "12 of 12 pairs differ, a chance of 1." in words(app)


def test_the_calculator_scores_one_split_and_warns_of_unlike_totals():
    app = run("calculator")
    app.text_area[1].set_value("")
    assert "Split 1 scores 0.25" in words(press(app, "Work it out"))
    app.text_area[1].set_value("1 2 3\n4 5 6\n7 8 9")
    text = words(press(app, "Work it out"))
    assert "Neither wins" in text and "wins, with" not in text


def test_for_zeros_and_ones_gini_is_twice_the_variance():
    app = run("amounts").button_group[0].set_value("0s and 1s").run()
    for ones in (0, 2, 5, 9):
        text = words(app.slider[0].set_value(ones).run())
        variance, gini = map(float, re.findall(r"(?:variance|Gini) is (\d(?:\.\d+)?)\.", text))
        assert variance == pytest.approx(np.var([1] * ones + [0] * (10 - ones)))
        assert gini == pytest.approx(2 * variance)


def test_each_of_ten_classes_has_a_shape_of_its_own():
    outlines = set(re.findall(r'class="shape ([\w-]+)"', lesson_shapes.pair_grid([1] * 10)))
    assert len(outlines) == 10
    assert all(f".shape.{outline} {{" in asset("learn.css") for outline in outlines)


def test_class_and_sports_cars_win():
    app = run("categories").button_group[0].set_value("class").run()
    assert "class wins. It takes Gini from 0.5 down to 0.32" in words(app)
    app = run("groupings").button_group[0].set_value("Sports").run()
    assert "best of the 3 groupings, at 0.167" in words(app)


def test_thresholds_reach_their_minimum():
    assert "weighted Gini is 0." in words(run("thresholds").select_slider[0].set_value(94.0).run())
    app = run("guess")
    assert "96.7066" not in words(app)
    assert "at 96.7066, with 0.152" in words(app.toggle[0].set_value(True).run())
    assert "You found it" in words(app.select_slider[0].set_value(96.7066).run())
    assert "lands on the lowest" in words(run("grid").select_slider[0].set_value(10_000).run())


def test_growth_adds_a_leaf_a_step_until_all_are_pure():
    app = run("growing")
    for leaves in range(2, 8):
        assert f"{leaves} leaves" in words(press(app, "Make a split"))
    assert "Every leaf is pure" in words(app)
    assert "6 leaves (1 still mixed)" in words(press(app, "Undo"))


def test_patience_beats_greed_on_xor():
    app = run("xor")
    greedy = words(app)
    patient = words(app.button_group[0].set_value("Cut x at 0").run())
    low, high = (float(re.search(r"gets ([\d.]+)%", text)[1]) for text in (greedy, patient))
    assert low < 70 and high > 90
    ahead = words(app.button_group[0].set_value("Two steps ahead").run())
    assert float(re.search(r"gets ([\d.]+)%", ahead)[1]) >= high
    assert any(
        "0.099 two levels down, against 0.418" in each.proto.body for each in app.get("html")
    )


@pytest.mark.parametrize("number", range(1, 5))
def test_a_hint_comes_before_the_solution(number):
    app = run(f"practice-{number}", seed="7")
    assert not app.info
    assert "frac" not in words(press(app, "Give me a hint")) and app.info
    assert "frac" in words(press(app, "Show the solution"))
    assert "frac" not in words(press(app, "Next exercise")) and not app.info


@pytest.mark.parametrize("lesson", ["practice", "worksheet"])
def test_a_seed_out_of_range_is_refused_and_no_other_stands_in(lesson):
    app = run(lesson, seed="7").number_input[0].set_value(1_000_000).run()
    assert app.error and not {"Worksheet", "Check"} & {button.label for button in app.button}
    assert words(app.number_input[0].set_value(7).run())


def test_grow_it_yourself_opens_on_a_small_table_and_refuses_a_large_one():
    assert run("grow").session_state["visit"].view.data == "loans"
    app = run("grow", data="titanic")
    assert "1,309 rows, and the limit for working by hand is 40" in words(app).replace("\\", "")
    assert press(app, "Use a small sample: Loan defaults").text_input


def test_a_link_that_lacks_its_table_does_not_pass_for_another_exercise():
    app = run("grow", data="own")
    assert "does not carry" in words(app) and not app.text_input


@pytest.mark.parametrize("counts", [(9, 1), (3, 0, 4), (2, 3, 5), (4, 0)])
def test_the_grid_the_sum_and_the_simulation_agree(counts):
    gini, grid = by_hand.gini(counts), lesson_shapes.pair_grid(counts)
    assert Fraction(grid.count('class="unlike"'), sum(counts) ** 2) == gini
    terms, total = picks.unlike_sum(counts).text.split(" = ")
    products = [np.prod(list(map(Fraction, term.split(" × ")))) for term in terms.split(" + ")]
    assert sum(products) == Fraction(total) == gini
    long, short = picks.simulate(counts, 10_000, seed=1), picks.simulate(counts, 30, seed=1)
    assert abs(long.shares[-1] - gini) < 0.02
    assert (short.shares == long.shares[:30]).all()


@pytest.mark.parametrize("points", [30, 300])
def test_a_grids_best_is_that_of_a_plain_loop(points):
    data = bench_of("tumours").data
    rows = list(zip(data.frame["area_mean"], data.labels, strict=True))
    grid, split = sweep(data, "area_mean").on_grid(points)
    cuts = {tuple(map(tuple, by_hand.cut(rows, threshold))) for threshold in grid[:-1]}
    assert score(split) == min(map(by_hand.weighted, cuts))


def test_the_charts_are_valid_and_described():
    found, point = sweep(bench_of("tumours").data, "area_mean"), lesson_sweep.Point(900, 0.2)
    for chart in (
        lesson_sweep.sweep_chart(found.data, found.curve, point, 1000, point),
        lesson_sweep.grid_chart(found.curve, found.on_grid(300)[0], point, point),
        lesson_lines.settling_chart(picks.simulate((9, 1), 30, 0).shares, 0.18, 10_000),
        lesson_lines.measures_chart(measure_curves(), 0.2, measures((8, 2))),
        lesson_lines.amounts_chart([1, 2, 3], [0, 9], "price"),
    ):
        alt.LayerChart.validate(chart.spec)
        assert re.search(r"\d", chart.description)
        assert all(len(set(map(len, data.values()))) == 1 for data in chart.data.values())
