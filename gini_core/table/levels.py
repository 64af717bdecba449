"""Text as a category, where Yes, yes and " YES " are one level."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gini_core.model.column import Column, Level
from gini_core.model.reading import Reading
from gini_core.table.numbers import to_ascii
from gini_core.table.request import set_type
from gini_core.table.text import BLANK_MARKS, Distinct, among, matches, tidy
from gini_core.table.typed import Hints, Typed
from gini_core.wording import listed, quoted


def as_category(cells: Distinct, hints: Hints) -> Typed:
    keep_case = hints.forced.keep_case or bool(hints.like and hints.like.reading.keep_case)
    keys = _keys(cells.text, keep_case)
    # As databases write a blank; "Null" and "None" may be real levels.
    blank = among(cells.text, BLANK_MARKS) | matches(cells.text, r"^(NULL|\\N)$")
    level = pc.if_else(blank, None, _usual_spelling(cells, keys))
    if hints.like:
        level = _as_in_tree(hints.like, cells, keys, level, keep_case)
    levels = pc.unique(level).drop_null().sort()
    codes = pc.index_in(level, levels).fill_null(-1).to_numpy()
    dtype = pd.CategoricalDtype(pd.Index(levels.to_pandas(), dtype="str"))
    values = pd.Categorical.from_codes(codes[cells.codes], dtype=dtype, validate=False)

    changed = pc.not_equal(level, cells.raw).fill_null(True)
    raws, meant = cells.raw.filter(changed).to_pylist(), level.filter(changed).to_pylist()
    spellings: dict[str, Level | None] = dict(zip(raws, meant, strict=True))
    notes = [*note_blanks([raw for raw, meaning in spellings.items() if meaning is None])]
    recased = np.flatnonzero(pc.not_equal(level, cells.text).fill_null(False))
    if len(recased):
        pairs = [f"{_shown(cells.text, i)} as {_shown(level, i)}" for i in recased[:3]]
        remedy = f" To keep them apart, {set_type('category_keep_case')}."
        notes.append(f"read {listed(pairs, total=len(recased))}.{'' if hints.like else remedy}")
    elif any(meaning is not None for meaning in meant):
        notes.append("tidied the spaces or accents in some cells.")
    return Typed(values, Reading(spellings, keep_case=keep_case), tuple(notes))


def note_blanks(raws: list[str]) -> list[str]:
    marks = sorted({quoted(raw.strip()) for raw in raws if raw.strip()})
    return [f"read {listed(marks)} as blank."] if marks else []


def _keys(text: Any, keep_case: bool) -> Any:
    """What the spellings of one level share: all but case, width and a final full stop."""
    if keep_case:
        return text
    # Upper case first, so that both forms of the Greek sigma agree.
    folded = pc.utf8_lower(pc.utf8_upper(to_ascii(text)))
    return pc.replace_substring_regex(folded, r"([^.])\.$", r"\1")


def _usual_spelling(cells: Distinct, keys: Any) -> Any:
    """For each cell, the commonest spelling of its level; a tie never turns on row order."""
    if len(pc.unique(keys)) == len(keys):
        return cells.text
    spelling = cells.text.dictionary_encode().indices.to_numpy()
    rows = np.bincount(spelling, cells.counts)[spelling]
    ranking = pa.table({"rows": -rows, "shouts": pc.utf8_is_upper(cells.text), "text": cells.text})
    order = pc.sort_indices(ranking, [(name, "ascending") for name in ranking.column_names])
    return cells.text.take(order).take(pc.index_in(keys, keys.take(order)))


def _as_in_tree(column: Column, cells: Distinct, keys: Any, level: Any, keep_case: bool) -> Any:
    """The tree's level for each cell that it knows, by the closest spelling."""
    known = pa.array([str(level) for level in column.levels], pa.string())
    tidied = tidy(known)
    for mine, theirs in (
        (keys, _keys(tidied, keep_case)),
        (cells.text, tidied),
        (cells.raw, known),
    ):
        level = pc.coalesce(known.take(pc.index_in(mine, theirs)), level)
    return level


def _shown(text: Any, index: int) -> str:
    return quoted(text[int(index)].as_py())
