"""The summaries of both sides of candidate cuts, for showing them."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from gini_core.model.arrays import Floats, Ints
from gini_core.model.condition import Condition, Threshold
from gini_core.model.split import Split
from gini_core.model.summary import Summary
from gini_core.search.dataset import Dataset
from gini_core.search.feature import Feature
from gini_core.search.shortlist import Shortlist
from gini_core.search.totals import Nodes

_AT_ONCE = 500  # conditions; the work grows with the square of this


def splits_of(
    data: Dataset, rows: Ints, node: Nodes, features: Sequence[Feature], found: Shortlist
) -> list[Split]:
    """Candidates of a single node as splits."""
    conditions, outcomes = found.conditions(features, node), data.outcomes
    if outcomes.is_plain:  # the search's own totals say everything
        lefts, rights = (
            outcomes.summaries(side, side.rows, side.rows, node.centre)
            for side in (found.left, node.without(found.left))
        )
        return list(map(Split, conditions, lefts, rights))
    runs = [list(run) for _, run in groupby(conditions, lambda each: each.column.name)]
    blocks = (run[at : at + _AT_ONCE] for run in runs for at in range(0, len(run), _AT_ONCE))
    return [split for block in blocks for split in _splits(data, rows, node, block)]


def _splits(data: Dataset, rows: Ints, node: Nodes, conditions: list[Condition]) -> list[Split]:
    """Add up the rows that no condition parts, then add up those pieces for each side."""
    column, outcomes = conditions[0].column, data.outcomes
    values = data.feature(column.name).values.take(rows)
    if column.is_float:
        # A piece is named by its highest value. NaN sorts last, so blanks make a piece too.
        edges = [each.value for each in conditions if isinstance(each, Threshold)]
        names = np.unique([*edges, np.inf, np.nan])
        piece = names.searchsorted(values)
    else:
        names, piece = np.arange(len(column.levels) + 1), values.astype(np.intp)
    totals = outcomes.add_up(rows, piece, len(names), node.centre)
    squares = outcomes.add_squares(rows, piece, len(names), node.centre)
    goes_left = np.array([each.goes_left(names) for each in conditions], np.float64).T

    def side(members: Floats) -> list[Summary]:
        summed, centres = totals.each(lambda a: a @ members), node.centre.repeat(len(conditions))
        amount_squares, weight_squares = squares @ members
        return outcomes.summaries(summed, amount_squares, weight_squares, centres)

    return list(map(Split, conditions, side(goes_left), side(1 - goes_left)))
