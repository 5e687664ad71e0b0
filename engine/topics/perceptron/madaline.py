"""MADALINE: ADALINEs hₖ = sign(zₖ) feed a fixed OR unit, ŷ = sign(h₁ + … + hₙ + n − 1)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.points import InThePlane
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Number, Positive
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Operator, Symbol, Working, function, total

from .adaline import MAX_GROWTH
from .algorithms.adaline import madaline_rule_one
from .algorithms.perceptron import fires
from .unit_lines import THRESHOLDS, AtZero, indexed, sum_line, unit_symbols, update_lines

MAX_UNITS = 4
FORWARD = -1
_ORDINALS = ("first", "second", "third", "fourth")
_MAX_SAMPLES = 100_000


class Madaline(InThePlane):
    kind: Literal["madaline"] = "madaline"
    units: Annotated[tuple[tuple[Number, Number, Number], ...], Field(min_length=1, max_length=MAX_UNITS)]
    """(w₁, w₂, b) of each ADALINE."""
    rate: Positive = 0.5
    epochs: Annotated[int, Field(ge=1, le=_MAX_SAMPLES)] = 20
    at_zero: AtZero = "fires"
    short_question: bool = False
    """Its practice question covers only the first sample."""

    @property
    def is_signed(self) -> bool:
        return True


def _nearest(count: int) -> Operator:
    return function(r"\mathrm{argmax}", lambda *z: 1 + z.index(max(z)), count)


def _nth_firing(nth: int, count: int, at_zero: str) -> Operator:
    def compute(*z: float) -> int:
        firing = [k for k, z_k in enumerate(z, 1) if fires(z_k, at_zero == "fires")]
        return firing[nth - 1] if nth <= len(firing) else 0

    return function(rf"\text{{{_ORDINALS[nth - 1]} firing}}\,", compute, count)


@dataclass(frozen=True, eq=False)
class MadalineTrace(Trace[Madaline]):
    """A visit to a sample takes one step forward through the network, and one for each unit that learns."""

    visit: Ints
    learner: Ints  # the unit that learns at each step, or FORWARD
    z: Floats  # the sum of each unit at each visit
    w: Floats  # (w₁, w₂, b) of each unit, at the start and after each step
    verdict: Literal["converged", "unfinished", "diverged"]

    @property
    def steps(self) -> int:
        return len(self.visit)

    @cached_property
    def h(self) -> Ints:
        return np.where(fires(self.z, self.problem.at_zero == "fires"), 1, -1)

    @cached_property
    def y_hat(self) -> Ints:
        return self.h.max(axis=1)

    @cached_property
    def wrong(self) -> Any:
        """Whether the output is wrong, for each visit."""
        return (self.y_hat > 0) != np.resize(self.problem.y, len(self.y_hat))

    @cached_property
    def mistakes_per_epoch(self) -> Ints:
        epochs = np.arange(len(self.y_hat)) // len(self.problem.points)
        return np.bincount(epochs, self.wrong).astype(np.int64)

    @cached_property
    def _updates(self) -> list[Ints]:
        return [np.flatnonzero(self.learner == k) for k in range(len(self.problem.units))]

    def strides(self) -> Mapping[str, Ints]:
        epoch = self.visit // len(self.problem.points)
        strides = {
            "epoch": np.flatnonzero(np.diff(epoch, append=-1)),
            "update": np.flatnonzero(self.learner != FORWARD),
        }
        return {name: stops for name, stops in strides.items() if len(stops)}

    def working(self, step: int) -> Working:
        problem, visit, k = self.problem, int(self.visit[step]), int(self.learner[step])
        epoch, sample = divmod(visit, len(problem.points))
        title, point = f"Epoch {epoch + 1:,}, sample {sample + 1:,}", f"point{sample}"
        x = indexed("x", visit, problem.points[sample])
        y = Symbol(f"t@{visit}", "y", 2 * problem.labels[sample] - 1)
        # The names of a unit's weights contain the number of updates that the unit has had.
        versions = [int(updates.searchsorted(step)) for updates in self._updates]
        units = [unit_symbols(version, self.w[step, j].tolist(), j + 1) for j, version in enumerate(versions)]
        sign = THRESHOLDS["bipolar", problem.at_zero]
        if k != FORWARD:
            nth = step - int(self.visit.searchsorted(visit))
            why = "has the sum nearest to 0" if y.value > 0 else "fired but should not"
            sentence = f"ADALINE {k + 1} {why}, so the delta rule moves its sum towards {show(y.value)}."
            lines = self._update(step, nth, versions[k], x, y)
            return Working(f"{title}, update {nth}.", sentence, lines)
        z, h = [], []
        for j, (w, b) in enumerate(units):
            z.append(sum_line(visit, w, x, b, self.z.item(visit, j), [point], j + 1))
            h.append(Line(f"h{j + 1}@{visit}", f"h_{j + 1}", sign(z[j]), self.h.item(visit, j)))
        # With more than two units, a line for each h would leave too little room for the picture.
        outputs = h if len(h) <= 2 else []
        votes = total(outputs or map(sign, z))
        y_hat = Line(
            f"y@{visit}", r"\hat{y}", sign(votes + (len(h) - 1)), int(self.y_hat[visit]), highlight=["output"]
        )
        return Working(f"{title}.", self._sentence(step, visit, y.value), [*z, *outputs, y_hat])

    def _update(self, step: int, nth: int, version: int, x: list[Symbol], y: Symbol) -> list[Line]:
        """The unit is written as k, since a question must not show which one learns."""
        problem, visit, k = self.problem, int(self.visit[step]), int(self.learner[step])
        z = indexed("z", visit, self.z[visit].tolist())
        highlight, sign = [f"unit{k}"], THRESHOLDS["bipolar", problem.at_zero]
        choose = _nth_firing(nth, len(z), problem.at_zero) if y.value < 0 else _nearest(len(z))
        chosen = Line(f"k@{visit},{nth}", "k", choose(*z), k + 1, highlight=highlight)
        z_k = Symbol(z[k].name, "z_k", z[k].value)
        mistakes = {"Wrong: the error uses the output h. Right: it uses the weighted sum z.": y - sign(z_k)}
        point = [f"point{visit % len(problem.points)}"]
        e = Line(f"e{k + 1}@{visit}", "e", y - z_k, y.value - z_k.value, highlight=point, mistakes=mistakes)
        w, b = unit_symbols(version, self.w[step, k].tolist(), k + 1)
        w[0].tex, w[1].tex, b.tex = "w_{k1}", "w_{k2}", "b_k"
        rate, new = Symbol("rate", r"\eta", problem.rate), self.w[step + 1, k].tolist()
        return [chosen, e, *update_lines(version + 1, w, x, b, rate, e, new, highlight)]

    def _sentence(self, step: int, visit: int, y: int) -> str:
        if self.wrong[visit]:
            return f"{'No ADALINE' if y > 0 else 'The network'} fires, but the target is {show(y)}."
        if step == self.steps - 1 and self.verdict == "converged":
            return "Every sample in this epoch was classified correctly, so the training stops."
        return f"The output equals the target {show(y)}, so the weights do not change."

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if len(problem.points) > 20:
            return None
        # The blanks for an update show which samples are mistakes. So the question says which they are, and omits
        # the targets, from which the outputs would follow.
        visits = min(1 if problem.short_question else 2, len(self.z))
        mistakes = " and ".join(f"sample {i + 1}" for i in np.flatnonzero(self.wrong[:visits]))
        text = (
            f"These ADALINEs are the inputs of a fixed OR neuron, ŷ = sign(Σh + {len(problem.units) - 1}). "
            "ADALINE k has the weights wₖ₁ and wₖ₂, the bias bₖ, the weighted sum zₖ and the output hₖ = "
            f"sign(zₖ). Find the sums and the output ŷ{' for each sample, in order' * (visits > 1)}."
        )
        if mistakes:
            text += (
                f" The output is wrong for {mistakes}, so there the target is y = −ŷ. After a wrong output, apply "
                f"MADALINE Rule I with η = {show(problem.rate)}: for each ADALINE that learns, give its number k, its "
                "error e = y − zₖ and its new weights. A prime (′) marks a new value."
            )
        units = Given("ADALINEs", ["k", "w₁", "w₂", "b"], [[k, *w] for k, w in enumerate(problem.units, 1)])
        rows = [[i, *point] for i, point in enumerate(problem.points[:visits], 1)]
        samples = Given("Samples", ["sample", "x₁", "x₂"], rows)
        return Exercise(text, [units, samples], range(int((self.visit < visits).sum())))

    def results(self) -> Mapping[str, Any]:
        problem, units = self.problem, self.w[-1]
        outputs = fires(problem.x @ units[:, :2].T + units[:, 2], problem.at_zero == "fires").any(axis=1)
        return {
            "units": units,
            "verdict": self.verdict,
            "mistakes": self.mistakes_per_epoch,
            "misclassified": int((outputs != problem.y).sum()),
        }

    def summary(self) -> str:
        epochs = len(self.mistakes_per_epoch)
        if self.verdict == "converged":
            return f"Converges in {counted(epochs, 'epoch')}, including the last, which has no errors."
        if self.verdict == "diverged":
            return f"Diverges in epoch {epochs:,}: a sum is over a million. Lower the learning rate."
        wrong = f"{self.answer['misclassified']:,} of {len(self.problem.points):,}"
        return (
            f"Every epoch has an error. After {counted(epochs, 'epoch')}, {wrong} points are misclassified."
        )


def solve(problem: Madaline) -> MadalineTrace:
    problem.require_a_point()
    n, units = len(problem.points), list(problem.units)
    if problem.epochs * n > _MAX_SAMPLES:
        raise InputError("epochs", f"the limit for these {n:,} points is {_MAX_SAMPLES // n:,}")
    max_sum = MAX_GROWTH * max(1, (np.c_[abs(problem.x), np.ones(n)] @ np.abs(units).T).max())
    y, fires_at_zero = (2 * problem.y - 1).tolist(), problem.at_zero == "fires"
    training = madaline_rule_one(problem.points, y, units.copy(), problem.rate, problem.epochs, fires_at_zero)
    steps, sums, history, last_mistake = [], [], [problem.units], -1
    verdict: Literal["converged", "unfinished", "diverged"]
    for visit, (z, updated) in enumerate(training):
        if max(map(abs, z)) > max_sum:
            verdict = "diverged"
            break
        sums.append(z)
        steps.append((visit, FORWARD))
        history.append(history[-1])
        for k, unit in updated.items():
            units[k], last_mistake = unit, visit
            steps.append((visit, k))
            history.append(tuple(units))
    else:
        verdict = "converged" if last_mistake < len(sums) - n else "unfinished"
    visits, learners = np.array(steps, np.int64).T
    return MadalineTrace(problem, visits, learners, np.array(sums), np.array(history), verdict)


_XOR = {"points": [[1, 1], [1, -1], [-1, 1], [-1, -1]], "labels": [0, 1, 1, 0]}
_ISLAND = {
    "points": [
        [0, 0], [0, 2], [0.5, -0.3], [2, -1], [-0.5, -0.3], [-2, -1], [0, 0.5], [0, -2], [1.5, 1], [-1.5, 1],
    ],
    "labels": [0, 1, 0, 1, 0, 1, 0, 1, 1, 1],
}  # fmt: skip


def question(rng: np.random.Generator, difficulty: int) -> Madaline:
    """XOR in some order. One unit learns from each mistake, so the blanks do not show y, and nothing ties."""
    while True:
        order = rng.permutation(4)
        data = {name: np.array(values)[order].tolist() for name, values in _XOR.items()}
        units = rng.integers(-5, 6, (2 if difficulty < 3 else 3, 3)) / 10
        problem = Madaline.checked(
            **data, units=units.tolist(), rate=0.5 if difficulty == 1 else 0.2, short_question=difficulty == 1
        )
        trace = solve(problem.replace(epochs=1))
        visits = min(difficulty, 2)
        z, updates = trace.z[:visits].round(9), (trace.visit[trace.learner != FORWARD] < visits).sum()
        has_no_tie = z.all() and np.diff(np.sort(z)).all()
        if has_no_tie and updates == trace.wrong[:visits].sum() == max(1, difficulty - 1):
            return problem


KIND = Kind(
    Madaline,
    solve,
    [
        Preset(
            "XOR",
            "Each ADALINE learns to separate one blue point from the rest, and the OR neuron combines them.",
            {**_XOR, "units": [[0.05, 0.2, 0.3], [0.1, 0.2, 0.15]]},
        ),
        Preset(
            "XOR with one ADALINE",
            "One ADALINE has one straight boundary, so every epoch has an error.",
            {**_XOR, "units": [[0.05, 0.2, 0.3]], "epochs": 8},
        ),
        Preset(
            "One class inside the other",
            "Three boundaries surround the orange points. The network fires outside their triangle.",
            {**_ISLAND, "units": [[0.3, 0.1, 0.1], [-0.2, 0.2, 0.2], [0.1, -0.3, 0.1]], "rate": 0.2},
        ),
    ],
    question,
)
