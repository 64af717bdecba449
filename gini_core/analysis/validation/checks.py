"""Checking a tree's settings on unseen rows, through a workbench that remembers the results."""

from dataclasses import dataclass, replace

import pandas as pd

from gini_core.analysis.progress import Report
from gini_core.analysis.validation.folds import Fold
from gini_core.analysis.validation.held_out import (
    Gains,
    HeldOut,
    gains,
    held_out,
    predicted_and_actual,
)
from gini_core.analysis.validation.scores import scores_by_alpha, scores_by_depth
from gini_core.analysis.workbench import Workbench
from gini_core.errors import GiniError
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree


@dataclass(frozen=True)
class Checks:
    """Each method grows the folds that it needs, unless they or its result are at hand."""

    bench: Workbench
    settings: Settings
    seed: int = 0
    report: Report = lambda done, doing: None

    @property
    def whole(self) -> Tree:
        """What the settings grow on all rows, before pruning."""
        return self.bench.tree(replace(self.settings, alpha=0.0), self.report)

    def obstacle(self) -> str | None:
        return self.bench.validator.obstacle(self.whole)

    def is_ready(self) -> bool:
        return (
            self.bench.validator.ready(self.whole, self.settings.max_depth, self.seed) is not None
        )

    def held_out(self) -> HeldOut:
        return self.bench.remember(
            self._key("held"), lambda: held_out(self._folds(), self.settings)
        )

    def gains(self, code: int) -> Gains | None:
        return self.bench.remember(
            self._key("gains", code), lambda: gains(self._folds(), self.settings, code)
        )

    def predicted_and_actual(self) -> pd.DataFrame:
        return self.bench.remember(
            self._key("points"),
            lambda: predicted_and_actual(self.bench.data, self._folds(), self.settings),
        )

    def by_depth(self, deepest: int) -> pd.DataFrame:
        def score() -> pd.DataFrame:
            folds = self.bench.validator.folds(self.whole, deepest, self.seed, self.report)
            return scores_by_depth(folds, deepest)

        return self.bench.remember(self._key("depths", deepest), score)

    def by_alpha(self) -> pd.DataFrame:
        return self.bench.remember(
            self._key("alphas"), lambda: scores_by_alpha(self._folds(), self.whole)
        )

    def _folds(self) -> list[Fold]:
        if obstacle := self.obstacle():
            raise GiniError(obstacle)
        return self.bench.validator.folds(
            self.whole, self.settings.max_depth, self.seed, self.report
        )

    def _key(self, *what: object) -> tuple[object, ...]:
        return *what, repr(self.settings), self.seed
