"""Where between two neighbouring values a threshold lies, and how it prints."""

import math
import re
import sys

from gini_core.model.column import Kind
from gini_core.model.encoding import number_to_date

_SECOND = 1_000_000
_DAY = 86_400 * _SECOND


def threshold_between(low: float, high: float, kind: Kind = "number") -> float:
    """The roundest midpoint with `low <= threshold < high`."""
    if kind == "date":
        middle = (int(low) + int(high)) // 2
        rounded = (float(middle // unit * unit) for unit in (_DAY, _SECOND, 1))
        return next((date for date in rounded if low <= date < high), low)
    midpoint = _finite_midpoint(low, high)
    for digits in range(6, 18):
        threshold = float(f"{midpoint:.{digits}g}")
        if low <= threshold < high:
            return threshold + 0.0  # never -0.0
    return low  # no float lies between the two


def format_value(value: float, kind: Kind = "number") -> str:
    """The shortest text that reads back as exactly this number or date."""
    if kind == "date":
        return str(number_to_date(value)).removesuffix(" 00:00:00")
    return repr(float(value)).removesuffix(".0")


def typed_number(text: str) -> str:
    """Typed text with a plain minus, and a decimal comma made a point unless it may mark 1,000s."""
    return re.sub(
        r"^(-?\d*),(\d{1,2}|\d{4,})$|^(-?0),(\d+)$", r"\1\3.\2\4", text.strip().replace("−", "-")
    )


def _finite_midpoint(low: float, high: float) -> float:
    if high == math.inf:
        return 0.0 if low == -math.inf else low
    if low == -math.inf:
        return max(high - max(1.0, abs(high)), -sys.float_info.max)
    return low / 2 + high / 2
