"""Self-training: the problem, its working and its examples."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.data.points import MAX_POINTS
from engine.data.toy_data import clouds, moons
from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.formulas import activation_formula
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Symbol, Working, function

from .algorithms.self_training import UNLABELLED, self_train
from .drawn_data import FewLabels, Point

MAX_ROUNDS = 100
MAX_SELF_TRAINED = 50_000
_SIGMOID = activation("sigmoid")
_MAX = function(r"\max", max, 2)


class SelfTraining(FewLabels):
    kind: Literal["self_training"] = "self_training"
    per_round: Annotated[int, Field(ge=1, le=MAX_POINTS)] = 4
    threshold: Annotated[float, Field(ge=0.5, le=1)] = 0.5
    """The minimum confidence for using a prediction as a label."""
    probe: Point | None = None


@dataclass(frozen=True, eq=False)
class SelfTrainingTrace(Trace[SelfTraining]):
    """A step for each round. The last round adds no label, and classifies a new point."""

    weights: Floats  # (rounds, 3): w₁, w₂ and b, in the data's own units
    adopted: list[Ints]  # the points that get a label in each round, the most confident first
    known: Ints  # (rounds, points): the labels after each round

    @property
    def steps(self) -> int:
        return len(self.weights)

    def sums(self, step: int, x: Floats) -> Floats:
        w1, w2, b = self.weights[step]
        return w1 * x[..., 0] + w2 * x[..., 1] + b

    def guesses(self, step: int) -> Ints:
        return (self.sums(step, self.problem.x) >= 0).astype(np.int64)

    def _lines(self, step: int, name: str, x: Floats) -> list[Line]:
        weights = zip(("w_1", "w_2", "b"), self.weights[step].tolist(), strict=True)
        w1, w2, b = (Symbol(f"{tex}@{step}", tex, value) for tex, value in weights)
        x1, x2 = (Symbol(f"x{j + 1} of {name}", f"x_{j + 1}", x.item(j)) for j in range(2))
        when = f"of {name}@{step}"
        z = Line(f"z {when}", "z", w1 * x1 + w2 * x2 + b, float(self.sums(step, x)))
        y_hat = Line(f"p {when}", r"\hat{y}", activation_formula(_SIGMOID, z), float(_SIGMOID.value(z.value)))
        confidence = float(_SIGMOID.value(abs(z.value)))
        return [
            z,
            y_hat,
            Line(f"confidence {when}", r"\mathrm{confidence}", _MAX(y_hat, 1 - y_hat), confidence),
        ]

    def working(self, step: int) -> Working:
        adopted, label_count = self.adopted[step], int((self.known[step] >= 0).sum())
        title = f"Round {step + 1}, trained on {label_count - len(adopted)} labels."
        if len(adopted):
            shown = self.pick(str(adopted[0]), step)
            guesses = (
                "most confident prediction becomes a pseudo-label"
                if len(adopted) == 1
                else f"{len(adopted)} most confident predictions become pseudo-labels"
            )
            sentence = f"The {guesses}. {shown.sentence}"
            return Working(title, sentence, shown.lines, highlight=shown.highlight)
        probe = self.problem.new_point(self.problem.probe)
        lines = self._lines(step, "the new point", probe)
        is_complete = label_count == len(self.problem.points)
        why = "Every point has a label." if is_complete else "No other prediction is confident enough."
        sentence = (
            f"{why} The result is a general rule, which puts the unseen point ({', '.join(map(show, probe))}) "
            f"in class {int(lines[0].value >= 0)}."
        )
        return Working(title, sentence, lines, highlight=["probe"])

    def pick(self, item: str, step: int) -> Working:
        if (point := self.problem.point_named(item)) is None:
            return super().pick(item, step)
        lines = self._lines(step, f"point {point + 1}", self.problem.x[point])
        sentence = f"For point {point + 1} the neuron predicts class {int(lines[0].value >= 0)}."
        return Working(f"Round {step + 1}.", sentence, lines, highlight=[f"point{point}"])

    def results(self) -> Mapping[str, Any]:
        hidden = self.problem.unlabelled_count
        return {
            "weights": self.weights[-1, :2],
            "bias": self.weights.item(-1),
            "pseudo_labels": self.known[-1],
            "first_accuracy": self.problem.score(self.guesses(0)) / hidden,
            "accuracy": self.problem.score(self.guesses(-1)) / hidden,
        }

    def summary(self) -> str:
        return (
            f"From the given labels alone the neuron gets {self.problem.score_text(self.guesses(0))}. "
            f"After {counted(self.steps, 'round')} it gets {self.problem.score(self.guesses(-1)):,}, "
            f"with {counted(int((self.known[-1] == 1 - self.problem.y).sum()), 'wrong pseudo-label')}."
        )


def solve(problem: SelfTraining) -> SelfTrainingTrace:
    problem.require_hidden_labels()
    problem.require_at_most(MAX_SELF_TRAINED, "self-training")
    if problem.per_round < (minimum := math.ceil(problem.unlabelled_count / MAX_ROUNDS)):
        raise InputError("per_round", f"must be at least {minimum} to finish within {MAX_ROUNDS} rounds")
    u = np.c_[problem.standardised(problem.x), np.ones(len(problem.x))]
    given = np.where(problem.labelled, problem.y, UNLABELLED)
    weights, adopted, known = [], [], []
    for w, chosen, labels in self_train(u, given, problem.per_round, problem.threshold):
        unscaled = w[:2] / problem.spread
        weights.append([*unscaled, w[2] - unscaled @ problem.mean])
        adopted.append(chosen)
        known.append(labels)
        progress.report(float(np.mean(labels != UNLABELLED)))
    return SelfTrainingTrace(problem, np.array(weights), adopted, np.array(known))


KIND = Kind(
    SelfTraining,
    solve,
    [
        Preset(
            "Two clusters",
            "Two labels give a poor decision boundary. It improves as confident predictions are used as labels.",
            clouds(),
        ),
        Preset(
            "All at once",
            "All predictions become pseudo-labels in one round, including the wrong ones.",
            {**clouds(), "per_round": 40},
        ),
        Preset(
            "Two moons",
            "The classes are not linearly separable, so the neuron makes wrong pseudo-labels and is trained on them.",
            moons(),
        ),
    ],
)
