"""A column made ready for the search: sorted once, and remembered as ranks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gini_core.table.column import Column
from gini_core.table.encoding import Values

Ranks = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Feature:
    """`orders` holds each row's rank; equal values share one, and blanks rank last.

    A number or date with blanks has a second order in which they rank first. Searching both
    scores every cut with blanks right and with blanks left. A level's rank is its code.
    """

    column: Column
    values: Values
    orders: tuple[Ranks, ...]
    blank_rank: int  # in the first order; the second gives blanks rank 0
    row_of_rank: Ranks  # for reading a rank's value back


def rank_feature(column: Column, values: Values) -> Feature:
    if not column.is_ordered:
        codes = values.view(np.uint32)
        return Feature(column, values, (codes,), len(column.levels), np.empty(0, np.uint32))
    order, ascending = _sort(values)
    present = int(ascending.searchsorted(np.nan))
    # Slot 0 stands for rank 0, which only a blank can take.
    is_new = np.zeros(len(values) + 1, bool)
    np.not_equal(ascending[1:present], ascending[:present][:-1], out=is_new[2 : present + 1])
    is_new[:2] = is_new[present + 1 : present + 2] = True
    ranks = np.empty(len(values), np.uint32)
    ranks[order] = is_new[1:].cumsum(dtype=np.uint32)
    row_of_rank = np.concatenate((order[-1:], order), dtype=np.uint32, casting="unsafe")[is_new]
    if present == len(values):
        return Feature(column, values, (ranks,), len(row_of_rank), row_of_rank)
    blank_rank = len(row_of_rank) - 1
    return Feature(column, values, (ranks, ranks * (ranks != blank_rank)), blank_rank, row_of_rank)


def _sort(values: Values) -> tuple[NDArray[np.intp], Values]:
    """The rows in ascending order with blanks last, and their values."""
    # Several times faster than argsort: write each row's number over the last bits of its
    # value, and sort those as plain integers.
    bits = values.view(np.int64)
    row_mask = (1 << len(values).bit_length()) - 1
    keys = bits >> 63
    keys &= np.iinfo(np.int64).max
    keys ^= bits  # negative floats count backwards
    keys[np.isnan(values)] = np.iinfo(np.int64).max
    keys &= ~row_mask
    keys |= np.arange(len(values))
    keys.sort()
    keys &= row_mask
    ascending = values.take(keys)
    # Only values that differ in those last bits alone can still be out of order.
    if (ascending[1:] < ascending[:-1]).any():
        repair = ascending.argsort(kind="stable")
        return keys.take(repair), ascending.take(repair)
    return keys, ascending
