"""The cells of a number, date or boolean column that are something else."""

import numpy as np

from gini_core.errors import GiniError
from gini_core.model.arrays import Values
from gini_core.model.reading import Reading
from gini_core.table.grid import SHORT_TABLE
from gini_core.table.target import NUMBERED_CLASSES
from gini_core.table.text import BLANK_WORDS, DASHES, UNSURE_BLANKS, Distinct, among, matches
from gini_core.table.types.levels import note_blanks
from gini_core.table.types.typed import Hints, Remark, Typed
from gini_core.wording import counted

# With no more different values than this, a column may hold classes, and so may any word in it.
FEW_VALUES = 12


def with_blanks(
    cells: Distinct, values: Values, hints: Hints, kind: str, meaningful: Values | None = None
) -> Typed:
    """A value for each row, or no values if that would blank more than a rare stray word.

    `meaningful` marks the unread cells that are no slips, such as amounts in another unit.
    """
    read = ~np.isnan(values)
    if not hints.kind and not read.any():
        return Typed(None)
    if read.all():
        return Typed(values[cells.codes])
    blank, good = ~read & among(cells.text, BLANK_WORDS), cells.rows(read)
    distinct = len(np.unique(values[read]))
    if kind == "number" and not hints.kind and distinct <= FEW_VALUES:
        unsure, dash = among(cells.text, UNSURE_BLANKS), among(cells.text, DASHES)
        marks = matches(cells.text.filter(read), r"^[<>≤≥]?(\d|1[0-2])\+?$").all()  # 0 to 12
        if distinct < 4 or (good < SHORT_TABLE and (marks or distinct <= good / 2)):
            blank &= ~unsure
        elif distinct <= good / 2:  # they may be classes, and "None" one of them
            blank &= ~unsure | dash
    remarks = note_blanks(cells.raw.filter(blank).to_pylist())
    if (stray := ~read & ~blank).any():
        bad, which = cells.rows(stray), cells.cite(stray)
        if bad > 1:
            which = f"{counted(bad, 'cell')}, starting with {which},"
        problem = (
            f"{which} could not be read as {'true or false' if kind == 'boolean' else 'a ' + kind}"
        )
        if hints.kind and not good and bad > 2:
            raise GiniError(f'Column "{hints.name}": {problem}. Correct it, or change its type.')
        most_classes = NUMBERED_CLASSES if hints.is_last else FEW_VALUES
        rare = good >= SHORT_TABLE and bad <= good / 15 and distinct > most_classes
        if not hints.kind and not (rare and (meaningful is None or not meaningful.any())):
            remark = Remark(f"kept as a category, as {problem}.", ((f"Read as {kind}s", kind),))
            return Typed(None, remarks=(remark,) if good >= bad else ())
        fixes = () if hints.kind else (("Keep as a category", "category"),)
        remarks.append(Remark(f"{problem}, and became blank.", fixes))
    spellings = dict.fromkeys(cells.raw.filter(~read).to_pylist())
    return Typed(values[cells.codes], Reading(spellings), tuple(remarks))
