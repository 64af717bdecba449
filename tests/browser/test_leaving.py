import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, serve, upload

WATCHED_APP = """
import pathlib, runpy, weakref
from gini_core.dashboard.state import current as state
runpy.run_path({app!r})
if state.visit().own:
    weakref.finalize(state.visit().own.table.frame, pathlib.Path({mark!r}).touch)
"""


@pytest.mark.parametrize("rows", [40, 60_000])  # a large table is also held by a fragment
def test_the_last_visitors_table_is_freed_after_they_leave(visit, tmp_path, rows):
    freed, script = tmp_path / "freed", tmp_path / "watched.py"
    script.write_text(WATCHED_APP.format(app=str(ROOT / "streamlit_app.py"), mark=str(freed)))
    table = "a,b,passed\n" + "".join(f"{n % 7},{n % 11},{n % 7 > 2}\n" for n in range(rows))
    command = [sys.executable, "-m", "streamlit", "run", script]
    with serve([*command, "--server.disconnectedSessionTTL=3"]) as (url, _):
        page = visit(url)
        upload(page, table.encode())
        expect(page.locator(".headline")).to_contain_text(f"{rows:,} rows")
        assert not freed.exists()
        page.close()
        deadline = time.monotonic() + 30
        while not freed.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
        assert freed.exists()
