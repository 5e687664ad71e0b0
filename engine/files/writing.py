"""Files for download."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def csv_bytes(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """A column for every key that any row has. The byte-order mark makes Excel read it as UTF-8."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text)
    if names:
        writer.writerow(map(_cell, names))
        writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(int(value))
    if isinstance(value, Real) and not isinstance(value, bool):
        return repr(float(value)).removesuffix(".0")
    text = str(value)
    return "'" + text if _FORMULA.match(text) else text
