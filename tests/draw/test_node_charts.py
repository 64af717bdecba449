"""A node's charts, for every kind of target and feature."""

import altair as alt
import numpy as np
import pandas as pd
import pytest

from gini_core import Cut
from gini_core.analysis.explain.foresight import ahead_sentences
from gini_core.analysis.workbench import Workbench, sample_workbench
from gini_core.draw.ahead_chart import ahead_chart
from gini_core.draw.bars import groupings_chart, ranking_chart
from gini_core.draw.curve_chart import curve_chart, curve_with_tried
from gini_core.draw.level_mix import level_mix_chart
from gini_core.draw.regions import regions_chart
from gini_core.draw.small_curve import small_curve
from gini_core.draw.spread import spread_chart
from gini_core.draw.trace import place_of
from gini_core.search.forced import apply_cut
from gini_core.table.table import Table
from tests.oracle import messy_table

GRADES = pd.CategoricalDtype(["none", "low", "fair", "good", "high"], ordered=True)


def root_of(bench, **settings):
    tree = bench.tree(bench.settings(max_depth=2, **settings))
    return tree, bench.inspect(tree, "")


def curve_of(frame, name, **roles):
    bench = Workbench(Table(frame), "y", **roles)
    tree, node = root_of(bench, features=[name])
    return bench.data, curve_chart(bench.curve(tree, node, name), node.split)


def data_sets(spec):
    own = {spec["data"]["name"]} if "data" in spec else set()
    return own.union(*map(data_sets, spec.get("layer", [])))


@pytest.mark.parametrize("roles", [{}, {"weights": "w"}, {"counts": "n"}])
@pytest.mark.parametrize("amount", [False, True])
def test_every_chart_is_whole(amount, roles):
    rng, frame = np.random.default_rng(0), messy_table(1, rows=80)
    frame["grade"] = pd.Categorical.from_codes(rng.integers(-1, 5, 80), dtype=GRADES)
    features = list(frame.columns.drop("y"))
    frame = frame.assign(w=rng.random(80), n=rng.integers(4, size=80))
    if amount:
        frame["y"] = 1e6 * rng.lognormal(size=80)
    bench = Workbench(Table(frame), "y", **roles)
    data, (tree, node) = bench.data, root_of(bench, features=features)
    charts = [
        ranking_chart(node.ranked, node.impurity, "few", tree.objective),
        regions_chart(data, tree, "", node.rows, ("few", "wild"))[0],
    ]
    for entry in node.ranked:
        alone = root_of(bench, features=[entry.name])[0]
        curve, found = bench.curve(tree, node, entry.name), bench.look_ahead(alone, "")
        charts.append(small_curve(curve, node.impurity, 0))
        if curve.feature.column.has_order:
            ahead = ahead_chart(curve, entry.split, alone.settings, found)
            if place_of(found.condition) is not None:
                lowest = min(ahead.data["ahead"]["y"]) * ahead.scales.unit
                assert lowest == pytest.approx(found.impurity)
            for chart in (curve_chart(curve, entry.split), ahead):
                charts.append(curve_with_tried(chart, curve.splits(np.array([0]))[0]))
                assert sum(charts[-1].data["marks"]["above"]) <= 1
        else:
            charts.append(groupings_chart(curve))
            charts.append(level_mix_chart(data, node.rows, tree.objective, entry.split.condition))
    for chart in charts:
        assert data_sets(chart.spec) == set(chart.data)
        assert all(len(set(map(len, columns.values()))) == 1 for columns in chart.data.values())
    if not roles:
        for chart in {id(chart.spec): chart for chart in charts}.values():
            alt.LayerChart.validate(chart.spec)


def test_the_curve_of_an_amount_is_its_variance_over_the_two_means():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [100e3, 120e3, 300e3, 340e3]})
    data, chart = curve_of(frame, "x", amount=True)
    by_hand = [
        (n * frame.y[:n].var(ddof=0) + (4 - n) * frame.y[n:].var(ddof=0)) / 4 for n in (1, 2, 3)
    ]
    assert chart.data["titles"]["y"] == ["↑ variance after the cut (×10¹⁰)"]
    assert chart.data["line"]["y"] * 1e10 == pytest.approx(by_hand)
    assert chart.data["means"]["label"] == ["mean 110,000", "mean 320,000"]
    tried = curve_with_tried(chart, apply_cut(data, data.rows, Cut("x", 3), "variance"))
    assert tried.data["means"]["label"] == ["mean 173,333", "mean 340,000"]


def test_an_ordered_category_has_its_levels_on_the_axis():
    grades = pd.Series(["low", "fair", "good", "high"] * 2, dtype=GRADES)
    _, chart = curve_of(pd.DataFrame({"x": grades, "y": list("aabb") * 2}), "x")
    assert chart.data["names"]["label"] == ["low", "fair", "good", "high"]
    assert chart.data["marks"]["label"] == ["best 0.000 at fair or below"]
    assert chart.data["marks"]["x"] == [np.mean(chart.data["names"]["x"][1:3])]


def test_every_level_is_counted_and_named_however_many_there_are():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"x": [f"v{n}" for n in rng.integers(40, size=900)], "y": rng.integers(2, size=900)}
    )
    bench = Workbench(Table(frame), "y")
    tree, node = root_of(bench, features=["x"])
    chart = level_mix_chart(bench.data, node.rows, tree.objective, node.split.condition, 300)
    entries = chart.data["entries"]
    assert len(entries["at"]) < 16 and sum(map(int, entries["text"])) == 900
    words = " ".join(entries["detail"]).replace(",", " ").replace(".", " ").split()
    assert set(frame.x) <= set(words)


def test_two_steps_ahead_finds_the_valley_that_greed_misses():
    bench = sample_workbench("xor", "group")
    tree, node = root_of(bench)
    found = bench.look_ahead(tree, "")
    lure, chart, _ = (
        ahead_chart(bench.curve(tree, node, entry.name), entry.split, tree.settings, found)
        for entry in node.ranked
    )
    assert min(lure.data["ahead"]["y"]) > found.impurity
    assert lure.data["marks"]["label"] == ["one step: 0.453 at ≤ 0.32"]
    assert min(chart.data["line"]["y"]) > 0.45 and min(chart.data["ahead"]["y"]) < 0.1
    said = " ".join(ahead_sentences(tree.objective, found))
    assert "Gini 0.099 two levels down, against 0.418" in said and "may not hold up" in said
    assert "That is proven" in said
    hurried = Workbench(bench.table, "group").look_ahead(tree, "", seconds=-1)
    said = " ".join(ahead_sentences(tree.objective, hurried))
    assert "not proven" in said and "Greed was right" not in said


def test_the_spread_calls_only_the_trees_own_threshold_this_tree():
    column = root_of(sample_workbench("xor", "group"))[0].columns[0]
    marked = spread_chart(column, [1, 2], 5.0, 2.0).data["actual"]
    assert dict(zip(marked["label"], marked["x"], strict=True)) == {
        "this tree": 5,
        "the search's best": 2,
    }
    assert spread_chart(column, [1, 2], None, 2.0).data["actual"]["label"] == ["the search's best"]


def test_the_caption_of_regions_speaks_only_of_what_is_drawn():
    bench = sample_workbench("xor", "group")
    tree, node = root_of(bench)
    _, lured = regions_chart(bench.data, tree, "", node.rows, ("x", "y"))
    assert lured == "An unshaded area is not decided here: it is split further, on lure."
    _, cut = regions_chart(bench.data, tree, "", node.rows, ("lure", "y"))
    assert cut.startswith("Lines are the tree's cuts. A shaded area is a leaf")
