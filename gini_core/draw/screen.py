"""A tree drawn at several sizes, so that a browser can take the one that fits its window."""

import heapq
from functools import cached_property
from typing import Any

from gini_core.draw.cards import FULL, NARROW, SMALL, TINIEST, TINY, note_of
from gini_core.draw.diagram import Diagram
from gini_core.draw.folding import part_around
from gini_core.draw.overview import overview
from gini_core.draw.shading import shading_of
from gini_core.model.column import Level
from gini_core.model.tree import Tree

_LEAVES_WORTH_SCROLLING = 16  # a tree this small is drawn whole, however tall
_LEAVES_WORTH_TRYING = 32  # only a wide screen has room for so many
_AIR = 20
_NODES_WITH_NOTES = 300
_FONT_WIDTH = 0.93  # Source Sans, the dashboard's font, against Helvetica


class Screen:
    """Keeps what does not depend on the selected node, so that a click redraws little."""

    def __init__(self, tree: Tree, focus: Level | None) -> None:
        self.tree, self.focus = tree, focus
        self.shading = shading_of(tree, focus)
        self._overview = overview(self.shading)

    def pictures(self, selected: str | None) -> dict[str, Any]:
        """As JSON values. Each list of drawings runs from the roomiest to the most compact."""
        shape, part = self._overview, part_around(self.tree, selected or "")
        return {
            "wholes": self._wholes,
            "mayBeTall": len(self.tree.leaves) <= _LEAVES_WORTH_SCROLLING,
            "parts": self._drawings(part) if len(part) < len(self.tree.nodes) else [],
            "overview": {
                "markup": shape.markup,
                "marks": "" if selected is None else shape.marks(selected),
                "viewBox": shape.view_box,
                "caption": shape.caption,
                **self._spots,
            },
            "notes": {**self._notes, **{path: note_of(self.shading, path) for path in part}},
        }

    @cached_property
    def _wholes(self) -> list[dict[str, Any]]:
        is_small = len(self.tree.leaves) <= _LEAVES_WORTH_TRYING
        return self._drawings(sorted(self.tree.nodes)) if is_small else []

    @cached_property
    def _spots(self) -> dict[str, list[int]]:
        """Depths in this order spell every path, in far less text than the paths would take."""
        spots = self._overview.spots
        return {
            "depths": list(map(len, spots)),
            "xs": [x for x, _ in spots.values()],
            "ys": [y for _, y in spots.values()],
        }

    @cached_property
    def _notes(self) -> dict[str, str]:
        nodes = self.tree.nodes
        largest = heapq.nlargest(_NODES_WITH_NOTES, nodes, lambda path: nodes[path].summary.weight)
        return {path: note_of(self.shading, path) for path in largest}

    def _drawings(self, paths: list[str]) -> list[dict[str, Any]]:
        drawings = []
        for size in (FULL, NARROW, SMALL, TINY, TINIEST):
            diagram = Diagram(self.shading, paths, size, _FONT_WIDTH)
            drawings.append({**diagram.drawn()._asdict(), "airy": diagram.drawn(_AIR)._asdict()})
        return drawings
