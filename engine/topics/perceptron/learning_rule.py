"""Perceptron learning: the problem, its working and its examples. Each step presents one sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.data.points import OneUnit
from engine.data.toy_data import separable_points
from engine.kinds import Kind, QuestionType
from engine.numbers import Ints, counted, exact, show
from engine.problem import LARGEST, Convention, InputError
from engine.trace import Exercise, Trace
from engine.working import FREE, Expression, Line, Operator, Symbol, Working

from .algorithms.perceptron import ERROR_RULE, HEBB_RULE, TARGET_RULE, output
from .algorithms.separability import separate
from .exact_training import MAX_PLAIN_STEPS, ExactPerceptron, PerceptronHistory
from .learning_rule_examples import PRESETS
from .unit_lines import THRESHOLDS, AtZero, indexed, sum_line, unit_text, update_lines

_MAX_STEPS_IF_INSEPARABLE = 100_000
_MANY_WRONG = 10
_EARLY_STEPS = 20
_RULES = {"error": ERROR_RULE, "target": TARGET_RULE, "hebb": HEBB_RULE}
_RULE_NAMES = {
    "error": "η(y − ŷ)x",
    "target": "ηyx if misclassified",
    "hebb": "Hebbian: ηyx for every sample",
}

_sign_with_dead_zone = Operator(r"\mathrm{sign}_{#2}\left(#1\right)", lambda z, m: output(z, -1, True, m))
_target_if_wrong = Operator(
    r"\left(#2 \;\text{when}\; #1 \ne #2,\; \text{otherwise}\; 0\right)",
    lambda y_hat, y: y if y_hat != y else 0,
    needs=(FREE, FREE),
)


class Perceptron(OneUnit):
    kind: Literal["perceptron"] = "perceptron"
    epochs: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    """Stop after this many, even if mistakes remain. If left out, Hebb's rule makes one."""
    at_zero: AtZero = "fires"
    coding: Annotated[
        Literal["binary", "bipolar"], Convention("Classes", {"binary": "labels 0/1", "bipolar": "labels ±1"})
    ] = "binary"
    """If left out, "bipolar" when a label is −1."""
    bias_form: Annotated[
        Literal["bias", "threshold"],
        Convention("Bias or threshold", {"bias": "bias + b", "threshold": "threshold − θ"}),
    ] = "bias"
    rule: Annotated[Literal["error", "target", "hebb"], Convention("Change of the weights", _RULE_NAMES)] = (
        "error"
    )
    dead_zone: Annotated[float, Field(ge=0, le=LARGEST)] | None = None
    """m: the output is 0 where |z| ≤ m, which is wrong for both labels ±1."""

    def _read_signed_labels(self) -> None:
        super()._read_signed_labels()
        if "coding" not in self.model_fields_set:
            object.__setattr__(self, "coding", "bipolar")

    @model_validator(mode="after")
    def _check_dead_zone(self) -> Self:
        if self.dead_zone is not None and self.coding == "binary":
            raise InputError(
                "coding", "a dead zone needs labels ±1, because its output 0 must not be a label"
            )
        return self

    def conventions_in_force(self) -> list[str]:
        """The usual rule needs no mention. A dead zone contains z = 0, so `at_zero` then has no effect."""
        unused = [_RULE_NAMES["error"]]
        if self.dead_zone is not None:
            unused += self.conventions()["at_zero"].options.values()
        return [words for words in super().conventions_in_force() if words not in unused]

    @property
    def is_signed(self) -> bool:
        return self.coding == "bipolar"

    @property
    def offset(self) -> str:
        return "θ" if self.bias_form == "threshold" else "b"

    def as_written(self, weights: list[Fraction]) -> list[Fraction]:
        """(w, b), or (w, θ) with θ = −b."""
        return [*weights[:-1], -weights[-1]] if self.bias_form == "threshold" else weights


@dataclass(frozen=True)
class HandRow:
    """A row of the table that a student writes. `old` and `new` end with b or θ, following the convention."""

    epoch: int
    sample: int
    x: list[Fraction]
    y: int
    z: Fraction
    y_hat: int
    e: int  # the update is ηex
    old: list[Fraction]
    new: list[Fraction]


@dataclass(frozen=True, eq=False)
class PerceptronTrace(Trace[Perceptron]):
    history: PerceptronHistory
    separable: bool
    repeats_after: int | None
    """The first epoch that ends with weights that an epoch started with."""

    @property
    def steps(self) -> int:
        return self.history.epochs * len(self.problem.points)

    def opening_step(self) -> int:
        """An early step after which the line passes between the points. An update is preferred."""
        x = self.problem.x[:: 1 + len(self.problem.x) // 1000]
        steps = np.r_[self.history.updates[:_EARLY_STEPS], : min(self.steps, _EARLY_STEPS)]
        weights = self.history.weights_before(steps + 1)
        z = x @ weights[:, :-1].T + weights[:, -1]
        crosses = (z.min(axis=0) < 0) & (z.max(axis=0) > 0)
        return int(steps[crosses.argmax()]) if crosses.any() else 0

    def strides(self) -> Mapping[str, Ints]:
        n = len(self.problem.points)
        return {"epoch": np.arange(n - 1, self.steps, n), "update": self.history.updates}

    @cached_property
    def mistakes_per_epoch(self) -> Ints:
        return np.bincount(self.history.mistakes // len(self.problem.points), minlength=self.history.epochs)

    def row(self, step: int) -> HandRow:
        problem, history, unit = self.problem, self.history, self.history.unit
        epoch, sample = divmod(step, len(problem.points))
        before, after = history.updates.searchsorted((step, step + 1)).tolist()
        numerator, y = int(history.w[before] @ unit.x[sample]), int(unit.y[sample])
        z, y_hat = (
            Fraction(numerator, unit.w_unit * unit.x_unit),
            output(numerator, unit.low, unit.fires_at_zero, unit.m),
        )
        e = y - y_hat if problem.rule == "error" else y * (after - before)
        old, new = (problem.as_written(history.exact_weights(row)) for row in (before, after))
        return HandRow(epoch + 1, sample + 1, problem.exact_point(sample), y, z, y_hat, e, old, new)

    def working(self, step: int) -> Working:
        problem, row = self.problem, self.row(step)
        as_threshold = problem.bias_form == "threshold"
        x, w = indexed("x", step, row.x), indexed("w", step, row.old[:-1])
        b = Symbol(f"{problem.offset}@{step}", r"\theta" if as_threshold else "b", row.old[-1])
        rate, y = Symbol("rate", r"\eta", exact(problem.rate)), Symbol(f"t@{step}", "y", row.y)
        point, lines = [f"point{row.sample - 1}"], []
        if problem.rule != "hebb":
            z = sum_line(step, w, x, b, row.z, [*point, "angle"], as_threshold=as_threshold)
            y_hat = Line(f"y@{step}", r"\hat{y}", self._output(z), row.y_hat, highlight=point)
            error, mistakes = (
                y - y_hat,
                {
                    "Wrong: e = y − z, which is ADALINE's rule. Right: the perceptron uses its output, e = y − ŷ.": y
                    - z
                },
            )
            if problem.rule == "target":
                error, mistakes = (
                    _target_if_wrong(y_hat, y),
                    {
                        "Wrong: e = y − ŷ. Right: in this rule, e is the target y of a misclassified sample.": error
                    },
                )
            lines = [z, y_hat, Line(f"e@{step}", "e", error, row.e, highlight=point, mistakes=mistakes)]
        trained_bias, e = None if problem.bias_frozen else b, lines[-1] if lines else y
        lines += update_lines(step + 1, w, x, trained_bias, rate, e, row.new, as_threshold=as_threshold)
        title = f"Epoch {row.epoch:,}, sample {row.sample:,}."
        return Working(title, self._sentence(step, row), lines, highlight=[f"step{step}"])

    def _output(self, z: Line) -> Expression:
        problem = self.problem
        if problem.dead_zone is None:
            return THRESHOLDS[problem.coding, problem.at_zero](z)
        return _sign_with_dead_zone(z, Symbol("dead zone", "m", exact(problem.dead_zone)))

    def _sentence(self, step: int, row: HandRow) -> str:
        problem, target = self.problem, show(row.y)
        if problem.rule == "hebb":
            cause = f"Hebbian learning ignores the output. The target is {target}"
        elif row.y != row.y_hat:
            did = f"The sample is misclassified: the output is {show(row.y_hat)}"
            is_undecided = problem.dead_zone is not None and row.y_hat == 0
            cause = f"{'The sum is in the dead zone' if is_undecided else did}, but the target is {target}"
        elif step == self.steps - 1 and self.history.converged:
            return "Every sample in this epoch was classified correctly, so the training stops."
        else:
            return (
                f"The output equals the target {target}, so the sample is classified correctly and the "
                "weights do not change."
            )
        if not row.e:
            return f"{cause}, so ηyx is zero. With labels ±1, this sample would change the weights."
        if row.old == row.new:
            return f"{cause}. As x is zero and {problem.offset} is frozen, nothing can change."
        if not any(row.x):
            return f"{cause}. As x is zero, only {problem.offset} changes."
        return f"{cause}, so a multiple of x is {'added to' if row.e > 0 else 'subtracted from'} the weights."

    def exercise(self) -> Exercise | None:
        problem = self.problem
        if problem.x.size > 40:
            return None
        samples = 1 if problem.short_question else len(problem.points)
        task = "for one epoch, taking the samples in order" if samples > 1 else "on sample 1 only"
        text = (
            f"A perceptron starts from {unit_text(self.row(0).old, problem.offset)}, with learning rate "
            f"η = {show(exact(problem.rate))}. Train it {task}. "
        )
        if problem.bias_frozen:
            text += f"Keep {problem.offset} fixed. "
        if problem.dead_zone is not None:
            text += f"It has a dead zone m = {show(exact(problem.dead_zone))}. "
            text += "Its output is 1 if z > m, −1 if z < −m, and otherwise 0. "
        text += {
            "error": "Give the weighted sum z, the output ŷ, the error e = y − ŷ and the new weights",
            "target": (
                "Add ηyx only if the sample is misclassified: e is y if ŷ ≠ y, and otherwise 0. Give the "
                "weighted sum z, the output ŷ, e and the new weights"
            ),
            "hebb": "Use Hebbian learning, which adds ηyx whatever the output is. Give the new weights",
        }[problem.rule]
        text += f"{' for each sample' * (samples > 1)}. A prime (′) marks a new value."
        return Exercise(text, [problem.samples()], range(samples))

    def outputs(self, row: HandRow) -> dict[str, Any]:
        """The columns of the hand table between the target and the new weights."""
        return {} if self.problem.rule == "hebb" else {"z": row.z, "ŷ": row.y_hat, "e": row.e}

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return [
            {"step": step, "epoch": row.epoch, "sample": row.sample}
            | {f"x{j}": value for j, value in enumerate(row.x, 1)}
            | {"y": row.y, **self.outputs(row)}
            | {f"new w{j}": value for j, value in enumerate(row.new[:-1], 1)}
            | {f"new {self.problem.offset}": row.new[-1]}
            for step, row in zip(steps, map(self.row, steps), strict=True)
        ]

    def results(self) -> Mapping[str, Any]:
        history = self.history
        *weights, bias = map(float, history.exact_weights(-1))
        return {
            "weights": lambda: [float(value) for value in history.exact_weights(history.best)[:-1]],
            "bias": lambda: float(history.exact_weights(history.best)[-1]),
            "final_weights": weights,
            "final_bias": bias,
            "last_weights": weights,
            "last_bias": bias,
            "separable": self.separable,
            "converged": history.converged,
            "epochs": history.epochs,
            "mistakes": lambda: self.mistakes_per_epoch,
            "misclassified": lambda: history.unit.count_wrong(history.w[history.best]),
        }

    def summary(self) -> str:
        problem, history, y = self.problem, self.history, self.problem.y
        row = -1 if problem.epochs else history.best
        weights = unit_text(problem.as_written(history.exact_weights(row)), problem.offset)
        epochs = counted(history.epochs, "epoch")
        if history.converged:
            return f"Converges to {weights} in {epochs}, including the last, which has no errors."
        if history.epochs < (problem.epochs or 0):
            epochs += ", which is the limit for one run"
        wrong = history.unit.count_wrong(history.w[row])
        result = f"{weights}, with {wrong:,} of {len(y):,} misclassified"
        if problem.rule == "hebb" or (problem.epochs and y.min() == y.max()):
            return f"After {epochs}: {result}.{self._advice(wrong)}"
        if problem.epochs:
            return f"After {epochs}: {result}. {self._verdict(epochs)}.{self._advice(wrong)}"
        return f"{self._verdict(epochs)}. The best weights are {result}.{self._advice(wrong)}"

    def _advice(self, wrong: int) -> str:
        problem, y = self.problem, self.problem.y
        if wrong and problem.rule != "error" and problem.coding == "binary" and not y.all():
            return " This rule learns nothing from a target of 0: try labels ±1."
        # If the rows are sorted by class, each epoch can end with all points on one side of the line.
        is_sorted = problem.rule != "hebb" and np.count_nonzero(np.diff(y)) == 1
        is_useless = wrong >= max(_MANY_WRONG, np.bincount(y).min())
        return " The rows are sorted by class: try shuffling them." if is_sorted and is_useless else ""

    def _verdict(self, epochs: str) -> str:
        if self.repeats_after and self.separable:
            frozen = f" with {self.problem.offset} frozen" * self.problem.bias_frozen
            return f"Linearly separable, but{frozen} the weights repeat for ever"
        if self.repeats_after:
            return f"Not linearly separable: the weights repeat after {counted(self.repeats_after, 'epoch')}"
        if self.separable:
            return "Linearly separable, but every epoch has an error" + (
                "" if self.problem.epochs else f" ({epochs})"
            )
        return "Not linearly separable" + ("" if self.problem.epochs else f", so stopped after {epochs}")


def _is_separable(problem: Perceptron) -> bool:
    """One class is, because a line can pass beside all the points."""
    return len(set(problem.labels)) == 1 or bool(separate(problem.whole[0], problem.y)[0])


def solve(problem: Perceptron) -> PerceptronTrace:
    problem.require_a_point()
    low, n = -1 if problem.coding == "bipolar" else 0, len(problem.points)
    unit = ExactPerceptron(problem, low, problem.at_zero == "fires", _RULES[problem.rule], problem.dead_zone)
    if problem.rule == "hebb":
        history = unit.run(min(problem.epochs or 1, unit.max_epochs()))
        return PerceptronTrace(problem, history, _is_separable(problem), repeats_after=None)
    epochs = min(problem.epochs or unit.max_epochs(), unit.max_epochs())
    history = unit.run(min(epochs, max(1, MAX_PLAIN_STEPS // n)))  # enough for a hand-sized problem
    if history.converged:
        return PerceptronTrace(problem, history, separable=True, repeats_after=None)
    separable = _is_separable(problem)
    if not separable and problem.epochs is None:
        epochs = min(epochs, max(5, _MAX_STEPS_IF_INSEPARABLE // n))
    if history.epochs < epochs and (problem.epochs or not history.until_repeat()):
        history = unit.run(epochs)
    cycle = None if history.converged else history.until_repeat()
    shown = cycle if cycle and problem.epochs is None else history
    return PerceptronTrace(problem, shown, separable, cycle.epochs if cycle else None)


def question(rng: np.random.Generator, difficulty: int) -> Perceptron:
    """Whole-number points that need a few updates and converge within a few epochs."""
    while True:
        points = separable_points(rng, 2 + difficulty, 1 + difficulty)
        *weights, bias = (rng.integers(-2, 3, 3) / (1 if difficulty == 1 else 2)).tolist()
        rate = (1, 0.5, 0.2)[difficulty - 1]
        problem = Perceptron(**points, weights=weights, bias=bias, rate=rate, short_question=difficulty == 1)
        history = solve(problem.replace(epochs=2 + difficulty)).history
        mistakes = history.mistakes
        if history.converged and len(mistakes) > difficulty and (difficulty > 1 or mistakes[0] == 0):
            return problem


def question_on_another_rule(rng: np.random.Generator, difficulty: int) -> Perceptron:
    """The statement explains the rule."""
    problem = question(rng, difficulty)
    others: list[dict[str, Any]] = [
        {"rule": "target"},
        {"rule": "target", "dead_zone": 0.5},
        {"rule": "hebb"},
    ]
    return problem.replace(coding="bipolar", **others[rng.integers(len(others))])


KIND = Kind(
    Perceptron,
    solve,
    PRESETS,
    question,
    more_questions={"other_rules": QuestionType("Other learning rules", question_on_another_rule)},
)
