"""Two trained networks learn one new point. This measures how far from it their outputs change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine import progress
from engine.kinds import Kind, Preset
from engine.networks.training import Schedule
from engine.numbers import Floats, show
from engine.problem import InputError, Number, Seed
from engine.topics.backprop.algorithm import Layer
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import update_mlp, update_rbf
from .examples import WAVE
from .lines import output_sum
from .mlp import HiddenUnits, TrainedMlp
from .network import RbfOnCurve, TrainedRbf

KAPPA = 0.25  # the fraction of the error that an update removes
UPDATES = 15
_MLP_EPOCHS = 1500
_MAX_POINTS = 2_000


class RbfLocality(RbfOnCurve):
    kind: Literal["rbf_locality"] = "rbf_locality"
    lesson: tuple[Number, Number]
    """The new point: an input and its target."""
    hidden: HiddenUnits = 8
    seed: Seed = 0


@dataclass(frozen=True, eq=False)
class LocalityTrace(Trace[RbfLocality]):
    fit: TrainedRbf
    mlp: TrainedMlp
    phi: Floats  # the new point's row of Φ
    w: Floats  # (updates + 1, weights)
    layers: list[list[Layer]]

    @property
    def steps(self) -> int:
        return UPDATES

    def opening_step(self) -> int:
        return 2

    def outputs(self, updates: int, x: Floats) -> Floats:
        """A row for the RBF network, and one for the MLP."""
        return np.array([self.fit.features(x) @ self.w[updates], self.mlp.predict(self.layers[updates], x)])

    def far_change(self, updates: int) -> Floats:
        """Each network's mean |change of output| over the half of the points furthest from the new one."""
        x = self.fit.x
        far = x[np.argsort(abs(x[:, 0] - self.problem.lesson[0]))[len(x) // 2 :]]
        return abs(self.outputs(updates, far) - self.outputs(0, far)).mean(axis=1)

    def working(self, step: int) -> Working:
        units, w = self.fit.units, self.w[step]
        summed = output_sum(w, self.phi, units, "new", f"@{step}")
        y_hat = Line(f"y@{step}", r"\hat{y}", summed, float(w @ self.phi), highlight=["lesson"])
        y, length = Symbol("t", "y", self.problem.lesson[1]), float(self.phi @ self.phi)
        step_size = Symbol("share", r"\kappa", KAPPA) / Symbol("length", r"{‖\nabla \hat{y}‖}^2", length)
        rate = Line("rate", r"\eta", step_size, KAPPA / length)
        lines = [y_hat, rate]
        for j in dict.fromkeys([int(self.phi[:units].argmax()), int(self.phi[:units].argmin())]):
            old = Symbol(f"w[{j + 1}]@{step}", "w_{#}", float(w[j]), [j + 1])
            phi = Symbol(f"phi[new,{j + 1}]", r"\Phi_{#}", float(self.phi[j]), [f"new,{j + 1}"])
            name, new, formula = f"w[{j + 1}]@{step + 1}", self.w[step + 1, j], old - rate * (y_hat - y) * phi
            lines.append(Line(name, "w'_{#}", formula, new, [j + 1], highlight=[f"centre{j}"]))
        sentence = (
            "Each weight changes in proportion to its basis function at the new point. Compare the largest "
            "and the smallest."
        )
        return Working(f"Update {step + 1}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        rbf, mlp = self.far_change(UPDATES).tolist()
        return {"rbf_far_change": rbf, "mlp_far_change": mlp}

    def summary(self) -> str:
        rbf, mlp = (show(value, 2) for value in self.far_change(UPDATES))
        return (
            f"On the more distant half of the points, the output changes on average by {rbf} for the RBF "
            f"network, and by {mlp} for the MLP."
        )


def solve(problem: RbfLocality) -> LocalityTrace:
    if len(problem.points) > _MAX_POINTS:
        raise InputError("points", f"has more than this comparison's limit of {_MAX_POINTS:,}")
    with progress.part(0, 2):
        fit, (x, y) = TrainedRbf(problem), problem.lesson
    phi = fit.features(np.array([[x]]))[0]
    if phi @ phi < 1e-6:
        raise InputError("lesson", "every basis function is 0 at the new point; move it or make them wider")
    schedule = Schedule(0.03, _MLP_EPOCHS, len(fit.y), None, "adam", snapshot_every=_MLP_EPOCHS)
    with progress.part(1, 2):
        mlp = TrainedMlp(fit.x, fit.y, problem.hidden, problem.seed, schedule)
    w, layers = [fit.w], [mlp.layers()]
    for _ in range(UPDATES):
        w.append(update_rbf(w[-1], phi, y, KAPPA))
        layers.append(update_mlp(layers[-1], mlp.standardised(np.array([x])), y, KAPPA))
    return LocalityTrace(problem, fit, mlp, phi, np.array(w), layers)


_LOCAL = {**WAVE, "lesson": [3.7, 0.6], "bias": False}

KIND = Kind(
    RbfLocality,
    solve,
    [
        Preset(
            "One new point",
            "The radial basis function (RBF) network changes only near the new point. The MLP also changes far away.",
            _LOCAL,
        ),
        Preset(
            "A bias is not local",
            "The bias affects every input, so when it is trained, the whole output of the RBF network shifts.",
            {**_LOCAL, "bias": True},
        ),
        Preset(
            "Wide basis functions are not local",
            "With λ = 2, every basis function is large at distant points too.",
            {**_LOCAL, "spread": 2},
        ),
    ],
)
