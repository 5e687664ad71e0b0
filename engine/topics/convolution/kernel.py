"""One kernel slides over one image: z[i, j] = Σ w[u, v] · x[(i − 1)s + u − p, (j − 1)s + v − p] + b.

With several channels, each has its own slice of the kernel, and their sums are added.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, exact, show, without_rounding_error
from engine.problem import Convention, InputError, Problem
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working, total

from . import sliding
from .algorithm import Pair, convolve_channels, pad, windows
from .sliding import AnyImage, AnyKernel, SlidingTrace, Value, channels, entry, given, parse_image

_MAX_EXERCISE_LINES = 40


class Convolution(Problem):
    kind: Literal["convolution"] = "convolution"
    image: AnyImage
    """Rows, or a list of channels that each hold rows. One list of numbers is a 1-D signal."""
    kernel: AnyKernel
    bias: Value = 0.0
    stride: int = Field(default=1, ge=1, le=5)
    padding: int = Field(default=0, ge=0, le=4)
    flipped: Annotated[bool, Convention("Kernel", {False: "kernel not flipped", True: "kernel flipped"})] = (
        False
    )
    short_question: bool = False
    """A question leaves out the output's size, because the labels of its cells show it."""

    @model_validator(mode="after")
    def _channels_agree(self) -> Self:
        needed, has = len(channels(self.image)), len(channels(self.kernel))
        if needed != has:
            raise InputError("kernel", f"needs {counted(needed, 'channel')}, like the image, but has {has}")
        return self

    @property
    def applied_kernel(self) -> Floats:
        """Each channel of the kernel as it lies on the window. Flipping reverses both its rows and its columns."""
        return channels(self.kernel)[:, ::-1, ::-1] if self.flipped else channels(self.kernel)

    @property
    def image_shape(self) -> Pair:
        return len(channels(self.image)[0]), np.shape(self.image)[-1]

    @property
    def kernel_shape(self) -> Pair:
        return len(channels(self.kernel)[0]), np.shape(self.kernel)[-1]

    @property
    def is_1d(self) -> bool:
        """A row of several weights slides along one row of pixels."""
        return self.image_shape[0] == self.kernel_shape[0] == 1 < self.kernel_shape[1]

    @property
    def border(self) -> Pair:
        """The padding down and across. A 1-D signal is padded at its two ends only."""
        return 0 if self.is_1d else self.padding, self.padding


class ConvolutionTrace(SlidingTrace[Convolution]):
    @cached_property
    def padded(self) -> Floats:
        return np.array([pad(x, self.problem.border) for x in channels(self.problem.image)])

    @property
    def channels(self) -> int:
        return len(self.padded)

    def opening_step(self) -> int:
        """The last step of the first cell of the second row that is not 0, or else of the first cell."""
        across = self.output.shape[1]
        found = np.flatnonzero(self.output.ravel()[across : 2 * across])
        return self.channels * (1 + across + int(found[0]) if across > 3 and len(found) else 1)

    def strides(self) -> Mapping[str, Ints]:
        cells = np.arange(0, self.steps, self.channels)
        return ({"cell": cells} if self.channels > 1 else {}) | {"row": cells[:: self.output.shape[1]]}

    @cached_property
    def windows(self) -> Floats:
        """As (channels, output rows, output columns, kernel rows, kernel columns)."""
        return np.array([windows(x, self.problem.kernel_shape, self.problem.stride) for x in self.padded])

    @cached_property
    def channel_sums(self) -> Floats:
        products = self.windows * self.problem.applied_kernel[:, np.newaxis, np.newaxis]
        return without_rounding_error(products.sum(axis=(3, 4)), abs(products).max())

    @property
    def _sums_rows(self) -> bool:
        """Whether the window has too many products for one line."""
        down, across = self.problem.kernel_shape
        return min(down, across) > 1 and down * across > 4

    def working(self, step: int) -> Working:
        problem = self.problem
        if step == 0:
            return self._size()
        (i, j), c, (down, across) = self.cell(step), self.channel(step), problem.kernel_shape
        top, left = np.multiply((i, j), problem.stride) - problem.border + 1
        height, width = problem.image_shape
        outside = min(top, left) < 1 or top + down - 1 > height or left + across - 1 > width
        title = f"Output row {i + 1}, column {j + 1}"
        sentence = (
            f"{sliding.window_sentence(top, left, down, across)} Multiply each pixel by its weight, and add the "
            f"products.{' Outside the image every pixel is 0.' if outside else ''}"
        )
        if self.channels > 1:
            title += f", channel {c + 1}"
            sentence += " Then add up the channels." if c + 1 == self.channels else ""
        return Working(title, sentence, self._lines(c, i, j, top, left))

    def _size(self) -> Working:
        problem, s, p = self.problem, self.problem.stride, self.problem.padding
        pixels = counted(s, "pixel")
        sentence = f"The output has a cell for each place where the window fits, moving {pixels} at a time."
        if problem.is_1d and p:
            sentence += " A single row is padded at its two ends only."
        paddings = None if problem.is_1d else p, p
        return self.size_working(sentence, problem.image_shape, problem.kernel_shape, s, paddings)

    def _lines(self, c: int, i: int, j: int, top: int, left: int) -> list[Line]:
        problem, place = self.problem, f"{i + 1},{j + 1}"
        rows = [self._terms(c, self.windows[c, i, j], top, left, u) for u in range(problem.kernel_shape[0])]
        products = problem.applied_kernel[c] * self.windows[c, i, j]
        sums = without_rounding_error(products.sum(axis=1), abs(products).max())
        names = [f"channel {each + 1} of z[{place}]" for each in range(self.channels)]
        whole = names[c] if self.channels > 1 else f"z[{place}]"
        lines = [
            Line(f"row {u + 1} of {whole}", "r_{#}", total(terms), sums[u], [u + 1], highlight=[f"row{u}"])
            for u, terms in enumerate(rows)
            if self._sums_rows
        ]
        parts: list[Expression] = [*lines] or [term for terms in rows for term in terms]
        b = [Symbol("bias", "b", exact(problem.bias))] if problem.bias else []
        mean = total(parts) / products.size
        averaged = "Wrong: the products are averaged. Right: a convolution adds them."
        mistakes = {averaged: total([mean, *b])}
        if self.channels > 1:
            tex, values = "z_{#}^{(#)}", self.channel_sums[:, i, j]
            lines.append(Line(whole, tex, total(parts), values[c], [place, c + 1], mistakes={averaged: mean}))
            if c + 1 < self.channels:
                return lines
            parts = [Symbol(name, tex, values[each], [place, each + 1]) for each, name in enumerate(names)]
            mistakes = {
                "Wrong: the channels are averaged. Right: their sums are added.": total(
                    [total(parts) / self.channels, *b]
                )
            }
            if b:
                mistakes["Wrong: the bias is added for each channel. Right: it is added once."] = total(
                    parts + b * self.channels
                )
        z = Line(f"z[{place}]", "z_{#}", total([*parts, *b]), self.output[i, j], [place], mistakes=mistakes)
        return [*lines, z]

    def _terms(self, c: int, window: Floats, top: int, left: int, u: int) -> list[Expression]:
        """The products in row u of channel c's window, whose first pixel is x[top, left]."""
        kernel, (down, across) = self.problem.applied_kernel[c], window.shape
        channel, terms = c + 1 if self.channels > 1 else 0, []
        for v in range(across):
            a, b = (down - u, across - v) if self.problem.flipped else (u + 1, v + 1)
            weight = entry("w", a, b, kernel[u, v], channel)
            terms.append(weight * entry("x", top + u, left + v, window[u, v], channel))
        return terms

    def results(self) -> Mapping[str, Any]:
        return {"output": self.output}

    def summary(self) -> str:
        (height, width), (down, across) = self.problem.image_shape, self.output.shape
        depth = f" of {self.channels} channels" if self.channels > 1 else ""
        return (
            f"The {height} × {width} image{depth} gives a feature map of {down} × {across}, "
            f"with values from {show(self.output.min())} to {show(self.output.max())}."
        )

    def exercise(self) -> Exercise | None:
        problem, (down, across), count = self.problem, self.problem.kernel_shape, self.channels
        if self.output.size * (count * (down * self._sums_rows + 1) + (count > 1)) > _MAX_EXERCISE_LINES:
            return None
        flip = "flipping it first" if problem.flipped else "not flipped"
        ends = " at the two ends" if problem.is_1d and problem.padding else ""
        text = (
            f"Slide the {down} × {across} kernel w over the image x, {flip}, with stride s = {problem.stride}, "
            f"zero padding p = {problem.padding}{ends} and bias b = {show(problem.bias)}. "
            f"Find {'' if problem.short_question else 'the size of the output, then '}each cell z of the "
            "output. Rows and columns count from 1."
        )
        if self._sums_rows:
            text += " Each r is the sum of the products in one row of the window."
        if count > 1:
            text += (
                " A superscript in brackets is the channel: find each channel's sum, and then add them and b."
            )
        givens = [
            given(f"{title}, channel {c}" if count > 1 else title, rows)
            for title, grids in (("Image x", problem.image), ("Kernel w", problem.kernel))
            for c, rows in enumerate(channels(grids).tolist(), 1)
        ]
        return Exercise(text, givens, range(int(problem.short_question), self.steps))


def solve(problem: Convolution) -> ConvolutionTrace:
    image, kernel = channels(problem.image), problem.applied_kernel
    sliding.require_fit("kernel", problem.kernel_shape, problem.image_shape, problem.border)
    z = convolve_channels(image, kernel, problem.bias, problem.stride, problem.border)
    return ConvolutionTrace(problem, without_rounding_error(z, abs(image).max() * abs(kernel).max()))


# The image's shape, the kernel's shape, the stride and the padding. A third of the questions take the second.
_QUESTIONS: dict[int, list[tuple[tuple[int, ...], tuple[int, ...], int, int]]] = {
    1: [((3, 4), (2, 2), 1, 0), ((1, 8), (1, 3), 1, 0)],
    2: [((4, 4), (3, 3), 1, 0), ((2, 3, 3), (2, 2, 2), 1, 0)],
    3: [((4, 5), (3, 3), 2, 1), ((4, 5), (2, 3), 2, 1)],
}


def question(random: np.random.Generator, level: int) -> Convolution:
    shape, size, stride, padding = _QUESTIONS[level][random.spawn(1)[0].random() < 1 / 3]
    while True:
        problem = Convolution(
            image=random.integers(0, 5, shape).tolist(),
            kernel=random.integers(-2, 3, size).tolist(),
            bias=int(random.choice([-2, -1, 1, 2])) if level > 1 else 0,
            stride=stride,
            padding=padding,
            short_question=True,
        )
        if np.count_nonzero(problem.kernel) > size[0] and len(np.unique(solve(problem).output)) > 2:
            return problem


KERNELS: dict[str, list[list[float]]] = {
    "Vertical edges": [[-1, 0, 1]] * 3,
    "Horizontal edges": [[-1] * 3, [0] * 3, [1] * 3],
    "Diagonal line": [[2, -1, -1], [-1, 2, -1], [-1, -1, 2]],
    "Outline": [[0, -1, 0], [-1, 4, -1], [0, -1, 0]],
    "Sharpen": [[0, -1, 0], [-1, 5, -1], [0, -1, 0]],
    "Blur": [[1 / 9] * 3] * 3,
    "Identity": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
}
_TEE = parse_image("........ .######. .######. ...##... ...##... ...##... ...##... ........")
_EDGES = {"image": _TEE, "kernel": KERNELS["Vertical edges"]}

PRESETS = (
    Preset(
        "Vertical edges",
        "The kernel is a small grid of weights. "
        "This one gives a positive output at left edges, and a negative one at right edges.",
        _EDGES,
    ),
    Preset(
        "Small enough to check",
        "The window has four positions, with four products each. "
        "Flip the kernel under Conventions and every cell changes.",
        {"image": [[0, 1, 2], [3, 4, 5], [6, 7, 8]], "kernel": [[0, 1], [2, 3]]},
    ),
    Preset(
        "Padding keeps the size",
        "With a border of zeros, a 3 × 3 kernel can be centred on every pixel, so 8 × 8 stays 8 × 8.",
        {"image": _TEE, "kernel": KERNELS["Outline"], "padding": 1},
    ),
    Preset(
        "Blur",
        "Nine weights of 1/9 give the mean of each window.",
        {"image": _TEE, "kernel": KERNELS["Blur"]},
    ),
    Preset(
        "A stride misses a line",
        "With stride 2, the line is always multiplied by the kernel’s zeros. Set the stride to 1 to detect it.",
        {"image": parse_image("...#... " * 7), "kernel": KERNELS["Vertical edges"], "stride": 2},
    ),
    Preset(
        "Padding creates edges",
        "All pixels are equal, but edges are detected at both sides, next to the zeros of the padding.",
        {"image": parse_image("###### " * 6), "kernel": KERNELS["Vertical edges"], "padding": 1},
    ),
    Preset(
        "One dot shows the flip",
        "For a single dot, the output is the kernel rotated by 180°. With a flipped kernel, it is the kernel as typed.",
        {"image": parse_image("..... ..... ..#.. ..... ....."), "kernel": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]},
    ),
    Preset(
        "A 1-D signal",
        "The kernel (−1, 1) subtracts each value from the next, so the output is 0 where the signal is constant.",
        {"image": [[1, 1, 4, 4, 4, 2, 2]], "kernel": [[-1, 1]]},
    ),
    Preset(
        "Two channels",
        "Each channel has its own slice of the kernel. The two sums are added, so there is one feature map.",
        {
            "image": [parse_image("120 031 201"), parse_image("011 200 132")],
            "kernel": [[[1, 0], [0, 1]], [[0, -1], [2, 0]]],
        },
    ),
)

KIND = Kind(Convolution, solve, PRESETS, question)
