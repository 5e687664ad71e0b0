"""Perceptron learning, one sample a step:  z = w·x + b,  y = H(z),  w ← w + η(t − y)x,  b ← b + η(t − y)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.kinds import Kind, Preset
from engine.neurons.margin import separate
from engine.neurons.perceptron_rule import Rule, Run
from engine.neurons.points import CORNERS, TwoClasses
from engine.numbers import Floats, Ints, counted, exact, show, subscript
from engine.problem import Convention, Number, Positive, Vector, require_length
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, function, total

_HOPELESS_STEPS = 100_000


class Perceptron(TwoClasses):
    kind: Literal["perceptron"] = "perceptron"
    weights: Vector = ()
    """Zeros if left out."""
    bias: Number = 0.0
    rate: Positive = 1.0
    epochs: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    """Stop after this many, even if mistakes remain."""
    at_zero: Annotated[
        Literal["fires", "silent"],
        Convention("At the threshold", {"fires": "z = 0 fires", "silent": "z = 0 does not fire"}),
    ] = "fires"
    coding: Annotated[
        Literal["binary", "bipolar"], Convention("Classes", {"binary": "labels 0/1", "bipolar": "labels ±1"})
    ] = "binary"
    bias_form: Annotated[
        Literal["bias", "threshold"], Convention("Offset", {"bias": "bias + b", "threshold": "threshold − θ"})
    ] = "bias"
    bias_frozen: Annotated[
        bool, Convention("Offset learning", {False: "offset learns", True: "offset frozen"})
    ] = False

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        if not self.weights:
            object.__setattr__(self, "weights", (0.0,) * self.dimensions)
        if self.points:
            require_length("weights", self.weights, self.dimensions, "one per coordinate of a point")
        return self


@dataclass(frozen=True, eq=False)
class PerceptronTrace(Trace[Perceptron]):
    rule: Rule
    run: Run
    separable: bool
    cycles: bool

    @property
    def steps(self) -> int:
        return self.run.epochs * len(self.problem.points)

    def opening_step(self) -> int:
        early = self.run.mistakes[self.run.mistakes < len(self.problem.points)]
        return int(early[0]) if len(early) else 0

    def strides(self) -> Mapping[str, Ints]:
        n = len(self.problem.points)
        return {"epoch": np.arange(n - 1, self.steps, n), "update": self.run.mistakes}

    def weights_before(self, steps: Ints) -> Floats:
        """(w, b) at each of these steps, for drawing."""
        return (self.run.w[np.searchsorted(self.run.mistakes, steps)] / self.rule.w_unit).astype(np.float64)

    @cached_property
    def mistakes_per_epoch(self) -> Ints:
        return np.bincount(self.run.mistakes // len(self.problem.points), minlength=self.run.epochs)

    @cached_property
    def best(self) -> tuple[list[Fraction], int]:
        """The weights to keep, and how many points they get wrong."""
        index, wrong = (-1, 0) if self.run.converged else self.rule.pocket(self.run)
        return self._exact_weights(index), wrong

    def _exact_weights(self, index: int) -> list[Fraction]:
        return [Fraction(value, self.rule.w_unit) for value in self.run.w[index].tolist()]

    def row(self, step: int) -> "HandRow":
        epoch, sample = divmod(step, len(self.problem.points))
        before, after = self.run.mistakes.searchsorted([step, step + 1]).tolist()
        x = [Fraction(value, self.rule.x_unit) for value in self.rule.x[sample, :-1].tolist()]
        z = Fraction(int(self.run.w[before] @ self.rule.x[sample]), self.rule.w_unit * self.rule.x_unit)
        t = self.problem.labels[sample]
        y = 1 - t if after > before else t
        if self.problem.coding == "bipolar":
            t, y = 2 * t - 1, 2 * y - 1
        old, new = self._exact_weights(before), self._exact_weights(after)
        if self.problem.bias_form == "threshold":
            old[-1], new[-1] = -old[-1], -new[-1]
        return HandRow(epoch + 1, sample + 1, x, t, z, y, old, new)

    def working(self, step: int) -> Working:
        problem, row = self.problem, self.row(step)
        as_threshold = problem.bias_form == "threshold"
        offset, offset_tex = ("θ", r"\theta") if as_threshold else ("b", "b")
        x = [Symbol(f"x{j}@{step}", f"x_{{{j}}}", value) for j, value in enumerate(row.x, 1)]
        w = [Symbol(f"w{j}@{step}", f"w_{{{j}}}", value) for j, value in enumerate(row.old[:-1], 1)]
        b, rate = (
            Symbol(f"{offset}@{step}", offset_tex, row.old[-1]),
            Symbol("rate", r"\eta", exact(problem.rate)),
        )
        point = [f"point{row.sample - 1}"]

        weighted = total(w_j * x_j for w_j, x_j in zip(w, x, strict=True))
        z = Line(
            f"z@{step}", "z", weighted - b if as_threshold else weighted + b, row.z, lit=[*point, "angle"]
        )
        y = Line(f"y@{step}", "y", THRESHOLDS[problem.coding, problem.at_zero](z), row.y, lit=point)
        e = Line(f"e@{step}", "e", Symbol(f"t@{step}", "t", row.t) - y, row.t - row.y, lit=point)
        lines = [z, y, e]
        for j, (w_j, x_j) in enumerate(zip(w, x, strict=True), 1):
            lines.append(
                Line(f"w{j}@{step + 1}", f"w'_{{{j}}}", w_j + rate * e * x_j, row.new[j - 1], lit=["update"])
            )
        if not problem.bias_frozen:
            moved = b - rate * e if as_threshold else b + rate * e
            lines.append(Line(f"{offset}@{step + 1}", f"{offset_tex}'", moved, row.new[-1], lit=["update"]))
        return Working(
            f"Epoch {row.epoch:,}, sample {row.sample:,}.",
            self._sentence(step, row),
            lines,
            lit=[f"step{step}"],
        )

    def _sentence(self, step: int, row: "HandRow") -> str:
        if row.t != row.y:
            did, verb = ("stayed silent", "added to") if row.t == 1 else ("fired", "subtracted from")
            return (
                f"The unit {did}, but the target is {show(row.t)}, so a multiple of x is {verb} the weights."
            )
        if step == self.steps - 1 and self.run.converged:
            return "Correct again: a whole epoch has passed with no mistake, so learning stops."
        return f"The output matches the target {show(row.t)}, so the weights stay as they are."

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if problem.x.size > 40:
            return None
        rows = [self.row(step) for step in range(len(problem.points))]
        *w, b = rows[0].old
        offset = "θ" if problem.bias_form == "threshold" else "b"
        text = (
            f"A perceptron starts from w = ({', '.join(map(show, w))}) and {offset} = {show(b)}, with learning rate "
            f"η = {show(exact(problem.rate))}. Train it for one epoch, taking the samples in order."
        )
        columns = ["sample", *(f"x{subscript(j + 1)}" for j in range(problem.dimensions)), "target t"]
        samples = Given("Samples", columns, [[row.sample, *row.x, row.t] for row in rows])
        return Exercise(text, [samples], range(len(rows)))

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        offset = "θ" if self.problem.bias_form == "threshold" else "b"
        inputs = [f"x{j + 1}" for j in range(self.problem.dimensions)]
        weights = [f"new w{j + 1}" for j in range(self.problem.dimensions)]
        names = ["step", "epoch", "sample", *inputs, "t", "z", "y", "e", *weights, f"new {offset}"]
        return [
            dict(
                zip(
                    names,
                    [step, row.epoch, row.sample, *row.x, row.t, row.z, row.y, row.t - row.y, *row.new],
                    strict=True,
                )
            )
            for step, row in zip(steps, map(self.row, steps), strict=True)
        ]

    def results(self) -> Mapping[str, Any]:
        return {
            "weights": lambda: [float(value) for value in self.best[0][:-1]],
            "bias": lambda: float(self.best[0][-1]),
            "separable": self.separable,
            "converged": self.run.converged,
            "epochs": self.run.epochs,
            "mistakes": lambda: self.mistakes_per_epoch,
            "misclassified": lambda: self.best[1],
        }

    def summary(self) -> str:
        (*w, b), wrong = self.best
        offset = f"θ = {show(-b)}" if self.problem.bias_form == "threshold" else f"b = {show(b)}"
        weights, epochs = f"w = ({', '.join(map(show, w))}), {offset}", counted(self.run.epochs, "epoch")
        if self.run.converged:
            return f"Converges to {weights} in {epochs}, the clean one included."
        if not self.separable:
            verdict = "Not linearly separable" + (
                f": the weights repeat after {epochs}" if self.cycles else ""
            )
        elif self.cycles:
            verdict = "Separable, but with the offset frozen the weights repeat for ever"
        else:
            verdict = f"Separable, but not finished after {epochs}"
        return f"{verdict}. Best found: {weights}, with {wrong:,} of {len(self.problem.points):,} wrong."


@dataclass(frozen=True)
class HandRow:
    """A row of the table that a student writes. `old` and `new` end with b or θ, as the convention has it."""

    epoch: int
    sample: int
    x: list[Fraction]
    t: int
    z: Fraction
    y: int
    old: list[Fraction]
    new: list[Fraction]


THRESHOLDS = {
    ("binary", "fires"): function("H", lambda z: int(z >= 0)),
    ("binary", "silent"): function("H", lambda z: int(z > 0)),
    ("bipolar", "fires"): function(r"\mathrm{sign}", lambda z: 1 if z >= 0 else -1),
    ("bipolar", "silent"): function(r"\mathrm{sign}", lambda z: 1 if z > 0 else -1),
}


def solve(problem: Perceptron) -> PerceptronTrace:
    problem.require_both_classes()
    start = [exact(value) for value in (*problem.weights, problem.bias)]
    rate = exact(problem.rate) * (2 if problem.coding == "bipolar" else 1)  # with ±1, t − y is ±2
    rule = Rule(problem.x, problem.t, start, rate, problem.at_zero == "silent", problem.bias_frozen)
    epochs = min(problem.epochs or rule.most_epochs, rule.most_epochs)
    run = rule.short_run(epochs)
    if run.converged:  # the weights are the proof
        return PerceptronTrace(problem, rule, run, separable=True, cycles=False)
    separable = separate(problem.x, problem.t).separable
    if not separable and problem.epochs is None:
        epochs = min(epochs, max(5, _HOPELESS_STEPS // len(problem.points)))
    if run.epochs < epochs and (problem.epochs or not rule.until_repeat(run)):
        run = rule.run(epochs)
    cycle = None if run.converged else rule.until_repeat(run)
    shown = cycle if cycle and problem.epochs is None else run
    return PerceptronTrace(problem, rule, shown, separable or run.converged, cycles=cycle is not None)


def question(rng: np.random.Generator, difficulty: int) -> Perceptron:
    """Whole-number points that need a few updates and converge within a few epochs."""
    while True:
        points = np.unique(rng.integers(-1 - difficulty, 2 + difficulty, (2 + difficulty, 2)), axis=0)
        points = rng.permutation(points)
        labels = points @ rng.normal(size=2) + rng.normal() > 0
        if len(points) < 2 + difficulty or labels.all() or not labels.any():
            continue
        *weights, bias = (rng.integers(-2, 3, 3) / (1 if difficulty == 1 else 2)).tolist()
        rate = (1, 0.5, 0.2)[difficulty - 1]
        problem = Perceptron(
            points=points.tolist(), labels=labels.astype(int).tolist(), weights=weights, bias=bias, rate=rate
        )
        run = solve(problem.replace(epochs=2 + difficulty)).run
        if run.converged and len(run.mistakes) > difficulty:
            return problem


_CLOUDS = [[2, 3], [-1, -2], [3, 0.5], [-2, 1], [0.5, 2], [2, -2], [-1, 3.5], [-3, -1], [3.5, 2], [0.5, -0.5]]
_NARROW = [[1, 1.2], [1, 0.9], [2, 1.7], [2, 1.4], [3, 2.2], [3, 1.9], [1.5, 2.5], [2.5, 0.6]]

KIND = Kind(
    Perceptron,
    solve,
    [
        Preset(
            "Two clouds",
            "Each mistake turns the line towards putting that point right. A correct point changes nothing.",
            {"points": _CLOUDS, "labels": [1, 0] * 5, "weights": [1.5, -1.5], "bias": 1, "rate": 0.2},
        ),
        Preset(
            "AND",
            "Only (1, 1) should fire, so the bias must end negative.",
            {"points": CORNERS, "labels": [0, 0, 0, 1], "weights": [0, 0], "rate": 0.5},
        ),
        Preset(
            "OR",
            "The very first sample is a tie, z = 0. Switch that convention and the run changes.",
            {"points": CORNERS, "labels": [0, 1, 1, 1], "rate": 0.5},
        ),
        Preset(
            "XOR",
            "No line parts the diagonals, so the weights go round in a cycle.",
            {"points": CORNERS, "labels": [0, 1, 1, 0], "weights": [1, 0.5], "bias": -0.25, "rate": 0.5},
        ),
        Preset(
            "Narrow margin",
            "A line exists, but the gap is thin, so it takes many epochs. Move by epoch.",
            {"points": _NARROW, "labels": [1, 0] * 4, "weights": [1, 1], "bias": -1, "rate": 0.1},
        ),
        Preset(
            "AND with a fixed threshold",
            "θ stays at 0.2 and several sums land exactly on it, where rounding would give another table.",
            {
                "points": CORNERS,
                "labels": [0, 0, 0, 1],
                "weights": [0.3, -0.1],
                "bias": -0.2,
                "rate": 0.1,
                "bias_form": "threshold",
                "bias_frozen": True,
            },
        ),
    ],
    question,
)
