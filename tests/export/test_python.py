import pytest

from gini_core import to_python
from tests.export.cases import CASES, uncleaned


def compiled(tree):
    module = {}
    exec(to_python(tree).encode(), module)
    return module["predict"]


@pytest.mark.parametrize("case", CASES)
def test_the_function_predicts_what_the_tree_does(case):
    tree, rows = CASES[case]()
    predict, expected = compiled(tree), tree.predict(rows).tolist()
    assert [predict(row) for row in rows.to_dict("records")] == expected
    assert [predict(row) for _, row in rows.astype(object).iterrows()] == expected
    assert to_python(tree).replace("\n", "").isprintable()


@pytest.mark.parametrize("seed", range(4))
def test_the_uncleaned_file_scores_alike(seed):
    tree, expected, rows = uncleaned(seed)
    assert list(map(compiled(tree), rows)) == expected
