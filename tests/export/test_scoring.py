import csv
import io

import pandas as pd
import pytest

from gini_core import GiniError, cut_into_ranges, from_json, grow, read_table, score, to_json
from gini_core.export.spreadsheet import safe_csv
from tests.export.cases import plain, uncleaned


@pytest.fixture
def tree():
    return grow(read_table(b"plan,y\nbasic,a\nbasic,a\nbasic,a\npro,b\npro,b\n").frame, "y")


def cells(data):
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


def test_a_saved_tree_scores_its_own_file_and_keeps_every_cell():
    tree, expected, rows = uncleaned(0)
    source = pd.DataFrame(rows).iloc[:, ::-1].to_csv(index=False).encode()
    scored = score(from_json(to_json(tree)), source)
    assert scored.frame["prediction"].tolist() == expected
    assert scored.accuracy == tree.training_accuracy
    assert [row[:5] for row in cells(scored.to_csv())] == cells(source)


def test_unseen_levels_are_counted_and_names_do_not_clash(tree):
    scored = score(tree, b"Prediction,plan\n007, PRO \n1.50,gold\n2,gold\n")
    assert cells(scored.to_csv())[:3] == [
        ["Prediction", "plan", "prediction_2", "share_a", "share_b", "leaf"],
        ["007", " PRO ", "b", "0", "1", "R"],
        ["1.50", "gold", "a", "1", "0", "L"],
    ]
    assert any('2 rows ("gold")' in note for note in scored.notes)
    assert scored.accuracy is None


def test_accuracy_skips_blank_targets_and_counts_new_classes_as_wrong(tree):
    assert score(tree, b"plan,y\nbasic,a\npro,\npro,c\n").accuracy == 0.5
    assert score(tree, b"plan,y\nbasic,\npro,\n").accuracy is None


def test_a_missing_column_is_named(tree):
    with pytest.raises(GiniError, match='"plan"'):
        score(tree, b"tier,y\nbasic,a\npro,b\n")


@pytest.mark.parametrize("classes", [[True, False], [-1, 2.5], [1, "a"]])
def test_typed_files_and_classes(classes):
    tree, rows = plain([-1.5, 2], pd.Series(classes, dtype=object))
    source = rows.assign(day=pd.to_datetime(["2024-01-02", None]), ok=[True, None]).to_parquet()
    written = cells(score(tree, source).to_csv())[1:]
    assert [row[:2] for row in written] == [["-1.5", "2024-01-02"], ["2", ""]]
    assert [row[3] for row in written] == [str(each) for each in classes]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-1+2", "-1-1", "@SUM(1)", " =1", "\t1", "\r=1", "＝1"]
)
def test_formulas_are_escaped(text):
    assert cells(safe_csv(pd.DataFrame({text: [text, "1"]}))) == [[f"'{text}"]] * 2 + [["1"]]


def test_everything_else_is_left_alone():
    texts = ["-5", "-1e-7", "-1.234,5", "-5%", "-$5", "+44", "-", 'a,"b"\nc', "花瓣", "a=b", ""]
    assert cells(safe_csv(pd.DataFrame({"a": texts, "b": -1})))[1:] == [[t, "-1"] for t in texts]


@pytest.mark.parametrize(("grown", "scored"), [("10%,30%", "0.3"), ("0.1,0.3", "10%")])
def test_percent_signs_against_fractions_are_refused(grown, scored):
    low, high = grown.split(",")
    tree = from_json(to_json(grow(read_table(f"x,y\n{low},a\n{high},b\n".encode()).frame, "y")))
    assert score(tree, f"x\n{high}\n".encode()).frame.prediction.tolist() == ["b"]
    with pytest.raises(GiniError, match="different scales"):
        score(tree, f"x\n{scored}\n".encode())


def test_a_target_cut_into_ranges_has_an_accuracy_on_the_raw_file():
    raw = b"x;y\n1;0,5\n2;1,5\n3;2,5\n4;3,5\n5;4,5\n6;5,5\n"
    frame = read_table(raw).frame
    tree = grow(frame.assign(y=cut_into_ranges(frame.y, 3)), "y")
    assert score(tree, raw + b"1;9,5\n1;\n").accuracy == 6 / 7
