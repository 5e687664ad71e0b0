"""Training an RBF network by gradient descent, compared with the pseudo-inverse."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.kinds import Kind, Preset
from engine.networks.divergence import blows_up, record_until_overflow
from engine.numbers import Floats, counted, show
from engine.problem import InputError, Positive
from engine.trace import Trace
from engine.working import Expression, Line, Symbol, Working, total

from .algorithm import design_matrix, gradient_descent
from .examples import WAVE
from .lines import cost_line
from .network import MIN_WIDTH, RbfOnCurve, TrainedRbf

_MAX_WORK = 1e8  # entries of Φ over all epochs
_MAX_TERMS = 4


class RbfWithDescent(RbfOnCurve):
    rate: Positive = 0.5
    epochs: Annotated[int, Field(ge=1, le=20_000)] = 60


class RbfDescent(RbfWithDescent):
    kind: Literal["rbf_descent"] = "rbf_descent"
    learns: Literal["weights", "all"] = "weights"
    """With "all", the centres and widths learn too."""
    bump: Annotated[int, Field(ge=1)] = 1
    """The basis function whose working is shown, from 1; the last, if there are fewer."""


@dataclass(frozen=True, eq=False)
class DescentHistory:
    """A row for the start and for each finished epoch."""

    w: Floats
    centres: Floats
    sigmas: Floats
    costs: Floats
    diverged: bool

    @property
    def epochs(self) -> int:
        return len(self.costs) - 1

    def features(self, epoch: int, x: Floats) -> Floats:
        centres = self.centres[epoch]
        return design_matrix(x, centres[:, np.newaxis], self.sigmas[epoch], self.w.shape[1] > len(centres))

    def predict(self, epoch: int, x: Floats) -> Floats:
        return self.features(epoch, x) @ self.w[epoch]


def descend(problem: RbfWithDescent, fit: TrainedRbf, train_all: bool) -> DescentHistory:
    """From zero weights, and the centres and widths of `fit`."""
    if problem.epochs > (limit := int(_MAX_WORK / fit.phi.size)):
        raise InputError("epochs", f"would take too long; at most {limit:,} would fit")
    start, costs = (fit.centres[:, 0], fit.sigmas, fit.has_bias), []

    def states() -> Iterator[tuple[Floats, Floats, Floats]]:
        for w, t, sigma, E in gradient_descent(fit.x, fit.y, *start, problem.rate, train_all):
            if abs(sigma).min() < MIN_WIDTH:
                return
            costs.append(E)
            yield w, t, sigma

    w, t, sigma = record_until_overflow(states(), problem.epochs)
    if len(w) == 1:
        raise InputError("rate", "is so large that the first update overflows")
    return DescentHistory(w, t, sigma, np.array(costs[: len(w)]), len(w) <= problem.epochs)


def outcome(costs: Floats, diverged: bool) -> str:
    """Finishes a sentence about a network."""
    if diverged:
        return f"diverges in epoch {len(costs):,}"
    if blows_up(costs[0], costs[-1]):
        return f"diverges: E = {show(costs[-1])} after {counted(len(costs) - 1, 'epoch')}"
    rose = ", which is worse than its start," if costs[-1] > costs[0] else ""
    return f"ends at E = {show(round(costs[-1], 20))}{rose} after {counted(len(costs) - 1, 'epoch')}"


@dataclass(frozen=True, eq=False)
class DescentTrace(Trace[RbfDescent]):
    fit: TrainedRbf
    history: DescentHistory

    @property
    def steps(self) -> int:
        return self.history.epochs

    @property
    def shown_unit(self) -> int:
        return min(self.problem.bump, self.fit.units) - 1

    def opening_step(self) -> int:
        return min(1, self.steps - 1)

    def working(self, step: int) -> Working:
        run, fit, j = self.history, self.fit, self.shown_unit
        phi = run.features(step, fit.x)
        e, offset = phi @ run.w[step] - fit.y, fit.x[:, 0] - run.centres[step, j]
        rate, p = Symbol("rate", r"\eta", self.problem.rate), Symbol("p", "p", len(e))

        def now(name: str, tex: str, values: Floats) -> Symbol:
            return Symbol(f"{name}[{j + 1}]@{step}", tex + "_{#}", float(values[step, j]), [j + 1])

        def update(name: str, tex: str, values: Floats, derivative: Expression) -> Line:
            new, after = f"{name}[{j + 1}]@{step + 1}", now(name, tex, values) - rate * derivative
            return Line(new, tex + "'_{#}", after, float(values[step + 1, j]), [j + 1], highlight=["bump"])

        def summed(power: int, factor: str = "") -> Symbol:
            value, labels = float((e * phi[:, j]) @ offset**power), [j + 1] * (1 + bool(power))
            return Symbol(f"sum {power}@{step}", r"\sum e_i \Phi_{i,#}" + factor, value, labels)

        error_sum: Expression = summed(0)
        if len(e) <= _MAX_TERMS:
            error_sum = total(
                Symbol(f"e[{i}]@{step}", "e_{#}", float(e[i - 1]), [i])
                * Symbol(f"phi[{i}]@{step}", r"\Phi_{#}", float(phi[i - 1, j]), [f"{i},{j + 1}"])
                for i in range(1, len(e) + 1)
            )
        lines = [update("w", "w", run.w, error_sum / p)]
        if self.problem.learns == "all":
            w, sigma = now("w", "w", run.w), now("width", r"\sigma", run.sigmas)
            lines += [
                update("centre", "t", run.centres, w * summed(1, "(x_i - t_{#})") / (p * sigma**2)),
                update("width", r"\sigma", run.sigmas, w * summed(2, "(x_i - t_{#})^2") / (p * sigma**3)),
            ]
        elif fit.has_bias:
            b = Symbol(f"b@{step}", "b", float(run.w[step, -1]))
            errors = Symbol(f"sum@{step}", r"\sum e_i", e.sum())
            lines.append(Line(f"b@{step + 1}", "b'", b - rate * (errors / p), float(run.w[step + 1, -1])))
        before, after = (show(round(value, 20)) for value in run.costs[step : step + 2])
        sentence = f"All basis functions are updated like number {j + 1}. E goes from {before} to {after}."
        if self.problem.learns == "weights":
            errors_after = run.predict(step + 1, fit.x) - fit.y
            lines.append(cost_line(f"E@{step + 1}", "E'", errors_after, run.costs[step + 1]))
        return Working(f"Epoch {step + 1:,}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        run, units = self.history, self.fit.units
        return {
            "weights": run.w[-1, :units],
            "bias": float(run.w[-1, units:].sum()),
            "centres": run.centres[-1],
            "widths": abs(run.sigmas[-1]),
            "costs": run.costs,
            "two_step_cost": self.fit.cost,
            "diverged": run.diverged,
        }

    def summary(self) -> str:
        descent, best = outcome(self.history.costs, self.history.diverged), show(round(self.fit.cost, 20))
        return f"Gradient descent {descent}. With the starting centres and widths, the pseudo-inverse gives E = {best}."


def solve(problem: RbfDescent) -> DescentTrace:
    with progress.part(0, 2):
        fit = TrainedRbf(problem)
    with progress.part(1, 2):
        return DescentTrace(problem, fit, descend(problem, fit, problem.learns == "all"))


KIND = Kind(
    RbfDescent,
    solve,
    [
        Preset(
            "Weights only",
            "The cost is convex in the weights, so gradient descent approaches the weights of the pseudo-inverse.",
            {**WAVE, "rate": 1},
        ),
        Preset(
            "Centres and widths too",
            "The centres start in poor places. When they are trained too, the cost is lower than with the "
            "pseudo-inverse.",
            {**WAVE, "placement": "fixed", "spread": 0.8, "learns": "all", "epochs": 150},
        ),
        Preset(
            "Wide basis functions learn slowly",
            "With λ = 2, the columns of Φ are nearly equal, so gradient descent is very slow.",
            {**WAVE, "spread": 2, "rate": 0.3, "epochs": 150},
        ),
        Preset(
            "Learning rate too high",
            "E falls at first, but the updates are too large, so the training soon diverges.",
            {**WAVE, "rate": 2, "epochs": 30},
        ),
    ],
)
