"""What was typed on Predict is what is used."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, settle, upload


def open_sql(page):
    page.get_by_role("tab", name="Take the tree away").click()
    page.get_by_role("radio", name="SQL").click()
    expect(page.get_by_role("textbox", name="Table name")).to_be_visible()
    settle(page)


@pytest.mark.parametrize("press", ["click", "tap"])
def test_the_sql_has_the_table_name_that_was_typed_without_enter(browser, url, press):
    with browser.new_context(has_touch=press == "tap") as context:
        page = context.new_page()
        page.goto(f"{url}/predict?data=titanic")
        settle(page)
        open_sql(page)
        downloads = []
        page.on("download", lambda download: downloads.append(download))
        for name in ("passengers", "crew"):
            page.get_by_role("textbox", name="Table name").fill(name)
            with page.expect_download() as saved:
                getattr(page.get_by_role("button", name="Download tree.sql"), press)()
            assert saved.value.suggested_filename == "tree.sql"
            assert f'FROM "{name}"' in saved.value.path().read_text("utf-8")
        choose(page, "Database", "Oracle")
        expect(page.get_by_text("never been run in Oracle")).to_be_visible()
        assert len(downloads) == 2


def test_a_row_takes_a_number_as_its_file_spells_it(visit):
    page = visit()
    rows = [f'"{n}.250,50 €";{"yes" if n > 4 else "no"}' for n in range(1, 9)]
    upload(page, "\n".join(["salary;stays", *rows]).encode())
    page.get_by_role("link", name="Predict", exact=True).click()
    box = page.get_by_role("textbox", name="salary")
    expect(box).to_have_value("1250,5")
    box.fill("7.000,25 €")
    box.blur()
    expect(page.get_by_text("salary is 7000.25, which is more than")).to_be_visible()


def test_the_documents_download_and_a_scored_file_has_one_byte_order_mark(visit):
    page = visit("predict?data=loans")
    page.get_by_role("tab", name="Take the tree away").click()
    page.get_by_role("radio", name="Report").click()
    for name, words in (("report.html", "is highest"), ("solution.html", "worked solution")):
        with page.expect_download() as saved:
            page.get_by_role("button", name=f"Download {name}").click()
        assert words in saved.value.path().read_text("utf-8")

    upload(page, b"size,price\n" + b"".join(b"%d,%d.5\n" % (n, n * n) for n in range(60)))
    page.get_by_role("tab", name="Score a file").click()
    settle(page)
    upload(page, "town;size;price\nZürich;3;9,5\n".encode(), within='[role="tabpanel"]')
    expect(page.get_by_text("typically off by")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download with predictions").click()
    assert saved.value.path().read_text("utf-8-sig").startswith("town;size;price;prediction;leaf")
