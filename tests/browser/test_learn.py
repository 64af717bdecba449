"""The course in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from gini_core.lessons import course
from gini_core.lessons.script import load_script
from gini_core.lessons.worksheet import answer_key, worksheet
from tests.browser.driver import choose, settle, share, upload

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


@pytest.fixture(params=["mouse", "touch"])
def hand(request, visit):
    """How to open a page, and how to press one of its buttons without leaving the box first."""
    touch = request.param == "touch"

    def open_page(path):
        return visit(path, 390 if touch else 1366, 768, touch=touch)

    def press(page, name):
        target = page.get_by_role("button", name=name).last
        target.tap() if touch else target.click()

    return open_page, press


def type_in(page, role, name, text):
    box = page.get_by_role(role, name=name)
    box.select_text()
    box.press_sequentially(text)


def downloaded(page, press, name):
    with page.expect_download() as download:
        press(page, name)
    settle(page)
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def test_a_typed_seed_is_the_one_that_is_printed(hand):
    open_page, press = hand
    page = open_page("learn?lesson=worksheet")
    type_in(page, "spinbutton", "Seed", "42")
    assert downloaded(page, press, "Worksheet") == ("gini-worksheet-42.html", worksheet(42))
    assert downloaded(page, press, "Answer key")[1] == answer_key(42)
    type_in(page, "spinbutton", "Seed", "7")
    for _ in range(2):
        assert downloaded(page, press, "Answer key") == ("gini-answer-key-7.html", answer_key(7))


def test_what_is_typed_in_practice_is_what_its_buttons_use(hand):
    open_page, press = hand
    page = open_page("learn?lesson=practice")
    type_in(page, "spinbutton", "Seed", "7")
    press(page, "Give me a hint")
    expect(page.locator(".stAlert")).to_contain_text("Square each share")
    settle(page)
    type_in(page, "textbox", "Your answer", "48/121 = 0.397")
    press(page, "Check")
    expect(page.locator(".st-key-mark")).to_contain_text("Right.")
    type_in(page, "spinbutton", "Exercise", "3")
    press(page, "Next exercise")
    expect(page.locator(".st-key-task")).to_contain_text("Which threshold")
    settle(page)
    assert "lesson=practice-4" in page.url and "seed=7" in page.url


def test_what_is_typed_in_the_calculator_is_what_is_scored(hand):
    open_page, press = hand
    page = open_page("learn?lesson=calculator")
    type_in(page, "textbox", "Split 2", "11 0\n0 9")
    press(page, "Work it out")
    expect(result(page)).to_contain_text("Split 2 wins")


def answer_step(page, press, feature, cut, score):
    page.get_by_role("radio", name=feature).click()
    settle(page)
    choose(page, "Cut", cut)
    type_in(page, "textbox", "Its weighted", score)
    press(page, "Check")
    settle(page)


def test_a_learner_grows_the_loans_tree(hand):
    open_page, press = hand
    page = open_page("learn?lesson=grow")
    answer_step(page, press, "annual_income_k", "≤ 80", "0.343")
    expect(page.locator(".st-key-mark")).to_contain_text("another cut scores lower")
    answer_step(page, press, "annual_income_k", "≤ 97.5", "3/10")
    expect(page.locator(".stAlert")).to_contain_text("the tree goes on from yours")
    answer_step(page, press, "annual_income_k", "≤ 80", "0")
    expect(result(page)).to_contain_text("finished, with 3 leaves")
    expect(page.locator(".st-key-tree-lesson")).to_contain_text("≤ 80")


def test_a_teacher_prints_their_own_table_and_sends_it_as_an_exercise(visit):
    file = Path(__file__).parents[1] / "fixtures" / "han_allelectronics.csv"
    page = visit("learn?lesson=worksheet")
    page.get_by_role("radio", name="A table").click()
    settle(page)
    upload(page, file.read_bytes())

    def press(page, name):
        page.locator(".st-key-stage").get_by_role("button", name=name).click()

    _, solution = downloaded(page, press, "Worked solution")
    _, sheet = downloaded(page, press, "Worksheet")
    assert "0.357143" in solution and "0.357143" not in sheet and "middle_aged" in sheet
    press(page, "Grow it on screen")
    settle(page)
    link = share(page)
    expect(link).to_contain_text("table=")
    student = visit(link.inner_text())
    answer_step(student, press, "age", "middle_aged | senior", "5/14")
    expect(student.locator(".st-key-mark")).to_contain_text("is a leaf, as it is pure")


def test_on_a_phone_a_tap_puts_the_contents_away(visit):
    page = visit("learn", 390, 720, touch=True)
    for name in ("Count the pairs", "Count the pairs", "Scoring a split"):
        page.get_by_test_id("stExpandSidebarButton").tap()
        entry = page.locator(".st-key-contents").get_by_role("button", name=name)
        entry.tap()
        expect(page.locator(".st-key-contents")).not_to_be_in_viewport()
        settle(page)
    expect(page.get_by_role("heading", name="Which split is better?")).to_be_in_viewport()


def test_a_lesson_opens_its_example_in_explore(visit):
    page = visit("learn?lesson=categories")
    button(page, "See it in Explore").click()
    expect(page.get_by_role("heading", name="Cricket students")).to_be_visible()
    expect(page.locator(".finding").first).to_contain_text("0.320")
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_role("heading", name=load_script("categories").title)).to_be_visible()


def test_a_solution_that_the_depth_cuts_short_says_so(visit):
    page = visit("learn?lesson=worksheet-table&data=loans&depth=1")
    note = page.get_by_text("The max depth stops this tree")
    expect(note).to_be_visible()
    page.get_by_role("button", name="Remove the limit").click()
    expect(note).to_have_count(0)
