"""Two lines ŷ = wx + b through the same points: one with the least MSE, and one with the least MAE."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.formulas import loss_formula
from engine.networks.loss_functions import Loss
from engine.numbers import Floats, show
from engine.problem import InputError, Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithms.costs import least_absolute_lines, least_squares_line, losses_and_cost

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class OutlierFit(Problem):
    kind: Literal["outlier_fit"] = "outlier_fit"
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=60)]


@dataclass(frozen=True, eq=False)
class Fit:
    name: str
    loss: Loss
    w: float
    b: float
    predictions: Floats
    losses: Floats
    derivatives: Floats
    cost: float

    @property
    def text(self) -> str:
        return f"ŷ = {show(self.w, 3)}x {'−' if self.b < 0 else '+'} {show(abs(self.b), 3)}"


@dataclass(frozen=True, eq=False)
class FitTrace(Trace[OutlierFit]):
    """A step for each fit, one for each point, and one for the costs."""

    x: Floats
    y: Floats
    l2: Fit
    l1: Fit
    through: list[int]  # the two points that the L1 line passes through
    is_unique: bool

    @property
    def steps(self) -> int:
        return len(self.x) + 3

    def opening_step(self) -> int:
        return 2

    def working(self, step: int) -> Working:
        if step < 2:
            return self._least_absolute() if step else self._least_squares()
        return self._point(step - 2) if step < self.steps - 1 else self._costs()

    def _least_squares(self) -> Working:
        x, y = Symbol("mean x", r"\bar{x}", self.x.mean()), Symbol("mean y", r"\bar{y}", self.y.mean())
        dx, dy = self.x - x.value, self.y - y.value
        sxy = Symbol("Sxy", r"\sum (x - \bar{x})(y - \bar{y})", dx @ dy)
        w = Line("w@L2", r"w_{\text{L2}}", sxy / Symbol("Sxx", r"\sum (x - \bar{x})^2", dx @ dx), self.l2.w)
        b = Line("b@L2", r"b_{\text{L2}}", y - w * x, self.l2.b)
        sentence = "It has the smallest mean squared error (MSE), and it passes through the mean point."
        return Working("The L2 fit.", sentence, [w, b], highlight=["L2"])

    def _sample(self, i: int) -> tuple[Symbol, Symbol]:
        return Symbol(f"x@{i}", "x_{#}", self.x[i], [i + 1]), Symbol(f"y@{i}", "y_{#}", self.y[i], [i + 1])

    def _least_absolute(self) -> Working:
        i, j = self.through
        (x1, y1), (x2, y2) = self._sample(i), self._sample(j)
        w = Line("w@L1", r"w_{\text{L1}}", (y2 - y1) / (x2 - x1), self.l1.w)
        b = Line("b@L1", r"b_{\text{L1}}", y1 - w * x1, self.l1.b)
        sentence = f"The line through points {i + 1} and {j + 1} has the smallest mean absolute error (MAE)."
        return Working("The L1 fit.", sentence, [w, b], highlight=["L1", f"point{i}", f"point{j}"])

    def _point(self, i: int) -> Working:
        (x, y), lines = self._sample(i), []
        for fit in (self.l2, self.l1):
            tag = rf"_{{\text{{{fit.name}}}}}"
            w, b = Symbol(f"w@{fit.name}", f"w{tag}", fit.w), Symbol(f"b@{fit.name}", f"b{tag}", fit.b)
            a = Line(f"ŷ {fit.name}@{i}", rf"\hat{{y}}{tag}", w * x + b, fit.predictions[i])
            loss = loss_formula(fit.loss, a, y)
            lines += [a, Line(f"{fit.name} loss@{i}", f"L{tag}", loss, fit.losses[i])]
        size = show(abs(self.l2.derivatives[i]), 3)
        sentence = f"The size of its derivative is 2|ŷ − y| = {size} for the L2 loss, and 1 for the L1 loss."
        if self.l1.losses[i] <= 1e-9 * np.ptp(self.y):
            sentence = "It lies on the L1 line, where the L1 loss is 0 and has no derivative."
        return Working(f"Point {i + 1}.", sentence, lines, highlight=[f"point{i}"])

    def _costs(self) -> Working:
        n = Symbol("n", "n", len(self.x))
        lines = []
        for cost, fit in (("MSE", self.l2), ("MAE", self.l1)):
            summed = Symbol(f"{fit.name} total", rf"\sum L_{{\text{{{fit.name}}}}}", fit.losses.sum())
            lines.append(Line(f"{cost}@all", rf"\text{{{cost}}}", summed / n, fit.cost, highlight=[fit.name]))
        sentence = "No line has a lower MSE than the L2 fit, or a lower MAE than the L1 fit."
        return Working("The costs.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        fits = {fit.name.lower(): {"w": fit.w, "b": fit.b, "cost": fit.cost} for fit in (self.l2, self.l1)}
        return {**fits, "l1_unique": self.is_unique}

    def summary(self) -> str:
        tie = "" if self.is_unique else ", one of several equally good lines"
        return (
            f"Smallest mean squared error: {self.l2.text}. Smallest mean absolute error: {self.l1.text}{tie}."
        )


def solve(problem: OutlierFit) -> FitTrace:
    x, y = np.array(problem.points).reshape(-1, 2).T
    if len(x) < 2 or np.ptp(x) < 1e-6:
        raise InputError("points", "a line needs two points whose x differ by 0.000001 or more")

    def fit(name: str, loss: Loss, w: float, b: float) -> Fit:
        # A point on the line has a loss of exactly 0, even if w·x + b has a rounding error.
        is_on_line = abs(w * x + b - y) <= 2e-15 * (abs(w * x).max() + abs(b))
        y_hat = np.where(is_on_line, y, w * x + b)
        return Fit(name, loss, float(w), float(b), y_hat, *losses_and_cost(loss, y_hat, y))

    w, b, pairs = least_absolute_lines(x, y)
    l2, l1 = fit("L2", Loss("squared"), *least_squares_line(x, y)), fit("L1", Loss("absolute"), w[0], b[0])
    is_unique = np.ptp(np.outer(x, w) + b, axis=1).max() <= 1e-7 * np.ptp(y)
    return FitTrace(problem, x, y, l2, l1, pairs[0].tolist(), bool(is_unique))


_TREND = [[1, 1.5], [2, 2.2], [3, 2.4], [4, 3.1], [5, 3.3], [6, 4.2], [7, 4.5], [8, 4.9]]

KIND = Kind(
    OutlierFit,
    solve,
    [
        Preset(
            "One outlier",
            "Point 1 is an outlier: it is far from the others. Drag it higher. Only the L2 line moves.",
            {"points": [[9, 12], *_TREND]},
        ),
        Preset(
            "No outlier",
            "The two fits are almost equal. Drag one point far away to make them differ.",
            {"points": [*_TREND, [9, 5.6]]},
        ),
        Preset(
            "An outlier in x",
            "L1 is not sensitive to an extreme y, but it is to an extreme x. This point turns both lines downwards.",
            {"points": [[30, 0], *_TREND]},
        ),
        Preset(
            "Several best lines for L1",
            "All lines that pass between both pairs of points have the same L1 cost. "
            "Only one has the smallest L2 cost.",
            {"points": [[1, 1], [1, 3], [5, 2], [5, 5]]},
        ),
    ],
)
