"""Maxout fitting a curve. One unit, h = maxₖ (wₖx + bₖ), is convex. Two, ŷ = h₁ − h₂, need not be."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.divergence import record_until_overflow
from engine.numbers import Floats, Ints, counted, show
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import maxout_network, train_maxout
from .shapes import maximum
from .target_curve import CURVES, MAX_X, CurveProblem

_SNAPSHOTS = 60


class MaxoutFit(CurveProblem):
    kind: Literal["maxout_fit"] = "maxout_fit"
    units: Literal[1, 2] = 1
    pieces: Annotated[int, Field(ge=1, le=12)] = 5
    rate: Annotated[float, Field(gt=0, le=10)] = 0.02
    updates: Annotated[int, Field(ge=1, le=20_000)] = 900
    probe: Annotated[float, Field(ge=-MAX_X, le=MAX_X)] = 1
    """The x at which the working is shown."""


@dataclass(frozen=True, eq=False)
class MaxoutTrace(Trace[MaxoutFit]):
    updates: Ints
    w: Floats  # (steps, pieces, units), as is b
    b: Floats

    @property
    def steps(self) -> int:
        return len(self.updates)

    def evaluate(self, x: Floats) -> tuple[Floats, Floats]:
        """Every line at every x, as (steps, pieces, units, x), and the outputs as (steps, x)."""
        z, y = zip(*(maxout_network(w, b, x) for w, b in zip(self.w, self.b, strict=True)), strict=True)
        return np.array(z), np.array(y)

    @property
    def losses(self) -> Floats:
        return ((self.evaluate(self.problem.x)[1] - self.problem.y) ** 2).mean(axis=1)

    def working(self, step: int) -> Working:
        x = Symbol("x", "x", self.problem.probe)
        values = maxout_network(self.w[step], self.b[step], np.array([x.value], float))[0][..., 0]
        highest = values.argmax(axis=0).tolist()

        def symbol(letter: str, array: Floats, k: int, unit: int) -> Symbol:
            return Symbol(f"{letter}{unit + 1},{k + 1}@{step}", letter + "_{#}", array[k, unit], [k + 1])

        def line(name: str, tex: str, unit: int, **more: Any) -> Line:
            k = highest[unit]
            w, b = symbol("w", self.w[step], k, unit), symbol("b", self.b[step], k, unit)
            return Line(f"{name}@{step}", tex, w * x + b, values[k, unit], **more)

        sentence = f"At x = {show(x.value)} line {highest[0] + 1} is the highest"
        if self.problem.units == 1:
            (k,), every = highest, maximum([symbol("z", values, k, 0) for k in range(len(values))])
            z = line(f"z1,{k + 1}", "z_{#}", 0, labels=[k + 1], highlight=[f"piece0-{k}"])
            lines = [z, Line(f"h1@{step}", r"\hat y", every, z.value, highlight=["unit0"])]
            sentence += ", so it alone gives the output."
        else:
            h1, h2 = (line(f"h{j + 1}", f"h_{j + 1}", j, highlight=[f"unit{j}"]) for j in (0, 1))
            lines = [h1, h2, Line(f"ŷ@{step}", r"\hat y", h1 - h2, h1.value - h2.value, highlight=["probe"])]
            sentence += f" of unit 1, and line {highest[1] + 1} of unit 2."
        return Working(f"After {counted(int(self.updates[step]), 'update')}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "fit": self.evaluate(self.problem.x)[1][-1].tolist(),
            "loss": float(self.losses[-1]),
            "weights": self.w[-1].T.tolist(),
            "biases": self.b[-1].T.tolist(),
            "diverged": False,  # Adam's steps are about as long as the rate, which is too short to overflow
        }

    def summary(self) -> str:
        model = f"{counted(self.problem.units, 'unit')} of {counted(self.problem.pieces, 'line')}"
        before, after = (show(loss, 3) for loss in self.losses[[0, -1]])
        return f"With {model}, the mean squared error goes from {before} to {after}."


def starting_lines(problem: MaxoutFit) -> tuple[Floats, Floats]:
    """Tangents to a parabola, one in each interval of x. A line that is nowhere the highest would never learn."""
    k, random = problem.pieces, np.random.default_rng(problem.seed)
    intervals = np.arange(k)[:, np.newaxis] + random.uniform(0.2, 0.8, (k, problem.units))
    touch = MAX_X * (2 * intervals / k - 1)
    curvature = 0.2 if problem.units == 1 else 3
    return curvature * touch, -curvature * touch**2 / 2


def solve(problem: MaxoutFit) -> MaxoutTrace:
    training = train_maxout(problem.x, problem.y, *starting_lines(problem), problem.rate)
    w, b = record_until_overflow(training, problem.updates)
    shown = np.append(np.arange(0, problem.updates, -(-problem.updates // _SNAPSHOTS)), problem.updates)
    return MaxoutTrace(problem, shown, w[shown], b[shown])


KIND = Kind(
    MaxoutFit,
    solve,
    [
        Preset(
            "One unit, a convex curve",
            "Each line fits one part of the convex curve. More lines fit it more closely.",
            {"curve": CURVES["Bowl"]},
        ),
        Preset(
            "One unit, a wave",
            "The maximum of straight lines is always convex, so one unit cannot fit the wave.",
            {"curve": CURVES["Wave"], "pieces": 8},
        ),
        Preset(
            "Two units, a wave",
            "The first unit gives the convex parts. The second unit is subtracted, and gives the concave parts.",
            {"curve": CURVES["Wave"], "units": 2, "pieces": 8},
        ),
        Preset(
            "Two units, a hill",
            "The hill is not convex, but it is close to a difference of two convex curves. Draw your own.",
            {"curve": CURVES["Hill"], "units": 2, "pieces": 8},
        ),
    ],
)
