"""Scenes of a descent on a typed function."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.gradient_descent.calculus import as_text
from engine.topics.gradient_descent.downhill import DescentTrace
from engine.topics.gradient_descent.race import RaceTrace
from engine.topics.gradient_descent.rules import METHODS, Path
from ui.figures.axes import counting_axis, span
from ui.figures.curves import moving_dot, up_to
from ui.figures.gaps import gap_rows
from ui.scene import (
    Axis,
    Chart,
    Curve,
    Dot,
    Each,
    Key,
    Mark,
    Row,
    Scene,
    Segment,
    Table,
    colours,
    numbers,
)
from ui.scene.future import given, held_back, once_answered
from ui.scene.marks import Shape

from .landscape import FunctionPlot

_PATH_STYLES: Sequence[tuple[str, Shape]] = (
    (colours.ORANGE, "circle"),
    (colours.PURPLE, "square"),
    (colours.GREEN, "diamond"),
)


def downhill(trace: DescentTrace, steps: Ints) -> Scene:
    t = steps // trace.phases
    heights = _heights({"f": trace.path}, t)
    return Scene(
        [_descent_chart(trace, steps), _hand_table(trace, t), heights], share=0.56, pace=_pace(steps)
    )


def surface(trace: DescentTrace, steps: Ints) -> Scene:
    plot = FunctionPlot(trace.problem, [trace.path])
    if plot.is_curve:
        return downhill(trace, steps)
    from_above = replace(_descent_chart(trace, steps), title="Contour map")
    return Scene([plot.surface(steps // trace.phases), from_above], share=0.54, pace=_pace(steps))


def newton(trace: DescentTrace, steps: Ints) -> Scene:
    t = steps // trace.phases
    return Scene([_descent_chart(trace, steps), _derivatives(trace, t)], share=0.52)


def race(trace: RaceTrace, steps: Ints) -> Scene:
    paths = list(trace.paths.values())
    plot, legend = FunctionPlot(trace.problem, paths), []
    marks: list[Mark] = []
    for (method, path), (colour, shape) in zip(trace.paths.items(), _PATH_STYLES, strict=True):
        # The first is larger, as plain descent and momentum make the same first move.
        reached, radius = np.minimum(steps + 1, path.updates), 7 if marks else 10
        marks += plot.trail(path, reached, colour, METHODS[method], id=method, shape=shape, r=radius)
        legend.append(Key(METHODS[method], colour, shape))
    heights = _heights({METHODS[method]: path for method, path in trace.paths.items()}, steps + 1)
    return Scene([plot.chart(marks, legend), heights], share=0.58, pace=_pace(steps))


def _pace(steps: Ints) -> float:
    return float(np.clip(len(steps) / 12, 1.5, 6))


def _descent_chart(trace: DescentTrace, steps: Ints) -> Chart:
    path, t = trace.path, steps // trace.phases
    plot = FunctionPlot(trace.problem, [path])
    (x, y), following = plot.places(path), np.minimum(t + 1, path.updates)
    marks, legend = _local_model(trace, plot, t)
    once_answered(steps, marks)
    visited = range(min(path.updates, 60))
    marks += [
        Dot(x[k], y[k], 3.5, fill=colours.ORANGE, width=0, shown=Each(t > k), tip=f"t = {k}") for k in visited
    ]
    ends = (Each(x[t]), Each(y[t]), Each(x[following]), Each(y[following]))
    move = Segment(*ends, id="move", head="arrow", colour=colours.RED, width=3, shown=Each(following > t))
    is_moved = steps % trace.phases == trace.phases - 1
    marks.append(held_back(Each(is_moved, [False] * len(steps)), move))
    marks += given(plot.trail(path, t, colours.ORANGE, "Descent", id="here", r=7))
    return plot.chart(marks, [Key("this update", colours.RED), *legend])


def _local_model(trace: DescentTrace, plot: FunctionPlot, t: Ints) -> tuple[list[Mark], list[Key]]:
    """What the method knows of f at the current point: a tangent, a parabola, or the way down."""
    path, width = trace.path, plot.window[0][1] - plot.window[0][0]
    p, g = path.points[t], path.gradients[t]
    if not plot.is_curve:
        length = np.linalg.norm(g, axis=1, keepdims=True)
        ends = np.stack([p, p - 0.16 * width * g / np.where(length > 0, length, 1)], axis=2)
        xs, ys, name = ends[:, 0], ends[:, 1], "direction of −∇f"
    elif trace.problem.method == "newton":
        away = width * np.linspace(-1, 1, 61) * abs(np.linspace(-1, 1, 61))
        xs, name = p + away, "quadratic approximation"
        ys = path.values[t, None] + g * away + path.hessians[t, 0] * away**2 / 2
    else:
        away = width * np.array([-0.2, 0.2])
        xs, ys, name = p + away, path.values[t, None] + g * away, "tangent"
    model = Curve(Each(xs), Each(ys), id="slope", colour=colours.PURPLE, dashed=True, width=2)
    return [model], [Key(name, colours.PURPLE, "dashed")]


def _hand_table(trace: DescentTrace, t: Ints) -> Table:
    entries = trace.table((t * trace.phases).tolist())
    rows, previous = list[Row](), -1
    for entry in entries:
        since = int(t.searchsorted(entry["t"]))
        rows += gap_rows(previous, entry["t"], "row", len(entry), since)
        rows.append(Row([show(value) for value in entry.values()], id=f"row{entry['t']}", since=since))
        previous = entry["t"]
    return Table("After t updates", list(entries[0]), rows)


def _heights(named: Mapping[str, Path], t: Ints) -> Chart:
    """In a race, the height above the lowest point found, whose log axis shows how fast each closes in."""
    paths = list(named.values())
    is_race, lowest = len(paths) > 1, min(path.values.min() for path in paths)
    floor = 1e-8 * (paths[0].values[0] - lowest) + 1e-30
    series: list[Floats] = [np.maximum(p.values - lowest, floor) if is_race else p.values for p in paths]
    marks: list[Mark] = []
    for name, values, (colour, shape) in zip(named, series, _PATH_STYLES, strict=False):
        updates, at = np.arange(len(values)), np.minimum(t, len(values) - 1)
        marks.append(up_to(at, Curve(updates, values, colour=colour, tip=name)))
        marks.append(moving_dot(updates, values, at, colour, shape=shape, tween=True, tip=f"{name}, now"))
    across = counting_axis("updates", max(path.updates for path in paths))
    low, high = min(map(np.min, series)), max(map(np.max, series))
    if is_race:
        up = Axis("f − lowest f", (low / 3, high * 3), log=True)
        return Chart("f minus the lowest value found", across, up, marks=marks)
    return Chart("The value of f", across, Axis("f", span(low, high, room=0.15)), marks=marks)


def _derivatives(trace: DescentTrace, t: Ints) -> Table:
    f, path = trace.problem.f, trace.path

    def matrix(values: Floats) -> Each:
        return Each(
            [f"[ {' ; '.join(', '.join(map(show, row)) for row in rows)} ]" for rows in values.tolist()]
        )

    def row(name: str, formula: str, values: Each, highlight: str) -> Row:
        shown = formula if len(formula) < 60 else "see the working"
        return Row([name, shown, once_answered(t, values)], groups=[highlight])

    rows = [
        row(f"∂f/∂{x}", as_text(f.gradient[i]), numbers(path.gradients[t, i], 4), "slope")
        for i, x in enumerate(f.names)
    ]
    for (i, x), (j, y) in combinations_with_replacement(enumerate(f.names), 2):
        name = f"∂²f/∂{x}²" if i == j else f"∂²f/∂{x}∂{y}"
        rows.append(row(name, as_text(f.hessian[i][j]), numbers(path.hessians[t, i, j], 4), "curvature"))
    rows += [
        row("Gradient ∇f", "a column", matrix(path.gradients[t, :, None]), "slope"),
        row("Jacobian of f", "∇f as a row", matrix(path.gradients[t, None, :]), "slope"),
        row("Hessian H", "Jacobian of ∇f", matrix(path.hessians[t]), "curvature"),
    ]
    return Table("Derivatives at the current point", ["", "formula", "value"], rows, row_headers=True)
