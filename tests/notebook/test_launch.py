"""The dashboard that `explore` starts: where it listens, what it leaves, and when it ends."""

import os
import socket
import subprocess
import sys
from urllib.request import urlopen

import psutil
import pytest

from gini_core import GiniError, explore, grow
from gini_core.home import HOME
from gini_core.table.samples import load_sample

SCRIPT = """
import gini_core as g
frame = g.read_table("data/iris.csv").frame
g.explore(g.grow(frame, "species"), frame, browser=False).wait()
"""


def test_it_serves_on_loopback_writes_nothing_and_ends_with_a_killed_parent(tmp_path):
    folders = dict.fromkeys(["TMPDIR", "HOME"], str(tmp_path))
    environment = os.environ | folders | {"STREAMLIT_SERVER_ADDRESS": "127.0.0.2"}
    command = [sys.executable, "-c", SCRIPT]
    with subprocess.Popen(command, cwd=HOME, env=environment, stdout=subprocess.PIPE) as parent:
        try:
            url = next(word for word in parent.stdout.readline().split() if b"//" in word).decode()
            (server,) = psutil.Process(parent.pid).children()
            listening = [each for each in server.net_connections() if each.status == "LISTEN"]
            assert [f"http://{each.laddr.ip}:{each.laddr.port}" for each in listening] == [url]
            assert url.startswith("http://127.0.0.1:")
            with urlopen(url) as page:
                assert page.status == 200
        finally:
            parent.kill()
    psutil.wait_procs([server], timeout=30)
    assert not server.is_running() or server.status() == psutil.STATUS_ZOMBIE
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_nothing_starts_for_another_table_or_a_port_in_use():
    frame = load_sample("iris").frame
    tree = grow(frame, "species")
    with pytest.raises(GiniError, match="does not match"):
        explore(tree, frame[1:])
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(GiniError, match="Port"):
        explore(tree, frame, port=ours.getsockname()[1])
