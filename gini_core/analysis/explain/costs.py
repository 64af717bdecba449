"""How costs decide what a leaf predicts."""

from gini_core.analysis.explain.arithmetic import Labelled, work_cut_off, work_stake
from gini_core.analysis.explain.phrases import class_name
from gini_core.model.objective import Classes
from gini_core.model.summary import Summary
from gini_core.numerals import rounding_for, significant
from gini_core.wording import percent

_MOST_CLASSES = 6


def cost_sentence(objective: Classes, summary: Summary) -> str | None:
    """Why costs make a leaf of these rows predict what it does. None if they play no part."""
    if objective.costs is None or objective.is_pure(summary):
        return None
    first, second, *_ = _most_at_stake(objective, summary)
    stakes = objective.stakes(summary)
    write = rounding_for(stakes[first]).telling_apart(stakes[first], stakes[second])
    chosen, other = (class_name(objective.levels[code]) for code in (first, second))
    return (
        f"With your costs, missing its {chosen} rows would cost {write(stakes[first], trim=True)}, "
        f"against {write(stakes[second], trim=True)} for its {other} rows."
    )


def cost_working(objective: Classes, summary: Summary) -> tuple[list[str], list[Labelled]]:
    """The rule that the costs imply, and its arithmetic for these rows."""
    costs, names = objective.costs, list(map(class_name, objective.levels))
    assert costs is not None
    lines = [
        (f"Cost of missing {names[code]} here", work_stake(costs[code], summary.sums[code]))
        for code in _most_at_stake(objective, summary)[:_MOST_CLASSES]
    ]
    rule = "A leaf predicts the class that would cost most to miss."
    outcome = f"These rows would be called {names[objective.predicted_code(summary)]}."
    if len(costs) == 2:
        dear, cheap = (0, 1) if costs[0] > costs[1] else (1, 0)
        lines.insert(0, (f"Cut-off for {names[dear]}", work_cut_off(costs[dear], costs[cheap])))
        cut_off, share = costs[cheap] / sum(costs), objective.shares(summary)[dear]
        places = rounding_for(1, digits=5).telling_apart(cut_off, share).places - 2
        cut_off_text, share_text = (percent(each, places) for each in (cut_off, share))
        rule = f"A leaf predicts {names[dear]} once its share passes {cut_off_text}."
        outcome = (
            f"Missing it costs {significant(costs[dear] / costs[cheap])} times as much as missing "
            f"{names[cheap]}. Its share here is {share_text}. {outcome}"
        )
    return [rule, outcome, "Costs change predictions, never the choice of a cut."], lines


def _most_at_stake(objective: Classes, summary: Summary) -> list[int]:
    """The codes of the classes present, the predicted one first."""
    stakes, predicted = objective.stakes(summary), objective.predicted_code(summary)
    present = [code for code, stake in enumerate(stakes) if stake]
    return sorted(present, key=lambda code: (code != predicted, -stakes[code]))
