"""The line w·x + b = 0 on a plane of points, for each frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.numbers import Floats
from ui.figures.plane import plane_ranges, xy
from ui.scene import Curve, Each, Mark, Segment, colours
from ui.scene.future import with_before

_LENGTH = 12  # in widths of the view, so that zooming out still shows the line
_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]


class Boundary:
    """`weights` has a row (w₁, w₂, b) for each frame. Where w = 0 there is no line.

    `before` has the rows before each frame's step, or before the first.
    """

    def __init__(self, weights: Floats, points: Floats, before: Floats | None = None) -> None:
        self.earlier = None if before is None else Boundary(before, points)
        ranges = np.array(plane_ranges(points))
        centre, self.width = ranges.mean(axis=1), float(np.ptp(ranges, axis=1).max())
        w, self.bias = weights[:, :2], weights[:, 2]
        length = np.hypot(*w.T)
        self.exists = length > 0
        length = np.where(self.exists, length, 1)
        self.normal = np.where(self.exists[:, np.newaxis], w / length[:, np.newaxis], [1.0, 0.0])
        half_length = _LENGTH * self.width
        with np.errstate(over="ignore"):  # a line that is infinitely far away is clipped like any far line
            distance = (
                np.clip((w @ centre + self.bias) / length, -half_length / 2, half_length / 2) * self.exists
            )
        self.foot = centre - distance[:, np.newaxis] * self.normal
        """The point of the line that is nearest to the middle of the view."""
        self.along = self.normal[:, ::-1] * [-half_length, half_length]
        self.across = self.normal * half_length

    def line(self, shown: Any = True, **style: Any) -> Mark:
        start, end = self.foot - self.along, self.foot + self.along
        line = Segment(*xy(start), *xy(end), shown=Each(self.exists & shown), **style)
        return with_before(line, self.earlier.line(**style)) if self.earlier else line

    def firing_side(self, fires_at_zero: bool = True, **style: Any) -> Mark:
        """The half-plane where the unit fires: with w = 0, everywhere or nowhere."""
        near = np.where(self.exists[:, np.newaxis], self.foot, self.foot - self.across / 2)
        far = near + self.across
        corners = np.stack([near - self.along, near + self.along, far + self.along, far - self.along], axis=1)
        anywhere = self.exists | (self.bias >= 0 if fires_at_zero else self.bias > 0)
        side = Curve(*xy(corners), shown=Each(anywhere), **{"fill": colours.BLUE_WASH, **style})
        return with_before(side, self.earlier.firing_side(fires_at_zero, **style)) if self.earlier else side


def cell(points: Floats, *half_planes: ArrayLike, **style: Any) -> list[Mark]:
    """The region where w·x + b ≥ 0 for every (w₁, w₂, b) given, as one mark, or none if it is empty."""
    ranges = np.array(plane_ranges(points))
    corners = ranges.mean(axis=1) + _LENGTH * np.ptp(ranges, axis=1).max() * np.array(_SQUARE)
    for weights in np.array(half_planes, float):
        z, inside = corners @ weights[:2] + weights[2], []
        for i, corner in enumerate(corners):
            if (z[i - 1] >= 0) != (z[i] >= 0):  # the line crosses the edge that ends at this corner
                inside.append(corner + z[i] / (z[i] - z[i - 1]) * (corners[i - 1] - corner))
            if z[i] >= 0:
                inside.append(corner)
        if not inside:
            return []
        corners = np.array(inside)
    return [Curve(*corners.T, **{"fill": colours.BLUE_WASH, **style})]


def fixed_line(weights: Sequence[Any], points: Floats, **style: Any) -> list[Mark]:
    """A line that is the same in every frame, as one mark, or none if w = 0."""
    boundary = Boundary(np.array([weights], float), points)
    (foot,), (along,) = boundary.foot, boundary.along
    return [Segment(*(foot - along), *(foot + along), **style)] if boundary.exists[0] else []
