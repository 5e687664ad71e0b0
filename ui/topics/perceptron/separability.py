"""The scene of the separability proof."""

import numpy as np

from engine.numbers import Ints, show
from engine.topics.perceptron.algorithms.separability import convex_hull
from engine.topics.perceptron.separability import OverlapTrace, SeparableTrace
from engine.topics.perceptron.unit_lines import bracketed
from ui.editors.points import CLASS_STYLES, point_chart
from ui.figures.boundary import fixed_line
from ui.scene import Cell, Curve, Dot, Each, Key, Mark, Panel, Row, Scene, Segment, Table, Text, colours
from ui.scene.future import from_step

_WASHES = (colours.ORANGE_WASH, colours.BLUE_WASH)


def proof(trace: SeparableTrace | OverlapTrace, steps: Ints) -> Scene:
    table = _nearest(trace, steps) if isinstance(trace, SeparableTrace) else _shares(trace)
    if trace.problem.dimensions != 2:
        return Scene([table])
    plane = _gap(trace, steps) if isinstance(trace, SeparableTrace) else _shared_point(trace, steps)
    return Scene([plane, table], share=0.62, pace=0.4)


def _hulls(trace: SeparableTrace | OverlapTrace) -> list[Mark]:
    x, t = trace.problem.x, trace.problem.y
    hulls = [np.array(convex_hull(map(tuple, x[t == label].tolist()))) for label in (0, 1)]
    return [Curve(*hull.T, fill=_WASHES[k], colour=CLASS_STYLES[k][0]) for k, hull in enumerate(hulls)]


def _gap(trace: SeparableTrace, steps: Ints) -> Panel:
    *w, b = trace.weights
    x, marks = trace.problem.x, _hulls(trace)
    for label, (nearest, *_) in enumerate(trace.nearest_points):
        edge = [*w, b - trace.z(nearest)]
        line = fixed_line(edge, x, id=f"edge{label}", colour=colours.MUTED, dashed=True, width=1.5)
        marks += from_step(label, steps, line)
    marks += fixed_line(trace.weights, x, width=3)
    legend = [Key("a separating line", colours.INK), Key("edges of the gap", colours.MUTED, "dashed")]
    return point_chart(trace.problem, "Convex hulls", marks, legend=legend)


def _shared_point(trace: OverlapTrace, steps: Ints) -> Panel:
    problem, (x, y) = trace.problem, map(float, trace.mixture(0))
    links = [
        from_step(
            label,
            steps,
            Segment(x, y, *problem.points[index], colour=CLASS_STYLES[label][0], width=3, dashed=True),
        )
        for label in (0, 1)
        for index in trace.shares(label)
    ]
    names = Each([("q", "p", "p = q")[step] for step in steps.tolist()])
    over = [
        Dot(x, y, 13, shape="diamond", id="shared", colour=colours.RED, width=3),
        Text(x, y, names, dy=-30, colour=colours.RED, bold=True, size=19),
    ]
    legend = [Key("in both convex hulls", colours.RED, "diamond")]
    return point_chart(problem, "Convex hulls", [*_hulls(trace), *links], from_step(0, steps, over), legend)


def _row(trace: SeparableTrace | OverlapTrace, index: int, last: str | Cell) -> Row:
    label = trace.problem.labels[index]
    colour, _, symbol = CLASS_STYLES[label]
    place, name = bracketed(trace.problem.points[index]), Cell(f"{symbol} {label}", colour=colour)
    return Row([f"{index + 1:,}", name, place, last], id=f"point{index}")


def _nearest(trace: SeparableTrace, steps: Ints) -> Panel:
    negative, positive = trace.nearest_points
    rows = [
        _row(trace, index, from_step(trace.problem.labels[index], steps, show(trace.z(index))))
        for index in negative[::-1] + positive
    ]
    return Table("The points nearest to the boundary", ["point", "class", "x", "z"], rows)


def _shares(trace: OverlapTrace) -> Panel:
    rows = [_row(trace, i, show(share)) for label in (0, 1) for i, share in trace.shares(label).items()]
    return Table(
        "The proof: in each class, the λ add up to 1", ["point", "class", "x", "coefficient λ"], rows
    )
