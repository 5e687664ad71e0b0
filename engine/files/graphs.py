"""Reading a graph from a file or from typed text."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Literal

from engine.files import graph_formats
from engine.files.arrow_lists import dashes_as_arrows, has_arrows, read_arrows
from engine.files.decoding import file_text, is_workbook, is_xml
from engine.files.dot import read_dot
from engine.files.edge_tables import Columns, edge_table, find_matrix, read_edge_list, read_matrix
from engine.files.grids import without_comments
from engine.files.listing import MAX_LISTED, Listing
from engine.files.messages import fault, parsing, quoted, require_within
from engine.files.neighbour_lists import has_colons, lists_neighbours, read_multiline, read_neighbours
from engine.files.writing import EDGE_HEADER
from engine.graphs.graph import MAX_NODES, Graph
from engine.problem import InputError

Layout = Literal["edges", "neighbours", "matrix", "arrows"]

MAX_LINES = MAX_LISTED + MAX_NODES + 100

_HEAD = 20_000
_MULTILINE = r"(?m)^[^\s,;]+([ ,;\t])\d+\s+^[^\s,;]+\1\{.*\}"
_FORMATS: dict[str, tuple[str, Callable[[str, Listing], None]]] = {
    "Matrix Market": (r"(?i)\A%+MatrixMarket|%%MatrixMarket\S* matrix", graph_formats.read_market),
    "Pajek": (r"(?im)^[ \t]*\*vertices[ \t]+\d", graph_formats.read_pajek),
    "DOT": (r'(?im)(?:^|\*/)[ \t]*(?:strict\s+)?(?:di)?graph\b\s*(?:"[^"]*"|\w*)\s*\{', read_dot),
    "GML": (r'(?m)^(?:Creator "[^"\n]*")?[ \t]*graph\s*\[', graph_formats.read_gml),
    "JSON": (r"""\A(?:(?://|#).*\s*)*+(?:\w+ *= *|\[\s*)?\{\s*["'\w]""", graph_formats.read_json),
}


def read_graph(
    data: bytes,
    name: str,
    *,
    header: bool | None = None,
    directed: bool | None = None,
    columns: Columns | None = None,
    layout: Layout | None = None,
    sheet: str | None = None,
    encoding: str = "cp1252",
) -> tuple[Graph, list[str]]:
    """The graph, and notes on what was skipped, merged or assumed.

    `columns` names an edge list's source, target and weight, from those that `edge_columns` gives.
    Where the content does not settle an option, the InputError has that option as its field.
    """
    notes: list[str] = []
    listing = Listing(notes)
    if is_xml(data):
        with parsing("GraphML or GEXF"):
            graph_formats.read_xml(data, listing)
        return listing.graph(directed), notes
    text = file_text(data, sheet, encoding, notes)
    head = text[:_HEAD]
    if form := _format(text):
        with parsing(form):
            _FORMATS[form][1](text, listing)
        return listing.graph(directed), notes
    text = _plain_lines(text, notes)
    separator = _known_separator(data, text)
    layout = "edges" if columns else layout or _stated_layout(head, name)
    if layout in (None, "arrows") and not separator:
        text = dashes_as_arrows(text, layout == "arrows")
        layout = layout or ("arrows" if has_arrows(text) else "neighbours" if has_colons(text) else None)
    if multiline := re.search(_MULTILINE, head):
        read_multiline(text, multiline[1], listing)
    elif layout == "arrows":
        read_arrows(text, listing)
    elif layout == "neighbours":
        read_neighbours(text, bool(header), listing)
    else:
        table = edge_table(text, separator, header, notes)
        if layout != "edges" and (matrix := find_matrix(table, layout == "matrix", notes)):
            read_matrix(table.body, *matrix, listing)
        elif not layout and not table.header and lists_neighbours(table.body):
            read_neighbours(text, False, listing, table.body.lines[0])
        else:
            read_edge_list(table, columns, listing)
        del table, text
        if not separator:
            _require_whole_names(listing)
    _apply_comments(head, listing)
    return listing.graph(directed), notes


def edge_columns(
    data: bytes, name: str, header: bool | None = None, *, sheet: str | None = None, encoding: str = "cp1252"
) -> list[str]:
    """The columns of an edge list. Other formats have none."""
    if is_xml(data) or _format(text := file_text(data, sheet, encoding, [])):
        return []
    if has_arrows(text := _plain_lines(text, [])):
        return []
    table = edge_table(text, _known_separator(data, text), header, [])
    with suppress(InputError):  # if it is not a sound matrix, choosing columns may be the way out
        if len(table.names) < 2 or find_matrix(table, False, []):
            return []
    return table.names


def _format(text: str) -> str | None:
    head = text[:_HEAD].lstrip()
    return next((form for form, (signature, _) in _FORMATS.items() if re.search(signature, head)), None)


def _stated_layout(head: str, name: str) -> Layout | None:
    """Only networkx's adjacency lists have the heading GMT, and only its edge lists have braces."""
    if name.lower().endswith("adjlist") or re.match(r"#.*\s+# GMT ", head):
        return "neighbours"
    return "edges" if re.match(r"(?:[^\s,;]++[ ,;\t]){2}\{(?:'|\})", head) else None


def _plain_lines(text: str, notes: list[str]) -> str:
    """Without comments, and with only the weight left of networkx's "a b {'weight': 2}"."""
    require_within(text.count("\n") - text.count("\n\n"), MAX_LINES, "lines")
    if re.search(r"[^:][ ,;\t]\{(?:'|\})", text[:_HEAD]):
        text = re.sub(r"\{(?:[^{}\n]*?'weight': (?:np\.\w+\()?([^,})]++))?+[^{}\n]*+\}", r"\1", text)
    if re.match(r"\s*% bip\b", text):  # KONECT numbers each side from 1
        text = re.sub(r"(?m)^ *(\d+)([ \t]+)(\d+)", r'"left \1"\2"right \3"', text)
        notes.append("The graph has two sides, whose nodes are called “left 1”, “right 1” and so on.")
    return without_comments(text, notes)


def _known_separator(data: bytes, text: str) -> str | None:
    return "\t" if is_workbook(data) else "," if text.startswith(",".join(EDGE_HEADER)) else None


def _require_whole_names(listing: Listing) -> None:
    """Names such as "(1" and "2)", or "a;b" with no edge, show that the lines were split in the wrong places."""
    names = list(islice(listing.places, 1000))
    opened = [name for name in names if re.fullmatch(r"[(\[{（][^)\]}）]*", name)]
    is_torn = opened and any(re.fullmatch(r"[^(\[{（]*[)\]}）]", name) for name in names)
    if is_torn or (not listing.weights and all(re.search("[,;]", name) for name in names)):
        advice = "remove any title, and write one edge on each line, as in “A -> B”"
        raise fault(f"{quoted((opened or names)[0])} would become the name of a node; {advice}")


def _apply_comments(head: str, listing: Listing) -> None:
    """SNAP and KONECT state the direction and the number of edges in comments."""
    stated = re.search(r"(?m)^(?:# Nodes: \d+ Edges: |% (?:a?sym|bip) unweighted *\n% )(\d{1,12})", head)
    if stated and len(listing.weights) < int(stated[1]):
        cause = f"a comment announces {int(stated[1]):,} edges, but the file has {len(listing.weights):,}"
        raise fault(f"{cause}; if that is intended, remove the comment")
    listing.directed &= not re.search(r"(?im)^(?:# ?undirected|% sym|% bip)\b", head)
