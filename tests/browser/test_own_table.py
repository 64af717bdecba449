"""A visitor's own table, from upload to download, in a real Chromium."""

import io
import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import choose, go_to, settle, type_cell, upload

MESSY = (
    "Export of March\n\nsalary;region;left\n1.200,50;North;Yes\n1.300,75;south; YES \n"
    "2.400,25;North;no\n2.900,00;South;No\n?;North;No\n"
).encode("cp1252")


def test_an_upload_gives_a_tree_and_a_failed_one_changes_nothing(visit):
    page = visit()
    upload(page, MESSY, "staff.csv")
    expect(page.locator(".finding").first).to_contain_text("salary ≤ 1850.5 is the best")
    assert re.search(r"/\?data=own&id=[-0-9a-f]+$", page.url)
    upload(page, b"PK\x03\x04 not a workbook", "broken.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("broken.xlsx was not loaded")
    expect(page.locator(".headline")).to_contain_text("staff")


def test_two_visitors_with_one_file_name_see_only_their_own(visit):
    pages = {"apples": visit(), "pears": visit()}
    for fruit, page in pages.items():
        upload(page, f"{fruit},y\n1,a\n2,a\n3,b\n".encode(), "same.csv")
    for fruit, page in pages.items():
        page.get_by_role("slider", name="Max depth").press("ArrowLeft")
        settle(page)
        expect(page.locator("#node- text").first).to_have_text(fruit)
    stranger = visit(pages["pears"].url)
    expect(stranger.get_by_role("alert")).to_contain_text("does not carry")
    assert "pears" not in stranger.content()
    upload(stranger, b"pears,y\n1,a\n2,a\n3,b\n")
    assert "depth=2" in stranger.url


def test_a_link_carries_a_small_table_only_when_asked(visit):
    page = visit()
    upload(page, MESSY)
    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stPopoverBody").locator("code")
    expect(link).to_have_text(page.url)
    page.get_by_text("Put the table in the link").click()
    expect(link).to_contain_text("table=")
    assert "table=" not in page.url
    expect(visit(link.inner_text()).locator("#node-L")).to_contain_text("≤ 1850.5")


def test_pasting_and_changing_a_type(visit):
    page = visit("data")
    page.get_by_role("button", name="Paste cells").click()
    page.get_by_role("textbox", name="Cells copied").fill("zip\ty\n10\ta\n20\tb\n30\ta\n")
    page.get_by_role("button", name="Use this table").click()
    expect(page.locator("#node-L")).to_contain_text("≤ 15")
    page.keyboard.press("Escape")
    choose(page, "To", "Category")
    expect(page.locator("#node-L")).to_contain_text("is 20")


def test_changing_one_label_changes_the_tree(visit):
    page = visit("data?data=loans")
    expect(page.locator("#node- text").first).to_have_text("marital_status")
    type_cell(page, 0.95, 1, "Yes")
    expect(page.locator("#node- text").first).to_have_text("home_owner")
    type_cell(page, 0.95, 1, "No")
    expect(page.locator("#node- text").first).to_have_text("marital_status")


def test_typing_a_table_from_nothing(visit):
    page = visit("data")
    page.get_by_role("button", name="Type a new table").click()
    page.get_by_role("textbox", name="Column names").fill("hours, passed")
    page.get_by_role("button", name="Start typing").click()
    settle(page)
    page.keyboard.press("Escape")
    for row, cells in enumerate([("1", "no"), ("4", "yes")]):
        for column, text in zip((0.3, 0.9), cells, strict=True):
            type_cell(page, column, row, text)
    expect(page.locator("#node-R")).to_contain_text("> 2.5")


def test_a_row_is_followed_a_file_scored_and_a_saved_tree_reopened(visit):
    page = visit()
    upload(page, MESSY)
    go_to(page, "Predict")
    expect(page.locator("g.selected")).to_have_id("node-L")
    page.get_by_role("textbox", name="salary").fill("")
    page.keyboard.press("Enter")
    expect(page.get_by_text("salary is blank, and blanks go right here.")).to_be_visible()
    page.get_by_role("tab", name="Take the tree away").click()
    page.get_by_text("Saved tree", exact=True).click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download tree.json").click()

    other = visit("predict")
    other.get_by_role("button", name="Open a saved tree").click()
    upload(other, saved.value.path().read_bytes(), "tree.json", '[data-testid="stPopoverBody"]')
    other.get_by_role("tab", name="Score a file").click()
    settle(other)
    upload(other, b'note;salary\n=1+1;"1.000,00"\nok;"5.000,00"\n', within='[role="tabpanel"]')
    with other.expect_download() as scored:
        other.get_by_role("button", name="Download with predictions").click()
    frame = pd.read_csv(io.BytesIO(scored.value.path().read_bytes()), sep=";")
    assert frame.prediction.str.lower().tolist() == ["yes", "no"]
    assert not frame.note[0].startswith("=")
