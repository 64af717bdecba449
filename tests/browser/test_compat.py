"""One test for each reach into Streamlit's insides.

test_leaving.py has the one for leaving, and test_sharing.py the one for the base path.
"""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, go_to, serve, settle, upload

# The app, noting any upload that spills to disk, and how many Streamlit still holds.
WATCHED_APP = """
import json, pathlib, runpy, tempfile
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
folder = pathlib.Path({folder!r})
tempfile.SpooledTemporaryFile.rollover = lambda file: (folder / "spilled").touch()
runpy.run_path({app!r})
held = get_script_run_ctx().uploaded_file_mgr.file_storage
(folder / "held").write_text(json.dumps(sum(map(len, held.values()))))
if st.button("Break"):
    raise ValueError("a secret")
"""


@pytest.fixture(scope="module")
def watched(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    script = folder / "watched.py"
    script.write_text(WATCHED_APP.format(app=str(ROOT / "streamlit_app.py"), folder=str(folder)))
    command = [sys.executable, "-m", "streamlit", "run", script]
    with serve([*command, "--client.showErrorDetails=full"]) as (url, _):
        yield url, folder


def test_an_upload_never_touches_the_disk_and_streamlit_lets_go_of_it(visit, watched):
    url, folder = watched
    page = visit(url)
    upload(page, b"x,y\n" + b"1.0000000000000,a\n2.0000000000000,b\n" * 40_000)
    expect(page.locator(".headline")).to_contain_text("80,000 rows", timeout=30_000)
    settle(page)
    assert not (folder / "spilled").exists() and json.loads((folder / "held").read_text()) == 0


def test_a_host_cannot_switch_tracebacks_on(visit, watched):
    page = visit(watched[0])
    page.get_by_role("button", name="Break").click()
    shown = page.get_by_test_id("stException").inner_text()
    page.close()
    assert shown and not any(part in shown for part in ("secret", "watched.py", "ValueError"))


def test_back_takes_one_step_across_pages_and_passes_an_untidy_link(visit, url):
    page = visit("?data=iris")
    page.goto(f"{url}/?depth=1&data=Titanic&utm_source=mail")
    settle(page)
    assert not page.get_by_role("alert").count()
    go_to(page, "Data")
    page.go_back()
    expect(page).to_have_title("Explore · Gini Explorer")
    settle(page)
    page.go_back()
    settle(page)
    assert page.url.endswith("/?data=iris")


@pytest.mark.parametrize("press", ["click", "tap", "safari"])
def test_force_takes_the_threshold_that_was_typed_but_not_entered(visit, press):
    page = visit("?data=titanic&tab=what-if&feature=age&try=age~10", touch=True)
    page.get_by_role("textbox", name="Go left when").fill("42")
    button = page.get_by_role("button", name="Force this cut")
    if press == "safari":  # where a pressed button does not take the focus from the box
        button.dispatch_event("pointerdown")
        button.dispatch_event("click")
    else:
        getattr(button, press)()
    page.wait_for_url("**force=*")
    settle(page)
    assert "force=root~age~42" in page.url and "try=" not in page.url


def test_the_keyboard_enters_a_popover(visit):
    page = visit("data")
    page.get_by_role("button", name="Paste cells").press("Enter")
    expect(page.get_by_role("textbox", name="Cells copied")).to_be_focused()
