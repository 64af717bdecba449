import random
import re
from fractions import Fraction

import pytest

from gini_core import GiniError
from gini_core.lessons import split_scores
from gini_core.lessons.counts import read_groups, write_groups
from gini_core.lessons.examples import RIVALS
from tests.lessons import by_hand


@pytest.mark.parametrize(
    "typed",
    [
        "9 1\n2 8",
        "9,1;2,8",
        "9\t1\r\n2\t8\r\n",
        "(9, 1), (2, 8)",
        "[[9,1],[2,8]]",
        "1. 9 1\n2. 2 8",
        "1) 9 1\n2) 2 8",
        "(1) 9, 1\n(2) 2, 8.",
        "1. (9, 1); 2. (2, 8).",
        "Left: 9 1\nGroup 2: 2 8",
        "[[9. 1.]\n [2. 8.]]",
        "9;1\n2;8",
        "9,1,\n2,8",
        "9 1,\n2 8",
        "\t9\t1\t\n\t2\t8\t",
        "\n 9.0  1\n\n2 8 ",
    ],
)
def test_ways_to_write_counts(typed):
    assert read_groups(typed, "Split 1") == ((9, 1), (2, 8))


@pytest.mark.parametrize("separator", [",", ", ", "\t", ";"])
def test_an_empty_cell_is_a_class_with_no_items(separator):
    typed = "5,,3\n,4,2\n1,1,".replace(",", separator)
    assert read_groups(typed, "") == ((5, 0, 3), (0, 4, 2), (1, 1, 0))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9 1\n2 -8", 'Split 1, group 2: "-8" is negative'),
        ("9 1.5", '"1.5" is not a whole number'),
        ("1/2 1/2", '"1/2" is not a whole number'),
        ("1.000 200", '"1.000" is not a whole number'),
        ("9 1\n0 0", "group 2 is all zeros"),
        (" ", "has no counts"),
        ("9 1\n2 8 3", "group 2 has 3 counts, but group 1 has 2"),
        ("9\n1", "one count per group"),
        ("nine 1", '"nine" is not a count'),
        ("1e9 1", '"1e9" is not a count'),
        ("2,5 3", "can be read in two ways"),
        ("9 1, 2 8", "can be read in two ways"),
        ("1 200\t300", "can be read in two ways"),
        ("1,200\t300", "can be read in two ways"),
        ("3. 9 1", "a count or the number of the line"),
        ("1,000", "can be read in two ways"),
        ("9" * 5000 + " 1", "too large"),
        ("1 " * 121, "121 counts, and the limit is 120"),
        ("1 1\n" * 61, "122 counts"),
        ("1 " * 10**6, "the limit is 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_nonsense_gets_a_reason(typed, message):
    with pytest.raises(GiniError, match=re.escape(message)):
        read_groups(typed, "Split 1")


def test_any_number_of_groups_and_classes():
    rng = random.Random(1)
    for _ in range(100):
        classes = rng.randint(2, 5)
        groups = tuple(
            (rng.randint(1, 6), *(rng.randint(0, 6) for _ in range(classes - 1)))
            for _ in range(rng.randint(2, 5))
        )
        assert read_groups(write_groups(groups), "") == groups
        lines = dict(split_scores.working(groups, with_gain=True))
        printed = Fraction(lines["Weighted by size"].text.split()[-1])
        assert abs(printed - by_hand.weighted(groups)) <= Fraction(1, 2 * 10**6)
        assert split_scores.plain_average(groups) == by_hand.unweighted(groups)


def test_the_winner_is_named():
    section, numbers = split_scores.verdict(RIVALS)
    assert (section, numbers["winner"]) == ("Winner", "Split 1")
    assert (numbers["low"], numbers["high"]) == ("0.25", "0.49")


def test_splits_of_different_items_have_no_winner():
    verdict = split_scores.verdict({"a": ((9, 1), (2, 8)), "b": ((9, 1), (2, 9))})
    assert verdict == ("Not rivals", {"first": "11 + 9", "second": "11 + 10"})


def test_a_tie_is_exact_and_a_near_tie_shows_its_difference():
    assert split_scores.verdict({"a": ((1, 2), (3, 0)), "b": ((3, 0), (1, 2))})[0] == "Tie"
    section, numbers = split_scores.verdict(
        {"a": ((500, 500), (500, 500)), "b": ((501, 499), (499, 501))}
    )
    assert (section, numbers["winner"], numbers["low"]) == ("Winner", "b", "0.499998")
