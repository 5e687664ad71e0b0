"""What a cell's text stands for: a number, a date or a missing value."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.numbers import Floats

Cells = NDArray[np.object_]
Flags = NDArray[np.bool_]

MISSING_TEXT = r"(?i)|n/?a|<na>|nan|null|\?|#n/a|#(?:div/0|value|ref|num|null)!|#name\?"
MISSING_NUMBER = rf"{MISSING_TEXT}|none|missing|n\.a\.|[-–—.]+|[+-]?inf(?:inity)?"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp][Mm])?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DATE = (
    rf"(?i)(?:[a-z]{{3,9}},? )?(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|\d{{4}}[-/m]\d\d?|\d\d?[-/]\d{{4}}|\d{{4}}[- ]?q[1-4]|\d{{4}}[- ]{MONTH}(?:[- ]\d\d?)?"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[-/ ]?)?{MONTH}[-/ ]?(?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}})"
    rf"(?:,?[ t]{CLOCK}.{{0,10}})?"
)

_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\u00a0\u202f\u2009’'", "--     "
)


def texts(cells: Cells) -> "pd.Series[str]":
    return pd.Series(cells.ravel(), dtype="str")


def matching(cells: Cells, pattern: str) -> Flags:
    flags, body = ("(?i)", pattern[4:]) if pattern.startswith("(?i)") else ("", pattern)
    return texts(cells).str.fullmatch(f"(?:{body})", case=not flags).to_numpy(bool).reshape(cells.shape)


def readings(cells: Cells) -> tuple[Floats, Floats]:
    """Each cell's value if the decimal mark is a point, and if it is a comma. NaN where it has none."""
    text = texts(cells)
    plain = text.str.fullmatch(_PLAIN).to_numpy(bool)
    point = np.full(len(text), np.nan)
    point[plain] = cells.ravel()[plain].astype(float)
    comma = np.where(text.str.contains(".", regex=False), np.nan, point)
    grouped = text.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}").to_numpy(bool)
    comma[grouped] = np.round(point[grouped] * 1000)
    rest = ~plain & text.str.fullmatch("[^A-DF-Za-df-z:/]*[0-9０-９][^A-DF-Za-df-z:/]*").to_numpy(bool)
    if rest.any():
        bare = _undressed(text[rest])
        point[rest], comma[rest] = _values(bare, ".", ","), _values(bare, ",", ".")
    point[np.isinf(point)] = comma[np.isinf(comma)] = np.nan
    return point.reshape(cells.shape), comma.reshape(cells.shape)


def is_number(cells: Cells) -> Flags:
    point, comma = readings(cells)
    return ~(np.isnan(point) & np.isnan(comma))


def _undressed(text: "pd.Series[str]") -> "pd.Series[str]":
    """Without currency and percent signs, and with an accountant's (5) or 5- as -5."""
    if text.str.fullmatch("[-+0-9.,eE]*").all() and not text.str.endswith("-").any():
        return text
    text = text.str.translate(_TO_ASCII).str.replace(r"^([-+(]?)[$€£¥] ?| ?[$€£¥%]$", r"\1", regex=True)
    return text.str.replace(r"^\((.*)\)$", r"-\1", regex=True).str.replace(r"^(.*)-$", r"-\1", regex=True)


def _values(text: "pd.Series[str]", mark: str, group: str) -> Floats:
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group} ][0-9]{{3}})+"
    valid = text.str.fullmatch(rf"[+-]?(?:{whole})(?:[{mark}][0-9]*)?(?:[eE][+-]?[0-9]+)?")
    for old, new in ((group, ""), (" ", ""), (mark, ".")):
        text = text.str.replace(old, new, regex=False)
    return text.where(valid & text.str.fullmatch(_PLAIN), "nan").to_numpy(object).astype(float)
