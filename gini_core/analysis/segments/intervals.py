"""95% intervals. Weighted rows count as their effective number (see `Summary`)."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 9 degrees of freedom, where the series below is not close enough.
_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157)


def rate_interval(rate: float, rows: float) -> tuple[float, float]:
    """Wilson's, which stays within 0 and 1 and has a width even at those ends."""
    pull = _Z**2 / rows
    middle = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (middle - half if rate > 0 else 0.0), (middle + half if rate < 1 else 1.0)


def mean_interval(mean: float, deviation: float, rows: float) -> tuple[float, float]:
    """Student's. `deviation` is that of the rows themselves. One row gives no interval."""
    freedom = math.floor(rows + 1e-9) - 1
    if freedom < 1:
        return math.nan, math.nan
    half = _student(freedom) * deviation / math.sqrt(rows - 1)
    return mean - half, mean + half


def _student(freedom: int) -> float:
    if freedom <= len(_T):
        return _T[freedom - 1]
    z = _Z
    terms = (  # the Cornish-Fisher expansion
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
