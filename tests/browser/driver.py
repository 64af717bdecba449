"""A real server on loopback and a real Chromium, shared by the tests and the benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM = os.environ.get("GINI_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(command=None, cwd=ROOT, env=None, base=""):
    """Yield the address of a running app and its process. `base` is a path such as "/gini"."""
    port = free_port()
    command = command or [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
    flags = ["--server.port", str(port), "--server.headless", "true"]
    if base:
        flags += ["--server.baseUrlPath", base]
    process = subprocess.Popen(
        [*command, *flags], cwd=cwd, env={**os.environ, **(env or {})}, stdout=subprocess.DEVNULL
    )
    url = f"http://127.0.0.1:{port}{base}"
    with running(process, url):
        yield url, process


@contextlib.contextmanager
def running(process, url):
    """Wait until the app answers at this address, and end the process afterwards."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        deadline = time.monotonic() + 90
        while True:
            with contextlib.suppress(OSError):
                direct.open(f"{url}/_stcore/health", timeout=5).close()
                break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The app did not start.")
            time.sleep(0.02)
        yield
    finally:
        process.terminate()
        process.wait(30)


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def settle(page):
    """Wait until the script has run and stayed idle for a moment."""
    idle = '[data-testid="stApp"][data-test-script-state="notRunning"]'
    page.wait_for_selector(".gini, .stAlert", timeout=60_000)
    calm = 0
    for _ in range(600):
        calm = calm + 1 if page.locator(idle).count() else 0
        if calm == 4:
            return
        page.wait_for_timeout(100)
    raise RuntimeError("The app kept running.")


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def upload(page, content, name="table.csv", within='[data-testid="stSidebar"]'):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f'{within} input[type="file"]').set_input_files(file)
    page.wait_for_timeout(500)
    settle(page)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def type_cell(page, column, row, text):
    canvas = page.locator('[class*="st-key-cells-"] canvas').first
    canvas.evaluate("canvas => canvas.scrollIntoView({ block: 'center' })")
    box = canvas.bounding_box()
    page.mouse.click(box["x"] + box["width"] * column, box["y"] + 35 * (row + 1.5), delay=50)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    editor = page.locator("#portal textarea")
    editor.fill(text)
    editor.press("Enter")
    settle(page)


def share(page):
    """Open the Share box, and return the element that holds its link."""
    page.get_by_role("button", name="Share").click()
    return page.get_by_test_id("stPopoverBody").locator("code")
