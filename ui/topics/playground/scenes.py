"""The playground's scenes."""

from itertools import cycle

import numpy as np

from engine.numbers import Ints
from engine.topics.playground.curve_fitting import MAX_X, CurveFitting, CurveFittingTrace
from engine.topics.playground.training import PlaygroundTrace, Training
from ui.figures.curves import spread
from ui.scene import Axis, Changes, Chart, Curve, Each, Gesture, Key, Mark, Scene, Segment, Tool, colours
from ui.scene.future import from_step

from .curves import Series, loss_chart, over_epochs, weights_chart
from .network import network
from .plane import output_plane, plane

_PACE, _NETWORK_SHARE = 15, 0.6
_MAX_PIECES, _MAX_PIECE_POINTS = 12, 61


def inside(trace: PlaygroundTrace, steps: Ints) -> Scene:
    panels = [network(trace.problem, trace, steps), output_plane(trace, steps)]
    return Scene(panels, share=_NETWORK_SHARE, pace=_PACE)


def inside_sketch(problem: Training) -> Scene:
    return Scene([network(problem, None, np.arange(1)), plane(problem)], share=_NETWORK_SHARE)


def generalisation(trace: PlaygroundTrace, steps: Ints) -> Scene:
    panels = [output_plane(trace, steps), loss_chart(trace, steps), weights_chart(trace, steps)]
    return Scene(panels, share=0.45, pace=_PACE)


def generalisation_sketch(problem: Training) -> Scene:
    return Scene([plane(problem)])


def _draw(problem: CurveFitting, gesture: Gesture) -> Changes:
    return {"heights": problem.redrawn(gesture.points)}


def _pieces(trace: CurveFittingTrace, steps: Ints, across: Axis) -> Chart:
    x, units = trace.problem.x, trace.problem.units
    shown = spread(len(x), _MAX_PIECE_POINTS)
    pieces = trace.pieces(steps)[..., shown]
    largest = np.sort(np.argsort(-np.ptp(pieces[-1], axis=1))[:_MAX_PIECES])
    limit = 1.15 * float(abs(pieces[-1, largest]).max()) or 1.0
    digits = 2 if limit > 0.5 else 4
    marks = [
        Curve(x[shown], Each(pieces[:, j].round(digits)), colour=colour, tip=f"neuron {j + 1}")
        for j, colour in zip(largest, cycle(colours.SERIES))
    ]
    title = (
        "Each hidden neuron’s term" if units <= _MAX_PIECES else f"The {_MAX_PIECES} largest of {units} terms"
    )
    return Chart(title, across, Axis("vⱼaⱼ", (-limit, limit)), marks=marks)


def approximation(trace: CurveFittingTrace, steps: Ints) -> Scene:
    x, heights, fitted = trace.problem.x, np.array(trace.problem.heights), trace.fitted(steps)
    worst = abs(fitted - heights).argmax(axis=1)
    there, reached = Each(x[worst]), Each(fitted[np.arange(len(steps)), worst])
    marks: list[Mark] = [
        Curve(x, heights, colour=colours.ORANGE, width=7, opacity=0.55),
        Curve(x, Each(fitted.round(3)), colour=colours.BLUE, width=3),
        Segment(there, Each(heights[worst]), there, reached, id="gap", colour=colours.RED, width=2.5),
    ]
    from_step(0, steps, marks[-1])
    across, limit = Axis("x", (-MAX_X - 0.1, MAX_X + 0.1)), max(1.5, 1.05 * abs(heights).max())
    legend = [
        Key("your curve", colours.ORANGE, "area"),
        Key("network", colours.BLUE),
        Key("largest error ε", colours.RED),
    ]
    tool = Tool("Draw", "Draw across the chart to change the curve.", colour=colours.ORANGE, on_stroke=_draw)
    fit = Chart("The fit", across, Axis("y", (-limit, limit)), marks=marks, legend=legend, tools=[tool])
    losses = over_epochs("Mean loss", "Loss E", [Series("training", trace.losses, colours.INK)], steps)
    return Scene([fit, _pieces(trace, steps, across), losses], pace=_PACE)
