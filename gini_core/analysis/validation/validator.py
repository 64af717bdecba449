"""The folds of one table and target, remembered between reruns."""

from dataclasses import replace

from gini_core.analysis.progress import Report, share_grown
from gini_core.analysis.recent import Recent
from gini_core.analysis.validation.folds import FOLDS, Fold, assign_folds, fold_settings, grow_fold
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset


class Validator:
    """Folds imitate an unpruned tree, `whole`: they take its settings and its forced choices."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self._folds: Recent[list[Fold]] = Recent(
            32_000, lambda folds: FOLDS * (len(folds[0].tree.nodes) + 500)
        )

    def ready(self, whole: Tree, depth: int | None, seed: int) -> list[Fold] | None:
        """Folds already grown for this tree, to this depth or deeper."""
        wanted = fold_settings(whole, None)
        for (its_settings, its_depth, its_seed), folds in self._folds.items():
            deep_enough = its_depth is None or (depth is not None and its_depth >= depth)
            if deep_enough and (its_settings, its_seed) == (repr(wanted), seed):
                return folds
        return None

    def folds(self, whole: Tree, depth: int | None, seed: int, report: Report) -> list[Fold]:
        if ready := self.ready(whole, depth, seed):
            return ready
        in_folds, fold_of = fold_settings(whole, depth), assign_folds(self.data, FOLDS, seed)
        before = [folds for (*_, its_seed), folds in self._folds.items() if its_seed == seed]

        def one(fold: int) -> Fold:
            def on_level(level: int) -> None:
                done = (fold + share_grown(level, in_folds)) / FOLDS
                report(done, f"Checking on unseen rows, part {fold + 1} of {FOLDS}")

            earlier = [folds[fold].tree for folds in before]
            return grow_fold(self.data, in_folds, fold_of == fold, earlier, on_level)

        key = (repr(replace(in_folds, max_depth=None)), depth, seed)
        return self._folds.get(key, lambda: list(map(one, range(FOLDS))))
