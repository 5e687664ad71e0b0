"""Reading a table from a file or from pasted cells."""

import re
from typing import Any

import numpy as np
import pandas as pd

from engine.files.decoding import file_text, is_workbook
from engine.files.grids import MAX_COLUMNS, MAX_ROWS, Grid, text_grid, without_comments
from engine.files.headers import column_names, find_header
from engine.files.messages import fault, listed, quoted, require_within
from engine.files.spellings import (
    MISSING_NUMBER,
    MISSING_TEXT,
    Mark,
    is_number,
    matching,
    read_numbers,
    texts,
)
from engine.files.table_formats import declared_table
from engine.numbers import Floats, counted
from engine.typed_numbers import read_number

_WIDE = 20  # from here on rows are series, which may differ in length


def read_table(
    data: bytes,
    name: str,
    *,
    header: bool | None = None,
    decimal: Mark | None = None,
    sheet: str | None = None,
    encoding: str = "cp1252",
) -> tuple[pd.DataFrame, list[str]]:
    """The table, and notes on what was skipped or assumed. The content decides the format, not `name`.

    Where the content does not settle an option, the InputError has that option as its field.
    """
    notes: list[str] = []
    text = file_text(data, sheet, encoding, notes)
    if re.match(r'(?i)\s*(?:<(?:\?xml|!doctype|html|svg)|\{\s*"|\[\s*\{|%%matrixmarket)', text):
        raise fault("it is not a table of rows and columns; save it as CSV or .xlsx")
    # A header such as "% fat,kg" or "# of cases,year" looks like a comment, but fits the row below.
    top = re.match(r'([#%] [^\n\d"]+)\n([^\n#%]*\d.*)', text[:5000])
    if top and any(top[1].count(mark) == top[2].count(mark) > 0 for mark in ",;\t"):
        text = '"' + re.sub("([,;\t])", r'"\1', text, count=1)
    text = without_comments(text, notes)
    if declared := declared_table(text):
        names, body = declared
    else:
        grid = text_grid(text, "\t" if is_workbook(data) else None, decimal=decimal)
        names, body = find_header(_upright(grid, notes), header, notes)
    del text
    require_within(body.cells.shape[1], MAX_COLUMNS, "columns")
    require_within(len(body), MAX_ROWS, "rows")
    unique_names = _fitted_names(names, body, notes)
    values = read_numbers(body.cells, body.separator, decimal, notes)
    table = _typed(unique_names, body, values, notes)
    if declared and unique_names[1:2] in (["1"], ["2"]):  # a series in each row
        table.attrs["starts_with_class"] = unique_names[0] == "class"
    return table, notes


def _upright(grid: Grid, notes: list[str]) -> Grid:
    """A single row of numbers, perhaps after its name, becomes a column."""
    row = grid.cells[0]
    if len(grid) > 1 or not (numbers := is_number(row[1:])).any():
        return grid
    if not (numbers | matching(row[1:], MISSING_NUMBER)).all():
        return grid
    notes.append("The single row is read as a column.")
    return Grid(row[:, None], np.full(len(row), grid.lines[0]), np.ones(len(row), np.int64), grid.separator)


def _fitted_names(names: list[str] | None, body: Grid, notes: list[str]) -> list[str]:
    """A name for each column. Refuses rows whose cells may have moved into the wrong columns."""
    usual = int(np.bincount(body.lengths).argmax()) if len(body) > 2 else int(body.lengths[0])
    if names and body.separator in " \t" and (body.lengths == len(names) + 1).all():
        notes.append("The first column has no name, so it is read as the names of the rows.")
        names = ["", *names]
    width = len(names) if names else usual if usual < _WIDE else int(body.lengths.max())
    if (long := (body.cells[:, width:] != "").any(axis=1)).any():
        raise fault(
            f"line {body.lines[long][0]} has {body.lengths[long][0]} cells, but the table has "
            f"{counted(width, 'column')}; put quotes around any cell that contains the separator"
        )
    if (short := body.lengths < width).any():
        first = f"line {body.lines[short][0]} has {body.lengths[short][0]} of {width} cells"
        if body.separator == " " and width < _WIDE:
            raise fault(f"{first}, and spaces do not show which are missing; write NA for those")
        notes.append(f"Added missing values to {counted(int(short.sum()), 'short row')}: {first}.")
    if width == 1 and (blank := int((np.diff(body.lines) > 1).sum())):
        notes.append(f"Skipped blank lines between the values, in {counted(blank, 'place')}.")
    return column_names(names, min(width, body.cells.shape[1]), notes)


def _typed(names: list[str], body: Grid, values: Floats, notes: list[str]) -> pd.DataFrame:
    """A column is numeric if nearly all its filled cells are numbers."""
    columns: dict[str, Any] = {}
    missing: dict[str, int] = {}
    unread = []
    for name, cells, numbers in zip(names, body.cells.T, values.T, strict=False):
        absent = np.isnan(numbers)
        if absent.any() and not absent.all():  # in a column without other numbers, 1/2 may be a date
            fractions = np.flatnonzero(absent)[matching(cells[absent], r"[+−-]?[0-9]{1,9}/[1-9][0-9]{0,2}")]
            numbers[fractions] = [read_number(cell, "file") for cell in cells[fractions]]
            absent[fractions] = False
        words = np.flatnonzero(absent)[~matching(cells[absent], MISSING_NUMBER)]
        found = len(cells) - int(absent.sum())
        if not found or (len(words) > found / 10 and not len(words) == 1 < found):
            blank = matching(cells, MISSING_TEXT)
            columns[name], missing[name] = texts(cells).mask(blank), int(blank.sum())
            continue
        whole = (numbers == np.round(numbers)).all() and np.abs(numbers).max() < 2**53
        columns[name] = numbers.view(np.int64) if whole else numbers
        if whole:  # in the same memory
            columns[name][:] = numbers.astype(np.int64)
        missing[name] = int(absent.sum()) - len(words)
        unread += [f"{quoted(cells[row])} on line {body.lines[row]}" for row in words[:1]]
    if unread:
        notes.append(f"Text in a column of numbers is read as missing, such as {', '.join(unread[:5])}.")
    if where := [name for name, count in missing.items() if count]:
        notes.append(f"The table has {counted(sum(missing.values()), 'missing value')}, in {listed(where)}.")
    return pd.DataFrame(columns, copy=len(columns) > _WIDE)
