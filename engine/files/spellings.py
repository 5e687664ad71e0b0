"""What a cell's text stands for: a number, a date or a missing value."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from engine.files.messages import quoted

if TYPE_CHECKING:
    import pandas as pd
from engine.numbers import Floats
from engine.problem import InputError

Cells = NDArray[Any]
"""Text in numpy's StringDType, which needs no Python object for each cell."""
Flags = NDArray[np.bool_]
Mark = Literal[".", ","]

MISSING_TEXT = r"|n/?a|<na>|nan|null|\?|#n/a|#(?:div/0|value|ref|num|null)!|#name\?"
MISSING_NUMBER = rf"{MISSING_TEXT}|none|missing|n\.a\.|[-–—.…]+|:(?: [a-z])?|[+-]?inf(?:inity)?"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DATE = (
    rf"(?:[a-z]{{3,9}},? )?(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|\d{{4}}(?:[-/]|[- ]?[mw])\d\d?|\d\d?[-/]\d{{4}}|\d{{4}}[-/: ]?q[1-4]|q[1-4][-/ ]?\d{{4}}"
    rf"|\d{{4}}[- ]{MONTH}(?:[- ]\d\d?)?|\d{{4}}年\d\d?月(?:\d\d?日)?"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[-/ ]?)?{MONTH}[-/ ]?(?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}})"
    rf"(?:,?[ t]{CLOCK}.{{0,10}})?"
)

_BLOCK = 50_000
_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_CURRENCY = r"[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|INR|JPY|CNY|CHF|CAD|AUD|Rs\.?|RM|Rp|kr\.?|zł|Kč|元|円"
_UNIT = rf"^([-+(]?)(?:{_CURRENCY}) ?| ?(?:{_CURRENCY}|%)$"
_FLAG = r"([.,][0-9]+) [bep]$"  # Eurostat marks breaks, estimates and provisional values
_TO_PLAIN = {"[−–]": "-", "[’']": " ", _UNIT: r"\1", _FLAG: r"\1", r"^\((.*)\)$|^(.*)-$": r"-\1\2"}


def texts(cells: Cells) -> "pd.Series[str]":
    """These load only now, so that a typed graph can be read in a browser, which has neither."""
    import pandas as pd
    import pyarrow  # type: ignore[import-untyped, unused-ignore]

    return pd.Series(pyarrow.array(cells.ravel(), pyarrow.string()), dtype="str")


def blockwise(function: Callable[["pd.Series[str]"], Any], cells: Cells, dtype: Any) -> NDArray[Any]:
    """Applies a function to a few rows at a time, so that its intermediate results stay small."""
    result = np.empty(cells.shape, dtype, order="F")  # so that a column can be taken without a copy
    rows = _BLOCK // max(1, cells[:1].size) + 1
    for start in range(0, len(cells), rows):
        block = cells[start : start + rows]
        result[start : start + rows] = np.asarray(function(texts(block)), dtype).reshape(block.shape)
    return result


def matching(cells: Cells, pattern: str) -> Flags:
    """Ignores case."""
    return blockwise(lambda text: text.str.fullmatch(f"(?:{pattern})", case=False), cells, bool)


def is_number(cells: Cells) -> Flags:
    return blockwise(lambda text: ~np.isnan(_readings(text)).all(axis=0), cells, bool)


def read_numbers(cells: Cells, separator: str, decimal: Mark | None, notes: list[str]) -> Floats:
    """Each cell's value, or NaN. A cell such as 1,234 follows the decimal mark that the other cells use."""
    examples: dict[str, str] = {}

    def read(text: "pd.Series[str]") -> Floats:
        point, comma = _readings(text)
        no_point, no_comma, doubtful = np.isnan(point), np.isnan(comma), np.abs(point - comma) > 0
        kinds = {".": no_comma & ~no_point, ",": no_point & ~no_comma, "doubtful": doubtful}
        kinds["doubtful comma"] = doubtful & text.str.contains(",", regex=False).to_numpy()
        kinds["%"] = ~no_point & text.str.endswith("%").to_numpy()
        for kind in (kind for kind, found in kinds.items() if found.any()):
            examples.setdefault(kind, quoted(text.iloc[kinds[kind].argmax()]))
        return np.where(no_point | (doubtful & (decimal == ",")), comma, point)

    values = blockwise(read, cells, float)
    marks = examples.keys() & {".", ","}
    if decimal is None and "doubtful" in examples and marks != {"."}:
        example = examples.get("doubtful comma", examples["doubtful"])
        if marks == {","}:
            del values
            return read_numbers(cells, separator, ",", notes)
        if marks or ("doubtful comma" in examples and separator != ","):
            cause = f"the mark in {example} could separate decimals or thousands"
            raise InputError("decimal", f"{cause}; choose the decimal mark")
        if "doubtful comma" in examples or separator == ";":
            notes.append(f"The point is the decimal mark, which decides the value of {example}.")
    if len(marks) == 2:
        notes.append(f"The numbers mix decimal points and commas, as in {examples['.']} and {examples[',']}.")
    elif "," in marks:
        notes.append("The comma is the decimal mark.")
    if "%" in examples:
        notes.append(f"Percentages such as {examples['%']} are not divided by 100.")
    return values


def _readings(text: "pd.Series[str]") -> Floats:
    """Each cell's value if the decimal mark is a point, and if it is a comma. NaN where it has none."""
    values = np.full((2, len(text)), np.nan)
    plain = text.str.fullmatch(_PLAIN).to_numpy()
    values[0, plain] = text[plain].astype("float64[pyarrow]")
    values[1] = np.where(text.str.contains(".", regex=False), np.nan, values[0])
    # Dates and words are passed over, and so is 10², whose plain form would be 102.
    other = ~plain & text.str.fullmatch(r"\PN{0,6}[0-9０-９][^-/:\p{No}]*(?:[eE]-\d+|-)?").to_numpy()
    other |= text.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}").to_numpy()
    if other.any():
        text = text[other]
        if not text.str.fullmatch("[-+]?[0-9.,]*").all():
            text = text.str.normalize("NFKC")
            for pattern, replacement in _TO_PLAIN.items():
                text = text.str.replace(pattern, replacement, regex=True)
        values[:, other] = _values(text, ".", ","), _values(text, ",", ".")
    return np.where(np.isinf(values), np.nan, values)


def _values(text: "pd.Series[str]", mark: str, group: str) -> Floats:
    # India groups the digits above the thousands in twos.
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group} ][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    valid = text.str.fullmatch(rf"[+-]?(?:{whole})(?:[{mark}][0-9]*)?(?:[eE][+-]?[0-9]+)?")
    text = text.str.replace(group, "").str.replace(" ", "").str.replace(mark, ".")
    numbers = text.where(valid & text.str.fullmatch(_PLAIN)).astype("float64[pyarrow]")
    return np.asarray(numbers.to_numpy(float, na_value=np.nan), float)
