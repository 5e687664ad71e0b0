"""What a shift or a turn of the image changes, at each stage from the pixels to one pooled number.

The detectors are one kernel, turned by quarter turns. Each gives a feature map ReLU(kernel ⋆ image + b).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show, without_rounding_error
from engine.problem import InputError, Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import max_pool, rotated_detectors
from .sliding import Image, SquareKernel, Value, largest, parse_image, require_fit

SHIFTS, TURNS = (1, 2, 3), (1, 2, 3)
MOVES = (
    "As drawn",
    *(f"Moved {counted(pixels, 'pixel')} right" for pixels in SHIFTS),
    *(f"Turned {90 * turns}° clockwise" for turns in TURNS),
)
STAGES = ("Pixels", "Feature maps", "2 × 2 pooled", "Each maximum", "Largest of all")
_FIRST_UNCHANGED = (
    "The image is the same as before, so nothing changes.",
    "The feature maps stay as they were.",
    "The feature maps change, but no window’s maximum does, so the pooled maps stay as they were.",
    "The feature maps change, but each detector’s maximum stays as it was.",
    "The detectors’ maxima change, but the largest of them stays as it was.",
)


class Invariance(Problem):
    kind: Literal["invariance"] = "invariance"
    image: Image
    kernel: SquareKernel
    bias: Value = 0.0
    detectors: Literal[1, 2, 4] = 4


@dataclass(frozen=True, eq=False)
class InvarianceTrace(Trace[Invariance]):
    """A step for each of `MOVES`, which is also the first axis of all but `kernels`."""

    kernels: Floats
    images: Floats
    maps: Floats
    pooled_maps: Floats
    maxima: Floats
    responses: Floats

    @cached_property
    def stages(self) -> list[Floats]:
        """The numbers at each of `STAGES`, with a row for each move."""
        parts = self.images, self.maps, self.pooled_maps, self.maxima, self.responses
        return [part.reshape(len(MOVES), -1) for part in parts]

    @cached_property
    def changed(self) -> Floats:
        """How many numbers differ from those of the image as drawn, as (moves, stages)."""
        return np.array([(~np.isclose(part, part[0], 1e-9, 0)).sum(axis=1) for part in self.stages]).T

    @property
    def steps(self) -> int:
        return len(MOVES)

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        angles = [f"{90 * turns}°" for turns in range(len(self.kernels))]
        maxima = [
            Symbol(f"maximum at {angle}@{step}", "m_{#}", value, [angle])
            for angle, value in zip(angles, self.maxima[step], strict=True)
        ]
        lines = [Line(f"response@{step}", "y", largest(maxima), self.responses[step], highlight=["response"])]
        if step == 0:
            sentence = "Each detector keeps the maximum of its feature map, and y is the largest of those."
            return Working(MOVES[0], sentence, lines)
        before = Symbol("response@0", r"y_{\text{as drawn}}", self.responses[0])
        lines.append(
            Line(f"change@{step}", r"\Delta y", lines[0] - before, self.responses[step] - before.value)
        )
        unchanged = np.flatnonzero(self.changed[step] == 0)
        sentence = _FIRST_UNCHANGED[unchanged[0]] if len(unchanged) else "Every stage changes, and so does y."
        return Working(MOVES[step], sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "moves": list(MOVES),
            "maxima": self.maxima,
            "responses": self.responses,
            "changed": self.changed,
        }

    def summary(self) -> str:
        if not self.responses.any():
            return "No detector responds to this image, moved or not, so it shows nothing about invariance."
        unchanged = self.changed[1:, -1] == 0
        return (
            f"The response y = {show(self.responses[0])} is unchanged by {unchanged[: len(SHIFTS)].sum()} of "
            f"{len(SHIFTS)} translations and {unchanged[len(SHIFTS) :].sum()} of {len(TURNS)} rotations."
        )


def solve(problem: Invariance) -> InvarianceTrace:
    image, kernel = np.array(problem.image), np.array(problem.kernel)
    height, width = image.shape
    if height != width:
        raise InputError("image", f"must be square so that it can be rotated, but is {height} × {width}")
    require_fit("kernel", len(kernel), image.shape)
    if len(kernel) == width:
        raise InputError(
            "kernel", "must be smaller than the image, to leave a feature map that can be pooled"
        )
    shifted = [np.pad(image, ((0, 0), (pixels, 0)))[:, :width] for pixels in SHIFTS]
    images = np.array([image, *shifted, *(np.rot90(image, -turns) for turns in TURNS)])
    kernels, maps = zip(
        *(rotated_detectors(x, kernel, problem.bias, problem.detectors) for x in images), strict=True
    )
    exact_maps = without_rounding_error(np.array(maps), abs(image).max() * abs(kernel).max())
    pooled = np.array([[max_pool(feature_map) for feature_map in row] for row in exact_maps])
    maxima = exact_maps.max(axis=(2, 3))
    return InvarianceTrace(problem, kernels[0], images, exact_maps, pooled, maxima, maxima.max(axis=1))


def _placed(text: str, top: int, left: int) -> list[list[int]]:
    """A 3 × 3 shape in a 10 × 10 image."""
    return np.pad(parse_image(text), ((top, 7 - top), (left, 7 - left))).tolist()


_ELL = "#.. #.. ###"
_CORNER = {"image": _placed(_ELL, 2, 2), "kernel": [[1, -1, -1], [1, -1, -1], [1, 1, 1]], "bias": -3}

PRESETS = (
    Preset(
        "Four rotated detectors",
        "A translation moves the maximum within its map, and a rotation moves it to another map. y is unchanged.",
        _CORNER,
    ),
    Preset(
        "One detector only",
        "No translation changes y, but every rotation does. One kernel detects only one orientation.",
        _CORNER | {"detectors": 1},
    ),
    Preset(
        "On a window’s border",
        "The maximum is at the right of its pooling window, so a translation by one pixel changes the pooled map.",
        _CORNER | {"image": _placed(_ELL, 2, 3)},
    ),
    Preset(
        "Outside the image",
        "A translation by two pixels moves part of the shape out of the image, so y changes.",
        _CORNER | {"image": _placed(_ELL, 2, 6)},
    ),
)

KIND = Kind(Invariance, solve, PRESETS)
