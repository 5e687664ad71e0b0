"""A network's parameters, layer by layer, beside those that dense layers would need."""

from typing import Any

from engine.numbers import Ints
from engine.topics.convolution.parameter_count import LayerSize, ParameterCountTrace
from ui.scene import Axis, Box, Chart, Diagram, Each, Key, Mark, Row, Scene, Table, Text, colours
from ui.scene.future import from_step


def _shape(layer: LayerSize) -> str:
    channels, side = layer.after
    return f"{channels} × {side} × {side}" if layer.is_convolution else str(channels)


def _stacks(trace: ParameterCountTrace, steps: Ints) -> Diagram:
    """Each layer's maps as a stack of squares, and a dense layer as a column. The sizes only suggest the scale."""
    layers, pitch = trace.layers, 580 / (len(trace.layers) + 1)
    shapes = [layers[0].before, *(layer.after for layer in layers)]
    widest = max(side for _, side in shapes)
    marks: list[Mark] = []
    for k, (channels, side) in enumerate(shapes):
        x, is_dense = (k + 0.5) * pitch, k > 0 and not layers[k - 1].is_convolution
        size = min(70, pitch / 2) * (side / widest) ** 0.5
        w, h, count = (12, 80, 1) if is_dense else (size, size, min(channels, 6))
        for offset in (4 * place - 2 * (count - 1) for place in range(count)):
            left, top = x + offset - w / 2, 54 + offset - h / 2
            marks.append(Box(left, top, w, h, width=1.2, fill=colours.PANEL, colour=colours.MUTED))
        marks[-1].groups = [f"layer{k - 1}"]
        label = str(channels) if is_dense else f"{channels}×{side}×{side}"
        marks.append(Text(x, 118, label, size=min(17, pitch // 6)))
        if k:
            from_step(k - 1, steps, marks[-1], text="?")
            marks.append(Text(k * pitch, 54, "→", size=20))
            if k > 1 and layers[k - 2].is_convolution:
                marks.append(Text(k * pitch, 34, "pool", size=16, colour=colours.MUTED))
    return Diagram("From the image to the classes", 580, 130, marks)


def counts(trace: ParameterCountTrace, steps: Ints) -> Scene:
    layers, own, dense = trace.layers, trace.answer["parameters"], trace.answer["dense_parameters"]
    rows = [
        Row(
            [
                layer.name,
                *from_step(k, steps, [_shape(layer), f"{layer.parameters:,}", f"{layer.if_dense:,}"]),
            ],
            id=f"layer{k}",
        )
        for k, layer in enumerate(layers)
    ]
    rows.append(Row(["Total", "", *from_step(len(layers), steps, [f"{own:,}", f"{dense:,}"])], id="total"))
    table = Table(
        "Layer by layer", ["Layer", "Neurons", "Parameters P", "If dense, D"], rows, row_headers=True
    )
    bar: dict[str, Any] = {"type": "bar", "orientation": "h", "y": [layer.name for layer in layers]}
    solid, hatched = {"color": colours.BLUE}, {"color": colours.ORANGE, "pattern": {"shape": "/"}}
    bars = [
        bar | {"name": "this network", "x": [layer.parameters for layer in layers], "marker": solid},
        bar | {"name": "if dense", "x": [layer.if_dense for layer in layers], "marker": hatched},
    ]
    for each in bars:
        counts = [[count if k <= step else 0 for k, count in enumerate(each["x"])] for step in (-1, *steps)]
        each["so_far"] = {"x": Each(counts[1:], counts[:1])}
    chart = Chart(
        "The effect of weight sharing",
        Axis("Parameters (log scale)", (1, 3 * dense), log=True, options={"dtick": 1 if dense < 1e7 else 2}),
        Axis("Layer", options={"autorange": "reversed"}),
        bars,
        legend=[Key("this network", colours.BLUE, "area"), Key("if dense (hatched)", colours.ORANGE, "area")],
    )
    return Scene([chart, _stacks(trace, steps), table], share=0.42, pace=0.5)
