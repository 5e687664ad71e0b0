"""A drawing of what a problem gives, such as its graph, network, points or series, with no results."""

from typing import Any

from engine.graphs.graph import GraphProblem
from ui.editors.graph_drawing import graph_diagram
from ui.editors.points import point_chart
from ui.figures.boundary import cell, fixed_line
from ui.scene import Dot, Key, Panel, colours


def diagram(problem: Any) -> Panel | None:
    if isinstance(problem, GraphProblem):
        return graph_diagram(problem.graph, "")
    if problem.kind == "perceptron":
        unit = [*problem.weights, problem.bias]
        under = [*cell(problem.x, unit), *fixed_line(unit, problem.x, width=3)]
        chart = point_chart(problem, "", under, legend=[Key("output 1", colours.BLUE_WASH, "area")])
        for number, dot in enumerate([mark for mark in chart.marks if isinstance(mark, Dot)], 1):
            dot.caption = str(number)
        return chart
    return None


def diagram_for(problem: Any) -> dict[str, Any] | None:
    return None
