"""What every lesson has: a few sentences, something to touch, a question, and the way on."""

import html

import streamlit as st

from gini_core.dashboard.pages.learn import contents
from gini_core.dashboard.pages.learn.narrator import Narrator, asset
from gini_core.dashboard.pages.learn.stages import STAGES
from gini_core.dashboard.state import current
from gini_core.dashboard.widgets import show
from gini_core.lessons import course
from gini_core.lessons.script import OPENING, Question, load_script


def page() -> None:
    st.html(f"<style>{asset('learn.css')}</style>")
    link = current.view().lesson
    place = course.find(link)
    key = place.key if place else course.ORDER[0]
    narrator, stage = Narrator(load_script(key)), STAGES[key]
    if not stage.own_sidebar:
        contents.sidebar(key)
    with st.container(key="course"):
        contents.top_bar(key)
        # The key makes each lesson a new block, so that nothing of the last one lingers in it.
        with st.container(key=f"lesson-{'wide' if stage.wide else 'beside'}-{key}"):
            words = st.container(key="words", gap="xsmall")
            words.html(f'<h1 class="gini" tabindex="-1">{html.escape(narrator.script.title)}</h1>')
            if place is None:
                words.warning(show.plain(f'There is no lesson "{link}", so this is the first one.'))
            # The opening is written after the stage, whose numbers it may use.
            opening = words.container()
            with st.container(key="stage"):
                stage.draw(narrator)
                if "Credit" in narrator.script.sections:
                    st.caption(narrator.text("Credit"))
            opening.markdown(narrator.text(OPENING))
            if question := narrator.script.question(narrator.numbers):
                _ask(key, question)
        contents.way_on(key, stage.example)
    st.html(f"<script>{asset('arrive.js')}('{key}')</script>", unsafe_allow_javascript=True)


def _ask(key: str, question: Question) -> None:
    with st.container(key="question", gap="xsmall"):
        picked = st.radio(
            question.prompt,
            range(len(question.choices)),
            index=None,
            format_func=lambda place: question.choices[place].label,
            key=f"answer-{key}",
            persist_state="session",
        )
        if picked is not None:
            choice = question.choices[picked]
            if choice.right:
                st.success(f"**Right.** {choice.reply}")
            else:
                st.warning(f"**Not quite.** {choice.reply}")
