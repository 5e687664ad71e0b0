"""Backpropagation's gradients against central differences:  ∂L/∂w ≈ (L(w + ε) − L(w − ε)) / 2ε."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.notation import name
from engine.networks.small_network import SmallNetwork
from engine.numbers import Floats, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import Parameter, central_difference, nudged_losses
from .examples import EXAMPLES, MAZUR, layer
from .lines import Update

EPSILONS = [float(f"1e{power}") for power in range(-14, 1)]
RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 1e-4, 1e-9


class GradientCheck(SmallNetwork):
    kind: Literal["gradient_check"] = "gradient_check"
    epsilon: Annotated[float, Field(ge=1e-16, le=10)] = 1e-4


def losses_either_side(update: Update, parameter: Parameter, epsilons: Floats) -> Floats:
    """A row of L(w + ε), and a row of L(w − ε)."""
    with np.errstate(all="ignore"):
        nudges = np.r_[epsilons, -epsilons]
        return nudged_losses(update.layers, update.x, update.y, update.loss, parameter, nudges).reshape(2, -1)


@dataclass(frozen=True, eq=False)
class CheckTrace(Trace[GradientCheck]):
    update: Update
    parameters: list[Parameter]
    gradients: Floats
    raised: Floats
    lowered: Floats

    @property
    def steps(self) -> int:
        return len(self.parameters)

    @property
    def estimates(self) -> Floats:
        return central_difference(self.raised, self.lowered, self.problem.epsilon)

    @property
    def gaps(self) -> Floats:
        return abs(self.estimates - self.gradients)

    @property
    def agree(self) -> np.ndarray:
        return self.gaps <= RELATIVE_TOLERANCE * abs(self.gradients) + ABSOLUTE_TOLERANCE

    def gaps_by_epsilon(self, step: int) -> Floats:
        """This parameter's gap at each of EPSILONS; NaN where the loss is not defined."""
        epsilons = np.array(EPSILONS)
        raised, lowered = losses_either_side(self.update, self.parameters[step], epsilons)
        with np.errstate(invalid="ignore"):
            gaps = abs(central_difference(raised, lowered, epsilons) - self.gradients[step])
        return np.where(np.isfinite(gaps), gaps, np.nan)

    def working(self, step: int) -> Working:
        quantity, k, index = self.parameters[step]
        exact = (self.update.weight_gradient if quantity == "w" else self.update.bias_gradient)(k, index)
        epsilon = Symbol("epsilon", r"\varepsilon", self.problem.epsilon)
        raised = Symbol(f"L+@{step}", rf"L({quantity} + \varepsilon)", self.raised[step])
        lowered = Symbol(f"L-@{step}", rf"L({quantity} - \varepsilon)", self.lowered[step])
        estimate = Line(f"estimate@{step}", "g", (raised - lowered) / (2 * epsilon), self.estimates[step])
        gap = Line(f"gap@{step}", r"\text{difference}", abs(estimate - exact), self.gaps[step])
        verdict = "agrees with backpropagation."
        if not self.agree[step]:
            verdict = "differs: ε is too large or too small, or the loss is not differentiable here."
        which = f"weight from {'neuron' if k > 1 else 'input'} {index[1] + 1}" if quantity == "w" else "bias"
        title = f"Layer {k}, neuron {index[0] + 1}, {which}."
        sentence = f"Two forward propagations give the numerical estimate g, which {verdict}"
        return Working(title, sentence, [exact, estimate, gap], highlight=[f"step{step}"])

    def results(self) -> Mapping[str, Any]:
        return {
            "parameters": [name(*parameter) for parameter in self.parameters],
            "gradients": self.gradients,
            "estimates": self.estimates,
            "largest_gap": float(self.gaps.max()),
            "agree": bool(self.agree.all()),
        }

    def summary(self) -> str:
        agreeing = f"{self.agree.sum()} of {self.steps} gradients agree with their estimates"
        return f"{agreeing}. The largest difference is {show(self.gaps.max(), 2)}."


def solve(problem: GradientCheck) -> CheckTrace:
    update = Update(problem)
    parameters: list[Parameter] = [
        (quantity, k, index)
        for k in range(update.depth, 0, -1)
        for quantity in "wb"
        for index in np.ndindex(update.values[quantity, k].shape)
    ]
    gradients = np.array([update.values[f"dL/d{quantity}", k][index] for quantity, k, index in parameters])
    epsilon = np.array([problem.epsilon])
    losses = np.hstack([losses_either_side(update, parameter, epsilon) for parameter in parameters])
    if not np.isfinite(losses).all():
        raise InputError(
            "epsilon", "changes an output so much that the log loss is undefined; choose a smaller ε"
        )
    return CheckTrace(problem, update, parameters, gradients, *losses)


KIND = Kind(
    GradientCheck,
    solve,
    [
        *EXAMPLES,
        Preset(
            "ε too large",
            "The loss is not close to a straight line over such a large step, so the check fails.",
            {**MAZUR, "epsilon": 1},
        ),
        Preset(
            "ε too small",
            "The two losses differ only in their last digits, so rounding errors make the estimate wrong.",
            {**MAZUR, "epsilon": 1e-14},
        ),
        Preset(
            "ReLU at z = 0",
            "The first hidden neuron has z = 0, where ReLU has no derivative. The estimate uses the mean of 0 and 1.",
            {
                "inputs": [1, 2],
                "targets": [2],
                "layers": [
                    layer([[1, -0.5], [0.5, 0.25]], [0, 0], "relu"),
                    layer([[0.8, 0.7]], [0], "linear"),
                ],
                "rate": 0.02,
            },
        ),
    ],
)
