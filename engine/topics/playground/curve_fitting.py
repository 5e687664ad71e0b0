"""Universal approximation: one hidden layer fits a drawn curve as  ŷ(x) = Σⱼ vⱼ f(wⱼx + bⱼ) + c."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data import series
from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.evaluation import replay
from engine.networks.layers import multilayer
from engine.networks.loss_functions import Loss
from engine.networks.network import Weights
from engine.networks.trainer import train
from engine.networks.training import Schedule
from engine.numbers import Floats, Ints, counted, show
from engine.problem import Positive, Problem, Seed
from engine.trace import Trace
from engine.working import Line, Symbol, Working, total

from .algorithm import spread_units, unit_terms
from .lines import mean_loss
from .setup import Epoch, HiddenActivation

MAX_UNITS, MAX_X = 40, 3.0
_BATCH, _MAX_TERMS, _OPENING_EPOCH = 16, 4, 30


class CurveFitting(Problem):
    kind: Literal["curve_fitting"] = "curve_fitting"
    heights: Annotated[
        tuple[Annotated[float, Field(ge=-1_000, le=1_000)], ...], Field(min_length=2, max_length=201)
    ]
    """Of the curve, at evenly spaced x from −3 to 3."""
    units: Annotated[int, Field(ge=1, le=MAX_UNITS)] = 10
    activation: HiddenActivation = "tanh"
    rate: Positive = 0.02
    epochs: Epoch = 400
    seed: Seed = 0

    @property
    def x(self) -> Floats:
        return np.linspace(-MAX_X, MAX_X, len(self.heights))

    def conventions_in_force(self) -> list[str]:
        return ["squared loss (ŷ − y)²", "Adam"]

    def redrawn(self, stroke: Sequence[Sequence[float]]) -> list[float]:
        """The heights, replaced where a stroke of (x, y) passes."""
        times = [(1 + (x + MAX_X) / (self.x[1] - self.x[0]), y) for x, y in stroke]
        return series.redrawn(np.array(self.heights), times).tolist()


@dataclass(frozen=True, eq=False)
class CurveFittingTrace(Trace[CurveFitting]):
    weights: Weights  # each with a leading axis over the epochs
    losses: Floats
    diverged_at: int | None

    @property
    def steps(self) -> int:
        return len(self.losses)

    def opening_step(self) -> int:
        return min(_OPENING_EPOCH, self.steps - 1)

    def pieces(self, epochs: int | Ints) -> Floats:
        """vⱼ f(wⱼx + bⱼ), as (…, units, points)."""
        w, b, v = (self.weights[name][epochs] for name in ("1.W", "1.b", "2.W"))
        with np.errstate(over="ignore"):
            return unit_terms(self.problem.x, w[..., 0], b, v[..., 0, :], activation(self.problem.activation))

    def fitted(self, epochs: int | Ints) -> Floats:
        return self.pieces(epochs).sum(axis=-2) + self.weights["2.b"][epochs]

    def working(self, step: int) -> Working:
        pieces, c = self.pieces(step), Symbol(f"c@{step}", "c", float(self.weights["2.b"][step, 0]))
        fitted = pieces.sum(axis=0) + c.value
        gaps = abs(fitted - self.problem.heights)
        worst = int(gaps.argmax())
        terms = [Symbol(f"pieces@{step}", r"\Sigma v_j a_j", float(pieces[:, worst].sum()))]
        if len(pieces) <= _MAX_TERMS:
            listed = enumerate(pieces[:, worst].tolist(), 1)
            terms = [Symbol(f"piece {j}@{step}", "v_{#} a_{#}", piece, [j, j]) for j, piece in listed]
        output = Line(f"output@{step}", r"\hat{y}", total([*terms, c]), float(fitted[worst]))
        y = Symbol(f"height {worst + 1}", "y", self.problem.heights[worst])
        lines = [
            output,
            Line(f"widest gap@{step}", r"\varepsilon", abs(output - y), float(gaps[worst])),
            mean_loss("train", float(self.losses[step]), len(gaps), step),
        ]
        x = round(MAX_X * (2 * worst / (len(gaps) - 1) - 1), 9)
        sentence = (
            "The network’s curve is the sum of the weighted hidden outputs and the bias c. "
            f"The error is largest at x = {show(x)}."
        )
        return Working(f"Epoch {step}.", sentence, lines, highlight=["gap"])

    def summary(self) -> str:
        if self.diverged_at:
            return (
                f"Diverged in epoch {self.diverged_at}: the updates were too large. Reduce the learning rate."
            )
        units, gap = counted(self.problem.units, "hidden neuron"), self.answer["widest_gap"]
        return f"After {counted(self.steps - 1, 'epoch')} with {units}, the largest error is {gap:.3g}."

    def results(self) -> Mapping[str, Any]:
        fitted = self.fitted(-1)
        return {
            "fitted": fitted,
            "widest_gap": float(abs(fitted - self.problem.heights).max()),
            "loss": float(self.losses[-1]),
            "diverged": self.diverged_at is not None,
        }


def solve(problem: CurveFitting) -> CurveFittingTrace:
    units, functions = problem.units, [activation(problem.activation), activation("linear")]
    net = multilayer([1, units, 1], functions, Loss("squared"))
    steepness = max(1, units / (2 * MAX_X)) if problem.activation in ("tanh", "sigmoid") else 1
    (w, b), start = spread_units(units, MAX_X, steepness, problem.seed), net.initial_weights(problem.seed)
    start |= {"1.W": w[:, np.newaxis], "1.b": b, "2.W": start["2.W"] / 4}
    schedule = Schedule(problem.rate, problem.epochs, _BATCH, problem.seed, "adam")
    run = train(net, start, problem.x, problem.heights, schedule)
    losses = replay(net, run.snapshots, problem.x, problem.heights).losses
    return CurveFittingTrace(problem, run.snapshots, losses, run.diverged_at)


_X = np.linspace(-MAX_X, MAX_X, 61)
_WAVES = (np.sin(2.4 * _X) * np.exp(-(_X**2) / 8) + _X / 6).round(2).tolist()

KIND = Kind(
    CurveFitting,
    solve,
    [
        Preset(
            "Waves",
            "Press Play: the sum of ten tanh functions approximates the curve. Draw on the chart to change the curve.",
            {"heights": _WAVES},
        ),
        Preset(
            "Too few neurons",
            "Two tanh functions cannot make so many maxima and minima. Add neurons to reduce the error.",
            {"heights": _WAVES, "units": 2},
        ),
        Preset(
            "ReLU neurons",
            "Each ReLU adds one corner, so the output is piecewise linear.",
            {"heights": _WAVES, "units": 12, "activation": "relu"},
        ),
        Preset(
            "One peak from two neurons",
            "One neuron's term rises and the other's falls. A sum of such peaks can approximate any continuous curve.",
            {"heights": (np.tanh(3 * _X + 3) - np.tanh(3 * _X - 3) - 1).round(2).tolist(), "units": 2},
        ),
        Preset(
            "Linear activation",
            "A sum of straight lines is a straight line, for any number of neurons.",
            {"heights": _WAVES, "activation": "linear"},
        ),
    ],
)
