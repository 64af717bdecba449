"""Explore in a real Chromium."""

import re
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, settle, upload

expect.set_options(timeout=20_000)


def nodes(page):
    return page.locator("g.node")


def curve(page):
    return page.locator(".st-key-curve svg.marks")


def params(page):
    return {key: values[0] for key, values in parse_qs(urlsplit(page.url).query).items()}


def test_the_opening_screen_fits_a_laptop(visit):
    page = visit()
    expect(nodes(page)).to_have_count(7)
    expect(curve(page)).to_contain_text("best 0.152 at ≤ 96.7066")
    expect(page.locator(".headline")).to_contain_text("held-out accuracy 9")
    box = curve(page).bounding_box()
    assert box["y"] + box["height"] <= 900 and box["x"] + box["width"] <= 1440


def test_depth_and_features_change_the_tree(visit):
    page = visit()
    page.get_by_role("slider", name="Max depth").press("ArrowLeft")
    expect(nodes(page)).to_have_count(3)
    page.get_by_role("button", name="Remove perimeter_mean").click()
    expect(page.locator("#node-L")).to_contain_text("≤ 903.23")


def test_clicking_a_node_or_a_feature_changes_the_curve(visit):
    page = visit()
    page.locator("#node-L").click()
    expect(curve(page)).to_contain_text("best 0.023 at ≤ 941.764")
    expect(page.locator("g.selected")).to_have_id("node-L")
    page.locator(".st-key-ranking .mark-rect").last.locator("path").nth(1).click()
    expect(curve(page)).to_contain_text("at ≤ 84.3003")


def test_the_keyboard_selects_a_node(visit):
    page = visit()
    page.get_by_role("combobox", name="Node").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key, delay=150)
    expect(page.locator("g.selected")).to_have_id(re.compile("node-L+"))


def test_a_cut_is_hovered_tried_forced_and_undone(visit):
    page = visit()
    spot = {"x": 300, "y": 100}
    curve(page).hover(position=spot)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Malignant")
    hovered = page.locator("#vg-tooltip-element td.value").first.inner_text()
    for button in ("Clear", "Force this cut"):  # the same spot must work twice
        curve(page).click(position=spot)
        expect(page.get_by_text(f"You tried {hovered}")).to_be_visible()
        page.get_by_role("button", name=button, exact=True).click()
        settle(page)
    expect(page.locator("#node-")).to_contain_text("forced")
    expect(page.locator("#node-L")).to_contain_text(hovered.removeprefix("perimeter_mean "))
    expect(page.get_by_text("changed prediction")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#node-L")).to_contain_text("≤ 96.7066")


def test_a_typed_cut_and_picked_levels(visit):
    page = visit("?data=titanic&tab=what-if&feature=age")
    box = page.get_by_role("textbox", name="Go left when age")
    box.fill("999")
    box.press("Enter")
    expect(page.get_by_text("You tried age ≤ 999")).to_be_visible()  # blanks still go right
    box.fill("9,5")
    box.press("Enter")
    expect(page.get_by_text("You tried age ≤ 9.5")).to_be_visible()
    choose(page, "Feature to inspect", "embarked")
    choose(page, "Go left when embarked", "Queenstown")
    expect(page.get_by_text("You tried “embarked is Queenstown”")).to_be_visible()


def test_a_large_tree_folds_opens_zooms_and_stays_legible(visit):
    page = visit("?data=titanic&depth=none")
    folded = page.locator("g.folded").first
    path = folded.get_attribute("id")
    assert nodes(page).count() < 20
    folded.click()
    expect(page.locator(f"#{path}L")).to_be_visible()
    height = page.locator("g.selected text").nth(1).bounding_box()["height"]
    assert height >= 12
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator("g.selected text").nth(1).bounding_box()["height"] > height


@pytest.mark.parametrize(("kind", "start"), [("SVG", b"<svg"), ("PNG", b"\x89PNG")])
def test_the_picture_is_saved(visit, kind, start):
    page = visit()
    expect(nodes(page)).to_have_count(7)
    with page.expect_download() as saved:
        page.get_by_role("button", name=f"Save as {kind}").click()
    content = saved.value.path().read_bytes()
    assert content.startswith(start) and len(content) > 5_000


def test_awkward_names_appear_literally(visit):
    page = visit()
    names = [
        "R&D",
        "<5",
        "a\\",
        "a.b",
        "花瓣",
        "![x](y)",
        "&amp; \\N",
        ":smile: $x$ *a*",
        "a:b[0]'",
    ]
    for turn, name in enumerate(names):
        label = names[turn - 1]
        frame = pd.DataFrame({name: [1.5, 2.5, 3.5] * 2, "y": [label, label, "zz"] * 2})
        upload(page, frame.to_csv(index=False).encode())
        expect(page.locator("#node- text").first).to_have_text(name)
        expect(page.locator("g.node", has_text="4 rows")).to_contain_text(label)
        expect(curve(page)).to_contain_text(f"{name} →")
        expect(page.locator(".st-key-ranking")).to_contain_text(name)
        expect(page.locator(".finding").first).to_contain_text(f"{name} ≤ 3 is the best")
        expect(page.get_by_role("tabpanel").first).to_contain_text(f"4 {label}")
        page.get_by_role("tab", name="What if").click()
        shown = page.locator(".st-key-typed-threshold label").inner_text()
        assert shown.replace("\u2060", "") == f"Go left when {name} is at most"
        assert page.locator('[data-testid="stMain"] img').count() == 0


def test_the_address_restores_the_view_and_back_goes_back(visit):
    page = visit()
    choose(page, "Data", "Titanic")
    page.locator("#node-R").click()
    expect(curve(page)).to_contain_text("age →")
    curve(page).click(position={"x": 300, "y": 100})
    page.get_by_role("button", name="Force this cut").click()
    expect(page.locator("#node-R")).to_contain_text("forced")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stPopoverBody").locator("code")).to_have_text(page.url)
    again = visit(page.url)
    expect(again.locator("g.selected")).to_contain_text("forced")
    assert nodes(again).all_text_contents() == nodes(page).all_text_contents()
    page.go_back()
    expect(page.locator("#node-R")).not_to_contain_text("forced")


@pytest.mark.parametrize("path", ["", "learn"])
def test_back_returns_to_the_opening_view_and_forward_leaves_it(visit, path):
    page = visit(path)
    shown = page.locator(".st-key-words h1" if path else ".finding").first
    opening = shown.text_content()
    page.locator(".st-key-next button" if path else "#node-L").click()
    expect(shown).not_to_have_text(opening)
    settle(page)
    page.go_back()
    expect(shown).to_have_text(opening)
    settle(page)
    page.go_forward()
    expect(shown).not_to_have_text(opening)


def test_a_redrawn_tree_looks_like_a_fresh_one(visit):
    def ink(page):
        return page.locator("g.node :is(polygon, path)").evaluate_all(
            """shapes => shapes.map(shape => {
                const { x, y, width, height } = shape.getBBox();
                return shape.getAttribute("fill") + [x, y, width, height].map(Math.round);
            }).sort()"""
        )

    page = visit()
    for sample in ("Titanic", "Iris", "Adult"):
        choose(page, "Data", sample)
        assert ink(page) == ink(visit(page.url))


def test_share_is_copied_by_keyboard(visit):
    page = visit("?data=iris")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Share").press("Enter")
    expect(page.get_by_test_id("stPopoverBody").get_by_role("button")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_link_names_what_its_tree_has_no_place_for(visit):
    page = visit("?data=Cricket&node=LL&try=height~short")
    expect(page.locator(".stAlert")).to_contain_text("the node LL and the tried cut")


def test_choices_hold_across_pages(visit):
    page = visit("?data=penguins&depth=4&leaf=3")
    for name in ("Validate", "Learn", "Data", "Predict", "Explore"):
        page.get_by_role("link", name=name, exact=True).click()
        settle(page)
        assert params(page) == {"data": "penguins", "depth": "4", "leaf": "3"}
    expect(page.locator(".headline")).to_contain_text("Palmer penguins")
    for name in ("Predict", "Data"):
        page.go_back()
        expect(page).to_have_title(f"{name} · Gini Explorer")
        settle(page)


@pytest.mark.parametrize("path", ["", "validate", "predict", "data"])
def test_nothing_overflows_a_phone(visit, path):
    page = visit(f"{path}?data=titanic", width=390, height=800, dark=True)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth - main.clientWidth") == 0
    expect(page.locator(".headline")).to_be_in_viewport()
