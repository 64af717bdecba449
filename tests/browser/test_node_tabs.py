import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, settle


@pytest.mark.parametrize("size", [(1366, 768), (390, 800)])
def test_looking_ahead_draws_the_valley_in_view_and_forces_it(visit, size):
    page = visit("?data=xor&depth=1&tab=what-if", *size)
    page.get_by_text("Look two steps ahead").click()
    expect(page.locator(".st-key-curve").get_by_text("two steps: 0.099 at ≤ 0")).to_be_in_viewport()
    expect(page.get_by_text("That is proven")).to_be_in_viewport()
    expect(page.get_by_text("Gini after the cut")).to_have_count(1)
    page.get_by_role("button", name="Force this first cut, and grow deeper").click()
    expect(page.get_by_text("This node now makes that cut")).to_be_visible()
    expect(page.locator(".headline")).to_contain_text("4 leaves")


def test_the_axes_of_regions_survive_a_reload(visit):
    page = visit("?data=iris&tab=regions")
    choose(page, "Across", "sepal_width_cm")
    page.reload()
    settle(page)
    expect(page.get_by_role("tabpanel").locator("svg.marks")).to_contain_text("sepal_width_cm →")


def test_the_curves_label_stays_inside_a_phone(visit):
    page = visit("?data=strokes&node=RR", width=360, height=800)
    chart = page.locator(".st-key-curve svg.marks")
    label, frame = chart.get_by_text("best 0.").bounding_box(), chart.bounding_box()
    assert frame["x"] <= label["x"] <= frame["x"] + frame["width"] - label["width"]


def test_a_level_is_spelled_out_on_a_click(visit):
    page = visit("?data=penguins&feature=island")
    name = page.locator(".st-key-levels svg.marks").get_by_text("Torgersen")
    name.click(force=True)  # a clear strip lies over it
    expect(page.get_by_test_id("stToast")).to_contain_text("Torgersen. 52 rows: 52 Adelie.")


def test_a_tap_on_the_ranking_gives_that_features_gain(visit):
    page = visit("?data=cricket", width=390, height=800, touch=True)
    page.locator(".st-key-ranking svg.marks").get_by_text("height").tap(force=True)
    expect(page.get_by_text("The gain of height")).to_contain_text("0.500 − 0.455 = 0.045")


@pytest.mark.parametrize("depth", [2, 3])
def test_the_curve_of_an_amount_fits_a_laptop(visit, depth):
    page = visit(f"?data=diabetes&depth={depth}", 1366, 768)
    expect(page.locator(".st-key-curve").get_by_text("log_triglycerides →")).to_be_in_viewport(
        ratio=1
    )
