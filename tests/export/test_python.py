import pandas as pd
import pytest

from gini_core import grow, read_table, to_python
from tests.export.cases import CASES
from tests.export.raw_files import RAW, UNREADABLE, styled


def compiled(tree):
    module = {}
    exec(to_python(tree).encode(), module)
    return module


@pytest.mark.parametrize("case", CASES)
def test_the_function_predicts_what_the_tree_does(case):
    tree, rows = CASES[case]()
    module, expected = compiled(tree), tree.predict(rows).tolist()
    records = rows.to_dict("records")
    assert list(map(module["predict"], records)) == expected
    assert [module["predict"](row) for _, row in rows.astype(object).iterrows()] == expected
    assert list(map(module["leaf"], records)) == tree.apply(rows).tolist()
    if tree.classes:
        shares = [dict(zip(tree.classes, row, strict=True)) for row in tree.predict_proba(rows)]
        assert list(map(module["shares"], records)) == shares
    assert to_python(tree).replace("\n", "").isprintable()


@pytest.mark.parametrize("case", RAW)
def test_raw_rows_score_as_in_the_app(case):
    tree, rows, scored = RAW[case]()
    assert list(map(compiled(tree)["leaf"], rows.to_dict("records"))) == scored["leaf"].tolist()


@pytest.mark.parametrize("style", UNREADABLE)
def test_an_unreadable_cell_is_an_error(style):
    predict = compiled(styled(style)[0])["predict"]
    for cell in UNREADABLE[style]:
        with pytest.raises(ValueError):
            predict({"x": cell})


def test_levels_may_arrive_as_pandas_types_them():
    file = b"zip,y\n01234,a\n10115,b\n20095,b\n"
    predict = compiled(grow(read_table(file, types={"zip": "category"}).frame, "y"))["predict"]
    assert [predict({"zip": zip}) for zip in (1234, 1234.0, "1234", pd.NA)] == list("aabb")
