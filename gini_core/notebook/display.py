"""How a notebook shows a tree: as its picture, which an export to HTML keeps."""

import base64
import re
from html import escape

from gini_core.draw.svg import facts_of, title_of, to_svg
from gini_core.model.tree import Tree
from gini_core.notebook import markup
from gini_core.wording import listed, quoted

_USUAL_ROOM = 800  # pixels across a cell's output
_LEAST_SCALE = 0.6  # a picture that would have to shrink further scrolls instead
_COLUMNS_NAMED = 6


def bundle(tree: Tree) -> dict[str, str]:
    """The same tree under each media type, for the notebook to choose from."""
    svg = to_svg(tree)
    width = float(re.findall(r'width="([\d.]+)"', svg[:300])[0])
    # An image, because a notebook that is not yet trusted strips inline SVG.
    picture = (
        f'<div style="overflow-x:auto"><img alt="{escape(f"{title_of(tree)}: {facts_of(tree)}")}" '
        f'style="min-width:{width * _LEAST_SCALE:.0f}px;max-width:100%;height:auto" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"></div>'
    )
    notes = [_left_out(tree)] if tree.left_out else []
    is_wide = width * _LEAST_SCALE > _USUAL_ROOM
    hints = ["A wide picture scrolls sideways."] if is_wide else []
    return {
        "text/html": markup.block(picture, *map(markup.note, [*hints, *notes])),
        "image/svg+xml": svg,
        "text/plain": "\n".join([repr(tree), *notes]),
    }


def _left_out(tree: Tree) -> str:
    columns = [f"{quoted(name)} ({why})" for name, why in tree.left_out.items()]
    return f"Left out: {listed(columns, _COLUMNS_NAMED)}. To choose for yourself, pass features=."
