"""A drawing of what a problem gives, such as its graph, network, points or series, with no results."""

import hashlib
import zlib
from typing import Any

import numpy as np
import orjson

from engine.graphs.graph import GraphProblem
from ui.editors.graph_drawing import graph_diagram
from ui.editors.points import point_chart
from ui.figures.boundary import cell, fixed_line
from ui.payload import pack_scene
from ui.scene import Dot, Key, Panel, Scene, colours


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


def packed(panel: Panel | None) -> dict[str, Any] | None:
    """A still panel as `web/picture.js` takes it."""
    if panel is None:
        return None
    content = zlib.decompress(pack_scene(Scene([panel]), None, np.arange(1), 1))
    return {
        "key": hashlib.sha256(content).hexdigest()[:16],
        "panel": orjson.loads(content)["scene"]["panels"][0],
    }


def diagram_for(problem: Any) -> dict[str, Any] | None:
    return None
