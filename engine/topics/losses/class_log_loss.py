"""N-class log loss:  L = −Σₖ yₖ ln ŷₖ, where y is 1 for the true class and 0 for the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.formulas import loss_derivative_formula, loss_formula
from engine.networks.loss_functions import Loss
from engine.numbers import show
from engine.problem import InputError, Matrix, Problem, require_length
from engine.trace import Exercise, Given
from engine.working import Applied, Line, Symbol

from .algorithms.costs import losses_and_cost
from .loss_and_cost import MAX_SAMPLES, MIN_PROBABILITY, Base, CostTrace

CLASSES = "ABCDEF"
_SUM_TOLERANCE = 0.011  # three probabilities of 0.33 are accepted


class ClassLogLoss(Problem):
    kind: Literal["class_log_loss"] = "class_log_loss"
    probabilities: Annotated[Matrix, Field(min_length=1, max_length=MAX_SAMPLES)]
    """A row for each sample and a column for each class."""
    targets: tuple[int, ...]
    """Each sample's class, counted from 0."""
    base: Base = "e"

    @property
    def loss_function(self) -> Loss:
        return Loss("log", activation("softmax"), self.base)

    def with_probability(self, sample: int, k: int, probability: float) -> list[list[float]]:
        """Sets one probability, to two places. The other classes share the rest in their old proportions."""
        rows = [list(row) for row in self.probabilities]
        probability = round(min(max(probability, 0.01), 0.99), 2)
        others = np.maximum(rows[sample], 1e-9)
        others[k] = 0
        edges = (np.cumsum(others) / others.sum() * (1 - probability)).round(4)
        rows[sample] = np.diff(edges, prepend=0).round(4).tolist()
        rows[sample][k] = probability
        return rows


@dataclass(frozen=True, eq=False)
class ClassTrace(CostTrace[ClassLogLoss]):
    def sample(self, i: int) -> tuple[str, Sequence[Line]]:
        row, true = self.problem.probabilities[i], self.problem.targets[i]
        function, name = self.problem.loss_function, CLASSES[true]
        a = [Symbol(f"ŷ{CLASSES[k]}@{i}", r"\hat{y}_{#}", p, CLASSES[k]) for k, p in enumerate(row)]
        y = [Symbol(f"y{CLASSES[k]}@{i}", "y_{#}", int(k == true), CLASSES[k]) for k in range(len(row))]
        loss, *others = (loss_formula(function, *pair) for pair in zip(a, y, strict=True))
        for term in others:
            assert isinstance(term, Applied)
            loss -= term.operands[0]  # each term is −y ln ŷ, and “+ (−…)” would be hard to read
        likeliest = loss_formula(function, a[int(np.argmax(row))], y[true])
        mistakes = {
            "Wrong: the largest probability is used. Right: use the probability of the true class.": likeliest
        }
        derivative = loss_derivative_formula(function, a[true], y[true])
        tex = r"\text{∂}L\text{/∂}\hat{y}_{#}"
        lines = [
            Line(f"L@{i}", "L_{#}", loss, self.losses[i], [i + 1], mistakes=mistakes),
            Line(f"∂L/∂ŷ@{i}", tex, derivative, self.derivatives[i, true], name, highlight=["slope"]),
        ]
        return (
            f"The true class is {name}, so the loss depends only on its probability, {show(row[true])}.",
            lines,
        )

    def exercise(self) -> Exercise:
        problem = self.problem
        text = (
            "A classifier gives these probabilities ŷ. For each sample, find the log loss L and its derivative "
            "with respect to the true class's probability. Then find the cost J, the mean of the losses."
        )
        rows = [[i + 1, *row, CLASSES[problem.targets[i]]] for i, row in enumerate(problem.probabilities)]
        columns = ["sample", *CLASSES[: len(problem.probabilities[0])], "true class"]
        return Exercise(text, [Given("Samples", columns, rows)], range(self.steps))


def solve(problem: ClassLogLoss) -> ClassTrace:
    require_length("targets", problem.targets, len(problem.probabilities), "one per sample")
    classes = len(problem.probabilities[0])
    if not 2 <= classes <= len(CLASSES):
        raise InputError("probabilities", f"needs 2 to {len(CLASSES)} classes, but has {classes}")
    for number, (row, true) in enumerate(zip(problem.probabilities, problem.targets, strict=True), 1):
        require_length(f"probabilities[{number - 1}]", row, classes, "one per class")
        if not 0 <= true < classes:
            raise InputError("targets", f"sample {number} needs a class from 0 to {classes - 1}")
        if min(row) < 0 or max(row) > 1:
            raise InputError(
                "probabilities", f"sample {number} has a probability that is not between 0 and 1"
            )
        if abs(sum(row) - 1) > _SUM_TOLERANCE:
            raise InputError("probabilities", f"those of sample {number} sum to {show(sum(row))}, not 1")
        if row[true] < MIN_PROBABILITY:
            cause = f"sample {number} gives its true class a probability below 10⁻¹⁵; at 0 the log loss is infinite"
            raise InputError("probabilities", cause)
    a, y = np.array(problem.probabilities), np.eye(classes)[list(problem.targets)]
    return ClassTrace(problem, *losses_and_cost(problem.loss_function, a, y), "mean log loss")


def question(rng: np.random.Generator, difficulty: int) -> ClassLogLoss:
    classes, n = 3 + (difficulty == 3), 1 + difficulty
    tenths = 1 + rng.multinomial(10 - classes, np.full(classes, 1 / classes), n)
    return ClassLogLoss(probabilities=(tenths / 10).tolist(), targets=rng.integers(0, classes, n).tolist())


KIND = Kind(
    ClassLogLoss,
    solve,
    [
        Preset(
            "Three classes",
            "A lower probability for the true class gives a higher loss. Drag a bar.",
            {"probabilities": [[0.5, 0.3, 0.2], [0.1, 0.8, 0.1], [0.6, 0.3, 0.1]], "targets": [0, 1, 2]},
        ),
        Preset(
            "Only the true class matters",
            "Both samples have the same loss, though only the first would be classified correctly.",
            {"probabilities": [[0.4, 0.3, 0.3], [0.4, 0.6, 0]], "targets": [0, 0]},
        ),
        Preset(
            "Equal probabilities",
            "With equal probabilities for N classes, the loss is always ln N. Here it is ln 4.",
            {"probabilities": [[0.25] * 4] * 2, "targets": [0, 3]},
        ),
    ],
    question,
)
