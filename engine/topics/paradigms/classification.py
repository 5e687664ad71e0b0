"""Supervised classification: learn each point's class from its position, with every label given."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.data.toy_data import clouds, moons, ring
from engine.kinds import Kind, Preset
from engine.networks.activation_functions import activation
from engine.networks.formulas import activation_formula
from engine.numbers import Floats, counted, show
from engine.working import Line, Working

from .supervised_pair import Supervised, SupervisedTrace, fit

_SIGMOID = activation("sigmoid")


class Classification(Supervised):
    kind: Literal["supervised_classification"] = "supervised_classification"


@dataclass(frozen=True, eq=False)
class ClassificationTrace(SupervisedTrace[Classification]):
    def probability(self, step: int, x: Floats) -> Floats:
        """The network's probability of class 1."""
        return _SIGMOID.value(self.network(step, self.problem.standardised(x)))

    def decision(self, x: Floats) -> Floats:
        """The SVM's f, which is positive for class 1."""
        return self.svm.decision_function(self.problem.standardised(x))

    def network_right(self, step: int) -> int:
        return int(((self.probability(step, self.problem.x) >= 0.5) == self.problem.y).sum())

    @cached_property
    def svm_right(self) -> int:
        return int(((self.decision(self.problem.x) >= 0) == self.problem.y).sum())

    def working(self, step: int) -> Working:
        x = self.probe[np.newaxis]
        u = self.problem.standardised(x)
        f = self.svm_line(u, self.decision(x).item())
        h, z = self.network_lines(step, u)
        probability = float(_SIGMOID.value(z.value))
        y_hat = Line(
            f"p@{step}", r"\hat{y}", activation_formula(_SIGMOID, z), probability, highlight=["probe"]
        )
        sentence = (
            f"The network puts the new point ({', '.join(map(show, self.probe))}), standardised as u, in class "
            f"{int(y_hat.value >= 0.5)}. The SVM predicts class {int(f.value >= 0)}."
        )
        return Working(f"Epoch {self.training.epochs[step]:,}.", sentence, [h, z, y_hat, f])

    def results(self) -> Mapping[str, Any]:
        count = len(self.problem.points)
        return {
            "network_accuracy": self.network_right(-1) / count,
            "svm_accuracy": self.svm_right / count,
            "support_vectors": self.support,
        }

    def summary(self) -> str:
        return (
            f"Of {len(self.problem.points)} training points the network classifies {self.network_right(-1)} "
            f"correctly. The SVM classifies {self.svm_right} correctly, with "
            f"{counted(len(self.support), 'support vector')}."
        )


def solve(problem: Classification) -> ClassificationTrace:
    problem.require_both_classes()
    inputs = problem.standardised(problem.x)
    return ClassificationTrace(problem, *fit(problem, inputs, problem.y.astype(float), classify=True))


KIND = Kind(
    Classification,
    solve,
    [
        Preset(
            "Two clusters",
            "Both separate the classes. The SVM's decision boundary depends only on the circled points, "
            "its support vectors.",
            {**clouds(), "kernel": "linear", "epochs": 60},
        ),
        Preset(
            "Two moons",
            "Both find a curved decision boundary: the network with hidden neurons, and the SVM with its kernel.",
            {**moons(), "hidden": 6},
        ),
        Preset(
            "A ring and a linear SVM",
            "The classes are not linearly separable, so the linear SVM fails. Change its kernel to Gaussian.",
            {**ring(), "kernel": "linear", "hidden": 6},
        ),
        Preset(
            "A ring and one hidden neuron",
            "One hidden neuron gives a straight decision boundary, so the network fails.",
            {**ring(), "hidden": 1},
        ),
    ],
)
