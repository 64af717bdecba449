"""A column sorted once, and remembered as small integers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gini_core.model.arrays import Mask, Values
from gini_core.search.feature import Feature

Order = NDArray[np.uint32]

_LARGEST = np.iinfo(np.int64).max


class Ranks(NamedTuple):
    """`orders` holds each row's rank; equal values share one, and blanks rank last.

    An ordered column with blanks has a second order in which they have rank 0. Searching both
    scores every cut with blanks right and with blanks left. Elsewhere a level's rank is its code.
    """

    orders: tuple[Order, ...]
    blank_rank: int  # in the first order
    row_of_rank: Order  # for reading a rank's value back


def rank(feature: Feature) -> Ranks:
    if not feature.column.has_order:
        codes = feature.values.view(np.uint32)
        return Ranks((codes,), len(feature.column.levels), np.empty(0, np.uint32))
    values = feature.places()
    blank = np.isnan(values)
    order, is_new = _sort(values, blank)
    ranks = np.empty(len(values), np.uint32)
    ranks[order] = is_new.cumsum(dtype=np.uint32)
    # Only a blank can take rank 0, and the last row is one if any is.
    row_of_rank = np.concatenate((order[-1:], order[is_new]), dtype=np.uint32, casting="unsafe")
    if not blank[order[-1]]:
        return Ranks((ranks,), len(row_of_rank), row_of_rank)
    return Ranks((ranks, ranks * ~blank), len(row_of_rank) - 1, row_of_rank)


def _sort(values: Values, blank: Mask) -> tuple[NDArray[np.int64], Mask]:
    """The rows in ascending order with blanks last, and where in it each new value begins."""
    # Several times faster than argsort: write each row's number over the last bits of its
    # value, and sort those as plain integers.
    keys = (values + 0.0).view(np.int64)  # a copy in which -0.0 is 0.0
    keys ^= (keys >> 63) & _LARGEST  # negative floats count backwards
    keys[blank] = _LARGEST
    row_mask = (1 << len(values).bit_length()) - 1
    keys &= ~row_mask
    keys |= np.arange(len(values))
    keys.sort()
    is_new = np.ones(len(values), bool)
    np.greater((keys[1:] ^ keys[:-1]).view(np.uint64), row_mask, out=is_new[1:])
    order = np.bitwise_and(keys, row_mask, out=keys)
    # Neighbours that agree in all the other bits are told apart by their values.
    alike = np.flatnonzero(~(is_new & np.append(is_new[1:], True)))
    found = values.take(order[alike])
    if (found[1:] < found[:-1]).any():
        repair = found.argsort(kind="stable")
        order[alike], found = order[alike[repair]], found[repair]
    is_new[alike[1:][found[1:] > found[:-1]]] = True
    return order, is_new
