"""What resampling a node's rows found, in plain sentences."""

from gini_core.analysis.validation.stability import Stability
from gini_core.model.condition import Condition, Threshold
from gini_core.model.threshold import format_value
from gini_core.wording import counted


def stability_sentences(stability: Stability, best: Condition) -> list[str]:
    column, total = best.column, stability.resamples
    led = [len(names) for names in stability.leaders if column.name in names]
    wins, ties = led.count(1), len(led) - led.count(1)
    sentences = [
        f"{column.name} wins {wins} of {total} resamples{f', and ties in {ties}' * bool(ties)}.",
        "Each one draws this node's rows again at random, with replacement, and searches anew.",
    ]
    if isinstance(best, Threshold) and (found := stability.thresholds(column.name)):
        tail = len(found) // 20
        low, high = (format_value(found[end], column.kind) for end in (tail, -1 - tail))
        spread = f"is {low}" if low == high else f"lies between {low} and {high}"
        sentences.append(f"At least 9 in 10 times that it is chosen, the threshold {spread}.")
    if unsplit := total - len(stability.winners):
        sentences.append(f"{counted(unsplit, 'resample')} had nothing to split.")
    return sentences
