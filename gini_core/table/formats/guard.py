"""Open packed files in a process of their own, which is stopped if it takes too much.

A few hundred bytes of a workbook, Parquet file or archive can ask for gigabytes, in more ways
than could be checked for beforehand. So what the opening really takes is measured.
"""

import io
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from gini_core.errors import GiniError
from gini_core.table.formats import opener
from gini_core.table.limits import MB, Limits, available_memory, size_text
from gini_core.table.request import Request
from gini_core.table.source import BLOCK, Data

_PROBLEMS = {
    opener.DAMAGED: "The file is damaged or cut short, or is an archive of several files. "
    "Save the table again, as CSV if you can.",
    opener.LOCKED: "The file is locked with a password. Save a copy without one.",
}


@dataclass
class Opened:
    """What the opener sends: a line of JSON about the table, and then its content."""

    stream: IO[bytes]
    limits: Limits
    format: str = ""
    size: int = 0

    def message(self) -> Any:
        line = self.stream.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        self.count(len(line) if self.format == "workbook" else 0)
        return json.loads(line)

    def content(self) -> bytes:
        whole = io.BytesIO()
        while part := self.stream.read(BLOCK):
            self.count(len(part))
            whole.write(part)
        return whole.getvalue()

    def count(self, size: int) -> None:
        """Take note of content received, and refuse too much of it."""
        self.size += size
        self.limits.check_unpacked(self.size, held=self.size)


@contextmanager
def open_packed(data: Data, request: Request) -> Iterator[Opened]:
    limits = request.limits
    memory = min(100 * MB + len(data) + 2 * limits.unpacked_bytes, available_memory())
    seconds = 10 + limits.unpacked_bytes // (5 * MB)
    options = json.dumps([request.sheet, limits.unpacked_bytes])
    # Run as a script, which spares it the import of this package and of pandas.
    command = [sys.executable, "-P", str(Path(opener.__file__)), options]
    pipe = subprocess.PIPE
    # It finds its libraries where this process does, even if a notebook has added to the path.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))}
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env
    ) as child:
        assert child.stdin and child.stdout
        threading.Thread(target=_watch, args=(child, memory, seconds), daemon=True).start()
        try:
            with suppress(OSError), child.stdin:  # if it has stopped, its exit code says why
                child.stdin.write(data)
            opened = Opened(child.stdout, limits)
            opened.format, declared_size = opened.message()
            limits.check_unpacked(declared_size)
            yield opened
        except EOFError:
            child.stdout.close()  # or it may wait for ever to write the rest
            code = child.wait() or opener.DAMAGED
        except BaseException:
            child.kill()
            raise
        else:
            code = child.wait()
    if code:
        too_large = (
            f"Opening this file takes more than the limit of {size_text(memory)} of memory or "
            f"{seconds} seconds. Delete any cells far outside the table, or save it as CSV."
        )
        raise GiniError(_PROBLEMS.get(code, too_large))


def _watch(child: "subprocess.Popen[bytes]", memory: int, seconds: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(child.pid)
        while child.poll() is None:
            # On Windows, a virtual environment's Python is a launcher for the real one.
            for process in (parent, *(parent.children() if psutil.WINDOWS else ())):
                if process.memory_info().rss > memory or process.cpu_times().user > seconds:
                    process.kill()
            time.sleep(0.004)
