"""What a column's text means."""

import io
from math import inf, nan

import numpy as np
import pandas as pd
import pytest

from gini_core.errors import GiniError
from gini_core.model.column import Column
from gini_core.model.reading import Reading, readings_of
from gini_core.table.cells import cells_of, read_cells
from gini_core.table.read import read_table
from gini_core.table.request import TYPE_CHOICES


def read(cells, choice=None, separator="\t", **options):
    text = f"x{separator}y\n" + "".join(f'"{cell}"{separator}a\n' for cell in cells)
    return read_table(text.encode(), types={"x": choice} if choice else None, **options)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12", "1,23,456"], [1234.5, 12, 123456]),
        (["1.234,5", "2.000", "0,25"], [1234.5, 2000, 0.25]),
        (["1\u00a0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "+2e3", ".5", "5."], [1234.5, 2000, 0.5, 5]),
        (["$1,200.50", "-$3", "($4)", "$(5)", "6"], [1200.5, -3, -4, -5, 6]),
        (["3,5 €", "4 €"], [3.5, 4]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["500.-", "1'200.50", "12'000.–"], [500, 1200.5, 12000]),
        (["120,-", "1.200,--", "99,50"], [120, 1200, 99.5]),
        (["125K", "$1.1M", "8.2k", "950"], [125_000, 1_100_000, 8200, 950]),
        (["5km", "2km"], [5, 2]),
        (["1 year", "2 years"], [1, 2]),
        (["−3", "４", "5-", " 6 "], [-3, 4, -5, 6]),
        (["1", "?", "NA", "#N/A", " ", "null"], [1, nan, nan, nan, nan, nan]),
        (["1", "oops", *map(str, range(40))], [1, nan, *range(40)]),
        (["13.1", "pending", "12.2", "Not done", "9.8", "11"], [13.1, nan, 12.2, nan, 9.8, 11]),
        (["1", "2", "3", "4"] * 10 + ["-"], [1, 2, 3, 4] * 10 + [nan]),
        (["3", "-", "8", "5", "21"], [3, nan, 8, 5, 21]),
        (["<0.5", "0.5", "1.25", ">2", "2"], [0.49, 0.5, 1.25, 2.1, 2]),
        ([*map(str, range(50, 65)), "65+", "under 50"], [*range(50, 65), 65, 49.9]),
        ([*map(str, range(50, 66)), "65 or more"], [*range(50, 66), 65.1]),
        (["1 kg", "2kg", "500 g"], [1, 2, 0.5]),
        (["2 years", "6 months", "1 Year"], [2, 0.5, 1]),
        (["inf", "-Infinity", "1"], [inf, -inf, 1]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
    ],
)
def test_numbers(cells, expected):
    values = read(cells).frame["x"].to_numpy()
    assert values.dtype == np.array(expected).dtype
    np.testing.assert_array_equal(values, expected)


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "3+", "3+", "1"],
        ["1st", "2nd", "3rd"],
        ["1", "2", "oops", "4"],
        ["1", "2", "3"] * 40 + ["fail"],
        ["1", "2", "3", "4"] * 5 + ["None"],
        ["0", "1", "-"],
        ["0", "2", "-", "1", "3", "10", "<1"],
        ["1", "2", "3", "4"] * 3 + ["-"],
        ["1", "2", "3", "4"] * 20 + ["pending"],
        ["CcDEe", "ccdee", "CCDee"],
        [*map(str, range(60)), "10-20"],
        [*map(str, range(60)), "5000 g"],
        [*(f"{n} kg" for n in range(60)), "5 stone"],
        ["2011-12", "2012-13"],
        ["2010-11", "2011-12"],
        ["192.168.100.101", "172.217.164.110"],
        ["AA", "Aa", "aa"],
        ["AaBb", "AABB", "aabb"],
        ["A", "a", "B"],
        ["Co", "CO", "Fe"],
        ["10-19", "20-29"],
        ["1.2.10", "1.3.11"],
        ["None", "NA", "Some"],
        ["5 kg", "6 lb", "7 kg", "8 lb"],
        ["12%", "0.15", "20%", "0.3"],
        ["10M", "12F", "31M", "9F"],
        ["Null", "None", "Some"],
        ["Sep-63", "13-Feb"],
    ],
)
def test_labels_stay_labels(cells):
    assert read(cells).frame["x"].tolist() == cells


def test_an_ambiguous_number_is_named_and_can_be_settled():
    table = read(["1.234", "2.500"])
    assert table.frame["x"].tolist() == [1.234, 2.5]
    assert '"1.234" on line 2' in table.notes[-1]
    assert table.repairs[0].options == {"types": {"x": "number_comma"}}
    assert read(["1.234", "2.500"], "number_comma").frame["x"].tolist() == [1234, 2500]
    assert read_table(b"x;z\n1.234;0,5\n2.500;1,5\n").frame["x"].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2024/3/31", "2024-03-31"),
        ("31/03/2024", "2024-03-31"),
        ("3/31/24", "2024-03-31"),
        ("01.03.2024", "2024-03-01"),
        ("1-Mar-98", "1998-03-01"),
        ("Sunday, March 31st, 2024", "2024-03-31"),
        ("Mar 2024", "2024-03-01"),
        ("31. März 2024", "2024-03-31"),
        ("05. Okt 24", "2024-10-05"),
        ("15-févr.-24", "2024-02-15"),
        ("1er août 2024", "2024-08-01"),
        ("5 de mayo de 2024", "2024-05-05"),
        ("07/out/2024", "2024-10-07"),
        ("2 giugno 2024", "2024-06-02"),
        ("9 mrt 2024", "2024-03-09"),
        ("3/31/2024 12:05 AM", "2024-03-31 00:05"),
        ("3/31/2024 2:05:09 pm", "2024-03-31 14:05:09"),
        ("2024-03-31T10:00:00.25-00:30", "2024-03-31 10:30:00.25"),
        ("9999-12-31", "9999-12-31"),
    ],
)
def test_dates(cell, expected):
    column = read([cell, "NA"]).frame["x"]
    assert column.dtype == "datetime64[us]"
    assert column.tolist() == [pd.Timestamp(expected), pd.NaT]


@pytest.mark.parametrize("cells", [["01/02/2024", "03/04/2024"], ["13/01/2024", "01/14/2024"]])
def test_day_and_month_are_never_guessed(cells):
    table = read(cells)
    assert table.frame["x"].tolist() == cells
    assert f'"{cells[0]}" on line 2' in table.notes[-1]
    assert [repair.label for repair in table.repairs] == ["Day first", "Month first"]


def test_date_overrides():
    assert read(["01/02/2024"], "date_day_first").frame["x"][0] == pd.Timestamp("2024-02-01")
    assert read(["01/02/2024"], "date_month_first").frame["x"][0] == pd.Timestamp("2024-01-02")
    dates = read(["20240331", "45382", "2024-02-31"], "date").frame["x"]
    assert dates.tolist() == [pd.Timestamp("2024-03-31")] * 2 + [pd.NaT]


def test_spellings_merge_and_are_recorded():
    frame = read(["Yes", "yes", " YES ", "Yes", "café", "cafe\u0301", "?", ""]).frame
    assert frame["x"].cat.categories.tolist() == ["Yes", "café"]
    spellings = {"yes": "Yes", " YES ": "Yes", "cafe\u0301": "café", "?": None, "": None}
    assert readings_of(frame)["x"].spellings == spellings


def test_megabytes_of_free_text_stand_as_they_are():
    cells = [f"Note {n} " + "é" * 3000 for n in range(1500)]
    cells += [cells[0].upper(), " ? ", "NULL", cells[1]]
    frame = read(cells).frame
    assert frame["x"].astype("str").fillna("").tolist() == [*cells[:-3], "", "", cells[1]]


def test_booleans():
    frame = read(["TRUE", "false", "NA"]).frame
    assert frame["x"].tolist() == [True, False, pd.NA]
    assert readings_of(frame)["x"].spellings == {"TRUE": True, "false": False, "NA": None}


def test_category_overrides():
    assert read(["A", "a"], "category_keep_case").frame["x"].tolist() == ["A", "a"]
    assert read(["01234", "5"], "category").frame["x"].tolist() == ["01234", "5"]


@pytest.mark.parametrize("choice", TYPE_CHOICES)
def test_every_override_takes_an_empty_column(choice):
    assert read(["", ""], choice).frame["x"].isna().all()


def test_bad_overrides_are_refused():
    with pytest.raises(GiniError, match='"a" on line 2'):
        read(["a", "b", "c"], "number")
    with pytest.raises(GiniError, match="Choose one of"):
        read(["1"], "integer")
    with pytest.raises(GiniError, match='no column "z"'):
        read_table(b"x,y\n1,2\n", types={"z": "number"})


TREE = [
    Column("Net price", "number", reading=Reading(decimal=",")),
    Column("day", "date", reading=Reading(day_first=True)),
    Column("code", "category", ("007", "Yes")),
    Column("target", "category", (0, 1)),
]


def test_one_row_is_read_as_the_tree_was():
    table = read_table(b"note;CODE ;day;net_price\n 1,0 ;007;01/02/2024;1.234\n", like=TREE)
    row = table.frame.iloc[0]
    assert row[["code", "day", "Net price"]].tolist() == ["007", pd.Timestamp("2024-02-01"), 1234]
    assert list(table.original) == ["note", "CODE ", "day", "net_price"]
    assert table.original.iloc[0].tolist() == [" 1,0 ", "007", "01/02/2024", "1.234"]
    assert readings_of(table.frame)["code"].header == "CODE "


def test_a_scored_file_keeps_blank_rows_and_may_prove_another_order():
    frame = read_table(b"code,day,target\nyEs,01/02/2024,1\n,,\nnew,1/13/2024,0\n", like=TREE).frame
    assert frame["code"].astype("str").fillna("").tolist() == ["Yes", "", "new"]
    assert frame["day"][0] == pd.Timestamp("2024-01-02")
    np.testing.assert_array_equal(frame["target"], [1, nan, 0])
    assert len(read_table(b"Net price\n1 200\n\n3 400\n", like=TREE).frame) == 3


def test_a_month_that_looks_like_a_season_is_a_date_to_a_tree_of_dates():
    frame = read_table(b"day,code\n2011-12,007\n", like=TREE).frame
    assert frame["day"].tolist() == [pd.Timestamp("2011-12-01")]


def test_a_word_among_numbered_classes_is_blanked_only_in_a_feature():
    cells = [*map(str, range(15))] * 4 + ["other", "3"]
    frame = read_table(("x,y\n" + "".join(f"{cell},{cell}\n" for cell in cells)).encode()).frame
    assert (frame["x"].isna().sum(), frame["y"].tolist()) == (1, cells)


def test_a_tree_grown_without_a_header_scores_a_file_without_one():
    like = [Column("column 1", "number"), Column("column 2", "category", ("u",))]
    frame = read_table(b",u\n", like=like).frame
    assert (list(frame), frame["column 2"].tolist()) == (["column 1", "column 2"], ["u"])


def test_cells_round_trip():
    text = "x,n,day,ok,y\n0.30000000000000004,1,2024-01-02 03:04:05.678,true,Total\n1.234,,,,NA\n"
    table = read_table(io.StringIO(text))
    pd.testing.assert_frame_equal(read_cells(cells_of(table), name="t").frame, table.frame)


def test_typed_cells_are_all_data():
    cells = pd.DataFrame({"1": ["a", None, "Total"], "2": ["1", None, "1"]})
    assert read_cells(cells, name="t").frame.to_numpy().tolist() == [["a", 1], ["Total", 1]]


def test_a_database_s_null_is_blank_among_words():
    assert read(["a", "NULL", "\\N", "b"]).frame["x"].isna().tolist() == [False, True, True, False]


def test_a_zone_of_one_digit():
    assert read(["2024/01/02 3:14:15 PM GMT+1"]).frame["x"][0] == pd.Timestamp(
        "2024-01-02 14:14:15"
    )


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["No", "no", "No"], ["No"]),
        (["M", "m", "M", "F"], ["F", "M"]),
        (["US", "us", "US", "Peru", "PERU"], ["Peru", "US"]),
    ],
)
def test_loose_typing_is_one_level(cells, levels):
    assert read(cells).frame["x"].cat.categories.tolist() == levels


def test_codes_can_be_merged_in_one_step():
    options = read(["A", "a", "A"]).repairs[-1].options
    assert read(["A", "a", "A"], options["types"]["x"]).frame["x"].tolist() == ["A"] * 3


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        ("55 62 85 99", [1955, 1962, 1985, 1999]),
        ("48 99 04", [1948, 1999, 2004]),
        ("24 29 35", [2024, 2029, 2035]),
    ],
)
def test_two_digit_years_stay_together(years, expected):
    assert read([f"15/03/{year}" for year in years.split()]).frame["x"].dt.year.tolist() == expected


def test_a_stated_order_is_never_mixed_with_the_other():
    table = read(["01/02/2024", "13/02/2024"], "date_month_first")
    assert table.frame["x"].tolist() == [pd.Timestamp("2024-01-02"), pd.NaT]
    assert '"13/02/2024" on line 3' in table.notes[-1]


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("other", [["1,2", "2,3"], ["192.168.100.101", "172.217.164.110"]])
def test_a_column_that_proves_nothing_rescales_no_other(separator, other):
    frame = pd.DataFrame({"other": other, "pay": ["45,000", "52,500"], "w": ["1.250", "2.500"]})
    frame = read_table(frame.to_csv(sep=separator, index=False).encode()).frame
    assert (frame["pay"].tolist(), frame["w"].tolist()) == ([45_000, 52_500], [1.25, 2.5])


def test_day_numbers_are_offered_as_dates():
    data = b"visit,pay\n45382,41000\n45001,47500\n45210,39000\n"
    (repair,) = read_table(data).repairs
    assert (repair.label, repair.options) == ("Read as dates", {"types": {"visit": "date"}})
    assert read_table(data, **repair.options).frame["visit"][0] == pd.Timestamp("2024-03-31")


@pytest.mark.parametrize(
    "order",
    [
        ["low", "medium", "high"],
        ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree"],
        ["Under 18", "18-29", "30 to 60", "> 60"],
        ["$0 - $9,999", "$10,000 - $49,999", "$50,000+"],
        ["Less than 6 months", "6-12 months", "1-2 years", "2+ years"],
    ],
)
def test_an_order_is_proposed_for_bands_and_scales(order):
    table = read(order[::-1] * 2)
    assert not table.frame["x"].cat.ordered
    assert table.repairs[-1].options == {"types": {"x": "ordered"}}
    column = read(order[::-1], "ordered").frame["x"]
    assert (column.cat.ordered, column.cat.categories.tolist()) == (True, order)


def test_bounded_counts_are_in_order():
    column = read(["10+", "2", "<1", "9", "NA"]).frame["x"]
    assert (column.cat.ordered, column.cat.categories.tolist()) == (True, ["<1", "2", "9", "10+"])
    assert column.isna().sum() == 1


def test_an_order_can_be_given():
    column = read(["Tin", "gold", "silver"], orders={"X": ["tin", "silver", "gold"]}).frame["x"]
    assert column.cat.codes.tolist() == [0, 2, 1]
    assert read(["w10", "w2"], "ordered").frame["x"].cat.categories.tolist() == ["w2", "w10"]
    with pytest.raises(GiniError, match='no place for "lead"'):
        read(["gold", "lead"], orders={"x": ["tin", "gold"]})


def test_dates_in_digits_are_read_alike_the_quick_way_and_the_careful_way():
    cells = ["1/2/2024", "31/12/2023 9:05", "", "03/04/2024 10:00:01"]
    expected = pd.to_datetime(
        ["2024-02-01", "2023-12-31 09:05", None, "2024-04-03 10:00:01"], format="ISO8601"
    )
    quick, careful = read(cells), read([*cells, "1 May 2024"])
    assert quick.frame["x"].tolist() == careful.frame["x"].tolist()[:-1] == expected.tolist()
    assert (quick.notes, quick.frame.attrs) == (careful.notes, careful.frame.attrs)


def test_whole_dollars_raise_no_doubt_about_a_decimal_comma():
    table = read_table(b'price,y\n"$86,500",a\n"$462,100",b\n"$91,250",a\n')
    assert table.frame["price"].tolist() == [86_500, 462_100, 91_250]
    assert not table.repairs
