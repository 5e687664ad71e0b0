"""Fitting a curve with Gaussian basis functions, by the two-step procedure."""

from dataclasses import dataclass
from math import log, sqrt
from typing import Literal

import numpy as np

from engine.kinds import Kind, Preset, QuestionType
from engine.numbers import subscript
from engine.trace import Exercise, Given

from .examples import WAVE, wave
from .lines import fits_a_calculator
from .network import RbfOnCurve, TrainedRbf
from .steps import TwoStepTrace


class RbfRegression(RbfOnCurve):
    kind: Literal["rbf_regression"] = "rbf_regression"
    weights_question: bool = False
    """Its practice question gives Φ and asks for the output weights."""


@dataclass(frozen=True, eq=False)
class RegressionTrace(TwoStepTrace[RbfRegression]):
    def exercise(self) -> Exercise | None:
        fit = self.fit
        if not (self.problem.weights_question and fits_a_calculator(fit)):
            return super().exercise()
        text = (
            "The table gives the design matrix Φ of a radial basis function (RBF) network, with a row for each point, "
            "and the targets y. Find G = ΦᵀΦ and h = Φᵀy. Then find the output weights w = G⁻¹h, which minimise the "
            "squared error."
        )
        if fit.has_bias:
            text += " The column of ones is part of Φ, so the last entry of w is the bias."
        columns = [*(f"φ{subscript(j + 1)}" for j in range(fit.units)), *["bias"] * fit.has_bias]
        rows = [[i, *row] for i, row in enumerate(np.c_[fit.phi.round(10), fit.y].tolist(), 1)]
        given = Given("Design matrix Φ and targets y", ["point", *columns, "target y"], rows)
        return Exercise(text, [given], range(self.step_of("gram"), self.step_of("weights") + 1))


def solve(problem: RbfRegression) -> RegressionTrace:
    return RegressionTrace(problem, TrainedRbf(problem))


def question(rng: np.random.Generator, difficulty: int) -> RbfRegression:
    """Whole numbers. A third centre has a width of its own."""
    first, gap = rng.integers(-2, 3), rng.integers(1, 4)
    centres = [first, first + gap, first + 2 * gap + 1][: 2 + (difficulty > 1)]
    x = np.sort(rng.choice(np.arange(first - 2, first + 2 * gap + 3), 2 + (difficulty > 2), replace=False))
    points = np.c_[x, rng.integers(-2, 4, len(x))]
    return RbfRegression(points=points.tolist(), centres=tuple(map(float, centres)), placement="fixed")


def weights_question(rng: np.random.Generator, difficulty: int) -> RbfRegression:
    """The width makes φ equal q at the distance 1 and q⁴ at the distance 2, so Φ has short, exact decimals."""
    q, first = float(rng.choice([0.1, 0.2, 0.3, 0.4, 0.5])), int(rng.integers(-2, 3))
    x = first + np.array([0, 1, 2, -1])[: 1 + difficulty]
    points = np.c_[np.sort(x), rng.choice([-3, -2, -1, 1, 2, 3, 4], len(x), replace=False)]
    return RbfRegression(
        points=points.tolist(),
        centres=(first, first + 1),
        placement="fixed",
        spread=1 / sqrt(-2 * log(q)),
        bias=difficulty == 3,
        weights_question=True,
    )


_NOISY = wave(3, noise=0.3)
_NOISY_X = [x for x, _ in _NOISY]

KIND = Kind(
    RbfRegression,
    solve,
    [
        Preset(
            "A wave",
            "k-means chooses the centres. Then each basis function fits one maximum or minimum.",
            WAVE,
        ),
        Preset(
            "Twice the distance",
            "With the usual λ = 2, the basis functions overlap strongly. The weights are huge, and nearly cancel.",
            {**WAVE, "spread": 2},
        ),
        Preset(
            "Too narrow",
            "Each basis function is almost 0 at the next point, so the output is narrow peaks on a flat line.",
            {**WAVE, "spread": 0.06},
        ),
        Preset(
            "A poor start",
            "From this start, k-means ends with centres far from the maxima and minima, and the fit is much worse.",
            {**WAVE, "centres": [0.5, 1.5, 3, 4.5]},
        ),
        Preset(
            "Too few basis functions",
            "Two basis functions cannot fit two maxima and two minima.",
            {**WAVE, "centres": [2, 7]},
        ),
        Preset(
            "A centre on every point",
            "Φ is square and has an inverse, so the curve passes through every point. It also fits the noise.",
            {"points": _NOISY, "centres": _NOISY_X, "placement": "fixed", "spread": 1, "bias": False},
        ),
        Preset(
            "Small enough for a calculator",
            "With four points and two basis functions, every matrix is written out.",
            {"points": [[0, 1], [1, 2], [3, 0], [4, -1]], "centres": [0, 1], "spread": 0.5},
        ),
    ],
    question,
    {"weights": QuestionType("Output weights", weights_question)},
)
