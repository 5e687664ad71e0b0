"""The scene of XOR built by hand."""

from collections.abc import Sequence

import numpy as np

from engine.data.toy_data import CORNERS
from engine.numbers import Floats, Ints, show
from engine.topics.perceptron.xor_network import XorNetwork, XorTrace
from ui.editors.points import CLASS_STYLES, point_chart
from ui.figures.axes import span
from ui.figures.boundary import cell, fixed_line
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Panel, Scene, Text, colours, numbers
from ui.scene.future import from_step, once_answered

from .learning_rule import sample_ring
from .threshold_network import UNIT_COLOURS, Unit, network

_BITS = {"tickvals": [0, 1]}


def xor(trace: XorTrace, steps: Ints) -> Scene:
    problem, passes = trace.problem, [trace.passes[step] for step in steps.tolist()]
    x, gates = problem.x, problem.gates()
    symbols = ["h₁", "h₂", "ŷ"] if problem.hidden else ["ŷ"]
    names = [f"{symbol}: {gate}" if gate else symbol for symbol, gate in zip(symbols, gates, strict=True)]
    hidden, under = [], [] if problem.hidden else _decision(problem, x)
    for h in CORNERS if problem.hidden else ():
        if problem.forward(h, skip_hidden=True).output:
            under += _inputs_that_give(problem, h)
    from_step(trace.steps - 1, steps, under)  # the shaded region gives every output
    for k, (w1, w2, b) in enumerate(problem.hidden):
        under += fixed_line((w1, w2, b), x, colour=UNIT_COLOURS[k], width=3, id=f"unit{k}")
        h = [result.h[k] for result in passes]
        hidden.append(Unit(names[k], numbers(h), h, [show(w1), show(w2)], f"b = {show(b)}", UNIT_COLOURS[k]))
    *weights, bias = map(show, problem.output)
    y_hat = [result.output for result in passes]
    output = Unit(names[-1], numbers(y_hat), y_hat, weights, f"{'c' if hidden else 'b'} = {bias}")
    legend = [Key("ŷ = 1", colours.BLUE_WASH, "area"), *(Key(unit.name, unit.colour) for unit in hidden)]
    answered = Each(steps >= 0, steps < 0)
    panels = [
        point_chart(problem, "Input plane", under, [sample_ring(x, steps)], legend),
        network([numbers(column) for column in x[steps].T], hidden, output, answered),
        _hidden_plane(trace, steps) if hidden else _threshold_function(trace, steps),
    ]
    return Scene(panels, arrange="row", share=0.38, pace=0.7)


def _inputs_that_give(problem: XorNetwork, h: Sequence[int]) -> list[Mark]:
    sides = []
    for unit, output, at_origin in zip(problem.hidden, h, problem.forward((0, 0)).h, strict=True):
        if any(unit[:2]):
            sides.append(np.multiply(unit, 2 * output - 1))
        elif output != at_origin:  # with w = 0, the unit has the same output everywhere
            return []
    return cell(problem.x, *sides)


def _decision(problem: XorNetwork, points: Floats) -> list[Mark]:
    """Where the output unit fires, on the plane of its own two inputs."""
    w1, w2, b = problem.output
    if not (w1 or w2):
        return cell(points) if problem.forward((0, 0), skip_hidden=True).output else []
    band = problem.band
    sides = [(w1, w2, b - band[0]), (-w1, -w2, band[1] - b)] if band else [(w1, w2, b)]
    return [*cell(points, *sides), *(line for side in sides for line in fixed_line(side, points, width=3))]


def _hidden_plane(trace: XorTrace, steps: Ints) -> Panel:
    problem, marks = trace.problem, _decision(trace.problem, np.array(CORNERS, float))
    h = np.array([result.h for result in trace.passes])
    for h1, h2 in CORNERS:
        here = (h == [h1, h2]).all(axis=1)
        present = np.unique(problem.y[here]).tolist()
        for place, label in enumerate(present):
            members = np.flatnonzero(here & (problem.y == label)).tolist()
            colour, shape, _ = CLASS_STYLES[label]
            across, groups = h1 + 0.14 * (place - (len(present) - 1) / 2), [f"point{i}" for i in members]
            dot = Dot(across, h2, 8, shape=shape, fill=colour, groups=groups)
            dot.so_far = {"groups": groups[:1]}  # a highlight would say where a later input lands
            marks.append(from_step(members[0], steps, dot))
            if len(members) > 1:
                count = Text(across, h2, f"×{len(members)}", dy=-26, colour=colour, bold=True)
                marks.append(from_step(members[-1], steps, count))
    marks.append(once_answered(steps, sample_ring(h, steps)))
    across_axis, up_axis = (Axis(name, (-0.35, 1.35), options=_BITS) for name in ("h₁", "h₂"))
    return Chart("The hidden layer's outputs", across_axis, up_axis, marks=marks, equal=True)


def _threshold_function(trace: XorTrace, steps: Ints) -> Panel:
    problem = trace.problem
    z, y_hat = np.array([(result.z, result.output) for result in trace.passes], float).T
    edges = problem.band or (0.0,)
    low, high = span(z, edges, room=0.2)
    xs = np.r_[low, np.repeat(edges, 2), high]
    marks: list[Mark] = [Curve(xs, np.array([0, 0, 1, 1, 0, 0][: len(xs)]), width=3)]
    for index, label in enumerate(problem.labels):
        colour, shape, _ = CLASS_STYLES[label]
        dot = Dot(z[index], y_hat[index], 8, shape=shape, fill=colour, groups=[f"point{index}"])
        marks.append(from_step(index, steps, dot))
    marks.append(once_answered(steps, sample_ring(np.c_[z, y_hat], steps)))
    across, up = Axis("weighted sum z", (low, high)), Axis("output ŷ", (-0.35, 1.35), options=_BITS)
    return Chart("The threshold function", across, up, marks=marks)
