"""The first cut that is best two steps ahead, against the greedy one."""

from gini_core.analysis.explain.phrases import condition_words, impurity_rounding
from gini_core.model.objective import Objective
from gini_core.search.look_ahead import LookAhead


def greed_was_right(found: LookAhead) -> bool:
    return found.condition == found.greedy


def ahead_sentences(objective: Objective, found: LookAhead) -> list[str]:
    write = impurity_rounding(objective, found.impurity, found.greedy_impurity)
    greedy, after = condition_words(found.greedy), f"{objective.measure} {write(found.impurity)}"
    if greed_was_right(found):
        verdict = "Greed was right" if found.proven else "Nothing better than greed was found"
        sentences = [f"{verdict}: starting with {greedy} gives {after} two levels down."]
    else:
        sentences = [
            f"Starting with {condition_words(found.condition)} gives {after} two levels down, "
            f"against {write(found.greedy_impurity)} for the greedy choice, {greedy}."
        ]
    if found.proven:
        sentences.append("That is proven: no first cut does better once each side makes its best.")
    elif found.finished:
        sentences.append(
            "It is the best found, not proven: a category has too many groupings to try."
        )
    else:
        sentences.append(
            "It is the best found, not proven: time ran out before every cut was tried."
        )
    if not greed_was_right(found):
        sentences.append(
            "The gain is on the rows that grew the tree, and may not hold up on new ones."
        )
    return sentences
