"""What resampling a node's rows found, in plain sentences."""

from gini_core.analysis.validation.stability import Stability
from gini_core.model.condition import Condition, Grouping, Threshold
from gini_core.model.threshold import format_value
from gini_core.wording import counted


def stability_sentences(stability: Stability, best: Condition) -> list[str]:
    """`best` is the search's choice on the rows as they are."""
    column, total = best.column, stability.resamples
    led = [len(names) for names in stability.leaders if column.name in names]
    wins, ties = led.count(1), len(led) - led.count(1)
    tied = f", and ties in {ties}" if ties else ""
    sentences = [
        f"{column.name} wins {wins} of {total} resamples{tied}.",
        "Each one draws this node's rows again at random, with replacement, and searches anew.",
    ]
    if isinstance(best, Threshold) and (found := stability.thresholds(column.name)):
        tail = len(found) // 20
        low, high = (format_value(found[end], column.kind) for end in (tail, -1 - tail))
        spread = f"is {low}" if low == high else f"lies between {low} and {high}"
        sentences.append(f"At least 9 in 10 times that it is chosen, the threshold {spread}.")
    if isinstance(best, Grouping) and len(best.left + best.right) > 2:
        chosen = [c for c in stability.winners if isinstance(c, Grouping) and c.column == column]
        if chosen:
            alike = sum(_grouped_alike(best, each) for each in chosen)
            sentences.append(
                f"Its levels are grouped the same way in {alike} of the "
                f"{counted(len(chosen), 'resample')} that choose it."
            )
    if unsplit := total - len(stability.winners):
        sentences.append(f"{counted(unsplit, 'resample')} had nothing to split.")
    return sentences


def _grouped_alike(best: Grouping, drawn: Grouping) -> bool:
    """A resample may lack some levels, and may call either group the left one."""
    sides = (set(drawn.left), set(drawn.right))
    return any(a <= set(best.left) and b <= set(best.right) for a, b in (sides, sides[::-1]))
