"""Bars as marks, which unlike Plotly's can be highlighted, moved and picked."""

from typing import Any

import numpy as np

from engine.numbers import Floats, Ints
from ui.scene import Box, Curve, Each
from ui.scene.values import Bound


def bar(middle: float | Floats | Ints, height: Bound[float], breadth: float = 0.7, **style: Any) -> Box:
    """It stands on 0. `middle` may have a value for each frame."""
    left = middle - breadth / 2
    return Box(left if isinstance(left, float) else Each(left), 0, breadth, height, **style)


def bars_so_far(middles: Ints, heights: Floats | Ints, done: Ints, breadth: float, **style: Any) -> Curve:
    """The first `done` bars in each frame. They stand in for Plotly's bars where the future is hidden."""
    xs = np.add.outer(middles, breadth * np.array([-0.5, -0.5, 0.5, 0.5])).ravel()
    so_far = {"shown": True, "upto": Each(4 * done, [0])}
    return Curve(xs, np.outer(heights, [0, 1, 1, 0]).ravel(), shown=False, so_far=so_far, **style)
