"""Piecewise linear approximation: a least-squares line x̂ = a t + b in each segment, in two steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Ints
from engine.problem import Convention
from engine.trace import Exercise
from engine.working import Constant, Expression, Line, Symbol, Working, total

from .algorithms.apca import LineCost
from .algorithms.paa import equal_cuts
from .best_cuts import best_cuts
from .examples import HEARTBEATS, PULSE, ZIGZAG, hand_series
from .fits import LinearFit
from .segment_working import MAX_BY_HAND, SegmentProblem, SegmentTrace, indexed_line, over, summed

_MAX_WRITTEN_OUT = 4


class Pla(SegmentProblem):
    kind: Literal["pla"] = "pla"
    boundaries: Annotated[
        Literal["equal", "adaptive"],
        Convention("Boundaries", {"equal": "equal segments", "adaptive": "adaptive boundaries"}),
    ] = "equal"


@dataclass(frozen=True, eq=False)
class PlaTrace(SegmentTrace[Pla]):
    fit: LinearFit

    @property
    def steps(self) -> int:
        return 2 * len(self.fit)

    def opening_step(self) -> int:
        return 1

    def segment_at(self, step: int) -> int:
        return step // 2 + 1

    def is_written_out(self, k: int) -> bool:
        return len(self.times(k)) <= (_MAX_WRITTEN_OUT if len(self.problem.x) <= MAX_BY_HAND else 2)

    def strides(self) -> Mapping[str, Ints]:
        return {"segment": np.arange(1, self.steps, 2)}

    def working(self, step: int) -> Working:
        k, fitted = self.segment_at(step), self.fit.lines
        times = self.times(k)
        centre, mean, s_tx, s_tt = self._sums(k)
        if step % 2 == 0:
            sentence = f"It covers {self.extent(k)}. Its least-squares line passes through the centre (c, m)."
            return Working(self.title(k), sentence, [centre, mean, s_tx, s_tt])
        slope: Expression = s_tx / s_tt if len(times) > 1 else Constant(0)
        mistakes = (
            {"Wrong: the slope is Sₜₜ divided by Sₜₓ. Right: it is Sₜₓ divided by Sₜₜ.": s_tt / s_tx}
            if s_tx.value
            else {}
        )
        a = indexed_line("a", k, slope, fitted.a[k - 1], highlight=["fit"], mistakes=mistakes)
        mistakes = {"Wrong: the intercept is the mean. Right: it is the line's value at t = 0.": mean + 0}
        b = indexed_line("b", k, mean - a * centre, fitted.b[k - 1], highlight=["fit"], mistakes=mistakes)
        residuals = [self.point(t) - (a * t + b) for t in times] if self.is_written_out(k) else None
        error = self.error_line(k, residuals, "(x_t - a_{#} t - b_{#})^2", [k, k])
        sentence = (
            "The line is x̂ = at + b."
            if len(times) > 1
            else "A single point has no slope, so the line is horizontal."
        )
        sentence += (
            f" {self.why_this_end(k)}"
            if self.cost
            else " Its squared residuals add up to e, and E is the total error."
        )
        highlight = [f"row{k}", f"cell{k}:{times[-1]}"]
        return Working(self.title(k), sentence, [a, b, error, self.total_line(k, error)], highlight=highlight)

    def _sums(self, k: int) -> tuple[Line, Line, Line, Line]:
        times, fitted = self.times(k), self.fit.lines
        middle = over(Constant(times[0]) + times[-1], 2)
        centre = indexed_line("c", k, middle, fitted.c[k - 1], highlight=["centre"])
        mean, s_tx, s_tt = self.mean_line(k, "centre"), fitted.S_tx[k - 1], fitted.S_tt[k - 1]
        products: Expression
        squares: Expression
        if self.is_written_out(k):
            products = total((t - centre) * (self.point(t) - mean) for t in times)
            squares = total((t - centre) ** 2 for t in times)
        else:
            products = summed(f"products@{k}", "(t - c_{#})(x_t - m_{#})", times, s_tx, [k, k])
            length = Symbol(f"L@{k}", "L", len(times))
            squares = over(length**3 - length, 12)
        sums = Line(f"Stx@{k}", "S_{tx}", products, s_tx), Line(f"Stt@{k}", "S_{tt}", squares, s_tt)
        return centre, mean, *sums

    def exercise(self) -> Exercise | None:
        if self.fit.lengths.max() > _MAX_WRITTEN_OUT:
            return None
        where = f"each of {len(self.fit)} segments of this series. {self.chosen_ends()} For each find"
        if len(self.fit) == 1:
            where = "this series. Find"
        return self.exercise_for(
            "Use piecewise linear approximation (PLA). "
            f"Fit a least-squares line x̂ = at + b to {where} its centre (c, m), which is the mean t and the "
            "mean x, the sums Sₜₓ = Σ(t − c)(x − m) and Sₜₜ = Σ(t − c)², its slope a and intercept b,"
        )

    def results(self) -> Mapping[str, Any]:
        lines = {"slopes": self.fit.lines.a, "intercepts": self.fit.lines.b}
        return {**super().results(), **lines, "ends": self.fit.cuts[1:]}

    def summary(self) -> str:
        return self.storage_summary(3 if self.cost else 2)


def solve(problem: Pla) -> PlaTrace:
    problem.require_enough_points()
    x, segments = problem.x, problem.segments
    if problem.boundaries == "equal":
        return PlaTrace(problem, LinearFit(x, equal_cuts(len(x), segments)), None)
    cost = LineCost(x)
    return PlaTrace(problem, LinearFit(x, best_cuts(cost, [segments])[0]), cost)


def question(rng: np.random.Generator, difficulty: int) -> Pla:
    """No line is horizontal or fits exactly, and the means are short decimals."""
    lengths = ([3], [3, 3], [4, 4, 4])[difficulty - 1]
    while True:
        problem = Pla.checked(series=hand_series(rng, lengths), segments=len(lengths))
        fit = solve(problem).fit
        if fit.lines.a.all() and fit.errors.all() and not (4 * fit.means % 1).any():
            return problem


KIND = Kind(
    Pla,
    solve,
    [
        Preset(
            "A pulse",
            "Piecewise linear approximation (PLA) has most of its error at the peak. "
            "Adaptive boundaries remove over two thirds of it.",
            {"series": PULSE, "segments": 8},
        ),
        Preset(
            "Two lines by hand",
            "Every sum is written out. The two lines do not meet, because each is fitted separately.",
            {"series": [1, 3, 4, 6, 9, 6, 5, 2], "segments": 2},
        ),
        Preset(
            "Corners missed",
            "The series is four straight lines, but the corners are inside the equal segments.",
            {"series": ZIGZAG, "segments": 4, "boundaries": "equal"},
        ),
        Preset(
            "Corners found",
            "The adaptive boundaries are at the corners, and the error is 0.",
            {"series": ZIGZAG, "segments": 4, "boundaries": "adaptive"},
        ),
        Preset(
            "Heartbeats",
            "The shortest segments are on the steep sides of the peaks.",
            {"series": HEARTBEATS, "segments": 21, "boundaries": "adaptive"},
        ),
    ],
    question,
)
