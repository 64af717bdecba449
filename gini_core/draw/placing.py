"""Where each card stands across the picture. Graphviz decides, from the cards' widths."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

import graphviz

_POINTS_PER_INCH = 72
_LEAST_GAP = 2 / _POINTS_PER_INCH
# Graphviz keeps its parser's and its layouts' state in globals, and each visitor has a thread.
_GRAPHVIZ = threading.Lock()


def place(widths: Mapping[str, float]) -> dict[str, float]:
    """Each node's middle, with 0 at the picture's left edge. `widths` include their margins."""
    return dict(_place(tuple(widths.items())))


@lru_cache(maxsize=256)  # a class opens the same trees, and a visitor returns to the same nodes
def _place(cards: tuple[tuple[str, float], ...]) -> dict[str, float]:
    import pygraphviz  # here, because it loads forty shared libraries

    widths = dict(cards)
    names = {path: f"n{number}" for number, path in enumerate(sorted(widths))}
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "splines": "none", "nodesep": f"{_LEAST_GAP:.3f}"},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for path, name in names.items():
        graph.node(name, width=f"{widths[path] / _POINTS_PER_INCH:.3f}")
        if path and path[:-1] in names:
            graph.edge(names[path[:-1]], name)
    with _GRAPHVIZ, pygraphviz.AGraph(string=graph.source) as laid_out:
        lines = laid_out.draw(format="plain", prog="dot").decode().splitlines()
    inches = {words[1]: float(words[2]) for words in map(str.split, lines) if words[0] == "node"}
    middles = {path: inches[name] * _POINTS_PER_INCH for path, name in names.items()}
    _centre_parents(middles, widths)
    left = min(middles[path] - widths[path] / 2 for path in middles)
    return {path: middle - left for path, middle in middles.items()}


def _centre_parents(middles: dict[str, float], widths: Mapping[str, float]) -> None:
    """To Graphviz any place between the two children is as good, but the eye wants the middle."""
    for _, level in groupby(sorted(middles, key=lambda path: (-len(path), path)), len):
        row = list(level)
        for at in [*range(len(row)), *reversed(range(len(row)))]:
            path = row[at]
            if path + "L" not in middles:
                continue
            wanted = (middles[path + "L"] + middles[path + "R"]) / 2
            if at > 0:
                before = row[at - 1]
                wanted = max(wanted, middles[before] + (widths[before] + widths[path]) / 2)
            if at + 1 < len(row):
                after = row[at + 1]
                wanted = min(wanted, middles[after] - (widths[after] + widths[path]) / 2)
            middles[path] = wanted
