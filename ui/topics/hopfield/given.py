"""What a question gives, drawn with no results."""

from itertools import combinations
from typing import Any

import numpy as np

from engine.numbers import show
from ui.figures.network_diagram import SIGNS
from ui.figures.signs import sign_colour
from ui.scene import Diagram, Dot, Edge, Mark, Panel, colours
from ui.solving import solved

_MAX_NEURONS = 8


def diagram(problem: Any) -> Panel | None:
    """The neurons with their starting states and the signs of the weights, unless the weights are asked for."""
    if problem.kind not in ("hopfield", "hopfield_weights") or problem.neurons > _MAX_NEURONS:
        return None
    n, is_stored = problem.neurons, problem.kind == "hopfield"
    weights = np.array(solved(problem).answer["weights"], float)
    if not np.array_equal(weights, weights.T):
        return None
    marks: list[Mark] = []
    for i, j in combinations(range(n), 2):
        w = weights[i, j] if is_stored else 0
        colour = sign_colour(w, colours.FAINT) if is_stored else colours.MUTED
        marks.append(Edge(f"neuron{i}", f"neuron{j}", colour=colour, dashed=bool(w < 0)))
    for i in range(n):
        degrees = 360 * (i - 0.5 * (n % 2 == 0)) / n - 90
        place = 220 + 145j + 105 * np.exp(1j * np.radians(degrees))
        dot = Dot(
            place.real, place.imag, 19, id=f"neuron{i}", fill=colours.PANEL, colour=colours.INK, size=17
        )
        dot.caption, dot.caption_angle = f"neuron {i + 1}", degrees
        dot.label = show(problem.start[i]) if is_stored and problem.start else None
        marks.append(dot)
    return Diagram("", 440, 290, marks, legend=SIGNS if is_stored else ())
