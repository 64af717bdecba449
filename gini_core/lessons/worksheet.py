"""A seed's first exercises as a page to print, and its answer key as another."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

from gini_core.draw.palette import class_symbol
from gini_core.lessons.answers import TOLERANCE
from gini_core.lessons.exercises import Exercise
from gini_core.lessons.marking import answer_numbers
from gini_core.lessons.practice import exercise
from gini_core.lessons.script import Numbers, Script, decimal, load_script

EXERCISES = 8

Table = tuple[Sequence[str], Sequence[Sequence[str]]]


def worksheet(seed: int) -> str:
    script = load_script("exercises")
    blanks = '<p class="room"></p><p class="blank">Answer</p>'
    tasks = [_task(script, each) + blanks for each in sheet_exercises(seed)]
    opening = '<p class="blank">Name</p>' + _paragraph(script, "Sheet", {"tolerance": TOLERANCE})
    return _document(f"{script.title}: set {seed}", opening, tasks)


def answer_key(seed: int) -> str:
    script = load_script("exercises")
    answers = [_task(script, each) + _solution(script, each) for each in sheet_exercises(seed)]
    opening = _paragraph(script, "Key", {"tolerance": TOLERANCE})
    return _document(f"{script.title}: answer key to set {seed}", opening, answers)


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
    header, rows = given_table(task)
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += [f"<th>{name}</th>" + "".join(f"<td>{n}</td>" for n in rest) for name, *rest in rows]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"{_paragraph(script, f'Ask: {task.kind}', {})}<table>{table}</table>"


def _solution(script: Script, task: Exercise) -> str:
    steps = "".join(
        f"<dt>{html.escape(label)}</dt><dd>{html.escape(line.text)}</dd>"
        for label, line in task.working
    )
    slips = "; ".join(
        f"{' or '.join(map(decimal, wrong))} ({name.lower()})"
        for name, values in task.mistakes.items()
        if (wrong := sorted(set(values) - {task.answer}))
    )
    answer = _paragraph(script, f"Answer: {task.kind}", answer_numbers(task))
    return f'<dl>{steps}</dl>{answer}<p class="slips">Usual mistakes: {slips}.</p>'


def _document(title: str, opening: str, entries: Sequence[str]) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    items = "\n".join(f"<li>{entry}</li>" for entry in entries)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>\n{style}</style>\n"
        f"<h1>{html.escape(title)}</h1>\n{opening}\n<ol>\n{items}\n</ol>\n</html>\n"
    )
