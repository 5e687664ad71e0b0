"""Labelled points of two classes, which several topics use."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from engine.numbers import Floats, Ints, over_common_denominator, subscript
from engine.problem import Convention, InputError, Number, Positive, Problem, Vector, require_length
from engine.trace import Given

MAX_POINTS = 100_000
MAX_FEATURES = 20
_MAX_TYPED = 200  # more numbers than this come from a file, where 0.3333333333333333 does not mean 1/3
# Limits on bit operations, for one pass through the points and for the pivots of the simplex method.
_MAX_PASS_WORK = 4e11
_MAX_PIVOT_WORK = 7e10


class TwoClasses(Problem):
    points: Annotated[tuple[Vector, ...], Field(max_length=MAX_POINTS, fail_fast=True)]
    labels: Annotated[tuple[Annotated[int, Field(ge=-1, le=1)], ...], Field(fail_fast=True)]
    """0 and 1, or −1 and 1. −1 is stored as 0."""
    features: tuple[Annotated[str, Field(max_length=200)], ...] = ()
    """Names for the axes."""
    classes: tuple[Annotated[str, Field(max_length=200)], ...] = ()
    """Names for class 0 and class 1."""

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        require_length("labels", self.labels, len(self.points), "one per point")
        if not 1 <= self.dimensions <= MAX_FEATURES:
            raise InputError("points[0]", f"needs 1 to {MAX_FEATURES} coordinates, but has {self.dimensions}")
        for index, point in enumerate(self.points):
            if len(point) != self.dimensions:
                require_length(f"points[{index}]", point, self.dimensions, "as the first point has")
        if self.features:
            require_length("features", self.features, self.dimensions, "one per coordinate")
        if self.classes:
            require_length("classes", self.classes, 2, "one per class")
        if -1 in self.labels:
            self._read_signed_labels()
        return self

    def _read_signed_labels(self) -> None:
        if 0 in self.labels:
            raise InputError("labels", "must be 0 and 1, or −1 and 1, but has both 0 and −1")
        object.__setattr__(self, "labels", tuple(max(label, 0) for label in self.labels))

    @property
    def is_signed(self) -> bool:
        """Whether the method's targets are −1 and +1, and not 0 and 1."""
        return False

    @cached_property
    def dimensions(self) -> int:
        return len(self.points[0]) if self.points else 2

    @cached_property
    def x(self) -> Floats:
        return np.array(self.points, np.float64).reshape(-1, self.dimensions)

    @cached_property
    def y(self) -> Ints:
        return np.array(self.labels, np.int64)

    @cached_property
    def whole(self) -> tuple[NDArray[Any], int]:
        """The points exactly: whole numerators and their common denominator."""
        x, unit = (over_common_denominator if self.x.size <= _MAX_TYPED else _as_decimals)(self.x)
        bits, d = max(int(abs(x).max()), unit).bit_length(), self.dimensions
        if x.size * d * bits**2 > _MAX_PASS_WORK or d**5 * bits**2 > _MAX_PIVOT_WORK:
            digits = round(bits * math.log10(2))
            raise InputError("points", f"exact arithmetic would need {digits} digits for each; round them")
        return x, unit

    def exact_point(self, index: int) -> list[Fraction]:
        x, unit = self.whole
        return [Fraction(value, unit) for value in x[index].tolist()]

    def samples(self) -> Given:
        columns = ["sample", *(f"x{subscript(j + 1)}" for j in range(self.dimensions)), "target y"]
        targets = [2 * label - 1 if self.is_signed else label for label in self.labels]
        return Given("Samples", columns, [[i + 1, *self.exact_point(i), y] for i, y in enumerate(targets)])

    def require_a_point(self) -> None:
        """This is not part of validation, because an empty drawing is a valid problem."""
        if not self.points:
            raise InputError("points", "there are none yet; add at least one point")

    def require_both_classes(self) -> None:
        if not self.points:
            raise InputError("points", "there are none yet; add at least one point of each class")
        if len(set(self.labels)) == 1:
            only = self.labels[0]
            raise InputError("labels", f"every point is in class {only}; add a point of class {1 - only}")


class OneUnit(TwoClasses):
    """Points, and the unit that is to learn them."""

    weights: Vector = ()
    """Zeros if left out."""
    bias: Number = 0.0
    rate: Positive = 1.0
    short_question: bool = False
    """Its practice question covers only the first sample."""
    bias_frozen: Annotated[
        bool, Convention("Training the bias", {False: "bias is trained", True: "bias is frozen"})
    ] = False

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        # After all points are removed, the drawing has two dimensions, so old weights may not fit.
        if not self.weights or (not self.points and len(self.weights) != self.dimensions):
            object.__setattr__(self, "weights", (0.0,) * self.dimensions)
        require_length("weights", self.weights, self.dimensions, "one per coordinate of a point")
        return self


class InThePlane(TwoClasses):
    @model_validator(mode="after")
    def _check_plane(self) -> Self:
        if self.points:
            require_length("points[0]", self.points[0], 2, "x₁ and x₂")
        return self


def _as_decimals(x: Floats) -> tuple[NDArray[Any], int]:
    distinct, places = np.unique(x, return_inverse=True)
    ratios = [Decimal(repr(value)).as_integer_ratio() for value in distinct.tolist()]
    unit = math.lcm(*{bottom for _, bottom in ratios})
    numerators = np.array([top * (unit // bottom) for top, bottom in ratios], object)
    return numerators[places].reshape(x.shape), unit
