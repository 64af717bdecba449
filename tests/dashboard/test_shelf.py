"""Edits over a file, several tables in one tab, and what comes back from the tab."""

import random
from dataclasses import replace

import pandas as pd
import pytest

from gini_core import GiniError
from gini_core.dashboard.pages.data.editor import Draft
from gini_core.dashboard.state.own_table import Origin, cells_origin, read_own
from gini_core.dashboard.state.packing import compress, pack, unpack
from gini_core.dashboard.state.shelf import LARGE, MOST_TABLES, Shelf, checksum
from gini_core.dashboard.state.tab_store import listing, restore

CODES = Origin("codes.csv", b'zip;pay;y\n1234;"1.200,5";a\n02345;"7,25";b\n3456;"9,5";b\n')


def test_an_edit_leaves_the_file_to_be_read_again():
    edited = replace(CODES, edits={0: {2: "b"}}, types={"zip": "number"})
    assert read_own(edited).table.frame.values.tolist()[:2] == [
        [1234, 1200.5, "b"],
        [2345, 7.25, "b"],
    ]
    as_text = read_own(replace(edited, types={"zip": "category", "pay": "number_comma"})).table
    assert as_text.frame.values.tolist()[1] == ["02345", 7.25, "b"]


def test_a_column_takes_a_type_that_only_its_edits_allow():
    origin = Origin("words.csv", b"n,y\none,a\ntwo,b\n", edits={0: {0: "1"}, 1: {0: "2"}})
    assert read_own(replace(origin, types={"n": "number"})).table.frame.n.tolist() == [1, 2]


def test_an_order_survives_an_edit_and_a_link():
    origin = replace(CODES, orders={"y": ["b", "a"]}, edits={0: {0: "9"}, 3: {0: "5", 2: "c"}})
    table = read_own(origin).table
    for frame in (table.frame, unpack(pack(table)).table.frame):
        assert frame.y.cat.ordered and frame.y.cat.categories.tolist() == ["b", "a", "c"]
        assert frame.y.tolist() == ["a", "b", "b", "c"]


@pytest.mark.parametrize("seed", range(10))
def test_edits_made_over_several_sittings_equal_those_made_to_a_list(seed):
    rng, rows = random.Random(seed), [[f"r{n}", "x"] for n in range(6)]
    own = read_own(
        cells_origin("typed", dict(zip("ab", map(list, zip(*rows, strict=True)), strict=True)))
    )
    for sitting in range(5):
        changed, removed = rng.randrange(len(rows)), rng.sample(range(len(rows)), rng.randrange(2))
        added = [{"a": f"new{sitting}-{n}"} for n in range(rng.randrange(3))]
        changes = {
            "edited_rows": {changed: {"b": f"s{sitting}"}},
            "deleted_rows": removed,
            "added_rows": added,
        }
        rows[changed][1] = f"s{sitting}"
        rows = [row for at, row in enumerate(rows) if at not in removed]
        rows += [[row["a"], ""] for row in added]
        edits = Draft(own.cells, own.origin.edits, "").edits(changes)
        own = read_own(replace(own.origin, edits=edits))
        assert own.cells.values.tolist() == rows


def test_the_same_file_again_neither_doubles_a_table_nor_replaces_an_edited_one():
    shelf = Shelf()
    first = shelf.put(read_own(CODES)).origin
    assert shelf.put(read_own(CODES)).origin.id == first.id
    shelf.put(read_own(replace(first, edits={0: None})))
    shelf.put(read_own(CODES))
    assert list(shelf.titles().values()) == ["codes.csv", "codes.csv, edited"]


def test_a_full_shelf_refuses_rather_than_forgets():
    shelf = Shelf()
    tables = [read_own(Origin("t", f"x,y\n{n},a\n".encode())) for n in range(MOST_TABLES + 1)]
    for own in tables[:-1]:
        shelf.put(own)
    with pytest.raises(GiniError, match="Remove one"):
        shelf.put(tables[-1])
    assert len(set(shelf.titles().values())) == MOST_TABLES


def test_one_large_file_is_held_at_a_time_and_the_other_is_awaited():
    shelf, small = Shelf(), read_own(CODES)
    shelf.put(small)
    files = [Origin(name, name.encode() * (LARGE + 1)) for name in "ab"]
    *_, last = (shelf.put(replace(small, origin=origin)).origin for origin in files)
    assert shelf.release_large(but=last) == ["a"]
    assert list(shelf.titles().values()) == ["b", "codes.csv"]
    assert shelf.waiting_for(files[0].content).origin.name == "a"


def test_the_tab_gives_back_what_it_was_given_and_no_file_that_is_not_whole():
    shelf = Shelf()
    origin = replace(CODES, edits={0: None, 3: {0: "7"}}, types={"zip": "category"}, header=True)
    own = shelf.put(read_own(origin))
    shelf.entries[own.origin.id].remember({"force": ["root~2~8"]})
    key, text = checksum(origin.content), compress(origin.content, 1)
    assert "02345" not in listing(shelf)
    (entry,) = restore(listing(shelf), {key: text})
    pd.testing.assert_frame_equal(read_own(entry.origin).table.frame, own.table.frame)
    assert entry.cuts_for({}) == {"force": ["root~2~8"]} and not entry.cuts_for({"target": ["1"]})
    for other in (text[:-3], compress(b"x,y\n1,a\n", 1), "?"):
        assert restore(listing(shelf), {key: other})[0].origin.content == b""
