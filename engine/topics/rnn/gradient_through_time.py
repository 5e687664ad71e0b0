"""A gradient formula back through a recurrent layer, to see whether it vanishes or explodes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, exact, show
from engine.problem import Problem, require_length
from engine.recurrent.notation import line_for
from engine.trace import Exercise, Given, Trace
from engine.working import Expression, Line, Operator, Symbol, Working, function

from .algorithms.bptt import gradients_back_in_time, spectral_radius
from .by_hand import is_good_question, random_weights

MAX_UNITS, MAX_STEPS = 3, 200
_MAX_EXERCISE_STEPS = 4
_NEARLY_ONE = 1e-6
# hypot does not square its arguments, which could overflow.
_length = Operator(r"\left\|#1\right\|", lambda vector: math.hypot(*vector))
_min = function(r"\min", min, 2)
Row = tuple[Annotated[float, Field(ge=-10, le=10)], ...]


class VanishingGradient(Problem):
    kind: Literal["gradient_through_time"] = "gradient_through_time"
    weights: Annotated[tuple[Row, ...], Field(min_length=1, max_length=MAX_UNITS)]
    steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] = 100
    slope: Annotated[float, Field(gt=0, le=1)] = 1.0
    clip: Annotated[float, Field(ge=1e-6, le=1e6)] | None = None

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        for index, row in enumerate(self.weights):
            require_length(f"weights[{index}]", row, len(self.weights), "one for each row")
        return self


@dataclass(frozen=True, eq=False)
class VanishingTrace(Trace[VanishingGradient]):
    """Step k is k time steps back. The gradient starts as a 1 in every unit."""

    gradients: Floats
    lengths: Floats
    clipped: Floats  # the lengths after clipping
    eigenvalues: NDArray[Any]  # of f′W

    @property
    def steps(self) -> int:
        return len(self.lengths)

    @property
    def radius(self) -> float:
        return spectral_radius(self.eigenvalues)

    @property
    def trend(self) -> Floats:
        """The lengths if each time step multiplied them by the spectral radius."""
        return np.asarray(self.lengths[0] * self.radius ** np.arange(self.steps))

    @property
    def verdict(self) -> str:
        if abs(self.radius - 1) < _NEARLY_ONE:
            return "balanced"
        return "vanishes" if self.radius < 1 else "explodes"

    def opening_step(self) -> int:
        return min(10, self.problem.steps)

    def _lines(self, k: int) -> tuple[list[Line], Expression]:
        """The gradient's lines, and its length."""
        weights, slope = np.array(self.problem.weights), Symbol("slope", "f'", self.problem.slope)
        if len(weights) == 1:
            w, power = Symbol("w", "w", float(weights[0, 0])), Symbol(f"k@{k}", "k", k)
            factor = w if slope.value == 1 else slope * w
            mistakes = {
                "Wrong: the factor is multiplied by k. Right: it is raised to the power k.": factor * power
            }
            g = line_for(Symbol(f"g@{k}", "g_{#}", self.gradients[k, 0], [k]), factor**power, "now", mistakes)
            return [g], abs(g)
        formula: Expression = Symbol("ones", r"\mathbf{1}", self.gradients[0])
        mistakes = {}
        if k:
            before = Symbol(f"g@{k - 1}", r"\mathbf{g}_{#}", self.gradients[k - 1], [k - 1])
            matrix = Symbol("W", "W", weights)
            formula, mistake = (
                each @ before if slope.value == 1 else slope * (each @ before) for each in (matrix.T, matrix)
            )
            mistakes = {"Wrong: W is used. Right: the backward pass uses the transpose of W.": mistake}
        g = Line(f"g@{k}", r"\mathbf{g}_{#}", formula, self.gradients[k], [k], mistakes=mistakes)
        length = Line(f"length@{k}", r"\ell_{#}", _length(g), self.lengths[k], [k], highlight=["now"])
        return [g, length], length

    def working(self, step: int) -> Working:
        lines, length = self._lines(step)
        ratio = show(self.lengths[step] / self.lengths[0], 3)
        whose = "The gradient" if self.problem.clip is None else "Before clipping, the gradient"
        sentence = f"{whose} has {ratio} times its initial length."
        if step == 0:
            sentence = "The gradient starts as 1 in every unit."
        if (clip := self.problem.clip) is not None:
            clipped = Symbol(f"clipped@{step}", r"\hat{\ell}_{#}", self.clipped[step], [step])
            lines.append(line_for(clipped, _min(length, Symbol("clip", "c", clip)), "clipped"))
            if self.lengths[step] > clip:
                sentence += f" Gradient clipping shortens it to {show(clip)} and keeps its direction."
            else:
                sentence += " Clipping does not change it."
        return Working(f"{counted(step, 'time step')} back", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "gradients": self.gradients,
            "lengths": self.lengths,
            "clipped": self.clipped,
            "eigenvalues": np.c_[self.eigenvalues.real, self.eigenvalues.imag],
            "spectral_radius": self.radius,
            "verdict": self.verdict,
        }

    def summary(self) -> str:
        meaning = {
            "vanishes": "below 1, so gradients vanish",
            "explodes": "above 1, so gradients can explode",
            "balanced": "so no gradient grows exponentially, and some gradients do not vanish",
        }[self.verdict]
        last = show(self.lengths[-1], 7 if self.lengths[-1] > 1e3 else 3)
        if (clip := self.problem.clip) is not None:
            shortened = f" before clipping, and {show(clip)} after it"
            last += shortened if self.lengths[-1] > clip else ", which clipping does not change"
        digits = 7 if _NEARLY_ONE <= abs(self.radius - 1) < 1e-3 else 4
        return (
            f"The spectral radius ρ is {show(self.radius, digits)}, {meaning}. "
            f"After {counted(self.problem.steps, 'time step')} the length of the gradient is {last}."
        )

    def exercise(self) -> Exercise:
        problem, size = self.problem, len(self.problem.weights)
        last = min(problem.steps, _MAX_EXERCISE_STEPS)
        text = (
            "A recurrent layer has the weights W below, "
            "with a row for each receiving unit, and its activation function has "
            f"the derivative f′ = {show(problem.slope)}. A gradient g₀ is 1 in every unit. Find the gradient gₖ"
            f"{' and its length ℓ' if size > 1 else ''} at k = 1 to {last} time steps back."
        )
        if problem.clip is not None:
            text += f" Also find ℓ̂, its length after clipping at c = {show(problem.clip)}."
            text += " Each step back uses the unclipped gradient."
        weights = Given("Recurrent weights", [f"from {k + 1}" for k in range(size)], problem.weights)
        return Exercise(text, [weights], range(1, last + 1))


def solve(problem: VanishingGradient) -> VanishingTrace:
    W = np.array(problem.weights)
    gradients = np.array(list(islice(gradients_back_in_time(W, problem.slope), problem.steps + 1)))
    lengths = np.array([math.hypot(*g) for g in gradients.tolist()])
    clipped = np.minimum(lengths, problem.clip or math.inf)
    # Rounding would move a repeated eigenvalue of 0 off the origin.
    nilpotent = not np.linalg.matrix_power(np.vectorize(exact, [object])(W), len(W)).any()
    eigenvalues = np.zeros(len(W)) if nilpotent else np.linalg.eigvals(problem.slope * W)
    return VanishingTrace(problem, gradients, lengths, clipped, eigenvalues.astype(complex))


def question(random: np.random.Generator, difficulty: int) -> VanishingGradient:
    """Where there is clipping, it changes the last gradient and not the first."""
    while True:
        weights = np.multiply(random_weights(random, 2, 2), 2 if difficulty == 3 else 1).tolist()
        problem = VanishingGradient.checked(
            weights=[[int(random.integers(12, 31)) / 10]] if difficulty == 1 else weights,
            steps=3,
            slope=0.5 if difficulty == 3 else 1,
            clip=None if difficulty == 2 else int(random.integers(2, 10)),
        )
        trace = solve(problem)
        clips = problem.clip is None or trace.lengths[1] < problem.clip < trace.lengths[-1]
        if clips and trace.verdict != "balanced" and trace.lengths.min() > 0 and is_good_question(trace):
            return problem


PRESETS = (
    Preset(
        "w = 0.9",
        "The gradient vanishes. After 100 time steps it is 0.9¹⁰⁰ = 0.0000266.",
        {"weights": [[0.9]]},
    ),
    Preset(
        "w = 1.1",
        "The gradient explodes. After 100 time steps it is 1.1¹⁰⁰ = 13,780.61.",
        {"weights": [[1.1]]},
    ),
    Preset(
        "Gradient clipping",
        "Clipping limits the exploding gradient to the threshold 5. Set w below 1: clipping does not "
        "change a vanishing gradient.",
        {"weights": [[1.1]], "clip": 5},
    ),
    Preset(
        "Small weights, large eigenvalue",
        "Every weight is below 1, but the gradient explodes, because the larger eigenvalue is 1.2.",
        {"weights": [[0.9, 0.6], [0.2, 0.8]], "steps": 50},
    ),
    Preset(
        "A rotation",
        "Both eigenvalues lie on the unit circle. The gradient rotates and keeps its length.",
        {"weights": [[0.6, -0.8], [0.8, 0.6]], "steps": 50},
    ),
    Preset(
        "Grows, then vanishes",
        "Both eigenvalues are 0.8, but the gradient first grows over four times. Eigenvalues "
        "describe only what happens after many steps.",
        {"weights": [[0.8, 3], [0, 0.8]], "steps": 50},
    ),
    Preset(
        "The derivative of the sigmoid",
        "The derivative of the sigmoid is at most 0.25, so the gradient vanishes even with w = 3.",
        {"weights": [[3]], "slope": 0.25, "steps": 50},
    ),
)

KIND = Kind(VanishingGradient, solve, PRESETS, question)
