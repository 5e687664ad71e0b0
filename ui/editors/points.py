"""The point editor: draw, drag, erase or type labelled points. It edits a problem's `points` and `labels`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from engine import InputError
from engine.data.points import MAX_FEATURES, OneUnit, TwoClasses
from engine.numbers import Ints, show
from ui.editors.controls import resized
from ui.editors.matrix import Rows, matrix
from ui.editors.plain_points import add_point, eraser, move_point, place_of, point_handle
from ui.figures.plane import FEW_POINTS, is_square, plane_axes
from ui.figures.traces import markers
from ui.form import Form
from ui.scene import Changes, Chart, Dot, Gesture, Key, Mark, Rich, Tool, colours
from ui.scene.marks import Shape
from ui.scene.values import Label

POINT_FIELDS = ("points", "labels", "features", "classes")
NO_POINTS: Changes = {"points": (), "labels": ()}
SIGNED = ("−1", "+1")
"""The names of two classes that were entered as −1 and 1."""
MAX_DRAWN = 400
MAX_PLOTTED = 1_500
_MIN_PLOTTED = 50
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


def _is_signed(problem: Any) -> bool:
    return isinstance(problem, TwoClasses) and problem.is_signed


def _class_name(label: int, is_signed: bool) -> str:
    return SIGNED[label] if is_signed else str(label)


def point_tools(classes: int = 2, is_signed: bool = False) -> list[Tool]:
    hint = "Click to add a point; drag to move one."
    adders = [
        Tool(
            f"Class {_class_name(k, is_signed)}",
            hint,
            symbol,
            colour,
            partial(_add, k),
            partial(_relabel, k),
            move_point,
        )
        for k, (colour, _, symbol) in enumerate(CLASS_STYLES[:classes])
    ]
    return [*adders, eraser("points", "labels")]


def point_chart(
    problem: Any,
    title: Label,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    legend: Sequence[Key] = (),
    classes: int = 2,
    shown: Ints | None = None,
) -> Chart:
    """The editable plane, with a page's own marks under and over the points. Point i has the id `point<i>`.

    `shown` chooses the points to draw. Without it, too many points are drawn as a sample that cannot be edited.
    """
    x, labels = np.array(problem.points, float).reshape(-1, 2), np.array(problem.labels, int)
    dots, traces = [], []
    if shown is None and len(x) > MAX_DRAWN:
        shown = _sample(labels, classes)
        for label, (colour, shape, _) in enumerate(CLASS_STYLES[:classes]):
            members, symbol = x[shown[labels[shown] == label]], _PLOTLY_SYMBOLS.get(shape, shape)
            traces.append(markers(members[:, 0], members[:, 1], colour, symbol=symbol, size=5, opacity=0.6))
    else:
        shown = np.arange(len(x)) if shown is None else shown
        dots = [_point_dot(problem, index) for index in shown.tolist()]
    if len(shown) < len(x):
        legend = [*legend, Key(f"{len(shown):,} of {len(x):,} points shown", colours.NONE)]
    is_signed = _is_signed(problem)
    names = [
        Key(f"class {_class_name(k, is_signed)}: {name}", *CLASS_STYLES[k][:2])
        for k, name in enumerate(getattr(problem, "classes", ()))
        if name != _class_name(k, is_signed) or traces
    ]
    axes, legend = plane_axes(x, getattr(problem, "features", ())), [*names, *legend]
    tools = () if traces else point_tools(classes, is_signed)
    return Chart(title, *axes, traces, [*under, *dots, *over], equal=is_square(x), legend=legend, tools=tools)


def _sample(labels: Ints, classes: int) -> Ints:
    """Random points, with enough from each class that a rare class is visible."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    from_each = [shuffled[labels[shuffled] == label][:_MIN_PLOTTED] for label in range(classes)]
    return np.union1d(shuffled[:MAX_PLOTTED], np.concatenate(from_each))


def _point_dot(problem: Any, index: int) -> Dot:
    (x, y), label = problem.points[index], problem.labels[index]
    colour, shape, _ = CLASS_STYLES[label]
    radius = 8 if len(problem.points) <= FEW_POINTS else 5
    dot = Dot(x, y, radius, shape=shape, id=f"point{index}", fill=colour, colour=colours.PAPER, width=1)
    dot.tip, dot.handle = (
        f"Point {index + 1}: ({show(x)}, {show(y)}), class {_class_name(label, _is_signed(problem))}",
        point_handle(index, (x, y)),
    )
    return dot


def type_points(form: Form[Any], unlabelled: tuple[str, str] | None = None, classes: int = 2) -> None:
    """A view that reads no labels gives `unlabelled`, the headings of its two columns."""
    problem = form.problem
    fields = [name for name in POINT_FIELDS if name in type(problem).model_fields]
    width = len(problem.points[0]) if problem.points else 2
    if isinstance(problem, OneUnit):
        form.number(
            "inputs",
            "Number of inputs",
            value=width,
            writer=_with_inputs,
            fields=("points",),
            reversible=True,
        )
    matrix(
        form,
        "points",
        "Points" if unlabelled else "Points, in training order",
        None if unlabelled else _labelled_rows,
        _write_unlabelled if unlabelled else partial(_write_labelled, classes),
        rows=[str(index + 1) for index in range(min(len(problem.points), MAX_DRAWN))],
        columns=unlabelled or [*(Rich(f"x_{{{j + 1}}}") for j in range(width)), "class"],
        grow_rows=True,
        any_size="weights" in type(problem).model_fields,
        fields=("points", "labels"),
    )
    form.button("Remove all points", lambda _: dict.fromkeys(fields, ()), replaces=True)


def _with_inputs(problem: OneUnit, count: int) -> Changes:
    """An empty table gets a first row, because only its points say how many inputs a problem has."""
    if not 1 <= count <= MAX_FEATURES:
        raise InputError("Number of inputs", f"must be from 1 to {MAX_FEATURES}")
    if count == problem.dimensions:
        return {}
    labels = problem.labels or (1,)
    points = resized(problem.points, len(labels), count)
    return {"points": points, "labels": labels, "features": (), **weights_for(problem, count)}


def _labelled_rows(problem: Any) -> Rows:
    is_signed = _is_signed(problem) or (problem.classes == SIGNED and not hasattr(problem, "coding"))
    pairs = zip(problem.points, problem.labels, strict=True)
    return [[*point, label or -int(is_signed)] for point, label in pairs]


def _write_unlabelled(problem: Any, rows: Rows) -> Changes:
    return {"points": rows, "labels": [*problem.labels, *[0] * len(rows)][: len(rows)]}


def _write_labelled(classes: int, problem: Any, rows: Rows) -> Changes:
    """A class of −1 is class 0, and says that the labels are ±1."""
    if len(rows[0]) == 2 and getattr(problem, "dimensions", 2) > 1:  # the class column is missing
        rows = [[*row, 0] for row in rows]
    allowed = (0, 1, -1) if classes == 2 else (*range(classes), -1)
    for number, row in enumerate(rows, 1):
        if row[-1] not in allowed:
            cause = "0 or 1, or else −1 or 1" if classes == 2 else f"a whole number from 0 to {classes - 1}"
            raise InputError(f"Row {number}", f"the class must be {cause}")
    labels, width = [row[-1] for row in rows], len(rows[0]) - 1
    changes: dict[str, Any] = {
        "points": [row[:-1] for row in rows],
        "labels": [max(label, 0) for label in labels],
    }
    if -1 in labels and max(labels) < 2:
        if not (_is_signed(problem) and problem.classes):  # names from a file stay
            changes["classes"] = SIGNED
        if hasattr(problem, "coding"):
            changes["coding"] = "bipolar"
    elif problem.classes == SIGNED and max(labels) != min(labels):
        changes["classes"] = ()
    if problem.features and len(problem.features) != width:
        changes["features"] = ()
    return changes | weights_for(problem, width)


def weights_for(problem: Any, inputs: int) -> dict[str, Any]:
    """The starting weights stay, with a 0 for each further input."""
    return {"weights": resized([problem.weights], 1, inputs)[0]} if hasattr(problem, "weights") else {}
