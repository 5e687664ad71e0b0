"""The start of every upload that holds a table: how to read it, and its first rows."""

from typing import TYPE_CHECKING, Any

import engine
from engine.numbers import counted
from ui.requests import CHOICE_LABELS, Source

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS = 6
_PREVIEW_COLUMNS = 30
YES_OR_NO = {None: "Detect", True: "Yes", False: "No"}
# The encodings in which Windows saves plain text.
ALPHABETS = {
    "cp1252": "Unicode or Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def file_choices(source: Source) -> dict[str, Any]:
    """The options that tables and graphs share. Every alphabet agrees on ASCII, so such a file needs no choice."""
    from engine.files.decoding import is_workbook

    options: dict[str, Any] = {}
    if not is_workbook(source.data) and not source.data.isascii():
        options["encoding"] = source.choose("Alphabet", ALPHABETS, "cp1252")
    if is_workbook(source.data) and len(sheets := source.read(_sheet_names)) > 1:
        names: dict[str | None, str] = {None: "Choose a sheet", **{name: name for name in sheets}}
        options["sheet"] = source.choose(CHOICE_LABELS["sheet"], names, None)
    return options | {"header": source.choose(CHOICE_LABELS["header"], YES_OR_NO, None)}


def _sheet_names(data: bytes, _: str) -> list[str]:
    from engine.files.decoding import visible_sheets

    return list(visible_sheets(data))


def choose_name(source: Source, label: str, names: list[str], default: str) -> str:
    return source.choose(label, {name: name for name in names}, default)


def preview_table(source: Source) -> "pd.DataFrame":
    options = file_choices(source)
    decimal = source.choose(CHOICE_LABELS["decimal"], {None: "Detect", ".": "1.5", ",": "1,5"}, None)
    table, notes = source.read(engine.read_table, decimal=decimal, **options)
    source.show(table.iloc[:PREVIEW_ROWS, :_PREVIEW_COLUMNS])
    source.note(
        f"The table has {counted(len(table), 'row')} and {counted(table.shape[1], 'column')}.", *notes
    )
    return table
