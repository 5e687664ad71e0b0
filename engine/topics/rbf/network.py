"""What all RBF problems share: their fields, and the network after its two-step training."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.data.clustering import Clustering, record_clustering
from engine.numbers import Floats, Ints, without_rounding_error
from engine.problem import Convention, InputError, Number, Positive, Problem
from engine.topics.paradigms.algorithms.kmeans import kmeans

from .algorithm import cost, design_matrix, nearest_centres, output_weights, widths

MAX_POINTS = 20_000
MAX_CENTRES = 30
MIN_WIDTH = 1e-12
_MIN_ACTIVATION = 1e-30
_WIDTHS = Convention(
    "Widths", {"nearest": "σ = λ × distance to the nearest centre", "shared": "one σ for all"}
)


class Data(NamedTuple):
    x: Floats  # (p, d)
    y: Floats  # (p,)
    start: Floats  # (M, d)


class RbfProblem(Problem):
    """How the basis functions are chosen. Subclasses add `points` and `centres`."""

    placement: Literal["k-means", "fixed"] = "k-means"
    """Whether `centres` are where k-means starts, or where the centres stay."""
    spread: Annotated[float, Field(gt=0, le=1000)] = 2.0
    sigma: Positive = 1.0
    widths: Annotated[Literal["nearest", "shared"], _WIDTHS] = "nearest"
    bias: Annotated[bool, Convention("Output neuron", {True: "with a bias", False: "no bias"})] = True

    @abstractmethod
    def data(self) -> Data: ...


class RbfOnCurve(RbfProblem):
    points: Annotated[tuple[tuple[Number, Number], ...], Field(max_length=MAX_POINTS, fail_fast=True)]
    """Each is an input x and its target y."""
    centres: Annotated[tuple[Number, ...], Field(min_length=1, max_length=MAX_CENTRES)]

    def data(self) -> Data:
        points = np.array(self.points, float).reshape(-1, 2)
        return Data(points[:, :1], points[:, 1], np.array(self.centres, float)[:, np.newaxis])


def place_centres(problem: RbfProblem) -> tuple[Clustering | None, Floats]:
    x, _, start = problem.data()
    if not len(x):
        raise InputError("points", "there are none yet; click to add some")
    if len(x) > MAX_POINTS:
        raise InputError("points", f"has {len(x):,}, which is more than the limit of {MAX_POINTS:,}")
    clustering = record_clustering(x, start, kmeans(x, start)) if problem.placement == "k-means" else None
    return clustering, clustering.centres[-1] if clustering else start


def _checked_widths(problem: RbfProblem, centres: Floats) -> tuple[Floats, Ints]:
    """Each centre's σ, and its nearest other centre."""
    neighbours, gaps = nearest_centres(centres)
    if problem.widths == "shared":
        field, sigmas = "sigma", np.full(len(centres), problem.sigma)
    elif len(centres) == 1:
        raise InputError(
            "centres", "a single centre has no neighbour to set its width; add a centre, or use one σ for all"
        )
    elif gaps.min() < MIN_WIDTH:
        pair = f"{gaps.argmin() + 1} and {neighbours[gaps.argmin()] + 1}"
        raise InputError("centres", f"{pair} are at the same place, so their width is 0; move one")
    else:
        field, sigmas = "spread", widths(centres, problem.spread)
    if sigmas.min() < MIN_WIDTH:
        raise InputError(field, f"gives a width below the limit of {MIN_WIDTH:g}")
    return sigmas, neighbours


class TrainedRbf:
    """The network after both steps. If there is a bias b, it is also the last entry of w."""

    def __init__(self, problem: RbfProblem) -> None:
        self.x, self.y, _ = problem.data()
        self.clustering, self.centres = place_centres(problem)
        self.units, self.has_bias = len(self.centres), problem.bias
        self.sigmas, self.neighbours = _checked_widths(problem, self.centres)
        self.phi = self.features(self.x)
        if self.phi.max() < _MIN_ACTIVATION:
            raise InputError(
                "centres", "every basis function is 0 at every point; move them or make them wider"
            )
        self.w, self.rank = output_weights(self.phi, self.y)
        self.b = float(self.w[-1]) if self.has_bias else 0.0
        errors = without_rounding_error(self.phi @ self.w - self.y, abs(self.y).max(), 1e-13)
        self.y_hat = np.where(errors == 0, self.y, self.phi @ self.w)  # an exact fit gives the targets
        self.cost = cost(self.y_hat, self.y)

    def features(self, x: Floats) -> Floats:
        return design_matrix(x, self.centres, self.sigmas, self.has_bias)

    def predict(self, x: Floats) -> Floats:
        return self.features(x) @ self.w
