"""A saved tree, opened beside its table."""

from playwright.sync_api import expect
from sklearn.tree import DecisionTreeClassifier

from gini_core import from_sklearn, to_json
from gini_core.table.samples import load_sample
from tests.browser.driver import upload


def test_a_saved_tree_waits_for_its_table_and_outlives_a_reload(visit):
    frame = load_sample("iris").frame
    model = DecisionTreeClassifier(max_depth=2, random_state=0)
    model.fit(frame.drop(columns="species"), frame["species"])
    page = visit()
    upload(page, to_json(from_sklearn(model, frame, "species")).encode(), "tree.json")
    expect(page.get_by_text("Only Predict can use it")).to_be_visible()
    upload(page, frame.to_csv(index=False).encode())
    own_words = page.get_by_text("scikit-learn's random order")
    expect(own_words).to_be_visible()
    page.reload()
    expect(own_words).to_be_visible()


def test_a_link_to_a_saved_tree_says_that_it_does_not_carry_it(visit):
    page = visit("?data=iris&tree=opened")
    expect(page.get_by_text("which this tab does not have")).to_be_visible()
