"""Marked exercises."""

from collections.abc import Callable, Hashable

import streamlit as st

from gini_core.dashboard.pages.learn.contents import go
from gini_core.dashboard.pages.learn.narrator import Narrator, cards, lines, picture
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import LARGEST_NUMBER
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.lessons import course
from gini_core.lessons.answers import LONGEST_ANSWER, TOLERANCE
from gini_core.lessons.charts.shapes import sized_shapes
from gini_core.lessons.exercises import Exercise
from gini_core.lessons.marking import answer_numbers, mark
from gini_core.lessons.practice import FIRST_SEED, exercise
from gini_core.lessons.script import load_script

HINT, SOLUTION = 1, 2  # how much help has been asked for
_REFUSED = "refused-seed"


def exercises(narrator: Narrator) -> None:
    narrator.know({"tolerance": TOLERANCE})
    place = course.find(current.view().lesson)
    number = place.exercise if place else 1
    with st.container(horizontal=True):
        if (seed := seed_box()) is None:
            return
        chosen = current.bound("exercise", number, _open_exercise)
        st.number_input("Exercise", 1, course.LAST_EXERCISE, width=140, **chosen)
    task, words = exercise(seed, number), load_script("exercises")
    st.container(key="task").markdown(words.section(f"Ask: {task.kind}", {}))
    with st.container():
        _given(task)
    _marking(task, f"{seed}-{number}")

    with st.container(horizontal=True):
        asked = help_button(lambda: (st.session_state["seed"], st.session_state["exercise"]))
        st.button("Next exercise", on_click=_next, disabled=number == course.LAST_EXERCISE)
    if asked >= HINT:
        st.info(words.section(f"Hint: {task.kind}", {}))
    if asked >= SOLUTION:
        with st.container(gap="xsmall"):
            lines(task.working)
        st.container(key="result").markdown(_answer(task))


def seed_box() -> int | None:
    """None while the box holds no seed.

    Given limits, the box itself would show one number and let the buttons use another.
    """

    def choose(typed: int) -> None:
        st.session_state[_REFUSED] = None if 0 <= typed <= LARGEST_NUMBER else typed
        if st.session_state[_REFUSED] is None:
            current.change(seed=typed)

    seed, refused = current.view().seed or FIRST_SEED, st.session_state.get(_REFUSED)
    st.number_input("Seed", step=1, width=140, **current.bound("seed", refused or seed, choose))
    if refused:
        show.refusal(GiniError(f"A seed runs from 0 to {LARGEST_NUMBER:,}."))
        return None
    return seed


def help_button(subject: Callable[[], Hashable]) -> int:
    """How much help has been asked for. `subject` names the exercise, as of the moment asked."""

    def asked() -> int:
        # Only the open exercise's help is kept, so a long session does not grow.
        helped_with, level = st.session_state.get("help", (None, 0))
        return int(level) if helped_with == subject() else 0

    def help_more() -> None:
        st.session_state["help"] = (subject(), (asked() + 1) % (SOLUTION + 1))

    label = ("Give me a hint", "Show the solution", "Hide the solution")[asked()]
    st.button(label, "more-help", on_click=help_more)
    return asked()


def _next() -> None:
    # The box may have been typed in just now, and its own callback may come before or after this.
    st.session_state["exercise"] = min(st.session_state["exercise"] + 1, course.LAST_EXERCISE)
    _open_exercise(st.session_state["exercise"])


def _open_exercise(number: int) -> None:
    go(course.Place("practice", number).link)


def _given(task: Exercise) -> None:
    if task.rows:
        picture(sized_shapes(task.rows))
    for split, groups in task.splits.items():
        named = {f"{split}, {name.lower()}" if split else name: n for name, n in groups.items()}
        cards(named, scored=False)


def _marking(task: Exercise, name: str) -> None:
    with (
        st.form(f"attempt-{name}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        typed = st.text_input(
            "Your answer", key=f"typed-{name}", max_chars=LONGEST_ANSWER, autocomplete="off"
        )
        checked = st.form_submit_button("Check", type="primary")
    # A place of its own keeps the buttons below from being redrawn, and losing the focus.
    with st.container(key="mark"):
        if typed or checked:
            _reply(task, typed)


def _reply(task: Exercise, typed: str) -> None:
    try:
        result = mark(task, typed)
    except GiniError as refusal:
        show.refusal(refusal)
        return
    reply = load_script("marking").section(result.section, result.numbers)
    if result.right:
        st.success(f"{reply} {_answer(task)}")
    else:
        st.warning(reply)


def _answer(task: Exercise) -> str:
    return load_script("exercises").section(f"Answer: {task.kind}", answer_numbers(task))
