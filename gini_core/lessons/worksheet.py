"""A seed's first exercises as a page to print, and its answer key as another."""

import html
import re
from collections.abc import Sequence

from gini_core.draw.palette import class_symbol
from gini_core.lessons import paper
from gini_core.lessons.answers import TOLERANCE
from gini_core.lessons.exercises import Exercise
from gini_core.lessons.marking import answer_numbers
from gini_core.lessons.practice import exercise
from gini_core.lessons.script import Numbers, Script, decimal, load_script

EXERCISES = 8

Table = tuple[Sequence[str], Sequence[Sequence[str]]]


def worksheet(seed: int) -> str:
    script = load_script("exercises")
    tasks = [_task(script, each) + _room(each) for each in sheet_exercises(seed)]
    opening = paper.NAME_LINE + _paragraph(script, "Sheet", {"tolerance": TOLERANCE})
    return paper.document(f"{script.title}: set {seed}", [opening, _numbered(tasks)])


def answer_key(seed: int) -> str:
    script = load_script("exercises")
    answers = [_task(script, each) + _solution(script, each) for each in sheet_exercises(seed)]
    opening = _paragraph(script, "Key", {"tolerance": TOLERANCE})
    return paper.document(
        f"{script.title}: answer key to set {seed}", [opening, _numbered(answers)]
    )


def sheet_exercises(seed: int) -> list[Exercise]:
    return [exercise(seed, number) for number in range(1, EXERCISES + 1)]


def given_table(task: Exercise) -> Table:
    """What an exercise gives, as a header and rows."""
    if task.rows:
        sizes, labels = zip(*task.rows, strict=True)
        return ["Size", *map(str, sizes)], [["Class", *map(class_symbol, labels)]]
    header = ["", *(f"{class_symbol(code)} {name}" for code, name in enumerate(task.classes))]
    return header, [
        [f"{split}, {name.lower()}" if split else name, *map(str, counts)]
        for split, groups in task.splits.items()
        for name, counts in groups.items()
    ]


def _paragraph(script: Script, section: str, numbers: Numbers) -> str:
    """Of Markdown, a sheet knows only **bold**."""
    text = html.escape(" ".join(script.section(section, numbers).split()))
    return "<p>" + re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", text) + "</p>"


def _task(script: Script, task: Exercise) -> str:
    return _paragraph(script, f"Ask: {task.kind}", {}) + paper.table(*given_table(task))


def _room(task: Exercise) -> str:
    """A line for each line of the key, and for a threshold a table with a row for each gap."""
    if task.kind == "threshold":
        header = ["Threshold", "Left: counts and Gini", "Right: counts and Gini", "Weighted Gini"]
        room = paper.table(header, [[""] * len(header)] * len(task.working), "ruled")
    else:
        room = paper.room(len(task.working))
    return f'{room}<p class="blank">Answer</p>'


def _solution(script: Script, task: Exercise) -> str:
    slips = "; ".join(
        f"{' or '.join(map(decimal, wrong))} ({name.lower()})"
        for name, values in task.mistakes.items()
        if (wrong := sorted(set(values) - {task.answer}))
    )
    answer = _paragraph(script, f"Answer: {task.kind}", answer_numbers(task))
    return (
        paper.working(task.working) + answer + paper.text("p", f"Usual mistakes: {slips}.", "soft")
    )


def _numbered(entries: Sequence[str]) -> str:
    items = "\n".join(f"<li>{entry}</li>" for entry in entries)
    return f"<ol>\n{items}\n</ol>"
