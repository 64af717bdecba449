"""Telling whoever waits how far some long work has come."""

from collections.abc import Callable

from gini_core.model.settings import Settings

# Given the share done and what is being done. It may raise, which abandons the work.
Report = Callable[[float, str], None]


def share_grown(depth: int, settings: Settings) -> float:
    """Roughly how much of a tree is grown on reaching this depth."""
    return depth / ((settings.max_depth or depth + 8) + 1)
