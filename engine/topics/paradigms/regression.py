"""Supervised regression: the target is a number. Here each point's x₂ is learnt from its x₁."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.data.toy_data import clouds, wave
from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.working import Line, Symbol, Working

from .supervised_pair import Supervised, SupervisedTrace, fit


class Regression(Supervised):
    kind: Literal["supervised_regression"] = "supervised_regression"


@dataclass(frozen=True, eq=False)
class RegressionTrace(SupervisedTrace[Regression]):
    def _inputs(self, x1: Floats) -> Floats:
        return self.problem.standardised(x1[:, np.newaxis])[:, :1]

    def _in_units(self, standard: Any) -> Any:
        return self.problem.mean[1] + self.problem.spread[1] * standard

    def network_curve(self, step: int, x1: Floats) -> Floats:
        return self._in_units(self.network(step, self._inputs(x1)))

    def svm_curve(self, x1: Floats) -> Floats:
        return self._in_units(self.svm.predict(self._inputs(x1)))

    @cached_property
    def network_errors(self) -> Floats:
        """The mean squared error on the training points at each step."""
        x1, x2 = self.problem.x.T
        return np.array([np.mean((self.network_curve(step, x1) - x2) ** 2) for step in range(self.steps)])

    @cached_property
    def svm_error(self) -> float:
        x1, x2 = self.problem.x.T
        return float(np.mean((self.svm_curve(x1) - x2) ** 2))

    def working(self, step: int) -> Working:
        u = self._inputs(self.probe[:1])
        (h, z), f = self.network_lines(step, u), self.svm_line(u, self.svm.predict(u).item())
        m, s = Symbol("m", "m", self.problem.mean[1]), Symbol("s", "s", self.problem.spread[1])
        y_hat = Line(
            f"prediction@{step}", r"\hat{y}", m + s * z, self._in_units(z.value), highlight=["probe"]
        )
        sentence = (
            f"At x₁ = {show(self.probe[0])}, standardised as u, the network predicts {show(y_hat.value)}. "
            f"The SVM's m + sf is {show(self._in_units(f.value))}."
        )
        return Working(f"Epoch {self.training.epochs[step]:,}.", sentence, [h, z, y_hat, f])

    def results(self) -> Mapping[str, Any]:
        return {
            "network_mse": self.network_errors.item(-1),
            "svm_mse": self.svm_error,
            "support_vectors": self.support,
        }

    def summary(self) -> str:
        return (
            f"Mean squared error on the training points: {show(self.network_errors[-1], 3)} for the network, and "
            f"{show(self.svm_error, 3)} for the SVM with {counted(len(self.support), 'support vector')}."
        )


def solve(problem: Regression) -> RegressionTrace:
    problem.require_points(2)
    u = problem.standardised(problem.x)
    return RegressionTrace(problem, *fit(problem, u[:, :1], u[:, 1], classify=False))


KIND = Kind(
    Regression,
    solve,
    [
        Preset(
            "Two clusters",
            "The target is x₂, and the classes are not used. No curve can fit different targets at the same x₁.",
            {**clouds(), "epochs": 60},
        ),
        Preset(
            "A wave",
            "Both models fit the wave. Drag the cross outside the data, where their predictions are not reliable.",
            {**wave(), "hidden": 6, "epochs": 600},
        ),
        Preset(
            "Underfitting",
            "One tanh neuron and a linear kernel can only rise or fall, so neither can follow the wave.",
            {**wave(), "hidden": 1, "kernel": "linear"},
        ),
    ],
)
