"""The choices that hold across pages, and the tree that they lead to."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from gini_core.analysis.workbench import Workbench, sample_workbench
from gini_core.dashboard.state import address, current, tables
from gini_core.dashboard.state.view import DEEPEST, LARGEST_NUMBER, MOST_RANGES, OWN
from gini_core.dashboard.widgets import share, show, upload
from gini_core.errors import GiniError
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.table.samples import samples
from gini_core.table.target import is_continuous
from gini_core.wording import counted, listed

_NO_LIMIT = "no limit"
_FIRST_RANGES = 3


@dataclass(frozen=True)
class Grown:
    """The tree on screen, and the workbench that it came from."""

    bench: Workbench
    tree: Tree


def controls() -> Grown | None:
    """Draw the sidebar. Where no tree can be grown yet, the page says why, and this is None."""
    bench, problem, grown = None, None, None
    with st.sidebar:
        target = _data_controls()
        try:
            bench = _workbench(target)
        except GiniError as refusal:
            problem = refusal
        features = _features(bench) if bench else ()
        _growth_controls()
    try:
        with st.container(key="preparing"):
            upload.read_queued()
            if problem:
                _explain_target(target, problem)
            elif bench and features:
                with show.progress() as report:
                    grown = Grown(bench, bench.tree(_settings(features), report))
            else:
                st.info("Choose at least one feature in the sidebar, and a tree will grow here.")
    except GiniError as refusal:
        show.refusal(refusal)
    current.visit().tree = grown.tree if grown else None
    address.write()
    with st.sidebar:
        share.control()
    return grown


def _settings(features: tuple[str, ...]) -> Settings:
    view = current.view()
    return Settings(features, view.depth, view.min_leaf, view.criterion, view.alpha, view.forced)


def _choose_table(key: str) -> None:
    if key in samples():
        current.choose_data(key)
    else:
        upload.queue(partial(tables.reopen, key), "That table could not be opened.")


def _data_controls() -> str:
    view, own = current.view(), current.visit().own
    titles = {key: f"Yours: {title}" for key, title in current.visit().shelf.titles().items()}
    titles |= {key: sample.title for key, sample in samples().items()}
    shown = own.origin.id if own and view.data == OWN else view.data
    chosen = current.bound("data", shown, _choose_table)
    st.selectbox("Data", titles, format_func=titles.__getitem__, **chosen)
    if view.data != OWN:
        show.say(samples()[view.data].teaches, "soft")
    if origin := upload.uploader("Or use your own table", "table-file"):
        upload.offer(origin)
        st.rerun()
    target = current.target()
    columns = current.table().frame.columns.tolist()
    chosen = current.bound("target", target, current.choose_target)
    st.selectbox("Target", columns, help="The column whose classes the tree predicts.", **chosen)
    if view.ranges:
        chosen = current.bound("ranges", view.ranges, lambda n: current.choose_target(target, n))
        st.slider("Ranges of the target", 2, MOST_RANGES, **chosen)
    return target


def _workbench(target: str) -> Workbench:
    visit, view = current.visit(), current.view()
    if view.data != OWN:
        return sample_workbench(view.data, target, view.ranges)
    if visit.bench is None or visit.bench.key != (current.table().key, target, view.ranges):
        visit.bench = None  # free the old one first
        visit.bench = Workbench(current.table(), target, view.ranges)
    return visit.bench


def _features(bench: Workbench) -> tuple[str, ...]:
    target, view = bench.data.target.name, current.view()
    options = [name for name in current.table().frame.columns.tolist() if name != target]
    wanted = set(bench.default_features if view.features is None else view.features)
    chosen = [name for name in options if name in wanted]

    def choose(names: list[str]) -> None:
        current.change(target=target, features=tuple(names))

    st.multiselect(
        "Features",
        options,
        help="The columns that the tree may ask about.",
        placeholder="Choose features",
        **current.bound("features", chosen, choose),
    )
    if absent := [name for name in bench.left_out if name not in wanted]:
        why = bench.left_out[absent[0]] if len(absent) == 1 else "see the Data page for why"
        show.say(f"Left out: {listed(absent, 2)} ({why}).", "soft")
    return tuple(chosen)


def _growth_controls() -> None:
    view = current.view()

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
        st.segmented_control(
            "Impurity measure",
            ["gini", "entropy"],
            format_func=str.capitalize,
            required=True,
            **current.bound_field("criterion"),
        )
        st.number_input(
            "Pruning (alpha)",
            0.0,
            10.0,
            step=0.005,
            format="%g",
            help="A branch stays only if it lowers the tree's impurity by more than this for each "
            "leaf that it adds. Validate suggests a value.",
            **current.bound_field("alpha"),
        )


def _explain_target(target: str, problem: GiniError) -> None:
    series = current.table().frame[target]
    if current.view().ranges:
        show.refusal(problem)
        st.button("Use the target as it is", on_click=current.choose_target, args=(target,))
    elif is_continuous(series):
        st.info(
            show.plain(
                f"{target} is a measurement with {counted(series.nunique(), 'different value')}. "
                "Gini impurity counts how rows fall into classes, such as yes and no, so it has "
                "nothing to count here. Cut the values into ranges, or choose another target. If "
                "they are really labels, make the column a category on the Data page."
            )
        )
        st.button(
            f"Cut into {_FIRST_RANGES} ranges",
            type="primary",
            on_click=current.choose_target,
            args=(target, _FIRST_RANGES),
        )
    else:
        show.refusal(problem)
