"""The playground's plane: the network's output everywhere, under the points, with tools to draw them."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.problem import InputError
from engine.topics.playground.data import MAX_COORDINATE
from engine.topics.playground.setup import MAX_CLASSES
from engine.topics.playground.trained_network import TrainedNetwork
from engine.topics.playground.training import PlaygroundTrace, Training
from ui.editors.points import CLASS_STYLES, MAX_DRAWN, point_chart
from ui.figures.plane import plane_ranges
from ui.figures.signs import SIGNED
from ui.figures.surfaces import Surface
from ui.scene import Changes, Chart, Dot, Gesture, Key, Raster, Tool, colours
from ui.scene.tools import Action

Ranges = list[tuple[float, float]]
_CELLS, _SURFACE_CELLS, _CONTOUR_CELLS, _SHADES = 40, 26, 48, 12
_STROKE_POINTS = 16  # to a stroke as long as the plane is wide


def ranges_of(points: Floats) -> Ranges:
    """The usual square, unless the points lie outside it or fill only its middle."""
    edge, farthest = MAX_COORDINATE + 0.3, abs(points).max(initial=0)
    if farthest <= edge and (len(points) < 30 or farthest > MAX_COORDINATE / 2):
        return [(-edge, edge)] * 2
    return plane_ranges(points)


def shades(values: Any, count: int) -> Any:
    """From −1 to 1 in few steps, so that the frames of a run compress well."""
    return np.round(np.nan_to_num(values).clip(-1, 1) * count) / count


def _output_map(fit: TrainedNetwork, steps: Ints, surface: Surface) -> Raster:
    output = fit.responses("output", steps, surface.places())
    classes = output.shape[2]
    if classes == 1:
        values = shades(output if fit.setup.is_regression else 2 * output - 1, _SHADES)
        scale: dict[str, Any] = {"low": -1, "high": 1, "colours": SIGNED}
    else:
        # One colour scale has a section for each class, from the background to its full colour.
        confidence = (output.max(axis=2) - 1 / classes) / (1 - 1 / classes)
        values = 2 * output.argmax(axis=2) + shades(confidence, _SHADES)
        ramp = [colour for style in CLASS_STYLES[:classes] for colour in (colours.PAPER, style[0])]
        scale = {"low": 0, "high": 2 * classes - 1, "colours": ramp}
    return surface.raster(values, opacity=0.42, **scale)


def _pinned_borders(pinned: TrainedNetwork, ranges: Ranges) -> list[dict[str, Any]]:
    surface = Surface(ranges, _CONTOUR_CELLS)
    places = surface.places()
    z = pinned.responses(f"{len(pinned.sizes) - 1}.z", np.array([pinned.last]), places)[0].clip(-1e30, 1e30)
    leads = [z[:, k] - np.delete(z, k, 1).max(axis=1) for k in range(z.shape[1])] if z.shape[1] > 1 else [z]
    return [surface.border(lead, 0, colours.INK, dash="dot") for lead in leads]


def _on_own_points(action: Action, problem: Training, gesture: Gesture) -> Changes:
    """Drawing on a ready-made set first makes its points the user's own."""
    if problem.is_regression:
        raise LookupError(problem.data)
    own = problem.as_own()
    drawn = problem.replace(**own)
    changes = {**own, **action(drawn, gesture)}
    if len(changes["points"]) > MAX_DRAWN:
        raise InputError("points", f"at most {MAX_DRAWN} can be drawn; erase some, or load a table")
    same_outputs = drawn.outputs(np.array(changes["labels"])) == drawn.outputs(np.array(drawn.labels))
    return changes if same_outputs else changes | {"edits": ()}


def _add_along_stroke(label: int, problem: Training, gesture: Gesture) -> Changes:
    spans = np.ptp(ranges_of(problem.samples()[0]), axis=1)
    added = [gesture.points[0]]
    for point in gesture.points:
        if np.hypot(*(np.subtract(point, added[-1]) / spans)) * _STROKE_POINTS >= 1:
            added.append(point)
    return {"points": (*problem.points, *added), "labels": (*problem.labels, *[label] * len(added))}


def _drawing_tool(label: int, tool: Tool) -> Tool:
    if tool.on_space:
        hint = "Click or drag to add points."
        tool = replace(tool, hint=hint, on_stroke=partial(_add_along_stroke, label))
    actions: dict[str, Any] = {
        name: partial(_on_own_points, action) for name, action in vars(tool).items() if callable(action)
    }
    return replace(tool, **actions)


def plane(problem: Training, title: str = "Draw two or more classes") -> Chart:
    """The points alone. Test points are hollow, and in regression a point's size is its height."""
    points, labels = problem.samples()
    is_test, classes = problem.test_points(len(points)), labels.astype(int)
    if problem.is_regression:
        classes = (labels >= 0).astype(int)
    offered = min(MAX_CLASSES, max(3, classes.max(initial=0) + 2))
    shown = SimpleNamespace(
        points=points.tolist(), labels=classes.tolist(), features=problem.features, classes=problem.classes
    )
    chart = point_chart(shown, title, classes=offered)
    for dot, height, tested in zip(chart.marks, labels.tolist(), is_test.tolist(), strict=False):
        assert isinstance(dot, Dot)
        dot.r = 6 if len(points) <= 60 else 3.8
        if problem.is_regression:
            dot.r, dot.handle, dot.tip = round(2 + 3 * abs(height), 1), None, f"y = {show(height, 3)}"
        if tested:
            dot.colour, dot.fill, dot.width = dot.fill, colours.PAPER, 1.6
    if problem.is_regression:
        chart.legend = [Key("y < 0", *CLASS_STYLES[0][:2]), Key("y > 0", *CLASS_STYLES[1][:2])]
    if is_test.any() and len(points) <= MAX_DRAWN:
        chart.title = f"{title} (test points hollow)"
    chart.tools = [] if problem.is_regression else [_drawing_tool(*pair) for pair in enumerate(chart.tools)]
    options = {"constrain": "domain", "showgrid": False, "zeroline": False}
    chart.x, chart.y = (
        replace(axis, range=span, options=options)
        for axis, span in zip((chart.x, chart.y), ranges_of(points), strict=True)
    )
    return chart


def output_plane(trace: PlaygroundTrace, steps: Ints) -> Chart:
    chart, ranges = plane(trace.problem, "Output"), ranges_of(trace.fit.points)
    cells = _SURFACE_CELLS if trace.problem.is_regression else _CELLS
    chart.marks = [_output_map(trace.fit, steps, Surface(ranges, cells)), *chart.marks]
    if trace.pinned:
        chart.traces = [*chart.traces, *_pinned_borders(trace.pinned, ranges)]
        chart.legend = [*chart.legend, Key("pinned run’s decision boundary", colours.INK, "dashed")]
    return chart
