"""Labelled points of two classes, which the single-neuron problems share."""

from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from engine.numbers import Floats, Ints
from engine.problem import InputError, Problem, Vector, require_length

MOST_POINTS = 100_000
MOST_FEATURES = 20

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


class TwoClasses(Problem):
    points: Annotated[tuple[Vector, ...], Field(max_length=MOST_POINTS, fail_fast=True)]
    labels: Annotated[tuple[Annotated[int, Field(ge=0, le=1)], ...], Field(fail_fast=True)]
    features: tuple[Annotated[str, Field(max_length=200)], ...] = ()
    """Names for the axes."""
    classes: tuple[Annotated[str, Field(max_length=200)], ...] = ()
    """Names for class 0 and class 1."""

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        require_length("labels", self.labels, len(self.points), "one per point")
        if not 1 <= self.dimensions <= MOST_FEATURES:
            raise InputError(
                "points[0]", f"needs 1 to {MOST_FEATURES} coordinates, but has {self.dimensions}"
            )
        for index, point in enumerate(self.points):
            if len(point) != self.dimensions:
                require_length(f"points[{index}]", point, self.dimensions, "as the first point has")
        if self.features:
            require_length("features", self.features, self.dimensions, "one per coordinate")
        if self.classes:
            require_length("classes", self.classes, 2, "one per class")
        return self

    @cached_property
    def dimensions(self) -> int:
        return len(self.points[0]) if self.points else 2

    @cached_property
    def x(self) -> Floats:
        return np.array(self.points, np.float64).reshape(-1, self.dimensions)

    @cached_property
    def t(self) -> Ints:
        return np.array(self.labels, np.int64)

    def require_both_classes(self) -> None:
        """Checked on solving, not on validation, so that a drawing can start from nothing."""
        if not self.points:
            raise InputError("points", "there are none yet; add at least one point of each class")
        if len(set(self.labels)) == 1:
            only = self.labels[0]
            raise InputError("labels", f"every point is in class {only}; add a point of class {1 - only}")
