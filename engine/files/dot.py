"""Graphviz's DOT language. pydot needs 2 ms for an edge, and twice as long for each level of braces."""

from itertools import chain, pairwise, product
from typing import Any

from engine.files.graph_formats import MAX_PARSED_CHARACTERS
from engine.files.listing import Listing
from engine.files.messages import require_within
from engine.parsing import parser

_GRAMMAR = r"""
    start: [STRICT] (GRAPH | DIGRAPH) [name] block
    block: "{" (_statement ";"?)* "}"
    _statement: path | defaults | setting
    path: _end (("->" | "--") _end)* attributes
    _end: nodes | ("subgraph"i _title?)? block
    nodes: node ("," node)*
    node: name (":" name)*
    defaults: (GRAPH | NODE | EDGE) attributes
    attributes: ("[" (setting ("," | ";")?)* "]")*
    setting: name "=" name
    _title: title
    title: name
    name: WORD | HTML | STRING ("+" STRING)*
    STRICT: "strict"i
    GRAPH: "graph"i
    DIGRAPH: "digraph"i
    NODE: "node"i
    EDGE: "edge"i
    WORD: /(?i:[a-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*)|-?(\d+\.?\d*|\.\d+)/
    STRING: /"([^"\\]|\\[\s\S])*"/
    HTML: /<([^<>]|<[^<>]*>)*>/
    %ignore /\s+|\/\/.*|#.*|\/\*[\s\S]*?\*\//
"""


def read_dot(text: str, listing: Listing) -> None:
    require_within(len(text), MAX_PARSED_CHARACTERS // 4, "characters in this format")
    strict, kind, _, block = parser(_GRAMMAR).parse(text).children
    listing.directed = str(kind).lower() == "digraph"
    listing.adds_repeats = not strict
    _read_block(block, None, listing)


def _read_block(block: Any, weight: str | None, listing: Listing) -> list[str]:
    """Returns the block's nodes, since an edge to a block goes to each."""
    inside: list[str] = []
    for statement in (child for child in block.children if child.data != "setting"):
        *ends, attributes = statement.children
        fields = {_name(each.children[0]): _name(each.children[1]) for each in attributes.children}
        if statement.data == "defaults":
            weight = fields.get("weight", weight) if ends[0].type == "EDGE" else weight
            continue
        groups = [_read_end(end, weight, listing) for end in ends if end.data != "title"]
        inside += chain.from_iterable(groups)
        label = fields.get("label", "")
        if len(groups) == 1 and label and "\\" not in label and "<" not in label:
            listing.labels |= dict.fromkeys(groups[0], label)
        own = fields.get("weight", label if label.replace(".", "", 1).isdecimal() else weight)
        for sources, targets in pairwise(groups):
            for source, target in product(sources, targets):
                listing.add(source, target, own, not listing.directed)
    return list(dict.fromkeys(inside))


def _read_end(end: Any, weight: str | None, listing: Listing) -> list[str]:
    if end.data == "block":
        return _read_block(end, weight, listing)
    nodes = [_name(node.children[0]) for node in end.children]
    for node in nodes:
        listing.place(node)
    return nodes


def _name(name: Any) -> str:
    parts = (part if part.type != "STRING" else part[1:-1] for part in name.children)
    return "".join(parts).replace('\\"', '"').replace("\\\n", "")
