"""PReLU learning α:  a = max(0, z) + α min(0, z),  ∂ŷ/∂α = min(0, z),  α ← α − η ∂L/∂α."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import leaky_relu
from engine.networks.divergence import record_until_overflow
from engine.numbers import Floats, counted, show
from engine.problem import InputError, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Symbol, Working, total

from .algorithm import prelu_gradient, train_prelu
from .target_curve import divergence

Entry = Annotated[float, Field(ge=-100, le=100)]
_MAX_BY_HAND = 3


class PreluLearning(Problem):
    kind: Literal["prelu_learning"] = "prelu_learning"
    points: Annotated[tuple[tuple[Entry, Entry], ...], Field(max_length=100)]
    """Each is a sum z and the target y for it."""
    alpha: Entry = 0.25
    rate: Annotated[float, Field(gt=0, le=100)] = 0.05
    updates: Annotated[int, Field(ge=1, le=1000)] = 30


@dataclass(frozen=True, eq=False)
class PreluTrace(Trace[PreluLearning]):
    z: Floats
    y: Floats
    alphas: Floats

    @property
    def steps(self) -> int:
        return len(self.alphas)

    def outputs(self, alphas: Floats, z: Floats) -> Floats:
        """A row for each α."""
        return np.array([leaky_relu(z, alpha) for alpha in alphas.tolist()])

    def losses(self, alphas: Floats) -> Floats:
        return ((self.outputs(alphas, self.z) - self.y) ** 2).mean(axis=1)

    def working(self, step: int) -> Working:
        alpha, n = Symbol(f"α@{step}", r"\alpha", self.alphas[step]), Symbol("n", "n", len(self.z))
        y_hat, below = leaky_relu(self.z, alpha.value), np.flatnonzero(self.z < 0).tolist()
        gradient = prelu_gradient(self.z, self.y, alpha.value)
        lines: list[Line] = []
        summed: Expression = Symbol(f"pull@{step}", r"\textstyle\sum_{z<0} e\,z", gradient * n.value / 2)
        mistakes = {}
        if len(below) <= _MAX_BY_HAND:
            z = {i: Symbol(f"z{i + 1}", "z_{#}", self.z[i], [i + 1]) for i in below}
            for i in below:
                error = alpha * z[i] - Symbol(f"t{i + 1}", "y_{#}", self.y[i], [i + 1])
                name, point = f"e{i + 1}@{step}", [f"point{i}"]
                lines.append(Line(name, "e_{#}", error, y_hat[i] - self.y[i], [i + 1], highlight=point))
            summed = total(e * z[i] for e, i in zip(lines, below, strict=True))
            mistakes["Wrong: the errors are only added. Right: multiply each by its z."] = (
                2 / n * total(lines)
            )
        g = Line(f"g@{step}", "g", 2 / n * summed, gradient, highlight=["descent"], mistakes=mistakes)
        lines.append(g)
        if step + 1 < self.steps:
            new, name = alpha - Symbol("rate", r"\eta", self.problem.rate) * g, f"α@{step + 1}"
            lines.append(Line(name, r"\alpha^{\text{new}}", new, self.alphas[step + 1], highlight=["arm"]))
        sentence = "Only samples with z below 0 contribute to the gradient. Each contributes its error e times its z."
        if not below:
            sentence = "No sample has z below 0, so α has no effect on the loss and its gradient is 0."
        return Working(f"After {counted(step, 'update')}.", sentence, lines)

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if not 0 < np.sum(self.z < 0) <= _MAX_BY_HAND or self.steps < 3:
            return None
        text = (
            f"A parametric ReLU (PReLU) starts with α = {show(problem.alpha)}. The loss L is the mean of e² "
            f"over these n = {len(self.z)} samples, where the error e is the output ŷ minus the target y. "
            f"Make two updates of α with the learning rate η = {show(problem.rate)}. For each, find the "
            "errors of the samples with z below 0, the gradient g = ∂L/∂α and the new α."
        )
        rows = [[i, *point] for i, point in enumerate(problem.points, 1)]
        return Exercise(text, [Given("Samples", ["sample", "z", "y"], rows)], range(2), figure_step=2)

    def results(self) -> Mapping[str, Any]:
        loss = float(self.losses(self.alphas[-1:])[0])
        return {"alpha": float(self.alphas[-1]), "loss": loss, "diverged": self.steps <= self.problem.updates}

    def summary(self) -> str:
        (first, last), (before, after) = self.alphas[[0, -1]], self.losses(self.alphas[[0, -1]])
        # The loss is a parabola in α, so once it rises, every update raises it further.
        is_rising = after > before * (1 + 1e-9) + 1e-20
        return (
            f"{divergence(self.steps, self.problem.updates, is_rising)}α goes from {show(first)} to {show(last)}, "
            f"and the loss from {show(before, 3)} to {show(after, 3)}."
        )


def solve(problem: PreluLearning) -> PreluTrace:
    if not problem.points:
        raise InputError("points", "needs at least one; click the chart to add some")
    z, y = np.array(problem.points, float).T
    states = ([alpha] for alpha in train_prelu(z, y, problem.alpha, problem.rate))
    return PreluTrace(problem, z, y, *record_until_overflow(states, problem.updates))


def question(random: np.random.Generator, difficulty: int) -> PreluLearning:
    below = random.choice([-1, -2, -3], difficulty, replace=False).tolist()
    points = [(z, int(random.integers(1, 7)) / 2) for z in below] + _ABOVE[:difficulty]
    alpha, rate = float(random.choice([0.1, 0.2, 0.25, 0.5])), float(random.choice([0.05, 0.1]))
    return PreluLearning.checked(points=points, alpha=alpha, rate=rate, updates=10)


_ABOVE = [(1, 1), (2, 2)]
_V = [(-3, 3), (-2, 2), (-1, 1), *_ABOVE]
KIND = Kind(
    PreluLearning,
    solve,
    [
        Preset(
            "Learning |z|",
            "α learns a value close to −1, so the output is close to |z|. In a leaky ReLU, α would not change.",
            {"points": _V},
        ),
        Preset(
            "Noisy samples",
            "No α fits every sample, so α converges to the least-squares value, about 0.7.",
            {"points": [(-3, -2.3), (-2.5, -1.5), (-2, -1.6), (-1.5, -0.8), (-1, -0.9), *_ABOVE], "alpha": 0},
        ),
        Preset(
            "Nothing below 0",
            "α affects only negative sums. Here there are none, so α never changes.",
            {"points": [(0.5, 1), *_ABOVE]},
        ),
        Preset(
            "Learning rate too high",
            "Each update passes the minimum and ends at a higher loss, so the training diverges.",
            {"points": _V, "rate": 0.38, "updates": 8},
        ),
    ],
    question,
)
