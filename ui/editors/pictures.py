"""A choice among small pictures of dots, such as data sets. ui/web/pictures.js draws it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from engine.numbers import Floats
from ui.controls import every
from ui.form import Binding, Form
from ui.scene.marks import Shape

_SIDE = 100


class Dots(NamedTuple):
    """`places` holds x, y, x, y, … from 0 to 100, with y downwards."""

    colour: str
    shape: Shape
    places: list[int]


class Picture(NamedTuple):
    name: str
    dots: Sequence[Dots] = ()
    symbol: str = ""
    """Shown in the middle, for a picture with no dots."""


def dots(points: Floats, limit: float, colour: str, shape: Shape) -> Dots:
    """The picture shows both coordinates from −limit to limit."""
    places = (points * (1, -1) / limit + 1) * _SIDE / 2
    return Dots(colour, shape, np.rint(places).astype(int).ravel().tolist())


def choose_picture(
    form: Form[Any], name: str, label: str, pictures: Mapping[str, Picture], **how: Unpack[Binding]
) -> None:
    form.choice(name, label, {key: picture.name for key, picture in pictures.items()}, **how)
    control = next(each for each in every(form.controls) if each.name == name)
    choice = control.details
    drawn = {
        key: {"dots": [each._asdict() for each in picture.dots], "symbol": picture.symbol}
        for key, picture in pictures.items()
    }
    control.type, control.details = "pictures", lambda: {**choice(), "pictures": drawn}
