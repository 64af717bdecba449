import altair as alt

from gini_core.draw import score_charts
from tests.analysis.test_scores import amounts, checks_of, rare_class


def test_every_spec_is_valid_and_gets_its_data():
    classes, amount = checks_of(rare_class(300), max_depth=2), checks_of(amounts(), max_depth=2)
    for chart in [
        score_charts.loss_chart(classes.by_depth(3), "depth", 2, classes.whole.objective),
        score_charts.loss_chart(amount.by_alpha(), "leaves", 4, amount.whole.objective),
        score_charts.gains_chart(classes.gains(1), "yes", 1),
        score_charts.predicted_chart(amount.predicted_and_actual(), "y"),
    ]:
        alt.LayerChart.validate(chart.spec)
        assert {layer["data"]["name"] for layer in chart.spec["layer"]} == set(chart.data)
