import datetime
import io
import subprocess
import sys
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, read_table

CLEAN = "name,mass,age\nZoë,-1.5,3\nAnn Lee,1200.25,4\nBo,0.5,5\n"
EXPECTED = {"name": ["Zoë", "Ann Lee", "Bo"], "mass": [-1.5, 1200.25, 0.5], "age": [3, 4, 5]}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, **options):
    return read_table(text.encode(), "data.csv", **options)[0].to_dict("list")


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/workbook.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        GERMAN.replace("1200", "1.200"),
        GERMAN.replace("1200", "1\u00a0200"),
        CLEAN.replace("1200.25", '"1,200.25"'),
        CLEAN.replace("-1.5", "−1.5"),
        CLEAN.replace("-1.5", "(1.5)"),
        CLEAN.replace("0.5", "5E-01"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("Ann Lee", '"Ann Lee"').replace(",", "   "),
        GERMAN.replace("Ann Lee", '"Ann Lee"').replace(";", " "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", ",\n") + ",,,\n",
        CLEAN.strip(),
        "Field trip, May\n\n" + CLEAN,
        "Field trip,,\n,,\n" + CLEAN,
        "# Exported: today\n" + CLEAN,
        "sep=;\n" + GERMAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("age\n", "age\n,kg,(years)\n"),
        CLEAN.replace("age\n", "age\n,$,\n"),
        CLEAN + "Total,1199.25,12\n",
        CLEAN + "Total,1199.25,12\n\nSource: our survey\n© 2024\n",
        "@RELATION r\n% note\n@attribute 'name' string\n@ATTRIBUTE mass real\n"
        "@attribute age integer\n@data\n"
        "Zoë,-1.5,3 % young\n'Ann Lee', 1200.25, 4\n{0 Bo, 1 0.5, 2 5}\n",
    ],
)
def test_the_same_table_however_it_was_saved(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read_table(CLEAN.encode(encoding), "")[0].to_dict("list") == EXPECTED


@pytest.mark.parametrize(
    ("chosen", "encoding", "name"),
    [
        ("cp1252", "latin-1", "Zoë"),
        ("cp1250", "windows-1250", "Łódź"),
        ("cp1251", "windows-1251", "Київ"),
        ("cp1253", "windows-1253", "Αθήνα"),
        ("gb18030", "gbk", "北京"),
        ("cp950", "big5", "臺北"),
        ("cp932", "shift_jis", "さくら"),
        ("cp949", "euc-kr", "서울"),
    ],
)
def test_an_older_encoding_is_read_once_it_is_chosen(chosen, encoding, name):
    for text in (f"{name},5.1\nb,4.9\n", f"{name},5.1\nb,4.95\n"):  # an even length could pass for UTF-16
        assert read_table(text.encode(), "", encoding=chosen)[0].iloc[0, 0] == name
        assert read_table(text.encode(encoding), "", encoding=chosen)[0].iloc[0, 0] == name


@pytest.mark.parametrize("name", ["Gië Fésô-Siçdôfé", "José −", "東京", "Київ"])
def test_valid_utf8_is_never_taken_for_another_encoding(name):
    assert read(f"5.1,{name}\n4.9,b\n")["column 2"][0] == name


@pytest.mark.parametrize(
    "text",
    [
        "1.5\n2\n-3",
        "1.5, 2, -3",
        "1.5 2 -3\n",
        "1,5\n2\n-3\n",
        "1,5\t2\t-3",
        "1,5 2,0 -3,0",
        "[1.5, 2, -3]",
        "x = [1.5,\n 2, -3]",
        "array([ 1.5,  2. , -3. ])",
    ],
)
def test_a_single_column_or_row(text):
    assert read(text) == {"column 1": [1.5, 2, -3]}


def test_headers():
    assert read("% fat,kg\n1,2\n3,4\n") == {"% fat": [1, 3], "kg": [2, 4]}
    assert read("Sea level\n1,5\n2,5\n") == {"Sea level": [1.5, 2.5]}
    assert read("5.1,a\n4.9,b\n") == {"column 1": [5.1, 4.9], "column 2": ["a", "b"]}
    assert read("1;2\n3;4\n", header=True) == {"1": [3], "2": [4]}
    assert read("a,b\nc,d\n", header=False) == {"column 1": ["a", "c"], "column 2": ["b", "d"]}
    assert list(read("x,x,,x (2)\n1,2,3,4\n")) == ["x", "x (2)", "column 3", "x (2) (2)"]
    assert list(read("land,2019,2020\nPeru,1,2\nMali,3,4\n")) == ["land", "2019", "2020"]
    assert list(read(",0,1\n0,0.5,2\n1,3,4.5\n2,1,1\n")) == ["column 1", "0", "1"]
    assert read('"x" "y"\n"a" 1 2\n"b" 3 4\n')["x"] == [1, 3]


@pytest.mark.parametrize(
    ("text", "as_comma", "as_point"),
    [
        ("1,5\n2,5\n", [1.5, 2.5], [5, 5]),
        ("a;b\n1;1,234\n2;2,500\n", [1.234, 2.5], [1234, 2500]),
        ("a;b\n0.5;1.234\n2,5;1\n3,5;2\n", [1234, 1, 2], [1.234, 1, 2]),
    ],
)
def test_a_doubtful_comma_is_asked_about(text, as_comma, as_point):
    with pytest.raises(InputError, match="choose the decimal mark"):
        read(text)
    assert list(read(text, decimal=",").values())[-1] == as_comma
    assert list(read(text, decimal=".").values())[-1] == as_point


def test_missing_and_unreadable_cells_are_noted():
    table, notes = read_table(b"x,kind\n1,a\nNA,None\nabout 3,\n4,b\n#DIV/0!,b\n", "")
    np.testing.assert_array_equal(table["x"], [1, np.nan, np.nan, 4, np.nan])
    assert table["kind"].isna().tolist() == [False, False, True, False, False]
    assert "“about 3” on line 4" in notes[1] and "3 missing values" in notes[2]


def test_a_workbook():
    rows = [["Trip"], [], [None, "day", "x"], [None, datetime.date(2024, 2, 1), 1.234], [None, None, "2,5"]]
    book = workbook(cover=[["Read me"]], data=rows)
    with pytest.raises(InputError, match=r"sheet: .*“cover”, “data”"):
        read_table(book, "trip.xlsx")
    table, _ = read_table(book, "trip.xlsx", sheet="data")
    assert table.equals(read_table(workbook(data=rows), "trip.xlsx")[0])
    assert table["x"].tolist() == [1.234, 2.5]
    assert table["day"][0].startswith("2024-02-01")


BAD = {
    "is empty": lambda: b" \n",
    "image": lambda: b"\x89PNG\r\n\x1a\n" + bytes(99),
    "not text": lambda: bytes(range(128)) * 9,
    "no rows": lambda: b"a,b\n",
    "declares 2 columns": lambda: b"@attribute a real\n@attribute b real\n@data\n1\n",
    "several series": lambda: b"@univariate false\n@data\n1,2:3,4:a\n",
    "never closed": lambda: b'a,b\n1,2\n3,"4',
    "line 3 has 3 cells": lambda: b"a,b\n1,2\n3,4,5\n6,7\n",
    "20 MB": lambda: b"1" * (21 * 2**20),
    "1,000,000 rows": lambda: b"1\n" * 1_000_001,
    "not valid xlsx": lambda: workbook(a=[[1]])[:900],
    "50 MB unpacked": lambda: archive(bytes(60 * 2**20)),
    "entities": lambda: archive('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
}


@pytest.mark.slow
@pytest.mark.parametrize("cause", BAD)
def test_refusals_name_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(BAD[cause](), "data.csv")


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 3), min_size=1, max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), (" ", ".")]),
)
def test_reads_what_pandas_wrote_to_the_last_digit(rows, marks):
    table = pd.DataFrame([(0.5, 0.5, 0.5), *rows], columns=["a", "b", "c"])
    assert read(table.to_csv(index=False, sep=marks[0], decimal=marks[1])) == table.to_dict("list")


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text('01a,;.\t "\n\n#-e', max_size=30), st.sampled_from([None, True, False]))
def test_any_text_is_read_or_refused(text, header):
    with suppress(InputError):
        assert read(text, header=header)


@pytest.mark.slow
def test_importing_the_engine_loads_no_file_library():
    code = "import engine.files.writing, sys; assert not {'pandas', 'networkx', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "price",
    [
        "₹1,00,200.5",
        "Rs. 100200.5",
        "R$ 100.200,5",
        "100 200,5 zł",
        "USD 100200.5",
        "₩100,200.5",
        "100200.5 p",
    ],
)
def test_currencies_and_flags(price):
    assert read(f"year;price\n2020;{price}\n2021;{price}\n")["price"] == [100200.5] * 2


def test_a_line_inside_quotes_is_not_a_comment():
    assert read('x,note\n1,"a\n% b"\n% c\n3,z\n') == {"x": [1, 3], "note": ["a\n% b", "z"]}


@pytest.mark.parametrize(
    ("tickers", "names"),
    [(["XYZ"], ["Close", "Open"]), (["A", "B"], ["Close A", "Close B", "Open A", "Open B"])],
)
def test_several_rows_of_names_as_yfinance_writes_them(tickers, names):
    columns = pd.MultiIndex.from_product([["Close", "Open"], tickers], names=["Price", "Ticker"])
    prices = pd.DataFrame(1.5, pd.date_range("2024-03-11", periods=5, name="Date"), columns)
    table = read(prices.to_csv())
    assert read("Our shares\n\n" + prices.to_csv()) == table
    assert list(table) == ["Date", *names] and table[names[0]] == [1.5] * 5


def test_a_sparse_arff_row_leaves_out_zeros_and_first_names():
    head = "@relation r\n@attribute 'a b' numeric\n@attribute kind {'no, never', yes}\n@data\n"
    table = read(head + "{1 yes}\n{0 2}\n?,'it\\'s'\n")
    np.testing.assert_array_equal(table["a b"], [0, 2, np.nan])
    assert table["kind"] == ["yes", "no, never", "it's"]


def test_a_first_row_of_words_above_words_is_asked_about():
    with pytest.raises(InputError, match=r"header: .*could be the names of the columns, or data"):
        read("name,city\nann,Rio\n")


@pytest.mark.slow
def test_a_table_larger_than_a_block_of_cells():
    numbers = np.random.default_rng(0).integers(1000, size=(2, 60_000)).T
    text = "a;b\n" + "".join(f"{a};{b}\n" for a, b in numbers) + "1.234;0,5\n"
    np.testing.assert_array_equal(read_table(text.encode(), "")[0], [*numbers, (1234, 0.5)])
