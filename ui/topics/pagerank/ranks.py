"""Scenes of the three ways to find PageRank, and of its matrices."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engine.graphs.graph import Graph, node_id
from engine.graphs.subgraphs import best_first, edges_among
from engine.numbers import Floats, Ints, counted
from engine.topics.pagerank.direct_methods import DirectTrace
from engine.topics.pagerank.eigenvector import EigenvectorTrace
from engine.topics.pagerank.google_matrix import GoogleMatrixTrace
from engine.topics.pagerank.inversion import InversionTrace
from engine.topics.pagerank.iteration import IterationTrace
from engine.topics.pagerank.methods import MethodsTrace
from engine.topics.pagerank.ranks import METHODS
from engine.topics.pagerank.trace import RankTrace
from engine.topics.pagerank.working import source_id
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import (
    Style,
    fits_captions,
    graph_diagram,
    radii,
    scores_from_step,
    weight_label,
)
from ui.figures.graph_scores import (
    MAX_LISTED,
    cells_of,
    decimals,
    matrix_table,
    score_table,
    shaded,
)
from ui.figures.iteration_charts import falling_chart
from ui.figures.per_frame import text_per_frame
from ui.scene import (
    Axis,
    Cell,
    Chart,
    Curve,
    Diagram,
    Dot,
    Each,
    Key,
    Mark,
    Panel,
    Rich,
    Scene,
    Table,
    colours,
    either,
)
from ui.scene.future import from_step, given, held_back

_MAX_STACKED = 6
_TO_FROM = "to ↓ from →"
_SIZE_KEY = Key("size: final PageRank", colours.BLUE, "circle")


def ranking(trace: RankTrace, steps: Ints) -> Scene:
    graph = trace.graph
    if isinstance(trace, DirectTrace):
        size = trace.entries.size  # the last steps give the ranks of this many nodes
        solved = trace.steps - size + np.minimum(np.arange(graph.n), size - 1)
        if is_drawable(graph):
            first: Panel = scores_from_step(solved, steps, graph, ranked_graph(graph, trace.ranks, pick=True))
        else:
            first = _top_table(trace, steps)
        return Scene([first, *_direct_tables(trace, steps)], share=0.52, pace=0.7)
    assert isinstance(trace, IterationTrace)
    positions = [trace.position(step) for step in steps.tolist()]
    table = _iterates_table(trace, positions, steps)
    if not is_drawable(graph):
        return Scene([table, _changes(trace, positions)], share=0.56)
    return Scene([_flow(trace, positions, steps), table], share=0.62)


def ranked_graph(graph: Graph, ranks: Floats, *, pick: bool = False) -> Diagram:
    r = radii(graph, ranks)

    def node(i: int) -> Style:
        caption = decimals(ranks[i], 3) if fits_captions(graph) else ""
        return {"r": r[i], "caption": caption, "pick": f"node:{i}" if pick else None}

    return graph_diagram(graph, "PageRank", node)


def _flow(trace: IterationTrace, positions: list[tuple[int, int]], steps: Ints) -> Diagram:
    """Under each node is the rank that it sends in this iteration, until all have been summed."""
    graph, n = trace.graph, trace.chain.n
    shown = [k - (node < n) for k, node in positions]
    iterates = {k: trace.history[k] for k in {max(k - back, 0) for k, _ in positions for back in (0, 1)}}
    ranks = np.array([iterates[max(k, 0)] for k in shown])
    sent = np.array([iterates[max(k - 1, 0)] for k, _ in positions])
    summing, started = np.array([node for _, node in positions]), np.array([k > 0 for k, _ in positions])
    r, weights = radii(graph, trace.ranks), edges_among(graph, np.arange(n))
    r_now = radii(graph, ranks / ranks.max(axis=1, keepdims=True).clip(1e-300))
    out = np.where(graph.out_weight > 0, graph.out_weight, 1)

    def node(i: int) -> Style:
        return {
            "r": r[i],
            "caption": text_per_frame(ranks[:, i], decimals) if fits_captions(graph) else "",
            "pick": f"node:{i}",
            "so_far": {"r": Each(r_now[:, i]), "tween": True},
        }

    def edge(a: int, b: int) -> Style:
        weight = weights[a, b]
        forth, back = sent[:, a] * (weight / out[a]), sent[:, b] * (0 if graph.directed else weight / out[b])
        into = np.where(summing == b, forth, np.where(summing == a, -back, 0))
        carried = np.where((summing == n) & started, forth if graph.directed else forth - back, into)
        # A dot any larger would hide the arrowhead.
        dots = np.sign(carried) * (4 + 3.5 * np.sqrt(abs(carried) / (sent.max() or 1)))
        plain, has_room = weight_label(weight), fits_captions(graph)
        labels = text_per_frame(into, lambda amount: decimals(abs(amount)) if amount and has_room else plain)
        return {
            "flow": given(Each((dots * (1 if has_room else 0.7)).round(1).tolist())),
            "colour": given(either(into, colours.ORANGE, colours.MUTED)),
            "label": Each(labels.values, [plain] * len(steps)),
        }

    title = text_per_frame(
        shown, lambda k: f"Ranks after {counted(k, 'iteration')}" if k else "Starting ranks"
    )
    size = _SIZE_KEY if trace.history.converged else replace(_SIZE_KEY, label="size: last rank")
    passed = Key("rank passed along a link", colours.ORANGE)
    drawing = graph_diagram(graph, title, node, edge, legend=[size, passed])
    drawing.so_far = {"legend": [replace(size, label="size: rank"), passed]}
    return scores_from_step(0, steps, graph, drawing)


def _iterates_table(trace: IterationTrace, positions: list[tuple[int, int]], steps: Ints) -> Table:
    graph, n, history = trace.graph, trace.chain.n, trace.history
    nodes = np.arange(n) if trace.by_node else trace.order[:MAX_LISTED]
    digits = _decimal_places(trace)
    needed = {k - back for k, _ in positions for back in (0, 1) if k >= back}
    texts = {k: [decimals(value, digits) for value in history[k][nodes].tolist()] for k in needed}
    rows = list(enumerate(nodes.tolist()))
    before = [max(k - 1, 0) for k, _ in positions]
    old = [Each([texts[k][row] for k in before]) for row, _ in rows]
    new = [Each([texts[k][row] if k and node <= done else "" for k, done in positions]) for row, node in rows]
    headings = [text_per_frame(np.add(before, ahead), lambda k: Rich(f"p_{{{k}}}")) for ahead in (0, 1)]
    title = (
        ("Iterations and final ranks" if history.converged else "Iterations")
        if trace.by_node
        else _top_title(graph)
    )
    final = [shaded(trace.ranks[nodes], digits), [*map(str, trace.places[nodes])]]
    return score_table(
        graph,
        title,
        nodes,
        [*headings, "PageRank" if history.converged else "last rank", "Position"],
        [from_step(0, steps, old), new, *from_step(trace.steps - 1, steps, final)],
        pick=True,
    )


def _decimal_places(trace: RankTrace) -> int:
    """Ranks that add up to 1 are about 1/n, so a larger graph needs more decimal places."""
    n = trace.chain.n
    return 4 if n <= MAX_LISTED or trace.chain.total > 1 else max(6, 2 + len(str(n)))


def _top_title(graph: Graph) -> str:
    size = f"{counted(graph.n, 'node')}, {counted(len(graph.edges), 'edge')}"
    return f"Top {min(MAX_LISTED, graph.n)} of {size}"


def _top_table(trace: RankTrace, steps: Ints) -> Table:
    graph, nodes = trace.graph, trace.order[:MAX_LISTED]
    return score_table(
        graph,
        _top_title(graph),
        nodes,
        ["PageRank"],
        [from_step(trace.steps - 1, steps, shaded(trace.ranks[nodes], _decimal_places(trace)))],
        pick=True,
    )


def _changes(trace: IterationTrace, positions: list[tuple[int, int]]) -> Chart:
    now = np.array([k for k, _ in positions])
    tolerance = None if trace.problem.iterations else trace.problem.tolerance
    return falling_chart("Convergence", "total change Δ", trace.history.changes, now, tolerance)


def _direct_tables(trace: DirectTrace, steps: Ints) -> list[Table]:
    graph, size = trace.graph, trace.entries.size
    if isinstance(trace, InversionTrace):
        M, inverse = trace.fractions[1:] if trace.fractions else (trace.M, trace.inverse)
        three = [trace.entries.W, M[:size, :size], inverse[:size, :size]]
        titles = ["Transition matrix W", "M = I − cW", "The inverse, M⁻¹"]
        stage = (steps >= trace.first_inverse_step).astype(np.int64)
        tables = _with_source(graph, titles, [_TO_FROM] * 3, three, stage + 1, stage)
        for i, cells in enumerate(cells_of(tables[-1])):
            for j, cell in enumerate(cells):
                own = stage * trace.first_inverse_step + trace.by_hand * (stage * i * size + j)
                held_back(Each(steps >= own, steps > own), given(cell))
        _follow_the_question(tables)
        return tables
    assert isinstance(trace, EigenvectorTrace)
    letter, vector = ("y", trace.y) if trace.by_hand else ("x", trace.x)
    title = f"Google matrix G, and its eigenvector {letter}"
    table = matrix_table(graph, [title], [_TO_FROM], [trace.entries.G], [0] * len(steps))
    from_step(0, steps, cells_of(table))
    table.columns, solved = [*table.columns, letter], trace.steps - size - 1 - trace.by_hand
    for node, row in enumerate(table.rows):
        entry = Cell(decimals(vector[node]), id=node_id(node), colour=colours.PURPLE)
        row.cells = [*row.cells, from_step(solved, steps, entry)]
    return [table]


def _with_source(
    graph: Graph,
    titles: list[str],
    corners: list[str],
    matrices: list[Floats],
    stage: Ints,
    source: Ints,
    *,
    pick: bool = False,
) -> list[Table]:
    """The current matrix and, where both fit, the one that it is made from above it."""
    table = partial(matrix_table, graph, titles, corners, matrices)
    above = [table(source.tolist(), id_of=source_id)] if graph.n <= _MAX_STACKED else []
    return [*above, table(stage.tolist(), pick=pick)]


def _follow_the_question(tables: list[Table]) -> None:
    """A step that starts a new matrix shows its name, and the matrix that it is made from."""
    given(tables[:-1])
    for table in tables:
        table.title, table.columns = given(table.title), [given(text) for text in table.columns]


def matrices(trace: GoogleMatrixTrace, steps: Ints) -> Scene:
    graph, stage = trace.graph, steps // trace.entries.size
    titles = ["Adjacency matrix A", "Out-degree matrix D", "Transition matrix W = AᵀD⁻¹", "Google matrix G"]
    corners = ["from ↓ to →", "node", _TO_FROM, _TO_FROM]
    source = np.array([1, 0, 0, 2])[stage]
    tables = _with_source(graph, titles, corners, trace.matrices(), stage, source, pick=True)
    place = steps % trace.entries.size
    for i, cells in enumerate(cells_of(tables[-1])):
        for j, cell in enumerate(cells):
            own = np.where(stage < 2, i, j)  # A and D are made row by row, and W and G column by column
            held_back(Each(place >= own, place > own), given(cell))
    _follow_the_question(tables)
    from_step(trace.entries.size, steps, [cells_of(table) for table in tables[:-1]])  # D is shown beside A
    drawing = [graph_diagram(graph, "Graph")] if is_drawable(graph) else []
    return Scene([*drawing, *tables], share=0.52, pace=1)


def methods(trace: MethodsTrace, steps: Ints) -> Scene:
    graph, scores = trace.graph, trace.scores
    best = scores["iteration"] if trace.converged else scores.get("eigenvector", scores["iteration"])
    nodes = np.arange(trace.chain.n) if trace.chain.n <= MAX_LISTED else best_first(best)[:MAX_LISTED]
    columns = [
        [
            Cell(decimals(scores[method][node], 8) if method in scores else "none", groups=[method])
            for node in nodes
        ]
        for method in METHODS
    ]
    for step, column in enumerate(columns):
        from_step(step, steps, column)
    headings = [f"{method} {letter}" for method, letter in zip(METHODS, "pqr", strict=True)]
    title = "Results" if len(nodes) == trace.chain.n else _top_title(graph)
    panels: list[Panel] = [
        score_table(graph, title, nodes, headings, columns, pick=False),
        _costs(trace, steps),
    ]
    if is_drawable(graph):
        panels.insert(0, scores_from_step(0, steps, graph, ranked_graph(graph, best)))
    return Scene(panels, share=0.52, pace=0.4)


def _costs(trace: MethodsTrace, steps: Ints) -> Chart:
    sizes = np.geomspace(1, 1e6, 13)
    here, costs = trace.answer["operations"], trace.operations_at(sizes)
    legend = [
        Key("iteration", colours.BLUE, "circle"),
        Key("inversion", colours.ORANGE, "square"),
        Key("eigenvector", colours.GREEN, "triangle"),
    ]
    marks: list[Mark] = []
    for method, key in zip(METHODS, legend, strict=True):
        look: dict[str, Any] = {"fill": key.colour, "shape": key.shape, "tip": f"This graph, by {method}"}
        marks.append(Curve(sizes, costs[method], colour=key.colour, width=2.5, id=method))
        marks.append(Dot(trace.graph.n, float(here[method]), 6, **look))
        from_step(list(METHODS).index(method), steps, marks[-2:])
    return Chart(
        "Time complexity",
        Axis("nodes |V|, with the same links per node", (0.8, 1e6), log=True, options={"dtick": 1}),
        Axis("operations", (1, 1e20), log=True),
        marks=marks,
        legend=legend,
    )
