"""ADALINE, with a perceptron that starts from the same weights. Each step presents one sample."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.points import OneUnit
from engine.data.toy_data import OVERLAPPING_CLOUDS, SMALL_CLOUDS, separable_points
from engine.kinds import Kind, Preset
from engine.networks.divergence import blows_up
from engine.numbers import Floats, Ints, counted, show
from engine.problem import Convention, InputError, Positive
from engine.trace import Exercise, Trace
from engine.working import Line, Symbol, Working

from .algorithms.adaline import delta_rule, least_squares, mean_squared_error
from .algorithms.perceptron import weighted_sum
from .exact_training import MAX_PLAIN_STEPS, ExactPerceptron, PerceptronHistory
from .unit_lines import THRESHOLDS, indexed, sum_line, unit_symbols, unit_text, update_lines

_MAX_WEIGHTS = 3_000_000
MAX_GROWTH = 1e6  # training has diverged if a sum is this many times the largest at the start


class Adaline(OneUnit):
    kind: Literal["adaline"] = "adaline"
    rate: Positive = 0.01
    epochs: Annotated[int, Field(ge=1, le=1_000_000)] = 10
    loss: Annotated[
        Literal["half_squared", "squared"],
        Convention("Loss", {"half_squared": "loss ½e², change ηex", "squared": "loss e², change 2ηex"}),
    ] = "half_squared"

    @property
    def is_signed(self) -> bool:
        return True

    @cached_property
    def inputs(self) -> Floats:
        """(x, 1) for each point."""
        return np.c_[self.x, np.ones(len(self.x))]

    @cached_property
    def targets(self) -> Floats:
        return 2.0 * self.y - 1

    @property
    def factor(self) -> int:
        return 2 if self.loss == "squared" else 1

    def least_squares(self) -> Floats:
        """The best (w, b) that training could reach."""
        if self.bias_frozen:
            return np.r_[least_squares(self.x, self.targets - self.bias), self.bias]
        return least_squares(self.inputs, self.targets)

    @cached_property
    def rate_limit(self) -> float:
        """Below this rate, every update shrinks the error on its own sample."""
        return float(
            2 / self.factor / ((self.x if self.bias_frozen else self.inputs) ** 2).sum(axis=1).max(initial=1)
        )


@dataclass(frozen=True, eq=False)
class AdalineTrace(Trace[Adaline]):
    w: Floats  # (w, b) at the start and after each step
    perceptron: PerceptronHistory

    @property
    def steps(self) -> int:
        return len(self.w) - 1

    @property
    def diverged(self) -> bool:
        return self.steps < self.problem.epochs * len(self.problem.points)

    def strides(self) -> Mapping[str, Ints]:
        n = len(self.problem.points)
        return {"epoch": np.arange(n - 1, self.steps, n)} if self.steps >= n else {}

    def z(self, step: int) -> float:
        return float(weighted_sum(self.w[step], self.problem.inputs[step % len(self.problem.points)]))

    def mean_squared_error(self, w: Floats) -> float:
        return mean_squared_error(self.problem.inputs, self.problem.targets, w)

    def count_wrong(self, w: Floats) -> int:
        return int(((self.problem.inputs @ w >= 0) != self.problem.y).sum())

    def perceptron_wrong(self, steps: Ints) -> list[int]:
        """How many points the perceptron misclassifies before each of these steps."""
        rows, places = np.unique(self.perceptron.mistakes.searchsorted(steps), return_inverse=True)
        counts = [self.perceptron.unit.count_wrong(w) for w in self.perceptron.w[rows]]
        return np.array(counts)[places].tolist()

    def working(self, step: int) -> Working:
        problem = self.problem
        epoch, sample = divmod(step, len(problem.points))
        x, (w, b) = indexed("x", step, problem.points[sample]), unit_symbols(step, self.w[step].tolist())
        y = Symbol(f"t@{step}", "y", 2 * problem.labels[sample] - 1)
        rate, point = Symbol("rate", r"\eta", problem.rate), [f"point{sample}"]
        z, sign = sum_line(step, w, x, b, self.z(step), point), THRESHOLDS["bipolar", "fires"]
        mistakes = {
            "Wrong: e = y − sign(z), which is the perceptron's rule. Right: ADALINE uses the sum, e = y − z.": y
            - sign(z)
        }
        e = Line(f"e@{step}", "e", y - z, y.value - z.value, highlight=point, mistakes=mistakes)
        factor = rate if problem.factor == 1 else problem.factor * rate
        trained_bias = None if problem.bias_frozen else b
        lines = [z, e, *update_lines(step + 1, w, x, trained_bias, factor, e, self.w[step + 1].tolist())]
        title = f"Epoch {epoch + 1:,}, sample {sample + 1:,}."
        return Working(title, self._sentence(step, z.value, y.value), lines)

    def _sentence(self, step: int, z: float, y: int) -> str:
        if z == y:
            adaline = "ADALINE's sum z equals the target, so its weights do not change."
        elif (z >= 0) == (y > 0):
            adaline = (
                f"ADALINE classifies this sample correctly, but still learns, because z is not {show(y)}."
            )
        else:
            adaline = "ADALINE misclassifies this sample, and learns."
        before, after = self.perceptron.mistakes.searchsorted([step, step + 1])
        perceptron = "is wrong, and learns" if after > before else "is right, and does not learn"
        return f"{adaline} The perceptron {perceptron}."

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if problem.x.size > 40:
            return None
        steps = min(len(problem.points), self.steps, 1 if problem.short_question else 4)
        samples = f"each of the first {steps} samples, in order" if steps > 1 else "sample 1 only"
        text = (
            f"An ADALINE starts from {unit_text(self.w[0].tolist())}, with learning rate η = {show(problem.rate)}. "
            f"Apply the delta rule to {samples}.{' Keep b fixed.' * problem.bias_frozen} "
            "Give the weighted sum z, the error e = y − z and the new weights. A prime (′) marks a new value."
        )
        return Exercise(text, [problem.samples()], range(steps))

    def results(self) -> Mapping[str, Any]:
        *weights, bias = self.w[-1].tolist()
        return {
            "weights": weights,
            "bias": bias,
            "diverged": self.diverged,
            "mean_squared_error": lambda: self.mean_squared_error(self.w[-1]),
            "misclassified": lambda: self.count_wrong(self.w[-1]),
            "least_squares": self.problem.least_squares,
            "perceptron_misclassified": lambda: self.perceptron_wrong(np.array([self.steps]))[0],
        }

    def summary(self) -> str:
        problem, answer = self.problem, self.answer
        advice = f"Use a learning rate below {show(problem.rate_limit, 3)}."
        if self.diverged:
            steps = counted(self.steps, "step")
            return f"ADALINE diverges: after {steps} the error is over a million. {advice}"
        start, end = self.mean_squared_error(self.w[0]), answer["mean_squared_error"]
        if blows_up(start, end):
            return f"ADALINE diverges: the mean squared error reaches {show(end)}. {advice}"
        grew = problem.rate > problem.rate_limit and end > start
        return (
            f"ADALINE ends at {unit_text(self.w[-1].tolist())} with {answer['misclassified']:,} of "
            f"{len(problem.points):,} misclassified; the perceptron has {answer['perceptron_misclassified']:,}."
            + (f" The error has grown. {advice}" if grew else "")
        )


def steady_rate(problem: Adaline) -> float:
    """A round learning rate that is far below the limit."""
    return float(f"{problem.rate_limit / 8:.1g}")


def solve(problem: Adaline) -> AdalineTrace:
    problem.require_a_point()
    x, y, n = problem.inputs, problem.targets, len(problem.points)
    if problem.epochs > (limit := _MAX_WEIGHTS // x.size):
        raise InputError("epochs", f"the limit for these {n:,} points is {limit:,}")
    perceptron = ExactPerceptron(problem, low=-1, fires_at_zero=True)
    if problem.epochs > (limit := perceptron.max_epochs()):
        raise InputError("epochs", f"the limit for numbers with so many digits is {limit:,}")
    start = np.array([*problem.weights, problem.bias])
    max_error = MAX_GROWTH * max(1.0, float((abs(x) @ abs(start)).max()))
    train = delta_rule.plain if problem.epochs * n <= MAX_PLAIN_STEPS else delta_rule.compiled
    eta = problem.factor * problem.rate * np.r_[np.ones(problem.dimensions), not problem.bias_frozen]
    w = train(x, y, start, eta, problem.epochs, max_error)
    return AdalineTrace(problem, w, perceptron.run(problem.epochs))


def question(rng: np.random.Generator, difficulty: int) -> Adaline:
    while True:
        *weights, bias = (rng.integers(-2, 3, 3) / 2).tolist()
        points = separable_points(rng, 1 + difficulty, 1 if difficulty == 1 else 2)
        problem = Adaline(
            **points, weights=weights, bias=bias, rate=0.1, epochs=3, short_question=difficulty == 1
        )
        if all(abs(z) != 1 for z in map(solve(problem).z, range(len(problem.points)))):
            return problem


KIND = Kind(
    Adaline,
    solve,
    [
        Preset(
            "Two clouds",
            "The perceptron stops when every point is correct. ADALINE continues towards the least-squares boundary.",
            {**SMALL_CLOUDS, "weights": [0.3, -0.3], "bias": 0.2, "rate": 0.02},
        ),
        Preset(
            "AND with ±1 inputs",
            "Check this one by hand. At this learning rate, the weights keep moving around the least-squares weights.",
            {
                "points": [[-1, -1], [-1, 1], [1, -1], [1, 1]],
                "labels": [0, 0, 0, 1],
                "weights": [1, -1],
                "bias": 1,
                "rate": 0.3,
                "epochs": 5,
            },
        ),
        Preset(
            "Overlapping clouds",
            "The classes are not linearly separable. The perceptron never converges, but ADALINE almost stops moving.",
            {**OVERLAPPING_CLOUDS, "rate": 0.01},
        ),
        Preset(
            "Distant points mislead ADALINE",
            "Distant points are classified correctly but have a large error y − z, so ADALINE "
            "misclassifies a near one.",
            {
                "points": [[-1, 1], [0, 0], [-1, -1], [7, 1], [-2, 0], [8, -1], [-1.5, 2], [7, -2]],
                "labels": [0, 1] * 4,
                "rate": 0.01,
                "epochs": 20,
            },
        ),
        Preset(
            "Learning rate too high",
            "The updates are too large, so ADALINE diverges. With the same η, the perceptron converges.",
            {**SMALL_CLOUDS, "weights": [0.3, -0.3], "bias": 0.2, "rate": 0.4},
        ),
    ],
    question,
)
