"""Adjacency lists, in which a node is followed by the nodes that it links to."""

import re
from itertools import islice

from engine.files.grids import Grid, find_separator, split
from engine.files.listing import Listing
from engine.files.messages import fault, parsing, quoted
from engine.files.spellings import MISSING_NUMBER, is_number, matching
from engine.problem import InputError


def lists_neighbours(body: Grid) -> bool:
    """Whether each row is a node and its neighbours. If it could also be an edge, the user must choose."""
    ends, extra = body.cells[:1000, :2], body.cells[:1000, 2:]
    words = set(extra[~matching(extra, rf"[-+−]?[\d.,].*|{MISSING_NUMBER}")])
    has_each_once = len(set(ends[:, 0])) == len(ends)
    if has_each_once and body.separator != " " and words & set(ends.flat):
        return True
    counts = (extra != "").sum(axis=1)[ends[:, -1] != ""]
    is_uneven = len(set(counts)) > 1
    may_be_nodes = words or (is_number(ends).any() and matching(extra, r"\d*").all())
    has_spaces = body.separator == " " and (words & set(extra[:, :1].flat) or (is_uneven and max(counts) > 1))
    if has_spaces or (has_each_once and is_uneven and may_be_nodes):
        longest = body.line((extra != "").sum(axis=1).argmax())
        advice = "choose the layout. Write names with spaces as “New York -> Boston”"
        raise InputError("layout", f"{longest} could be one edge, or a node and its neighbours; {advice}")
    return False


def has_colons(text: str) -> bool:
    """As in "A: B, C". In "user:1,user:2" the colons are parts of names."""
    lines = text[:5000].strip().split("\n")[:100]
    return all(re.fullmatch(r"\s*(?:\w+ ?:[^:]*)?", line) for line in lines[:-1] or lines)


def read_neighbours(text: str, has_header: bool, listing: Listing, first_line: int = 1) -> None:
    if has_colons(text):
        text = re.sub(r"[\[\]{}']", "", text).replace(":", "," if "," in text else " ")
    lines = split(text, find_separator(text, edges=True))
    rows = ([*filter(None, map(str.strip, row))] for number, row in lines if number >= first_line)
    for node, *neighbours in islice(filter(None, rows), has_header, None):
        listing.place(node)
        for neighbour in neighbours:
            listing.add(node, neighbour)
    listing.notes.append("Each line is read as a node and the nodes that it links to.")


def read_multiline(text: str, separator: str, listing: Listing) -> None:
    """networkx writes a line "node count", and then a line for each neighbour."""
    rows = (row for _, row in split(text, separator) if row)
    with parsing("as a multiline adjacency list"):
        for node, count in rows:
            listing.place(node)
            if len(neighbours := list(islice(rows, int(count)))) < int(count):
                raise fault(f"it announces {count} neighbours of {quoted(node)}, but has {len(neighbours)}")
            for neighbour, *weight in neighbours:
                listing.add(node, neighbour, "".join(weight).strip())
