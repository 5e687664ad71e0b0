"""GraphML, GEXF, GML, Pajek, Matrix Market and JSON.

networkx's readers of the first four need three to five times the memory, and refuse Pajek vertices without
names. igraph's reader of Pajek can crash the server.
"""

import ast
import html
import io
import re
from array import array
from typing import Any
from xml.etree.ElementTree import iterparse

import numpy as np
import orjson

from engine.files.decoding import check_upload, refuse_entities
from engine.files.grids import lines_of
from engine.files.listing import MAX_LISTED, Listing
from engine.files.messages import fault, quoted, require_within
from engine.graphs.graph import MAX_NODES

MAX_PARSED_CHARACTERS = 4_000_000  # for the formats whose parser makes an object of every word

_GML_ITEM = re.compile(r'([A-Za-z_]\w*+)(?:\s++|#.*+)*+(\[|"[^"]*+"|[^\s\[\]"#]++)|#.*|(\S)')
_GML_KEYS = ("id", "label", "name", "source", "target", "weight", "value")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z0-9]{1,30});")
_PAJEK_WORD = re.compile(r'"([^"]*)"|(\S+)')


def _weight_field(fields: dict[str, Any]) -> Any:
    return fields.get("value") if fields.get("weight") is None else fields["weight"]


def read_xml(data: bytes, listing: Listing) -> None:
    """GraphML and GEXF both list <node id> and <edge source target>. Each is freed once it has been read."""
    check_upload(data)
    refuse_entities(data)
    names: dict[str, str] = {}  # of the attributes, by their id
    defaults: dict[str, str | None] = {}
    for event, element in iterparse(io.BytesIO(data.lstrip()), ("start", "end")):
        tag, given = element.tag.rpartition("}")[2], element.attrib
        if tag == "hyperedge":
            raise fault("it has hyperedges, which join more than two nodes")
        if event == "start":
            listing.directed &= tag != "gexf"
            if tag == "graph" and not listing.places:
                default = given.get("defaultedgetype", "directed" if listing.directed else "undirected")
                listing.directed = given.get("edgedefault", default) == "directed"
        elif tag in ("key", "attribute"):
            names[given["id"]] = given.get("attr.name", given.get("title", given["id"])).lower()
            if names[given["id"]] in ("weight", "value") and given.get("for") != "node":
                defaults[names[given["id"]]] = element.findtext("{*}default")
        elif tag in ("node", "edge"):
            fields: dict[Any, Any] = defaults | given
            for part in element.iterfind(".//*"):
                if text := part.get("value", part.text or "").strip():
                    fields[names.get(part.get("key", part.get("for", "")))] = text
            if tag == "node":
                drawn = element.findtext("{*}data//{*}NodeLabel", "").strip()
                listing.declare(given["id"], fields.get("label") or fields.get("name") or drawn)
            else:
                kind = given.get("directed", given.get("type", str(listing.directed).lower()))
                two_way = kind in ("false", "0", "undirected", "mutual")
                listing.add(given["source"], given["target"], _weight_field(fields), two_way)
            element.clear()
    if len(element.findall("{*}graph")) != 1:
        raise fault("it must hold exactly one graph, as GraphML or GEXF")
    listing.directed |= not all(listing.two_way)
    listing.require_declared()


def read_gml(text: str, listing: Listing) -> None:
    """Keys and values nest as graph [ node [ id 1 ] ]. Lists deeper than that only style the picture."""
    path: list[str] = []
    fields: dict[str, str] = {}
    graphs, listing.directed = 0, False
    for match in _GML_ITEM.finditer(text):
        key, value, other = match.groups()
        if value == "[":
            path.append(key)
            graphs += path == ["graph"]
            require_within(len(path), 100, "nested lists")
        elif key in _GML_KEYS and path[1:] in (["node"], ["edge"]):
            if key in fields:
                raise fault(f"one {path[1]} has a second {quoted(key)}")
            fields[key] = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value.strip('"'))
        elif key == "directed" and path == ["graph"]:
            listing.directed = value.strip('"') != "0"
        elif other == "]" and path:
            if path == ["graph", "node"]:
                listing.declare(fields["id"], fields.get("label", fields.get("name")))
            elif path == ["graph", "edge"]:
                listing.add(fields["source"], fields["target"], _weight_field(fields))
            fields = fields if len(path) > 2 else {}
            path.pop()
        elif other:
            raise fault(f"it is not valid GML at {quoted(text[match.start() : match.start() + 50])}")
    if path or graphs != 1:
        raise fault("it has a bracket that is never closed" if path else "it must hold exactly one graph")
    listing.two_way = array("b", [not listing.directed]) * len(listing.weights)
    listing.require_declared()


def read_pajek(text: str, listing: Listing) -> None:
    section, size, first, entries = "", 0, 1, array("d")
    for number, line in enumerate(lines_of(text), 1):
        require_within(line.count(" "), MAX_LISTED, "listed edges")
        words = list(map("".join, _PAJEK_WORD.findall(line))) if '"' in line else line.split()
        if not words or words[0].startswith(("%", "#")):
            continue
        if words[0].startswith("*"):
            section = words[0][1:].lower()
            if size and section in ("network", "vertices", "partition", "vector", "permutation", "cluster"):
                listing.notes.append(f"Only the first network is read, which ends before line {number}.")
                break
            if section == "vertices":
                require_within(size := int(words[1]), MAX_NODES, "nodes")
                first = 0 if re.search(r"(?im)^[ \t]*+\*vertices.*\n\s*0\s", text) else 1
                for node in range(first, first + size):
                    listing.declare(str(node))
        elif section == "vertices" and str(int(words[0])) in listing.labels:
            listing.labels[str(int(words[0]))] = "".join(words[1:2]) or words[0]
        elif section in ("arcs", "edges"):
            weight = words[2] if words[2:] and not words[2][:1].isalpha() else None
            listing.add(str(int(words[0])), str(int(words[1])), weight, section == "edges")
        elif section in ("arcslist", "edgeslist"):
            for word in words[1:]:
                listing.add(str(int(words[0])), str(int(word)), None, section == "edgeslist")
        elif section == "matrix":
            entries.extend(map(float, words))
        else:
            raise fault(f"line {number} is not a declared vertex, an arc, an edge or a row of a matrix")
    if entries and (len(entries) % (size * size) or not np.isfinite(entries).all()):
        raise fault(f"its matrix needs {size} × {size} numbers, but has {len(entries):,} entries")
    if section == "vertices" and not listing.weights and len(re.findall(r"(?m)^[ \t]*\d", text)) < size:
        raise fault(f"it announces {size:,} vertices, but lists fewer, and no edges")
    if entries:
        listing.add_matrix(list(listing.labels), np.reshape(entries, (-1, size, size)).sum(axis=0))
    listing.require_declared()


def read_market(text: str, listing: Listing) -> None:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    banner, _, body = text.strip().partition("\n")
    banner = banner.lower().replace("integer", "real").lstrip("%").removeprefix("matrixmarket")
    body = re.sub(r"(?m)^[ \t]*(?:%.*)?\n|^[ \t]+", "", body + "\n")
    # scipy stops at the first character that it does not know, and would read 1,5 as 1.
    number = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+(?:[ \t]++|$)"
    if odd := re.search(rf"(?m)^(?!(?:{number}){{1,3}}$).+", body):
        raise fault(f"the line {quoted(odd[0])} is not a Matrix Market entry of real numbers")
    content = f"%%MatrixMarket{banner}\n{body}".encode()
    rows, columns, stored, form, field, symmetry = mminfo(io.BytesIO(content))
    if rows != columns or field == "complex":
        raise fault(f"it holds a {field} {rows:,} × {columns:,} matrix, but a graph needs a real, square one")
    require_within(rows, MAX_NODES, "nodes")
    require_within(stored, MAX_LISTED, "matrix entries")
    if form == "array":
        stored = rows * rows if symmetry == "general" else rows * (rows + 1) // 2
    if (found := body.count("\n") - 1) != stored or not rows:
        raise fault(f"it announces {stored:,} entries, but has {found:,}")
    matrix = coo_array(mmread(io.BytesIO(content), spmatrix=False))
    listing.directed = symmetry != "symmetric"
    keep = (matrix.data != 0) & ((matrix.row >= matrix.col) | listing.directed)
    weights = matrix.data[keep] * (np.nan if field == "pattern" else 1.0)
    nodes = [str(node + 1) for node in range(rows)]
    listing.add_all(nodes, np.c_[matrix.row, matrix.col][keep], weights, not listing.directed)
    listing.notes.append("Each row of the matrix is a source. The nodes are numbered from 1.")


def read_json(text: str, listing: Listing) -> None:
    """The forms that networkx, D3 and Cytoscape write, or a dictionary such as {"A": ["B", "C"]}."""
    import networkx as nx

    require_within(len(text), MAX_PARSED_CHARACTERS if '"' in text else 100_000, "characters in this format")
    text = re.sub(r"\A\s*(?:(?://|#).*\s*)*+(?:\w+ *= *)?", "", text)
    data: Any = orjson.loads(text) if '"' in text else ast.literal_eval(text)
    data = {"nodes": [], "links": data} if isinstance(data, list) else data
    if "elements" in data:
        data |= {name: [item["data"] for item in data["elements"][name]] for name in ("nodes", "edges")}
    if "adjacency" in data:
        graph = nx.adjacency_graph(data)
    elif "nodes" in data:
        edges = "links" if "links" in data else "edges"
        graph = nx.node_link_graph(data | {"multigraph": True}, directed=True, edges=edges)
    else:
        graph = nx.DiGraph({str(node): _weights_by_target(targets) for node, targets in data.items()})
    listing.directed = graph.is_directed()
    for node, fields in graph.nodes(data=True):
        listing.declare(str(node), str(fields.get("label", fields.get("name", node))))
    for source, target, fields in graph.edges(data=True):
        listing.add(str(source), str(target), _weight_field(fields), not listing.directed)


def _weights_by_target(targets: Any) -> dict[Any, Any]:
    if isinstance(targets, str):
        raise fault(f"the neighbours {quoted(targets)} must be a list in square brackets")
    pairs = targets.items() if isinstance(targets, dict) else dict.fromkeys(targets).items()
    return {str(node): given if isinstance(given, dict) else {"weight": given} for node, given in pairs}
