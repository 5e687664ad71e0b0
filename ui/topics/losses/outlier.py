"""The scene of the L1 and L2 fits to the same points."""

from collections.abc import Sequence

import numpy as np

from engine.numbers import Ints, show, without_rounding_error
from engine.topics.losses.outlier_fit import FitTrace, OutlierFit
from ui.editors.plain_points import POINT_TOOLS, point_handle
from ui.figures.axes import numbered_axis
from ui.figures.bars import bar
from ui.figures.plane import plane_axes
from ui.scene import Axis, Chart, Curve, Dot, Each, Key, Mark, Scene, Segment, colours
from ui.scene.future import from_step


def _scatter(problem: OutlierFit, under: Sequence[Mark] = (), legend: Sequence[Key] = ()) -> Chart:
    axes, marks = plane_axes(np.array(problem.points).reshape(-1, 2), ("x", "y")), list(under)
    for i, (x, y) in enumerate(problem.points):
        handle, tip = point_handle(i, (x, y)), f"Point {i + 1}: ({show(x)}, {show(y)})"
        marks.append(
            Dot(x, y, id=f"point{i}", fill=colours.INK, colour=colours.PAPER, handle=handle, tip=tip)
        )
    return Chart("The best line for each loss", *axes, marks=marks, legend=legend, tools=POINT_TOOLS)


def sketch(problem: OutlierFit) -> Scene:
    return Scene([_scatter(problem)])


def two_fits(trace: FitTrace, steps: Ints) -> Scene:
    x, y, n = trace.x, trace.y, len(trace.x)
    i, on_point = (steps - 2).clip(0, n - 1), Each((steps >= 2) & (steps < n + 2))
    ends = np.array([x.min(), x.max()]) + np.ptp(x) * np.array([-1.5, 1.5])
    lines: list[Mark] = []
    for step, (fit, colour, side) in enumerate(((trace.l2, colours.ORANGE, -1), (trace.l1, colours.BLUE, 1))):
        at = Each(x[i] + 0.006 * side * np.ptp(x))
        lines += [
            Curve(ends, fit.w * ends + fit.b, id=fit.name, colour=colour, width=3, dashed=fit is trace.l1),
            Segment(at, Each(y[i]), at, Each(fit.predictions[i]), colour=colour, shown=on_point),
        ]
        from_step(step, steps, lines[-2])
    legend = [Key("L2 fit", colours.ORANGE), Key("L1 fit", colours.BLUE, "dashed")]
    return Scene([_scatter(trace.problem, lines, legend), _derivatives(trace, steps)], share=0.58, pace=1)


def _derivatives(trace: FitTrace, steps: Ints) -> Chart:
    y, bars, top = trace.y, [], 1.0
    styles = (-0.21, colours.ORANGE, colours.ORANGE), (0.19, colours.BLUE, colours.BLUE_WASH)
    for fit, (offset, colour, fill) in zip((trace.l2, trace.l1), styles, strict=True):
        heights = -fit.loss.derivative(without_rounding_error(fit.predictions - y, np.ptp(y) or 1, 1e-9), 0.0)
        top = max(top, abs(heights).max())
        for k, height in enumerate(heights):
            box = bar(k + 1 + offset, height, 0.38, fill=fill, colour=colour, width=1, groups=[f"point{k}"])
            box.tip = f"Point {k + 1} on the {fit.name} fit"
            bars.append(from_step(min(k + 2, trace.steps - 1), steps, box))
    axes = numbered_axis("point", len(y)), Axis("−∂L/∂ŷ", (-1.15 * top, 1.15 * top))
    legend = [Key("L2, left", colours.ORANGE, "area"), Key("L1, right", colours.BLUE_WASH, "area")]
    return Chart("The effect of each point on the line", *axes, marks=bars, legend=legend)
