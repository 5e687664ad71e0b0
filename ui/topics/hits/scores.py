"""Scenes of HITS by iteration, by eigenvector and by SVD."""

from collections.abc import Callable

import numpy as np

from engine.graphs.graph import Graph
from engine.graphs.subgraphs import best_first
from engine.numbers import Floats, Ints, counted, show
from engine.topics.hits.algorithm import TIE
from engine.topics.hits.direct_methods import AUTHORITY_STEP, HUB_STEP, PROJECTION_STEP, DecompositionTrace
from engine.topics.hits.eigenvector_by_hand import HandEigenvectorTrace
from engine.topics.hits.iteration import HitsIterationTrace, Task
from engine.topics.hits.model import AUTHORITY, HUB, LETTERS, NOUNS, SIDES
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import Style, fits_captions, graph_diagram, radii, scores_from_step
from ui.figures.axes import numbered_axis
from ui.figures.bars import bar
from ui.figures.graph_scores import (
    MAX_LISTED,
    cells_of,
    matrix_table,
    score_bars,
    score_table,
)
from ui.figures.iteration_charts import falling_chart
from ui.figures.per_frame import text_per_frame
from ui.scene import Axis, Cell, Chart, Diagram, Each, Key, Mark, Panel, Rich, Scene, Table, Text, colours
from ui.scene.future import from_step, given
from ui.scene.values import Label

_LEGEND = (Key("size: authority score", colours.BLUE, "circle"), Key("outline: hub score", colours.ORANGE))
_SHADES = (1, -1)  # blue for authorities and orange for hubs
_SUMMING = ("sum", "norm")
_MAX_STACKED = 6
_MAX_EIGENVALUES = 8


def scored_graph(
    graph: Graph,
    title: Label,
    scores: Floats,
    caption: Callable[[int], Label] = lambda _: "",
    edge: Callable[[int, int], Style] = lambda *_: {},
    *,
    pick: bool = True,
) -> Diagram:
    """`scores` holds the authorities and hubs of each frame, or of all."""
    r = np.array([radii(graph, both[AUTHORITY]) for both in scores]) + (5 if fits_captions(graph) else 1)
    rim_widths = (
        scores[:, HUB]
        / scores[:, HUB].max(axis=1, keepdims=True).clip(1e-300)
        * (7 if fits_captions(graph) else 4)
    )

    def per_frame(values: Floats) -> float | Each:
        return Each(values.round(1).tolist()) if len(values) > 1 else float(values[0].round(1))

    def node(i: int) -> Style:
        return {
            "r": per_frame(r[:, i]),
            "width": per_frame(1 + rim_widths[:, i]),
            "colour": colours.ORANGE,
            "tween": True,
            "caption": caption(i) if fits_captions(graph) else "",
            "pick": f"node:{i}" if pick else None,
        }

    return graph_diagram(graph, title, node, edge, legend=_LEGEND)


def listed_nodes(scores: Floats) -> Ints:
    """Every node of a small graph. Of a large one, the best authorities and the best hubs in turn."""
    if scores.shape[1] <= MAX_LISTED:
        return np.arange(scores.shape[1])
    best = np.array([best_first(side)[: MAX_LISTED // 2] for side in scores])
    return np.array(list(dict.fromkeys(best.T.ravel().tolist())))


def list_title(graph: Graph, whole: str) -> str:
    if graph.n <= MAX_LISTED:
        return whole
    return f"Best authorities and hubs of {counted(graph.n, 'node')}"


def score_text(value: float) -> str:
    """Never in powers of ten, so that a score that tends to 0 does not widen its column."""
    return f"{value:.4f}" if value < 1e-5 or value >= 1e-3 else f"{value:.6f}"


def scores_scene(trace: HitsIterationTrace | DecompositionTrace, steps: Ints) -> Scene:
    return _iteration(trace, steps) if isinstance(trace, HitsIterationTrace) else _decomposition(trace, steps)


def _iteration(trace: HitsIterationTrace, steps: Ints) -> Scene:
    graph, positions = trace.graph, [trace.position(step) for step in steps.tolist()]
    table = _hand_table(trace, positions)
    for row in table.rows:
        name, *cells = row.cells
        count = len(trace.starting_sides)
        row.cells = [name, *from_step(0, steps, cells[:count]), *cells[count:]]
    if is_drawable(graph):
        return Scene(
            [
                scores_from_step(0, steps, graph, _flow(trace, positions)),
                table,
                *_bars(trace, positions, steps),
            ],
            share=0.58,
        )
    now = np.array([k for k, _ in positions])
    problem = trace.problem
    changed = "scores" if problem.order == "simultaneous" else problem.starting_scores
    tolerance = None if problem.iterations else problem.tolerance
    chart = falling_chart("Convergence", f"change in the {changed} Δ", trace.history.changes, now, tolerance)
    return Scene([table, chart], share=0.56)


def _latest(trace: HitsIterationTrace, positions: list[tuple[int, int]]) -> Floats:
    """The newest scaled authorities and hubs at each frame."""
    frames = []
    for k, place in positions:
        task = trace.plan[place]
        done = trace.sides[: trace.sides.index(task.side) + (task.action not in _SUMMING)]
        frames.append([trace.history[k if side in done else k - 1][side] for side in SIDES])
    return np.array(frames)


def _bars(trace: HitsIterationTrace, positions: list[tuple[int, int]], steps: Ints) -> list[Chart]:
    graph = trace.graph
    if graph.n > _MAX_STACKED:
        return []
    scores = _latest(trace, positions)
    keys = Key("authority", colours.BLUE, "area"), Key("hub", colours.ORANGE)
    series = {key: scores[:, side] for side, key in enumerate(keys)}
    chart = score_bars(graph, "Latest scores", "score", np.arange(graph.n), series, 1)
    from_step(0, steps, chart.marks)
    return [chart]


def _flow(trace: HitsIterationTrace, positions: list[tuple[int, int]]) -> Diagram:
    """Beside each node is the score that it sends: h along its links, and then a back against them."""
    graph, scores, tasks = (trace.graph, _latest(trace, positions), [trace.plan[at] for _, at in positions])
    sides = [1 - task.side if task.action in _SUMMING else task.side for task in tasks]
    ks = [
        trace.source(k, task.side) if task.action in _SUMMING else k
        for (k, _), task in zip(positions, tasks, strict=True)
    ]

    def caption(i: int) -> Label:
        values = [trace.history[k].item(side, i) for k, side in zip(ks, sides, strict=True)]
        return Each([f"{LETTERS[side]} = {value:.3f}" for side, value in zip(sides, values, strict=True)])

    def edge(a: int, b: int) -> Style:
        ways = {(AUTHORITY, b): 1, (HUB, a): -1}
        if not graph.directed:
            ways |= {(AUTHORITY, a): -1, (HUB, b): 1}
        flows = [ways.get((task.side, task.nodes[0]), 0) if task.action == "sum" else 0 for task in tasks]
        looks = [
            (colours.ORANGE, colours.BLUE)[task.side] if flow else colours.MUTED
            for task, flow in zip(tasks, flows, strict=True)
        ]
        return {"flow": given(Each([7 * flow for flow in flows])), "colour": given(Each(looks))}

    def heading(k: int, task: Task) -> str:
        if task.action in _SUMMING:
            return ("Hub scores pass along the links", "Authority scores pass against the links")[task.side]
        return f"{'New' if k else 'Starting'} {NOUNS[task.side]} scores"

    title = Each([heading(k, task) for (k, _), task in zip(positions, tasks, strict=True)])
    return scored_graph(graph, title, scores, caption, edge)


def _hand_table(trace: HitsIterationTrace, positions: list[tuple[int, int]]) -> Table:
    """An iteration from left to right, with each cell filled in at the step that works it out."""
    graph, history, nodes = trace.graph, trace.history, listed_nodes(trace.history.last)
    ks = sorted({k for k, _ in positions} - {0})
    iteration, at = np.array(positions).T
    tops = {k: history[k].max(axis=1) for k in ks}

    # A sum with no terms has no step of its own, and is filled in with the first of its column.
    firsts: dict[tuple[int, str], int] = {}
    own: dict[tuple[int, str, int], int] = {}
    for place, task in enumerate(trace.plan):
        for action in ("sum", "divide") if task.action == "whole" else (task.action,):
            firsts.setdefault((task.side, action), place)
            own |= {(task.side, action, node): place for node in task.nodes}

    def cell(side: int, action: str, node: int) -> Cell:
        since = own.get((side, action, node), firsts[side, action])
        shown, values = np.where(at >= since, iteration, 0), {k: history[k].item(side, node) for k in ks}
        if action == "sum":
            return Cell(
                text_per_frame(shown, lambda k: score_text(values[k] * trace.norm(k, side)) if k else "")
            )
        shades = {k: round(_SHADES[side] * value / tops[k].item(side), 2) for k, value in values.items()}
        texts = text_per_frame(shown, lambda k: score_text(values[k]) if k else "")
        return Cell(texts, shade=Each([shades.get(k, 0) for k in shown.tolist()]))

    def old(side: int, node: int) -> Each:
        return text_per_frame(iteration, lambda k: score_text(history[max(k - 1, 0)][side, node]))

    before = [[old(side, node) for node in nodes.tolist()] for side in trace.starting_sides]
    columns = [
        [cell(side, action, node) for node in nodes.tolist()]
        for side in trace.sides
        for action in ("sum", "divide")
    ]
    letters = [(LETTERS[side], 1) for side in trace.starting_sides]
    letters += [(letter, 0) for side in trace.sides for letter in (("ã", "h̃")[side], LETTERS[side])]
    headings = [
        Each([Rich(f"{letter}_{{{max(k, 1) - back}}}") for k, _ in positions]) for letter, back in letters
    ]
    return score_table(
        graph,
        list_title(graph, "Sums and normalised scores"),
        nodes,
        headings,
        [*before, *columns],
        pick=True,
    )


def _vectors(trace: DecompositionTrace) -> list[tuple[str, Floats, int, str]]:
    """The name, the entries, the first step and the colour of each column."""
    if isinstance(trace, HandEigenvectorTrace):
        found = [
            ("y", trace.y, colours.PURPLE),
            ("h", trace.scores[HUB], colours.ORANGE),
            ("ã", trace.unscaled[AUTHORITY], colours.INK),
            ("a", trace.scores[AUTHORITY], colours.BLUE),
        ]
        return [(name, values, trace.step_of(name), colour) for name, values, colour in found]
    is_svd = trace.method == "svd"
    return [
        ("u", trace.space.u, int(not is_svd), colours.PURPLE),
        *([("v", trace.v, 0, colours.PURPLE)] if is_svd else []),
        ("h̃", trace.unscaled[HUB], PROJECTION_STEP, colours.INK),
        ("h", trace.scores[HUB], HUB_STEP, colours.ORANGE),
        ("a", trace.scores[AUTHORITY], AUTHORITY_STEP, colours.BLUE),
    ]


def _decomposition(trace: DecompositionTrace, steps: Ints) -> Scene:
    graph, n = trace.graph, trace.graph.n
    nodes, is_svd, vectors = listed_nodes(trace.scores), trace.method == "svd", _vectors(trace)
    columns = [
        [
            Cell(Each([score_text(value) if step >= since else "" for step in steps], [""]), colour=colour)
            for value in values[nodes].tolist()
        ]
        for _, values, since, colour in vectors
    ]
    title, headings = list_title(graph, "Vectors and scores"), [name for name, *_ in vectors]
    panels: list[Panel] = [score_table(graph, title, nodes, headings, columns, pick=True)]
    if n <= _MAX_STACKED and not is_svd:
        M = np.array([trace.row_of_m(i) for i in range(n)])
        matrix = matrix_table(graph, ["M = AAᵀ"], ["hub"], [M], [0] * len(steps), pick=True)
        for i, cells in enumerate(cells_of(matrix)):
            for j, cell in enumerate(cells):
                from_step(int(i != j and isinstance(trace, HandEigenvectorTrace)), steps, cell)
        panels.insert(0, matrix)
    elif len(trace.space.eigenvalues) == n:
        panels.append(_spectrum(trace, steps))
    if is_drawable(graph):
        drawing = scored_graph(graph, "Hubs and authorities", trace.scores[np.newaxis])
        panels.insert(0, scores_from_step(vectors[-1][2], steps, graph, drawing))
    return Scene(panels, share=0.56, pace=0.4)


def _spectrum(trace: DecompositionTrace, steps: Ints) -> Chart:
    eigenvalues = trace.space.eigenvalues[:_MAX_EIGENVALUES]
    is_svd = trace.method == "svd"
    values = (eigenvalues**0.5 if is_svd else eigenvalues).tolist()
    marks: list[Mark] = []
    for place, (value, ties) in enumerate(
        zip(values, eigenvalues >= eigenvalues[0] * (1 - TIE), strict=True), 1
    ):
        colour = colours.PURPLE if ties else colours.MUTED
        marks.append(bar(place, value, 0.6, fill=colour, colour=colour, groups=["top"] if ties else None))
        marks.append(Text(place, value, show(value, 3), dy=-12, size=14))
    return Chart(
        "Singular values of A" if is_svd else "Eigenvalues of M = AAᵀ",
        numbered_axis("position, from the largest", len(values)),
        Axis("σ" if is_svd else "λ", (0, 1.35 * values[0])),
        marks=from_step(int(not is_svd), steps, marks),
    )
