"""Transfer learning's pictures: the three networks, and their accuracy against updates, work and labels."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, counted
from engine.topics.transfer.algorithm import FILTERS, METHODS
from engine.topics.transfer.comparison import TransferTrace
from engine.topics.transfer.labels import COUNTS, LabelsTrace
from ui.editors.digit_sheets import PAINTING, caption, digit_row, own_digit
from ui.figures.axes import counting_axis
from ui.figures.curves import moving_dot, up_to
from ui.figures.groups import in_group
from ui.figures.signs import signed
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
    either,
)
from ui.scene.future import from_step
from ui.scene.marks import Shape

_STYLES: dict[str, tuple[str, str, Shape]] = {
    "frozen": (colours.BLUE, colours.BLUE_WASH, "square"),
    "fine-tuned": (colours.GREEN, colours.GREEN_WASH, "diamond"),
    "scratch": (colours.ORANGE, colours.ORANGE_WASH, "circle"),
}
_LEGEND = [Key(method, colour, shape) for method, (colour, _, shape) in _STYLES.items()]
_FEATURES = {"frozen": "copied, fixed", "fine-tuned": "copied, trained", "scratch": "random, trained"}
_FEATURE_LAYERS = {"convolution": ("conv1.W", "8 kernels"), "dense": ("dense1.W", "8 of 32 units")}
_MAX_SHOWN = 10


def _accuracy_chart(title: str, x: Axis, xs: Any, accuracies: Floats, steps: Ints, first: int = 0) -> Chart:
    """`accuracies` is (steps, runs, methods), and `xs` has an entry, or one for each method, at each step.

    A band spans the worst run to the best. Steps before `first` have no place on the axis.
    """
    places = np.broadcast_to(np.reshape(xs, (len(accuracies), -1)), (len(accuracies), len(METHODS)))
    bands: list[Mark] = []
    marks: list[Mark] = []
    now = np.maximum(steps, first)
    for method, at, runs in zip(METHODS, places.T, accuracies.transpose(2, 0, 1), strict=True):
        (colour, wash, shape), mean = _STYLES[method], runs.mean(axis=1)
        worst, best, places_shown = runs[first:].min(axis=1), runs[first:].max(axis=1), at[first:]
        outline = np.r_[places_shown, places_shown[::-1]], np.r_[worst, best[::-1]]
        bands.append(Curve(*outline, fill=wash, opacity=0.55, tip=f"{method}: worst to best run"))
        from_step(len(accuracies) - 1, steps, bands[-1])
        marks += [
            up_to(
                at[steps],
                Curve(places_shown, mean[first:], colour=colour, width=2.5, dashed=method == "fine-tuned"),
            ),
            moving_dot(
                at, mean, now, colour, id=method, shape=shape, tween=True, shown=Each(steps >= first, [False])
            ),
        ]
    y = Axis("Test accuracy (%)", (max(0.0, accuracies.min() - 5), min(101, accuracies.max() + 5)))
    return Chart(title, x, y, marks=bands + marks, legend=_LEGEND)


def _by_updates(trace: TransferTrace, steps: Ints) -> Chart:
    updates = trace.study.updates
    x = counting_axis("Updates", updates[-1])
    return _accuracy_chart("Mean accuracy of the runs", x, updates, trace.study.accuracies, steps)


def _features(y: float, weights: Floats, limit: float) -> list[Mark]:
    """The first units' weights as pictures, from (frames, units, inputs)."""
    side = round(weights.shape[2] ** 0.5)
    style: dict[str, Any] = {"colour": colours.MUTED, "width": 1, **signed(limit)}
    return [
        Raster(124 + 38 * k, y, 33, 33, Each(weights[:, k].reshape(-1, side, side)), **style)
        for k in range(FILTERS)
    ]


def _bars(y: float, probabilities: Floats, classes: tuple[int, ...], colour: str) -> list[Mark]:
    """The label of the most probable class stands out, unless all tie."""
    pitch, marks = 160 / len(classes), list[Mark]()
    is_top = probabilities == probabilities.max(axis=1, keepdims=True)
    leads = is_top.T & ~is_top.all(axis=1)
    for k, (label, p) in enumerate(zip(classes, probabilities.T, strict=True)):
        x, height, ink = 442 + k * pitch, (33 * p).round(1), either(leads[k], colour, colours.MUTED)
        marks.append(
            Box(x, y, pitch - 4, 33, fill=colours.PANEL, colour=either(leads[k], colour, colours.NONE))
        )
        marks.append(Box(x, Each(y + 33 - height), pitch - 4, Each(height), fill=colour, tween=True))
        marks.append(caption(x + pitch / 2 - 2, y + 44, str(label), colour=ink, bold=Each(leads[k])))
    return marks


def three_ways(trace: TransferTrace, steps: Ints) -> Scene:
    problem, run = trace.problem, trace.study.first
    classes = len(problem.new)
    by_class = run.labelled.pixels.reshape(classes, problem.labels, -1)
    shown = by_class.swapaxes(0, 1).reshape(classes * problem.labels, -1)[:_MAX_SHOWN]
    count = "The" if len(shown) == len(run.labelled) else f"{len(shown)} of the"
    old, new = (", ".join(map(str, digits)) for digits in (problem.old, problem.new))
    is_drawn = any(problem.image)
    layer, features = _FEATURE_LAYERS[problem.network]
    style: dict[str, Any] = {"anchor": "start", "colour": colours.INK, "size": 16}
    marks = [
        caption(2, 9, f"Pre-trained on {old} (accuracy {run.source.accuracy:.0%}).", **style),
        caption(2, 33, f"The new classes are {new}.", **style),
        caption(2, 63, f"{count} {len(run.labelled)} labelled digits:", anchor="start"),
        *digit_row(2, 76, 44, shown),
        caption(520, 8, "Your digit" if is_drawn else "Your digit (empty)"),
        *own_digit(464, 20, 112, trace.image),
        caption(274, 147, f"Features: {features}"),
        caption(520, 147, "Class probabilities" if is_drawn else "No digit to classify"),
    ]
    weights = np.array([history[layer][steps] for history in run.snapshots])
    limit = float(np.quantile(abs(weights), 0.98))
    for k, method in enumerate(METHODS):
        y, colour = 161 + 58 * k, _STYLES[method][0]
        row = [
            caption(116, y + 8, method, anchor="end", colour=colour, bold=True, size=17),
            caption(116, y + 26, _FEATURES[method], anchor="end", size=14),
            *_features(y, weights[k], limit),
        ]
        marks += in_group(f"features-{method}", row)
        marks += _bars(y, is_drawn * trace.probabilities[steps, k], problem.new, colour)
    tools = [replace(tool, hint="Click or drag on your digit.") for tool in PAINTING]
    sheet = Diagram(f"Run 1 of {problem.runs}", 600, 332, marks, tools=tools)
    return Scene([sheet, _by_updates(trace, steps)], share=0.58, pace=3)


def against_time(trace: TransferTrace, steps: Ints) -> Scene:
    pretraining = trace.study.pretraining_cost
    ends = trace.costs[1].min() / 1.5, 2 * max(pretraining, trace.costs.max())
    x = Axis("Training cost on the new classes (multiply-adds)", ends, log=True, options={"dtick": 1})
    work = _accuracy_chart(
        "Accuracy against training cost", x, trace.costs, trace.study.accuracies, steps, first=1
    )
    assert work.y.range
    (low, high), goal = work.y.range, trace.study.accuracies[-1, :, -1].mean()
    work.marks = [
        *work.marks,
        Curve(
            ends, [goal, goal], colour=colours.ORANGE, width=1, dashed=True, tip="final accuracy from scratch"
        ),
        caption(
            pretraining,
            goal,
            "final accuracy from scratch",
            anchor="end",
            dx=-6,
            dy=11,
            size=14,
            colour=colours.ORANGE,
        ),
        Curve([pretraining, pretraining], [low, high], colour=colours.MUTED, dashed=True, tip="pre-training"),
        caption(pretraining, low, "cost of pre-training", anchor="end", dx=-6, dy=-14, size=14),
    ]
    from_step(trace.steps - 1, steps, work.marks[-4:-2])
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
        return Row([name, *from_step(0, steps, cells)])

    now = trace.accuracies[steps]
    rows = [row(f"Run {k + 1}", now[:, k]) for k in range(trace.problem.runs)]
    table = Table(
        Each([f"With {counted(COUNTS[step], 'label')} per class (%); the best is shaded" for step in steps]),
        ["", *METHODS],
        [*rows, row("Mean", now.mean(axis=1))],
        row_headers=True,
    )
    return Scene([chart, table], share=0.62, pace=1)
