import pandas as pd
import pytest

from gini_core import GiniError, grow
from gini_core.analysis.explain.journey import as_written, follow_row, typed_row
from tests.export.cases import CASES, SCHOOLS, plain
from tests.export.raw_files import styled


@pytest.mark.parametrize("style", ["dollars", "euros", "percentages", "day first", "spellings"])
def test_a_row_typed_as_its_file_spells_it_ends_where_scoring_sends_it(style):
    tree, rows, scored = styled(style)
    leaves = [follow_row(tree, typed_row(tree, {"x": cell})).leaf for cell in rows[" x "]]
    assert leaves == scored["leaf"].tolist()


@pytest.mark.parametrize("style", ["dollars", "decimal commas", "percentages"])
def test_a_box_starts_with_text_that_reads_back_as_its_value(style):
    tree = styled(style)[0]
    for value in (1.234, 0.15, -1234.0, 1e-7):
        assert typed_row(tree, {"x": as_written(tree.columns[0], value)})["x"][0] == value


def test_a_word_for_a_number_is_refused():
    with pytest.raises(GiniError, match="must be a number"):
        typed_row(styled("dollars")[0], {"x": "lots"})


def test_costs_are_given_as_the_reason():
    frame = pd.DataFrame({"x": [1, 1, 1], "y": ["no", "no", "yes"]})
    verdict = follow_row(grow(frame, "y", ["x"], costs={"yes": 15}), frame[:1]).verdict
    assert verdict[0] == "The tree predicts yes."
    assert "would cost 15, against 2" in verdict[2]


def test_an_amount_is_predicted_by_its_leaf_s_mean():
    tree, rows = plain([1, 1, 2], [10, 20, 7.5], criterion="variance")
    journey = follow_row(tree, rows[:1])
    assert journey.verdict[0] == "The tree predicts 15."
    assert journey.steps[0].otherwise == "The other way would predict 7.5."


def test_a_weighted_leaf_counts_its_rows_and_not_its_weight():
    tree, rows = CASES["weights"]()
    journey = follow_row(tree, rows[:1])
    assert f"leaf of {tree.nodes[journey.leaf].summary.rows} training rows" in journey.verdict[1]
    assert journey.verdict[1].endswith("by weight.")


def test_an_ordered_level_is_placed_along_its_order():
    tree, rows = plain(pd.Categorical(SCHOOLS, SCHOOLS, ordered=True), list("aaabb"))
    sentence = follow_row(tree, rows[4:]).steps[0].sentence
    assert sentence == "x is doctorate, which is college or above, so it goes right."
