"""The dashboard's chart of a feature, as an Altair chart that holds its own data."""

import json
from typing import Any

import altair as alt
import pyarrow as pa

from gini_core.analysis.explain.inspection import Inspection, cut_to_mark
from gini_core.analysis.workbench import Workbench
from gini_core.draw import palette
from gini_core.draw.bars import groupings_chart, groupings_with_tried
from gini_core.draw.chart import CLICK, INK, Chart
from gini_core.draw.curve_chart import curve_chart, curve_with_tried
from gini_core.draw.level_mix import level_mix_chart
from gini_core.model.condition import Grouping
from gini_core.model.tree import Tree
from gini_core.search.ranking import FeatureBest

_WIDTH = 640
# The newest that JupyterLab draws by itself. Our specs use nothing that came later.
_VEGA_LITE_5 = "application/vnd.vegalite.v5+json"
_SCHEMA_5 = "https://vega.github.io/schema/vega-lite/v5.json"
_NO_THEME: dict[str, Any] = {"usermeta": {"embedOptions": {"theme": ""}}}


class OfflineChart(alt.LayerChart):
    """Altair's default renderer fetches scripts from the web. This asks the notebook to draw."""

    def _repr_mimebundle_(self, *args: Any, **keywords: Any) -> Any:
        if alt.renderers.active != "default":  # the user, or Colab, has chosen another
            return super()._repr_mimebundle_(*args, **keywords)
        spec = _NO_THEME | self.to_dict() | {"$schema": _SCHEMA_5}
        return {_VEGA_LITE_5: spec, "text/plain": spec.get("description", "A chart.")}


def feature_chart(
    bench: Workbench, tree: Tree, node: Inspection, entry: FeatureBest
) -> OfflineChart:
    """The node's own cut is marked where it is on this feature, and is not the feature's best."""
    data, best = bench.data, entry.split.condition
    traced = bench.curve(tree, node, entry.name)
    own, word = cut_to_mark(data, tree, node, entry)
    if best.column.has_order:
        curve = curve_chart(traced, entry.split)
        return as_altair(curve_with_tried(curve, own, word) if own else curve)
    if entry.cuts == 1 and isinstance(best, Grouping):  # no rival, so show what each side holds
        mix = level_mix_chart(data, node.rows, traced.objective, best)
        return as_altair(mix, f"{tree.target.name} on each side of {entry.name}")
    bars = groupings_chart(traced)
    title = f"{entry.name}: what goes left, and the {traced.objective.measure} after"
    return as_altair(groupings_with_tried(bars, own.condition, word) if own else bars, title)


def as_altair(drawn: Chart, title: str | None = None) -> OfflineChart:
    """Each layer holds its own rows, and `config` is left for the user to set."""
    rows = {name: pa.table(dict(columns)).to_pylist() for name, columns in drawn.data.items()}
    # It is drawn on white in any theme, so the page's own text colour will not do.
    spec = json.loads(json.dumps(drawn.spec).replace(INK, palette.INK))
    del spec["config"], spec["$schema"]
    # Nothing listens for a click here.
    spec["params"] = [each for each in spec.get("params", []) if each["name"] != CLICK]
    spec["layer"] = [
        layer | {"data": {"values": rows[layer["data"]["name"]]}} if "data" in layer else layer
        for layer in spec["layer"]
    ]
    if "data" in spec:
        spec["data"] = {"values": rows[spec["data"]["name"]]}
    spec |= {
        "width": _WIDTH,
        "padding": 12,
        "view": {"stroke": None},
        "description": drawn.description,
    }
    if title:
        spec["title"] = {"text": title, "anchor": "start", "fontWeight": "normal", "limit": _WIDTH}
    return OfflineChart.from_dict(spec)
