"""Graphs kept as a table: an edge list or an adjacency matrix."""

import re
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from engine.files.grids import MAX_COLUMNS, Grid, text_grid
from engine.files.headers import SOURCE, TARGET, column_names, find_header
from engine.files.listing import Listing
from engine.files.messages import fault, listed, parsing, quoted, require_within
from engine.files.spellings import MISSING_NUMBER, Cells, is_number, matching, read_numbers, texts
from engine.files.writing import EDGE_HEADER, unescaped_name
from engine.numbers import Floats, counted
from engine.problem import InputError
from engine.typed_numbers import read_number

Columns = tuple[str, str, str | None]

_WEIGHT = r"(?:edge[ _]?)?(?:weights?|w|wt|value|count|strength|cost|capacity|distance)"
_NOT_WEIGHT = r"(?i).*(?:time|date|year|type|label|index|(?:^|[ _])id).*"
_MAX_LONE_NODES = 20


@dataclass(frozen=True)
class EdgeTable:
    header: list[str] | None
    names: list[str]
    body: Grid

    def named(self, pattern: str) -> list[str]:
        return [name for name in self.names if re.fullmatch(pattern, name, re.IGNORECASE)]

    def column(self, name: str) -> Cells:
        if name not in self.names:
            raise InputError("columns", f"{quoted(name)} is not one of the columns {listed(self.names)}")
        return self.body.cells[:, self.names.index(name)]


def edge_table(text: str, separator: str | None, header: bool | None, notes: list[str]) -> EdgeTable:
    grid = text_grid(text, separator, edges=True)
    require_within(grid.cells.shape[1], MAX_COLUMNS, "columns")
    row, side = grid.cells[0], grid.cells[1:, 0]
    saved_here = tuple(row) == EDGE_HEADER and matching(grid.cells[1:, 2], "Directed|Undirected").all()
    if saved_here and len(side) and header is not False:  # so a node called Total or Source is a node
        return EdgeTable(list(row), list(row), grid.rows(slice(1, None)))
    if header is None and len(row) == len(grid) > 2 and len(set(side)) == len(side):
        # A matrix: the first row repeats the first column, after a corner cell or without one.
        has_corner = set(row[1:]) == set(side) and not is_number(row[:1])[0]
        has_entries = bool(is_number(grid.cells[1:50, 1:]).any())
        header = (has_corner and has_entries) or (row[-1] == "" and list(row[:-1]) == list(side)) or None
    names, body = find_header(grid, header, notes, edges=True)
    if names and len(names) == len(body) == body.lengths.min() - 1 and set(names) == set(body.cells[:, 0]):
        names = ["", *names]
    width = max(len(names or ()), int(body.lengths.max()))
    return EdgeTable(names, column_names(names, width, notes), replace(body, cells=body.cells[:, :width]))


def find_matrix(table: EdgeTable, is_chosen: bool, notes: list[str]) -> tuple[list[str], Cells] | None:
    """The nodes and the entries of an adjacency matrix, or None if the table is an edge list."""
    header, cells = table.header, table.body.cells
    (rows, width), top, side = cells.shape, cells[:50], list(cells[: cells.shape[1], 0])
    names_the_ends = table.named(SOURCE) and table.named(TARGET)
    if header == list(EDGE_HEADER) or (names_the_ends and table.names[-1] not in side):
        return None
    if header and width == rows + 1:
        keys = header if set(header) >= set(side) else [name.casefold() for name in header]
        for at in (0, rows):  # the names of the rows stand first or last
            wanted = [name if keys is header else name.casefold() for name in cells[:, at]]
            places = {key: place for place, key in enumerate(keys) if place != at}
            if len(set(wanted)) == rows and set(wanted) == set(places):
                names = [name or "(no name)" for name in cells[:, at]]
                return names, cells[:, [places[key] for key in wanted]]
    numeric = is_number(top)
    named_rows = width == rows + 1 and numeric[:, 1:].all() and not numeric[:, 0].any()
    shares_names = header and width > 3 and 2 * len(set(side) & set(header[1:]) - {""}) > rows != width
    if shares_names or (header and header[0] == "" and named_rows):
        raise fault("it looks like an adjacency matrix, but its rows and its columns have different names")
    if not header and named_rows and (width > 3 or is_chosen) and len(set(side) - {""}) == rows:
        return side, cells[:, 1:]
    are_numbers = width > 1 and (numeric | (top == "")).all()
    ids, binary = matching(top[:, :2], "[0-9]*").all(), matching(top, r"[01](?:[.,]0*)?|").all()
    if not are_numbers or rows != width or (table.body.lengths < width).any():
        if is_chosen or (are_numbers and width > 3 and (binary or (not header and (width > 5 or not ids)))):
            cause = f"{counted(rows, 'row')} of up to {width} cells are not a square matrix of numbers"
            raise InputError("layout", f"{cause}; if the file is a list, choose its layout")
        return None
    if width <= 3 and not is_chosen:
        is_chosen = bool(binary or not ids or (width == 3 and (cells.diagonal() == "0").all()))
        notes.append(f"These {width} × {width} numbers could be a matrix or an edge list. Check the layout.")
    nodes = table.names if header else [str(number + 1) for number in range(rows)]
    return (nodes, cells) if is_chosen or width > 3 else None


def read_matrix(body: Grid, nodes: list[str], cells: Cells, listing: Listing) -> None:
    for row in np.flatnonzero(body.lengths < body.cells.shape[1])[:1]:
        raise fault(f"{body.line(row)} has fewer entries than the other rows of the matrix")
    matrix = np.nan_to_num(_weights(body, cells, r"|[-–.]", listing.notes), copy=False)
    listing.add_matrix(nodes, matrix)
    listing.directed = not np.array_equal(matrix, matrix.T)


def _weights(body: Grid, cells: Cells, blank: str, notes: list[str]) -> Floats:
    try:
        values = read_numbers(cells, body.separator, None, notes)
    except InputError as error:
        raise fault(
            error.cause.replace("choose the decimal mark", "write all weights with a decimal point")
        ) from None
    for row, column in np.argwhere(np.isnan(values) & ~matching(cells, blank)):
        values[row, column] = read_number(cells[row, column], f"line {body.lines[row]}")  # perhaps a fraction
    return values


def read_edge_list(table: EdgeTable, columns: Columns | None, listing: Listing) -> None:
    import pandas as pd

    body, notes = table.body, listing.notes
    if len(table.names) < 2:
        if len(body) > _MAX_LONE_NODES or is_number(body.cells).all():
            raise fault("it has one column, but an edge needs two names on a line, as in “A B” or “A -> B”")
        body = replace(body, cells=np.c_[body.cells, np.zeros(len(body), "T")])
        table = replace(table, names=[*table.names, ""], body=body)
    for row in np.flatnonzero((body.cells[:, len(table.header or table.names) :] != "").any(axis=1))[:1]:
        raise fault(f"{body.line(row)} has more cells than there are names of columns")
    source, target, weight = columns or _likely_columns(table, notes)
    if source == target:
        raise InputError("columns", "the source and the target must be different columns")
    ends = np.column_stack([table.column(source), table.column(target)])
    for row in np.flatnonzero(ends[:, 0] == "")[:1]:
        raise fault(f"{body.line(row)} has no source")
    if (lone := ends[:, 1] == "").any():
        notes.append(f"A line without a target is read as a node: {listed(list(ends[lone, 0]))}.")
        ends[lone, 1] = ends[lone, 0]
    places, nodes = pd.factorize(texts(ends))
    names = nodes.tolist()
    if table.header == list(EDGE_HEADER):
        with parsing("edge list text"):
            names = [unescaped_name(name) if re.fullmatch("'.+'", name) else name for name in names]
    weights = np.full(len(body), np.nan)
    if weight is not None:
        weights = _weights(body, table.column(weight)[:, None], "", notes)[:, 0]
    unused = [name for name in table.names if name not in (source, target, weight, "")]
    two_way = np.zeros(len(body), bool)
    has_types = map(any, matching(body.cells[:100], "(un)?directed|mutual").T)
    if name := next((name for name in compress(table.names, has_types) if name in unused), None):
        for row in np.flatnonzero(~matching(table.column(name), "(un)?directed|mutual|"))[:1]:
            raise fault(f"the type on {body.line(row)} must be Directed or Undirected")
        two_way = matching(table.column(name), "undirected|mutual")
        unused.remove(name)
    if unused:
        notes.append(f"These columns are not used: {listed(unused)}.")
    listing.directed &= not two_way.all()
    listing.add_all(names, places.reshape(-1, 2)[~lone], weights[~lone], two_way[~lone])


def _likely_columns(table: EdgeTable, notes: list[str]) -> Columns:
    names = table.names
    if table.header and table.header[0] == "" and len(names) > 2:
        names = names[1:]  # row numbers
    ends = table.named(SOURCE)[:1] + table.named(TARGET)[:1]
    if len(ends) < 2:
        ends = [name for name in names if not re.fullmatch(f"(?i){_WEIGHT}|id", name)][:2]
        ends = ends if len(ends) == 2 else names[:2]
        if len(names) > 2:
            notes.append(f"{quoted(ends[0])} is read as the source, and {quoted(ends[1])} as the target.")
    weights = sorted(table.named(_WEIGHT), key=lambda name: "weight" not in name.lower())
    weights = [name for name in weights if name not in ends]
    others = [name for name in names if name not in ends and not re.fullmatch(_NOT_WEIGHT, name)]
    if not weights and others and (len(others) == 1 or not table.header):
        sample = (cells := table.column(others[0]))[~matching(cells, MISSING_NUMBER)][:200]
        if 2 * (is_number(sample) | matching(sample, r"\d+/\d+")).sum() >= len(sample) > 0:
            weights = others[:1]
    weight = next((name for name in weights if (table.column(name) != "").any()), next(iter(weights), None))
    if weight and weight.lower() != "weight":
        notes.append(f"The weights are read from {quoted(weight)}.")
    return ends[0], ends[1], weight
