"""Scenes of norms: unit balls, the sparsest solution, and lasso against ridge."""

from collections.abc import Sequence

import numpy as np

from engine.numbers import Floats, Ints, show, subscript
from engine.topics.losses.algorithms.norms import norm
from engine.topics.losses.lasso_ridge import PenaltyTrace
from engine.topics.losses.sparsest_solution import SparseTrace, free_entries, vector_text
from engine.topics.losses.vector_norms import NormTrace, norm_name
from ui.figures.axes import named_axis, span
from ui.figures.bars import bar
from ui.figures.curves import lines_up_to
from ui.figures.plane import xy
from ui.figures.traces import line
from ui.scene import (
    Axis,
    Cell,
    Chart,
    Curve,
    Dot,
    Each,
    Handle,
    Key,
    Mark,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.future import from_step
from ui.scene.tools import drag_field

_BALL_COLOURS = (colours.RED, colours.BLUE, colours.ORANGE, colours.PURPLE, colours.GREEN)
_SOLVED = Cell("0: solved", colour=colours.GREEN)
_PENALTIES = {
    "lasso": (1, colours.BLUE, colours.BLUE_WASH),
    "ridge": (2, colours.ORANGE, colours.ORANGE_WASH),
}


def unit_ball(p: float) -> Floats:
    """The x and the y of points on the curve ‖x‖ₚ = 1 in the plane, for p > 0."""
    angle = np.linspace(0, 2 * np.pi, 9 if p in (1, np.inf) else 161)
    circle = np.array([np.cos(angle), np.sin(angle)]).round(12)
    directions = np.sign(circle) * abs(circle) ** max(1, 2 / p)  # puts more points near the sharp corners
    return directions / norm(directions, p)


def balls(trace: NormTrace, steps: Ints) -> Scene:
    vector, orders = trace.problem.vector, trace.problem.orders
    is_plane = len(vector) == 2
    limit = max(1.4, 1.1 * trace.norms["l1"], 1.1 * trace.norms["lp"]) if is_plane else 1.4
    marks: list[Mark] = []
    for step, ((key, p), colour) in enumerate(zip(orders.items(), _BALL_COLOURS, strict=True)):
        # The vectors whose L0 norm is at most 1 are the two axes.
        x, y = unit_ball(p) if p else 3 * limit * np.array([[-1, 1, np.nan, 0, 0], [0, 0, np.nan, -1, 1]])
        now, size = steps == step, trace.norms[key]
        marks.append(Curve(x, y, colour=colour, width=either(now, 4, 1.5), opacity=either(now, 1, 0.6)))
        if p and is_plane:
            marks.append(
                Curve(size * x, size * y, colour=colour, dashed=True, width=2.5, shown=Each(now, [False]))
            )
    legend = [Key(norm_name(p), colour) for p, colour in zip(orders.values(), _BALL_COLOURS, strict=True)]
    tools = []
    if is_plane:
        handle = Handle("vector", "xy")
        marks.append(Segment(0, 0, *xy(vector), colour=colours.INK, width=2))
        marks.append(
            Dot(*xy(vector), 8, id="x", fill=colours.INK, handle=handle, caption="x", tip="The vector")
        )
        tools.append(Tool("Move", "Drag x.", on_drag=drag_field("xy")))
    title = "Unit balls, and one scaled to reach x" if is_plane else "Unit balls for two entries"
    axes = Axis("x₁", (-limit, limit)), Axis("x₂", (-limit, limit))
    plane = Chart(title, *axes, marks=marks, equal=True, legend=legend, tools=tools)
    return Scene([plane, _norm_bars(trace, steps)], share=0.6, pace=0.6)


def _norm_bars(trace: NormTrace, steps: Ints) -> Chart:
    names = [norm_name(p) for p in trace.problem.orders.values()]
    marks: list[Mark] = []
    for place, ((key, size), colour) in enumerate(zip(trace.norms.items(), _BALL_COLOURS, strict=True)):
        marks.append(bar(place, size, id=key, fill=colour, width=0, tip=names[place]))
        marks.append(Text(place, size, show(size), dy=-13))
        from_step(place, steps, marks[-2:])
    up = Axis("‖x‖", (0, 1.15 * max(trace.norms.values()) or 1))
    return Chart("The size of x by each norm", named_axis("norm", names), up, marks=marks)


def sparsest(trace: SparseTrace, steps: Ints) -> Scene:
    rows = []
    for step, attempt in enumerate(trace.attempts):
        residual = _SOLVED if attempt.is_solution else show(attempt.residual, 3)
        cells: list[str | Cell] = [free_entries(attempt), vector_text(attempt.x), residual]
        rows.append(Row(cells, id=f"try{step}", since=int(steps.searchsorted(step))))
    search = Table("The search, smallest sets first", ["non-zero", "best x", "residual"], rows)
    solutions = np.array(list(trace.smallest.values()))
    marks: list[Mark] = []
    legend = []
    for side, ((name, x), colour) in enumerate(zip(trace.smallest.items(), _BALL_COLOURS, strict=False)):
        legend.append(Key(f"smallest {name}", colour, "area"))
        for j in np.flatnonzero(x).tolist():
            middle = j + 0.29 * (side - 1)
            marks.append(bar(middle, x[j], 0.27, fill=colour, width=0, groups=[name]))
            marks.append(Text(middle, max(x[j], 0), name, dy=-10, size=13))
    room = 0.25 * abs(solutions).max() or 1
    across = named_axis("unknown", [f"x{subscript(j + 1)}" for j in range(solutions.shape[1])])
    up = Axis("value", (min(solutions.min(), 0) - room / 3, max(solutions.max(), 0) + room))
    last = trace.steps - 1
    sizes = [
        Row(
            [f"smallest {name}", *from_step(last, steps, [show(norm(x, p), 3) for p in (0, 1, 2)])],
            groups=[name],
        )
        for name, x in trace.smallest.items()
    ]
    chart = Chart("Three solutions of Ax = b", across, up, marks=from_step(last, steps, marks), legend=legend)
    norms = Table("Each is smallest by its own norm", ["solution", "L0", "L1", "L2"], sizes, row_headers=True)
    return Scene([chart, search, norms], share=0.54, pace=1)


def penalties(trace: PenaltyTrace, steps: Ints) -> Scene:
    steps = np.minimum(steps, len(trace.strengths) - 1)  # the costs of given weights are at the last λ
    if len(trace.c) > 2:
        paths = [_paths(trace, [method], steps) for method in trace.paths]
        return Scene(paths, arrange="row", share=0.5, pace=5)
    planes = [_contour_and_ball(trace, method, steps) for method in trace.paths]
    return Scene([*planes, _paths(trace, list(trace.paths), steps)], arrange="row", share=0.333, pace=5)


def _mse_contour(trace: PenaltyTrace, w: Floats) -> Floats:
    """For two features, the ellipse of all weights with the same MSE as w."""
    centre, root = trace.paths["ridge"][0], np.linalg.cholesky(trace.gram).T
    circle = complex(*root @ (w - centre)) * np.exp(1j * np.linspace(0, 2 * np.pi, 73))
    return centre[:, None] + np.linalg.solve(root, [circle.real, circle.imag])


def _contour_and_ball(trace: PenaltyTrace, method: str, steps: Ints) -> Chart:
    (p, colour, wash), path = _PENALTIES[method], trace.paths[method]
    w, w0 = path[steps], path[0]  # w0 has no penalty
    given = trace.problem.weights
    ball: Floats = norm(w.T, p)[:, None, None] * unit_ball(p)[:, :: 2 if p == 1 else 4]
    limit = max([norm(w0, 1), *(abs(np.subtract(given, w0 / 4)) * 1.1 if given else ())]) or 1
    places = min(3 - int(np.floor(np.log10(limit))), 20)  # smaller than a pixel, and quicker to send
    contours = np.array([_mse_contour(trace, at) for at in w]).round(places)
    marks = [
        Curve(Each(ball[:, 0]), Each(ball[:, 1]), fill=wash, colour=colour, width=2, tween=True),
        Curve(Each(contours[:, 0]), Each(contours[:, 1]), colour=colours.PURPLE, width=2, tween=True),
        Curve(path[:, 0], path[:, 1], upto=Each(steps + 1), colour=colours.MUTED, dashed=True, width=1.5),
        Dot(*xy(w0), 5, shape="cross", colour=colours.INK, tip="The least-squares weights"),
        Dot(*xy(w), 6, id=method, fill=colours.INK, colour=colours.PAPER, tween=True, tip="w"),
    ]
    axes = [Axis(f"w{subscript(j + 1)}", (w0[j] / 4 - limit, w0[j] / 4 + limit)) for j in range(2)]
    legend = [Key("equal MSE", colours.PURPLE) if p == 1 else Key("smallest MSE", colours.INK, "cross")]
    if given:
        marks.append(
            Dot(*xy(given), 7, shape="diamond", id="given", fill=colours.GREEN, tip="The given weights")
        )
        legend += [Key("given w", colours.GREEN, "diamond")] * (p == 1)
    titles = Each([f"{method.capitalize()}: w = {vector_text(at)}" for at in w], [method.capitalize()])
    from_step(0, steps, marks[:5])
    return Chart(titles, axes[0], axes[1], marks=marks, equal=True, legend=legend)


def _paths(trace: PenaltyTrace, methods: Sequence[str], steps: Ints) -> Chart:
    everything, strengths = np.array(list(trace.paths.values())), trace.strengths
    (low, high), now, is_pair = span(everything, 0, room=0.1), Each(strengths[steps]), len(methods) == 2
    traces = []
    marks: list[Mark] = [Segment(now, low, now, high, colour=colours.FAINT, tween=True)]
    for method in methods:
        for j, weights in enumerate(trace.paths[method].T):
            colour = _PENALTIES[method][1] if is_pair else colours.SERIES[j]
            name = f"{method} w{j + 1}"
            traces.append(line(strengths, weights, colour, dashed=method == "ridge", name=name))
            fill = either(weights[steps] == 0, colours.PAPER, colour)
            marks.append(Dot(now, Each(weights[steps]), 5, fill=fill, colour=colour, tween=True))
            if is_pair and method == "lasso":
                marks.append(Text(0, weights[0], f"w{subscript(j + 1)}", anchor="end", dx=-4))
    if is_pair:
        legend = [Key("lasso", colours.BLUE), Key("ridge", colours.ORANGE, "dashed")]
    else:
        legend = [Key(f"w{subscript(j + 1)}", colours.SERIES[j]) for j in range(len(trace.c))]
    title = "Weights as λ grows" if is_pair else f"{methods[0].capitalize()} weights as λ grows"
    across = Axis("λ", (-(0.14 if is_pair else 0.03) * strengths[-1], 1.03 * strengths[-1]))
    chart = Chart(
        title, across, Axis("weight", (low, high)), traces, from_step(0, steps, marks), legend=legend
    )
    return lines_up_to(strengths[steps], chart)
