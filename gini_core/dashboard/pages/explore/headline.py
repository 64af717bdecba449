"""The line above a tree. Its held-out score arrives last, so that it delays nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import streamlit as st

from gini_core.analysis.explain.validation import headline_score, headline_yardstick, seldom_found
from gini_core.analysis.validation.checks import Checks
from gini_core.analysis.validation.held_out import HeldOut
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.model.tree import Tree
from gini_core.wording import counted

# Past this many cells the folds take long enough to be felt, so they wait for a pause.
_QUICK_CELLS = 100_000
_PAUSE = 1.0
_LAST = "headline-score"


def begin(grown: Grown) -> Callable[[], None]:
    """Draw the headline. Call the result once the rest of the page is drawn."""
    bench, tree, seed = grown.bench, grown.tree, current.view().shuffle
    checks = Checks(bench, tree.settings, seed)
    place, on_own_rows = st.container(), cache(lambda: seldom_found(tree, None))

    def draw(found: HeldOut | None, waiting: str | None = None) -> None:
        seldom = seldom_found(tree, found) if found and not tree.origin else on_own_rows()
        facts = _facts(tree, found, waiting)
        show.headline(current.table().name, [*facts, seldom] if seldom else facts)

    def check(report: Callable[[float, str], None]) -> HeldOut | None:
        watched = replace(checks, report=report)
        found = None if watched.obstacle() else watched.held_out()
        st.session_state[_LAST] = tree, seed, found
        return found

    last_tree, last_seed, last = st.session_state.get(_LAST, (None, None, None))
    is_known = last_tree is tree and last_seed == seed
    is_large = len(bench.data.rows) * len(tree.settings.features) > _QUICK_CELLS
    if is_large and not is_known and (tree.origin or not checks.is_ready()):
        turns = iter([False])

        @st.fragment(run_every=_PAUSE)
        def later() -> None:
            line = st.empty()

            def report(done: float, doing: str = "") -> None:
                with line:
                    draw(None, f"{done:.0%} checked" if done else "…")

            report(0)
            if next(turns, True):
                check(report)
                st.rerun()

        with place:
            later()
        return lambda: None

    line = place.container().empty()
    with line:
        if is_known:
            draw(last)
        else:
            draw(None, "…")

    def finish() -> None:
        if not is_known:
            found = check(_give_way)
            with line:
                draw(found)

    return finish


def _give_way(done: float, doing: str) -> None:
    """Reading the session lets a changed control abandon the work."""
    current.visit()


def _facts(tree: Tree, found: HeldOut | None, waiting: str | None) -> list[str]:
    rows = counted(tree.nodes[""].summary.rows, "row")
    if tree.blank_targets:
        rows += f" (+{tree.blank_targets:,} with no target)"
    leaves = counted(len(tree.leaves), "leaf", "leaves")
    facts = [rows, f"{leaves} after pruning" if tree.settings.alpha else leaves]
    if score := headline_score(tree, found) if found else waiting:
        text = f"held-out {headline_yardstick(tree).name} {score}"
        if tree.origin:
            text += " for its settings, not this tree"
        elif found and any(node.forced for node in tree.nodes.values()):
            text += ", but your choices saw those rows"
        facts.append(text)
    return facts
