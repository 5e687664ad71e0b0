"""Dying ReLUs: one hidden layer fits a curve, once with ReLU and once with a function that is never flat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import Activation, activation
from engine.networks.divergence import blows_up, record_until_overflow
from engine.numbers import Floats, Ints, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import train_hidden_layer
from .shapes import TITLES
from .target_curve import CURVES, CurveProblem, divergence


class DyingRelu(CurveProblem):
    kind: Literal["dying_relu"] = "dying_relu"
    units: Annotated[int, Field(ge=1, le=24)] = 12
    rate: Annotated[float, Field(gt=0, le=100)] = 0.3
    updates: Annotated[int, Field(ge=1, le=1000)] = 60
    bias: Annotated[float, Field(ge=-100, le=100)] = 0
    """Where every hidden bias starts."""
    rival: Literal["leaky_relu", "elu"] = "leaky_relu"
    alpha: Annotated[float, Field(gt=0, le=1)] = 0.1


class History(NamedTuple):
    """Each array has a row for the start and one for each update."""

    b: Floats
    active: Ints  # for each unit, the number of samples on which z > 0
    dead: Ints  # for each unit, 1 if f′(z) = 0 on every sample
    error_sums: Floats  # for each unit, P = Σᵢ (ŷᵢ − yᵢ) f′(zᵢ)
    outputs: Floats
    losses: Floats


def output_weights(units: int) -> Floats:
    """+1 and −1 in turn. If they were trained too, a rate that makes ReLUs die would often diverge instead."""
    return np.resize([1.0, -1.0], units)


def history(problem: DyingRelu, f: Activation) -> History:
    x, y, v = problem.x, problem.y, output_weights(problem.units)
    w = 2**0.5 * np.random.default_rng(problem.seed).standard_normal(problem.units)  # He's variance
    training = train_hidden_layer(x, y, f, w, np.full(problem.units, float(problem.bias)), v, problem.rate)
    w, b, c = record_until_overflow(training, problem.updates)
    z = np.multiply.outer(w, x) + b[..., np.newaxis]  # (states, units, samples)
    outputs, derivatives = v @ f.value(z) + c[:, np.newaxis], f.derivative(z)
    dead = (derivatives == 0).all(axis=2).astype(np.int64)
    error_sums = ((outputs - y)[:, np.newaxis] * derivatives).sum(axis=2)
    return History(b, (z > 0).sum(axis=2), dead, error_sums, outputs, ((outputs - y) ** 2).mean(axis=1))


@dataclass(frozen=True, eq=False)
class DyingTrace(Trace[DyingRelu]):
    """Step k shows the networks after k updates, and works out the next."""

    relu: History
    other: History  # with the function in the field `rival`

    @property
    def steps(self) -> int:
        return min(len(self.relu.b), len(self.other.b))

    def working(self, step: int) -> Working:
        """Follows the unit that is dead for longest."""
        return self.pick(str(self.relu.dead.sum(axis=0).argmax()), step)

    def pick(self, item: str, step: int) -> Working:
        if item not in map(str, range(self.problem.units)):
            raise InputError("pick", "is not one of the neurons")
        j, n = int(item), len(self.problem.curve)
        active = self.relu.active[step, j]
        sentence = (
            f"With ReLU, its sum z is positive for {active} of the {n} samples. It learns only from those."
        )
        if not active:
            sentence = "With ReLU, it is dead: the derivative is 0 for every sample, so its weights never change again."
        lines = self._update(self.relu, "ReLU", j, step)
        lines += self._update(self.other, "ELU" if self.problem.rival == "elu" else "leaky", j, step)
        title = f"Neuron {j + 1} after {step} of {self.steps - 1} updates."
        return Working(title, sentence, lines, highlight=[f"unit{j}"])

    def _update(self, run: History, word: str, j: int, step: int) -> list[Line]:
        n, name = Symbol("n", "n", len(self.problem.curve)), f"{word} unit {j + 1}"
        v = Symbol(f"{name} v@{step}", "v", output_weights(self.problem.units)[j])
        P = Symbol(f"{name} P@{step}", "P", run.error_sums[step, j])
        g = Line(f"{name} g@{step}", "g_{#}", 2 * v * P / n, 2 * v.value * P.value / n.value, [word])
        if step + 1 == self.steps:
            return [g]
        b, rate = Symbol(f"{name} b@{step}", "b", run.b[step, j]), Symbol("rate", r"\eta", self.problem.rate)
        new = Line(f"{name} b@{step + 1}", r"b^{\text{new}}_{#}", b - rate * g, run.b[step + 1, j], [word])
        return [g, new]

    def results(self) -> Mapping[str, Any]:
        last = self.steps - 1
        return {
            "dead": self.relu.dead[: self.steps].sum(axis=1).tolist(),
            "loss": float(self.relu.losses[last]),
            "rival_loss": float(self.other.losses[last]),
            "diverged": self.steps <= self.problem.updates,
        }

    def summary(self) -> str:
        answer = self.answer
        is_rising = blows_up(self.relu.losses[0], max(answer["loss"], answer["rival_loss"]))
        return (
            f"{divergence(self.steps, self.problem.updates, is_rising)}Dead ReLU neurons: "
            f"{answer['dead'][0]} of {self.problem.units} at the start, {answer['dead'][-1]} at the end. "
            f"The final loss is {show(answer['loss'], 3)}, and {show(answer['rival_loss'], 3)} with "
            f"{TITLES[self.problem.rival]}."
        )


def solve(problem: DyingRelu) -> DyingTrace:
    other = activation(problem.rival, problem.alpha)
    return DyingTrace(problem, history(problem, activation("relu")), history(problem, other))


KIND = Kind(
    DyingRelu,
    solve,
    [
        Preset(
            "A high learning rate",
            "No neuron is dead at the start. The first updates are too large, and most ReLU neurons die.",
            {"curve": CURVES["Bowl"]},
        ),
        Preset(
            "A low learning rate",
            "The start is the same, but the updates are smaller, so fewer neurons die.",
            {"curve": CURVES["Bowl"], "rate": 0.05},
        ),
        Preset(
            "Dead from the start",
            "With biases of −10, every ReLU neuron outputs 0 and cannot learn. The leaky ReLU neurons still learn.",
            {"curve": CURVES["Exponential"], "bias": -10, "rate": 0.1},
        ),
    ],
)
