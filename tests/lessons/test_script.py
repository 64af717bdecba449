"""Lesson files as a teacher might edit them."""

from fractions import Fraction

import pytest

from gini_core import GiniError
from gini_core.lessons import course, script
from gini_core.lessons.script import OPENING, load_script


@pytest.fixture
def edited(tmp_path, monkeypatch):
    monkeypatch.setattr(script, "FOLDER", tmp_path)

    def write(text):
        (tmp_path / "mine.md").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_script("mine")

    return write


def test_placeholders_are_computed_and_latex_is_left_alone(edited):
    mine = edited("\ufeff# Title\r\n\r\n{{ rows }}, {{g}}, {{gini 8 6; 2 4}}, $\\frac{1}{k}$")
    filled = mine.section(OPENING, {"rows": 1309, "g": Fraction(9, 50)})
    assert (mine.title, filled) == ("Title", "1,309, 0.18, 0.476, $\\frac{1}{k}$")


def test_a_question(edited):
    mine = edited(
        "# T\n## Question\nWhich?\n- [ ] One\n  No,\n  sorry.\n- [x] {{gini 5 5}}\n  Yes."
    )
    assert mine.question({}) == ("Which?", [("One", False, "No, sorry."), ("0.5", True, "Yes.")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("No title", "must begin with a title"),
        (b"# Caf\xe9", "Save it as UTF-8"),
        ("# T\n## Result\n{{rws}}", "asks for {{rws}}. Here it can use rows"),
        ("# T\n## Result\n{{gini 9 -1}}", "is negative"),
        ("# T\n## Results\n", 'needs a section headed "## Result"'),
        ("# T\n## Result\n## Question\nWhich?\n- [ ] One", "has no right answer"),
    ],
)
def test_a_slip_names_its_file(edited, text, message):
    with pytest.raises(GiniError) as refusal:
        mine = edited(text)
        mine.section("Result", {"rows": 1})
        mine.question({})
    assert "mine.md" in str(refusal.value) and message in str(refusal.value)


def test_places_in_the_course():
    assert course.find(None) == course.find("groups") == ("groups", 1)
    assert course.find("practice-12").link == "practice-12"
    assert [course.find(link) for link in ("nope", "practice-0", "practice-1000000")] == [None] * 3
