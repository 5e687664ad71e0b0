"""Piecewise aggregate approximation: N equal segments, each replaced by its mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import counted, show
from engine.problem import Convention
from engine.trace import Exercise
from engine.working import FRACTION, PRODUCT, Expression, Line, Operator, Symbol, Working, total

from .algorithms.paa import equal_cuts
from .examples import HEARTBEATS, LEVELS, PULSE, hand_series
from .fits import Fit, FractionalFit
from .segment_working import MAX_WRITTEN_OUT, SegmentProblem, SegmentTrace, indexed, indexed_line, summed

_BRACKETED = Operator(r"\left(#1\right)", lambda value: value, filled="#1", needs=(PRODUCT,))
_SMALL_FRACTION = Operator(r"{\textstyle\frac{#1}{#2}}", lambda top, bottom: top / bottom, binds=FRACTION)


class Paa(SegmentProblem):
    kind: Literal["paa"] = "paa"
    boundaries: Annotated[
        Literal["fractional", "whole"],
        Convention(
            "When segments do not divide the length",
            {"fractional": "boundaries may split a point", "whole": "whole points, longer segments first"},
        ),
    ] = "fractional"


def _fraction(share: Fraction) -> Expression:
    return _SMALL_FRACTION(share.numerator, share.denominator)


@dataclass(frozen=True, eq=False)
class PaaTrace(SegmentTrace[Paa]):
    def working(self, step: int) -> Working:
        k = step + 1
        if isinstance(self.fit, FractionalFit):
            return self._fractional_working(self.fit, k)
        sentence = (
            f"The values at {self.extent(k)} are replaced by their mean m. "
            "Their squared residuals add up to e, and E is the total error."
        )
        return Working(self.title(k), sentence, self.constant_lines(k), highlight=[f"row{k}"])

    def _fractional_working(self, fit: FractionalFit, k: int) -> Working:
        length, times = Fraction(len(fit.x), len(fit)), self.times(k)
        before, into_next = (k - 1) * length % 1, k * length % 1
        whole = times[1:] if before else times
        written_out = self.is_written_out(k)
        inner: list[Expression] = [*map(self.point, whole)] if written_out else []
        if not written_out:
            inner = [_BRACKETED(summed(f"sum@{k}", "x_t", whole, fit.x[whole[0] - 1 : whole[-1]].sum()))]
        split = [(times[0], 1 - before)] if before else []
        split += [(times[-1] + 1, into_next)] if into_next else []
        shares: list[Expression] = [_fraction(share) * self.point(t) for t, share in split]
        top = total([*shares[: bool(before)], *inner, *shares[bool(before) :]])
        mistakes = {
            (
                "Wrong: a point on a boundary is counted completely. "
                "Right: only its fraction in this segment counts."
            ): total([*inner, *(self.point(t) for t, _ in split)]) / float(length),
            "Wrong: the sum is divided by the number of points used. Right: it is divided by the length L.": top
            / (len(whole) + len(split)),
        }
        size = Symbol("length", "L", length)
        mean = indexed_line("m", k, top / size, fit.means[k - 1], highlight=["fit"], mistakes=mistakes)
        lines, fitted = [mean], dict.fromkeys(times[:MAX_WRITTEN_OUT], mean)
        if before:
            earlier = indexed("m", k - 1, fit.means[k - 2])
            blend = _fraction(before) * earlier + _fraction(1 - before) * mean
            t = times[0]
            value = fit.blends[k - 1]
            fitted[t] = Line(f"fitted@{t}", r"\hat{x}_{#}", blend, value, [t], highlight=["fit"])
            lines.append(fitted[t])
        residuals = [self.point(t) - fitted[t] for t in times] if written_out else None
        error = self.error_line(k, residuals, r"(x_t - \hat{x}_t)^2", [])
        takes = " and ".join(f"{show(share)} of point {t:,}" for t, share in split)
        sentence = f"The segment is L = {show(length)} points long, so it includes {takes}."
        if into_next:
            sentence += f" The residual of point {times[-1] + 1:,} is counted in the next segment."
        lines += [error, self.total_line(k, error)]
        return Working(self.title(k), sentence, lines, highlight=[f"row{k}"])

    def exercise(self) -> Exercise | None:
        task = (
            f"Reduce this series to {counted(len(self.fit), 'equal segment')} "
            "by piecewise aggregate approximation (PAA)."
        )
        if isinstance(self.fit, FractionalFit):
            task += (
                f" Each is L = {show(Fraction(len(self.problem.x), len(self.fit)))} points long. A point on a "
                "boundary is shared: its approximation x̂ is a weighted average of the two means, "
                "and its residual counts in the "
                "later segment."
            )
        elif np.ptp(self.fit.lengths):
            task = (
                f"Reduce this series to {len(self.fit)} segments by piecewise aggregate approximation (PAA). "
                f"{self.chosen_ends()}"
            )
        return self.exercise_for(f"{task} For each segment find its mean m,")

    def results(self) -> Mapping[str, Any]:
        return {**super().results(), "means": self.fit.means}

    def summary(self) -> str:
        return self.storage_summary(1)


def solve(problem: Paa) -> PaaTrace:
    problem.require_enough_points()
    x, segments = problem.x, problem.segments
    if len(x) % segments and problem.boundaries == "fractional":
        return PaaTrace(problem, FractionalFit(x, segments), None)
    return PaaTrace(problem, Fit(x, equal_cuts(len(x), segments)), None)


def question(rng: np.random.Generator, difficulty: int) -> Paa:
    """The hardest has points on boundaries."""
    lengths = ([2, 2], [4, 4, 4], [3, 4, 3])[difficulty - 1]
    return Paa.checked(series=hand_series(rng, lengths), segments=difficulty + 1)


KIND = Kind(
    Paa,
    solve,
    [
        Preset(
            "A pulse",
            "Piecewise aggregate approximation (PAA) uses equal segments everywhere, "
            "so most of the error is at the peak.",
            {"series": PULSE, "segments": 12},
        ),
        Preset(
            "Eight points into three",
            "Three does not divide eight, so points 3 and 6 are each shared between two segments.",
            {"series": [-1, -2, -1, 0, 2, 1, 1, 0], "segments": 3, "boundaries": "fractional"},
        ),
        Preset(
            "Steps inside segments",
            "There are four levels and four segments, but the values change inside the segments.",
            {"series": LEVELS, "segments": 4},
        ),
        Preset(
            "A wave that is lost",
            "Each segment is one whole period, so every mean is 0. Try 12 segments.",
            {"series": [1, 3, 3, 1, -1, -3, -3, -1] * 6, "segments": 6},
        ),
        Preset(
            "Heartbeats",
            "Averaging reduces each narrow peak to less than half its height.",
            {"series": HEARTBEATS, "segments": 32},
        ),
    ],
    question,
)
