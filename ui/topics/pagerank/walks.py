"""Scenes of damping and of the random surfer."""

import numpy as np

from engine.graphs.subgraphs import top_nodes
from engine.numbers import Ints
from engine.topics.pagerank.damping import DampingTrace
from engine.topics.pagerank.random_surfer import SurferTrace
from ui.editors.graph import is_drawable
from ui.editors.graph_drawing import Style, fits_captions, graph_diagram, node_places, radii
from ui.figures.curves import growing, moving_dot, spread, up_to
from ui.figures.graph_scores import MAX_BARS, score_bars
from ui.figures.per_frame import text_per_frame
from ui.scene import Axis, Chart, Curve, Diagram, Dot, Each, Key, Mark, Panel, Scene, Segment, Text, colours
from ui.scene.future import from_step


def damping(trace: DampingTrace, steps: Ints) -> Scene:
    steps = steps.clip(max=trace.bound)
    graph, simplified, damped = trace.graph, trace.simplified[steps], trace.damped[steps]
    bars = top_nodes(trace.ranks[trace.followed], MAX_BARS)
    series = {
        Key("simplified", colours.ORANGE): simplified[:, bars],
        Key("classic", colours.BLUE, "area"): damped[:, bars],
    }
    top = max(float(values.max()) for values in series.values())
    panels: list[Panel] = [
        score_bars(graph, "Ranks", "rank", trace.followed[bars], series, top),
        _errors(trace, steps),
    ]
    if is_drawable(graph):
        r = radii(graph, simplified)

        def node(i: int) -> Style:
            look = {"fill": colours.ORANGE_WASH, "colour": colours.ORANGE, "tween": True}
            caption = text_per_frame(simplified[:, i], "{:.3f}".format) if fits_captions(graph) else ""
            return {"r": Each(r[:, i]), "caption": caption, **look}

        panels.insert(0, graph_diagram(graph, "Simplified PageRank (no damping)", node))
    return Scene(panels, share=0.48, pace=2)


def _errors(trace: DampingTrace, steps: Ints) -> Chart:
    tolerance, bound = trace.problem.tolerance, trace.bound
    floor, end = tolerance / 1e3, 1.08 * bound
    ks = np.unique(np.r_[spread(bound + 1, 300), steps])
    errors = trace.errors.clip(floor / 100)
    marks: list[Mark] = [
        Segment(0, tolerance, end, tolerance, colour=colours.MUTED, width=1, label="ε", label_at=0.04),
        from_step(
            0,
            steps,
            Segment(bound, floor, bound, 4, colour=colours.PURPLE, tip="iteration bound K", id="bound"),
        ),
        from_step(
            0, steps, Text(bound, 4, f"K = {bound:,}", colour=colours.PURPLE, anchor="end", dx=-6, dy=12)
        ),
        up_to(steps, Curve(ks, trace.guarantees[ks].clip(1e-300), colour=colours.PURPLE, dashed=True)),
        up_to(steps, Curve(ks, errors[ks], colour=colours.BLUE, width=3)),
        moving_dot(
            np.arange(bound + 1),
            errors.clip(floor),
            steps,
            colours.BLUE,
            id="error",
            tween=True,
            tip="this step",
        ),
    ]
    return Chart(
        "Error",
        Axis("iteration k", (0, end)),
        Axis("error", (floor, 4), log=True),
        marks=marks,
        legend=[Key("classic", colours.BLUE), Key("error bound 2cᵏ", colours.PURPLE, "dashed")],
    )


def surfer(trace: SurferTrace, steps: Ints) -> Scene:
    graph = trace.graph
    nodes = top_nodes(trace.ranks, MAX_BARS)
    shares, _ = trace.shares(steps, nodes)
    ranks = np.broadcast_to(trace.ranks[nodes], shares.shape)
    series = {Key("share of visits", colours.BLUE, "area"): shares, Key("PageRank", colours.ORANGE): ranks}
    top = min(1, 1.5 * max(ranks.max(), shares[-1].max()))
    panels: list[Panel] = [score_bars(graph, "Visits", "share", nodes, series, top), _gap(trace, steps)]
    if is_drawable(graph):
        panels.insert(0, _graph_with_surfer(trace, steps))
    return Scene(panels, share=0.52, pace=2)


def _graph_with_surfer(trace: SurferTrace, steps: Ints) -> Diagram:
    graph, here = trace.graph, trace.path[steps]
    visits = (
        (trace.shares(steps, np.arange(trace.chain.n))[0] * (steps[:, np.newaxis] + 1)).round().astype(int)
    )
    places, r = node_places(graph), radii(graph, trace.ranks)
    beside_node = (places + 0.75 * r[:, np.newaxis] * [1, -1]).round()
    jumped = [step > 0 and not (trace.followed_link(step) or trace.stayed(step)) for step in steps.tolist()]
    (x1, y1), (x2, y2) = beside_node[trace.path[steps - 1]].T, beside_node[here].T
    over: list[Mark] = [
        Segment(
            *map(Each, (x1, y1, x2, y2)), colour=colours.PURPLE, dashed=True, bend=24, shown=Each(jumped)
        ),
        Dot(Each(x2), Each(y2), 9, id="surfer", shape="diamond", fill=colours.PURPLE, tween=True),
    ]

    def node(i: int) -> Style:
        caption = text_per_frame(visits[:, i], "{:,}".format) if fits_captions(graph) else ""
        return {"r": r[i], "caption": caption, "pick": f"node:{i}"}

    legend = [
        Key("surfer", colours.PURPLE, "diamond"),
        Key("jump", colours.PURPLE, "dashed"),
        Key("size: PageRank", colours.BLUE, "circle"),
    ]
    return graph_diagram(graph, "Visits so far", node, over=over, legend=legend)


def _gap(trace: SurferTrace, steps: Ints) -> Chart:
    dense = np.unique(np.r_[steps, np.geomspace(1, trace.steps, 150).astype(int) - 1])
    curve = trace.shares(dense, np.arange(0))[1].clip(1e-4)
    marks = growing(dense + 1, curve, np.searchsorted(dense, steps), colours.BLUE, tip="this step")
    decades = {"dtick": 1}
    return Chart(
        "Distance from PageRank",
        Axis("visits", (0.9, 1.2 * trace.steps), log=True, options=decades),
        Axis("distance", (min(0.05, curve.min()) / 2, 3), log=True, options=decades),
        marks=marks,
        legend=[Key("this walk", colours.BLUE)],
    )
