"""Two basis functions map each point x to (φ₁(x), φ₂(x)). There the output unit has a linear boundary."""

from typing import Annotated, Literal

from pydantic import Field

from engine.data.toy_data import XOR
from engine.kinds import Kind, Preset
from engine.problem import Number

from .classifier import RbfOnPlane, solve
from .examples import ring


class RbfFeatures(RbfOnPlane):
    kind: Literal["rbf_features"] = "rbf_features"
    centres: Annotated[tuple[tuple[Number, Number], ...], Field(min_length=2, max_length=2)]
    placement: Literal["fixed"] = "fixed"


_XOR = {**XOR, "centres": [[1, 1], [0, 0]], "widths": "shared", "sigma": 0.5**0.5}

KIND = Kind(
    RbfFeatures,
    solve,
    [
        Preset(
            "XOR",
            "Both points of class 1 get the same features. In the feature space, the classes are "
            "linearly separable.",
            _XOR,
        ),
        Preset(
            "XOR without a bias",
            "The features are the same, but without a bias all the least-squares outputs are below ½.",
            {**_XOR, "bias": False},
        ),
        Preset(
            "Badly placed centres",
            "Points of different classes get the same features, so the classes are still not linearly separable.",
            {**_XOR, "centres": [[0.5, 0], [0.5, 1]]},
        ),
        Preset(
            "One class inside the other",
            "The basis function in the middle is large for the inner class, and small for the outer class.",
            {**ring(0, 2), "centres": [[0, 0], [3, 0]], "widths": "shared", "sigma": 1.5},
        ),
    ],
)
