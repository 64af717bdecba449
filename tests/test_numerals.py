from datetime import datetime
from fractions import Fraction

import numpy as np
import pytest

from gini_core.numerals import Rounding, exact_text, rounding_for, rounding_within, significant


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (243112.4, "243,112"),
        (-32.2042, "-32.2"),
        (9.99996, "10"),
        (100, "100"),
        (1000, "1,000"),
        (0.00012345, "0.0001235"),
        (6306788585, "6.307×10⁹"),
        (1.5e-9, "1.5×10⁻⁹"),
        (1e300, "1×10³⁰⁰"),
        (Fraction(1, 3), "0.3333"),
    ],
)
def test_numbers_of_any_size(value, text):
    assert significant(value) == text


def test_numbers_to_be_compared_share_a_power_and_are_told_apart():
    values = (1.2e10, 9.0001e9, 9.0002e9)
    write = rounding_for(*values).telling_apart(*values)
    assert list(map(write, values)) == ["1.20000×10¹⁰", "0.90001×10¹⁰", "0.90002×10¹⁰"]


def test_a_small_spread_shows_far_from_zero():
    assert rounding_within(1e9, 2.5)(1e9 + 0.25) == "1,000,000,000.3"
    assert rounding_within(243112.4, 80000)(243112.4) == "243,112"


def test_a_printed_subtraction_holds():
    for first, second in np.random.default_rng(0).random((200, 2)):
        write = Rounding().subtracting(first, second)
        assert Fraction(write(first)) - Fraction(write(second)) == Fraction(write(first - second))


def test_values_in_full():
    values = [3.0, np.float64(0.1), 7, "1.0", datetime(2024, 1, 2), datetime(2024, 1, 2, 3)]
    texts = ["3", "0.1", "7", "1.0", "2024-01-02", "2024-01-02 03:00:00"]
    assert list(map(exact_text, values)) == texts
