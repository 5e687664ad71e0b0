"""Adaptive piecewise constant approximation: N segments of any length, each kept as its mean and its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.problem import Convention, InputError
from engine.trace import Exercise
from engine.working import Working

from .algorithms.apca import ConstantCost
from .best_cuts import MAX_SEGMENTS, best_cuts
from .examples import EIGHT, HEARTBEATS, LEVELS, PULSE, hand_series
from .fits import Fit
from .haar_working import HaarSearch, Wavelets
from .segment_working import MAX_BY_HAND, SegmentProblem, SegmentTrace

Padding = Annotated[
    Literal["zeros", "last"],
    Convention(
        "Haar: extend the series to a power of two",
        {"zeros": "pad with zeros", "last": "pad with the last value"},
    ),
]


class Apca(SegmentProblem):
    kind: Literal["apca"] = "apca"
    method: Annotated[
        Literal["optimal", "haar"],
        Convention("Boundaries", {"optimal": "least-squares optimum", "haar": "Haar heuristic"}),
    ] = "optimal"
    padding: Padding = "zeros"

    def conventions_in_force(self) -> list[str]:
        is_padded = self.method == "haar" and len(self.x).bit_count() > 1
        return super().conventions_in_force()[: 2 if is_padded else 1]


@dataclass(frozen=True, eq=False)
class ApcaTrace(SegmentTrace[Apca]):
    haar: HaarSearch | None

    @property
    def search_steps(self) -> int:
        """How many steps come before the first segment."""
        return self.haar.steps if self.haar else 0

    @property
    def steps(self) -> int:
        return self.search_steps + len(self.fit)

    def segment_at(self, step: int) -> int:
        return max(step - self.search_steps, 0) + 1

    def working(self, step: int) -> Working:
        if self.haar and step < self.search_steps:
            return self.haar.working(step)
        k = self.segment_at(step)
        why = self.why_this_end(k) if self.cost else "Its mean and its end are stored."
        highlight = [f"cell{k}:{self.fit.cuts[k]}"]
        sentence = f"It covers {self.extent(k)}. {why}"
        return Working(self.title(k), sentence, self.constant_lines(k), highlight=highlight)

    def exercise(self) -> Exercise | None:
        if self.haar or len(self.problem.x) > MAX_BY_HAND:
            return None
        task = (
            "Adaptive piecewise constant approximation (APCA) splits this series "
            f"into {counted(len(self.fit), 'segment')}."
        )
        if not self.has_one_optimum():
            task += f" Several ways to split it are equally good, so use this one. {self.chosen_ends()}"
        elif len(self.fit) > 1:
            task += " Choose the boundaries that give the least total squared error."
        return self.exercise_for(f"{task} For each segment, from left to right, find its mean m,")

    def has_one_optimum(self, margin: float = 1e-9) -> bool:
        """Whether every other way to cut has an error that is larger by more than this fraction of the least."""
        assert self.cost is not None
        for k, end in enumerate(self.fit.cuts[2:].tolist(), 2):
            starts, costs = self.last_segments(k, end)
            errors = self.error_table[k - 1, starts] + costs
            tolerance = margin * self.fit.sse + 1e-12 * self.cost.unit * self.cost.squares[-1]
            if np.count_nonzero(errors <= errors.min() + tolerance) > 1:
                return False
        return True

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return self.fit.rows() if self.haar else super().table(steps)

    def results(self) -> Mapping[str, Any]:
        results = {**super().results(), "means": self.fit.means, "ends": self.fit.cuts[1:]}
        if self.haar:
            results |= {"haar": self.haar.wavelets.d, "haar_normalised": self.haar.wavelets.normalised}
        return results

    def summary(self) -> str:
        return self.storage_summary(2)


def solve(problem: Apca) -> ApcaTrace:
    problem.require_enough_points()
    x, segments = problem.x, problem.segments
    if problem.method == "optimal":
        cost = ConstantCost(x)
        return ApcaTrace(problem, Fit(x, best_cuts(cost, [segments])[0]), cost, None)
    if segments > MAX_SEGMENTS:
        raise InputError("segments", f"must be at most {MAX_SEGMENTS} for APCA")
    search = HaarSearch(Wavelets(x, problem.padding), segments)
    return ApcaTrace(problem, Fit(x, search.cuts), None, search)


def question(rng: np.random.Generator, difficulty: int) -> Apca:
    """The best boundaries are clear enough to be found by looking at the series."""
    lengths = rng.permutation(([2, 4], [2, 4, 2], [2, 2, 4, 5])[difficulty - 1]).tolist()
    while True:
        problem = Apca.checked(series=hand_series(rng, lengths), segments=len(lengths))
        trace = solve(problem)
        if trace.fit.lengths.tolist() == lengths and trace.has_one_optimum(margin=0.5):
            return problem


KIND = Kind(
    Apca,
    solve,
    [
        Preset(
            "A pulse",
            "Adaptive piecewise constant approximation (APCA) uses short segments where the series changes quickly.",
            {"series": PULSE, "segments": 8},
        ),
        Preset(
            "Eight points, the optimum",
            "Click a cell of the table to see how it follows from the row above. The least error is 3.417.",
            {"series": EIGHT, "segments": 3, "method": "optimal"},
        ),
        Preset(
            "Eight points, by Haar",
            "The heuristic ends its segments at 2, 6 and 8, for an error of 7: about twice the optimum's.",
            {"series": EIGHT, "segments": 3, "method": "haar"},
        ),
        Preset(
            "Steps",
            "The boundaries are exactly where the values change, so the error is 0.",
            {"series": LEVELS, "segments": 4},
        ),
        Preset(
            "A ramp",
            "The slope is constant, so the best segments are equal. "
            "The fit is the same as PAA's, but needs twice the storage.",
            {"series": list(range(1, 25)), "segments": 4},
        ),
        Preset(
            "Heartbeats",
            "Each narrow peak gets a segment of its own.",
            {"series": HEARTBEATS, "segments": 16},
        ),
    ],
    question,
)
