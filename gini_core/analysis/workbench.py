"""The trees, rankings and folds of one table and target, remembered between reruns.

Nothing here is keyed on a hash of a DataFrame: a workbench belongs to one table for life.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from gini_core.analysis.explain.leaks import leaking_features
from gini_core.analysis.explain.node import Inspection, explain_node, rank_node
from gini_core.analysis.recent import Recent, Value
from gini_core.analysis.validation.folds import FOLDS, Fold, assign_folds, fold_settings, grow_fold
from gini_core.model.condition import describe
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.search.candidates import Curve, Ranking, trace_curve
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree
from gini_core.search.pruning import prune
from gini_core.table.defaults import default_features, left_out
from gini_core.table.samples import load_sample
from gini_core.table.table import Table
from gini_core.table.target import cut_into_ranges

Report = Callable[[float, str], None]


class Workbench:
    def __init__(self, table: Table, target: str, ranges: int) -> None:
        frame = table.frame
        if ranges:
            frame = frame.copy(deep=False)
            frame[target] = cut_into_ranges(frame[target], ranges)
        self.key = (table.key, target, ranges)
        self.data = Dataset(frame, target)
        self.left_out = left_out(frame, target)
        self.default_features = tuple(default_features(frame, target))
        self._trees: Recent[Tree] = Recent(16_000, _weight)
        self._folds: Recent[list[Fold]] = Recent(32_000, lambda all: FOLDS * _weight(all[0].tree))
        self._rankings: Recent[Ranking] = Recent(8_000, lambda found: 100 + len(found.ranked))
        self._leaks: list[str] | None = None
        self._results: Recent[Any] = Recent(48)

    def leaking_features(self) -> list[str]:
        if self._leaks is None:
            self._leaks = leaking_features(self.data, self.default_features)
        return self._leaks

    def remember(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """For small results. The key must name everything that they depend on."""
        value: Value = self._results.get(key, make)
        return value

    def tree(self, settings: Settings, report: Report = lambda done, doing: None) -> Tree:
        if settings.alpha:
            whole = self.tree(replace(settings, alpha=0.0), report)
            return self._trees.get(repr(settings), lambda: prune(whole, settings.alpha))

        def on_level(depth: int) -> None:
            report(_share(depth, settings), f"Growing the tree, at depth {depth}")

        earlier = [tree for _, tree in self._trees.items()]
        return self._trees.get(
            repr(settings), lambda: grow_tree(self.data, settings, None, earlier, on_level)
        )

    def inspect(self, tree: Tree, path: str) -> Inspection:
        rows, place = self.data.rows_at(tree, path), node_key(tree, path)
        wanted = frozenset(tree.settings.features)

        def rank() -> Ranking:
            for (its_place, searched), ranking in self._rankings.items():
                has_winner = ranking.ranked and ranking.ranked[0].name in wanted
                if its_place == place and searched >= wanted and has_winner:
                    return Ranking(
                        [entry for entry in ranking.ranked if entry.name in wanted],
                        [split for split in ranking.tied if split.condition.column.name in wanted],
                    )
            return rank_node(self.data, tree, path, rows)

        return explain_node(tree, path, rows, self._rankings.get((place, wanted), rank))

    def curve(self, tree: Tree, node: Inspection, name: str) -> Curve:
        """For a feature among the node's ranked."""
        settings = tree.settings
        curve = trace_curve(self.data, node.rows, name, settings.criterion, settings.min_leaf)
        assert curve is not None
        return curve

    def ready_folds(self, settings: Settings, depth: int | None, seed: int) -> list[Fold] | None:
        """Folds already grown for these settings, to this depth or deeper."""
        wanted = self._fold_settings(settings, None)
        for (its_settings, its_depth, its_seed), folds in self._folds.items():
            deep_enough = its_depth is None or (depth is not None and its_depth >= depth)
            if deep_enough and (its_settings, its_seed) == (repr(wanted), seed):
                return folds
        return None

    def folds(self, settings: Settings, depth: int | None, seed: int, report: Report) -> list[Fold]:
        if ready := self.ready_folds(settings, depth, seed):
            return ready
        in_folds, fold_of = (
            self._fold_settings(settings, depth),
            assign_folds(self.data, FOLDS, seed),
        )
        before = [folds for (*_, its_seed), folds in self._folds.items() if its_seed == seed]

        def one(fold: int) -> Fold:
            def on_level(level: int) -> None:
                done = (fold + _share(level, in_folds)) / FOLDS
                report(done, f"Checking on unseen rows, part {fold + 1} of {FOLDS}")

            earlier = [folds[fold].tree for folds in before]
            return grow_fold(self.data, in_folds, fold_of == fold, earlier, on_level)

        key = (repr(replace(in_folds, max_depth=None)), depth, seed)
        return self._folds.get(key, lambda: list(map(one, range(FOLDS))))

    def _fold_settings(self, settings: Settings, depth: int | None) -> Settings:
        return fold_settings(self.tree(replace(settings, alpha=0.0)), depth)


_SHARED: Recent[Workbench] = Recent(12)


def sample_workbench(key: str, target: str, ranges: int) -> Workbench:
    return _SHARED.get((key, target, ranges), lambda: Workbench(load_sample(key), target, ranges))


def node_key(tree: Tree, path: str) -> Hashable:
    """What decides a node's candidates on any one feature."""
    way = tuple((step.column.name, describe(step, left)) for step, left in tree.steps(path))
    return way, tree.settings.criterion, tree.settings.min_leaf


def _weight(tree: Tree) -> int:
    return len(tree.nodes) + 500


def _share(depth: int, settings: Settings) -> float:
    return depth / ((settings.max_depth or depth + 8) + 1)
