"""Scenes of a reservoir on its own: its eigenvalues, its forgetting and its memory."""

from typing import Any

import numpy as np

from engine.numbers import Ints, show
from engine.topics.echo_state.fading import FORGOTTEN, EchoPropertyTrace
from engine.topics.echo_state.memory import EchoMemoryTrace
from engine.topics.echo_state.reservoir import Complexes, Reservoir
from ui.figures.axes import counting_axis, log_axis, whole_ticks
from ui.figures.bars import bar, bars_so_far
from ui.figures.curves import growing
from ui.figures.recurrent import UNIT_CIRCLE, complex_plane
from ui.figures.traces import bars, line, markers
from ui.scene import (
    Axis,
    Chart,
    Curve,
    Dot,
    Each,
    Handle,
    Key,
    Mark,
    Scene,
    Segment,
    Text,
    Tool,
    colours,
    numbers,
)
from ui.scene.future import from_step

_SMALLEST_GAP = 1e-16
_RECALLS_SHOWN = 30
_RADIUS = Tool(
    "Radius",
    "Drag the diamond to set the spectral radius.",
    on_drag=lambda _, gesture: {"radius": round(min(abs(gesture.x), 5), 2)},
)


def eigenvalue_chart(reservoir: Reservoir, radius: float) -> Chart:
    def cloud(values: Complexes, colour: str, symbol: str = "circle") -> dict[str, Any]:
        size = 7 if len(values) <= 100 and symbol == "circle" else 4
        return markers(values.real, values.imag, colour, size=size, symbol=symbol)

    values, circle = reservoir.eigenvalues, UNIT_CIRCLE
    outside = abs(values) > 1 + 1e-9
    traces = [line(circle.real, circle.imag, colours.INK, 1.5), cloud(values[~outside], colours.TEAL)]
    legend = [Key("unit circle", colours.INK), Key("inside", colours.TEAL, "circle")]
    if outside.any():
        traces.append(cloud(values[outside], colours.RED))
        legend.append(Key("outside", colours.RED, "circle"))
    if reservoir.leak < 1:
        traces.append(cloud(reservoir.leaky_eigenvalues, colours.PURPLE, "square"))
        legend.append(Key("of (1 − ℓ)I + ℓW", colours.PURPLE, "square"))
    ring = Curve(radius * circle.real, radius * circle.imag, colour=colours.MUTED, dashed=True, width=1)
    dot = Dot(radius, 0, 8, shape="diamond", fill=colours.INK, id="radius", handle=Handle("radius", "x"))
    ring.tip, dot.tip = "circle of radius ρ", "Spectral radius"
    title = f"Eigenvalues of W: ρ = {show(radius)}"
    return complex_plane(
        title, max(1, radius), traces=traces, marks=[ring, dot], legend=legend, tools=[_RADIUS]
    )


def two_starts(trace: EchoPropertyTrace, steps: Ints) -> Scene:
    times, across = np.arange(trace.steps), counting_axis("time t", trace.steps - 1)
    marks: list[Mark] = []
    for run, colour in enumerate((colours.BLUE, colours.ORANGE)):
        unit = trace.runs[run, :, 0]
        marks += growing(times, unit, steps, colour, width=4 - 2 * run, r=7 - 3 * run, id=f"run{run}")
    legend = [Key("run A", colours.BLUE), Key("run B", colours.ORANGE)]
    units = Chart(
        "Unit 1, from two initial states", across, Axis("state", (-1.15, 1.15)), marks=marks, legend=legend
    )

    gaps, small = np.maximum(trace.gaps, _SMALLEST_GAP), FORGOTTEN * trace.gaps[0]
    marks = [
        Segment(0, small, trace.steps - 1, small, colour=colours.MUTED, dashed=True, width=1),
        *growing(times, gaps, steps, colours.PURPLE, id="gap"),
    ]
    gap = Chart(
        "Distance between the two states",
        across,
        log_axis("distance d", min(gaps.min(), small) / 5, 5 * gaps.max(), ticks=4),
        marks=marks,
        legend=[Key("distance", colours.PURPLE), Key("0.001 × initial distance", colours.MUTED, "dashed")],
    )
    return Scene([eigenvalue_chart(trace.reservoir, trace.problem.radius), units, gap], share=0.38, pace=6)


def memory_curve(trace: EchoMemoryTrace, steps: Ints) -> Scene:
    delays, now = np.arange(1, trace.steps + 1), trace.memory[steps]
    capacities = bars(delays, trace.memory, colours.TEAL) | {"name": "m", "ahead": True}
    anchor = Each(["start" if step < 0.8 * trace.steps else "end" for step in steps.tolist()])
    marks = [
        bar(steps + 1, Each(now), 0.8, fill=colours.PURPLE, id="delay", tip="this delay"),
        Text(Each(steps + 1), Each(now), numbers(now.round(3)), dy=-12, bold=True, anchor=anchor),
    ]
    marks = [
        bars_so_far(delays, trace.memory, steps, 0.8, fill=colours.TEAL, tip="m"),
        *from_step(0, steps, marks),
    ]
    across = Axis("delay k", (0.3, trace.steps + 0.7), options=whole_ticks(trace.steps - 1))
    curve = Chart("The memory curve", across, Axis("squared correlation m", (0, 1.2)), [capacities], marks)

    times = np.arange(1, _RECALLS_SHOWN + 1)
    targets, recalled = (part[:_RECALLS_SHOWN, steps].T.round(3) for part in (trace.targets, trace.recalled))
    recall = Chart(
        Each([f"Recall at delay {step + 1}" for step in steps.tolist()]),
        Axis("time in the test set", (0.5, _RECALLS_SHOWN + 0.5)),
        Axis("value", (-1.4, 1.4)),
        marks=[
            Curve(times, Each(targets), colour=colours.MUTED, width=4, opacity=0.6),
            from_step(0, steps, Curve(times, Each(recalled), colour=colours.PURPLE)),
        ],
        legend=[Key("past input x", colours.MUTED), Key("readout ŷ", colours.PURPLE)],
    )
    return Scene([curve, recall], arrange="row", pace=3)
