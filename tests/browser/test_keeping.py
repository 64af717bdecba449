"""A visitor's table outlives a reload, a lost connection, Back, and other tables."""

import io
import sys

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import ROOT, choose, go_to, serve, settle, share, type_cell, upload

STAFF = b"code,hours,left\n007,1,no\n007,2,no\n012,3,no\n012,4,yes\n007,5,yes\n012,6,yes\n"


def workbook():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        plans = pd.DataFrame({"Seats": range(8), "Fee": 1.5, "Plan": list("aaaabbbb")})
        plans.to_excel(book, sheet_name="Plans", index=False)
        leavers = pd.DataFrame({"Age": range(6), "Churned": list("nnnyyy"), "Tier": list("ppqqqq")})
        leavers.to_excel(book, sheet_name="Leavers", index=False)
    return file.getvalue()


def force(page, threshold):
    page.get_by_role("tab", name="What if").click()
    page.get_by_role("textbox", name="Go left when").fill(threshold)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Force this cut").click()
    settle(page)


def root(page):
    return page.locator("#node-").first


def reload(page):
    """Whether the browser asked first."""
    asked = []

    def accept(dialog):
        asked.append(dialog.type)
        dialog.accept()

    page.on("dialog", accept)
    page.reload()
    settle(page)
    page.remove_listener("dialog", accept)
    return asked == ["beforeunload"]


def test_a_reload_keeps_the_table_with_its_types_edits_and_cuts(visit):
    page = visit()
    upload(page, STAFF, "staff.csv")
    force(page, "1.5")
    go_to(page, "Data")
    choose(page, "To", "Number")
    type_cell(page, 0.95, 0, "maybe")
    expect(page.locator("#node-L")).to_contain_text("maybe")
    assert not reload(page)
    expect(page.locator(".headline")).to_contain_text("staff.csv, edited")
    expect(root(page)).to_contain_text("forced")
    expect(page.locator("#node-L")).to_contain_text("maybe")
    expect(page.get_by_role("combobox", name="To").last).to_have_value("Number")
    expect(page.get_by_role("combobox", name="The first row")).to_be_visible()
    assert "1.5" not in page.url and "maybe" not in page.url


def test_a_lost_connection_keeps_the_table(visit):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "streamlit_app.py"]
    with serve([*command, "--server.disconnectedSessionTTL=2"]) as (url, _):
        page = visit(url)
        page.add_init_script(
            """window.WebSocket = class extends WebSocket {
                constructor(...parts) { super(...parts); window.socket = this; }
            }"""
        )
        reload(page)
        upload(page, STAFF, "staff.csv")
        force(page, "1.5")
        before = page.evaluate("sessionStorage['gini:visit']")
        # The page is held still, as a sleeping laptop's is, until the server has let go.
        page.evaluate("socket.close(); for (const end = Date.now() + 3000; Date.now() < end; );")
        page.wait_for_function("socket.readyState === WebSocket.OPEN")
        page.get_by_role("tab", name="Rows").click()
        page.wait_for_function("before => sessionStorage['gini:visit'] !== before", arg=before)
        settle(page)
        expect(page.locator(".headline")).to_contain_text("staff")
        expect(root(page)).to_contain_text("forced")
        page.close()


def test_a_table_too_large_to_keep_is_asked_about_and_its_settings_wait_for_it(visit):
    noise = np.random.default_rng(0).random((40_000, 20))
    large = pd.DataFrame(noise).add_prefix("x").assign(y=noise[:, 0] > 0.5).to_parquet()
    page = visit()
    upload(page, large, "large.parquet")
    expect(page.locator(".headline")).to_contain_text("40,000 rows", timeout=30_000)
    force(page, "0.25")
    assert reload(page)
    expect(page.get_by_role("alert")).to_contain_text("too large for this tab to keep")
    upload(page, large, "large.parquet")
    expect(root(page)).to_contain_text("forced", timeout=30_000)


def test_each_table_keeps_its_own_cuts_through_back_and_forward(visit):
    page = visit()
    upload(page, STAFF, "staff.csv")
    force(page, "1.5")
    choose(page, "Data", "Iris")
    force(page, "4")
    while "data=own" not in page.url:
        page.go_back()
        settle(page)
    expect(root(page)).to_contain_text("hours")
    expect(page.locator("#node-L")).to_contain_text("1.5")
    assert not page.get_by_text("set aside").count()


def test_a_shared_table_and_an_edited_sample_leave_the_upload_alone(visit):
    sender = visit()
    upload(sender, b"pears,y\n1,a\n2,a\n3,b\n")
    link = share(sender)
    sender.get_by_text("Put the table in the link").click()
    expect(link).to_contain_text("table=")

    page = visit(link.inner_text())
    upload(page, STAFF, "staff.csv")
    page.go_back()
    expect(root(page)).to_contain_text("pears")
    page.go_forward()
    expect(root(page)).to_contain_text("hours")
    go_to(page, "Data")
    choose(page, "Data", "Loan")
    type_cell(page, 0.95, 1, "Yes")
    expect(page.locator(".headline")).to_contain_text("edited")
    reload(page)
    choose(page, "Data", "Yours: staff.csv")
    expect(root(page)).to_contain_text("hours")
    page.get_by_test_id("stMain").get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove the table").click()
    page.wait_for_function("!sessionStorage['gini:tables'].includes('staff')")
    assert (
        page.evaluate("Object.keys(sessionStorage).filter(key => key.includes('file:')).length")
        == 2
    )


def test_a_links_settings_wait_for_their_own_file_and_sheet(visit):
    book, sender = workbook(), visit("data")
    upload(sender, book, "book.xlsx")
    choose(sender, "Sheet", "Leavers")
    choose(sender, "Target", "Tier")

    page = visit(sender.url)
    target = page.get_by_role("combobox", name="Target")
    upload(page, b"y,b,c\nu,1,p\nv,2,q\n", "other.csv")
    expect(page.get_by_role("alert")).to_contain_text("not the table that the link was made for")
    expect(target).to_have_value("y")
    upload(page, book, "book.xlsx")
    expect(target).to_have_value("Tier")
    expect(page.get_by_role("combobox", name="Sheet")).to_have_value("Leavers")
