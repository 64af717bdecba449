"""The Validate page: does the tree hold up on rows that it has not seen?"""

from dataclasses import replace

import pandas as pd
import streamlit as st

from gini_core.analysis.explain.phrases import MEASURE
from gini_core.analysis.explain.validation import cautions, depth_sentences, pruning_sentences
from gini_core.analysis.validation.folds import FOLDS
from gini_core.analysis.validation.importance import importances
from gini_core.analysis.validation.scores import (
    accuracy,
    class_scores,
    confusion,
    scores_by_alpha,
    scores_by_depth,
)
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import DEEPEST, LARGEST_NUMBER
from gini_core.dashboard.widgets import show, sidebar
from gini_core.dashboard.widgets.sidebar import Grown
from gini_core.draw.bars import Bar, bar_chart
from gini_core.draw.palette import ACCENT
from gini_core.draw.validation import MOST_CLASSES, accuracy_chart, confusion_chart
from gini_core.model.arrays import Ints
from gini_core.model.condition import level_name
from gini_core.model.tree import Tree
from gini_core.wording import counted, percent

_DEPTHS_TRIED = 10
_MOST_BARS = 10


def page() -> None:
    grown = sidebar.controls()
    if grown is None:
        return
    bench, tree, view = grown.bench, grown.tree, current.view()
    show.headline("Does it hold up?", [current.table().name])
    with st.container(horizontal=True, vertical_alignment="center"):
        show.say(
            f"The rows are dealt into {FOLDS} folds, each with the same mix of classes. Each fold "
            "in turn is held out, and predicted by a tree grown on the others."
        )
        again = {"shuffle": (view.shuffle + 1) % LARGEST_NUMBER}
        st.button("Deal again", icon=":material/shuffle:", on_click=current.change, kwargs=again)
    deepest = DEEPEST if view.depth is None else max(_DEPTHS_TRIED, view.depth)
    with show.progress() as report:
        grown_to = None if view.depth is None else deepest
        folds = bench.folds(tree.settings, grown_to, view.shuffle, report)
    whole = bench.tree(replace(tree.settings, alpha=0.0))
    by_depth, by_alpha, matrix = bench.remember(
        ("scores", repr(tree.settings), view.shuffle),
        lambda: (
            scores_by_depth(folds, deepest),
            scores_by_alpha(folds, whole),
            confusion(folds, view.depth, view.alpha),
        ),
    )
    with st.container(key="advice"):
        if found := cautions(replace(tree, nodes=whole.nodes), matrix):
            st.warning("  \n".join(map(show.plain, found)))

    left, right = st.columns(2, gap="large")
    with left:
        _depth(by_depth)
    with right:
        _pruning(by_alpha, tree)
    left, right = st.columns(2, gap="large")
    with left:
        _mistakes(matrix, tree)
    with right:
        _importance(grown)


def _depth(scores: pd.DataFrame) -> None:
    view = current.view()
    st.subheader("How deep?", anchor=False)
    show.chart(accuracy_chart(scores, "depth", view.depth), "by-depth")
    show.say("Without pruning. The band spans the folds; the ring marks the advice.", "soft")
    show.finding(depth_sentences(scores))
    depth = int(scores["depth"][scores["recommended"]].iloc[0])
    st.button(
        f"Use depth {depth}",
        type="primary",
        disabled=(view.depth, view.alpha) == (depth, 0),
        on_click=current.change,
        kwargs={"depth": depth, "alpha": 0.0},
    )


def _pruning(steps: pd.DataFrame, tree: Tree) -> None:
    st.subheader("Or prune it?", anchor=False)
    if len(steps) == 1:
        st.write("This tree has no split to prune.")
        return
    show.chart(accuracy_chart(steps, "leaves", len(tree.leaves)), "by-leaves")
    show.say("At your max depth. Pruning takes the least useful branches first.", "soft")
    show.finding(pruning_sentences(steps))
    chosen = steps[steps["recommended"]].iloc[0]
    with st.container(horizontal=True):
        if chosen["setting"]:
            st.button(
                f"Prune to {counted(chosen['leaves'], 'leaf', 'leaves')}",
                type="primary",
                disabled=len(tree.leaves) == chosen["leaves"],
                on_click=current.change,
                kwargs={"alpha": float(chosen["setting"])},
            )
        if tree.settings.alpha:
            st.button("Stop pruning", on_click=current.change, kwargs={"alpha": 0.0})


def _mistakes(matrix: Ints, tree: Tree) -> None:
    st.subheader("Which mistakes?", anchor=False)
    scores = class_scores(matrix)
    with st.container(horizontal=True):
        st.metric("Held-out accuracy", percent(accuracy(matrix)))
        st.metric(
            "Balanced accuracy",
            percent(scores["recall"].mean()),
            help="The average recall, so that a rare class counts as much as a common one.",
        )
    part = f" The {MOST_CLASSES} largest classes are shown." * (len(matrix) > MOST_CLASSES)
    show.say(f"Held-out rows by true class (down) and predicted class (across).{part}", "soft")
    show.chart(confusion_chart(matrix, tree.classes), "confusion")
    show.grid(
        ["Class", "Rows", "Recall", "Precision"],
        [
            [
                level_name(name),
                f"{rows:,}",
                percent(recall),
                percent(right) if times else "never predicted",
            ]
            for name, (rows, times, recall, right) in zip(
                tree.classes, scores.itertuples(index=False), strict=True
            )
        ],
    )
    show.say(
        "Recall is the share of a class's rows that the tree finds. Precision is how often it is "
        "right when it names that class.",
        "soft",
    )


def _importance(grown: Grown) -> None:
    tree = grown.tree
    st.subheader("Which features did the work?", anchor=False)
    shares = importances(tree).sort_values(ascending=False, kind="stable")
    used = shares[shares > 0].iloc[:_MOST_BARS]
    if used.empty:
        st.write("No split lowers the impurity of this tree.")
        return
    measure = MEASURE[tree.settings.criterion]
    show.say(f"Each feature's share of this tree's whole fall in {measure}.", "soft")
    bars = [Bar(str(name), share, percent(share), ACCENT) for name, share in used.items()]
    listing = ", ".join(f"{bar.label} {bar.text}" for bar in bars)
    show.chart(bar_chart(bars, 1, f"Importance: {listing}."), "importance")
    if len(shares) > len(used):
        rest = counted(len(shares) - len(used), "other feature")
        show.say(
            f"{rest}: {percent(shares.iloc[len(used) :].sum())}. A feature can score nothing "
            "merely because a similar one was chosen first.",
            "soft",
        )
