"""The playground's data sets, and the network inputs that are computed from a point."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from numpy.random import Generator

from engine.data import toy_data
from engine.numbers import Floats

DataName = Literal["circle", "xor", "blobs", "spiral", "pinwheel", "plane", "bumps", "own"]
InputName = Literal["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin x1", "sin x2"]

MAX_COORDINATE = 6.0
SURFACES = ("plane", "bumps")
DATA_TITLES = {
    "circle": "Circle",
    "xor": "XOR",
    "blobs": "Two clusters",
    "spiral": "Spiral",
    "pinwheel": "Three arms",
    "plane": "Plane (regression)",
    "bumps": "Peaks (regression)",
    "own": "Your own points",
}
_GENERATORS: dict[str, Callable[[Generator, int], toy_data.Sample]] = {
    "circle": toy_data.circle,
    "xor": toy_data.xor_quadrants,
    "blobs": toy_data.blobs,
    "spiral": toy_data.spiral,
    "pinwheel": partial(toy_data.spiral, arms=3, turns=0.6),
    "plane": toy_data.plane,
    "bumps": toy_data.bumps,
}
INPUTS: dict[str, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "x1": ("x₁", lambda x1, _: x1),
    "x2": ("x₂", lambda _, x2: x2),
    "x1^2": ("x₁²", lambda x1, _: x1**2),
    "x2^2": ("x₂²", lambda _, x2: x2**2),
    "x1*x2": ("x₁x₂", lambda x1, x2: x1 * x2),
    "sin x1": ("sin x₁", lambda x1, _: np.sin(x1)),
    "sin x2": ("sin x₂", lambda _, x2: np.sin(x2)),
}


def inputs_of(points: Floats, names: tuple[str, ...]) -> Floats:
    return np.column_stack([INPUTS[name][1](*points.T) for name in names])


def generate(name: str, count: int, noise: float, seed: int) -> tuple[Floats, Floats]:
    """Points and their classes or heights. Noise moves a point after it is labelled, by that deviation."""
    rng = np.random.default_rng([seed, 1])
    points, labels = _GENERATORS[name](rng, count)
    moved = points + noise * rng.standard_normal(points.shape)
    return moved.clip(-MAX_COORDINATE, MAX_COORDINATE).round(2) + 0.0, labels.astype(np.float64)
