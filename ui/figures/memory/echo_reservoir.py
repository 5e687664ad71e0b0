"""Scenes of a reservoir on its own: its eigenvalues, its forgetting and its memory."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Ints, show
from engine.sequences.echo_memory import EchoMemoryTrace
from engine.sequences.echo_property import FORGOTTEN, EchoPropertyTrace
from engine.sequences.reservoir import Complexes, Reservoir
from ui.scene import (
    Axis,
    Box,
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

_SMALLEST_GAP = 1e-16
_RECALLS_SHOWN = 30
_RADIUS = Tool(
    "Radius",
    "Drag the diamond to set the spectral radius.",
    on_drag=lambda _, gesture: {"radius": round(min(abs(gesture.x), 5), 2)},
)


def still_line(xs: ArrayLike, ys: ArrayLike, colour: str, width: float = 2) -> dict[str, Any]:
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "x": xs, "y": ys, "line": line, "hoverinfo": "x+y"}


def eigenvalue_chart(reservoir: Reservoir, radius: float) -> Chart:
    def cloud(values: Complexes, colour: str, symbol: str = "circle") -> dict[str, Any]:
        marker = {
            "color": colour,
            "size": 7 if len(values) <= 100 and symbol == "circle" else 4,
            "symbol": symbol,
        }
        place = {"x": values.real, "y": values.imag}
        return {"type": "scatter", "mode": "markers", **place, "marker": marker, "hoverinfo": "x+y"}

    values, circle = reservoir.eigenvalues, np.exp(2j * np.pi * np.linspace(0, 1, 73))
    outside = abs(values) > 1 + 1e-9
    traces = [still_line(circle.real, circle.imag, colours.INK, 1.5), cloud(values[~outside], colours.TEAL)]
    legend = [Key("unit circle", colours.INK), Key("inside", colours.TEAL, "circle")]
    if outside.any():
        traces.append(cloud(values[outside], colours.RED))
        legend.append(Key("outside", colours.RED, "circle"))
    if reservoir.leak < 1:
        traces.append(cloud(reservoir.leaky_eigenvalues, colours.PURPLE, "square"))
        legend.append(Key("of (1 − α)I + αW", colours.PURPLE, "square"))
    marks = [
        Curve(radius * circle.real, radius * circle.imag, colour=colours.MUTED, dashed=True, width=1),
        Dot(
            radius,
            0,
            8,
            shape="diamond",
            fill=colours.INK,
            id="radius",
            handle=Handle("radius", "x"),
            tip="Spectral radius",
        ),
    ]
    span = (-1.25 * max(1, radius), 1.25 * max(1, radius))
    axes = Axis("real part", span), Axis("imaginary part", span)
    title = f"Eigenvalues of W: radius {show(radius)}"
    return Chart(title, *axes, traces, marks, equal=True, legend=legend, tools=[_RADIUS])


def two_starts(trace: EchoPropertyTrace, steps: Ints) -> Scene:
    times, upto = np.arange(trace.steps), Each(steps + 1)
    across = Axis("time t", (-0.01 * trace.steps, 1.01 * trace.steps), options={"zeroline": False})
    marks: list[Mark] = []
    for run, colour in enumerate((colours.BLUE, colours.ORANGE)):
        unit = trace.runs[run, :, 0]
        marks += [
            Curve(times, unit, upto=upto, colour=colour, width=4 - 2 * run),
            Dot(Each(steps), Each(unit[steps]), 7 - 3 * run, fill=colour, id=f"run{run}"),
        ]
    whole = [still_line(times, run[:, 0], colours.FAINT, 1) for run in trace.runs]
    legend = [Key("run A", colours.BLUE), Key("run B", colours.ORANGE)]
    units = Chart(
        "Unit 1, from two starts", across, Axis("state", (-1.15, 1.15)), whole, marks, legend=legend
    )

    gaps, small = np.maximum(trace.gaps, _SMALLEST_GAP), FORGOTTEN * trace.gaps[0]
    marks = [
        Segment(0, small, trace.steps, small, colour=colours.MUTED, dashed=True, width=1),
        Curve(times, gaps, upto=upto, colour=colours.PURPLE, width=3),
        Dot(Each(steps), Each(gaps[steps]), 5, fill=colours.PURPLE, id="gap"),
    ]
    gap = Chart(
        "Gap between the two states",
        across,
        Axis("gap d", (min(gaps.min(), small) / 5, 5 * gaps.max()), log=True),
        [still_line(times, gaps, colours.FAINT, 1)],
        marks,
        legend=[Key("a thousandth of the first", colours.MUTED, "dashed")],
    )
    return Scene([eigenvalue_chart(trace.reservoir, trace.problem.radius), units, gap], share=0.38, pace=6)


def memory_curve(trace: EchoMemoryTrace, steps: Ints) -> Scene:
    delays, now = np.arange(1, trace.steps + 1), trace.memory[steps]
    bars = {
        "type": "bar",
        "x": delays,
        "y": trace.memory,
        "marker": {"color": colours.TEAL},
        "hoverinfo": "x+y",
    }
    anchor = Each(["start" if step < 0.8 * trace.steps else "end" for step in steps.tolist()])
    marks = [
        Box(Each(steps + 0.6), 0, 0.8, Each(now), fill=colours.PURPLE, id="delay"),
        Text(Each(steps + 1), Each(now), numbers(now.round(3)), dy=-12, bold=True, anchor=anchor),
    ]
    across = Axis("delay k", (0.3, trace.steps + 0.7), options={"dtick": 1} if trace.steps < 10 else {})
    curve = Chart("The memory curve", across, Axis("squared correlation m", (0, 1.2)), [bars], marks)

    times = np.arange(1, _RECALLS_SHOWN + 1)
    wanted, recalled = (part[:_RECALLS_SHOWN, steps].T.round(3) for part in (trace.wanted, trace.recalled))
    recall = Chart(
        Each([f"Recall at delay {step + 1}" for step in steps.tolist()]),
        Axis("held-out time", (0.5, _RECALLS_SHOWN + 0.5)),
        Axis("value", (-1.4, 1.4)),
        marks=[
            Curve(times, Each(wanted), colour=colours.MUTED, width=4, opacity=0.6),
            Curve(times, Each(recalled), colour=colours.PURPLE),
        ],
        legend=[Key("past input x", colours.MUTED), Key("readout y", colours.PURPLE)],
    )
    return Scene([curve, recall], arrange="row", pace=3)
