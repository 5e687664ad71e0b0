"""The Jaccard scene, and the panels that it shares with SimRank's."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from engine.graphs.graph import Graph, cell_id, node_id
from engine.graphs.subgraphs import best_first
from engine.numbers import Floats, Ints
from engine.topics.similarity.jaccard import SECOND_SET, JaccardTrace
from engine.topics.similarity.neighbours import InNeighbours
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import Style, fits_captions, graph_diagram
from ui.figures.graph_scores import MAX_LISTED, cells_of, score_table, shaded
from ui.figures.matrices import shaded_matrix
from ui.scene import Box, Diagram, Dot, Each, Key, Mark, Panel, Scene, Table, Text, colours
from ui.scene.future import from_step
from ui.scene.values import Label

from .editor import PAIR_TOOL

MAX_IN_A_MATRIX = 7
_FILLS = (colours.PAPER, colours.BLUE_WASH, colours.ORANGE_WASH, colours.PURPLE_WASH)
_MAX_NAMED = 6


def pair_graph(links: InNeighbours, title: Label, pairs: Sequence[tuple[int, int | None]]) -> Diagram:
    """Each frame's pair, a and b, with their in-neighbours. A b of None is not shown yet."""
    graph = links.graph
    sets = {node: set(links.into(node).tolist()) for pair in set(pairs) for node in pair if node is not None}

    def by_pair(value: Callable[[int, int | None], object]) -> Each:
        values = {pair: value(*pair) for pair in set(pairs)}
        return Each([values[pair] for pair in pairs])

    def colour(to_a: bool, to_b: bool) -> str:
        return colours.BLUE if to_a else colours.ORANGE if to_b else colours.MUTED

    def node(i: int) -> Style:
        def member(a: int, b: int | None) -> int:
            return (i in sets[a]) + 2 * (b is not None and i in sets[b])

        def caption(a: int, b: int | None) -> str:
            return " = ".join(["a"] * (i == a) + ["b"] * (i == b))

        return {
            "r": 23 if fits_captions(graph) else 13,
            "fill": by_pair(lambda a, b: _FILLS[member(a, b)]),
            "colour": by_pair(lambda a, b: colour(i == a, i == b)),
            "width": by_pair(lambda a, b: 5 if i in (a, b) else 1.5),
            "caption": by_pair(caption) if len(graph.nodes[i]) <= 3 else "",
        }

    def edge(source: int, target: int) -> Style:
        ends = (target,) if graph.directed else (source, target)
        return {"colour": by_pair(lambda a, b: colour(a in ends, b in ends))}

    legend = [
        Key(label, fill, "circle")
        for label, fill in (("I(a)", colours.BLUE), ("I(b)", colours.ORANGE), ("both", colours.PURPLE))
    ]
    return with_pair_tool(graph_diagram(graph, title, node, edge, legend=legend))


def with_pair_tool(diagram: Diagram) -> Diagram:
    diagram.tools = (PAIR_TOOL, *diagram.tools)
    return diagram


def entry_text(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".") if value == 0 or value >= 5e-5 else "0.0000"


def pairs_table(
    graph: Graph,
    title: Label,
    rows: Sequence[int],
    columns: Sequence[int],
    matrices: Sequence[Floats],
    stage: Sequence[int],
    id_of: Callable[[int, int], str] = cell_id,
    *,
    pick: bool = False,
) -> Table:
    """Shows `matrices[stage[frame]]`, whose rows and columns belong to those nodes."""
    values = np.array(matrices)

    def links(i: int, j: int) -> dict[str, Any]:
        return {"id": id_of(rows[i], columns[j]), "pick": f"cell:{rows[i]}:{columns[j]}" if pick else None}

    texts = [[[*map(entry_text, row)] for row in matrix] for matrix in values.tolist()]
    down = [graph.label(node, 10) for node in rows]
    across = [graph.label(node, 7) for node in columns]
    return shaded_matrix(title, down, across, texts, (0.8 * values).round(2), stage, links)


def jaccard(trace: JaccardTrace, steps: Ints) -> Scene:
    graph, (a, b), n = trace.graph, trace.problem.chosen, trace.links.n
    if n <= MAX_IN_A_MATRIX:
        table = pairs_table(
            graph,
            "Jaccard similarity of every pair",
            range(n),
            range(n),
            [trace.all_pairs()],
            [0] * len(steps),
            pick=True,
        )
    else:
        nodes = best_first(trace.row)[: MAX_LISTED + 1]
        nodes = nodes[nodes != a]
        title = f"Most similar to {graph.label(a)}"
        table = score_table(graph, title, nodes, ["Jaccard"], [shaded(trace.row[nodes])], pick=True)
    from_step(trace.steps - 1, steps, cells_of(table))
    panels: list[Panel] = [_sets(trace, steps), table]
    if is_drawable(graph):
        pairs = [(a, b if step >= SECOND_SET else None) for step in steps.tolist()]
        drawing = pair_graph(trace.links, "The pair and its in-neighbours", pairs)
        from_step(0, steps, [mark for mark in drawing.marks if isinstance(mark, Dot)], fill=colours.PAPER)
        panels.insert(0, drawing)
    return Scene(panels, share=0.6, pace=0.5)


def _sets(trace: JaccardTrace, steps: Ints) -> Diagram:
    """The two sets as overlapping boxes."""
    graph, (a, b) = trace.graph, trace.problem.chosen
    shared, second = trace.shared(a, b), Each((steps >= SECOND_SET).tolist())

    def region(left: int, right: int, fill: str, colour: str, shown: Each | None = None) -> Box:
        return Box(left, 30, right - left, 116, radius=22, fill=fill, colour=colour, width=2.5, shown=shown)

    heading: dict[str, Any] = {"size": 18, "bold": True}
    marks: list[Mark] = [
        region(4, 266, colours.BLUE_WASH, colours.BLUE),
        region(134, 396, colours.ORANGE_WASH, colours.ORANGE, second),
        region(134, 266, colours.PURPLE_WASH, colours.PURPLE, second),
        Text(12, 14, f"I({graph.label(a)})", anchor="start", colour=colours.BLUE, **heading),
        Text(388, 14, f"I({graph.label(b)})", anchor="end", colour=colours.ORANGE, shown=second, **heading),
    ]
    only_a, only_b = (np.setdiff1d(trace.links.into(node), shared) for node in (a, b))
    for x, members in ((69, only_a), (200, shared), (331, only_b)):
        named = members if len(members) <= _MAX_NAMED - 1 else members[: _MAX_NAMED - 2]
        rows: list[tuple[str, list[str] | None]] = [
            (graph.label(node, 12), [node_id(node)]) for node in named.tolist()
        ]
        if len(named) < len(members):
            rows.append((f"{len(members) - len(named):,} more", None))
        pitch = 26 if len(rows) <= 3 else 19
        marks += [
            Text(
                x,
                88 + (row - (len(rows) - 1) / 2) * pitch,
                text,
                size=pitch - 4,
                groups=groups,
                shown=second if members is only_b else None,
            )
            for row, (text, groups) in enumerate(rows)
        ]
    from_step(0, steps, marks[5:])
    return Diagram("The two sets", 400, 152, marks)
