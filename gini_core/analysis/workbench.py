"""The trees, rankings and folds of one table and target, remembered between reruns.

Nothing here is keyed on a hash of a DataFrame: a workbench belongs to one table for life.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from gini_core.analysis.explain.inspection import Inspection, explain_node, rank_node
from gini_core.analysis.explain.leaks import leaking_features
from gini_core.analysis.progress import Report, share_grown
from gini_core.analysis.recent import Recent, Value
from gini_core.analysis.validation.validator import Validator
from gini_core.errors import GiniError
from gini_core.model.column import Level
from gini_core.model.condition import describe
from gini_core.model.encoding import as_frame, kind_of, labels_by_name, require_column
from gini_core.model.objective import class_code, objective_for
from gini_core.model.settings import Forced, Settings
from gini_core.model.tree import Tree
from gini_core.search.curve import Curve, trace_curve
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree
from gini_core.search.look_ahead import SECONDS, LookAhead, look_two_ahead
from gini_core.search.pruning import prune
from gini_core.search.ranking import Ranking
from gini_core.table.defaults import default_counts, left_out
from gini_core.table.samples import load_sample
from gini_core.table.table import Table
from gini_core.table.target import cut_into_ranges, is_continuous, range_edges
from gini_core.wording import listed, quoted


class Workbench:
    """What the dashboard, the command line and Python all ask for trees.

    `ranges` cuts the target into that many classes. `amount` says whether it is an amount or
    holds classes, and `counts` and `weights` name columns. None takes the default for each;
    `counts=False` means that there are none.
    """

    def __init__(
        self,
        table: Table,
        target: str,
        ranges: int = 0,
        *,
        amount: bool | None = None,
        counts: str | Literal[False] | None = None,
        weights: str | None = None,
        class_weights: tuple[float, ...] | None = None,
    ) -> None:
        self.table, self.key = table, (table.key, target, ranges)
        frame, target = table.frame, str(target)
        labels = labels_by_name(frame)
        require_column(target, list(labels))
        if ranges:
            frame = frame.copy(deep=False)
            frame[labels[target]] = cut_into_ranges(frame[labels[target]], ranges)
        if ranges or amount is None:
            amount = is_continuous(frame[labels[target]])
        self.guessed_counts = None
        if counts is None and (guess := default_counts(frame, target)) != weights:
            counts = self.guessed_counts = guess
        counted = None if counts is False else counts
        self.data = Dataset(
            frame,
            target,
            amount=amount,
            counts=counted,
            weights=weights,
            class_weights=class_weights,
        )
        self._trees: Recent[Tree] = Recent(16_000, _weight)
        self.validator = Validator(self.data)
        self._rankings: Recent[Ranking] = Recent(8_000, lambda found: 100 + len(found.ranked))
        self._results: Recent[Any] = Recent(48)

    @classmethod
    def for_tree(cls, table: Table, tree: Tree) -> "Workbench":
        """With the target and roles of a tree, for the table that it was grown on."""
        name, labels = tree.target.name, labels_by_name(table.frame)
        require_column(name, list(labels))
        ranged = range_edges(tree.classes) and kind_of(table.frame[labels[name]]) != "category"
        bench = cls(
            table,
            name,
            len(tree.classes) if ranged else 0,
            amount=not tree.classes,
            counts=tree.counts_column or False,
            weights=tree.weights_column,
            class_weights=tree.class_weights,
        )
        bench.data.require_grown_here(tree)
        return bench

    @cached_property
    def left_out(self) -> dict[str, str]:
        """The columns without a role that are no default feature, each with its reason."""
        reasons = left_out(self.data.frame, self.data.target.name)
        return {name: why for name, why in reasons.items() if name not in self.data.roles}

    @cached_property
    def default_features(self) -> tuple[str, ...]:
        unwanted = {*self.data.roles, *self.left_out}
        return tuple(name for name in labels_by_name(self.data.frame) if name not in unwanted)

    def settings(
        self,
        features: Iterable[str] | None = None,
        max_depth: int | None = None,
        min_leaf: int = 1,
        criterion: str | None = None,
        alpha: float = 0.0,
        forced: Mapping[str, Forced] | None = None,
        costs: Mapping[Level, float] | None = None,
    ) -> Settings:
        """Settings checked against this table, with the default for whatever is None."""
        if features is None and not self.default_features and self.left_out:
            why = listed([f"{quoted(name)} {reason}" for name, reason in self.left_out.items()])
            raise GiniError(
                f"No column makes a default feature: {why}. Name the features, or change a type."
            )
        names = self.data.feature_names(self.default_features if features is None else features)
        target = self.data.target
        criterion = criterion or ("gini" if self.data.classes else "variance")
        given = {} if costs is None else costs
        settings = Settings(names, max_depth, min_leaf, criterion, alpha, forced or {}, given)
        objective_for(target, criterion, given)
        by_code = {class_code(target, level): float(cost) for level, cost in given.items()}
        tidy = {target.levels[code]: cost for code, cost in sorted(by_code.items()) if cost != 1}
        return replace(settings, costs=tidy)

    def leaking_features(self) -> list[str]:
        return self.remember("leaks", lambda: leaking_features(self.data, self.default_features))

    def remember(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """For small results. The key must name everything that they depend on."""
        value: Value = self._results.get(key, make)
        return value

    def tree(self, settings: Settings, report: Report = lambda done, doing: None) -> Tree:
        if settings.alpha:
            whole = self.tree(replace(settings, alpha=0.0), report)
            return self._trees.get(repr(settings), lambda: prune(whole, settings.alpha))

        def on_level(depth: int) -> None:
            report(share_grown(depth, settings), f"Growing the tree, at depth {depth}")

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

        return explain_node(self.data, tree, path, rows, self._rankings.get((place, wanted), rank))

    def look_ahead(
        self, tree: Tree, path: str, report: Report = lambda *_: None, seconds: float = SECONDS
    ) -> LookAhead:
        """See also `curve_two_ahead`, for drawing it."""

        def search() -> LookAhead:
            rows, doing = self.data.rows_at(tree, path), "Looking two steps ahead"
            return look_two_ahead(
                self.data, rows, tree.settings, seconds, lambda done: report(done, doing)
            )

        tree.node(path)
        return self.remember(("ahead", node_key(tree, path), tree.settings.features), search)

    def curve(self, tree: Tree, node: Inspection, name: str) -> Curve:
        """For a feature among the node's ranked."""
        settings = tree.settings
        best = next(entry.split.condition for entry in node.ranked if entry.name == name)
        curve = trace_curve(self.data, node.rows, name, settings.criterion, settings.min_leaf, best)
        assert curve is not None
        return curve


_SHARED: Recent[Workbench] = Recent(12)


def sample_workbench(key: str, target: str, ranges: int = 0, **roles: Any) -> Workbench:
    """Shared between visitors. `roles` are the keywords of `Workbench`."""
    given = frozenset((role, value) for role, value in roles.items() if value is not None)
    return _SHARED.get(
        (key, target, ranges, given), lambda: Workbench(load_sample(key), target, ranges, **roles)
    )


def open_workbench(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None,
    criterion: str | None,
    counts: str | Literal[False] | None,
    weights: str | None,
) -> tuple[Workbench, list[str] | None]:
    """For a Python caller's arguments: the workbench, and the features as a list."""
    frame = as_frame(frame)
    names = (
        None if features is None else [features] if isinstance(features, str) else list(features)
    )
    counts = counts_beside(frame, str(target), names, counts)
    amount = True if criterion == "variance" else None
    return Workbench(Table(frame), target, amount=amount, counts=counts, weights=weights), names


def counts_beside(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str] | None,
    counts: str | Literal[False] | None,
) -> str | Literal[False] | None:
    """A column that is asked for as a feature is not guessed to hold counts."""
    if counts is None and features and default_counts(frame, target) in set(map(str, features)):
        return False
    return counts


def node_key(tree: Tree, path: str) -> Hashable:
    """What decides a node's candidates on any one feature."""
    way = tuple((step.column.name, describe(step, left)) for step, left in tree.steps(path))
    return way, tree.settings.criterion, tree.settings.min_leaf


def _weight(tree: Tree) -> int:
    return len(tree.nodes) + 500
