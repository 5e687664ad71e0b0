"""Scenes of ADALINE beside the perceptron, and of MADALINE."""

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Ints, show, subscript
from engine.topics.perceptron.adaline import AdalineTrace
from engine.topics.perceptron.madaline import MadalineTrace
from ui.editors.points import point_chart
from ui.figures.axes import span, whole_ticks
from ui.figures.boundary import Boundary, fixed_line
from ui.figures.curves import growing
from ui.scene import Axis, Chart, Each, Key, Mark, Panel, Scene, Segment, colours, numbers
from ui.scene.future import once_answered

from .learning_rule import mistake_bars, sample_ring
from .threshold_network import MAX_LABELLED_UNITS, UNIT_COLOURS, Unit, network

_LEARNERS = [Key("ADALINE", colours.PURPLE), Key("perceptron", colours.GREEN)]
_WIDE_RANGE = 300  # an error that varies by more than this factor gets a log axis


def beside_perceptron(trace: AdalineTrace, steps: Ints) -> Scene:
    best = trace.problem.least_squares()
    charts = [_squared_error(trace, steps, trace.mean_squared_error(best)), _wrong(trace, steps)]
    if trace.problem.dimensions != 2:
        return Scene(charts)
    x = trace.problem.x
    adaline = Boundary(trace.w[steps + 1], x, trace.w[steps[:1]])
    perceptron = Boundary(
        trace.perceptron.weights_before(steps + 1), x, trace.perceptron.weights_before(steps[:1])
    )
    under = [
        adaline.firing_side(tween=True),
        *fixed_line(best.tolist(), x, colour=colours.MUTED, dashed=True, ahead=True),
        perceptron.line(colour=colours.GREEN, tween=True),
        adaline.line(colour=colours.PURPLE, width=4, tween=True),
    ]
    legend = [*_LEARNERS, Key("least squares", colours.MUTED, "dashed", ahead=True)]
    plane = point_chart(trace.problem, "Input plane", under, [sample_ring(x, steps)], legend)
    return Scene([plane, *charts], arrange="row", share=0.5, pace=3)


def _history(trace: AdalineTrace, steps: Ints, values: ArrayLike, colour: str, width: int) -> list[Mark]:
    """A curve that grows with the frames. `values` has the start, then a value for each frame."""
    epochs = np.r_[0, steps + 1] / len(trace.problem.points)
    return growing(epochs, np.array(values), np.arange(len(steps)) + 1, colour, width=width, r=2 + width)


def _epochs(trace: AdalineTrace) -> Axis:
    return Axis("epochs", span([0, trace.steps / len(trace.problem.points)], room=0.04))


def _squared_error(trace: AdalineTrace, steps: Ints, minimum: float) -> Panel:
    errors = [trace.mean_squared_error(w) for w in trace.w[np.r_[0, steps + 1]]]
    log = 0 < _WIDE_RANGE * min(errors) < max(errors) > 10
    limits = (min(errors) / 3, 3 * max(errors)) if log else (0, 1.1 * max(errors) or 1)
    floor = Segment(0, minimum, trace.steps, minimum, colour=colours.MUTED, dashed=True)
    floor.shown, floor.ahead = not log or minimum > 0, True
    marks = [floor, *_history(trace, steps, errors, colours.PURPLE, 3)]
    first, *titles = numbers(errors, pattern="ADALINE's error: {}").values
    title = Each(titles, [first])
    legend = [Key(f"minimum: {show(round(minimum, 12), 3)}", colours.MUTED, "dashed", ahead=True)]
    return Chart(title, _epochs(trace), Axis("mean squared error", limits, log), marks=marks, legend=legend)


def _wrong(trace: AdalineTrace, steps: Ints) -> Panel:
    after = np.r_[0, steps + 1]
    adaline, perceptron = [trace.count_wrong(w) for w in trace.w[after]], trace.perceptron_wrong(after)
    top = max(1, *adaline, *perceptron)
    up = Axis("misclassified points", (-0.08 * top, 1.12 * top), options=whole_ticks(2 * top))
    marks = [
        *_history(trace, steps, adaline, colours.PURPLE, 4),
        *_history(trace, steps, perceptron, colours.GREEN, 2),
    ]
    first, *titles = (
        f"Wrong: ADALINE {a:,}, perceptron {b:,}" for a, b in zip(adaline, perceptron, strict=True)
    )
    return Chart(Each(titles, [first]), _epochs(trace), up, marks=marks, legend=_LEARNERS)


def madaline(trace: MadalineTrace, steps: Ints) -> Scene:
    problem, visits = trace.problem, trace.visit[steps]
    x, n, count = problem.x, len(problem.points), len(problem.units)
    areas: list[Mark] = []
    lines: list[Mark] = []
    hidden = []
    for k, colour in enumerate(UNIT_COLOURS[:count]):
        w, h = trace.w[steps + 1, k], trace.h[visits, k]
        before, boundary = Boundary(trace.w[steps, k], x), Boundary(w, x, trace.w[steps[:1], k])
        areas.append(boundary.firing_side(problem.at_zero == "fires", tween=True))
        lines += [
            once_answered(steps, before.line(trace.learner[steps] == k, colour=colour, dashed=True, width=1)),
            boundary.line(colour=colour, width=3, tween=True, id=f"unit{k}"),
        ]
        short = w.round(2)
        weights, bias = [numbers(short[:, 0]), numbers(short[:, 1])], numbers(short[:, 2], pattern="b = {}")
        hidden.append(Unit(f"h{subscript(k + 1)}", numbers(h), h > 0, weights, bias, colour))
    y_hat = trace.y_hat[visits]
    output = Unit("ŷ: OR", numbers(y_hat), y_hat > 0, ["1"] * count, f"b = {count - 1}")
    is_known = Each(
        steps >= 0, trace.learner[steps] >= 0
    )  # an update follows the step that finds the outputs
    diagram = network([numbers(column) for column in x[visits % n].T], hidden, output, is_known)
    if count <= MAX_LABELLED_UNITS:
        diagram.title = "The network, to two decimals"
    legend = [Key(f"ADALINE {k + 1}", colour) for k, colour in enumerate(UNIT_COLOURS[:count])]
    legend.insert(0, Key("fires", colours.BLUE_WASH, "area"))
    plane = point_chart(problem, "Input plane", [*areas, *lines], [sample_ring(x, visits)], legend)
    bars = mistake_bars(trace.mistakes_per_epoch, np.flatnonzero(trace.wrong), visits, n)
    return Scene([plane, diagram, bars], arrange="row", share=0.42)
