"""Transfer learning's pictures: the three networks, and their accuracy against updates, work and labels."""

from typing import Any

import numpy as np

from engine.numbers import Floats, Ints
from engine.vision.transfer import TransferTrace
from engine.vision.transfer_labels import COUNTS, LabelsTrace
from engine.vision.transferring import FILTERS, METHODS, feature_layer
from ui.figures.images.digit_sheets import PAINTING, caption, digit_row, own_digit
from ui.figures.shared.axes import counting_axis
from ui.figures.shared.curves import rider
from ui.figures.shared.signs import SIGNED
from ui.scene import (
    Axis,
    Box,
    Cell,
    Chart,
    Curve,
    Diagram,
    Each,
    Key,
    Mark,
    Raster,
    Row,
    Scene,
    Table,
    colours,
)
from ui.scene.marks import Shape

_LOOKS: dict[str, tuple[str, str, Shape]] = {
    "frozen": (colours.BLUE, colours.BLUE_WASH, "square"),
    "fine-tuned": (colours.GREEN, colours.GREEN_WASH, "diamond"),
    "scratch": (colours.ORANGE, colours.ORANGE_WASH, "circle"),
}
_LEGEND = [Key(method, colour, shape) for method, (colour, _, shape) in _LOOKS.items()]
_MOST_SHOWN = 10


def _accuracy_chart(title: str, x: Axis, xs: Any, accuracies: Floats, steps: Ints, first: int = 0) -> Chart:
    """`accuracies` is (steps, runs, methods), and `xs` has an entry, or one for each method, at each step.

    A band spans the worst run to the best. Steps before `first` have no place on the axis.
    """
    places = np.broadcast_to(np.reshape(xs, (len(accuracies), -1)), (len(accuracies), len(METHODS)))
    bands: list[Mark] = []
    marks: list[Mark] = []
    now = np.maximum(steps, first)
    for method, at, runs in zip(METHODS, places.T, accuracies.transpose(2, 0, 1), strict=True):
        (colour, wash, shape), mean = _LOOKS[method], runs.mean(axis=1)
        edge = np.r_[runs[first:].min(axis=1), runs[first:].max(axis=1)[::-1]]
        bands.append(Curve(np.r_[at[first:], at[first:][::-1]], edge, fill=wash, opacity=0.7))
        marks.append(Curve(at[first:], mean[first:], colour=colour, width=2.5, dashed=method == "fine-tuned"))
        marks.append(
            rider(at, mean, now, colour, id=method, shape=shape, tween=True, shown=Each(steps >= first))
        )
    y = Axis("Held-out accuracy (%)", (max(0.0, accuracies.min() - 5), 101))
    return Chart(title, x, y, marks=bands + marks, legend=_LEGEND)


def _by_updates(trace: TransferTrace, steps: Ints) -> Chart:
    updates = trace.study.updates
    x = counting_axis("Updates", updates[-1])
    return _accuracy_chart("By updates", x, updates, trace.study.accuracies, steps)


def _filters(y: float, weights: Floats) -> list[Mark]:
    """The first units' weights as pictures, from (frames, units, inputs)."""
    side, reach = round(weights.shape[2] ** 0.5), float(np.quantile(abs(weights), 0.98))
    style: dict[str, Any] = {
        "low": -reach,
        "high": reach,
        "colours": SIGNED,
        "colour": colours.FAINT,
        "width": 1,
    }
    return [
        Raster(92 + 41 * k, y, 37, 37, Each(weights[:, k].reshape(-1, side, side)), **style)
        for k in range(FILTERS)
    ]


def _bars(y: float, probabilities: Floats, classes: tuple[int, ...], colour: str) -> list[Mark]:
    pitch, marks = 160 / len(classes), list[Mark]()
    for k, (label, p) in enumerate(zip(classes, probabilities.T, strict=True)):
        x, height = 438 + k * pitch, (37 * p).round(1)
        marks.append(Box(x, y, pitch - 4, 37, fill=colours.PANEL))
        marks.append(Box(x, Each(y + 37 - height), pitch - 4, Each(height), fill=colour, tween=True))
        marks.append(caption(x + pitch / 2 - 2, y + 46, str(label), size=14))
    return marks


def three_ways(trace: TransferTrace, steps: Ints) -> Scene:
    problem, lesson = trace.problem, trace.study.first
    classes = len(problem.new)
    by_class = lesson.labelled.pixels.reshape(classes, problem.labels, -1)
    shown = by_class.swapaxes(0, 1).reshape(classes * problem.labels, -1)[:_MOST_SHOWN]
    count = "The" if len(shown) == len(lesson.labelled) else f"{len(shown)} of the"
    old = ", ".join(map(str, problem.old))
    marks = [
        caption(
            2,
            8,
            f"Pre-trained on {old}: {lesson.source.accuracy:.0%} right",
            anchor="start",
            colour=colours.INK,
        ),
        caption(2, 42, f"{count} {len(lesson.labelled)} labelled digits of the new classes", anchor="start"),
        *digit_row(2, 56, 42, shown),
        caption(516, 8, "Your digit: paint it"),
        *own_digit(460, 20, 112, trace.seen),
        caption(254, 146, "Filters" if problem.network == "convolution" else "Weights of the first 8 units"),
        caption(516, 146, "Its probabilities"),
    ]
    for k, (method, history) in enumerate(zip(METHODS, lesson.snapshots, strict=True)):
        y, colour = 160 + 58 * k, _LOOKS[method][0]
        marks.append(caption(84, y + 18, method, anchor="end", colour=colour, bold=True))
        marks += _filters(y, history[f"{feature_layer(problem.network)}.W"][steps])
        marks += _bars(y, trace.probabilities[steps, k], problem.new, colour)
    sheet = Diagram("The first run", 600, 332, marks, tools=PAINTING)
    return Scene([sheet, _by_updates(trace, steps)], share=0.58, pace=3)


def against_time(trace: TransferTrace, steps: Ints) -> Scene:
    earlier = trace.study.pretraining_cost
    ends = trace.costs[1].min() / 1.5, 2 * max(earlier, trace.costs.max())
    x = Axis("Multiply-adds spent on the new classes", ends, log=True, options={"dtick": 1})
    work = _accuracy_chart("By work", x, trace.costs, trace.study.accuracies, steps, first=1)
    low = work.y.range[0] if work.y.range else 0
    work.marks = [
        *work.marks,
        Curve([earlier, earlier], [low, 101], colour=colours.MUTED, dashed=True),
        caption(earlier, low, "pre-training took this much", anchor="end", dx=-6, dy=-14, size=14),
    ]
    return Scene([_by_updates(trace, steps), work], share=0.45, pace=3)


def against_labels(trace: LabelsTrace, steps: Ints) -> Scene:
    x = Axis("Labelled digits of each new class", (0.88, 36), log=True, options={"tickvals": COUNTS})
    chart = _accuracy_chart("Mean, and worst to best run", x, COUNTS, trace.accuracies, steps)

    def row(name: str, values: Floats) -> Row:
        leads = values == values.max(axis=1, keepdims=True)
        cells = [
            Cell(Each([f"{value:.1f}" for value in column]), shade=Each(0.4 * lead))
            for column, lead in zip(values.T, leads.T, strict=True)
        ]
        return Row([name, *cells])

    now = trace.accuracies[steps]
    rows = [row(f"Seed {setting.seed}", now[:, k]) for k, setting in enumerate(trace.problem.settings)]
    table = Table(
        "Each run (%), with its best shaded",
        ["", *METHODS],
        [*rows, row("Mean", now.mean(axis=1))],
        row_headers=True,
    )
    return Scene([chart, table], share=0.62, pace=1)
