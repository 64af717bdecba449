"""The Validate page: does the tree hold up on rows that it has not seen?"""

import pandas as pd
import streamlit as st

from gini_core.analysis.explain import validation as words
from gini_core.analysis.validation.checks import Checks
from gini_core.analysis.validation.dealing import FOLDS
from gini_core.analysis.validation.held_out import class_scores, confusion_table
from gini_core.analysis.validation.importance import importances
from gini_core.analysis.validation.yardstick import GINI, loss_yardstick
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import DEEPEST, LARGEST_NUMBER
from gini_core.dashboard.widgets import class_of_interest, show, sidebar
from gini_core.draw.bars import Bar, bar_chart
from gini_core.draw.palette import ACCENT
from gini_core.draw.score_charts import (
    MOST_CLASSES,
    confusion_chart,
    gains_chart,
    loss_chart,
    predicted_chart,
)
from gini_core.model.arrays import Floats
from gini_core.model.condition import level_name
from gini_core.model.tree import Tree
from gini_core.numerals import significant
from gini_core.wording import counted, percent

_DEPTHS_TRIED = 10
_MOST_BARS = 10


def page() -> None:
    grown = sidebar.controls()
    if grown is None:
        return
    show.headline("Does it hold up?", [current.table().name])
    with show.progress() as report:
        _sections(
            grown.tree, Checks(grown.bench, grown.tree.settings, current.view().shuffle, report)
        )


def _sections(tree: Tree, checks: Checks) -> None:
    # Depths come first: their folds are the deeper, so the rest can be read from them.
    depth = tree.settings.max_depth
    by_depth = checks.by_depth(DEEPEST if depth is None or depth > _DEPTHS_TRIED else _DEPTHS_TRIED)
    obstacle = checks.obstacle()
    found = None if obstacle else checks.held_out()
    with st.container(gap="xsmall"):
        if found:
            show.finding(words.verdict_sentences(tree, found))
        _method(tree)
        with st.container(key="advice"):
            if tree.origin:
                st.info(words.NOT_THIS_TREE)
            if obstacle:
                st.warning(show.plain(obstacle))
            if found and (cautions := words.cautions(checks.whole, found)):
                st.warning("  \n".join(map(show.plain, cautions)))
    left, right = st.columns(2, gap="large")
    with left:
        _depth(by_depth, tree)
    if found is None:
        return
    with right:
        _pruning(checks.by_alpha(), checks.whole, tree)
    left, right = st.columns(2, gap="large")
    with left:
        if tree.classes:
            _mistakes(found.confusion, tree)
        else:
            _predicted(checks.predicted_and_actual(), tree)
    with right:
        if len(tree.classes) > 1:
            _ranking(checks, tree)
        _importance(tree)


def _method(tree: Tree) -> None:
    mix = ", each with the same mix of classes" if tree.classes else " at random"
    again = {"shuffle": (current.view().shuffle + 1) % LARGEST_NUMBER}
    with st.container(horizontal=True, vertical_alignment="center"):
        show.say(
            f"The rows are dealt into {FOLDS} folds{mix}. Each fold in turn is held out, and "
            "predicted by a tree grown on the others.",
            "soft",
        )
        st.button("Deal again", icon=":material/shuffle:", on_click=current.change, kwargs=again)


def _depth(scores: pd.DataFrame, tree: Tree) -> None:
    settings = tree.settings
    st.subheader("How deep?", anchor=False)
    show.chart(loss_chart(scores, "depth", settings.max_depth, tree.objective), "by-depth")
    show.finding(words.depth_sentences(tree, scores))
    depth = int(scores["depth"][scores["recommended"]].iloc[0])
    if not tree.origin:
        st.button(
            f"Use depth {depth}",
            type="primary",
            disabled=(settings.max_depth, settings.alpha) == (depth, 0),
            on_click=current.change,
            kwargs={"depth": depth, "alpha": 0.0},
        )
    key = "Without pruning. The band is how much of the gap to the best depth may be luck."
    if loss_yardstick(tree.objective) is GINI:
        key += " Held-out Gini measures how far the leaves' class shares miss on unseen rows."
    show.say(key, "soft")


def _pruning(steps: pd.DataFrame, whole: Tree, tree: Tree) -> None:
    st.subheader("Or prune it?", anchor=False)
    if not whole.branches:
        st.write("This tree has no split to prune.")
        return
    show.chart(loss_chart(steps, "leaves", len(tree.leaves), tree.objective), "by-leaves")
    show.finding(words.pruning_sentences(tree, steps))
    chosen = steps[steps["recommended"]].iloc[0]
    if not tree.origin and (chosen["setting"] or tree.settings.alpha):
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
    show.say("At your max depth. Pruning takes the least useful branches first.", "soft")


def _mistakes(matrix: Floats, tree: Tree) -> None:
    st.subheader("Which mistakes?", anchor=False)
    scores, unit = class_scores(matrix), "weight" if tree.weights_column else "rows"
    show.say(f"Held-out {unit} by true class (down) and predicted class (across).", "soft")
    if len(matrix) <= MOST_CLASSES:
        show.chart(confusion_chart(matrix, tree.classes), "confusion")
    else:
        table = confusion_table(matrix, tree.classes)
        st.dataframe(table, placeholder="", alt="True against predicted class")
    show.grid(
        ["Class", unit.capitalize(), "Recall", "Precision"],
        [
            [
                level_name(name),
                significant(rows),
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
        "right when it names that class. The average recall, or balanced accuracy, is "
        f"{percent(scores['recall'].mean())}.",
        "soft",
    )


def _predicted(points: pd.DataFrame, tree: Tree) -> None:
    st.subheader("How far off?", anchor=False)
    show.chart(predicted_chart(points, tree.target.name), "predicted")
    show.say(
        f"{counted(len(points), 'held-out row')}; on the dashed line a prediction is exact. A leaf "
        "predicts one amount, so the dots stand in columns. The typical error is the root of the "
        "mean squared distance to the line.",
        "soft",
    )


def _ranking(checks: Checks, tree: Tree) -> None:
    st.subheader("Does it rank them well?", anchor=False)
    code = class_of_interest.choose(tree)
    name = level_name(tree.classes[code])
    if gains := checks.gains(code):
        show.chart(gains_chart(gains, name, code), "gains")
        show.finding(words.gains_sentences(gains, name))


def _importance(tree: Tree) -> None:
    st.subheader("Which features did the work?", anchor=False)
    shares = importances(tree).sort_values(ascending=False, kind="stable")
    used = shares[shares > 0].iloc[:_MOST_BARS]
    if used.empty:
        st.write("No split lowers the impurity of this tree.")
        return
    measure = tree.objective.measure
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
