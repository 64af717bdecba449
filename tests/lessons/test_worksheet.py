import re
import shutil
from pathlib import Path

from gini_core.lessons.worksheet import EXERCISES, answer_key, worksheet
from tests.lessons import by_hand


def test_a_seed_gives_one_sheet_that_stands_alone():
    assert worksheet(7) == worksheet(7)
    assert len({worksheet(seed).partition("<ol>")[2] for seed in range(20)}) == 20
    for page in (worksheet(7), answer_key(7)):
        assert page.count("<li>") == EXERCISES
        assert not re.search(r"https?:|src=|href=|url\(|<script|\{\{|\*\*", page)


def test_the_key_answers_the_printed_tables_and_the_sheet_does_not():
    for seed in range(20):
        sheet, key = (page(seed).split("<li>")[1:] for page in (worksheet, answer_key))
        for asked, answered in zip(sheet, key, strict=True):
            table = re.search("<table.*?</table>", asked)[0]
            assert table in answered and not re.search(r"[=≈]\s*\d", asked)
            if "Size" in table:
                sizes = list(map(int, re.findall(r"<th>(\d+)", table)))
                rows = list(zip(sizes, map("●■".index, re.findall("<td>(.)", table)), strict=True))
                best = min(sizes[:-1], key=lambda size: by_hand.weighted(by_hand.cut(rows, size)))
                assert f"Any threshold from {best} up" in answered
                continue
            groups = [list(map(int, re.findall(r"<td>(\d+)", row))) for row in table.split("<tr>")]
            splits = [groups[at : at + 2] for at in range(2, len(groups), 2)]
            assert f"<b>{min(map(by_hand.weighted, splits))} " in answered


def test_the_manuals_examples_write_their_files(tmp_path, monkeypatch):
    root = Path(__file__).parents[2]
    (tmp_path / "data").mkdir()
    shutil.copy(root / "data" / "loans.csv", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    manual = (root / "docs" / "teaching.md").read_text("utf-8")
    for example in re.findall(r"```python\n(.*?)```", manual, re.S):
        exec(example, {})
    assert {file.stem for file in tmp_path.glob("*.html")} == {"sheet", "key", "solution"}
