import os
import shutil

import pytest

from tests.browser.driver import CHROMIUM, chromium, serve, settle


def require(program, advice):
    """Skip a test whose program is not installed. In CI that is a failure."""
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return program


@pytest.fixture
def nginx():
    found = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    return require(found, "No nginx found: install it.")


@pytest.fixture(scope="session")
def browser():
    require(CHROMIUM, "No Chromium found: install it, or name it in GINI_CHROMIUM.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def url(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visit(browser, url):
    """Open a page as a new visitor. Errors and requests to other hosts fail the test."""
    pages, faults = [], []

    def on_console(message):
        # Opened at /learn, Streamlit's own client probes /learn/_stcore/… for its base path.
        is_probe = "/_stcore/" in message.location["url"] and "404" in message.text
        if message.type == "error" and not is_probe:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"requested {request.url}")

    def open_page(path="", width=1440, height=900, dark=False, touch=False):
        size, scheme = {"width": width, "height": height}, "dark" if dark else "light"
        page = browser.new_context(viewport=size, color_scheme=scheme, has_touch=touch).new_page()
        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path if path.startswith("http") else f"{url}/{path.lstrip('/')}")
        pages.append(page)
        settle(page)
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert faults == []
