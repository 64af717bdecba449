"""Exercises and their marking, against arithmetic done another way."""

import random
from fractions import Fraction

import pandas as pd
import pytest

from gini_core import GiniError, grow
from gini_core.lessons.exercises import split_exercise
from gini_core.lessons.marking import TOLERANCE, answer_numbers, mark, read_answer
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
    assert result.right == (result.section == "Right")
    return result.section


def splits_of(task):
    return [list(groups.values()) for groups in task.splits.values()]


def check_gini(task, right, mistakes):
    assert task.answer == right
    for typed in (right, round(right, 2), f"{float(right):.3f}".replace(".", ",")):
        assert verdict(task, typed) == "Right"
    assert verdict(task, f"{float(right):.1%}") == verdict(task, right - TOLERANCE) == "Right"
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
        check_gini(task, by_hand.weighted(better), mistakes)
        assert list(task.splits[task.winner].values()) == better
        assert verdict(task, "split a") == "Name only"
        winners.add(task.winner)
    assert winners == {"Split A", "Split B"}


def test_the_best_threshold():
    for task in of_kind("threshold"):
        sizes = [size for size, _ in task.rows]
        cuts = {size: by_hand.cut(task.rows, size) for size in range(sizes[0], sizes[-1])}
        scores = {size: by_hand.weighted(groups) for size, groups in cuts.items()}
        for size, score in scores.items():
            assert (verdict(task, size + 0.5) == "Right") == (score == min(scores.values()))
            assert verdict(task, size) == verdict(task, size + 0.5)
        assert verdict(task, max(scores, key=scores.get)) == "Highest cut"
        lured = min(cuts, key=lambda size: by_hand.unweighted(cuts[size]))
        assert verdict(task, lured) == "Unweighted cut"
        assert verdict(task, sizes[-1]) == verdict(task, "0.3") == "No cut"
        assert answer_numbers(task)["gini"] == min(scores.values())


def test_a_grown_tree_takes_the_threshold_that_is_marked_right():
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
    ["0.32", "0,32", "8/25", "32%", " 32 % ", ".32", "32,0%", "8 / 25", "= 0.320", "3.2/10"],
)
def test_ways_to_write_an_answer(typed):
    assert read_answer(typed) == Fraction(8, 25)


@pytest.mark.parametrize(
    "typed", ["", "abc", "1/0", "1e999999999", "nan", "0.3.2", "1/2/3", "9" * 5000, "²", "1/2%"]
)
def test_nonsense_is_refused(typed):
    with pytest.raises(GiniError) as refusal:
        read_answer(typed)
    assert len(str(refusal.value)) < 120


def test_any_typing_is_marked_or_refused():
    rng, outcomes = random.Random(0), set()
    for _ in range(3000):
        typed = "".join(rng.choices("0123456789.,/%- =aB", k=rng.randint(0, 5)))
        try:
            outcomes.add(verdict(exercise(3, rng.randint(1, 4)), typed))
        except GiniError:
            outcomes.add("refused")
    assert {"refused", "Right", "Wrong", "No cut"} <= outcomes
