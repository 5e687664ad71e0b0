"""Convolution and pooling: the image with its moving window, and the output that it fills."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Floats, Ints, show, typed
from engine.topics.convolution.algorithm import Pair, pad
from engine.topics.convolution.invariance import Invariance
from engine.topics.convolution.kernel import Convolution, ConvolutionTrace
from engine.topics.convolution.pooling import Pooling, PoolingTrace
from engine.topics.convolution.sliding import SlidingTrace, channels
from ui.editors.pixels import brush, canvas, picture
from ui.figures.signs import signed
from ui.scene import Box, Diagram, Each, Handle, Mark, Scene, Text, Tool, colours, numbers
from ui.scene.future import from_step, given, held_back
from ui.scene.tools import type_field

SHEET, MARGIN = 320, 20
_MIN_NUMBERED_CELL = 22
_MAX_CELL = 72


@dataclass(frozen=True)
class Grid:
    x: float
    y: float
    cell: float

    @classmethod
    def fitting(cls, shape: tuple[int, ...]) -> "Grid":
        room = SHEET - MARGIN - 4
        cell = min(_MAX_CELL, room // max(shape))
        return cls(MARGIN + (room - shape[1] * cell) / 2, MARGIN + (room - shape[0] * cell) / 2, cell)

    @classmethod
    def for_channels(cls, count: int, shape: Pair) -> list["Grid"]:
        """In as many columns as give the largest cells, with room for a heading above each."""
        if count == 1:
            return [cls.fitting(shape)]

        def in_columns(across: int) -> list[Grid]:
            width, height = SHEET / across, SHEET / math.ceil(count / across)
            cell = min(_MAX_CELL, (width - MARGIN - 4) // shape[1], (height - 2 * MARGIN - 2) // shape[0])
            left = (width + MARGIN - shape[1] * cell) / 2 - 2
            return [
                cls(c % across * width + left, c // across * height + 2 * MARGIN, cell) for c in range(count)
            ]

        return max(in_columns(1), in_columns(2), key=lambda grids: grids[0].cell)

    def text(self, row: int, column: int, text: str | Each, **style: Any) -> Text:
        longest = max(map(len, text.values if isinstance(text, Each) else [text]))
        size = min(22, 0.5 * self.cell, 1.7 * self.cell / max(longest, 1))
        x, y = self.x + (column + 0.5) * self.cell, self.y + (row + 0.5) * self.cell
        return Text(x, y, text, size=round(size), **style)

    def picture(self, values: Floats, **style: Any) -> list[Mark]:
        """One image, or one for each frame."""
        shape = values.shape[-2], values.shape[-1]
        return picture(
            self.x, self.y, self.cell, shape, Each(values) if values.ndim == 3 else values, **style
        )

    def numbered(self, values: Floats, reached: Ints | None = None) -> list[Mark]:
        """`reached` is the index of each frame's current cell. A number is hidden until its cell is reached."""
        if self.cell < _MIN_NUMBERED_CELL:
            return []
        marks: list[Mark] = []
        for index, ((i, j), value) in enumerate(np.ndenumerate(values)):
            text, shown = (
                show(value, 2 if abs(value) < 10 else 3),
                None if reached is None else Each(reached >= index),
            )
            marks.append(self.text(i, j, text, colour=None if value else colours.MUTED, shown=shown))
        return marks

    def indices(self, shape: tuple[int, ...], padding: Pair = (0, 0)) -> list[Mark]:
        every, label = math.ceil(18 / self.cell), partial(Text, size=13, colour=colours.MUTED)
        (down, across), rows, columns = padding, range(0, shape[0], every), range(0, shape[1], every)
        return [
            *(label(self.x - 10, self.y + (k + down + 0.5) * self.cell, str(k + 1)) for k in rows),
            *(label(self.x + (k + across + 0.5) * self.cell, self.y - 10, str(k + 1)) for k in columns),
        ]

    def frame(self, rows: Ints, columns: Ints, size: Pair, **style: Any) -> Box:
        x, y = Each(self.x + columns * self.cell), Each(self.y + rows * self.cell)
        height, width = (side * self.cell for side in size)
        return Box(given(x), given(y), width, height, colour=colours.GOLD, width=4, tween=True, **style)


def painting_tools(ink: float) -> list[Tool]:
    tools = {ink: brush("Paint", ink, "■", colours.BLUE), 0: brush("Erase", 0, "□", colours.MUTED)}
    return [replace(tool, hint=f"Sets cells to {show(value)}.") for value, tool in tools.items()]


def image_panel(
    title: str, image: ArrayLike, padding: Pair = (0, 0), window: tuple[Ints, Ints, Ints, Pair] | None = None
) -> Diagram:
    """`window` is its channel, top row and left column in the padded image at each frame, and its size."""
    grids = channels(image)
    count, shape = len(grids), pad(grids[0], padding).shape
    marks: list[Mark] = []
    for c, outer in enumerate(Grid.for_channels(count, shape)):
        x, y, cell = outer.x, outer.y, outer.cell
        h, w = (side * cell for side in shape)
        if any(padding):
            marks.append(Box(x, y, w, h, fill=colours.PANEL, colour=colours.MUTED, width=1, dashed=True))
        path, name = (f"image.{c}", f"Image channel {c + 1}") if count > 1 else ("image", "Image")
        corner = x + padding[1] * cell, y + padding[0] * cell
        marks += canvas(path, *corner, cell, grids[c], name=name, id=path, **signed(grids, 1.8))
        marks += [*outer.numbered(pad(grids[c], padding)), *outer.indices(grids[c].shape, padding)]
        if count > 1:
            marks.append(Text(x + w / 2, y - 28, f"channel {c + 1}"))
        if window:
            marks.append(outer.frame(*window[1:], shown=_in_channel(window[0], c)))
    return Diagram(title, SHEET, SHEET, marks, tools=painting_tools(max(1, float(grids.max()))))


def _in_channel(current: Ints, c: int) -> Each | None:
    """The frames that show channel c, or None if they all do."""
    return None if (current == c).all() else given(Each(current == c))


def _output_panel(
    title: str, trace: SlidingTrace[Any], output: Floats, steps: Ints, scale: ArrayLike
) -> Diagram:
    grid, (down, across) = Grid.fitting(output.shape), output.shape
    rows, columns = trace.cell(steps)
    # Cells that the window has not reached are pale but visible, so that painting shows its whole effect.
    pale: dict[str, Any] = {"fill": colours.PAPER, "opacity": 0.6, "so_far": {"opacity": 1}}
    finished, cell = steps // trace.channels, grid.cell
    done = finished - rows * across
    image, *rules = grid.picture(output, **signed(scale, 1.4))
    marks = [
        image,
        Box(
            Each(grid.x + done * cell), Each(grid.y + rows * cell), Each((across - done) * cell), cell, **pale
        ),
        Box(grid.x, Each(grid.y + (rows + 1) * cell), across * cell, Each((down - rows - 1) * cell), **pale),
        *rules,
        *grid.numbered(output, finished - 1),
        *grid.indices(output.shape),
        grid.frame(rows, columns, (1, 1)),
    ]
    sheet = Diagram(
        f"{title}, {down} × {across}", SHEET, SHEET, from_step(0, steps, marks)
    )  # step 0 finds its size
    from_step(0, steps, sheet, title=title)
    return sheet


def _products_panel(trace: ConvolutionTrace, steps: Ints) -> Diagram:
    problem, (rows, columns), current = trace.problem, trace.cell(steps), trace.channel(steps)
    windows, kernels, (down, across) = (
        trace.windows[current, rows, columns],
        problem.applied_kernel,
        problem.kernel_shape,
    )
    products, side, has_channels = kernels[current] * windows, 132, trace.channels > 1
    z = numbers(trace.channel_sums[current, rows, columns] if has_channels else trace.output[rows, columns])
    cell = side / max(down, across)
    dx, dy = (side - across * cell) / 2, (side - down * cell) / 2
    weights, pixels, results = (Grid(x + dx, y + dy, cell) for x, y in ((8, 22), (180, 22), (40, 184)))
    shades, *rules = results.picture(products, **signed(products, 1.8))
    known = Each(steps > 0, [False] * len(steps))  # step 0 finds only the size of the output
    marks: list[Mark] = [
        *given(weights.picture(kernels[current] if has_channels else kernels[0], **signed(kernels, 1.8))),
        *given(pixels.picture(windows, **signed(trace.padded, 1.8))),
        held_back(known, shades, upto=0),
        *rules,
        Box(pixels.x, pixels.y, across * cell, down * cell, colour=colours.GOLD, width=4),
        Text(74, 9 + dy, "kernel w, flipped" if problem.flipped else "kernel w"),
        Text(246, 9 + dy, "window"),
        Text(160, 88, "×", size=24),
        Text(18, 250, "=", size=24),
        Text(106, 171 + dy, "products"),
        Text(212, 250, "→", size=26),
        Text(272, 206, "sum + b" if problem.bias and not has_channels else "sum"),
        held_back(
            known, Box(236, 222, 76, 56, colour=colours.GOLD, width=4, label=z, size=20, bold=True), label="?"
        ),
    ]
    for c, u, v in np.ndindex(kernels.shape):
        a, b = (down - 1 - u, across - 1 - v) if problem.flipped else (u, v)
        handle = Handle(["kernel", *[c] * has_channels, a, b], entry=typed(kernels.item(c, u, v)))
        tip = f"Weight in {f'channel {c + 1}, ' * has_channels}row {a + 1}, column {b + 1}"
        x, y, shown = weights.x + v * cell, weights.y + u * cell, _in_channel(current, c)
        marks += [
            Box(x, y, cell, cell, fill="transparent", width=0, handle=handle, tip=tip, shown=shown),
            weights.text(u, v, show(kernels[c, u, v], 2), shown=shown),
        ]
    for u, v in np.ndindex(down, across):
        marks += [
            given(pixels.text(u, v, numbers(windows[:, u, v], 2))),
            held_back(known, results.text(u, v, numbers(products[:, u, v], 2), groups=[f"row{u}"])),
        ]
    by_channel = Each([f"Channel {c + 1}: multiply, and add" for c in current.tolist()])
    tool = Tool("Type", "Click a weight to change it.", on_type=type_field)
    return Diagram(
        given(by_channel) if has_channels else "Multiply cell by cell, and add",
        SHEET,
        SHEET,
        marks,
        tools=[tool],
    )


def convolution(trace: ConvolutionTrace, steps: Ints) -> Scene:
    problem, (rows, columns) = trace.problem, trace.cell(steps)
    window = trace.channel(steps), rows * problem.stride, columns * problem.stride, problem.kernel_shape
    image = image_panel("Image x", problem.image, problem.border, window)
    output = _output_panel("Feature map z", trace, trace.output, steps, trace.output)
    return Scene([image, _products_panel(trace, steps), output], arrange="row", share=0.34, pace=2)


def pooling(trace: PoolingTrace, steps: Ints) -> Scene:
    problem, (rows, columns) = trace.problem, trace.cell(steps)
    window = trace.channel(steps), rows * problem.stride, columns * problem.stride, (problem.size,) * 2
    image = image_panel("Feature map x", problem.image, window=window)
    maxima = _output_panel("Max pooling m", trace, trace.output, steps, problem.image)
    means = _output_panel("Average pooling a", trace, trace.means, steps, problem.image)
    return Scene([image, maxima, means], arrange="row", share=0.34, pace=1)


def image_only(problem: Convolution | Pooling | Invariance) -> Scene:
    return Scene([image_panel("Image x", problem.image)])
