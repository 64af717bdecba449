"""scikit-learn rounds each value to 32 bits before it compares. We compare in 64."""

import math

import numpy as np

from gini_core.model.threshold import format_value


def last_to_go_left(threshold: float) -> float:
    """The largest float64 that is at most `threshold` once it is rounded to a float32."""
    below, above = _neighbours(threshold)
    middle = (below + above) / 2  # exact, and it rounds to whichever of the two is even
    return middle if float(np.float32(middle)) == below else math.nextafter(middle, -math.inf)


def texts_around(value: float) -> tuple[str, str]:
    """The float32 on each side of a value from `last_to_go_left`, as short as each can be."""
    below, above = (format_value(float(str(np.float32(end)))) for end in _neighbours(value))
    return below, above


def _neighbours(value: float) -> tuple[float, float]:
    """The last float32 that is at most `value`, and the next."""
    below = np.float32(value)
    if float(below) > value:
        below = np.nextafter(below, np.float32(-np.inf))
    return float(below), float(np.nextafter(below, np.float32(np.inf)))
