"""The point editor: draw, drag, erase or type labelled points. It edits a problem's `points` and `labels`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from engine import InputError
from engine.numbers import Floats, show
from ui.editors.matrix import Rows, matrix
from ui.editors.plain_points import add_point, eraser, move_point, place_of, point_handle
from ui.figures.shared.traces import markers
from ui.form import Form
from ui.scene import Axis, Changes, Chart, Dot, Gesture, Key, Mark, Rich, Tool, colours
from ui.scene.marks import Shape
from ui.scene.values import Label

POINT_FIELDS = ("points", "labels", "features", "classes")
MOST_DRAWN = 400
MOST_PLOTTED = 1_500
_FEWEST_PLOTTED = 50
_FEW = 40
CLASS_STYLES: Sequence[tuple[str, Shape, str]] = (
    (colours.ORANGE, "square", "■"),
    (colours.BLUE, "circle", "●"),
    (colours.GREEN, "triangle", "▲"),
    (colours.PURPLE, "diamond", "◆"),
)
_PLOTLY_SYMBOLS = {"triangle": "triangle-up"}


def _add(label: int, problem: Any, gesture: Gesture) -> Changes:
    return {**add_point(problem, gesture), "labels": (*problem.labels, label)}


def _relabel(label: int, problem: Any, gesture: Gesture) -> Changes:
    labels = list(problem.labels)
    labels[place_of(problem.points, gesture.key)] = label
    return {"labels": labels}


def point_tools(classes: int = 2) -> list[Tool]:
    hint = "Click to add a point; drag to move one."
    adders = [
        Tool(
            f"Class {label}",
            hint,
            symbol,
            colour,
            on_space=partial(_add, label),
            on_mark=partial(_relabel, label),
            on_drag=move_point,
        )
        for label, (colour, _, symbol) in enumerate(CLASS_STYLES[:classes])
    ]
    return [*adders, eraser("points", "labels")]


def plane_ranges(x: Floats) -> list[tuple[float, float]]:
    """Room around the points, and for a few points the origin too, unless it is far away."""
    if not len(x):
        return [(-4, 4), (-4, 4)]
    low, high = x.min(axis=0), x.max(axis=0)
    extent = np.where(high > low, high - low, (high - low).max() or max(1, abs(high).max() / 2))
    if len(x) <= _FEW:
        low, high = (
            np.where((low > 0) & (low < extent), 0, low),
            np.where((high < 0) & (-high < extent), 0, high),
        )
    return [(float(a), float(b)) for a, b in zip(low - 0.18 * extent, high + 0.18 * extent, strict=True)]


def point_chart(
    problem: Any,
    title: Label,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
    classes: int = 2,
) -> Chart:
    """The editable plane, with a page's own marks under and over the points. Point i has the id `point<i>`."""
    x = np.array(problem.points, float).reshape(-1, 2)
    labels = np.array(problem.labels, int)
    dots, traces = [], []
    if len(x) <= MOST_DRAWN:
        for index, (point, label) in enumerate(zip(problem.points, problem.labels, strict=True)):
            colour, shape, _ = CLASS_STYLES[label]
            tip = f"Point {index + 1}: ({show(point[0])}, {show(point[1])}), class {label}"
            handle = point_handle(index, point)
            radius = 8 if len(x) <= _FEW else 5
            dots.append(
                Dot(
                    point[0],
                    point[1],
                    radius,
                    shape=shape,
                    id=f"point{index}",
                    fill=colour,
                    colour=colours.PAPER,
                    width=1,
                    tip=tip,
                    handle=handle,
                )
            )
    else:
        shuffled = np.random.default_rng(0).permutation(len(x))
        # A rare class keeps some of its points.
        rare = [shuffled[labels[shuffled] == label][:_FEWEST_PLOTTED] for label in range(classes)]
        sample = np.union1d(shuffled[:MOST_PLOTTED], np.concatenate(rare))
        for label, (colour, shape, _) in enumerate(CLASS_STYLES[:classes]):
            shown = x[sample[labels[sample] == label]]
            symbol = _PLOTLY_SYMBOLS.get(shape, shape)
            traces.append(markers(shown[:, 0], shown[:, 1], colour, symbol=symbol, size=5, opacity=0.6))
        if len(sample) < len(x):
            legend = [*legend, Key(f"{len(sample):,} of {len(x):,} points shown", colours.NONE)]
    names = getattr(problem, "classes", ())
    named = [Key(f"{label}: {name}", *CLASS_STYLES[label][:2]) for label, name in enumerate(names)]
    across, up = (
        Axis(name, span)
        for name, span in zip(getattr(problem, "features", ()) or ("x₁", "x₂"), plane_ranges(x), strict=True)
    )
    return Chart(
        title,
        across,
        up,
        traces,
        [*under, *dots, *over],
        equal=is_square(x),
        legend=[*named, *legend],
        tools=point_tools(classes) if not traces else (),
    )


def is_square(x: Floats) -> bool:
    """Whether the axes can share a scale without squashing the points into a strip."""
    width, height = (high - low for low, high in plane_ranges(x))
    return max(width, height) < 4 * min(width, height)


def type_points(form: Form[Any]) -> None:
    def read(problem: Any) -> Rows:
        return [[*point, label] for point, label in zip(problem.points, problem.labels, strict=True)]

    def write(_: Any, rows: Rows) -> Changes:
        for number, row in enumerate(rows, 1):
            if not float(row[-1]).is_integer() or row[-1] < 0:
                raise InputError(f"row {number}", f"the class is a whole number from 0, not {show(row[-1])}")
        return {"points": [row[:-1] for row in rows], "labels": [row[-1] for row in rows]}

    points = form.problem.points
    columns = [Rich(f"x_{{{j + 1}}}") for j in range(len(points[0]) if points else 2)]
    numbers = [str(index + 1) for index in range(min(len(points), MOST_DRAWN))]
    matrix(
        form,
        "points",
        "Points, in training order",
        read,
        write,
        rows=numbers,
        columns=[*columns, "class"],
        grow_rows=True,
    )
    fields = [name for name in POINT_FIELDS if name in type(form.problem).model_fields]
    form.button("Remove all points", lambda _: dict.fromkeys(fields, ()))
