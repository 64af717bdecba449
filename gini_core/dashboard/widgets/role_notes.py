"""Giving a column the role of counts or of weights, and the notes that offer to."""

from functools import partial

from gini_core.analysis.progress import Report
from gini_core.analysis.workbench import Workbench
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import NO_COUNTS
from gini_core.dashboard.widgets import upload
from gini_core.dashboard.widgets.reading_notes import Notes
from gini_core.table.defaults import default_counts, weight_candidates
from gini_core.table.roles import counts_in, weights_in

_CHECKS = {"counts": counts_in, "weights": weights_in}


def advice(bench: Workbench) -> Notes:
    """A role that a column's name suggests: the one that was given, or one that is offered."""
    notes = {}
    if guessed := bench.guessed_counts:
        text = f"{guessed} is taken as counts: each row stands for that many cases."
        notes[text] = {"Count each row once": partial(give_role, "counts", "")}
    named = bench.remember("weight candidates", lambda: weight_candidates(bench.table.frame))
    free = [name for name in named if name not in bench.data.roles]
    if free and not bench.data.weights_column:
        text = f"{free[0]} may say how much each row should count, as in a survey."
        notes[text] = {"Use as weights": partial(give_role, "weights", free[0])}
    return notes


def give_role(role: str, column: str, place: str = upload.TOP) -> None:
    """An empty `column` takes the role away. A refusal is shown at `place`."""
    page = current.visit().just_read

    def change(_: Report) -> None:
        frame, view, target = current.table().frame, current.view(), current.target()
        if column:
            _CHECKS[role](frame[column])
        nothing = NO_COUNTS if role == "counts" and default_counts(frame, target) else None
        current.change(target=target, **{role: column or nothing})
        if view.features is not None:
            current.change(features=tuple(name for name in view.features if name != column))
        current.visit().just_read = page  # other doubts may remain

    upload.queue(change, f"The {role} were not changed.", place)
