"""PAA, PLA and APCA on one series, each allowed to store as many numbers. A step is one size."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.data.series import SeriesProblem
from engine.data.signals import generate
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Operator, Symbol, Working

from .algorithms.apca import ConstantCost, LineCost
from .algorithms.paa import equal_cuts
from .apca import Padding
from .best_cuts import MAX_SEGMENTS, best_cuts
from .examples import HEARTBEATS, LEVELS, NOISE, PULSE, ZIGZAG
from .fits import Fit, FractionalFit, LinearFit
from .haar_working import HaarSearch, Wavelets

_ROOT_MEAN = Operator(r"\sqrt{#1 / #2}", lambda error, n: (error / n) ** 0.5)

METHODS = {"PAA": 1, "equal PLA": 2, "adaptive PLA": 3, "optimal APCA": 2, "Haar APCA": 2}
"""How many numbers each method stores for a segment."""
UNIT = 6
"""Sizes are multiples of this, so that every method has a whole number of segments."""


class SeriesComparison(SeriesProblem):
    kind: Literal["series_comparison"] = "series_comparison"
    storage: Annotated[int, Field(ge=UNIT, le=2 * MAX_SEGMENTS)] = 36
    """The largest size to try. It is rounded down to a multiple of 6 that is at most the series' length."""
    padding: Padding = "zeros"
    picture: Literal["fits", "residuals"] = "fits"

    def conventions_in_force(self) -> list[str]:
        return [f"Haar: {text}" for text in super().conventions_in_force()]


def _fits(method: str, problem: SeriesComparison, counts: list[int]) -> list[Fit]:
    """A fit for each of these numbers of segments."""
    x = problem.x
    match method:
        case "PAA":
            return [FractionalFit(x, count) for count in counts]
        case "equal PLA":
            return [LinearFit(x, equal_cuts(len(x), count)) for count in counts]
        case "adaptive PLA":
            return [LinearFit(x, cuts) for cuts in best_cuts(LineCost(x), counts)]
        case "optimal APCA":
            return [Fit(x, cuts) for cuts in best_cuts(ConstantCost(x), counts)]
    wavelets = Wavelets(x, problem.padding)
    return [Fit(x, HaarSearch(wavelets, count).cuts) for count in counts]


@dataclass(frozen=True, eq=False)
class ComparisonTrace(Trace[SeriesComparison]):
    sizes: Ints
    fits: Mapping[str, Sequence[Fit]]
    """For each method that is within its limits, one for each size."""

    @property
    def steps(self) -> int:
        return len(self.sizes)

    def opening_step(self) -> int:
        return min(2, self.steps - 1)

    def rmse(self, name: str) -> Floats:
        return np.sqrt([fit.sse / len(self.problem.x) for fit in self.fits[name]])

    def winners(self, step: int) -> list[str]:
        lowest = min(fits[step].sse for fits in self.fits.values())
        return [name for name, fits in self.fits.items() if fits[step].sse <= lowest * (1 + 1e-9)]

    def _verdict(self, step: int) -> str:
        *others, last = self.winners(step)
        if others:
            return f"{', '.join(others)} and {last} share the least error"
        return f"{last} has the least error"

    def working(self, step: int) -> Working:
        n = Symbol("n", "n", len(self.problem.x))
        lines = [
            Line(
                f"RMSE of {name}@{step}",
                r"\mathrm{RMSE}_{#}",
                _ROOT_MEAN(Symbol(f"E of {name}@{step}", "E", fits[step].sse), n),
                self.rmse(name)[step],
                [name],
            )
            for name, fits in self.fits.items()
        ]
        size = self.sizes[step]
        sentence = f"The root mean square error (RMSE) compares the methods: {self._verdict(step)}."
        return Working(f"Each method stores {size} numbers.", sentence, lines)

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return [
            {
                "numbers": int(self.sizes[step]),
                "method": name,
                "segments": len(fits[step]),
                "squared error": fits[step].sse,
                "RMSE": float(self.rmse(name)[step]),
            }
            for step in steps
            for name, fits in self.fits.items()
        ]

    def coefficient_rows(self) -> list[dict[str, Any]]:
        """Every segment of every fit."""
        blank = dict.fromkeys(("segment", "first t", "last t", "mean", "slope", "intercept"), "")
        rows = []
        for name, fits in self.fits.items():
            for size, fit in zip(self.sizes.tolist(), fits, strict=True):
                rows += [{"method": name, "numbers": size, **blank, **row} for row in fit.rows()]
        return rows

    def results(self) -> Mapping[str, Any]:
        errors = {name: [fit.sse for fit in fits] for name, fits in self.fits.items()}
        return {"sizes": self.sizes, "sse": errors}

    def summary(self) -> str:
        last = self.steps - 1
        rmse = show(self.rmse(self.winners(last)[0])[last])
        text = f"With {self.sizes[last]} numbers for {len(self.problem.x):,} points, {self._verdict(last)}"
        too_long = " and ".join(name for name in METHODS if name not in self.fits)
        return f"{text} (RMSE {rmse})." + (f" The series is too long for {too_long}." if too_long else "")


def solve(problem: SeriesComparison) -> ComparisonTrace:
    n = len(problem.x)
    if n < UNIT:
        raise InputError("series", f"has {counted(n, 'point')}; a comparison needs at least {UNIT}")
    largest = min(problem.storage, n) // UNIT
    units = np.linspace(1, largest, min(largest, 12)) if n <= 10_000 else np.geomspace(1, largest, 4)
    sizes = UNIT * np.unique(units.round().astype(np.int64))
    fits = {}
    for place, (method, numbers_each) in enumerate(METHODS.items()):
        with progress.part(place, len(METHODS)), suppress(InputError):  # leaves out a method past its limits
            fits[method] = _fits(method, problem, (sizes // numbers_each).tolist())
    return ComparisonTrace(problem, sizes, fits)


KIND = Kind(
    SeriesComparison,
    solve,
    [
        Preset(
            "A pulse",
            "With 18 numbers, a few well-chosen boundaries give less error than many equal segments.",
            {"series": PULSE, "storage": 36},
        ),
        Preset(
            "Steps",
            "Optimal APCA is exact from 12 numbers. PAA's error can rise when it stores more numbers.",
            {"series": LEVELS, "storage": 36},
        ),
        Preset(
            "Straight lines",
            "Adaptive PLA is exact from 12 numbers. Constant segments cannot follow a sloping line.",
            {"series": ZIGZAG, "storage": 30},
        ),
        Preset(
            "A smooth wave",
            "On a smooth series, lines give much less error than constants once there are enough segments.",
            {"series": generate("Sine wave", 120).tolist(), "storage": 48},
        ),
        Preset(
            "Heartbeats",
            "Most of the equal segments lie between the peaks, so they give a larger error.",
            {"series": HEARTBEATS, "storage": 72},
        ),
        Preset(
            "White noise",
            "Noise has no pattern to approximate: with 24 numbers, every method's RMSE is still above 7.",
            {"series": NOISE, "storage": 24},
        ),
    ],
)
