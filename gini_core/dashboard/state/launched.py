"""What the server was started with: a file on the command line, or `explore`'s tree and table."""

import os
from pathlib import Path

from gini_core.analysis.imported.handover import received
from gini_core.dashboard.state.opened_tree import OpenedTree
from gini_core.dashboard.state.own_table import Origin
from gini_core.errors import GiniError
from gini_core.home import FILE_VARIABLE
from gini_core.table.limits import Limits


def has_table() -> bool:
    return bool(received) or FILE_VARIABLE in os.environ


def table() -> Origin:
    if received:
        return Origin("From Python", received[0].table, launched=True)
    path = Path(os.environ[FILE_VARIABLE])
    try:
        Limits.for_dashboard().check_upload(path.stat().st_size)
        return Origin(path.name, path.read_bytes(), launched=True)
    except OSError as error:
        raise GiniError(f"{path.name} cannot be opened: {error.strerror}.") from None


def tree() -> OpenedTree | None:
    if not received:
        return None
    return OpenedTree("Your tree from Python", received[0].tree, launched=True)
