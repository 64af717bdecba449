"""The `gini-explorer` command."""

import sys
from collections.abc import Sequence

from gini_core.cli.arguments import COMMANDS, parser
from gini_core.cli.output import note
from gini_core.cli.serve import serve
from gini_core.errors import GiniError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or else open the dashboard. Returns the exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
            return serve(words)
        options = parser().parse_args(words)
        options.run(options)
    except GiniError as refusal:
        note(f"gini-explorer: {refusal}")
        return 2
    except MemoryError:
        note("gini-explorer: Out of memory. Keep fewer rows or columns, or lower --max-depth.")
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 141
    except KeyboardInterrupt:
        return 130
    return 0
