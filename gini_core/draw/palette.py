"""One colour and one symbol per class, the same in every picture and in both themes."""

# Okabe and Ito's colour-blind-safe set, lightened where a dark page needs it, then Paul Tol's.
_COLOURS = (
    *("#2b83c6", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#c9bd2c", "#8c8c8c", "#aa4499", "#44aa99", "#999933", "#cc6677"),
)
# Twelve colours and five symbols give sixty different pairs.
_SYMBOLS = ("●", "■", "▲", "◆", "▼")
_SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down")

ACCENT = "#7c66e8"  # what is selected, or the best
TRIED = "#e0527a"  # what the user tried or forced
NEUTRAL = "#7f8794"


def class_colour(code: int) -> str:
    return _COLOURS[code % len(_COLOURS)]


def class_symbol(code: int) -> str:
    return _SYMBOLS[code % len(_SYMBOLS)]


def class_shape(code: int) -> str:
    """The symbol's name in Vega-Lite."""
    return _SHAPES[code % len(_SHAPES)]
