"""What a question gives, drawn with no results."""

from typing import Any

from engine.numbers import show
from ui.editors.points import point_chart
from ui.figures.boundary import cell, fixed_line
from ui.figures.network_diagram import SIGNS, NetworkDiagram
from ui.scene import Chart, Diagram, Dot, Key, Panel, colours

_MAX_NUMBERED = 12


def diagram(problem: Any) -> Panel | None:
    if problem.kind == "xor_network":
        return _network(problem)
    return _points(problem) if getattr(problem, "dimensions", 0) == 2 else None


def _points(problem: Any) -> Chart:
    """The starting line is in the group "hint", since it shows the first output."""
    under = []
    if hasattr(problem, "weights"):
        unit = [*problem.weights, problem.bias]
        under = [
            *cell(problem.x, unit, groups=["hint"]),
            *fixed_line(unit, problem.x, width=3, groups=["hint"]),
        ]
    chart = point_chart(problem, "", under, legend=[Key("output 1", colours.BLUE_WASH, "area")])
    dots = [mark for mark in chart.marks if isinstance(mark, Dot)]
    for number, dot in enumerate(dots if 1 < len(dots) <= _MAX_NUMBERED else [], 1):
        dot.caption = f"#{number}"
    return chart


def _network(problem: Any) -> Diagram:
    layers = [layer for layer in (problem.hidden, [problem.output]) if layer]
    net = NetworkDiagram([2, *map(len, layers)], 520, 250)
    net.headings(["input x", *["hidden h"] * bool(problem.hidden), "output ŷ"])
    for i, name in enumerate(("x₁", "x₂")):
        net.unit(0, i, name)
    for k, j in net.units(1):
        net.unit(k, j, f"bias {show(layers[k - 1][j][-1])}", size=15)
    for k, j, i in net.links():
        net.link(k, j, i, [layers[k - 1][j][i]], show(layers[k - 1][j][i]))
    return net.diagram("", legend=SIGNS)
