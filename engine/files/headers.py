"""Finding the row of names, and the rows above and below the data that are not part of it."""

import re
from collections import Counter

import numpy as np

from engine.files.grids import Grid
from engine.files.messages import fault, quoted
from engine.files.spellings import CLOCK, DATE, MISSING_NUMBER, Cells, Flags, is_number, matching
from engine.numbers import counted
from engine.problem import InputError

_NODE = r"[ _]?(?:node)?[ _]?(?:id|name)?"
SOURCE = rf"(?:source|src|from|start|origin|tail|parent){_NODE}|node[ _]?[1a]"
TARGET = rf"(?:target|tgt|dst|dest|destination|to|end|head|child){_NODE}|node[ _]?[2b]"

_SAMPLE, _MAX_TITLES = 100, 30
_UNIT = r"|[-–:]+|\(.*\)|\[.*\]|%|°.|[kcmµn]?(?:m|g|s|V|A|Hz|l)(?:/\w+)?|\p{Sc}|USD|EUR|GBP"
_TOTAL = r"(?i)(?:grand )?(?:totals?|sum|summe|gesamt|mean|average):?"


def find_header(
    grid: Grid, header: bool | None, notes: list[str], *, edges: bool = False
) -> tuple[list[str] | None, Grid]:
    """The header's cells, if there is one, and the rows of data."""
    top = grid.cells[:_SAMPLE, :_SAMPLE]
    filled = (top != "").sum(axis=1)
    usual = np.median(filled[len(top) // 2 :])
    full = (filled > usual / 2) | (filled >= usual - 1) & (top[:, 0] == "")
    found = _named_ends(top) if edges else None
    found = _header_by_type(top, full, edges) if found is None else found
    start = int(_starts_with_title(grid) if edges else np.argmax(full | is_number(top[:, 0])))
    if header is None and found is None and _may_be_names(top[start:], edges):
        cause = f"{grid.line(start)} could be the names of the columns, or data"
        raise InputError("header", f"{cause}; choose whether the first row holds names")
    start = start if found is None else found
    # pandas writes several rows of names, and then the name of the column of dates in a row of its own.
    first, below = int(full.argmax()), top[start + 1 : start + 3]
    has_levels = len(below) == 2 and filled[start + 1] == 1 and matching(below[1, :1], DATE)[0]
    if has_levels and found and found > first and header is not False and not edges:
        rows = grid.cells[first : start + 1, 1:]
        levels = [row for row in rows if len(set(row)) > 1][:2] or [rows[0]]
        notes.append(f"The names of the columns are on lines {grid.lines[first]} to {grid.lines[start + 1]}.")
        joined = [below[0, 0], *map(" ".join, zip(*levels, strict=True))]
        return joined, _without_footer(grid.rows(slice(start + 2, None)), notes, edges)
    if start:
        notes.append(f"Skipped {counted(start, 'row')} above the table, starting at {grid.line(0)}.")
    names = None
    if header or (header is None and found is not None):
        notes.append(f"The names of the columns are on line {grid.lines[start]}.")
        names = list(grid.cells[start, : grid.lengths[start]])
        start += 1
        if start + 1 < len(top) and _is_units(top[start], top[start + 1], edges):
            notes.append(f"Skipped {grid.line(start)} as a row of units.")
            start += 1
    elif header is None:
        notes.append(f"The columns have no names, so {grid.line(start)} is data.")
    if start >= len(grid):
        raise fault("it has names for the columns, but no rows of data")
    return names, _without_footer(grid.rows(slice(start, None)), notes, edges)


def _starts_with_title(grid: Grid) -> bool:
    """A first line is an edge or a lone node, unless a blank line sets it off and it is unlike the rest."""
    if len(grid) < 3 or grid.lines[1] == grid.lines[0] + 1 or (grid.cells[1, 1:] == "").all():
        return False
    numbers = is_number(grid.cells[:_SAMPLE, 0])
    return bool((grid.cells[0, 1:] == "").all() or (numbers[1:].all() and not numbers[0]))


def _may_be_names(top: Cells, edges: bool) -> bool:
    """Whether the first row has only words that do not come again. In "A B, C D" all names are alike."""
    first = top[0][top[0] != ""]
    if len(top) < 2 or matching(first, rf"{DATE}|.*\d.*").any() or set(first) & set(top[1:].flat):
        return False
    lengths = np.strings.str_len(top[:, :2])
    return len(first) > 1 and len(np.unique(lengths[lengths > 0])) > 1 if edges else not is_number(top).any()


def _named_ends(top: Cells) -> int | None:
    source, target = matching(top[:_MAX_TITLES], SOURCE), matching(top[:_MAX_TITLES], TARGET)
    for row in np.flatnonzero(source.any(axis=1) & target.any(axis=1))[:1]:
        # "start,end" or "node1,node2" may be an edge: then the names come back, or edges precede it.
        comes_back = set(top[row][source[row] | target[row]]) & set(top[row + 1 :].flat)
        if not comes_back and not set(top[:row].flat) & set(top[row:].flat) - {""}:
            return int(row)
    return None


def _header_by_type(top: Cells, full: Flags, edges: bool) -> int | None:
    """A header has words above the columns that hold numbers or dates."""
    valued = is_number(top) | matching(top, f"{DATE}|{CLOCK}")
    wordy = ~valued & ~matching(top, MISSING_NUMBER)
    lower = slice(len(top) // 2, None)
    typed = (valued[lower].sum(axis=0) >= wordy[lower].sum(axis=0)) & valued[lower].any(axis=0)
    if not typed.any():
        return 0 if len(top) == 1 and not edges else None
    words, values = wordy[:, typed].sum(axis=1), valued[:, typed].sum(axis=1)
    data = int(np.argmax(full & (values > words))) if (full & (values > words)).any() else len(top) - 1
    above = [row for row in range(min(data, _MAX_TITLES)) if full[row] and words[row]]
    if edges:
        above = [row for row in above if top[row, 0] == "" or not _is_edge(top, row, valued)]
    if len(above) > 1 and matching(top[above[-1]], _UNIT).all():
        above.pop()
    if above:
        return max(above, key=lambda row: ((top[row] != "").sum() - values[row], row))
    return data if _numbers_the_columns(top[data:]) else None


def _is_edge(top: Cells, row: int, valued: Flags) -> bool:
    if top[row, 0] == top[row + 1, 0] or (top[row, 1:] == "").all():
        return True
    matrix = top.shape[1] > 2 and valued[row + 1 :, 1:].mean() > 0.5 and not valued[row, 1:].any()
    return not matrix and bool(valued[row, :2].any() or set(top[row, :2]) & set(top[row + 1 :, :2].flat))


def _numbers_the_columns(rows: Cells) -> bool:
    """A header such as pandas's ",0,1,2", or "country,2019,2020"."""
    if len(rows) < 2 or rows.shape[1] < 3 or not matching(rows[0, 1:], "[0-9]{1,6}").all():
        return False
    counts = rows[0, 1:].astype(int)
    if (np.diff(counts) != 1).any():
        return False
    if rows[0, 0] == "0" and counts[0] == 1:
        return len(rows) > 3 and bool(matching(rows[1:, :2], r".*[.,].*").mean() > 0.5)
    years = 1800 < counts[0] < 2100 and not matching(rows[1:, 1], r"(?:18|19|20)\d\d").any()
    return bool(years or (rows[0, 0] == "" and counts[0] <= 1 and (rows[1:, 0] != "").all()))


def _is_units(row: Cells, below: Cells, edges: bool) -> bool:
    if len(row) < 2 or not matching(row, _UNIT).all():
        return False
    if edges:
        return bool(matching(row[:2], "-*").all())
    return bool((is_number(below) & (row != "")).any() or matching(row, "[-:]+").all())


def _without_footer(body: Grid, notes: list[str], edges: bool) -> Grid:
    """A footer is a row of totals, and lines such as "Source: …" that have words in the first column only."""
    end, tail = len(body), body.cells[-_MAX_TITLES:]
    if not edges and tail.shape[1] > 1:
        is_remark = (tail[:, 1:] == "").all(axis=1) & ~is_number(tail[:, 0]) & ~matching(tail[:, 0], DATE)
        is_remark &= (body.lengths[-_MAX_TITLES:] == 1) | matching(tail[:, 0], ".*[ :].*")
        end -= int(is_remark[::-1].argmin())
    last = body.cells[end - 1]
    if end > 2 and re.fullmatch(_TOTAL, last[0]) and not (body.cells[: end - 1, :2] == last[0]).any():
        end -= not edges or bool((last[2:] != "").any() and (last[1] == "" or is_number(last[1:2])[0]))
    if end < len(body):
        notes.append(f"The table ends before {body.line(end)}, and the rest is skipped.")
    return body.rows(slice(end))


def column_names(header: list[str] | None, width: int, notes: list[str]) -> list[str]:
    """Unique names, one per column."""
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for place, cell in enumerate([*(header or []), *[""] * width][:width], 1):
        name = stem = " ".join(cell.split()) or f"column {place}"
        while name in names:
            seen[stem] += 1
            name = f"{stem} ({seen[stem] + 1})"
        names[name] = None
    if seen:
        notes.append(f"Columns that share a name, such as {quoted(next(iter(seen)))}, are numbered.")
    return list(names)
