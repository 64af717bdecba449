"""Exercises and their marking, against arithmetic done another way."""

import random
import re
from fractions import Fraction

import pandas as pd
import pytest

from gini_core import GiniError, grow
from gini_core.lessons.answers import TOLERANCE
from gini_core.lessons.exercises import (
    group_exercise,
    rivals_exercise,
    split_exercise,
    threshold_exercise,
)
from gini_core.lessons.marking import answer_numbers, mark
from gini_core.lessons.practice import exercise
from gini_core.lessons.script import load_script
from tests.lessons import by_hand

REPLIES = load_script("marking")


def of_kind(kind):
    tasks = (exercise(seed, number) for seed in range(1, 61) for number in range(1, 9))
    found = [task for task in tasks if task.kind == kind]
    assert len(found) == 120
    return found


def verdict(task, answer):
    result = mark(task, str(answer))
    assert "{{" not in REPLIES.section(result.section, result.numbers)
    return result.section


def splits_of(task):
    return [list(groups.values()) for groups in task.splits.values()]


def check_gini(task, right, mistakes, named=""):
    assert task.answer == right
    for typed in (right, round(right, 2), f"{float(right):.3f}".replace(".", ",")):
        assert verdict(task, f"{named} {typed}") == "Right"
    for typed in (f"{float(right):.1%}", right - TOLERANCE):
        assert verdict(task, f"{named} {typed}") == "Right"
    assert verdict(task, right + TOLERANCE + Fraction(1, 10**6)) == "Near"
    for name, wrong in {"Purity": 1 - right, "One order": right / 2, **mistakes}.items():
        assert verdict(task, wrong) == verdict(task, f"{float(wrong):.3f}") == name


def split_mistakes(groups):
    before = by_hand.gini([sum(counts) for counts in zip(*groups, strict=True)])
    return {"Unweighted": by_hand.unweighted(groups), "Gain": before - by_hand.weighted(groups)}


def test_a_groups_gini():
    for task in of_kind("group"):
        ((counts,),) = splits_of(task)
        check_gini(task, by_hand.gini(counts), {})


def test_a_splits_gini():
    for task in of_kind("split"):
        (groups,) = splits_of(task)
        check_gini(task, by_hand.weighted(groups), split_mistakes(groups))


def test_the_better_of_two_splits():
    winners = set()
    for task in of_kind("rivals"):
        better, worse = sorted(splits_of(task), key=by_hand.weighted)
        mistakes = {**split_mistakes(better), "Worse split": by_hand.weighted(worse)}
        check_gini(task, by_hand.weighted(better), mistakes, named=task.winner)
        assert list(task.splits[task.winner].values()) == better
        assert verdict(task, "split a") == "Name only"
        winners.add(task.winner)
    assert winners == {"Split A", "Split B"}


def test_a_mistake_on_the_losing_split_never_passes():
    asked = 0
    for task in (exercise(seed, 3) for seed in range(1, 200)):
        better, worse = sorted(splits_of(task), key=by_hand.weighted)
        for slip in split_mistakes(worse).values():
            for typed in (str(slip), f"{float(slip):.3f}"):
                assert verdict(task, typed) != "Right"
                asked += verdict(task, typed) == "Which split"
        assert verdict(task, f"{task.winner}: {float(by_hand.weighted(better)):.2f}") == "Right"
    assert asked


def test_the_best_threshold():
    for task in of_kind("threshold"):
        sizes = [size for size, _ in task.rows]
        cuts = {size: by_hand.cut(task.rows, size) for size in range(sizes[0], sizes[-1])}
        scores = {size: by_hand.weighted(groups) for size, groups in cuts.items()}
        for size, score in scores.items():
            assert (verdict(task, size + 0.5) == "Right") == (score == min(scores.values()))
            assert verdict(task, size) == verdict(task, size + 0.5)
        lowest_average = min(map(by_hand.unweighted, cuts.values()))
        for size, score in scores.items():
            if score == max(scores.values()):
                assert verdict(task, size) == "Highest cut"
            elif score > min(scores.values()):
                lured = by_hand.unweighted(cuts[size]) == lowest_average
                assert verdict(task, size) == ("Unweighted cut" if lured else "Other cut")
        assert (verdict(task, sizes[-1]), verdict(task, "0.3")) == ("No cut", "Not a size")
        assert answer_numbers(task)["gini"] == min(scores.values())


def test_a_grgrow_yourself_takes_the_threshold_that_is_marked_right():
    for task in of_kind("threshold")[:20]:
        tree = grow(pd.DataFrame(task.rows, columns=["size", "y"]), "y", ["size"], max_depth=1)
        assert tree.branches[""].condition.value == task.answer


def test_the_first_exercises_are_the_published_groups():
    typed = ("0.32", "0.48", "0.5")
    assert [verdict(exercise(0, n), answer) for n, answer in enumerate(typed, 1)] == ["Right"] * 3
    assert [exercise(0, n).kind for n in range(4, 8)] == ["split", "rivals", "threshold", "group"]


def test_rounded_steps_are_admitted():
    performance = split_exercise(((8, 6), (2, 4)))
    assert [verdict(performance, typed) for typed in ("0.475", "10/21", "0.48")] == ["Right"] * 3
    assert verdict(performance, "0.467") == "Unweighted"
    assert verdict(performance, "47.6") == "Out of range"
    assert verdict(performance, "0.9") == "Wrong"


def test_the_better_split_may_be_named_beside_its_score():
    rivals = exercise(0, 5)
    for letter in "AB":
        expected = "Right" if rivals.winner.endswith(letter) else "Other name"
        for typed in (f"Split {letter} {rivals.answer}", f"{letter.lower()}, {rivals.answer}"):
            assert verdict(rivals, typed) == expected


def test_a_seed_keeps_its_exercises():
    """Teachers have printed these. A change to the generator would orphan their sheets."""
    assert [splits_of(exercise(7, number)) for number in (1, 2, 3)] == [
        [[(8, 3)]],
        [[(8, 4), (3, 0)]],
        [[(3, 2), (6, 2)], [(2, 3), (7, 1)]],
    ]
    assert exercise(7, 4).rows == [
        (5, 0),
        (8, 0),
        (12, 1),
        (15, 0),
        (18, 1),
        (20, 0),
        (21, 1),
        (23, 0),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("0.397", "0,397", ".397", "0·397", "0.397.", "0.3966...", "3.97e-1", "０．３９７"),
        *("48/121", "48 / 121", "48 ÷ 121", "48 out of 121", r"$\frac{48}{121}$", "(48/121)"),
        *("39.7%", " 39,7 % ", "39.7 per cent", "= 0.397", "≈0.397", "~0.4", "about 0.40!"),
        *("48/121 = 0.397", "48/121 ≈ 0.4", "48/121 (0.397)", "0.397 or 39.7%", "0.397 (3 d.p.)"),
        *("Gini = 0.397", "G=0.397", "gini: 0,397", "The Gini impurity is 0.397.", "Gini - 0.397"),
        *("1 - 0.603", "1-0.603=0.397", "1 − (8/11)² − (3/11)²", "1 - (0.727^2 + 0.273^2) = .397"),
        *("G1 = 0.397", "Gini(8, 3) = 0.397", "1. 0.397", "0. 397", "O.397", "0.397 ± 0.005"),
        *("1 - [(8/11)^2 + (3/11)^2]", "0.397 to 3 decimal places", "1-(64+9)/121"),
        *("2 × 8/11 × 3/11", "2(8/11)(3/11)", "2 x 0.727 x 0.273", "1 - 73/121 = 48/121 => 0.397"),
    ],
)
def test_ways_to_write_a_gini(typed):
    assert verdict(group_exercise((8, 3)), typed) == "Right"
    assert verdict(group_exercise((8, 4)), typed) != "Right"


RIVALS = rivals_exercise(((6, 4), (5, 5)), ((9, 1), (2, 8)))  # A scores 0.49, and B 0.25


@pytest.mark.parametrize(
    "typed",
    [
        *("0.25 (B)", "B 0.25", "b,0.25", "B: 1/4", "B=25%", "B - 0.25", "B-0.25", "0,25, split b"),
        *("Split B is better, 0.25", "B (0.25)", "SplitB 0.25", "B, with a weighted Gini of 0.25"),
        *("B is better than A: 0.25", "The better split is B, at ¼.", "B, not A, 0.25"),
        *("B is a better split: 0.25", "B, 0.25 (A is 0.49)", "I got a 0.25 for B", "Gini(B)=.25"),
        *("B wins, 0.25 vs 0.49", "A = 0.49, B = 0.25, so B", "A 0.49, B 0.25. B is better"),
        *("B 0.25 < A 0.49", "A is worse; B has 0.25", "B (0.25) vs A (0.49)", "B: 0.25 < 0.49"),
    ],
)
def test_ways_to_name_the_better_split(typed):
    assert verdict(RIVALS, typed) == "Right"
    other = re.sub(r"(?<![a-su-z])[ABb](?![a-z])", lambda m: "B" if m[0] == "A" else "A", typed)
    assert verdict(RIVALS, other) in ("Other name", "Worse split")


def test_a_split_may_be_named_by_its_place():
    assert verdict(RIVALS, "Split 2, 0.25") == verdict(RIVALS, "the second: 0.25") == "Right"
    assert verdict(RIVALS, "Split 1, 0.25") == "Other name"


def test_both_scores_are_no_choice():
    assert verdict(RIVALS, "A 0.49, B 0.25") == verdict(RIVALS, "0.25 or 0.49") == "Both scores"


SIZES = threshold_exercise([(5, 0), (10, 0), (14, 0), (15, 1), (18, 1), (20, 0), (23, 1)])


@pytest.mark.parametrize(
    "typed",
    [
        *("14", "14.5", "14,5", "14 1/2", "14½", "14 ½", "29/2", "14 and a half", "14.5."),
        *("<= 14", "size ≤ 14", "x<=14.5", "t = 14.5", "size > 14", "at or below 14", "14 or less"),
        *("14,0.214", "[14, 15)", "left <= 14, right > 14"),
        *("size < 15", "size >= 15", "less than 15", "15 > size", "14 < size", "after 14"),
        *("between 14 and 15", "14-15", "14 ≤ t < 15", "(14 + 15)/2 = 14.5", "14.5 (Gini 0.214)"),
    ],
)
def test_ways_to_write_a_threshold(typed):
    assert verdict(SIZES, typed) == "Right"


def test_a_threshold_that_makes_other_groups_is_not_right():
    for typed in ("size < 14", "≤ 15", "size ≥ 14", "between 10 and 14", "15"):
        assert verdict(SIZES, typed) != "Right"
    with pytest.raises(GiniError, match="different groups"):
        mark(SIZES, "between 14 and 18")
    result = mark(SIZES, "23")
    assert "less than 23" in REPLIES.section(result.section, result.numbers)


def test_forgetting_the_sizes_is_named_whichever_split_it_favours():
    assert verdict(exercise(19, 7), "A 0.204") == "Unweighted"
    for task in of_kind("rivals"):
        lured = min(task.splits, key=lambda name: by_hand.unweighted(task.splits[name].values()))
        average = by_hand.unweighted(task.splits[lured].values())
        if abs(average - by_hand.weighted(task.splits[lured].values())) > TOLERANCE:
            assert verdict(task, f"{lured} {average}") == "Unweighted"


@pytest.mark.parametrize(
    "typed",
    [
        *("", "abc", "1/0", "1e999999999", "nan", "0.3.2", "9" * 5000, "²", "0.3 or 0.4"),
        *("1/3 = 0.397", "(" * 30 + "9" + ")²" * 30),
    ],
    ids=lambda typed: typed[:12],
)
def test_nonsense_is_refused(typed):
    with pytest.raises(GiniError) as refusal:
        mark(group_exercise((8, 3)), typed)
    assert len(str(refusal.value)) < 120


def test_any_typing_is_marked_or_refused():
    rng, outcomes = random.Random(0), set()
    for _ in range(3000):
        typed = "".join(rng.choices("0123456789.,/%- =aB()²½<e*", k=rng.randint(0, 8)))
        try:
            outcomes.add(verdict(exercise(3, rng.randint(1, 4)), typed))
        except GiniError:
            outcomes.add("refused")
    assert {"refused", "Right", "Wrong", "No cut"} <= outcomes
