"""Scenes of the two-step procedure: on a curve, in the plane, and in the space of two features."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints
from engine.topics.rbf.classifier import THRESHOLD, ClassifierTrace
from engine.topics.rbf.steps import TwoStepTrace
from ui.editors.points import CLASS_STYLES, MAX_DRAWN, point_chart
from ui.figures.axes import span
from ui.figures.boundary import cell, fixed_line
from ui.figures.plane import plane_ranges
from ui.figures.surfaces import Surface
from ui.scene import Axis, Chart, Curve, Dot, Each, Handle, Key, Mark, Scene, Segment, colours, either
from ui.scene.future import from_step

from .curve import CENTRE_LEVEL, CurvePlot
from .editor import NEW_POINT, PLANE_TOOLS, SETTLED, START
from .table import phi_table, unit_colour

_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 49))
_GRID = 56
_MAX_LINES = 150
_UNIT_SQUARE = np.array([[0.0, 0], [1, 1]])


def centre_dot(j: int, x: Any, y: Any, colour: str, **options: Any) -> Dot:
    style: dict[str, Any] = {"colour": colour, "fill": colours.PAPER, "width": 2.5, "size": 13, "bold": True}
    return Dot(x, y, 10, shape="diamond", label=str(j + 1), groups=[f"centre{j}"], **style | options)


def _centres(trace: TwoStepTrace[Any], steps: Ints, level: float | None = None) -> list[Dot]:
    """Each centre twice: while k-means runs a drag moves its start, and afterwards a drag fixes it."""
    moving, marks = steps < trace.step_of("widths"), []
    for j, path in enumerate(trace.centres_at(steps).transpose(1, 2, 0)):
        x, y = Each(path[0]), Each(path[1]) if level is None else level
        colour = colours.PURPLE if level is None else unit_colour(j)
        for role, shown, does in ((START, moving, "restart k-means"), (SETTLED, ~moving, "place it by hand")):
            if shown.any():
                dot = centre_dot(j, x, y, colour, id=f"{role}{j}", shown=Each(shown), tween=True)
                dot.handle = Handle([role, j], "xy" if level is None else "x")
                dot.tip = f"Centre {j + 1}: drag to {does}"
                marks.append(dot)
    return marks


def _lines_to_centres(
    trace: TwoStepTrace[Any], steps: Ints, points: Floats, level: float | None = None
) -> list[Mark]:
    """Lines from the points to their centres, while k-means runs."""
    clustering = steps[steps < trace.step_of("widths")]
    if not len(clustering) or (assignments := trace.assignments_at(clustering)) is None:
        return []
    some = slice(None, None, -(-len(points) // _MAX_LINES))
    ends = np.take_along_axis(trace.centres_at(clustering), assignments[:, some, np.newaxis], axis=1)
    if level is not None:
        ends = np.dstack([ends, np.full(ends.shape, level)])
    starts = np.broadcast_to(points[some], ends.shape)
    lines = np.stack([starts, ends, ends * np.nan], axis=2).reshape(len(ends), -1, 2).astype(np.float32)
    xs, ys = (Each([*lines[..., axis], *[[]] * (len(steps) - len(ends))], [[]]) for axis in (0, 1))
    return [Curve(xs, ys, colour=colours.MUTED, width=1, opacity=0.6, tip="Points to their centres")]


def curve(trace: TwoStepTrace[Any], steps: Ints) -> Scene:
    fit, units = trace.fit, trace.fit.units
    limit = max(abs(fit.y).max(), 1e-9)
    plot = CurvePlot(trace.problem, heights=[1, *np.clip(fit.w[:units], -3 * limit, 3 * limit)])
    grid, solved = plot.grid(120, fit.centres[:, 0]), steps >= trace.step_of("weights")
    features = fit.features(grid)
    under = _lines_to_centres(trace, steps, np.c_[fit.x, fit.y], CENTRE_LEVEL)
    for j in range(units):
        sized, style = steps >= trace.step_of("widths", j), {"colour": unit_colour(j), "id": f"bump{j}"}
        style["tip"] = f"Basis function {j + 1}"
        under += [
            plot.curve(grid, features[:, j], shown=Each(sized & ~solved, [False]), **style),
            plot.curve(grid, features[:, j] * fit.w[j], shown=Each(solved), **style),
        ]
    rows = [index if stage == "row" else -1 for stage, index in (trace.plan[step] for step in steps)]
    x, reading = Each(fit.x[rows, 0]), Each(np.array(rows) >= 0)
    under.append(
        Segment(x, plot.up[0], x, plot.up[1], shown=reading, colour=colours.MUTED, width=1, tween=True)
    )
    under += [Dot(x, Each(fit.phi[rows, j]), 4, fill=unit_colour(j), shown=reading) for j in range(units)]
    ending = {"width": either(solved, 4, 1.5), "dashed": Each(~solved), "opacity": either(solved, 1, 0.4)}
    under.append(plot.curve(grid, features @ fit.w, tip="Final output", **ending))
    from_step(trace.step_of("weights"), steps, under[-1])
    fills = []
    if (assignments := trace.assignments_at(steps)) is not None:
        palette = np.array([*map(unit_colour, range(units)), colours.INK])
        shown = np.where(steps < trace.step_of("widths"), assignments[:, :MAX_DRAWN].T, -1)
        fills = [Each(row, [colours.INK]) for row in palette[shown].tolist()]
    legend = [
        Key("centres", colours.MUTED, "diamond"),
        Key("basis functions", colours.BLUE),
        Key("final output", colours.INK),
    ]
    under += _centres(trace, steps, CENTRE_LEVEL)
    chart = plot.chart("Points and basis functions", under, legend=legend, fills=fills)
    return Scene([chart, phi_table(trace, steps)], share=0.56, pace=1.2)


def _starting_centres(problem: Any) -> list[Mark]:
    """For a problem that cannot be solved yet."""
    marks: list[Mark] = []
    for j, (x, *y) in enumerate(problem.data().start.tolist()):
        place = (x, y[0], colours.PURPLE) if y else (x, CENTRE_LEVEL, unit_colour(j))
        marks.append(
            centre_dot(j, *place, handle=Handle([START, j], "xy" if y else "x"), tip=f"Centre {j + 1}")
        )
    return marks


def curve_sketch(problem: Any) -> Scene:
    point = getattr(problem, NEW_POINT, None)
    plot = CurvePlot(problem, *([value] for value in point or ()))
    return Scene([plot.chart("Points", _starting_centres(problem), [new_point_dot(point)] if point else [])])


def new_point_dot(point: tuple[float, float]) -> Mark:
    handle, tip = Handle([NEW_POINT], "xy"), "The new point: drag it"
    return Dot(
        *point, 9, id=NEW_POINT, fill=colours.RED, caption="new", caption_angle=-90, handle=handle, tip=tip
    )


def plane_sketch(problem: Any) -> Scene:
    return Scene(
        [replace(point_chart(problem, "Input plane", over=_starting_centres(problem)), tools=PLANE_TOOLS)]
    )


def _plane(trace: ClassifierTrace, steps: Ints) -> Chart:
    fit, solved = trace.fit, steps >= trace.step_of("weights")
    # The chart shows more than these ranges when its axes share a scale.
    surface = Surface([span(ends, room=0.5) for ends in plane_ranges(fit.x)], _GRID)
    y, washes = fit.predict(surface.places()), (colours.ORANGE_WASH, colours.BLUE_WASH)
    under: list[Mark] = [surface.raster(y, low=0.4, high=0.6, colours=washes, shown=Each(solved))]
    under += _lines_to_centres(trace, steps, fit.x)
    for j, ((x1, x2), sigma) in enumerate(zip(fit.centres, fit.sigmas, strict=True)):
        rim, sized = complex(x1, x2) + sigma * _CIRCLE, Each(steps >= trace.step_of("widths", j), [False])
        faded = either(solved, 0.3, 0.8)
        under.append(Curve(rim.real, rim.imag, colour=colours.PURPLE, width=1.5, shown=sized, opacity=faded))
    wrong = fit.x[trace.wrong[:MAX_DRAWN]].tolist()
    under += [Dot(x1, x2, 11, colour=colours.RED, shown=Each(solved)) for x1, x2 in wrong]
    legend = [Key("centre, with a circle at σ", colours.PURPLE, "diamond"), Key("final ŷ = ½", colours.INK)]
    if wrong:
        legend.append(Key("misclassified", colours.RED, "circle"))
    centres = _centres(trace, steps)
    chart = point_chart(trace.problem, "Input plane", under, centres, legend)
    for mark in centres:  # a centre may sit on a point, which must still show, and would hide its number
        mark.fill, mark.caption, mark.caption_angle, mark.label = colours.PURPLE_WASH, mark.label, -45, None
        mark.size = 16
    boundary = surface.border(y.clip(-9, 9).round(3), THRESHOLD, either(solved, colours.INK, colours.FAINT))
    boundary["name"] = "Output ŷ"
    crossed = (
        [from_step(trace.step_of("weights"), steps, boundary)]
        if y.min() < THRESHOLD - 1e-3 and y.max() > THRESHOLD + 1e-3
        else []
    )
    return replace(chart, traces=[*chart.traces, *crossed], tools=PLANE_TOOLS)


def plane(trace: ClassifierTrace, steps: Ints) -> Scene:
    return Scene([_plane(trace, steps), phi_table(trace, steps)], share=0.46, pace=1.2)


def feature_space(trace: ClassifierTrace, steps: Ints) -> Scene:
    fit, solved = trace.fit, Each(steps >= trace.step_of("weights"))
    line = [*fit.w[:2].round(12), fit.b - THRESHOLD]
    marks = [] if not any(line[:2]) else cell(_UNIT_SQUARE, line, shown=solved)
    marks += fixed_line(line, _UNIT_SQUARE, width=3, shown=solved)
    features = fit.phi[:MAX_DRAWN, :2]
    few, rounded = len(features) <= 8, features.round(6).tolist()
    for i, (phi1, phi2) in enumerate(features.tolist()):
        colour, shape, _ = CLASS_STYLES[int(fit.y[i])]
        sharing = [k for k, other in enumerate(rounded) if other == rounded[i]] if few else []
        inputs = " and ".join(f"({fit.x[k, 0]:g}, {fit.x[k, 1]:g})" for k in sharing)
        radius = (12 - 4 * min(sharing.index(i), 2)) if len(sharing) > 1 else 8 if few else 5
        dot = Dot(phi1, phi2, radius, shape=shape, fill=colour, colour=colours.PAPER, width=1)
        dot.id, dot.groups, dot.highlights = f"feature{i}", [f"point{i}"], [f"point{i}"]
        dot.tip, dot.pick = f"Point {i + 1}", f"point:{i}"
        dot.opacity = either(steps >= trace.step_of("row", i), 1, 0.35)
        dot.caption = inputs if sharing[:1] == [i] else None
        if dot.caption:
            from_step(trace.step_of("row", sharing[-1]), steps, dot, caption="")
        marks.append(from_step(trace.step_of("row", i), steps, dot))
    legend = [Key("ŷ = ½", colours.INK), Key("class 1", colours.BLUE_WASH, "area")]
    title = "Feature space" if len(fit.y) <= MAX_DRAWN else f"Feature space, first {MAX_DRAWN} points"
    space = Chart(
        title, Axis("φ₁", (-0.1, 1.15)), Axis("φ₂", (-0.15, 1.15)), marks=marks, legend=legend, equal=True
    )
    return Scene([_plane(trace, steps), space], share=0.5, pace=1)
