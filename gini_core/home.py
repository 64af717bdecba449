"""The folder that holds the entry script, Streamlit's settings and the samples."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout has them beside it.
HOME = _PACKAGE / "_home" if (_PACKAGE / "_home").is_dir() else _PACKAGE.parent
