"""The memory curve: how well a linear readout recovers the input of k steps ago."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Operand, Symbol, Working

from .algorithm import ridge_regression, squared_correlation
from .reservoir import ReservoirProblem

WASHOUT, TRAINING, HELD_OUT = 200, 1_000, 1_000
PENALTY = 1e-8
_MIN_INPUT = 1e-4


class EchoMemory(ReservoirProblem):
    kind: Literal["echo_memory"] = "echo_memory"
    delays: Annotated[int, Field(ge=1, le=WASHOUT)] = 50


@dataclass(frozen=True, eq=False)
class EchoMemoryTrace(Trace[EchoMemory]):
    targets: Floats
    """By held-out time and delay, as is `recalled`."""
    recalled: Floats
    memory: Floats

    @property
    def steps(self) -> int:
        return self.problem.delays

    def opening_step(self) -> int:
        return min(14, self.steps - 1)

    def working(self, step: int) -> Working:
        k, x, y = step + 1, self.targets[:, step], self.recalled[:, step]
        covariance = Symbol(
            f"covariance@{k}", r"\text{cov}(x, \hat{y})", (x - x.mean()) @ (y - y.mean()) / len(x)
        )
        of_x = Symbol(f"input variance@{k}", r"\text{var}(x)", x.var())
        of_y = Symbol(f"recall variance@{k}", r"\text{var}(\hat{y})", y.var())
        formula: Operand = covariance**2 / (of_x * of_y) if self.memory[step] else 0
        score = Line(f"memory@{k}", "m_{#}", formula, self.memory[step], [k], highlight=["delay"])
        before = Symbol(f"capacity@{step}", "C_{#}", self.memory[:step].sum(), [step])
        return Working(
            f"Delay {k}",
            f"A readout ŷ is trained to output the input x of {counted(k, 'step')} ago. It is tested on "
            f"{HELD_OUT:,} later inputs.",
            [score, Line(f"capacity@{k}", "C_{#}", before + score, self.memory[:k].sum(), [k])],
        )

    def results(self) -> Mapping[str, Any]:
        return {"memory": self.memory, "capacity": float(self.memory.sum())}

    def summary(self) -> str:
        capacity, delays = show(self.memory.sum(), 3), counted(self.steps, "delay")
        return f"The memory capacity of these {self.problem.size} units is {capacity}, summed over {delays}."


def solve(problem: EchoMemory) -> EchoMemoryTrace:
    if problem.input_scale < _MIN_INPUT:
        raise InputError("input_scale", f"must be at least {_MIN_INPUT:g}, or there is nothing to remember")
    x = problem.noise(WASHOUT + TRAINING + HELD_OUT)
    h = problem.reservoir().states(x)[WASHOUT + 1 :]
    past = x[np.arange(WASHOUT, len(x))[:, np.newaxis] - np.arange(1, problem.delays + 1)]
    v, c = next(ridge_regression(h[:TRAINING], past[:TRAINING], [PENALTY]))
    targets, recalled = past[TRAINING:], h[TRAINING:] @ v + c
    return EchoMemoryTrace(problem, targets, recalled, squared_correlation(targets, recalled))


KIND = Kind(
    EchoMemory,
    solve,
    [
        Preset(
            "Radius 0.95",
            "Recent inputs are recalled almost perfectly, and older inputs are recalled less well.",
            {"radius": 0.95},
        ),
        Preset(
            "Radius 0.5",
            "The effect of an input decays quickly, so the curve falls much sooner.",
            {"radius": 0.5},
        ),
        Preset(
            "Radius 1.8",
            "With a weak input, the state depends more on its own activity than on past inputs, so the "
            "capacity falls.",
            {"radius": 1.8},
        ),
        Preset(
            "Strong input",
            "A strong input saturates tanh, so a linear readout recalls much less.",
            {"radius": 0.95, "input_scale": 5},
        ),
        Preset(
            "Ten units",
            "Ten units cannot store more than ten independent inputs, so the capacity stays below 10.",
            {"radius": 0.95, "size": 10},
        ),
    ],
)
