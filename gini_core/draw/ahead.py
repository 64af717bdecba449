"""What looking two steps ahead found, as a picture."""

import numpy as np

from gini_core.analysis.explain.phrases import impurity_rounding
from gini_core.draw.bars import Bar, bar_chart
from gini_core.draw.chart import Chart
from gini_core.draw.curve import HEIGHT, curve_chart, curve_with_ahead
from gini_core.draw.palette import ACCENT, TRIED
from gini_core.draw.trace import place_of, points_of
from gini_core.model.condition import describe
from gini_core.model.settings import Settings
from gini_core.search.curve import Curve
from gini_core.search.look_ahead import LookAhead, curve_two_ahead


def ahead_chart(curve: Curve, settings: Settings, found: LookAhead, height: int = HEIGHT) -> Chart:
    """`curve` is that of the feature which `found` cuts. A category gets two bars instead."""
    if place_of(found.condition) is None:
        return _bars(curve, found)
    (best,) = curve.splits(np.array([curve.impurity.argmin()]))
    picks, impurities = curve_two_ahead(curve, settings, [_pick_of(curve, found)])
    points = points_of(curve, picks, impurities)
    chart = curve_chart(curve, best, height)
    return curve_with_ahead(chart, points, found.condition, found.impurity, found.greedy_impurity)


def _pick_of(curve: Curve, found: LookAhead) -> int:
    """Which of the curve's candidates was found, so that the line reaches its lowest point."""
    values = curve.feature.values.take(curve.rows)
    left = values[found.condition.goes_left(values)]
    present = (
        left[~np.isnan(left)]
        if curve.feature.column.is_float
        else left[left < len(curve.feature.column.levels)]
    )
    same = (curve.places() == present.max()) & (curve.blanks_left() == (len(present) < len(left)))
    return int(same.argmax())


def _bars(curve: Curve, found: LookAhead) -> Chart:
    objective = curve.objective
    before = float(objective.impurity(curve.summary))
    write = impurity_rounding(objective, before, found.impurity, found.greedy_impurity)
    ways = [("Greedy", found.greedy, found.greedy_impurity, ACCENT)]
    if found.condition != found.greedy:
        ways.append(("Looking ahead", found.condition, found.impurity, TRIED))
    bars = [
        Bar(
            f"{name}: {describe(cut, most=4)}",
            before - after,
            write(after),
            colour,
            describe(cut, most=60),
        )
        for name, cut, after, colour in ways
    ]
    scores = "; ".join(f"{bar.label}, {bar.text}" for bar in bars)
    return bar_chart(bars, before, f"{objective.measure} two levels down. {scores}.")
