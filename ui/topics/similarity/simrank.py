"""Scenes of SimRank: a pair's sum, the most similar nodes, the matrix form, and the error."""

import numpy as np

from engine.numbers import Ints, counted
from engine.topics.similarity.simrank import MAX_BY_HAND, MAX_STORED_NEIGHBOURS, SimRankTrace, term_id
from engine.topics.similarity.simrank_error import SimRankErrorTrace
from engine.topics.similarity.simrank_matrix import WHOLE, SimRankMatrixTrace, q_id
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import Style, fits_captions, graph_diagram, radii, without_score
from ui.figures.axes import counting_axis
from ui.figures.curves import moving_dot, up_to
from ui.figures.graph_scores import MAX_LISTED, cells_of, score_table, shaded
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
    colours,
)
from ui.scene.future import from_step, given, held_back

from .jaccard import pair_graph, pairs_table, with_pair_tool


def double_sum(trace: SimRankTrace, steps: Ints) -> Scene:
    graph, links, positions = (trace.graph, trace.links, [trace.position(step) for step in steps.tolist()])
    ks = [k for k, _ in positions]
    before = [max(k - 1, 0) for k in ks]
    panels: list[Panel] = []
    if is_drawable(graph):
        panels.append(pair_graph(links, "The pair and its in-neighbours", [pair for _, pair in positions]))
        given(panels[-1])
    rows, columns = (links.into(node)[:MAX_STORED_NEIGHBOURS].tolist() for node in trace.problem.chosen)
    part = (
        "the terms"
        if len(rows) * len(columns) == links.counts[[*trace.problem.chosen]].prod()
        else "the first terms"
    )
    if links.n <= MAX_BY_HAND:
        rows = columns = list(range(links.n))
    if rows and columns:
        needed, stage = np.unique(before, return_inverse=True)
        down, across = ([trace.stored[node] for node in nodes] for nodes in (rows, columns))
        block = trace.history[needed][:, down][:, :, across]
        title = Each([Rich(f"Before: S_{{{k}}}, which holds {part}") for k in before])
        panels.append(pairs_table(graph, title, rows, columns, [*block], stage.tolist(), term_id))
        from_step(0, steps, cells_of(given(panels[-1])))
    if links.n <= MAX_BY_HAND:
        needed, stage = np.unique(ks, return_inverse=True)
        title = Each([Rich(f"After: S_{{{k}}}" if k else "S_{0}") for k in ks])
        after = pairs_table(graph, title, rows, columns, [*trace.history[needed]], stage.tolist(), pick=True)
        for i, cells in enumerate(cells_of(given(after))):
            for j, cell in enumerate(cells):
                held_back(_is_known(trace, steps, i, j), cell)
        panels.append(after)
    else:
        panels.append(_growth(trace, ks))
    return Scene(panels, share=0.58, pace=0.8)


def _is_known(trace: SimRankTrace, steps: Ints, i: int, j: int) -> Each:
    """A pair that has a step of its own waits for it. The others come with the iteration's first step."""
    since = next((place for place, pair in enumerate(trace.pairs) if {*pair} == {i, j}), 0)
    place = np.where(steps > 0, (steps - 1) % len(trace.pairs), len(trace.pairs))
    return Each(place >= since, (place > since) & (steps > 0))


def _growth(trace: SimRankTrace, ks: list[int]) -> Chart:
    b = trace.problem.chosen[1]
    scores, jaccard, last = trace.rows[:, b], float(trace.jaccard[b]), trace.iterations
    marks: list[Mark] = [
        Curve([0, last], [jaccard] * 2, colour=colours.ORANGE, dashed=True, width=2),
        up_to(ks, Curve(np.arange(last + 1), scores, colour=colours.BLUE, width=3)),
        moving_dot(np.arange(last + 1), scores, np.array(ks), colours.BLUE, r=7, tip="this step"),
    ]
    top = max(float(scores.max()), jaccard) or 1
    return Chart(
        "The pair's similarity",
        counting_axis("iteration k", last),
        Axis("similarity", (-0.08 * top, 1.12 * top)),
        marks=marks,
        legend=[Key("SimRank", colours.BLUE), Key("Jaccard", colours.ORANGE, "dashed")],
    )


def most_similar(trace: SimRankTrace, steps: Ints) -> Scene:
    graph, a = trace.graph, trace.problem.chosen[0]
    ks, nodes = [trace.position(step)[0] for step in steps.tolist()], trace.closest[:MAX_LISTED]
    top = float(trace.limit[nodes].max(initial=0)) or 1
    growing = [
        Cell(text_per_frame(values, "{:.4f}".format), shade=Each((values / top).round(2).tolist()))
        for values in trace.rows[:, nodes][ks].T
    ]
    for node, cell in zip(nodes.tolist(), growing, strict=True):
        held_back(_is_known(trace, steps, a, node), given(cell))
    limit, jaccard = (shaded(scores[nodes]) if len(nodes) else [] for scores in (trace.limit, trace.jaccard))
    table = score_table(
        graph,
        f"Most similar to {graph.label(a)}",
        nodes,
        [given(Each([Rich(f"s_{{{k}}}") for k in ks])), "SimRank", "Jaccard"],
        [growing, from_step(trace.steps - 1, steps, limit), jaccard],
        pick=len(trace.stored) == trace.links.n,
    )
    first: list[Panel] = [_similarity_graph(trace, ks, steps)] if is_drawable(graph) else []
    return Scene([*first, table, _growth(trace, ks)], share=0.58, pace=2)


def _similarity_graph(trace: SimRankTrace, ks: list[int], steps: Ints) -> Diagram:
    graph, a = trace.graph, trace.problem.chosen[0]
    scores = trace.rows[ks] * (np.arange(trace.links.n) != a)
    r = radii(graph, scores).clip(19 if fits_captions(graph) else 0)

    def node(i: int) -> Style:
        if i == a:
            return {"fill": colours.PAPER, "width": 5}
        caption = text_per_frame(scores[:, i], "{:.3f}".format) if fits_captions(graph) else ""
        return {"r": Each(r[:, i]), "tween": True, "caption": caption}

    name = graph.label(a)
    title = Each([f"Similarity to {name} after {counted(k, 'iteration')}" for k in ks])
    drawing = given(graph_diagram(graph, title, node))
    for i, dot in enumerate(mark for mark in drawing.marks if isinstance(mark, Dot)):
        if i != a:
            without_score(_is_known(trace, steps, a, i), graph, i, dot)
    return with_pair_tool(drawing)


def matrix_form(trace: SimRankMatrixTrace, steps: Ints) -> Scene:
    graph, nodes = trace.graph, range(trace.size)
    positions = [trace.position(step) for step in steps.tolist()]
    part = "" if trace.size == trace.links.n else f" (first {trace.size} of {trace.links.n:,} nodes)"
    names = {
        "T": "T_{{{k}}} = S_{{{j}}}Q",
        "P": "P_{{{k}}} = C Q^{{⊤}}T_{{{k}}}",
        "S": "S_{{{k}}} = max(P_{{{k}}}, I)",
    }
    names[WHOLE] = names["S"]
    titles = Each(
        [Rich((names[stage].format(k=k, j=k - 1) if k else "S_{0} = I") + part) for k, stage in positions]
    )
    Q = pairs_table(
        graph, f"Q, from row to column{part}", nodes, nodes, [trace.Q[: trace.size]], [0] * len(steps), q_id
    )
    now = pairs_table(
        graph,
        titles,
        nodes,
        nodes,
        [trace.matrix(*place) for place in positions],
        range(len(steps)),
        pick=True,
    )
    from_step(0, steps, cells_of(Q))
    drawing: list[Panel] = [graph_diagram(graph, "Graph")] if is_drawable(graph) else []
    return Scene([*drawing, Q, now], share=0.52, pace=0.8)


def error(trace: SimRankErrorTrace, steps: Ints) -> Scene:
    graph, bound = trace.graph, trace.problem.bound
    steps = steps.clip(max=bound)
    ks = np.union1d(steps, [0, bound])
    under: list[Mark] = [
        up_to(steps, Curve(ks, trace.error_bounds[ks], colour=colours.ORANGE, width=2.5)),
        from_step(
            0,
            steps,
            Curve([bound, bound], [1e-18, 2], colour=colours.PURPLE, dashed=True, width=2, id="bound"),
        ),
    ]
    legend = [
        Key("error", colours.BLUE),
        Key(Rich("error bound C^{k+1}"), colours.ORANGE),
        Key("iteration bound K", colours.PURPLE, "dashed"),
    ]
    chart = falling_chart(
        "Largest error", "error", trace.errors, steps, trace.problem.tolerance,
        ks=np.arange(bound + 1), under=under, legend=legend,
    )  # fmt: skip
    drawing: list[Panel] = [graph_diagram(graph, "Graph")] if is_drawable(graph) else []
    return Scene([*drawing, chart], share=0.48, pace=3)
