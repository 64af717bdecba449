"""Opening the dashboard on a tree and its table, in a process that ends with this one."""

import atexit
import socket
import subprocess
import sys
import time
from contextlib import suppress
from html import escape
from typing import Self

import pandas as pd

from gini_core.analysis.imported.handover import Handover, pack_frame
from gini_core.analysis.imported.matching import match_frame
from gini_core.errors import GiniError
from gini_core.export.saved import to_json
from gini_core.home import HOME
from gini_core.model.tree import Tree
from gini_core.notebook import markup
from gini_core.table.limits import Limits

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_START = 120

# Held here, because a dashboard whose pipe is collected would end.
_running: list["Dashboard"] = []


def explore(
    tree: Tree, frame: pd.DataFrame, *, port: int | None = None, browser: bool = True
) -> "Dashboard":
    """Open the dashboard on a tree and the table that it was grown on, for this computer only.

    It returns once the dashboard is up, which then runs until `.stop()` or until Python ends.
    A script that has nothing more to do calls `.wait()`.
    """
    tree, bench = match_frame(tree, frame)
    Limits.for_dashboard().check_shape(*bench.table.frame.shape)
    handover = Handover(to_json(tree).encode(), pack_frame(bench.table.frame))
    return Dashboard(handover, _free_port(port), browser)


class Dashboard:
    """A running dashboard. A notebook shows it as a link to `url`."""

    def __init__(self, handover: Handover, port: int, browser: bool) -> None:
        self.url = f"http://{_LOOPBACK}:{port}"
        flags = [f"--server.address={_LOOPBACK}", f"--server.port={port}", "--server.baseUrlPath="]
        flags += ["--logger.level=warning", *([] if browser else ["--server.headless=true"])]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "gini_core.cli.guest", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            cwd=HOME,
            start_new_session=True,  # so that interrupting a cell leaves it running
        )
        _running.append(self)
        try:
            self._start(handover, port)
        except BaseException:
            self.stop()
            raise

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """End the dashboard, and with it its copy of the table."""
        self._process.kill()
        self._process.communicate()
        _running[:] = [other for other in _running if other is not self]

    def wait(self) -> None:
        """Keep a script alive until Ctrl-C, and then stop."""
        print(f"{self!r} Press Ctrl-C to stop it.", flush=True)
        with suppress(KeyboardInterrupt):
            self._process.wait()
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"Gini Explorer {f'is at {self.url}' if self.is_running else 'has stopped.'}"

    def _repr_html_(self) -> str:
        if not self.is_running:
            return markup.block(markup.note(repr(self)))
        link = f'<a href="{escape(self.url)}" target="_blank">Open this tree in Gini Explorer</a>'
        return markup.block(link, markup.note(f"{self.url}, until .stop() or the kernel ends."))

    def _start(self, handover: Handover, port: int) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # it has ended already, which the loop reports
            handover.write(self._process.stdin)
        deadline = time.monotonic() + _SECONDS_TO_START
        while self.is_running and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((_LOOPBACK, port), timeout=1):
                return
            time.sleep(0.05)
        raise GiniError("The dashboard did not start. Run gini-explorer in a terminal to see why.")


def _free_port(wanted: int | None) -> int:
    try:
        with socket.create_server((_LOOPBACK, wanted or 0)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError, TypeError):
        raise GiniError(f"Port {wanted} cannot be used. Choose another, or leave it out.") from None


@atexit.register
def _stop_all() -> None:
    for dashboard in list(_running):
        if dashboard.is_running and not hasattr(sys, "ps1"):  # a script, and not a prompt
            print("The dashboard ends with this script. Call .wait() to keep it.", file=sys.stderr)
        dashboard.stop()
