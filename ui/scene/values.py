"""What an attribute of a mark can hold besides a constant."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.numbers import show


@dataclass(frozen=True)
class Each:
    """One value for each frame. It may stand for any attribute of a mark, cell or Plotly trace."""

    values: Sequence[Any] | NDArray[Any]
    before: Sequence[Any] | NDArray[Any] = ()
    """The values while the results of a frame's step are hidden. After its end, they are the previous frame's."""


@dataclass(frozen=True)
class Rich:
    """Our own text with _{sub} and ^{super} scripts. Users' words go in a plain str."""

    text: str


T = TypeVar("T")
Bound: TypeAlias = T | Each
Label = str | Rich | Each


def numbers(values: ArrayLike, digits: int = 3, pattern: str = "{}") -> Each:
    """A number for each frame, as text; NaN shows nothing."""
    listed = np.asarray(values).tolist()
    return Each([pattern.format(show(value, digits)) if value == value else "" for value in listed])


def either(condition: ArrayLike, yes: Any, no: Any) -> Each:
    return Each([yes if holds else no for holds in np.asarray(condition).tolist()])


def plotly_text(text: str) -> str:
    """Plotly reads some HTML tags in its labels, so users' words pass through this."""
    return html.escape(text, quote=False)
