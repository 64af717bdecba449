"""A lesson's words: a Markdown file in text/, with computed numbers put in its placeholders."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from gini_core.errors import GiniError
from gini_core.lessons.counts import read_groups
from gini_core.model.impurity import exact_split_gini
from gini_core.numerals import Rounding
from gini_core.wording import listed

FOLDER = Path(__file__).parent / "text"
OPENING = ""  # the section between the title and the first subheading

Numbers = Mapping[str, str | int | float | Fraction]


class Choice(NamedTuple):
    label: str
    right: bool
    reply: str


class Question(NamedTuple):
    prompt: str
    choices: list[Choice]


@dataclass(frozen=True)
class Script:
    file: str
    title: str
    sections: Mapping[str, str]

    def section(self, name: str, numbers: Numbers) -> str:
        if name not in self.sections:
            raise GiniError(f'{self.file} needs a section headed "## {name}". Add it back.')
        return re.sub(
            r"\{\{\s*([^{}]*?)\s*\}\}",
            lambda found: self._fill(found[1], numbers),
            self.sections[name],
        )

    def question(self, numbers: Numbers) -> Question | None:
        if "Question" not in self.sections:
            return None
        prompt, *rest = re.split(r"^- \[([ xX])\] ", self.section("Question", numbers), flags=re.M)
        choices = []
        for mark, body in zip(rest[::2], rest[1::2], strict=True):
            label, _, reply = body.partition("\n")
            choices.append(Choice(label.strip(), mark != " ", " ".join(reply.split())))
        if not any(choice.right for choice in choices):
            raise GiniError(
                f'The question in {self.file} has no right answer. Start one with "- [x] ".'
            )
        return Question(" ".join(prompt.split()), choices)

    def _fill(self, name: str, numbers: Numbers) -> str:
        if name.startswith("gini "):
            where = f"{self.file}, {{{{{name}}}}}"
            return decimal(exact_split_gini(read_groups(name.removeprefix("gini "), where)))
        if name not in numbers:
            known = listed([*numbers, "counts, as in {{gini 9 1}}"], most=30)
            raise GiniError(f"{self.file} asks for {{{{{name}}}}}. Here it can use {known}.")
        value = numbers[name]
        if isinstance(value, str):
            return value
        return f"{value:,}" if isinstance(value, int) else decimal(value)


def load_script(key: str) -> Script:
    """Read afresh each time, so that an edit shows without a restart."""
    file = f"{key}.md"
    try:
        text = (FOLDER / file).read_text("utf-8-sig")
    except (OSError, UnicodeError):
        raise GiniError(
            f"{file} cannot be read. Save it as UTF-8 with the other lessons."
        ) from None
    head, *rest = re.split(r"^## +(.+?) *$", text.strip(), flags=re.M)
    title, _, opening = head.partition("\n")
    if not title.startswith("# "):
        raise GiniError(f'{file} must begin with a title, such as "# Mixed groups".')
    bodies = map(str.strip, [opening, *rest[1::2]])
    return Script(file, title[2:].strip(), dict(zip([OPENING, *rest[::2]], bodies, strict=True)))


def decimal(value: Fraction | float, places: int = 3) -> str:
    """Without trailing zeros where it is exact: 0.18, but 0.490 for 24/49."""
    write = Rounding(places)
    return write(value, trim=float(write.rounded(value)) == float(value))
