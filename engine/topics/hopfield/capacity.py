"""How many random patterns a network holds. Each step stores more of them and tries to recall the first."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Problem, Seed
from engine.trace import Trace
from engine.working import Line, Symbol, Working, function, sqrt

from .algorithm import activation, growing_memory, overlaps, recall, update
from .problem import MAX_NEURONS

CRITICAL_LOAD = 0.138
RECALLED_OVERLAP = 0.9
SUPPORT_BINS = np.linspace(-1, 3, 21)
_LOADS = np.arange(1, 16) * 0.02
_MAX_WORK = 25_000_000


def normal_cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


_phi = function(r"\Phi", normal_cdf)


class HopfieldCapacity(Problem):
    kind: Literal["hopfield_capacity"] = "hopfield_capacity"
    neurons: Annotated[int, Field(ge=20, le=MAX_NEURONS)] = 400
    trials: Annotated[int, Field(ge=1, le=100)] = 15
    """Each has random patterns of its own."""
    noise: Annotated[float, Field(ge=0, le=0.5)] = 0.0
    """The fraction of the neurons that start in the wrong state."""
    seed: Seed = 0


@dataclass(frozen=True, eq=False)
class CapacityTrace(Trace[HopfieldCapacity]):
    counts: Ints
    overlaps: Floats
    """Of the final state with the pattern, by step and trial."""
    unstable: Ints
    """Over all trials, how many neurons of the pattern itself an update would change."""
    supports: Floats
    """The share of neurons in each of `SUPPORT_BINS`: xᵢhᵢ, scaled so that it is 1 with no crosstalk."""

    @property
    def steps(self) -> int:
        return len(self.counts)

    @property
    def loads(self) -> Floats:
        return self.counts / self.problem.neurons

    @property
    def recalled(self) -> Ints:
        return (self.overlaps >= RECALLED_OVERLAP).sum(axis=1)

    @property
    def capacity(self) -> int:
        """The last number of patterns before the first at which fewer than half of the trials succeed."""
        held = np.logical_and.accumulate(2 * self.recalled >= self.problem.trials)
        return int(self.counts[held].max(initial=0))

    def spread(self, step: int) -> float:
        """The standard deviation of the crosstalk."""
        return math.sqrt((self.counts[step] - 1) / (self.problem.neurons - 1))

    def opening_step(self) -> int:
        return int(abs(self.loads - CRITICAL_LOAD).argmin())

    def working(self, step: int) -> Working:
        problem, count, wrong = self.problem, int(self.counts[step]), int(self.unstable[step])
        p, n = Symbol(f"P@{step}", "P", count), Symbol("N", "n", problem.neurons)
        spread = Line(f"σ@{step}", r"\sigma", sqrt((p - 1) / (n - 1)), self.spread(step))
        tested = problem.neurons * problem.trials
        unstable = Symbol(f"unstable@{step}", r"\text{unstable}", float(wrong))
        share = unstable / Symbol("tested", r"\text{tested}", tested)
        lines = [
            Line(f"α@{step}", r"\text{load}", p / n, float(self.loads[step])),
            spread,
            Line(f"predicted@{step}", r"p_\text{theory}", _phi(-(1 / spread)), normal_cdf(-1 / spread.value)),
            Line(f"measured@{step}", r"p_\text{measured}", share, wrong / tested),
        ]
        sentence = (
            f"Recall succeeds in {self.recalled[step]} of {counted(problem.trials, 'trial')}, "
            f"and the mean final overlap is about {show(round(self.overlaps[step].mean(), 3))}."
        )
        return Working(f"{count} patterns in {problem.neurons:,} neurons.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "patterns": self.counts,
            "mean_overlap": self.overlaps.mean(axis=1),
            "recalled": self.recalled / self.problem.trials,
            "unstable": self.unstable / (self.problem.neurons * self.problem.trials),
            "capacity": self.capacity,
        }

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        names = ("patterns", "mean_overlap", "recalled", "unstable")
        return [{"step": step, **{name: self.answer[name][step] for name in names}} for step in steps]

    def summary(self) -> str:
        n = self.problem.neurons
        found = (
            f"At least half of the trials succeed up to P = {self.capacity}, a load P/n of "
            f"{self.capacity / n:.2f}."
        )
        if not self.capacity:
            found = f"Most trials fail even with {self.counts[0]} patterns."
        elif self.capacity == self.counts[-1]:
            found = f"At least half of the trials succeed at every load tried, up to P = {self.capacity}."
        return f"{found} The capacity of a very large network, 0.138 n, would be {CRITICAL_LOAD * n:.1f}."


def solve(problem: HopfieldCapacity) -> CapacityTrace:
    n, rng = problem.neurons, np.random.default_rng(problem.seed)
    if n * n * problem.trials > _MAX_WORK:
        raise InputError("trials", f"at most {_MAX_WORK // n**2} fit with {n:,} neurons")
    counts = np.unique(np.maximum(2, np.round(_LOADS * n).astype(np.int64)))
    final, supports = np.empty((len(counts), problem.trials)), np.empty((len(counts), problem.trials, n))
    unstable, F = np.zeros(len(counts), np.int64), activation()
    for trial in range(problem.trials):
        progress.report(trial / problem.trials)
        x = 2 * rng.integers(0, 2, (counts[-1], n), np.int8) - 1
        probe, order = x[0].copy(), rng.permutation(n).tolist()
        probe[rng.permutation(n)[: round(problem.noise * n)]] *= -1
        for step, W in enumerate(growing_memory(x.astype(np.float32), counts)):
            supports[step, trial] = x[0] * (W @ x[0]).astype(int) / (n - 1)
            unstable[step] += np.count_nonzero(update(W, x[0], F) != x[0])
            # Wᵀ equals W, and its columns are quicker to read.
            final[step, trial] = overlaps(x[:1], recall(W.T, probe, F, order)[-1])[0]
    shares = np.array([np.histogram(row, SUPPORT_BINS)[0] / row.size for row in supports])
    return CapacityTrace(problem, counts, final, unstable, shares)


KIND = Kind(
    HopfieldCapacity,
    solve,
    [
        Preset("400 neurons", "Recall is almost perfect up to a load of 0.1, and mostly fails by 0.22.", {}),
        Preset(
            "1,000 neurons",
            "In a larger network, recall fails more suddenly, at a load nearer to 0.138.",
            {"neurons": 1000, "trials": 10},
        ),
        Preset(
            "40 neurons",
            "A small network has no exact limit. Some trials succeed at twice the load 0.138.",
            {"neurons": 40, "trials": 40},
        ),
        Preset(
            "A noisy initial state",
            "When 30% of the neurons start in the wrong state, recall fails at a lower load.",
            {"noise": 0.3},
        ),
    ],
)
