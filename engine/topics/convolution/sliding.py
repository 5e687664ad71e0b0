"""What convolution and pooling share: a window that slides over an image, and the lines that describe it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from engine.numbers import Floats, exact
from engine.problem import InputError
from engine.trace import Given, P, Trace
from engine.working import Expression, Line, Operand, Operator, Symbol, Working, function

from .algorithm import Pair

MAX_IMAGE_SIDE, MAX_KERNEL_SIDE, MAX_CHANNELS = 20, 5, 4
floor = Operator(r"\left\lfloor #1 \right\rfloor", math.floor)

Rows = tuple[tuple[float, ...], ...]


def _rectangular(rows: Rows) -> Rows:
    if len({len(row) for row in rows}) > 1:
        raise ValueError("needs the same number of entries in every row")
    return rows


def _square(rows: Rows) -> Rows:
    if any(len(row) != len(rows) for row in rows):
        raise ValueError(f"must be square: {len(rows)} rows need {len(rows)} entries each")
    return rows


def _depth(value: Any) -> int:
    """1 for a list of numbers, 2 for rows, and 3 for channels of rows."""
    depth = 0
    while depth < 3 and isinstance(value, list | tuple | np.ndarray) and len(value):
        value, depth = value[0], depth + 1
    return depth


def _one_channel(value: Any) -> Any:
    if _depth(value) == 3:
        raise ValueError("must have one channel here")
    return value


def _by_depth(rows: TypeAdapter[Any], stack: TypeAdapter[Any], value: Any) -> Any:
    """Checks the one form that was meant, since a union would report the faults of both forms."""
    if _depth(value) < 3:
        is_one_row = _depth(value) == 1 and isinstance(value[0], int | float)
        return rows.validate_python([value] if is_one_row else value)
    grids = stack.validate_python(value)
    if len({np.shape(grid) for grid in grids}) > 1:
        raise ValueError("needs the same size in every channel")
    return grids if len(grids) > 1 else grids[0]


Value = Annotated[float, Field(ge=-1e6, le=1e6)]
_IMAGE_SIDE = Field(min_length=1, max_length=MAX_IMAGE_SIDE)
_Matrix = tuple[Annotated[tuple[Value, ...], _IMAGE_SIDE], ...]
_KERNEL_SIDE = Field(min_length=1, max_length=MAX_KERNEL_SIDE)
_CHANNELS = Field(min_length=1, max_length=MAX_CHANNELS)
Image = Annotated[_Matrix, _IMAGE_SIDE, AfterValidator(_rectangular), BeforeValidator(_one_channel)]
_Kernel = Annotated[
    tuple[Annotated[tuple[Value, ...], _KERNEL_SIDE], ...], _KERNEL_SIDE, AfterValidator(_rectangular)
]
SquareKernel = Annotated[_Kernel, AfterValidator(_square), BeforeValidator(_one_channel)]
_Images = Annotated[tuple[Image, ...], _CHANNELS]
_Kernels = Annotated[tuple[_Kernel, ...], _CHANNELS]
AnyImage = Annotated[
    Image | _Images, BeforeValidator(partial(_by_depth, TypeAdapter(Image), TypeAdapter(_Images)))
]
AnyKernel = Annotated[
    _Kernel | _Kernels, BeforeValidator(partial(_by_depth, TypeAdapter(_Kernel), TypeAdapter(_Kernels)))
]


def channels(grids: Any) -> Floats:
    """An image or a kernel as (channels, rows, columns), even if it has one channel."""
    return np.array(grids, float, ndmin=3)


def parse_image(text: str) -> list[list[int]]:
    """An image written as rows of digits, where # is 1 and . is 0."""
    return [list(map(int, row)) for row in text.replace("#", "1").replace(".", "0").split()]


def require_fit(field: str, size: int | Pair, shape: Sequence[int], padding: int | Pair = 0) -> None:
    (down, across), (height, width) = np.broadcast_to(size, 2), np.add(shape, np.multiply(2, padding))
    if down > height or across > width:
        image = "padded image" if np.any(padding) else "image"
        raise InputError(
            field, f"a {down} × {across} window does not fit into the {height} × {width} {image}"
        )


@dataclass(frozen=True, eq=False)
class SlidingTrace(Trace[P]):
    """Step 0 finds the output's size. Then the cells are filled row by row, with a step for each channel."""

    output: Floats

    @property
    def channels(self) -> int:
        return 1

    @property
    def steps(self) -> int:
        return 1 + self.output.size * self.channels

    def cell(self, step: Any) -> tuple[Any, Any]:
        """The row and the column of the output at a step, or at each of an array of steps."""
        return np.divmod(np.maximum(step - 1, 0) // self.channels, self.output.shape[1])

    def channel(self, step: Any) -> Any:
        return np.maximum(step - 1, 0) % self.channels

    def size_working(
        self, sentence: str, shape: Sequence[int], size: Pair, stride: int, paddings: Sequence[int | None]
    ) -> Working:
        """The output's height and width, for an image of that shape. None stands for an axis that is never padded."""
        s, lines = Symbol("stride", "s", stride), []
        axes = zip(("height", "width"), "HW", shape, self.output.shape, size, paddings, strict=True)
        for name, letter, old, new, side, padding in axes:
            n, p = Symbol(f"image {name}", letter, old), Symbol("padding", "p", padding or 0)
            k = (
                Symbol("size", "k", side)
                if size[0] == size[1]
                else Symbol(f"kernel {name}", f"k_{letter}", side)
            )
            room = n - k if padding is None else n + 2 * p - k
            mistakes = {
                "Wrong: the first position is not counted. Right: add 1.": floor(room / s),
                "Wrong: the stride is left out. Right: divide by the stride before adding 1.": room + 1,
                "Wrong: the result is not rounded. Right: round down, since the window must fit.": room / s
                + 1,
            }
            if padding:
                mistakes["Wrong: the padding is counted once. Right: it is on both sides, so add 2p."] = (
                    floor((n + p - k) / s) + 1
                )
            tex = rf"{letter}_{{\text{{out}}}}"
            lines.append(Line(f"output {name}", tex, floor(room / s) + 1, new, mistakes=mistakes))
        return Working("The size of the output", sentence, lines)


def entry(letter: str, row: int, column: int, value: float, channel: int = 0) -> Symbol:
    """One cell of a grid, as an exact number. Its row, its column and any channel count from 1."""
    place = f"{row},{column}".replace("-", "−")
    if channel:
        return Symbol(
            f"{letter}{channel}[{place}]", f"{letter}_{{#}}^{{(#)}}", exact(value), [place, channel]
        )
    return Symbol(f"{letter}[{place}]", f"{letter}_{{#}}", exact(value), [place])


def largest(operands: Iterable[Operand]) -> Expression:
    listed = list(operands)
    return function(r"\max", lambda *values: max(values), len(listed))(*listed)


def window_sentence(top: int, left: int, height: int, width: int) -> str:
    rows, columns = (
        f"{noun} {first}" if size == 1 else f"{noun}s {first} to {first + size - 1}"
        for noun, first, size in (("row", top, height), ("column", left, width))
    )
    return f"The window covers {rows} and {columns}.".replace("-", "−")


def given(title: str, rows: Sequence[Sequence[Any]]) -> Given:
    columns = ["Row", *(f"Column {number + 1}" for number in range(len(rows[0])))]
    return Given(title, columns, [[number + 1, *row] for number, row in enumerate(rows)])
