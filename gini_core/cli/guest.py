"""The dashboard that `explore` starts. Its tree and table arrive on standard input."""

import os
import sys
import threading

from gini_core.analysis.imported import handover
from gini_core.cli.serve import serve


def _end_with_parent() -> None:
    """The parent holds the pipe open for as long as it lives, however it comes to end."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    handover.received.append(handover.Handover.read(sys.stdin.buffer))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    serve(sys.argv[1:])
