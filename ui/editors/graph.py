"""The graph editor's tools. Each edit changes a problem's `graph`, and leaves every other node where it was."""

from collections.abc import Sequence
from itertools import count, product
from math import dist
from string import ascii_uppercase
from typing import Any

from engine import InputError
from engine.graphs.graph import Graph, GraphProblem
from engine.graphs.graph_layout import positions
from engine.typed_numbers import read_number
from ui.scene import Changes, Gesture, Tool

MAX_DRAWN_NODES = 40
MAX_DRAWN_EDGES = 200
_FIELDS_WITH_NODE_NAMES = ("teleport", "pair", "source", "target", "removed")
WIDTH, HEIGHT = 600, 360
_SIDE, _TOP, _BOTTOM = 42, 46, 46  # room for a node at the border, and for its caption
_INNER_WIDTH, _INNER_HEIGHT = WIDTH - 2 * _SIDE, HEIGHT - _TOP - _BOTTOM


def is_drawable(graph: Graph) -> bool:
    return len(graph.nodes) <= MAX_DRAWN_NODES and len(graph.edges) <= MAX_DRAWN_EDGES


def to_diagram(x: float, y: float) -> tuple[float, float]:
    """Where a graph's position lies on the diagram."""
    return round(_SIDE + x / 100 * _INNER_WIDTH, 1), round(_TOP + y / 100 * _INNER_HEIGHT, 1)


def _position(gesture: Gesture) -> tuple[float, ...]:
    shares = (gesture.x - _SIDE) / _INNER_WIDTH, (gesture.y - _TOP) / _INNER_HEIGHT
    return tuple(round(100 * min(1.0, max(0.0, share)), 1) for share in shares)


def _edited(graph: Graph, **changes: Any) -> Changes:
    """The layout is written into the graph, since a fresh one would move the nodes."""
    edited = graph.replace(**{"positions": positions(graph)} | changes)
    if not is_drawable(edited):
        raise InputError(
            "graph",
            f"a drawing holds {MAX_DRAWN_NODES} nodes and {MAX_DRAWN_EDGES} edges; load a larger graph as a file",
        )
    return {"graph": edited}


def _joins(graph: Graph, edge: Sequence[Any], ends: Sequence[str]) -> bool:
    return list(edge[:2]) == list(ends) or (not graph.directed and [edge[1], edge[0]] == list(ends))


def _other_edges(graph: Graph, ends: Sequence[str]) -> list[tuple[Any, ...]]:
    others = [edge for edge in graph.edges if not _joins(graph, edge, ends)]
    if len(others) == len(graph.edges):
        raise LookupError(ends)
    return others


def _free_name(graph: Graph) -> str:
    if graph.nodes and all(name.isdecimal() for name in graph.nodes):
        return next(str(number) for number in count(1) if str(number) not in graph.index)
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return next(name for name in names if name not in graph.index)


def _with_node(graph: Graph, place: tuple[float, ...]) -> Changes:
    return _edited(graph, nodes=(*graph.nodes, _free_name(graph)), positions=(*positions(graph), place))


def _add_node(problem: GraphProblem, gesture: Gesture) -> Changes:
    return _with_node(problem.graph, _position(gesture))


def add_node_in_a_gap(problem: GraphProblem) -> Changes:
    """For a keyboard, which cannot point at empty space."""
    taken = [to_diagram(*place) for place in positions(problem.graph)]

    def room(place: tuple[float, ...]) -> float:
        return min((dist(to_diagram(*place), other) for other in taken), default=0)

    return _with_node(problem.graph, max(product(range(5, 100, 10), repeat=2), key=room))


def _move(problem: GraphProblem, gesture: Gesture) -> Changes:
    places: list[tuple[float, ...]] = list(positions(problem.graph))
    places[problem.graph.index[gesture.key]] = _position(gesture)
    return _edited(problem.graph, positions=places)


def _connect(problem: GraphProblem, gesture: Gesture) -> Changes:
    graph, ends = problem.graph, (gesture.key, gesture.other)
    if any(_joins(graph, edge, ends) for edge in graph.edges):
        raise InputError("edge", f"“{ends[0]}” already links to “{ends[1]}”; use Edit to change the weight")
    return _edited(graph, edges=(*graph.edges, ends))


def _rename_or_weight(problem: GraphProblem, gesture: Gesture) -> Changes:
    """A node's handle holds its name, and an edge's the names of its ends."""
    if isinstance(gesture.key, str):
        return _rename(problem, gesture.key, gesture.text.strip())
    weight = read_number(gesture.text, "weight")
    if weight < 0:
        raise InputError("weight", "must not be negative")
    edge = (*gesture.key, weight) if weight != 1 else tuple(gesture.key)
    return _edited(problem.graph, edges=(*_other_edges(problem.graph, gesture.key), edge))


def _rename(problem: GraphProblem, old: str, new: str) -> Changes:
    if not new:
        raise InputError("name", "must not be empty")
    graph = problem.graph
    nodes = list(graph.nodes)
    nodes[graph.index[old]] = new
    edges = [(nodes[graph.index[a]], nodes[graph.index[b]], *weight) for a, b, *weight in graph.edges]
    return {**_edited(graph, nodes=nodes, edges=edges), **problem.after_rename(old, new)}


def _erase(problem: GraphProblem, gesture: Gesture) -> Changes:
    graph = problem.graph
    if not isinstance(gesture.key, str):
        return _edited(graph, edges=_other_edges(graph, gesture.key))
    node, places = graph.index[gesture.key], positions(graph)
    erased = _edited(
        graph,
        nodes=graph.nodes[:node] + graph.nodes[node + 1 :],
        edges=[edge for edge in graph.edges if gesture.key not in edge[:2]],
        positions=places[:node] + places[node + 1 :],
    )
    return {**erased, **problem.after_erase(gesture.key)}


def with_graph(problem: GraphProblem, graph: Graph) -> Changes:
    """A completely new graph. Fields that name nodes of the old one return to their defaults."""
    fields = type(problem).model_fields
    return {
        "graph": graph,
        **{name: fields[name].default for name in _FIELDS_WITH_NODE_NAMES if name in fields},
    }


def set_direction(problem: GraphProblem, directed: bool) -> Changes:
    """An undirected edge becomes an arc each way; two opposite arcs become one edge of the larger weight."""
    graph = problem.graph
    if directed == graph.directed:
        return {}
    if directed:
        edges = [*graph.edges, *((b, a, *weight) for a, b, *weight in graph.edges if a != b)]
        return {"graph": graph.replace(edges=edges, directed=True)}
    arcs: dict[tuple[str, str], float] = {}
    for a, b, *weight in graph.edges:
        arcs[a, b] = arcs.get((a, b), 0) + (weight[0] if weight else 1)
    merged: dict[tuple[str, str], float] = {}
    for (a, b), total in arcs.items():
        if (b, a) not in merged:
            merged[a, b] = max(total, arcs.get((b, a), 0))
    edges = [ends if total == 1 else (*ends, total) for ends, total in merged.items()]
    return {"graph": graph.replace(edges=edges, directed=False)}


GRAPH_TOOLS = (
    Tool("Node", "Click to add a node; drag to move one.", "●", on_space=_add_node, on_drag=_move),
    Tool("Edge", "Drag between nodes. Click one twice for a self-loop.", "→", on_connect=_connect),
    Tool(
        "Edit",
        "Click a node to rename it, or an edge to set its weight.",
        "✎",
        on_type=_rename_or_weight,
        on_drag=_move,
    ),
    Tool("Erase", "Click a node or an edge to remove it.", "✕", on_mark=_erase),
)
