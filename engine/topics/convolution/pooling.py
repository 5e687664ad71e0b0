"""Pooling: each window of a feature map is replaced by its largest value, or by its mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, without_rounding_error
from engine.problem import Problem
from engine.trace import Exercise
from engine.working import Line, Symbol, Working, total

from . import kernel as convolution
from . import sliding
from .algorithm import average_pool, max_pool, windows
from .sliding import Image, SlidingTrace, entry, given, largest, parse_image

MAX_WINDOW_SIDE = 4
_MAX_EXERCISE_CELLS = 16


class Pooling(Problem):
    kind: Literal["pooling"] = "pooling"
    image: Image
    size: int = Field(default=2, ge=1, le=MAX_WINDOW_SIDE)
    stride: int = Field(default=2, ge=1, le=5)
    short_question: bool = False
    """A question leaves out the output's size, because the labels of its cells show it."""


@dataclass(frozen=True, eq=False)
class PoolingTrace(SlidingTrace[Pooling]):
    """`output` holds the maxima."""

    means: Floats

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        k, s = self.problem.size, self.problem.stride
        if step == 0:
            sentence = "The output has a cell for each place where the whole window fits."
            return self.size_working(sentence, np.shape(self.problem.image), (k, k), s, (None, None))
        i, j = self.cell(step)
        top, left, place = i * s + 1, j * s + 1, f"{i + 1},{j + 1}"
        window = windows(np.array(self.problem.image), k, s)[i, j]
        xs = [entry("x", top + u, left + v, x) for (u, v), x in np.ndenumerate(window)]
        mean = total(xs) / Symbol("size", "k", k) ** 2
        maximum = Line(f"max[{place}]", "m_{#}", largest(xs), self.output[i, j], [place])
        maximum.mistakes = {
            "Wrong: this is the mean. Right: max pooling keeps the largest value.": mean,
            "Wrong: the signs are ignored. Right: a positive value is larger than any negative value.": largest(
                map(abs, xs)
            ),
        }
        average = Line(f"mean[{place}]", "a_{#}", mean, self.means[i, j], [place])
        average.mistakes = {"Wrong: the values are only added. Right: divide their sum by k × k.": total(xs)}
        sentence = f"{sliding.window_sentence(top, left, k, k)} Take its largest value, and its mean."
        return Working(f"Output row {i + 1}, column {j + 1}", sentence, [maximum, average])

    def results(self) -> Mapping[str, Any]:
        return {"max": self.output, "average": self.means}

    def summary(self) -> str:
        (height, width), (down, across) = np.shape(self.problem.image), self.output.shape
        k, s = self.problem.size, self.problem.stride
        missed = height * width - (k + (down - 1) * min(k, s)) * (k + (across - 1) * min(k, s))
        unread = f" No window covers {counted(missed, 'cell')} of the input." if missed else ""
        return f"{height} × {width} becomes {down} × {across}, with no weights to learn.{unread}"

    def exercise(self) -> Exercise | None:
        if self.output.size > _MAX_EXERCISE_CELLS:
            return None
        first = "" if self.problem.short_question else "the size of the output, then "
        return Exercise(
            f"Pool the feature map x with a square window of width k = {self.problem.size} and stride "
            f"s = {self.problem.stride}. Find {first}each cell of the output under max pooling (m) and "
            "under average pooling (a). Rows and columns count from 1.",
            [given("Feature map x", self.problem.image)],
            range(int(self.problem.short_question), self.steps),
        )


def solve(problem: Pooling) -> PoolingTrace:
    image, k, s = np.array(problem.image), problem.size, problem.stride
    sliding.require_fit("size", k, image.shape)
    means = without_rounding_error(average_pool(image, k, s), abs(image).max())
    return PoolingTrace(problem, max_pool(image, k, s), means)


def question(random: np.random.Generator, level: int) -> Pooling:
    shape, size, lowest = {1: ((2, 6), 2, 0), 2: ((4, 5), 2, -5), 3: ((5, 8), 3, -9)}[level]
    return Pooling(image=random.integers(lowest, 10, shape).tolist(), size=size, short_question=True)


PRESETS = (
    Preset(
        "After the edge kernel",
        "This is the feature map of the example “Vertical edges”. A maximum keeps the positive edges only.",
        {"image": convolution.solve(convolution.KIND.examples["Vertical edges"]).output.tolist()},
    ),
    Preset(
        "Halving a map",
        "Each 2 × 2 block becomes one cell. The block that has only an 8 gives 8 as its maximum, and 2 as its mean.",
        {"image": parse_image("130022 570822 026910 114503 001076 040156")},
    ),
    Preset(
        "Overlapping windows",
        "At stride 1 neighbouring windows share cells, and the map shrinks by only one row and column.",
        {"image": [[0, 1, 2], [3, 4, 5], [6, 7, 8]], "stride": 1},
    ),
    Preset(
        "The position is lost",
        "The four dots lie in different corners of their windows, yet all four outputs are equal.",
        {"image": parse_image("#..# .... .... #..#")},
    ),
    Preset(
        "An edge is left out",
        "Two windows fit across five cells. "
        "The non-zero values are in the last row and column, which no window covers.",
        {"image": parse_image("....# ....# ....# ....# #####")},
    ),
)

KIND = Kind(Pooling, solve, PRESETS, question)
