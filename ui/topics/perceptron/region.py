"""The scene of a convex region, and the tools that draw its corners."""

from collections.abc import Sequence

import numpy as np

from engine import InputError
from engine.numbers import Floats, Ints, show, subscript
from engine.topics.perceptron.convex_region import MAX_CORNERS, ConvexRegion, RegionTrace
from ui.editors.plain_points import add_point, erase_point, move_point, point_handle
from ui.figures.boundary import cell, fixed_line
from ui.figures.plane import is_square, plane_axes, xy
from ui.scene import (
    Changes,
    Chart,
    Dot,
    Each,
    Gesture,
    Handle,
    Key,
    Mark,
    Panel,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    Tool,
    colours,
    either,
)
from ui.scene.future import given

from .threshold_network import Unit, network


def _add_corner(problem: ConvexRegion, gesture: Gesture) -> Changes:
    if len(problem.corners) == MAX_CORNERS:
        raise InputError("corners", f"the limit is {MAX_CORNERS}; erase one first")
    return add_point(problem, gesture, "corners")


def _place_x(_: ConvexRegion, gesture: Gesture) -> Changes:
    return {"point": (gesture.x, gesture.y)}


def _move(problem: ConvexRegion, gesture: Gesture) -> Changes:
    return _place_x(problem, gesture) if gesture.key == "probe" else move_point(problem, gesture, "corners")


def _erase(problem: ConvexRegion, gesture: Gesture) -> Changes:
    return {} if gesture.key == "probe" else erase_point(problem, gesture, ["corners"])


_TOOLS = [
    Tool("Corner", "Click to add; drag to move.", "●", on_space=_add_corner, on_drag=_move),
    Tool("Test x", "Click where x should be.", "◆", colours.RED, on_space=_place_x, on_drag=_move),
    Tool("Erase", "Click a corner to remove it.", "✕", on_mark=_erase),
]


def _in_view(problem: ConvexRegion) -> Floats:
    room = [(-3, -3), (3, 3)] if len(problem.corners) < 3 else []
    return np.array([*problem.corners, problem.point, *room], float)


def _plane(problem: ConvexRegion, under: Sequence[Mark] = (), unused: Sequence[int] = ()) -> Panel:
    points, marks, equal = _in_view(problem), list(under), is_square(_in_view(problem))
    for i, corner in enumerate(problem.corners):
        fill, handle = colours.PAPER if i in unused else colours.INK, point_handle(i, corner)
        tip = f"Corner {i + 1}"
        marks.append(Dot(*corner, id=f"corner{i}", fill=fill, colour=colours.INK, tip=tip, handle=handle))
    x = Dot(*problem.point, 8, shape="diamond", id="probe", fill=colours.RED, caption="x", tip="The point x")
    x.handle = Handle("probe", "xy")
    marks.append(x)
    legend = [Key("all neurons so far fire", colours.BLUE_WASH, "area")] if under else []
    if under and equal:
        legend.append(Key("direction of w", colours.PURPLE))
    return Chart("Input plane", *plane_axes(points), marks=marks, equal=equal, legend=legend, tools=_TOOLS)


def sketch(problem: ConvexRegion) -> Scene:
    return Scene([_plane(problem)])


def _edge(trace: RegionTrace, k: int, steps: Ints) -> list[Mark]:
    """The line of unit k, its edge from p to q, and its weight vector."""
    points, added = _in_view(trace.problem), steps >= k
    (p, q), w = np.array(trace.edges[k], float), np.array(trace.units[k][:2], float)
    middle, inward = (p + q) / 2, w / (np.hypot(*w) or 1)
    tip = middle + 0.1 * np.ptp(points, axis=0).min() * inward
    dx, dy = (18 * inward * [-1, 1]).tolist()
    shown = Each(added, steps[:1] > k)
    return [
        *fixed_line(trace.units[k], points, id=f"unit{k}", colour=colours.BLUE, width=1.5, shown=shown),
        Segment(*p, *q, colour=either(added, colours.BLUE, colours.MUTED), width=3, dashed=Each(~added)),
        Segment(*middle, *tip, head="arrow", colour=colours.PURPLE, shown=is_square(points) and shown),
        Text(*xy(middle), f"h{subscript(k + 1)}", dx=dx, dy=dy, bold=True, size=16, shown=shown),
        Text(*xy(p), "p", dx=1.2 * dx, dy=1.2 * dy, bold=True, size=18, shown=given(Each(steps == k))),
        Text(*xy(q), "q", dx=1.2 * dx, dy=1.2 * dy, bold=True, size=18, shown=given(Each(steps == k))),
    ]


def region(trace: RegionTrace, steps: Ints) -> Scene:
    problem, result, n = trace.problem, trace.result, len(trace.units)
    units, newest = np.array(trace.units, float), np.minimum(steps, n - 1)
    areas, edges, hidden, rows = [], [], [], []
    for k, (unit, z, h) in enumerate(zip(trace.units, result.hidden_sums, result.h, strict=True)):
        name = f"h{subscript(k + 1)}"
        areas += cell(_in_view(problem), *units[: k + 1], shown=Each(newest == k, [False]))
        edges += _edge(trace, k, steps)
        hidden.append(Unit(name, either(steps >= k, str(h), ""), (steps >= k) * h))
        rows.append(
            Row(
                [name, *(show(value, 3) for value in (*unit, z))],
                id=f"unit{k}",
                since=int(steps.searchsorted(k)),
            )
        )
    y = either(steps == n, str(result.output), "")
    output = Unit("y: AND", y, (steps == n) * result.output, bias=f"c = {show(trace.bias)}")
    panels = [
        _plane(problem, [*areas, *edges], trace.unused_corners()),
        network([show(value, 3) for value in problem.point], hidden, output, Each(steps >= 0, steps[:1] > 0)),
        Table("Hidden neurons", ["neuron", "w₁", "w₂", "b", "z"], rows),
    ]
    return Scene(panels, arrange="row", share=0.42, pace=0.7)
