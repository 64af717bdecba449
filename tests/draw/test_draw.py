import altair as alt
import numpy as np
import pandas as pd
import pytest

from gini_core import grow
from gini_core.analysis.validation.scores import cross_validate
from gini_core.draw import bars, regions, score_charts, small_curve, spread, trace
from gini_core.draw.curve_chart import curve_chart
from gini_core.search.curve import trace_curve
from gini_core.search.dataset import Dataset
from gini_core.table.samples import load_sample
from tests.inspecting import inspect_node
from tests.oracle import messy_table


def data_names(part):
    """The data sets that any part of a spec refers to."""
    if isinstance(part, dict):
        named = {part["data"]["name"]} if "name" in part.get("data", {}) else set()
        return named | data_names(list(part.values()))
    return set().union(*map(data_names, part)) if isinstance(part, list) else set()


def test_every_spec_is_valid_and_every_data_set_is_supplied():
    frame = messy_table(1, rows=300)
    data, tree = Dataset(frame, "y"), grow(frame, "y", max_depth=3)
    node = inspect_node(data, tree)
    charts = [
        bars.ranking_chart(node.ranked, node.impurity, "few", tree.objective),
        regions.regions_chart(data, tree, "", node.rows, ("few", "wild"))[0],
        score_charts.accuracy_chart(cross_validate(frame, "y"), "depth", 3),
        score_charts.confusion_chart(np.eye(3, dtype=int), tree.classes),
        spread.spread_chart(tree.columns[0], [1.5, 1.5, 2.5], 1.5),
    ]
    for entry in node.ranked:
        traced = trace_curve(data, node.rows, entry.name, "gini", 1)
        charts.append(small_curve.small_curve(traced, node.impurity, 0))
        if traced.feature.column.is_float:
            charts.append(curve_chart(traced, entry.split))
        else:
            charts.append(bars.groupings_chart(traced))
    for chart in {id(chart.spec): chart for chart in charts}.values():
        alt.LayerChart.validate(chart.spec)
    for chart in charts:
        assert data_names(chart.spec) == set(chart.data)
        assert all(len(set(map(len, columns.values()))) == 1 for columns in chart.data.values())


@pytest.mark.parametrize("blanks", [0, 0.2])
def test_thinning_keeps_the_true_minimum(blanks):
    rng = np.random.default_rng(0)
    x = pd.Series(rng.lognormal(size=30_000)).mask(rng.random(30_000) < blanks)
    data = Dataset(pd.DataFrame({"x": x, "y": rng.integers(2, size=30_000)}), "y")
    traced = trace_curve(data, data.rows, "x", "gini", 1)
    picks = trace.thin(traced)
    assert len(picks) <= 2 * trace.MOST_POINTS + 4 and traced.impurity.argmin() in picks


def test_an_area_is_shaded_only_where_its_two_features_decide():
    frame = load_sample("iris").frame
    names = ("petal_length_cm", "sepal_width_cm")
    data, tree = Dataset(frame, "species"), grow(frame, "species", max_depth=3)
    chart, caption = regions.regions_chart(data, tree, "", data.rows, names)
    areas = pd.DataFrame(chart.data["areas"]).set_index("note")
    assert areas.loc["Predicts setosa"].x2 == 2.45
    assert areas.loc["Split further, first on petal_width_cm"].colour == "transparent"
    assert "petal_width_cm" in caption
