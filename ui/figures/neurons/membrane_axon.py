"""The scene of two spikes racing along their axons."""

import numpy as np

from engine.biology.axon import AxonTrace, Lane
from engine.biology.fibres import PER_NODE
from engine.numbers import Floats, Ints, show
from ui.figures.neurons.membrane_charts import voltage_axis
from ui.scene import (
    Axis,
    Box,
    Chart,
    Curve,
    Diagram,
    Dot,
    Drawing,
    Each,
    Key,
    Mark,
    Raster,
    Scene,
    Text,
    colours,
)

_COLOURS = (colours.PURPLE, colours.TEAL)
_WIDTH, _LEFT, _RIGHT = 1000, 58, 990
_POINTS = 180
_MOST_SHEATHS = 80


def _profile(lane: Lane, x: Floats, steps: Ints) -> Floats:
    """V at each x. Where compartments crowd, the highest nearby is kept, so that a narrow spike still shows."""
    v = lane.v[steps]
    if len(lane.x) > 2 * len(x):
        return np.maximum.reduceat(v, np.searchsorted(lane.x, x).clip(max=len(lane.x) - 1), axis=1).round(1)
    return np.array([np.interp(x, lane.x, row) for row in v]).round(1)


def _tube(
    lane: Lane, v: Floats, steps: Ints, y: float, half: float, length: float, colour: str
) -> list[Mark]:
    fibre, scale = lane.fibre, (_RIGHT - _LEFT) / length
    kind = (
        "bare"
        if not fibre.myelin
        else "myelinated"
        if fibre.myelin == 100
        else f"{show(fibre.myelin)}% of its myelin"
    )
    place = (_LEFT, y - half, _RIGHT - _LEFT, 2 * half)
    marks: list[Mark] = [
        Raster(
            *place,
            Each(v[:, np.newaxis]),
            low=-65,
            high=20,
            colours=(colours.PANEL, colours.ORANGE),
            smooth=True,
        ),
        Box(*place, colour=colours.MUTED, width=1.5, radius=3),
        Dot(
            24,
            y,
            17,
            fill=colour,
            label=lane.name,
            label_colour=colours.PAPER,
            bold=True,
            size=19,
            id=lane.name,
        ),
        Text(
            _LEFT,
            y - 36,
            f"{show(fibre.diameter)} µm, {kind}",
            anchor="start",
            size=17,
            bold=True,
            colour=colour,
        ),
    ]
    if not fibre.myelin:
        return marks
    nodes = np.flatnonzero(lane.x[::PER_NODE] < length) * PER_NODE
    drawn, thick = len(nodes) <= _MOST_SHEATHS, 2 + 7 * (fibre.myelin / 100) ** 0.5
    starts = (lane.x[nodes] * scale if drawn else np.zeros(1)).round(1)
    ends = np.r_[starts[1:], _RIGHT - _LEFT]
    sheaths = "".join(
        f"M{start + 3:g} {side * half:g}q0 {side * thick:g} 3 {side * thick:g}H{end - 6:g}q3 0 3 {-side * thick:g}Z"
        for start, end in zip(starts, ends, strict=True)
        if end - start > 10
        for side in (-1, 1)
    )
    marks.append(Drawing(sheaths, _LEFT, y, fill=colours.GOLD))
    for node, start in zip(nodes, starts, strict=True) if len(nodes) <= _MOST_SHEATHS // 2 else ():
        glow = (3 + (lane.v[steps, node] + 50).clip(0, 80) / 16).round()
        marks.append(
            Dot(
                _LEFT + start,
                y,
                Each(glow),
                fill=colours.INK,
                colour=colours.PAPER,
                width=1,
                tip="A node of Ranvier",
            )
        )
    return marks


def race(trace: AxonTrace, steps: Ints) -> Scene:
    length = trace.problem.length
    x = np.linspace(0, length, _POINTS).round(3)
    thickest = max(lane.fibre.diameter for lane in trace.lanes)
    tubes, curves = list[Mark](), list[Mark]()
    for lane, y, colour in zip(trace.lanes, (50, 132), _COLOURS, strict=True):
        v, half = _profile(lane, x, steps), round(4 + 11 * (lane.fibre.diameter / thickest) ** 0.5)
        tubes += _tube(lane, v, steps, y, half, length, colour)
        curves.append(Curve(x, Each(v), colour=colour, width=3, dashed=lane.name == "B"))
    keys = [Key("depolarised", colours.ORANGE, "square")]
    if any(lane.fibre.myelin for lane in trace.lanes):
        keys += [Key("myelin", colours.GOLD, "square"), Key("node of Ranvier", colours.INK, "circle")]
    chart = Chart(
        "Voltage along each axon",
        Axis("distance (mm)", (0, length)),
        voltage_axis((-78, 45)),
        [],
        curves,
        legend=[Key("A", _COLOURS[0]), Key("B", _COLOURS[1], "dashed")],
    )
    return Scene(
        [Diagram("The race", _WIDTH, 162, tubes, legend=keys), chart], arrange="stack", share=0.48, pace=12
    )
