import datetime

import pandas as pd
import pytest

from engine import InputError, read_table
from engine.files.columns import column_series, label_columns, labelled_points, numeric_columns, row_series

BIRDS = "species,bill,mass,sex,year\nA,1.5,30,m,2007\nA,NA,31,f,2007\nB,2.5,42,NA,2008\nB,3.5,43,f,2008\n"


def table(text):
    return read_table(text.encode(), "")[0]


def series(dates, **options):
    rows = "".join(f"{date};{place}\n" for place, date in enumerate(dates))
    values, notes = column_series(table("date;x\n" + rows), "x", **options)
    return values.tolist(), " ".join(notes)


def test_only_the_chosen_columns_drop_rows():
    birds = table(BIRDS)
    assert numeric_columns(birds) == ["bill", "mass", "year"]
    assert label_columns(birds)[:2] == ["species", "sex"]
    points, labels, notes = labelled_points(birds, ["bill", "mass"], "species")
    assert points.tolist() == [[1.5, 30], [2.5, 42], [3.5, 43]] and labels == ["A", "B", "B"]
    assert notes == ["Dropped 1 row without a value in “bill”. The first is row 2 of the data."]


def test_labels_keep_their_spelling():
    assert labelled_points(table("x,y\n1,0\n2,\n3,1\n"), ["x"], "y")[1] == ["0", "1"]
    assert "different classes" in labelled_points(table("x,y\n1,cat\n2,Cat\n"), ["x"], "y")[2][0]


@pytest.mark.parametrize(
    ("features", "cause"), [(["sex"], "holds text"), (["z"], "not one of"), ([], "at least")]
)
def test_unusable_features(features, cause):
    with pytest.raises(InputError, match=cause):
        labelled_points(table(BIRDS), features, "species")


def test_the_limit_on_labelled_rows():
    with pytest.raises(InputError, match="100,000"):
        labelled_points(pd.DataFrame({"x": range(100_001), "y": 0}), ["x"], "y")


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"),
        *("%Y%m%d", "%Y-%m-%dT10:00:00+02:00", "%m/%d/%Y 1:30 PM", "%Y-%m", "%b-%y", "%b %Y", "%m/%Y"),
        *("%Y%m", "%Y%m%d1030", "%YM%m", "%Y %b", "%G-W%V", "%Y年%m月%d日"),
    ],
)
def test_rows_are_put_in_time_order(spelling):
    days = [(2000, 2, 1), (1999, 12, 25), (2000, 3, 2), (2000, 1, 13)]
    assert series([datetime.date(*day).strftime(spelling) for day in days])[0] == [1, 3, 0, 2]


def test_newest_first_with_a_row_that_has_no_date():
    values, notes = series(["11:34", "2018/10/15", "2018/10/14", "2018/10/10", "2018/10/09"])
    assert values == [4, 3, 2, 1]
    assert "Dropped 1 row" in notes and "newest first" in notes
    assert "1 gap, the longest from 2018-10-10 to 2018-10-14" in notes


def test_months_and_weekends_are_not_gaps():
    assert series([f"2023-{month:02}" for month in range(1, 13)])[1] == ""
    assert "times have" not in series(pd.bdate_range("2024-01-01", periods=12).strftime("%Y-%m-%d"))[1]


def test_other_ways_to_date_rows():
    assert series([45002, 45000, 45001])[0] == [1, 2, 0]
    assert series(["1/1/70", "1/1/68", "1/1/69"])[0] == [1, 2, 0]
    assert series(["Jan-70", "Jan-49", "Jan-99"])[0] == [1, 0, 2]
    assert column_series(table("year,month,x\n2001,1,3\n2000,12,2\n2000,11,1\n"), "x")[0].tolist() == [
        1,
        2,
        3,
    ]
    assert column_series(table("d,at,x\n2020-01-01,10:00,2\n2020-01-01,9:00,1\n"), "x")[0].tolist() == [1, 2]


def test_doubtful_dates_are_asked_about():
    dates = ["01/02/2024", "02/01/2024"]
    with pytest.raises(InputError, match="day or the month first"):
        series(dates)
    assert series(dates, day_first=True)[0] == [1, 0]
    assert series(dates, day_first=False)[0] == [0, 1]
    with pytest.raises(InputError, match="mixes"):
        series(["13/01/2024", "01/14/2024"])


def test_a_series_per_row():
    ucr = table("  2.0000000e+000 -6.5e-001  1.5e+000 2.5e-001\r\n  1.0000000e+000 5.0e-001 2.5e+000 NaN\r\n")
    assert row_series(ucr, 0)[0].tolist() == [-0.65, 1.5, 0.25]
    assert row_series(ucr, 1, labelled=False)[0].tolist() == [1, 0.5, 2.5]
    assert row_series(table("0.5,1,2\n1.5,3,4\n"), 1)[0].tolist() == [1.5, 3, 4]
    assert row_series(table("2 0.5 1.5 2.5"), 0)[0].tolist() == [0.5, 1.5, 2.5]
    with pytest.raises(InputError, match="from 0 to 1"):
        row_series(ucr, 2)


@pytest.mark.parametrize("spelling", ["{0} Q{1}", "{0}Q{1}", "{0}-Q{1}", "Q{1} {0}"])
def test_quarters(spelling):
    quarters = [(2002, 1), (2001, 3), (2001, 4), (2001, 2)]
    values, notes = series([spelling.format(*quarter) for quarter in quarters])
    assert values == [3, 1, 2, 0] and "gap" not in notes


@pytest.mark.parametrize(
    "text",
    [
        "year,month,day,hour,x\n2020,1,2,0,3\n2020,1,1,23,2\n2020,1,1,22,1\n",
        "Year,Quarter,x\n2021,Q1,3\n2020,Q3,1\n2020,Q4,2\n",
        "code,when,x\nA,20231215,3\nA,20231214,2\nA,20231213,1\n",
    ],
)
def test_times_in_several_columns_or_without_separators(text):
    values, notes = column_series(table(text), "x")
    assert values.tolist() == [1, 2, 3] and len(notes) == 1


def test_the_order_is_asked_about_if_the_dates_cannot_be_read():
    dates = ["3 février 2024", "2 février 2024"]
    with pytest.raises(InputError, match=r"newest_first: .*cannot be read"):
        series(dates)
    assert series(dates, newest_first=True)[0] == [1, 0] and series(dates, newest_first=False)[0] == [0, 1]


@pytest.mark.parametrize(("labels", "ends"), [("true up down", (":up", ":down")), ("false", ("", ""))])
def test_the_series_of_sktime(labels, ends):
    text = "# About\n@problemName Toy\n@classLabel {}\n@data\n1,2.5,3.5{}\n1,?,6.5,7.5{}\n".format(
        labels, *ends
    )
    assert [row_series(table(text), row)[0].tolist() for row in (0, 1)] == [[1, 2.5, 3.5], [1, 6.5, 7.5]]
