"""Gradients on a log axis: through powers of a matrix, and through trained cells."""

from functools import partial
from typing import Any

import numpy as np

from engine.networks.recurrent_layers import CellName
from engine.numbers import Floats, Ints, show
from engine.topics.rnn.gradient_through_time import VanishingTrace
from engine.topics.rnn.memory_race import CELLS, MemoryTrace
from ui.figures.axes import counting_axis, log_axis
from ui.figures.curves import growing, moving_dot, up_to
from ui.figures.recurrent import UNIT_CIRCLE, chance_level, complex_plane
from ui.scene import Axis, Box, Chart, Curve, Dot, Each, Handle, Key, Mark, Scene, Segment, Tool, colours
from ui.scene.future import from_step
from ui.scene.marks import Shape

_SMALLEST, _LARGEST = 1e-30, 1e30
_STYLES: dict[CellName, tuple[str, Shape]] = {
    "elman": (colours.ORANGE, "square"),
    "gru": (colours.GREEN, "diamond"),
    "lstm": (colours.BLUE, "circle"),
}
_DRAG = Tool(
    "Move",
    "Drag the dot to change w.",
    on_drag=lambda problem, gesture: {"weights": [[round(gesture.x / problem.slope, 2)]]},
)


def _drawable(values: Floats) -> Floats:
    """A log axis has no 0, so values past its limits are moved to just outside them."""
    return np.clip(values, _SMALLEST / 100, _LARGEST * 100)


def _log_axis(title: str, values: Floats) -> Axis:
    low, high = np.clip([values.min() / 3, values.max() * 3], _SMALLEST, _LARGEST).tolist()
    return log_axis(title, low, max(high, 10 * low))


def _eigenvalues(trace: VanishingTrace, colour: str) -> Chart:
    is_single = len(trace.eigenvalues) == 1
    disc = Curve(
        UNIT_CIRCLE.real, UNIT_CIRCLE.imag, colour=colours.MUTED, fill=colours.BLUE_WASH, opacity=0.6
    )
    marks: list[Mark] = [disc]
    for k, value in enumerate(trace.eigenvalues.tolist()):
        dot = Dot(value.real, value.imag, 9, id=f"eigenvalue{k}", fill=colour, colour=colours.PAPER, size=15)
        dot.caption, dot.caption_angle = f"|λ| = {show(abs(value), 3)}", 90 if k % 2 else 270
        dot.tip, dot.handle = "eigenvalue", Handle("w", drag="x") if is_single else None
        marks.append(dot)
    title = "Eigenvalues of W" if trace.problem.slope == 1 else "Eigenvalues of f′W"
    legend, tools = [Key("|λ| < 1", colours.BLUE_WASH, "area")], [_DRAG] if is_single else []
    return complex_plane(title, max(1.1, trace.radius), marks=marks, legend=legend, tools=tools)


def powers(trace: VanishingTrace, steps: Ints) -> Scene:
    back, lengths = np.arange(trace.steps), _drawable(trace.lengths)
    colour = {"vanishes": colours.BLUE, "explodes": colours.ORANGE, "balanced": colours.GREEN}[trace.verdict]
    marks: list[Mark] = []
    legend = [Key("gradient" if trace.problem.clip is None else "before clipping", colour)]
    if len(trace.eigenvalues) > 1:
        marks.append(
            up_to(steps, Curve(back, _drawable(trace.trend), colour=colours.INK, dashed=True, width=1.5))
        )
        legend.append(Key("proportional to ρᵏ", colours.INK, "dashed"))
    if trace.problem.clip is not None:
        clipped = _drawable(trace.clipped)
        marks.append(up_to(steps, Curve(back, clipped, colour=colours.PURPLE, width=3, dashed=True)))
        marks.append(moving_dot(back, clipped, steps, colours.PURPLE, id="clipped", shape="square"))
        legend.append(Key("after clipping", colours.PURPLE, "dashed"))
    *curves, dot = growing(back, lengths, steps, colour, width=4, r=8, id="now")
    marks = [*curves, *marks, dot]
    chart = Chart(
        "The gradient during backpropagation through time",
        counting_axis("k, time steps back", back[-1]),
        _log_axis("length (log scale)", lengths),
        marks=marks,
        legend=legend,
    )
    return Scene([chart, _eigenvalues(trace, colour)], share=0.62, pace=10)


def memory(trace: MemoryTrace, steps: Ints) -> Scene:
    lengths = np.array(trace.problem.lengths)
    now, ends = lengths[steps], (lengths[0] - 2, lengths[-1] + 2)
    scores: list[Mark] = [
        *chance_level(*ends, 25, ends[0], anchor="start", dx=6, size=14),
        Segment(Each(now), 0, Each(now), 106, colour=colours.GOLD, width=3, tween=True, tip="this length"),
    ]
    curves = {cell: [_drawable(trace.gradients(cell, step)) for step in steps.tolist()] for cell in CELLS}
    y = _log_axis("mean ‖∂L/∂x‖ (log scale)", np.concatenate([r for each in curves.values() for r in each]))
    assert y.range
    low, high = y.range
    gradients: list[Mark] = [
        Box(0.5, low, Each(now // 3), high - low, fill=colours.PURPLE_WASH, colour=colours.NONE, opacity=0.6)
    ]
    for size, (cell, (colour, shape)) in zip((7, 9, 5), _STYLES.items(), strict=True):
        percent = 100 * trace.accuracy(cell)
        style: dict[str, Any] = {"colour": colour, "width": 3, "dashed": cell == "gru"}
        scores.append(up_to(now, Curve(lengths, percent, **style)))
        dot = partial(Dot, shape=shape, fill=colour, colour=colours.PAPER)
        for step, (length, score) in enumerate(zip(lengths.tolist(), percent.round(1).tolist(), strict=True)):
            scores.append(from_step(step, steps, dot(length, score, size, tip=f"{CELLS[cell]}: {score:g}%")))
        gradients.append(Curve(Each([np.arange(1, n + 1) for n in now]), Each(curves[cell]), **style))
        gradients.append(dot(1, Each([curve[0] for curve in curves[cell]]), 7))
    legend = [Key(CELLS[cell], colour, shape) for cell, (colour, shape) in _STYLES.items()]
    panels = [
        Chart(
            "Accuracy on test sequences",
            Axis("sequence length", ends, options={"tickvals": lengths.tolist()}),
            Axis("accuracy (%)", (0, 106)),
            marks=scores,
            legend=legend,
        ),
        Chart(
            f"The gradient at each letter, {trace.problem.gradient} training",
            Axis("position in the sequence", (0, lengths[-1] + 1)),
            y,
            marks=from_step(0, steps, gradients),
            legend=[Key("positions of the capital letter", colours.PURPLE_WASH, "area")],
        ),
    ]
    return Scene(panels, share=0.45, pace=0.8)
