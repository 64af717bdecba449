"""The main route in a real Firefox, driven through its own WebDriver BiDi socket."""

import itertools
import json
import shutil
import subprocess
import time
from functools import partial

import pytest
from websockets.sync.client import connect

from gini_core import grow, to_svg
from gini_core.table.samples import load_sample
from tests.browser.conftest import require

RIGHT_ARROW = "\ue014"


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.ask("session.new", capabilities={})
        self.id = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(60))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def value(self, expression):
        target = {"context": self.id}
        reply = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=True)
        return reply.get("result", {}).get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r})?.textContent") or ""

    def count(self, selector):
        return self.value(f"document.querySelectorAll({selector!r}).length")

    def act(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.ask("input.performActions", context=self.id, actions=[source])

    def click(self, selector):
        box = f"document.querySelector({selector!r}).getBoundingClientRect()"
        x, y = self.value(f"{box}.x + {box}.width / 2"), self.value(f"{box}.y + {box}.height / 2")
        buttons = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", {"type": "pointerMove", "x": x, "y": y}, *buttons)

    def press(self, selector, key):
        self.value(f"document.querySelector({selector!r}).focus()")
        self.act("key", *({"type": kind, "value": key} for kind in ("keyDown", "keyUp")))


def until(check):
    deadline = time.monotonic() + 60
    while not check():
        assert time.monotonic() < deadline, "Firefox never got there."
        time.sleep(0.1)


def is_written(file):
    return file.exists() and file.stat().st_size


@pytest.fixture
def tab(tmp_path):
    """A tab whose downloads go to `tmp_path`."""
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    firefox = require(found, "No Firefox found: install it.")
    profile = tmp_path / "profile"
    profile.mkdir()
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        # Firefox calls its makers as it starts. Here it can look up no name, and needs none.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [firefox, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announcement = profile / "WebDriverBiDiServer.json"
            until(partial(is_written, announcement))
            port = json.loads(announcement.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_depth_click_save_and_back(tab, url, tmp_path):
    size = {"width": 1440, "height": 900}
    tab.ask("browsingContext.setViewport", context=tab.id, viewport=size)
    tab.ask("browsingContext.navigate", context=tab.id, url=f"{url}/?data=titanic&depth=3")
    slider = '[aria-label="Max depth"]:is(input, [role=slider])'
    until(lambda: tab.count("g.node") == 15 and tab.count(slider))
    tab.press(slider, RIGHT_ARROW)
    until(lambda: tab.count("g.node") == 31)

    tab.click("#node-RL")
    until(lambda: tab.text(".finding").startswith("siblings_spouses ≤ 2.5 is the best"))
    until(lambda: "best 0.168" in tab.text(".st-key-curve svg.marks"))
    until(lambda: "node=RL" in tab.value("location.search"))
    assert tab.text(".trail [aria-current]") == "age ≤ 9.5"

    for kind in ("svg", "png"):
        tab.click(f"[data-save={kind}]")
        until(partial(is_written, tmp_path / f"tree.{kind}"))
    tree = grow(load_sample("titanic").frame, "outcome", max_depth=4)
    assert (tmp_path / "tree.svg").read_text("utf-8") == to_svg(tree)
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")

    tab.ask("browsingContext.traverseHistory", context=tab.id, delta=-1)
    until(lambda: tab.count("#node-.selected") and "sex is female" in tab.text(".finding"))
    assert tab.count("g.node") == 31
