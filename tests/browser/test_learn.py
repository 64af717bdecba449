"""The course in a real browser."""

import pytest
from playwright.sync_api import expect

from gini_core.lessons import course
from gini_core.lessons.script import load_script
from gini_core.lessons.worksheet import answer_key, worksheet
from tests.browser.driver import settle

expect.set_options(timeout=30_000)


def button(page, name):
    return page.get_by_role("button", name=name).first


def result(page):
    return page.locator(".st-key-result")


@pytest.mark.parametrize(("width", "dark"), [(1280, False), (390, True)])
def test_every_lesson_in_turn(visit, width, dark):
    page = visit("learn", width, 720, dark)
    for key in course.ORDER:
        title = page.get_by_role("heading", name=load_script(key).title)
        expect(title).to_be_in_viewport()
        settle(page)
        assert key == course.ORDER[0] or f"lesson={key}" in page.url
        assert page.locator(".stAlert, .stException, .katex-error").count() == 0, key
        for chart in page.get_by_test_id("stVegaLiteChart").all():
            expect(chart.locator("svg.marks, canvas")).to_be_visible()
        overflow = page.locator(".st-key-stage").evaluate("e => e.scrollWidth - e.clientWidth")
        assert overflow <= 1, key
        for slider in page.get_by_test_id("stSlider").all():
            box = slider.bounding_box()
            assert box["x"] + box["width"] < width, key
        if key != course.ORDER[-1]:
            button(page, "Next:").click()


def test_by_keyboard_alone(visit):
    page = visit("learn")
    page.get_by_role("slider", name="Squares").press("ArrowRight")
    expect(result(page)).to_contain_text("these 11 shapes")
    button(page, "Next:").press("Enter")
    expect(page.get_by_role("heading", name="Count the pairs")).to_be_focused()
    expect(result(page)).to_contain_text("36 of the 121 pairs")
    page.get_by_role("radio").first.press("ArrowDown")
    expect(page.locator(".st-key-question")).to_contain_text("Right.")


def test_the_calculator_is_one_click_away_and_keeps_text_as_text(visit):
    page = visit("learn")
    button(page, "Calculator").click()
    box = page.get_by_role("textbox", name="Split 2")
    box.fill("11 0\n0 9")
    button(page, "Work it out").click()
    expect(result(page)).to_contain_text("Split 2 wins")
    box.fill("**$x$**<b> 1")
    box.press("Control+Enter")
    expect(page.locator(".stAlert")).to_contain_text('"**$x$**<b>" is not a count')


def test_practice_names_a_mistake_and_its_link_restores_it(visit):
    page = visit("learn?lesson=practice")
    for typed, reply in [
        ("0,68", "That is the purity"),
        ("x", "not one number"),
        ("32%", "Right."),
    ]:
        page.get_by_role("textbox", name="Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".stAlert")).to_contain_text(reply)
    seed = page.get_by_role("spinbutton", name="Seed")
    seed.fill("7")
    seed.press("Enter")
    settle(page)
    button(page, "Next exercise").click()
    expect(page.locator(".st-key-task")).to_contain_text("weighted Gini")
    settle(page)
    assert "lesson=practice-2" in page.url and "seed=7" in page.url
    assert visit(page.url).locator(".cards").inner_text() == page.locator(".cards").inner_text()


def test_a_sheet_and_its_key_download(visit):
    page = visit("learn?lesson=worksheet&seed=7")
    for label, write in {"Worksheet": worksheet, "Answer key": answer_key}.items():
        with page.expect_download() as download:
            page.get_by_test_id("stDownloadButton").get_by_text(label).click()
        assert download.value.path().read_text("utf-8") == write(7)


def test_a_lesson_opens_its_example_in_explore(visit):
    page = visit("learn?lesson=categories")
    button(page, "See it in Explore").click()
    expect(page.get_by_role("heading", name="Cricket students")).to_be_visible()
    expect(page.locator(".finding").first).to_contain_text("0.320")
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_role("heading", name=load_script("categories").title)).to_be_visible()
