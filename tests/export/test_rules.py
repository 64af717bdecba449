import re

import pandas as pd
import pytest

from gini_core import to_rules
from tests.export.cases import awkward, messy, plain


def holds(words, row):
    """Read a condition as a person would."""
    name = re.search(r"few|fine|wild|day|flag|kind", words)[0]
    value = row[name]
    if pd.isna(value):
        return "blank" in words.replace("not blank", "")
    if value == "never seen":
        return "unseen" in words
    if " is " in words:
        return "not blank" in words or str(value) in re.findall(r"\w+", words)[2:]
    parse = pd.Timestamp if name == "day" else float
    pattern = rf"(?:(.+) < )?{name} ([≤>]) (.+?)(?: \(or blank\))?"
    low, sign, bound = re.fullmatch(pattern, words).groups()
    return (not low or parse(low) < value) and (value <= parse(bound)) == (sign == "≤")


@pytest.mark.parametrize("seed", range(6))
def test_each_row_meets_its_own_leaf_s_rule_and_no_other(seed):
    tree, rows = messy(seed)
    rows = rows[:100]
    rules = {
        re.search(r"leaf (\w+)", rule)[1]: re.findall(r"^  (?:if|and) +(.+)", rule, re.M)
        for rule in to_rules(tree).split("\n\n")
    }
    for row, leaf in zip(rows.to_dict("records"), tree.apply(rows), strict=True):
        assert [at for at, rule in rules.items() if all(holds(w, row) for w in rule)] == [leaf]


def test_repeated_conditions_merge():
    rules = to_rules(plain([2, 4, 6, 8], list("abba"))[0])
    assert "2 rows, 100% pure\n  if   3 < x ≤ 7 (or blank)\n  then y is b\n" in rules


def test_a_lone_root_and_a_tie():
    rules = to_rules(plain([1, 1], ["b", "a"])[0])
    assert rules == "Rule 1: leaf at the root, 2 rows, 50.0% pure, a tie\n  always y is a\n"


def test_no_text_can_start_a_line_or_reach_the_terminal():
    for line in to_rules(awkward()[0]).split("\n"):
        assert line.isprintable() and re.match(r"Rule |  (if|and|then) |$", line)
