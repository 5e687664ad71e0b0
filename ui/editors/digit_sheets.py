"""Digits on a sheet: one to paint on, others to copy from, and rows of what a network made of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.digits import SIDE
from engine.numbers import Floats
from ui.editors import pixels
from ui.scene import Box, Changes, Each, Gesture, Handle, Mark, Text, Tool, colours
from ui.scene.values import Label

INKED = (colours.PAPER, colours.INK)


def _copy(_: Any, gesture: Gesture) -> Changes:
    return {"image": gesture.key}


PAINTING: Sequence[Tool] = [
    replace(tool, hint="Drag on your digit, or click a test digit to copy it.", on_mark=_copy)
    for tool in (
        pixels.soft_brush("Paint", 1, "■", colours.INK),
        pixels.brush("Erase", 0, "□", colours.MUTED),
    )
]


def _squares(values: Floats) -> Any:
    """One flat image, or one for each frame."""
    return values.reshape(SIDE, SIDE) if values.ndim == 1 else Each(values.reshape(-1, SIDE, SIDE))


def digit(x: float, y: float, side: float, values: Floats, **style: Any) -> list[Mark]:
    return pixels.picture(x, y, side / SIDE, (SIDE, SIDE), _squares(values), colours=INKED, **style)


def own_digit(x: float, y: float, side: float, shows: Floats) -> list[Mark]:
    """The problem's `image`, to be painted on."""
    return pixels.canvas(
        "image", x, y, side / SIDE, _squares(shows), name="Your digit", id="image", colours=INKED
    )


def pixel_frames(x: float, y: float, side: float) -> list[Mark]:
    """An invisible frame round each pixel of a digit, which is highlighted while the working is about that pixel."""
    cell = side / SIDE
    hidden: dict[str, Any] = {"colour": colours.NONE, "width": 0}
    return [
        Box(x + j * cell - 4, y + i * cell - 4, cell + 8, cell + 8, groups=[f"pixel{i * SIDE + j}"], **hidden)
        for i, j in np.ndindex(SIDE, SIDE)
    ]


def caption(x: float, y: float, text: Label, **style: Any) -> Mark:
    return Text(x, y, text, **{"colour": colours.MUTED, "size": 15, **style})


def digit_row(x: float, y: float, pitch: float, images: Floats, *, copied: bool = False) -> list[Mark]:
    """`images` is (digits, pixels), or that for each frame. A click on a `copied` one copies it to the user's digit."""
    marks, side = [], pitch - 4
    for k, image in enumerate(np.moveaxis(images, -2, 0)):
        marks += digit(x + k * pitch, y, side, image, colour=colours.FAINT)
        if copied:
            cover = Box(x + k * pitch, y, side, side, id=f"sample{k}", fill="transparent")
            marks.append(replace(cover, handle=Handle(image.tolist()), tip=f"Copy this {k} to your digit"))
    return marks
