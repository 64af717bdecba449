"""The line above a tree. Its held-out accuracy arrives last, so that it delays nothing."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from gini_core.analysis.validation.folds import FOLDS, Fold
from gini_core.analysis.validation.scores import accuracy, confusion
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.wording import counted, percent

# Past this many cells the folds take seconds, so they wait until the visitor pauses.
_QUICK_CELLS = 100_000
_PAUSE = 1.0


def begin(grown: Grown) -> Callable[[], None]:
    """Draw the headline. Call the result once the rest of the page is drawn."""
    bench, settings, seed = grown.bench, grown.tree.settings, current.view().shuffle
    whole = bench.tree(replace(settings, alpha=0.0))
    folds = bench.validator.ready(whole, settings.max_depth, seed)
    pending = folds is None and len(bench.data.rows) >= FOLDS
    place = st.container()

    def draw(folds: list[Fold] | None, waiting: str | None = None) -> None:
        show.headline(current.table().name, _facts(grown, folds, waiting))

    if pending and len(bench.data.rows) * len(settings.features) > _QUICK_CELLS:
        turns = iter([False])

        @st.fragment(run_every=_PAUSE)
        def later() -> None:
            line = st.empty()

            def report(done: float, doing: str = "") -> None:
                with line:
                    draw(None, f"checking, {done:.0%} done" if done else "…")

            report(0)
            if next(turns, True):
                bench.folds(settings, settings.max_depth, seed, report)
                st.rerun()

        with place:
            later()
        return lambda: None

    line = place.container().empty()
    with line:
        draw(folds, "…" if pending else None)

    def finish() -> None:
        if pending:
            # Reading the session lets a changed control abandon the work.
            found = bench.folds(settings, settings.max_depth, seed, lambda *_: _give_way())
            with line:
                draw(found)

    return finish


def _give_way() -> None:
    current.visit()


def _facts(grown: Grown, folds: list[Fold] | None, waiting: str | None) -> list[str]:
    tree, settings = grown.tree, grown.tree.settings
    rows = counted(sum(tree.nodes[""].counts), "row")
    if tree.blank_targets:
        rows += f" ({tree.blank_targets:,} more have a blank target)"
    leaves = counted(len(tree.leaves), "leaf", "leaves") + " after pruning" * bool(settings.alpha)
    facts = [rows, leaves, f"training accuracy {percent(tree.training_accuracy)}"]
    if folds:
        held_out = percent(accuracy(confusion(folds, settings.max_depth, settings.alpha)))
        caveat = " (your choices saw those rows)" * bool(folds[0].tree.settings.forced)
        return [*facts, f"held-out accuracy {held_out}{caveat}"]
    return [*facts, f"held-out accuracy {waiting}"] if waiting else facts
