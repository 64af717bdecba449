"""Run independent NumPy work on several cores; NumPy releases the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], worthwhile: bool = True
) -> list[Result]:
    """`work` applied to each item, in order. Small jobs are faster without threads."""
    if len(items) < 2 or not worthwhile:
        return [work(item) for item in items]
    # A pool per call, so one visitor's large job never queues ahead of another's small one.
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))
