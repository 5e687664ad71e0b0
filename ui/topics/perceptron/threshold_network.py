"""The diagram of a small network of threshold units: two inputs, at most one hidden layer and one output."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import subscript
from ui.figures.network_diagram import NetworkDiagram
from ui.figures.per_frame import per_frame
from ui.scene import Box, Diagram, Each, colours, either
from ui.scene.future import given, held_back

UNIT_COLOURS = (colours.PURPLE, colours.GREEN, colours.RED, colours.TEAL)
MAX_LABELLED_UNITS = 2  # with more hidden units, there is no room for their weights
_WEIGHT_SIZE = 22  # the panel shrinks the diagram to about four fifths


@dataclass(frozen=True)
class Unit:
    name: str
    value: Each
    firing: ArrayLike  # for each frame
    weights: Sequence[str | Each] = ()
    bias: str | Each = ""
    colour: str = colours.INK


def network(inputs: Sequence[str | Each], hidden: Sequence[Unit], output: Unit, known: Each) -> Diagram:
    """Hidden unit j has the id `unit<j>`, and the output unit has the id `output`.

    `known` says when the units' outputs have been worked out.
    """
    layers = [hidden, [output]] if hidden else [[output]]
    has_room = len(hidden) <= MAX_LABELLED_UNITS and all(unit.weights for unit in hidden)
    net = NetworkDiagram(
        [len(inputs), *map(len, layers)], 370 if has_room else 310, max(380, 22 + 42 * len(hidden))
    )
    net.font_size, net.unit_width = 22 if has_room else 18 if len(hidden) <= 6 else 16, 58
    if has_room:
        net.row_height = 230
    for j, value in enumerate(inputs):
        net.unit(0, j, given(value))
        net.note(0, j, -1, f"x{subscript(j + 1)}", bold=True)
    for k, j in net.units(1):
        unit = layers[k - 1][j]
        name = "output" if unit is output else f"unit{j}"
        fill = either(unit.firing, colours.BLUE_WASH, colours.PAPER)
        net.unit(k, j, unit.value, id=name, fill=fill, colour=unit.colour, width=3)
        held_back(known, net.marks[-1], label="?", fill=colours.PAPER)
        net.note(k, j, -1, unit.name, colour=unit.colour, bold=True)
        if has_room or unit is output:
            net.note(k, j, 1, unit.bias)
        for i in range(net.sizes[k - 1]):
            net.link(k, j, i, colour=unit.colour if has_room else colours.FAINT, width=2, head="arrow")
            if has_room:
                net.marks.append(_weight(net, k, j, i, unit))
    return net.diagram("The network")


def _weight(net: NetworkDiagram, k: int, j: int, i: int, unit: Unit) -> Box:
    """The label of a link. It is larger than the usual one, to be read from the back of a room."""
    label, along = unit.weights[i], 0.3 if net.sizes[k] > 1 and i != j else 0.45  # clear of the crossing
    texts = label.values if isinstance(label, Each) else [label]
    width = np.array([0.55 * _WEIGHT_SIZE * len(text) + 8 for text in texts]).round()
    left, right = net.x(k - 1) + net.half_width(k - 1), net.x(k) - net.half_width(k)
    x, y = left + along * (right - left), net.y(k - 1, i) + along * (net.y(k, j) - net.y(k - 1, i))
    tag = Box(
        per_frame(x - width / 2), y - 14, per_frame(width), 28, radius=5, label=label, size=_WEIGHT_SIZE
    )
    tag.fill, tag.colour, tag.width, tag.bold = colours.PAPER, unit.colour, 1, True
    return tag
