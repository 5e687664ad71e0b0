"""The scene of two spikes racing along their axons."""

import numpy as np

from engine.numbers import Floats, Ints, show
from engine.topics.membrane.algorithms.cable import PER_NODE
from engine.topics.membrane.axon import AxonRecording, AxonTrace
from ui.scene import Axis, Box, Chart, Curve, Diagram, Dot, Drawing, Each, Key, Mark, Raster, Scene, colours

from .charts import voltage_axis

_COLOURS = (colours.PURPLE, colours.TEAL)
_WIDTH, _LEFT, _RIGHT = 640, 38, 634
_POINTS = 180
_MAX_SHEATHS = 80


def _profile(axon: AxonRecording, x: Floats, steps: Ints) -> Floats:
    """V at each x. Where compartments crowd, the highest nearby is kept, so that a narrow spike still shows."""
    v = axon.v[steps]
    if len(axon.x) > 2 * len(x):
        return np.maximum.reduceat(v, np.searchsorted(axon.x, x).clip(max=len(axon.x) - 1), axis=1).round(1)
    return np.array([np.interp(x, axon.x, row) for row in v]).round(1)


def _described(axon: AxonRecording) -> str:
    myelin = axon.fibre.myelin
    kind = "no myelin" if not myelin else "myelinated" if myelin == 100 else f"{show(myelin)}% of its myelin"
    return f"{axon.name}: {show(axon.fibre.diameter)} µm, {kind}."


def _tube(name: str, v: Floats, y: float, half: float, colour: str) -> list[Mark]:
    """The inside of an axon, shaded by its voltage."""
    place, shades = (_LEFT, y - half, _RIGHT - _LEFT, 2 * half), (colours.PANEL, colours.ORANGE)
    return [
        Raster(*place, Each(v[:, np.newaxis]), low=-65, high=20, colours=shades, smooth=True),
        Box(*place, colour=colours.MUTED, width=1, radius=3),
        Dot(18, y, 12, fill=colour, label=name, label_colour=colours.PAPER, bold=True, size=16, id=name),
    ]


def _myelin(axon: AxonRecording, steps: Ints, y: float, half: float, length: float) -> list[Mark]:
    """The sheaths, and the nodes of Ranvier if there is room for them."""
    fibre, scale = axon.fibre, (_RIGHT - _LEFT) / length
    nodes = np.flatnonzero(axon.x[::PER_NODE] < length) * PER_NODE
    drawn, thick = len(nodes) <= _MAX_SHEATHS, 1.5 + 5 * (fibre.myelin / 100) ** 0.5
    starts = (axon.x[nodes] * scale if drawn else np.zeros(1)).round(1)
    ends = np.r_[starts[1:], _RIGHT - _LEFT]
    sheaths = "".join(
        f"M{start + 2:g} {side * half:g}q0 {side * thick:g} 2 {side * thick:g}H{end - 4:g}q2 0 2 {-side * thick:g}Z"
        for start, end in zip(starts, ends, strict=True)
        if end - start > 6.5
        for side in (-1, 1)
    )
    marks: list[Mark] = [Drawing(sheaths, _LEFT, y, fill=colours.GOLD)]
    for node, start in zip(nodes, starts, strict=True) if len(nodes) <= _MAX_SHEATHS // 2 else ():
        x, r = _LEFT + start, Each((2 + (axon.v[steps, node] + 50).clip(0, 80) / 24).round(1))
        marks.append(Dot(x, y, r, fill=colours.INK, colour=colours.PAPER, width=1, tip="A node of Ranvier"))
    return marks


def race(trace: AxonTrace, steps: Ints) -> Scene:
    length = trace.problem.length
    x = np.linspace(0, length, _POINTS).round(3)
    thickest = max(axon.fibre.diameter for axon in trace.axons)
    tubes, curves = list[Mark](), list[Mark]()
    for axon, y, colour in zip(trace.axons, (24, 72), _COLOURS, strict=True):
        v, half = _profile(axon, x, steps), round(3 + 8 * (axon.fibre.diameter / thickest) ** 0.5)
        tubes += _tube(axon.name, v, y, half, colour)
        tubes += _myelin(axon, steps, y, half, length) if axon.fibre.myelin else []
        curves.append(Curve(x, Each(v), colour=colour, width=3, dashed=axon.name == "B"))
    keys = [Key("depolarised", colours.ORANGE, "square")]
    if any(axon.fibre.myelin for axon in trace.axons):
        keys += [Key("myelin", colours.GOLD, "square"), Key("node of Ranvier", colours.INK, "circle")]
    across, up = Axis("distance (mm)", (0, length)), voltage_axis((-78, 45))
    names = [Key("A", _COLOURS[0]), Key("B", _COLOURS[1], "dashed")]
    chart = Chart("Membrane potential along each axon", across, up, marks=curves, legend=names)
    diagram = Diagram(" ".join(map(_described, trace.axons)), _WIDTH, 96, tubes, legend=keys)
    return Scene([diagram, chart], arrange="stack", share=0.44, pace=12)
