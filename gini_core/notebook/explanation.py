"""Why one node splits where it does, from Python. The words and numbers are the dashboard's."""

from functools import cached_property
from html import escape
from importlib import import_module
from typing import TYPE_CHECKING

import pandas as pd

from gini_core.analysis.explain.inspection import node_label
from gini_core.analysis.explain.phrases import impurity_rounding
from gini_core.analysis.explain.working import work_node
from gini_core.analysis.imported.matching import Matched, match_frame
from gini_core.draw.palette import ACCENT, NEUTRAL
from gini_core.errors import GiniError
from gini_core.model.condition import describe
from gini_core.model.encoding import require_column
from gini_core.model.tree import Tree
from gini_core.notebook import markup
from gini_core.search.ranking import FeatureBest
from gini_core.wording import counted, quoted

if TYPE_CHECKING:
    import altair as alt

_FEATURES_SHOWN = 7


def explain(tree: Tree, frame: pd.DataFrame, node: str = "") -> "Explanation":
    """Why a node splits where it does, or why it stopped.

    `frame` is the table that the tree was grown on. `node` is a path of L and R steps from the
    root, such as "LR".
    """
    return Explanation(match_frame(tree, frame), str(node))


class Explanation:
    """A notebook shows the sentence, the ranking, the curve and the arithmetic."""

    def __init__(self, matched: Matched, path: str) -> None:
        self._tree, self._bench = matched
        self._node = self._bench.inspect(self._tree, path)

    @property
    def sentence(self) -> str:
        return " ".join(self._node.sentences)

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """Each feature's best `condition`, best first, out of its `cuts` candidates."""
        before = self._node.impurity
        rows = [
            (
                entry.name,
                describe(entry.split.condition, most=12),
                entry.impurity,
                max(before - entry.impurity, 0.0),
                entry.cuts,
            )
            for entry in self._node.ranked
        ]
        return pd.DataFrame(rows, columns=["feature", "condition", "impurity", "gain", "cuts"])

    def chart(self, feature: str | None = None) -> "alt.LayerChart":
        """The impurity at each cut of a feature; by default, the one that the node asks about."""
        from gini_core.notebook.altair_chart import feature_chart

        return feature_chart(self._bench, self._tree, self._node, self._entry(feature))

    def __repr__(self) -> str:
        shown = self.ranking.head(_FEATURES_SHOWN)
        table = [shown.to_string(index=False)] if len(shown) else []
        return "\n\n".join([self.sentence, *table])

    def _repr_html_(self) -> str:
        """For whatever shows HTML and is not IPython."""
        return self._verdict() + self._arithmetic()

    def _ipython_display_(self) -> None:
        """Three outputs, as a notebook draws a chart offline only when it stands alone."""
        publish = import_module("IPython.display").publish_display_data  # IPython is the caller
        publish({"text/html": self._verdict(), "text/plain": repr(self)})
        if self._node.ranked:
            publish(self.chart()._repr_mimebundle_())
        publish({"text/html": self._arithmetic()})

    def _entry(self, feature: str | None) -> FeatureBest:
        ranked, split = {entry.name: entry for entry in self._node.ranked}, self._node.split
        if split is None or not ranked:
            raise GiniError("There is no cut to score at this node. Explain one above it.")
        if feature is None:
            return ranked.get(split.condition.column.name, self._node.ranked[0])
        if (name := str(feature)) in ranked:
            return ranked[name]
        require_column(name, list(map(str, self._bench.data.frame.columns)))
        is_feature = name in self._tree.settings.features
        why = "has no cut at this node" if is_feature else "is not among the tree's features"
        raise GiniError(f"{quoted(name)} {why}. Choose a feature from .ranking.")

    def _verdict(self) -> str:
        tree, path = self._tree, self._node.path
        rows = counted(tree.nodes[path].summary.rows, "row")
        where = f'Node "{path}": {node_label(tree, path)}' if path else "The root"
        if path in tree.branches:
            rows += f' · its children are "{path}L" and "{path}R"'
        return markup.block(
            markup.note(f"{where} · {rows}"), markup.finding(self._node.sentences), self._rivals()
        )

    def _rivals(self) -> str:
        """The leading features, and the node's own wherever it stands."""
        if not self._node.ranked:
            return ""
        objective, ranking, own = self._tree.objective, self.ranking, self._entry(None).name
        shown = ranking[(ranking.index < _FEATURES_SHOWN) | (ranking["feature"] == own)]
        write = impurity_rounding(objective, self._node.impurity, *ranking["impurity"].head(2))
        places = ranking["impurity"].rank(method="min")
        rows = [
            [
                f"{places[place]:,.0f}",
                f"<b>{escape(words)}</b>" if name == own else escape(words),
                write(impurity),
                write(gain),
                markup.bar(gain / (ranking["gain"].max() or 1), ACCENT if name == own else NEUTRAL),
            ]
            for place, name, words, impurity, gain, _ in shown.itertuples()
        ]
        header = [
            "",
            "Each feature's best cut",
            f"{objective.measure} after".capitalize(),
            "Gain",
            "",
        ]
        more = len(ranking) - len(shown)
        rest = markup.note(f"And {counted(more, 'other feature')}, in .ranking.") if more else ""
        return markup.table(header, rows) + rest

    def _arithmetic(self) -> str:
        return markup.block(markup.arithmetic(work_node(self._bench.data, self._tree, self._node)))
