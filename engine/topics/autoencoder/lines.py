"""Lines of working for a rebuilt digit: one pixel, and the mean error over many images."""

from collections.abc import Sequence

import numpy as np

from engine.data.digits import SIDE, split
from engine.networks.formulas import activation_formula
from engine.numbers import Floats
from engine.problem import InputError
from engine.topics.backprop.algorithm import Layer, forward
from engine.working import Line, Symbol

_SHOWN_AS = {"held out": "test", "plain": "standard"}  # the names of lines are public


def picked_pixel(item: str) -> int:
    """The place of "<name>:<row>:<column>" in a flat image."""
    places = {f"{row}:{column}": row * SIDE + column for row, column in np.ndindex(SIDE, SIDE)}
    if (place := places.get(item.partition(":")[2])) is None:
        raise InputError("pick", "is not a pixel of the picture")
    return place


def pixel_name(pixel: int) -> str:
    return f"row {pixel // SIDE + 1}, column {pixel % SIDE + 1}"


def pixel_lines(layers: Sequence[Layer], x: Floats, pixel: int, when: int) -> list[Line]:
    """The weighted sum and the output of one unit of the last layer, when `layers` are given x."""
    z, a = forward(layers, x)
    weights, biases, f = layers[-1]
    at, highlight = f"[{pixel + 1}]@{when}", [f"pixel{pixel}"]
    products = Symbol(f"products{at}", r"\mathbf{v} \cdot \mathbf{h}", weights[pixel] @ [x, *a][-2])
    bias = Symbol(f"bias{at}", "b", biases[pixel])
    summed = Line(f"z{at}", "z", products + bias, z[-1][pixel], highlight=highlight)
    rebuilt = Line(
        f"rebuilt{at}", r"\hat{x}", activation_formula(f, summed), a[-1][pixel], highlight=highlight
    )
    return [summed, rebuilt]


def mean_error_line(name: str, mean: float, seed: int, when: int) -> Line:
    """The mean over the held-out digits. `name` goes into TeX, and is also the id of the marks to highlight."""
    count = len(split(seed)[1])
    summed = Symbol(f"{name} total@{when}", r"\sum E", mean * count)
    tex = rf"\bar{{E}}_\text{{{_SHOWN_AS.get(name, name)}}}"
    return Line(f"{name} error@{when}", tex, summed / Symbol("digits", "N", count), mean, highlight=[name])
