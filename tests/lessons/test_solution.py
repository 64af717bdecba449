"""The worked solution, read back as a teacher would read it."""

import html
import math
import random
import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from statistics import pvariance

import pandas as pd
import pytest

from gini_core import Cut, GiniError, cut_into_ranges, grow
from gini_core.lessons.solution import to_solution
from tests.lessons import by_hand

ROOT = Path(__file__).parents[2]
LOANS, CRICKET, TUMOURS = (
    pd.read_csv(ROOT / "data" / f"{name}.csv") for name in ("loans", "cricket", "tumours")
)
HAN, CARS = (
    pd.read_csv(ROOT / "tests" / "fixtures" / f"{name}.csv")
    for name in ("han_allelectronics", "tan_car_type")
)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def solved(frame, **settings):
    """Each node's markup."""
    tree = grow(frame, frame.columns[-1], **settings)
    return re.findall(r"<section.*?</section>", to_solution(tree, frame), re.S)


def cuts(node):
    """By the words of its left side: a cut's left, right and weighted impurity, and its text."""
    found = {}
    for feature, body in (
        (words(re.search("<th>.*?</th>", table)[0]), body)
        for table in re.findall(r'<table class="working cuts">.*?</table>', node)
        for body in re.findall(r"<tbody.*?</tbody>", table)
    ):
        results = [
            Fraction(words(cell).split()[-1].replace(",", ""))
            for cell in re.findall(r'"result">(.*?)<', body)
        ]
        left = words(re.search("<th>.*?</th>", body)[0])
        found[f"{feature} {left}"] = (*map(float, results), words(body))
    return found


def score(node, cut):
    return cuts(node)[cut][-2]


def test_kalfons_four_groups():
    first, second = "A" * 9 + "B" * 2 + "A" + "B" * 8, "C" * 6 + "D" * 5 + "C" * 4 + "D" * 5
    frame = pd.DataFrame({"one": [*first], "two": [*second], "y": [*"m" * 11, *"b" * 9]})
    root = cuts(solved(frame)[0])
    assert root["one is A"][:3] == (0.18, 0.32, 0.25)
    assert root["two is C"][:3] == (0.48, 0.5, 0.49)


def test_kalfons_tumours_are_summarised():
    root = solved(TUMOURS, max_depth=1)[0]
    assert score(root, "perimeter_mean ≤ 96.7066") == 0.152192
    assert score(root, "area_mean ≤ 903.23") == 0.162897
    assert len(cuts(root)) == 10 and "The other 134 score from" in words(root)
    for feature, threshold, gini in [
        ("area_mean", 885.7, 0.165121),
        ("perimeter_mean", 96.6, 0.152192),
    ]:
        root = solved(TUMOURS, max_depth=1, forced={"": Cut(feature, threshold)})[0]
        *_, weighted, text = cuts(root)[f"{feature} ≤ {threshold}"]
        assert weighted == gini and "forced" in text


def test_the_cricket_students():
    root = cuts(solved(CRICKET)[0])
    *numbers, text = root["performance is above average"]
    assert numbers == pytest.approx([0.4898, 0.4444, 0.4762], abs=5e-5) and "= 10/21" in text
    assert root["class is IX"][:3] == (0.32, 0.32, 0.32) and "chosen" in root["class is IX"][3]


def test_tans_loans_and_their_tie():
    root = solved(LOANS)[0]
    published = {65: 0.4, 72.5: 0.375, 80: 0.343, 87.5: 0.417, 92.5: 0.4, 97.5: 0.3}
    for threshold, gini in {**published, 110: 0.343, 122.5: 0.375, 172.5: 0.4}.items():
        assert round(score(root, f"annual_income_k ≤ {threshold}"), 3) == gini
    assert score(root, "marital_status is Married") == 0.3
    assert "▸ chosen" in cuts(root)["marital_status is Married"][3]
    assert "▸ tie" in cuts(root)["annual_income_k ≤ 97.5"][3]
    assert "a tie goes to the earlier column" in words(root)


def test_tans_car_types():
    root = solved(CARS)[0]
    found = [score(root, f"car_type is {level}") for level in ("Sports", "Luxury", "Family")]
    assert found == [0.166667, 0.3125, 0.46875]


def test_hans_customers():
    root = solved(HAN)[0]
    assert "= 45/98 ≈ 0.459184" in words(root)
    published = {
        "income is high": 0.442857,
        "income is low": 0.45,
        "income is medium": 0.458333,
        "student is no": 0.367347,
        "credit_rating is excellent": 0.428571,
        "age is middle_aged": 0.357143,
    }
    assert {cut: score(root, cut) for cut in published} == published
    assert "▸ chosen" in cuts(root)["age is middle_aged"][3]


def test_a_branch_for_each_level_gives_the_textbooks_gain():
    """Han's age has the counts of Outlook."""
    root = words(solved(HAN, criterion="entropy")[0])
    assert "information gain of 0.247" in root and "gain 0.246750" in root
    assert "0.940 − 0.694 = 0.246" in root
    assert "its best information gain is 0.226" in root and "always cuts in two" in root


def entropy(labels):
    return -sum(
        labels.count(c) / len(labels) * math.log2(labels.count(c) / len(labels))
        for c in set(labels)
    )


MEASURES = {
    "gini": lambda labels: by_hand.gini([labels.count(c) for c in set(labels)]),
    "entropy": entropy,
    "variance": pvariance,
}


@pytest.mark.parametrize("role", [None, "counts", "weights"])
@pytest.mark.parametrize("criterion", MEASURES)
def test_every_candidate_of_every_node_against_a_plain_loop(criterion, role):
    rng = random.Random(f"{criterion}{role}")
    rows = [
        (rng.randint(1, 6), rng.choice("pqrs"), rng.randint(1, 3) if role else 1, rng.randint(0, 2))
        for _ in range(14)
    ]
    frame = pd.DataFrame(rows, columns=["x", "kind", "n", "y"])
    if role == "weights":
        frame["n"] /= 4
    settings = {"features": ["x", "kind"], "criterion": criterion, "max_depth": 3}
    branches = [
        node
        for node in solved(frame, **settings, **({role: "n"} if role else {}))
        if "<tbody" in node
    ]
    assert len(branches) > 2
    for node in branches:
        here = [rows[int(n) - 1] for n in re.findall(r"<tr><th>(\d+)</th>", node)] or rows
        levels = sorted({row[1] for row in here})
        lefts = [
            [row for row in here if row[0] <= x] for x in sorted({row[0] for row in here})[:-1]
        ]
        for size in range(1, len(levels)):
            groups = combinations(levels[1:], size)
            lefts += [[row for row in here if row[1] in group] for group in groups]
        expected = []
        for left in lefts:
            sides = [
                [y for *_, n, y in side for _ in range(n)]
                for side in (left, [r for r in here if r not in left])
            ]
            total = sum(len(side) * MEASURES[criterion](side) for side in sides)
            expected.append(float(total / sum(map(len, sides))))
        printed = [found[2] for cut, found in cuts(node).items() if "A branch" not in cut]
        assert sorted(printed) == pytest.approx(sorted(expected), abs=1e-6)
        (chosen,) = (found[2] for found in cuts(node).values() if "▸ chosen" in found[-1])
        assert chosen == min(printed)


def test_each_leaf_says_why_it_stops_and_the_tree_is_drawn():
    tree = grow(HAN, "buys_computer", max_depth=2)
    page = to_solution(tree, HAN)
    assert words(page).count("It stops because") == len(tree.leaves)
    assert "it is pure" in page and "max depth of 2" in page and page.count("<svg") == 1
    assert not re.search(r"src=|href=|<script|@import", page)


def test_the_worksheet_has_the_table_and_rules_but_no_answers():
    tree = grow(LOANS, "defaulted", min_leaf=2, forced={"": Cut("annual_income_k", 110)})
    sheet, solution = (to_solution(tree, LOANS, worksheet=each) for each in (True, False))
    assert re.search("<table.*?</table>", sheet)[0] in solution
    text = words(sheet.partition("</style>")[2])
    assert "At the root, ask whether annual_income_k ≤ 110" in text and "leave 2 rows" in text
    assert not re.search(r"[=≈]|0\.\d", text) and "<svg" not in sheet


def test_blanks_dates_ranges_and_markup_stay_as_they_are():
    frame = pd.DataFrame(
        {
            "<i>x</i>": [1, 2, None, 4, 5, None, 7, 8],
            "day": pd.date_range("2024-01-01", periods=8),
            7: ["<script>", "a", None, "b"] * 2,
            "<b>y": [1.5, 9.25, 3.5, 8.5, 2.25, 7.5, None, 4.75],
        },
        index=[*"abcdefgh"],
    )
    ranged = frame.assign(**{"<b>y": cut_into_ranges(frame["<b>y"], 2)})
    for grown_on in (frame, ranged):
        criterion = "variance" if grown_on is frame else "gini"
        tree = grow(grown_on, "<b>y", ["<i>x</i>", "day", "7"], criterion=criterion)
        page = to_solution(tree, frame)
        assert not re.search("<(i|b|script)>", page)
        assert "<i>x</i> ≤ 1.5 or blank" in " ".join(cuts(page)) and "Not listed: 1 row" in page
        assert "<td>2024-01-08</td>" in page


def test_what_cannot_be_worked_by_hand_is_refused():
    with pytest.raises(GiniError, match="280 rows, and the limit for working by hand is 200"):
        to_solution(grow(TUMOURS, "diagnosis"), pd.concat([TUMOURS] * 2))
    stripes = pd.DataFrame({"x": range(40), "y": [*"ab"] * 20})
    with pytest.raises(GiniError, match=r"40 leaves.*Lower the max depth"):
        to_solution(grow(stripes, "y", ["x"]), stripes)
    with pytest.raises(GiniError, match="does not match"):
        to_solution(grow(LOANS, "defaulted"), LOANS.iloc[:-1])
