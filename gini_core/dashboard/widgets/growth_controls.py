"""The max depth, and the settings under More settings."""

import math

import streamlit as st

from gini_core.analysis.workbench import Workbench
from gini_core.dashboard.state import current
from gini_core.dashboard.state.view import DEEPEST, LARGEST_NUMBER, LEAST_COST
from gini_core.dashboard.widgets import show
from gini_core.model.column import Level
from gini_core.model.condition import level_name
from gini_core.wording import listed, quoted

_NO_LIMIT = "no limit"
_ALPHA_STEP = 0.005  # for Gini and entropy, which are never far from 1


def draw(bench: Workbench | None) -> None:
    view = current.view()
    is_amount = bench is not None and not bench.data.classes

    def choose_depth(depth: int | str) -> None:
        current.change(depth=None if depth == _NO_LIMIT else depth)

    st.select_slider(
        "Max depth",
        [*range(DEEPEST + 1), _NO_LIMIT],
        help="The most questions that the tree may ask about one row.",
        **current.bound("depth", _NO_LIMIT if view.depth is None else view.depth, choose_depth),
    )
    with st.expander("More settings", key="more"):
        st.number_input(
            "Fewest rows in a leaf", 1, LARGEST_NUMBER, **current.bound_field("min_leaf")
        )
        if not is_amount:
            st.segmented_control(
                "Impurity measure",
                ["gini", "entropy"],
                format_func=str.capitalize,
                required=True,
                **current.bound_field("criterion"),
            )
        measure = "variance" if is_amount else "impurity"
        st.number_input(
            "Pruning (alpha)",
            0.0,
            step=_alpha_step(bench) if bench and is_amount else _ALPHA_STEP,
            format="%g",
            help=f"A branch stays only if it lowers the tree's {measure} "
            "by more than this for each leaf that it adds. Validate suggests a value.",
            **current.bound_field("alpha"),
        )
        if bench and bench.data.classes > 1:
            _costs(bench)
    if bench and (costs := _costs_sentence(bench.data.target.levels)):
        show.say(costs, "soft")


def _alpha_step(bench: Workbench) -> float:
    """A power of ten near a hundredth of the target's variance."""

    def find() -> float:
        data = bench.data
        variance = data.objective("variance").impurity(data.summary(data.rows))
        return 10.0 ** (round(math.log10(variance)) - 2) if variance else _ALPHA_STEP

    return bench.remember("alpha step", find)


def _costs(bench: Workbench) -> None:
    view, data = current.view(), bench.data
    classes = data.target.levels
    counts = bench.remember("class sizes", lambda: data.counts(data.rows))
    likely = [*view.costs, view.focus, classes[counts.index(min(counts))]]
    code = st.selectbox(
        "Class that is costly to miss",
        range(len(classes)),
        classes.index(next(level for level in likely if level in classes)),
        format_func=lambda code: level_name(classes[code]),
        help="Costs change what each leaf predicts and how trees are judged, but not the cuts.",
        key=f"costly-{bench.key}",
    )
    chosen = classes[code]

    def set_cost(cost: float) -> None:
        costs = {**current.view().costs, chosen: cost}
        current.change(costs={level: cost for level, cost in costs.items() if cost != 1})

    st.number_input(
        f"Times as bad as {_usual_mistake(classes)}",
        LEAST_COST,
        float(LARGEST_NUMBER),
        step=1.0,
        format="%g",
        **current.bound("cost", float(view.costs.get(chosen, 1)), set_cost),
    )


def _costs_sentence(classes: tuple[Level, ...]) -> str | None:
    costs = {level: cost for level, cost in current.view().costs.items() if level in classes}
    if not costs:
        return None
    names = {level: quoted(level_name(level)) for level in costs}
    if len(costs) > 1:
        each = listed([f"{names[level]} costs {cost:g}" for level, cost in costs.items()])
        others = " Any other miss costs 1." if len(costs) < len(classes) else ""
        return f"Missing {each}.{others}"
    ((level, cost),) = costs.items()
    return f"Missing {names[level]} is {cost:g} times as bad as {_usual_mistake(classes)}."


def _usual_mistake(classes: tuple[Level, ...]) -> str:
    return "a false alarm" if len(classes) == 2 else "any other mistake"
