"""Scoring a split."""

import streamlit as st

from gini_core.dashboard.pages.learn.narrator import Narrator, cards, lines
from gini_core.dashboard.widgets import show
from gini_core.errors import GiniError
from gini_core.lessons import split_scores
from gini_core.lessons.counts import Groups, read_groups, write_groups
from gini_core.lessons.examples import EVEN_SPLIT, RIVALS, peeled
from gini_core.model.impurity import exact_split_gini
from gini_core.wording import fixed


def calculator(narrator: Narrator) -> None:
    splits: dict[str, Groups] = {}
    refused = False
    with st.form("counts", border=False):
        for column, (name, start) in zip(st.columns(2, gap="medium"), RIVALS.items(), strict=True):
            typed = column.text_area(
                name, write_groups(start), height="content", key=name, persist_state="session"
            )
            try:
                # The last box may stay empty, to score one split alone.
                if typed.strip() or not (splits or refused):
                    splits[name] = read_groups(typed, name)
            except GiniError as refusal:
                refused = True
                with column:
                    show.refusal(refusal)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Work it out", type="primary")
            if not refused:
                narrator.tell(*split_scores.verdict(splits))
    if refused:
        return
    for column, (name, groups) in zip(st.columns(2, gap="medium"), splits.items(), strict=False):
        with column.container(gap="xsmall"):
            show.finding([name])
            cards(dict(zip(split_scores.group_names(groups), groups, strict=True)))
            lines(split_scores.working(groups, with_gain=True))


def weights(narrator: Narrator) -> None:
    uneven = peeled(st.slider("Circles set apart", 1, split_scores.merged(EVEN_SPLIT)[0], 1))
    splits = {"Uneven split": uneven, "Even split": EVEN_SPLIT}
    for name, (left, right) in splits.items():
        cards({f"{name}, left": left, f"{name}, right": right})
    scores = {
        name: (split_scores.plain_average(groups), exact_split_gini(groups))
        for name, groups in splits.items()
    }
    show.grid(
        ["Lower is better", "Plain average", "Weighted by size"],
        [[name, *map(fixed, both)] for name, both in scores.items()],
    )
    (plain, weighted), (_, even) = scores.values()
    numbers = {"plain": plain, "weighted": weighted, "even": even}
    narrator.tell("Earned" if weighted < even else "Fooled", {**numbers, "rest": sum(uneven[1])})
