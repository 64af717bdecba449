"""The tree on screen: Graphviz draws it, and a small script adds clicks, zoom and saving."""

from collections.abc import Callable

import streamlit as st

from gini_core.analysis.explain.node import node_label
from gini_core.dashboard.widgets import show
from gini_core.draw.dot import Look, to_dot
from gini_core.draw.folding import visible_paths
from gini_core.model.condition import describe, level_name
from gini_core.model.tree import Tree
from gini_core.wording import counted


def tree_view(
    tree: Tree,
    key: str,
    *,
    selected: str | None = None,
    on_pick: Callable[[str], None] | None = None,
    light_way: bool = False,
    height: int = 340,
) -> None:
    """`height` is the most that the picture takes, in pixels, before it scrolls."""
    look = Look(visible_paths(tree, selected or ""), selected, light_way)
    name = f"tree-controls-{key}"

    def picked() -> None:
        path = st.session_state[name].get("picked")
        if on_pick and isinstance(path, str) and path.removeprefix("node-") in tree.nodes:
            on_pick(path.removeprefix("node-"))

    # Registering is idempotent, and belongs to the running server rather than to this module.
    script = st.components.v2.component(
        "tree_controls",
        html=show.asset("tree_controls.html"),
        js=show.asset("tree_controls.js"),
        isolate_styles=False,
    )
    with st.container(key=f"tree-{key}", gap=None):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.class_key(tree.classes)
            data = {"key": key, "height": height, "clickable": on_pick is not None}
            script(key=name, data=data, on_picked_change=picked, width="content")
        st.graphviz_chart(to_dot(tree, look), alt=_description(tree, selected))


def _description(tree: Tree, selected: str | None) -> str:
    if not tree.branches:
        return f"A tree with no split, which predicts {level_name(tree.prediction(''))}."
    first = describe(tree.branches[""].condition, most=4)
    size = f"{counted(len(tree.leaves), 'leaf', 'leaves')} and depth {tree.depth}"
    marked = "" if selected is None else f" Marked node: {node_label(tree, selected)}."
    return f"A decision tree with {size}. Its first question is whether {first}.{marked}"
