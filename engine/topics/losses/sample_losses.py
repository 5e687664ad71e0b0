"""The L1, L2 and binary log loss of predictions ŷ against targets y, with their derivatives and the cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.formulas import loss_derivative_formula, loss_formula
from engine.networks.loss_functions import Loss
from engine.numbers import show
from engine.problem import Convention, InputError, Problem, Vector, require_length
from engine.trace import Exercise, Given
from engine.working import Expression, Line, Symbol

from .algorithms.costs import losses_and_cost
from .loss_and_cost import MAX_SAMPLES, MIN_PROBABILITY, Base, CostTrace

LOSSES = {"absolute": "L1", "squared": "L2", "log": "binary log"}
_COSTS = {
    "absolute": "mean absolute error (MAE)",
    "squared": "mean squared error (MSE)",
    "half_squared": "halved mean squared error",
    "log": "mean log loss",
}


class SampleLosses(Problem):
    kind: Literal["sample_losses"] = "sample_losses"
    predictions: Annotated[Vector, Field(min_length=1, max_length=MAX_SAMPLES)]
    targets: Vector
    loss: Literal["absolute", "squared", "log"] = "squared"
    halved: Annotated[bool, Convention("L2 loss", {False: "(ŷ − y)²", True: "½(ŷ − y)²"})] = False
    base: Base = "e"

    @property
    def loss_function(self) -> Loss:
        return Loss("half_squared" if self.halved and self.loss == "squared" else self.loss, base=self.base)

    def conventions_in_force(self) -> list[str]:
        squared, log = super().conventions_in_force()
        return {"squared": [squared], "log": [log], "absolute": ["derivative 0 at ŷ = y"]}[self.loss]


@dataclass(frozen=True, eq=False)
class SampleTrace(CostTrace[SampleLosses]):
    def sample(self, i: int) -> tuple[str, Sequence[Line]]:
        problem, slope, function = self.problem, self.derivatives[i], self.problem.loss_function
        a, y = Symbol(f"ŷ@{i}", r"\hat{y}", problem.predictions[i]), Symbol(f"y@{i}", "y", problem.targets[i])
        mistakes: dict[str, dict[str, Expression]] = {
            "absolute": {
                "Wrong: the sign of the error is kept. Right: the L1 loss is its absolute value.": a - y
            },
            "squared": {
                "Wrong: the error is not squared. Right: the L2 loss is the squared error.": abs(a - y)
            },
            "log": {
                "Wrong: the two terms are swapped. Right: −ln ŷ is the loss for y = 1.": loss_formula(
                    function, a, 1 - y
                )
            },
        }
        loss, derivative = loss_formula(function, a, y), loss_derivative_formula(function, a, y)
        lines = [
            Line(f"L@{i}", "L_{#}", loss, self.losses[i], [i + 1], mistakes=mistakes[problem.loss]),
            Line(f"∂L/∂ŷ@{i}", r"\text{∂}L\text{/∂}\hat{y}", derivative, slope, highlight=["slope"]),
        ]
        if problem.loss == "log" and a.value == y.value and slope:
            return "The prediction equals the target. The derivative is not 0, but ŷ is at its limit.", lines
        if slope:
            sign, way = ("positive", "decrease") if slope > 0 else ("negative", "increase")
            return (
                f"The derivative is {sign}, so gradient descent would {way} the prediction {show(a.value)}.",
                lines,
            )
        if problem.loss == "absolute":
            return "The prediction is exact. The L1 loss is not differentiable here, so 0 is used.", lines
        return "The prediction equals the target, so the derivative is 0.", lines

    def exercise(self) -> Exercise:
        problem = self.problem
        text = (
            f"For each sample, find the {LOSSES[problem.loss]} loss L and its derivative with respect to the "
            "prediction ŷ, where y is the target. Then find the cost J, the mean of the losses."
        )
        rows = [[i + 1, a, problem.targets[i]] for i, a in enumerate(problem.predictions)]
        return Exercise(text, [Given("Samples", ["sample", "ŷ", "y"], rows)], range(self.steps))


def solve(problem: SampleLosses) -> SampleTrace:
    require_length("targets", problem.targets, len(problem.predictions), "one per prediction")
    a, y, loss_function = np.array(problem.predictions), np.array(problem.targets), problem.loss_function
    for i in range(len(a) if problem.loss == "log" else 0):
        if not 0 <= y[i] <= 1:
            raise InputError(
                "targets", f"log loss needs a value from 0 to 1, but sample {i + 1} has {show(y[i])}"
            )
        if not 0 <= a[i] <= 1:
            raise InputError(
                "predictions", f"log loss needs a value from 0 to 1, but sample {i + 1} has {show(a[i])}"
            )
        if (y[i] > 0 and a[i] < MIN_PROBABILITY) or (y[i] < 1 and 1 - a[i] < MIN_PROBABILITY):
            cause = f"sample {i + 1} gives its class a probability under 10⁻¹⁵; at 0 the log loss is infinite"
            raise InputError("predictions", cause)
    return SampleTrace(problem, *losses_and_cost(loss_function, a, y), _COSTS[loss_function.name])


def question(rng: np.random.Generator, difficulty: int) -> SampleLosses:
    n = 1 + difficulty
    if difficulty == 3:
        a, y = rng.integers(1, 10, n) / 10, rng.permutation([0, 0, 1, 1])
        return SampleLosses(predictions=a.tolist(), targets=y.tolist(), loss="log")
    y = rng.integers(0, 8, n)
    a = y + rng.choice([-5, -4, -3, 3, 4, 5], n) / difficulty
    loss = "absolute" if rng.random() < 0.5 else "squared"
    return SampleLosses.checked(predictions=a.tolist(), targets=y.tolist(), loss=loss)


_REGRESSION = {"predictions": [3.5, 1, 4.5, 2], "targets": [2, 2, 4, 5]}

KIND = Kind(
    SampleLosses,
    solve,
    [
        Preset(
            "L2 loss",
            "The derivative is proportional to the error, so the largest error has the most effect.",
            _REGRESSION,
        ),
        Preset(
            "L1 loss",
            "The derivative is +1 or −1 for any size of error, so all samples have the same effect.",
            {**_REGRESSION, "loss": "absolute"},
        ),
        Preset(
            "One outlier",
            "Sample 4 contributes over 90% of the mean squared error. With the L1 loss it contributes less.",
            {"predictions": [3, 1, 5, 2], "targets": [2, 2, 4, 10]},
        ),
        Preset(
            "Binary log loss",
            "The loss is −ln of the probability given to the true class.",
            {"predictions": [0.6, 0.9, 0.2, 0.7], "targets": [1, 1, 0, 0], "loss": "log"},
        ),
        Preset(
            "Confident and wrong",
            "One confident wrong prediction has a larger loss than the three uncertain ones together.",
            {"predictions": [0.5, 0.4, 0.45, 0.02], "targets": [1, 1, 0, 1], "loss": "log"},
        ),
    ],
    question,
)
