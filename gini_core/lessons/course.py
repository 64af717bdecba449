"""The order of the lessons. A key names a lesson's link and its file in text/."""

import re
from typing import NamedTuple

PARTS = {
    "Mixed and pure groups": ("groups", "pairs", "simulation", "maximum"),
    "Scoring a split": ("calculator", "weights"),
    "Choosing among categories": ("categories", "groupings"),
    "Trying every threshold": ("thresholds", "guess", "grid"),
    "Repeat until pure": ("growing", "depth"),
    "Where Gini stops": ("entropy", "amounts", "xor"),
}
LESSONS = tuple(key for keys in PARTS.values() for key in keys)
ORDER = (*LESSONS, "practice", "grow", "worksheet")
TABLE_SHEET = "worksheet-table"  # the link of Worksheets with "A table" chosen
LAST_EXERCISE = 999_999


class Place(NamedTuple):
    key: str
    exercise: int = 1

    @property
    def link(self) -> str:
        return self.key if self.exercise == 1 else f"{self.key}-{self.exercise}"


def find(link: str | None) -> Place | None:
    """The place that a link names, such as `pairs` or `practice-12`, if there is one."""
    if link is None or link in ORDER:
        return Place(link or ORDER[0])
    if link == TABLE_SHEET:
        return Place("worksheet")
    numbered = re.fullmatch(r"practice-([1-9][0-9]{0,5})", link)
    return Place("practice", int(numbered[1])) if numbered else None


def neighbours(key: str) -> tuple[str | None, str | None]:
    padded = (None, *ORDER, None)
    at = padded.index(key)
    return padded[at - 1], padded[at + 1]


def whereabouts(key: str) -> str:
    for title, keys in PARTS.items():
        if key in keys:
            return f"Lesson {LESSONS.index(key) + 1} of {len(LESSONS)} · {title}"
    return "For teachers" if key == "worksheet" else "On your own"
