"""An RBF network's weights and an MLP, trained on the same points by the same gradient descent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine import progress
from engine.kinds import Kind, Preset
from engine.networks.training import Schedule
from engine.numbers import Floats
from engine.problem import Seed
from engine.trace import Trace
from engine.working import Working

from .algorithm import cost
from .descent import DescentHistory, RbfWithDescent, descend, outcome
from .examples import WAVE, wave
from .lines import cost_line
from .mlp import HiddenUnits, TrainedMlp
from .network import TrainedRbf


class RbfRace(RbfWithDescent):
    kind: Literal["rbf_race"] = "rbf_race"
    hidden: HiddenUnits = 8
    seed: Seed = 0


@dataclass(frozen=True, eq=False)
class RaceTrace(Trace[RbfRace]):
    """Step k is the state after k epochs. A network that has diverged stays at its last usable state."""

    fit: TrainedRbf
    history: DescentHistory
    mlp: TrainedMlp
    mlp_costs: Floats

    @property
    def steps(self) -> int:
        return max(len(self.history.costs), len(self.mlp_costs))

    def opening_step(self) -> int:
        return min(30, self.steps - 1)

    def epochs_at(self, step: int) -> tuple[int, int]:
        return min(step, self.history.epochs), min(step, len(self.mlp_costs) - 1)

    def outputs(self, step: int, x: Floats) -> tuple[Floats, Floats]:
        """The RBF network's, and the MLP's."""
        own, other = self.epochs_at(step)
        return self.history.predict(own, x), self.mlp.predict(self.mlp.layers(other), x)

    def working(self, step: int) -> Working:
        (own, other), (rbf, mlp) = self.epochs_at(step), self.outputs(step, self.fit.x)
        lines = [
            cost_line(f"RBF cost@{step}", r"E_{\mathrm{RBF}}", rbf - self.fit.y, self.history.costs[own]),
            cost_line(f"MLP cost@{step}", r"E_{\mathrm{MLP}}", mlp - self.fit.y, self.mlp_costs[other]),
        ]
        ahead = "The RBF network" if lines[0].value < lines[1].value else "The MLP"
        sentence = (
            "Their costs are equal." if lines[0].value == lines[1].value else f"{ahead} has the lower cost."
        )
        if min(own, other) < step:
            sentence += f" The {'RBF network' if own < step else 'MLP'} has diverged and stopped."
        return Working(f"Epoch {step:,}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {
            "rbf_costs": self.history.costs,
            "mlp_costs": self.mlp_costs,
            "two_step_cost": self.fit.cost,
        }

    def summary(self) -> str:
        rbf = outcome(self.history.costs, self.history.diverged)
        mlp = outcome(self.mlp_costs, self.mlp.training.diverged_at is not None)
        return f"The RBF network {rbf}. The MLP {mlp}."


def solve(problem: RbfRace) -> RaceTrace:
    with progress.part(0, 3):
        fit = TrainedRbf(problem)
    with progress.part(1, 3):
        history = descend(problem, fit, train_all=False)
    schedule = Schedule(problem.rate, problem.epochs, batch=len(fit.y), seed=None)
    with progress.part(2, 3):
        mlp = TrainedMlp(fit.x, fit.y, problem.hidden, problem.seed, schedule)
    # With one batch, an epoch's recorded loss is the cost before its update.
    last = cost(mlp.predict(mlp.layers(), fit.x), fit.y)
    return RaceTrace(problem, fit, history, mlp, np.append(mlp.training.losses, last))


KIND = Kind(
    RbfRace,
    solve,
    [
        Preset(
            "A wave",
            "The RBF network learns only its output weights. The MLP must also learn its hidden layer, "
            "which is slower.",
            {**WAVE, "rate": 0.2, "epochs": 80},
        ),
        Preset(
            "Long training",
            "After many epochs, the MLP has learnt its own features, and fits better than three fixed "
            "basis functions.",
            {**WAVE, "centres": [2, 5, 8], "spread": 0.5, "rate": 0.2, "epochs": 5000},
        ),
        Preset(
            "A straight line",
            "Tanh neurons fit a straight line better than narrow basis functions do, so here the MLP learns faster.",
            {**WAVE, "points": [[x, round(x / 5 - 1, 2)] for x, _ in wave()], "spread": 0.25, "rate": 0.2},
        ),
    ],
)
