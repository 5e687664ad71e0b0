"""The digit network: how it learns, what it sees in one digit, and how many parameters it has."""

from dataclasses import replace

import numpy as np

from engine.numbers import Ints
from engine.vision.digit_model import KERNEL_SIZE
from engine.vision.digit_reading import MOST_POINTS, DigitReadingTrace, cell_id
from engine.vision.digit_training import DigitTrainingTrace
from engine.vision.digits import CLASSES, SIDE
from engine.vision.handwriting import PAD
from engine.vision.parameter_count import Layer, ParameterCountTrace
from ui.editors.pixels import pen, picture
from ui.figures.images.digit_sheets import INKED
from ui.figures.shared.curves import growing
from ui.figures.shared.per_frame import worded
from ui.figures.shared.signs import signed
from ui.scene import (
    Axis,
    Box,
    Chart,
    Curve,
    Diagram,
    Each,
    Handle,
    Key,
    Mark,
    Raster,
    Row,
    Scene,
    Table,
    Text,
    colours,
)

_MISTAKES, _MISTAKES_ACROSS = 18, 9
_PAD_SIDE = 216
_LEFT, _WIDTH = 104, 620


def training(trace: DigitTrainingTrace, steps: Ints) -> Scene:
    percent, last = 100 * trace.model.accuracy, max(1, trace.problem.epochs)
    chart = Chart(
        "Held-out digits read correctly",
        Axis("Epoch", (-0.04 * last, 1.12 * last), options={"dtick": 1 if last < 8 else 5}),
        Axis("Accuracy (%)", (0, 104)),
        marks=[
            Curve([0, last], [100 / CLASSES] * 2, colour=colours.MUTED, dashed=True, width=1.5),
            *growing(
                np.arange(trace.steps),
                percent,
                steps,
                colours.BLUE,
                ahead=False,
                tween=True,
                caption_angle=65,
                caption=worded(percent[steps], "{:.1f}%".format),
            ),
        ],
        legend=[Key("guessing", colours.MUTED, "dashed")],
    )
    return Scene([chart, _kernels_and_mistakes(trace, steps)], share=0.42, pace=2)


def _kernels_and_mistakes(trace: DigitTrainingTrace, steps: Ints) -> Diagram:
    model, count = trace.model, trace.problem.filters[0]
    kernels = model.run.snapshots["conv1.W"][steps].reshape(len(steps), count, KERNEL_SIZE, KERNEL_SIZE)
    pitch, style = min(90, 540 / count), signed(kernels)
    marks: list[Mark] = [
        Text(4, 10, "Kernels of the first layer (blue +, orange −)", anchor="start", bold=True)
    ]
    for k in range(count):
        marks += picture(
            4 + k * pitch, 28, (pitch - 10) / KERNEL_SIZE, (KERNEL_SIZE,) * 2, Each(kernels[:, k]), **style
        )
    wrong = [np.flatnonzero(model.guesses[step] != model.held_out.labels) for step in steps]
    heading = [
        f"Misread: {len(found)} of {len(model.held_out)}"
        + (f", first {_MISTAKES} shown" if len(found) > _MISTAKES else "")
        for found in wrong
    ]
    marks.append(Text(4, 138, Each(heading), anchor="start", bold=True))
    for k in range(min(_MISTAKES, max(map(len, wrong)))):
        x, y = 4 + 60 * (k % _MISTAKES_ACROSS), 156 + 86 * (k // _MISTAKES_ACROSS)
        rows, shown = (
            [found[k] if k < len(found) else 0 for found in wrong],
            Each([k < len(found) for found in wrong]),
        )
        captions = [
            f"{model.held_out.labels[row]} as {model.guesses[step, row]}"
            for step, row in zip(steps, rows, strict=True)
        ]
        marks += [
            Raster(
                x,
                y,
                54,
                54,
                Each(model.held_out.images[rows]),
                colours=INKED,
                colour=colours.FAINT,
                width=1,
                shown=shown,
            ),
            Text(x + 27, y + 66, Each(captions), shown=shown),
        ]
    return Diagram("What it has learnt, and what it gets wrong", 548, 330, marks)


def reading(trace: DigitReadingTrace, steps: Ints) -> Scene:
    return Scene([_pad(trace), _feature_maps(trace)], share=0.25, pace=0.5)


def _markers(layer: str, channel: int, x: float, y: float, cell: float, side: int) -> list[Mark]:
    """A dot on each cell, which shows only while the working uses that cell."""
    return [
        Text(
            round(x + (j + 0.5) * cell, 1),
            round(y + (i + 0.5) * cell, 1),
            "•",
            colour=colours.RED,
            size=13,
            groups=[cell_id(layer, channel, i, j)],
            label_when_lit=True,
        )
        for i, j in np.ndindex(side, side)
    ]


def _pad(trace: DigitReadingTrace) -> Diagram:
    image, corner = trace.maps["input"][0], (4, 4)

    marks: list[Mark] = [
        Box(
            *corner,
            _PAD_SIDE,
            _PAD_SIDE,
            id="pad",
            radius=8,
            fill=colours.PANEL,
            colour=colours.MUTED,
            width=1,
        )
    ]
    if trace.label is not None:
        marks.append(
            Raster(
                12,
                12,
                _PAD_SIDE - 16,
                _PAD_SIDE - 16,
                image,
                smooth=True,
                opacity=0.45,
                colours=(colours.PANEL, colours.INK),
            )
        )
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
            radius=7,
            fill=colours.PANEL,
            colour=colours.MUTED,
            width=1,
            label="Clear",
            tip="Clear the pad",
            id="clear",
            handle=Handle("clear"),
        ),
        Text(172, 280, "read as"),
        Text(172, 317, str(trace.digit), size=54, bold=True, colour=colours.BLUE),
    ]
    tool = replace(
        pen("strokes", corner, _PAD_SIDE, PAD, MOST_POINTS),
        on_mark=lambda *_: {"strokes": (), "sample": None},
    )
    return Diagram("Draw a digit", _PAD_SIDE + 8, 346, marks, tools=[tool])


def _feature_maps(trace: DigitReadingTrace) -> Diagram:
    marks: list[Mark] = []
    kernels, y = trace.kernels("conv1")[:, 0], 36.0
    marks.append(Text(_LEFT - 8, 17, "Kernels", anchor="end"))
    for k, kernel in enumerate(kernels):
        x = _LEFT + (k + 0.5) * _WIDTH / len(kernels)
        marks.append(Raster(x - 14, 3, 28, 28, kernel, colour=colours.MUTED, width=1, **signed(kernels)))
    for layer, maps in list(trace.maps.items())[1:]:
        count, side, _ = maps.shape
        pitch = _WIDTH / count
        size = min(pitch - 6, side * {8: 10, 4: 11, 2: 15}[side] * (1.5 if len(trace.maps) == 3 else 1))
        name = "Convolution" if layer.startswith("conv") else "Pooling"
        marks.append(Text(_LEFT - 8, y + size / 2, f"{name} {layer[-1]}", anchor="end"))
        for channel, values in enumerate(maps):
            x = _LEFT + (channel + 0.5) * pitch - size / 2
            marks += [
                Raster(
                    x,
                    y,
                    size,
                    size,
                    values,
                    high=float(maps.max()) or 1,
                    colour=colours.MUTED,
                    width=1,
                    id=f"{layer}:{channel}",
                    pick=f"{layer}:{channel}",
                    tip=f"{name} {layer[-1]}, map {channel + 1}",
                ),
                *_markers(layer, channel, x, y, size / side, side),
            ]
        y += size + 10
    marks.append(Text(_LEFT - 8, y + 22, "Probability", anchor="end"))
    for digit, p in enumerate(trace.probabilities.tolist()):
        x, name = _LEFT + digit * _WIDTH / CLASSES + 3, f"readout:{digit}"
        marks += [
            Box(x, y, 56, 46, fill=colours.PANEL, id=name, pick=name, tip=f"The score of digit {digit}"),
            Box(x, y + 46 * (1 - p), 56, 46 * p, fill=colours.BLUE, opacity=0.55),
            Text(x + 28, y + 14, str(digit), size=20, bold=True),
            Text(x + 28, y + 35, f"{p:.0%}", size=14),
        ]
    return Diagram("Every feature map: click a cell for its sum", _LEFT + _WIDTH, y + 52, marks)


def _shape(layer: Layer) -> str:
    channels, side = layer.after
    return f"{channels} × {side} × {side}" if layer.is_convolution else str(channels)


def _stacks(trace: ParameterCountTrace) -> Diagram:
    """Each layer's maps as a stack of squares, and a dense layer as a column. The sizes only suggest the scale."""
    layers, pitch = trace.layers, 580 / (len(trace.layers) + 1)
    shapes = [layers[0].before, *(layer.after for layer in layers)]
    widest = max(side for _, side in shapes)
    marks: list[Mark] = []
    for k, (channels, side) in enumerate(shapes):
        x, is_dense = (k + 0.5) * pitch, k > 0 and not layers[k - 1].is_convolution
        width, sheets = (
            (12, 1) if is_dense else (min(70, pitch / 2) * (side / widest) ** 0.5, min(channels, 6))
        )
        height = 80 if is_dense else width
        for sheet in range(sheets):
            offset = 4 * (sheet - (sheets - 1) / 2)
            marks.append(
                Box(
                    x + offset - width / 2,
                    54 + offset - height / 2,
                    width,
                    height,
                    width=1.2,
                    fill=colours.PANEL,
                    colour=colours.MUTED,
                    groups=[f"layer{k - 1}"] if sheet == sheets - 1 else None,
                )
            )
        marks.append(Text(x, 118, str(channels) if is_dense else f"{channels}×{side}×{side}", size=14))
        if k:
            marks.append(Text(k * pitch, 54, "→", size=20))
            if k > 1 and layers[k - 2].is_convolution:
                marks.append(Text(k * pitch, 36, "pool", size=13, colour=colours.MUTED))
    return Diagram("From the image to the classes", 580, 130, marks)


def counts(trace: ParameterCountTrace, steps: Ints) -> Scene:
    layers, own, dense = trace.layers, trace.answer["parameters"], trace.answer["dense_parameters"]
    rows = [
        Row([layer.name, _shape(layer), f"{layer.parameters:,}", f"{layer.if_dense:,}"], id=f"layer{k}")
        for k, layer in enumerate(layers)
    ]
    rows.append(Row(["In all", "", f"{own:,}", f"{dense:,}"], id="total"))
    table = Table("Layer by layer", ["Layer", "Units", "Parameters P", "If dense, D"], rows, row_headers=True)
    names = [layer.name for layer in layers]
    bars = [
        {"type": "bar", "orientation": "h", "y": names, "x": values, "name": name, "marker": marker}
        for name, values, marker in (
            ("this network", [layer.parameters for layer in layers], {"color": colours.BLUE}),
            (
                "if dense",
                [layer.if_dense for layer in layers],
                {"color": colours.ORANGE, "pattern": {"shape": "/"}},
            ),
        )
    ]
    chart = Chart(
        "What sharing saves",
        Axis("Parameters (log scale)", (1, 3 * dense), log=True, options={"dtick": 1 if dense < 1e7 else 2}),
        Axis("Layer", options={"autorange": "reversed"}),
        bars,
        legend=[Key("this network", colours.BLUE, "area"), Key("if dense (hatched)", colours.ORANGE, "area")],
    )
    return Scene([chart, _stacks(trace), table], share=0.42, pace=0.5)
