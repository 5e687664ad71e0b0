"""The editable drawing of a graph, to which each page gives its own sizes, colours and captions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from engine.graphs.graph import Graph, GraphProblem, edge_id, node_id
from engine.graphs.graph_layout import positions
from engine.graphs.subgraphs import edges_among
from engine.numbers import Floats, Ints, show, typed
from ui.editors.graph import GRAPH_TOOLS, HEIGHT, WIDTH, is_drawable, to_diagram
from ui.scene import Diagram, Dot, Each, Edge, Handle, Key, Mark, Scene, Text, colours
from ui.scene.future import held_back
from ui.scene.values import Label

Style = Mapping[str, Any]
"""Attributes of a `Dot` or an `Edge`, which replace the plain look."""

_LETTERS_INSIDE = 3
_MAX_CAPTIONED_NODES = 14
_CLEARANCE = 22
_LOOP_ROOM = 75
_NAME_ROOM = 80  # half the width of a caption that starts with a name
_FREE_DEGREES = 65
_TWO_WAY_BEND = 13
_DETOUR_BEND = 36


def graph_diagram(
    graph: Graph,
    title: Label,
    node_style: Callable[[int], Style] = lambda _: {},
    edge_style: Callable[[int, int], Style] = lambda *_: {},
    *,
    over: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
) -> Diagram:
    """For a graph that `is_drawable`. Marks have the ids `node_id(i)` and `edge_id(i, j)`.

    A name too long for its node goes in front of the caption.
    """
    places = node_places(graph)
    weights = edges_among(graph, np.arange(len(graph.nodes)))
    pairs = list(weights)
    edges = [
        Edge(node_id(a), node_id(b), **{**_edge(graph, a, b, weight), "bend": bend, **edge_style(a, b)})
        for ((a, b), weight), bend in zip(weights.items(), _bends(places, pairs), strict=True)
    ]
    dots = [
        _dot(graph, node, x, y, {"caption_angle": _free_side(graph, places, pairs, node), **node_style(node)})
        for node, (x, y) in enumerate(places.tolist())
    ]
    invitation = Text(
        WIDTH / 2, HEIGHT / 2, "Click anywhere here to add a node.", colour=colours.MUTED, size=18
    )
    marks = [*edges, *dots, *over] if dots else [invitation]
    return Diagram(title, WIDTH, HEIGHT, marks, legend=legend, tools=GRAPH_TOOLS)


def graph_sketch(problem: GraphProblem) -> Scene:
    """The editor alone, for a view's `sketch`."""
    return Scene([graph_diagram(problem.graph, "Graph")] if is_drawable(problem.graph) else [])


def node_places(graph: Graph) -> Floats:
    return np.array([to_diagram(x, y) for x, y in positions(graph)]).reshape(-1, 2)


def fits_captions(graph: Graph) -> bool:
    """Whether every node has room for a caption."""
    return len(graph.nodes) <= _MAX_CAPTIONED_NODES


def radii(graph: Graph, scores: Floats) -> Floats:
    """A radius for each score: beyond the room for a name, the area is proportional to it."""
    has_long_name = any(len(name) == _LETTERS_INSIDE for name in graph.nodes)
    smallest, largest = (20 if has_long_name else 14, 33) if fits_captions(graph) else (10, 21)
    return np.sqrt(smallest**2 + (largest**2 - smallest**2) * scores.clip(0) / (scores.max() or 1)).round(1)


def scores_from_step(step: int | Ints, steps: Ints, graph: Graph, drawing: Diagram) -> Diagram:
    """Until that step, which may be one for each node, the nodes of a graph's drawing all look alike."""
    dots = [mark for mark in drawing.marks if isinstance(mark, Dot)]
    for node, (own, dot) in enumerate(zip(np.broadcast_to(step, graph.n), dots, strict=False)):
        without_score(Each(steps >= own, steps[:1] > own), graph, node, dot)
    return drawing


def without_score(known: Each, graph: Graph, node: int, dot: Dot) -> None:
    name = "" if dot.label else graph.label(node, 9)
    held_back(known, dot, r=20 if fits_captions(graph) else 13, width=2, caption=name)


def weight_label(weight: float) -> str:
    return "" if weight == 1 else show(weight, 3)


def _dot(graph: Graph, node: int, x: float, y: float, style: Style) -> Dot:
    name, has_room = graph.nodes[node], fits_captions(graph)
    look: dict[str, Any] = {
        "r": 20 if has_room else 13,
        "id": node_id(node),
        "fill": colours.BLUE_WASH if has_room else colours.PANEL,
        "colour": colours.BLUE,
        "size": 19 if has_room else 13,
        "tip": f"Node {name}",
        "handle": Handle(name, "xy", name),
        **style,
    }
    if len(name) <= _LETTERS_INSIDE:
        return Dot(x, y, label=name, **look)
    caption, name = look.pop("caption", ""), graph.label(node, 14 if has_room else 9)
    if isinstance(caption, Each):
        return Dot(x, y, caption=Each([f"{name}: {text}" for text in caption.values]), **look)
    return Dot(x, y, caption=f"{name}: {caption}" if caption else name, **look)


def _edge(graph: Graph, a: int, b: int, weight: float) -> Style:
    ends = [graph.nodes[a], graph.nodes[b]]
    return {
        "id": edge_id(a, b),
        "groups": None if graph.directed else [edge_id(b, a)],
        "head": "arrow" if graph.directed else None,
        "colour": colours.MUTED,
        "width": 2 if fits_captions(graph) else 1.2,
        "dashed": weight == 0 or None,
        "label": weight_label(weight) or None,
        "size": 16 if fits_captions(graph) else 12,
        "tip": f"Edge {ends[0]} {'→' if graph.directed else '–'} {ends[1]}, weight {show(weight)}",
        "handle": Handle(ends, entry=typed(weight)),
    }


def _bends(places: Floats, pairs: list[tuple[int, int]]) -> list[float]:
    """Opposite edges curve apart, and where there is room an edge curves round a node in its way."""
    if not pairs:
        return []
    points = places[:, 0] + 1j * places[:, 1]
    start, end = points[np.array(pairs).T][:, :, np.newaxis]
    relative = (points - start) * np.exp(-1j * np.angle(end - start))  # along the edge, and to its right
    between = (relative.real > _CLEARANCE) & (relative.real < abs(end - start) - _CLEARANCE)
    in_the_way = between & (abs(relative.imag) < _CLEARANCE) & (len(places) <= _MAX_CAPTIONED_NODES)
    side = np.where((relative.imag * in_the_way).sum(axis=1) < 0, -1, 1)
    bends: list[float] = []
    for (a, b), blocked, away in zip(pairs, in_the_way.any(axis=1).tolist(), side.tolist(), strict=True):
        two_way = (b, a) in pairs
        if a == b:
            bends.append(
                -1 if places[a, 1] < _LOOP_ROOM else 0
            )  # near the top a loop is drawn below its node
        else:
            bends.append(_DETOUR_BEND * (1 if two_way else away) if blocked else _TWO_WAY_BEND * two_way)
    return bends


def _free_side(graph: Graph, places: Floats, pairs: list[tuple[int, int]], node: int) -> float:
    """Where a caption hides no arrowhead: below if it can be, and never outside the diagram."""
    x, y = places[node]
    ways = places[[a + b - node for a, b in pairs if node in (a, b) and a != b]] - (x, y)
    loop = [90 if y < _LOOP_ROOM else 270] * ((node, node) in pairs)
    taken = np.r_[np.degrees(np.arctan2(ways[:, 1], ways[:, 0])), loop]
    is_clipped = (
        len(graph.nodes[node]) > _LETTERS_INSIDE
        and fits_captions(graph)
        and not _NAME_ROOM < x < WIDTH - _NAME_ROOM
    )
    sides = (
        [90, 270] * (not is_clipped) + [0, 45, 315] * int(x < WIDTH - 130) + [180, 135, 225] * int(x > 130)
    )
    room = abs((np.array(sides)[:, np.newaxis] - taken + 180) % 360 - 180).min(axis=1, initial=_FREE_DEGREES)
    return sides[room.argmax()]
