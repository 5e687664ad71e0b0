"""What the digit network sees in one digit: the pad, each layer's maps, and the probabilities."""

from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from engine.data.digits import CLASSES, SIDE
from engine.data.handwriting import PAD
from engine.numbers import Ints
from engine.topics.convolution.digit_reading import MAX_POINTS, DigitReadingTrace, cell_id, map_name
from ui.editors.digit_sheets import INKED
from ui.editors.pixels import pen, picture
from ui.figures.signs import signed
from ui.scene import Box, Curve, Diagram, Handle, Mark, Raster, Scene, Text, Tool, colours
from ui.scene.future import from_step

_PAD_SIDE, _WIDTH, _HEIGHT, _SCORES_HEIGHT = 216, 372, 346, 84
_BORDER: dict[str, Any] = {"colour": colours.MUTED, "width": 1}
_INSPECT = Tool("Inspect", "Click a cell for its working.")


def reading(trace: DigitReadingTrace, steps: Ints) -> Scene:
    panels = [_pad(trace, steps), _first_layer(trace), _later_layers(trace, steps)]
    layers = [name for name in trace.maps if name != "input"]  # a step for each, and then the scores
    for mark in (mark for panel in panels for mark in panel.marks):
        if isinstance(mark, Raster) and mark.id:
            from_step(layers.index(mark.id.partition(":")[0]), steps, mark, upto=0)
    return Scene(panels, arrange="row", share=0.23, pace=0.5)


def _markers(layer: str, channel: int, x: float, y: float, cell: float, side: int) -> list[Mark]:
    """A dot on each cell, which shows only while the working uses that cell."""
    dot = partial(Text, colour=colours.RED, size=min(12, round(0.8 * cell)), label_when_highlighted=True)
    across, down = ((start + (np.arange(side) + 0.5) * cell).round(1).tolist() for start in (x, y))
    return [
        dot(across[j], down[i], "●", groups=[cell_id(layer, channel, i, j)])
        for i, j in np.ndindex(side, side)
    ]


def _pad(trace: DigitReadingTrace, steps: Ints) -> Diagram:
    image, corner, inner = trace.maps["input"][0], (4, 4), _PAD_SIDE - 16
    box: dict[str, Any] = {"radius": 8, "fill": colours.PANEL, **_BORDER}
    marks: list[Mark] = [Box(*corner, _PAD_SIDE, _PAD_SIDE, id="pad", **box)]
    if trace.label is not None:
        shades = (colours.PANEL, colours.INK)
        marks.append(Raster(12, 12, inner, inner, image, smooth=True, opacity=0.45, colours=shades))
    for stroke in trace.problem.strokes:
        points = np.array([*stroke, stroke[-1]]) * _PAD_SIDE / PAD + corner
        marks.append(Curve(points[:, 0], points[:, 1], colour=colours.BLUE, width=11))
    marks += [
        *picture(4, 230, 14, (SIDE, SIDE), image, colours=INKED),
        *_markers("input", 0, 4, 230, 14, SIDE),
        Box(
            126,
            230,
            94,
            32,
            label="Clear",
            tip="Clear the drawing",
            id="clear",
            handle=Handle("clear"),
            **box,
        ),
        Text(172, 280, "no digit" if trace.is_empty else "prediction"),
        Text(172, 317, "–" if trace.is_empty else str(trace.digit), size=54, bold=True, colour=colours.BLUE),
    ]
    from_step(trace.steps - 1, steps, marks[-1], text="?")
    tool = pen("strokes", corner, _PAD_SIDE, PAD, MAX_POINTS)
    tool = replace(tool, on_mark=lambda *_: {"strokes": (), "sample": None})  # the only handle is Clear
    return Diagram("Your digit", _PAD_SIDE + 8, _HEIGHT, marks, tools=[tool])


def _map(trace: DigitReadingTrace, layer: str, channel: int, x: float, y: float, size: float) -> list[Mark]:
    maps, name = trace.maps[layer], f"{layer}:{channel}"
    tip = map_name(layer, channel)
    high, side = float(maps.max()) or 1, maps.shape[-1]
    return [
        Raster(x, y, size, size, maps[channel], high=high, id=name, pick=name, tip=tip, **_BORDER),
        *_markers(layer, channel, x, y, size / side, side),
    ]


def _tiles(count: int, shape: tuple[float, float], height: float) -> tuple[float, list[tuple[float, float]]]:
    """The scale and the corners of `count` tiles of that shape, in the grid that shows them largest."""
    w, h = shape
    scale, across = max(
        (min(_WIDTH / (across * w), height / (ceil(count / across) * h), 1.2), across)
        for across in range(1, count + 1)
    )
    left = (_WIDTH - across * w * scale) / 2 + 5
    return scale, [(left + k % across * w * scale, 6 + k // across * h * scale) for k in range(count)]


def _first_layer(trace: DigitReadingTrace) -> Diagram:
    """Each map has its kernel and its pooled form under it."""
    kernels, marks = trace.model.kernels("conv1")[:, 0], list[Mark]()
    scale, corners = _tiles(len(kernels), (120, 172), _HEIGHT)
    for k, (x, y) in enumerate(corners):
        under, side = y + 108 * scale, 42 * scale
        marks += [
            *_map(trace, "conv1", k, x, y, 104 * scale),
            Raster(x, under, side, side, kernels[k], tip=f"Kernel {k + 1}", **_BORDER, **signed(kernels)),
            *_map(trace, "pool1", k, x + 56 * scale, under, 48 * scale),
        ]
    return Diagram("Layer 1: feature maps, kernels, pooled maps", _WIDTH, _HEIGHT, marks, tools=[_INSPECT])


def _later_layers(trace: DigitReadingTrace, steps: Ints) -> Diagram:
    if "conv2" not in trace.maps:
        return Diagram("The output layer", _WIDTH, _SCORES_HEIGHT, _scores(trace, 0, steps))
    top, marks = _HEIGHT - _SCORES_HEIGHT, list[Mark]()
    scale, corners = _tiles(len(trace.maps["conv2"]), (116, 64), top)
    for k, (x, y) in enumerate(corners):
        marks += _map(trace, "conv2", k, x, y, 56 * scale)
        marks += _map(trace, "pool2", k, x + 60 * scale, y + 10 * scale, 36 * scale)
    marks += _scores(trace, top, steps)
    return Diagram("Layer 2: feature maps and pooled maps", _WIDTH, _HEIGHT, marks, tools=[_INSPECT])


def _scores(trace: DigitReadingTrace, top: float, steps: Ints) -> list[Mark]:
    title = "No digit, so no probabilities are shown" if trace.is_empty else "Each digit’s probability (%)"
    marks: list[Mark] = [Text(6, top + 14, title, anchor="start")]
    pitch, y, height = (_WIDTH - 8) / CLASSES, top + 29, 50
    has_digit = not trace.is_empty
    for digit, p in enumerate(trace.probabilities.tolist()):
        x, w, name = 6 + digit * pitch, pitch - 4, f"readout:{digit}"
        marks += [
            Box(x, y, w, height, fill=colours.PANEL, id=name, pick=name, tip=f"The score of digit {digit}"),
            Box(x, y + height * (1 - p), w, height * p, fill=colours.BLUE, opacity=0.55, shown=has_digit),
            Text(x + w / 2, y + 15, str(digit), size=20, bold=True),
            Text(x + w / 2, y + 38, "–" if trace.is_empty else f"{100 * p:.0f}"),
        ]
        from_step(trace.steps - 1, steps, [marks[-3], marks[-1]])
    return marks
