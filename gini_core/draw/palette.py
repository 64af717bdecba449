"""A colour and a symbol per class, and one scale for amounts, in every picture and both themes."""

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
INK, PAPER = "#1f2430", "#ffffff"  # of a saved picture, which has no theme

# For amounts and rates, low to high at even steps. It darkens all the way, so it reads in grey.
SCALE = ("#ecd75a", "#8fcf85", "#3db4bd", "#3d8ad8", "#5760d8")


def class_colour(code: int) -> str:
    return _COLOURS[code % len(_COLOURS)]


def class_symbol(code: int) -> str:
    return _SYMBOLS[code % len(_SYMBOLS)]


def class_shape(code: int) -> str:
    """The symbol's name in Vega-Lite."""
    return _SHAPES[code % len(_SHAPES)]


def scale_colour(value: float, low: float = 0.0, high: float = 1.0) -> str:
    """The colour of an amount or a rate, on the scale that runs from `low` to `high`."""
    along = min(max((value - low) / (high - low), 0.0), 1.0) if high > low else 0.5
    step = min(int(along * (len(SCALE) - 1)), len(SCALE) - 2)
    part = along * (len(SCALE) - 1) - step
    ends = zip(bytes.fromhex(SCALE[step][1:]), bytes.fromhex(SCALE[step + 1][1:]), strict=True)
    return "#" + bytes(round(start + part * (end - start)) for start, end in ends).hex()
