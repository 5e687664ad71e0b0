"""Scenes of losses, with each sample on its loss curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.losses.class_log_loss import CLASSES, ClassLogLoss, ClassTrace
from engine.topics.losses.loss_and_cost import CostTrace
from engine.topics.losses.sample_losses import SampleLosses, SampleTrace
from ui.figures.axes import named_axis
from ui.figures.bars import bar
from ui.figures.plane import xy
from ui.figures.traces import line
from ui.scene import (
    Axis,
    Cell,
    Changes,
    Chart,
    Dot,
    Each,
    Gesture,
    Handle,
    Key,
    Mark,
    Row,
    Scene,
    Segment,
    Table,
    Text,
    Tool,
    colours,
    either,
    numbers,
)
from ui.scene.future import from_step, given, once_answered
from ui.scene.tools import write

_PROBABILITIES = np.linspace(0.002, 0.998, 250)
_PROBABILITY_RANGE = (-0.04, 1.04)


def _dot(x: float, y: float, radius: float, **style: Any) -> Dot:
    return Dot(x, y, radius, fill=colours.PAPER, colour=colours.INK, **style)


def _sample_dot(i: int, x: float, y: float, radius: float, **style: Any) -> Dot:
    return _dot(x, y, radius, groups=[f"sample{i}"], tip=f"Sample {i + 1}", **style)


def _loss_chart(
    trace: CostTrace[Any], x: Floats, slopes: Floats, across: Axis, top: float, steps: Ints
) -> Chart:
    """Each sample on the curve, the tangent at the current one, and at the last step their mean."""
    (left, right), cost, losses = across.range or (0, 1), trace.cost, trace.losses
    current, is_sample, is_cost = np.minimum(steps, len(x) - 1), Each(steps < len(x)), Each(steps == len(x))
    point = np.c_[x, losses][current]
    half = 0.15 * (right - left) * np.c_[np.ones(len(x)), slopes][current]
    tangent = *xy(point - half), *xy(point + half)
    marks: list[Mark] = [
        Segment(*tangent, id="slope", colour=colours.PURPLE, width=2.5, shown=is_sample, tip="Tangent"),
        Segment(
            left, cost, right, cost, id="cost", colour=colours.GREEN, dashed=True, shown=is_cost, tip="Cost"
        ),
        Text((left + right) / 2, cost, f"cost J = {show(cost)}", dy=-17, shown=is_cost),
    ]
    once_answered(steps, marks[0])
    for i, loss in enumerate(losses):
        dot = _sample_dot(i, x[i], loss, 11, id=f"dot{i}", label=str(i + 1), handle=Handle(i, "x"))
        marks.append(from_step(i, steps, dot, y=0))  # until its loss is known, a sample is on the x axis
    return Chart("The loss", across, Axis("L", (-0.07 * top, top)), marks=marks)


def _cost_table(
    trace: CostTrace[Any], columns: Sequence[str], samples: Sequence[Sequence[str | Cell]], steps: Ints
) -> Table:
    *losses, cost = (
        from_step(step, steps, show(value)) for step, value in enumerate([*trace.losses, trace.cost])
    )
    rows = [Row([str(i + 1), *cells, losses[i]], groups=[f"sample{i}"]) for i, cells in enumerate(samples)]
    rows.append(Row(["cost J", *[""] * len(columns), cost], groups=["cost"]))
    return Table("The losses and the cost", ["sample", *columns, "L"], rows, row_headers=True)


def _move_prediction(problem: SampleLosses, gesture: Gesture) -> Changes:
    is_log = problem.loss == "log"
    moved = min(max(gesture.x, 0.01), 0.99) if is_log else round(problem.targets[gesture.key] + gesture.x, 10)
    return write(problem, ["predictions", gesture.key], moved)


def loss_curves(trace: SampleTrace, steps: Ints) -> Scene:
    problem, function = trace.problem, trace.problem.loss_function
    a, y = np.array(problem.predictions), np.array(problem.targets)
    if problem.loss == "log":
        x, grid, across = a, _PROBABILITIES, Axis("prediction ŷ", _PROBABILITY_RANGE)
        usual: dict[float, str] = {0: colours.ORANGE, 1: colours.BLUE}
        targets = {t: usual.get(t, colours.MUTED) for t in sorted({0, 1, *problem.targets})}
        legend = [Key("y = 1", colours.BLUE), Key("y = 0", colours.ORANGE, "dashed")]
        top, steepest = max(3, 1.2 * trace.losses.max()), max(6, 1.2 * abs(trace.derivatives).max())
    else:
        x, limit = a - y, 1.3 * max(abs(a - y).max(), 1e-6 if np.any(a != y) else 1)
        grid, across = limit * np.arange(-100, 101) / 100, Axis("error ŷ − y", (-limit, limit))
        targets, legend = {0: colours.BLUE}, []
        top, steepest = function.terms(limit, 0), 1.4 * function.derivative(grid, 0).max()
    curves, slopes = [], []
    for target, colour in targets.items():
        slope = function.derivative(grid, np.full_like(grid, target))
        if problem.loss == "absolute":
            slope[grid == 0] = np.nan  # the derivative is not continuous there
        dashed, when = colour == colours.ORANGE, f" for y = {show(target)}" * (problem.loss == "log")
        heights = function.terms(grid, np.full_like(grid, target))
        curves.append(line(grid, heights, colour, dashed=dashed, name=f"Loss{when}"))
        slopes.append(line(grid, slope, colour, dashed=dashed, name=f"Derivative{when}"))
    loss = _loss_chart(trace, x, trace.derivatives, across, top, steps)
    loss.traces, loss.legend = curves, [*legend, Key("tangent", colours.PURPLE)]
    loss.tools = [Tool("Move", "Drag a sample sideways.", on_drag=_move_prediction)]
    dots = [from_step(i, steps, _sample_dot(i, x[i], trace.derivatives[i], 6)) for i in range(len(x))]
    derivative = Chart("Its derivative", across, Axis("∂L/∂ŷ", (-steepest, steepest)), slopes, dots)
    samples = [
        [show(a[i]), show(y[i]), from_step(i, steps, show(slope))]
        for i, slope in enumerate(trace.derivatives)
    ]
    return Scene(
        [loss, derivative, _cost_table(trace, ["ŷ", "y", "∂L/∂ŷ"], samples, steps)], share=0.54, pace=0.8
    )


def _move_bar(problem: ClassLogLoss, gesture: Gesture) -> Changes:
    return {"probabilities": problem.with_probability(gesture.key[0], gesture.key[1], gesture.y)}


def _move_true_class(problem: ClassLogLoss, gesture: Gesture) -> Changes:
    return {"probabilities": problem.with_probability(gesture.key, problem.targets[gesture.key], gesture.x)}


def class_losses(trace: ClassTrace, steps: Ints) -> Scene:
    problem = trace.problem
    a, true = np.array(problem.probabilities), np.array(problem.targets)
    samples, current, names = np.arange(len(a)), np.minimum(steps, len(a) - 1), list(CLASSES[: a.shape[1]])
    bars: list[Mark] = []
    for k, name in enumerate(names):
        is_true, heights = true[current] == k, a[current, k]
        fill = either(is_true, colours.BLUE, colours.FAINT)
        bars.append(bar(k, Each(heights), fill=fill, width=0, tip=f"Class {name}"))
        bars.append(Text(k, Each(heights), numbers(heights), dy=-18, bold=Each(is_true)))
        for i in range(len(a)):
            handle = Handle([i, k], "y")
            bars.append(_dot(k, a[i, k], 7, shown=Each(current == i), handle=handle, tip=f"Class {name}"))
    bars.append(Text(Each(true[current]), 1.2, "true class", colour=colours.BLUE, bold=True))

    shares = Chart(
        Each([f"Sample {i + 1}" for i in current.tolist()]),
        named_axis("class", names),
        Axis("probability ŷ", (0, 1.3), options={"tickvals": [0, 0.5, 1]}),
        marks=bars,
        tools=[Tool("Move", "Drag the top of a bar.", on_drag=_move_bar)],
    )
    given(shares)
    top, across = max(3, 1.2 * trace.losses.max()), Axis("ŷ of the true class", _PROBABILITY_RANGE)
    curve = problem.loss_function.terms(_PROBABILITIES, np.ones_like(_PROBABILITIES))
    loss = _loss_chart(trace, a[samples, true], trace.derivatives[samples, true], across, top, steps)
    loss.traces = [line(_PROBABILITIES, curve, colours.BLUE, name="Loss")]
    loss.tools = [Tool("Move", "Drag a sample.", on_drag=_move_true_class)]
    table = _cost_table(
        trace, ["true", "its ŷ"], [[names[k], show(a[i, k])] for i, k in enumerate(true)], steps
    )
    return Scene([shares, loss, table], arrange="row", share=0.33, pace=0.8)
