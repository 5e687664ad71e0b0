"""Splitting text into a rectangle of cells, which remember their line for messages."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Self

import numpy as np

from engine.files.messages import fault, quoted, require_within
from engine.files.spellings import Cells, Mark, is_number
from engine.numbers import Ints, counted
from engine.problem import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 5_000_000

_BLOCK = 50_000
_END = "\0"  # never in decoded text
_COMMENT = r"(?m)^ *(?:[#%]+|//)(?: .*|$)"
_MARKED_LINE = r"(?m)^[#%](?![,;\t ]|$|N/A|[A-Z/0]+[!?]).*"
_BRACKETS = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|((?<=[^\W\d]) +[^\W\d]|[^\s,])+""")


@dataclass(frozen=True)
class Grid:
    cells: Cells
    """Stripped text, padded with "" to a rectangle. No row is blank."""
    lines: Ints
    lengths: Ints
    """How many cells each row had before padding."""
    separator: str

    def __len__(self) -> int:
        return len(self.cells)

    def rows(self, which: Any) -> Self:
        return replace(self, cells=self.cells[which], lines=self.lines[which], lengths=self.lengths[which])

    def line(self, row: Any) -> str:
        """Names a row in a message."""
        return f"line {self.lines[row]} ({quoted(' '.join(filter(None, self.cells[row, :20])))})"


def lines_of(text: str) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # StringIO takes four bytes for a character


def first_lines(text: str) -> list[str]:
    return [line[0][:5000] for line in islice(re.finditer(r"(?m)^[ \t]*+\S.*", text), 200)]


def without_comments(text: str, notes: list[str]) -> str:
    """Comments become blank lines, so that the other lines keep their numbers."""
    require_within(text.count("\n"), 2 * MAX_ROWS + 100, "lines")
    if not any(mark in text for mark in ("#", "%", "//")):
        return text
    # "#word" is a comment above the data, but a name if the data has such names too.
    start = re.search(r"(?m)^(?![#%]|//|[ \t]*$)", text)
    has_marked_names = re.compile(_MARKED_LINE).search(text, start.start() if start else 0)
    comments, position, quotes = [], 0, 0

    def blank(comment: re.Match[str]) -> str:
        nonlocal position, quotes
        quotes += text.count('"', position, comment.start())
        position = comment.start() if quotes % 2 else comment.end()
        if quotes % 2:  # the line is part of a cell in quotes
            return comment[0]
        comments.append(comment[0])
        return ""

    text = re.sub(_COMMENT if has_marked_names else f"{_COMMENT}|{_MARKED_LINE[4:]}", blank, text)
    if comments:
        notes.append(f"Skipped {counted(len(comments), 'comment line')}, such as {quoted(comments[0])}.")
    return text


def bracketed_rows(text: str) -> Iterator[list[str]] | None:
    """The rows of lists as programs print them: x = [3, 5], (1, 2), (2, 3) or [0 1; 1 0]."""
    start = re.match(r"\s*(?:\w+ *= *)?(?:[\w.]*array|tensor)?(?=[\[(]|\{\()(?!\([\d.]+\))", text)
    if not start or re.search(r"[^\s,;(){}\[\]]", _BRACKETS.sub("", text[start.end() :])):
        return None
    require_within(text.count(",") + text.count(" "), 3 * MAX_ROWS, "values in brackets")
    rows = (row[0] for inner in _BRACKETS.finditer(text) for row in re.finditer("[^;]+", inner[1]))
    return ([item[1] or item[2] or item[0] for item in _LIST_ITEM.finditer(row)] for row in rows)


def find_separator(text: str, *, edges: bool = False, decimal: Mark | None = None) -> str:
    """A single column gets a separator that it does not contain. csv.Sniffer fails on titles and on 1,5."""
    if stated := re.match(r'"?sep=([^"\w\n])', text):
        return stated[1]
    sample = [line for line in first_lines(text) if not edges or re.search(r"[\t;,| ]", line.strip())]
    scores = {separator: _agreement(sample, separator) for separator in "\t;,|"}
    best = max(scores, key=lambda separator: scores[separator])
    spaces = _agreement([line.replace("\t", " ").strip() for line in sample], " ")
    if best == "," and not edges and _is_one_column(sample, decimal):
        return "\t"
    # Splitting "1,5 2,5" at its commas leaves "5 2", and splitting "a b 1,5" leaves "a b 1".
    torn = r"(?:^|,)-?\d+ +-?\d+,\d|^[^ ,]+ +[^ ,]+ +\d+,\d+$" if edges else r"(?:^|,)-?\d+ +-?\d+(?:,|$)"
    if best == "," and 2 * sum(bool(re.search(torn, line)) for line in sample) > len(sample):
        return " "
    if best == "\t" and scores[best] < len(sample) == spaces:
        return " "
    return best if scores[best] or not spaces else " "


def _agreement(sample: list[str], separator: str) -> int:
    """How many lines split into the same number of cells; 0 if most do not split."""
    widths = [len(next(csv.reader([line], delimiter=separator, skipinitialspace=True))) for line in sample]
    several = Counter(width for width in widths if width > 1)
    # Titles come first, so the last line breaks a tie.
    return max(several.values()) if widths and 2 * several.total() + (widths[-1] > 1) > len(widths) else 0


def _is_one_column(lines: list[str], decimal: Mark | None) -> bool:
    """Whether lines such as 1,5 hold one number each."""
    numbers = is_number(np.strings.strip(np.array(lines, "T")))
    start = int(numbers.argmax())
    body = [line for line in lines[start:] if re.search(r"\d", line)]
    if not 0 < numbers.sum() == len(body) or (start and "," in lines[start - 1]):
        return False
    if start or any(re.search(r",0\d", line) or "," not in line for line in body):
        return True
    if any(line.count(",") > 1 or "." in line for line in body):
        return False
    if decimal is None:
        cause = f"{quoted(body[0])} could be one number with a decimal comma, or two columns"
        raise InputError("decimal", f"{cause}; choose the decimal mark, or add a row of names")
    return decimal == ","


def split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line number. A space as the separator stands for any run of spaces and tabs."""
    for long_line in re.finditer(rf"(?m)^.{{{MAX_ROWS}}}.*", text):
        require_within(long_line[0].count(separator) - 1, MAX_ROWS, "values in a row")
    text = re.sub(r'\A"?sep=.*', "", text)
    lines = map(str.strip, lines_of(text.replace("\t", " "))) if separator == " " else lines_of(text)
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and _END in row[-1]:
                break
            yield number, row
            number = reader.line_num + 1
    raise fault(f"line {number} has a quote that is never closed, or a cell that is far too long")


def as_grid(rows: Iterable[tuple[int, list[str]]], separator: str) -> Grid:
    blocks, block, numbers, sizes, width = list[str](), [], array("i"), array("i"), 0
    for number, row in rows:
        if row:
            block += row
            numbers.append(number)
            sizes.append(len(row))
        if len(block) > _BLOCK:
            require_within(len(sizes) * (width := max(width, len(row))), MAX_CELLS, "cells")
            blocks.append(_END.join(block))  # far smaller than an object for each cell
            block = []
    blocks += [_END.join(block)] if block else []
    lengths = np.asarray(sizes)
    require_within(len(lengths) * (width := int(lengths.max(initial=0))), MAX_CELLS, "cells")
    cells, ends, done = np.zeros((len(lengths), width), "T"), np.r_[0, lengths].cumsum(dtype=np.int32), 0
    for joined in blocks:
        flat = np.strings.strip(np.array(joined.split(_END), "T"))
        part = slice(*ends.searchsorted([done, done := done + len(flat)]))
        cells[part][np.arange(width) < lengths[part, None]] = flat
    filled = cells != ""
    if not filled.any():
        raise fault("it has no data")
    left, right = np.flatnonzero(filled.any(axis=0))[[0, -1]].tolist()  # blank margins are not columns
    grid = Grid(
        cells[:, left : right + 1], np.asarray(numbers), np.minimum(lengths, right + 1) - left, separator
    )
    return grid if filled.any(axis=1).all() else grid.rows(filled.any(axis=1))


def text_grid(text: str, separator: str | None, *, edges: bool = False, decimal: Mark | None = None) -> Grid:
    """`separator` is None unless the kind of file settles it."""
    if not separator and (rows := bracketed_rows(text)):
        return as_grid(enumerate(rows, 1), ",")
    separator = separator or find_separator(text, edges=edges, decimal=decimal)
    return as_grid(split(text, separator), separator)
