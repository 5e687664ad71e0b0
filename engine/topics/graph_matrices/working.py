"""The symbols, lines and tables that the graph matrix problems share."""

import numpy as np

from engine.graphs.graph import Graph
from engine.graphs.graph_working import line_for, written_sum
from engine.numbers import Ints
from engine.trace import Given
from engine.working import Line, Symbol

from .algorithms.kirchhoff import laplacian

LAPLACIAN = (
    "the Laplacian L of the matrix S, where S(i, j) is 1 if i and j are different nodes that are joined in either "
    "direction, and otherwise 0"
)
"""For a question. It does not use the letter D, which may be the name of a node."""


def laplacian_corner(graph: Graph, size: int) -> Ints:
    """The first `size` rows and columns of L. A degree also counts the neighbours outside them."""
    L = laplacian(graph.dense(size))
    if size < graph.n:
        np.fill_diagonal(L, [len(graph.joined_to(node)) for node in range(size)])
    return L


def laplacian_id(row: int, column: int) -> str:
    return f"laplacian{row}-{column}"


def entry_symbol(graph: Graph, letter: str, i: int, j: int, value: float) -> Symbol:
    """Such as A(B, C)."""
    return Symbol(f"{letter}[{i},{j}]", f"{letter}(#, #)", value, end_names(graph, i, j))


def end_names(graph: Graph, i: int, j: int) -> list[str]:
    return [graph.label(i, 10), graph.label(j, 10)]


def links_out_symbol(graph: Graph, i: int) -> Symbol:
    return Symbol(f"links out[{i}]", "e(#)", len(graph.links_from(i)[0]), [graph.label(i)])


def degree_line(graph: Graph, i: int) -> Line:
    """L(i, i), which counts the nodes joined to i either way."""
    joined = graph.joined_to(i)
    head = entry_symbol(graph, "L", i, i, len(joined))
    count = written_sum(
        head.name, np.ones(len(joined)), lambda k: entry_symbol(graph, "S", i, joined[k], 1), 5
    )
    mistake = (
        "Wrong: only outgoing edges are counted. Right: the degree counts neighbours in both directions."
    )
    return line_for(
        head, count, [laplacian_id(i, i)], {mistake: links_out_symbol(graph, i)} if graph.directed else {}
    )


def edge_table(graph: Graph) -> Given:
    """The graph, for a question."""
    columns = (["from", "to"] if graph.directed else ["one end", "other end"]) + ["weight"] * graph.weighted
    return Given("Edges", columns, [[*edge, 1][: len(columns)] for edge in graph.edges])
