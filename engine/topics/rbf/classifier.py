"""Two classes in the plane: fit the labels 0 and 1 with Gaussian basis functions, and answer 1 where ŷ ≥ ½."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.points import InThePlane
from engine.data.toy_data import separable_points
from engine.kinds import Kind, Preset
from engine.numbers import Ints
from engine.problem import Number
from engine.working import Working

from .examples import moons, ring
from .network import MAX_CENTRES, Data, RbfProblem, TrainedRbf
from .steps import TwoStepTrace

THRESHOLD = 0.5


class RbfOnPlane(RbfProblem, InThePlane):
    centres: Annotated[tuple[tuple[Number, Number], ...], Field(min_length=1, max_length=MAX_CENTRES)]

    def data(self) -> Data:
        return Data(self.x, self.y.astype(float), np.array(self.centres, float))


class RbfClassifier(RbfOnPlane):
    kind: Literal["rbf_classifier"] = "rbf_classifier"


@dataclass(frozen=True, eq=False)
class ClassifierTrace(TwoStepTrace[Any]):
    @property
    def wrong(self) -> Ints:
        # Rounding error must not decide an output of exactly ½.
        return np.flatnonzero((self.fit.y_hat.round(12) >= THRESHOLD) != self.fit.y)

    def working(self, step: int) -> Working:
        working = super().working(step)
        if step < self.steps - 1:
            return working
        return replace(working, sentence=f"{working.sentence} An output of ½ or more means class 1.")

    def results(self) -> Mapping[str, Any]:
        return {**super().results(), "misclassified": len(self.wrong)}

    def summary(self) -> str:
        return f"{super().summary()} {len(self.wrong):,} of {len(self.fit.y):,} points are misclassified."


def solve(problem: RbfOnPlane) -> ClassifierTrace:
    problem.require_both_classes()
    return ClassifierTrace(problem, TrainedRbf(problem))


def question(rng: np.random.Generator, difficulty: int) -> RbfClassifier:
    centres = separable_points(rng, 2 + (difficulty > 2), 2)["points"]
    return RbfClassifier(**separable_points(rng, 2 + (difficulty > 1), 3), centres=centres, placement="fixed")


KIND = Kind(
    RbfClassifier,
    solve,
    [
        Preset(
            "Two moons",
            "k-means places the centres along both classes, and the decision boundary curves between them.",
            {**moons(0, 8), "spread": 0.7},
        ),
        Preset(
            "One class inside the other",
            "The decision boundary is a closed curve, which no straight line can be.",
            ring(0, 6),
        ),
        Preset(
            "Too few basis functions",
            "Two basis functions are not enough, so the ends of the moons are misclassified.",
            moons(0, 2),
        ),
        Preset(
            "Too narrow",
            "At most points, every basis function is almost 0, so only the bias decides the class.",
            {**moons(0, 8), "spread": 0.08},
        ),
    ],
    question,
)
