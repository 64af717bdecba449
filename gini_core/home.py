"""Where the app finds its entry script, settings and samples, and a file to open."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout has them beside it.
HOME = _PACKAGE / "_home" if (_PACKAGE / "_home").is_dir() else _PACKAGE.parent

# Set by `gini-explorer FILE`, and so by whoever started the server; never by a visitor.
FILE_VARIABLE = "GINI_EXPLORER_FILE"
