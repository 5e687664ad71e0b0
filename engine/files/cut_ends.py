"""Noticing that a list of edges was cut short, when it states no length and ends without a line break."""

import re

import numpy as np

from engine.files.decoding import fault, quoted
from engine.files.spellings import Cells, matching

LONG_LIST = 20  # rows, from which an odd last line is more likely cut than typed


def check_last_row(rows: Cells, notes: list[str]) -> None:
    """A cut can leave a valid line, so this looks for a pattern that all the rows keep but the last."""
    if len(rows) <= LONG_LIST:
        return
    rows = rows[:, (rows != "").any(axis=0)]
    last = quoted(" ".join(filter(None, rows[-1, :20])))
    if (
        _lacks_cells(rows)
        or _lacks_decimals(rows)
        or _breaks_the_order(rows)
        or _ends_in_part_of_a_name(rows)
    ):
        raise fault(f"looks cut short: its last line is {last}; if not, end it with a line break")
    notes.append(f"The last line, {last}, has no line break; check that the file is not cut short.")


def _lacks_cells(rows: Cells) -> bool:
    filled = (rows != "").sum(axis=1)
    return bool(filled[-1] < filled[:-1].min())


def _lacks_decimals(rows: Cells) -> bool:
    """0.2 after 0.125 and 0.750, or 2. after 1.5 and 3."""
    column = rows[:, np.flatnonzero(rows[-1] != "")[-1]]
    if re.fullmatch(r"\d+[.,]", column[-1]) and not matching(column[:-1], r"\d+[.,]").any():
        return True
    places = re.fullmatch(r"\d+[.,](\d{2,30})", column[0])
    if not places or not matching(column[:-1], rf"\d+[.,]\d{{{len(places[1])}}}").all():
        return False
    return re.fullmatch(rf"\d+(?:[.,]\d{{0,{len(places[1]) - 1}}})?", column[-1]) is not None


def _breaks_the_order(rows: Cells) -> bool:
    """In a sorted list, 39 4 cannot follow 39 40. Nor can it follow 38 39 if every target exceeds its source."""
    if rows.shape[1] != 2 or not matching(rows, "[0-9]{1,15}").all():
        return False
    source, target = rows.astype(np.int64).T
    if (np.diff(source) < 0).any() or len(rows[-1, 1]) >= len(str(target.max())):
        return False
    same_source = np.diff(source) == 0
    falls, below = same_source & (np.diff(target) < 0), target < source
    only_the_last_falls = falls[-1] and falls.sum() == 1 and same_source.sum() > LONG_LIST / 2
    return bool(only_the_last_falls or (below[-1] and below.sum() == 1 and target[-1] != source[0]))


def _ends_in_part_of_a_name(rows: Cells) -> bool:
    """Bost, which is nowhere else, after Boston."""
    name = rows[-1, -1]
    if rows.shape[1] != 2 or not name[-1:].isalpha():
        return False
    names = set(rows.flat[:-1])
    return name not in names and any(other.startswith(name) for other in names)
