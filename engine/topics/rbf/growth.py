"""The curse of dimensionality: n centres along each of d axes make nᵈ centres. Step k has d = k + 1."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import counted
from engine.problem import Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithm import grid_centres, mlp_parameters


class RbfGrowth(Problem):
    kind: Literal["rbf_growth"] = "rbf_growth"
    per_axis: Annotated[int, Field(ge=2, le=10)] = 5
    dimensions: Annotated[int, Field(ge=1, le=15)] = 10
    hidden: Annotated[int, Field(ge=1, le=100_000)] = 50
    """The size of the MLP's hidden layer."""


@dataclass(frozen=True, eq=False)
class GrowthTrace(Trace[RbfGrowth]):
    centres: list[int]
    mlp_weights: list[int]

    @property
    def steps(self) -> int:
        return self.problem.dimensions

    def opening_step(self) -> int:
        return min(2, self.steps - 1)

    def working(self, step: int) -> Working:
        n, h = Symbol("n", "n", self.problem.per_axis), Symbol("h", "h", self.problem.hidden)
        d = Symbol(f"d@{step}", "d", step + 1)
        lines = [
            Line(f"bumps@{step}", "M", n**d, self.centres[step], highlight=["rbf"]),
            Line(f"MLP weights@{step}", "W", h * (d + 2) + 1, self.mlp_weights[step], highlight=["mlp"]),
        ]
        sentence = (
            f"One more input multiplies the number of basis functions by {n.value}, but adds only "
            f"{h.value:,} weights to the multi-layer perceptron (MLP)."
        )
        return Working(f"{counted(step + 1, 'input')}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        return {"bumps": self.centres, "mlp_weights": self.mlp_weights}

    def summary(self) -> str:
        return (
            f"With {counted(self.steps, 'input')} the grid needs {self.centres[-1]:,} basis functions. "
            f"The MLP has {self.mlp_weights[-1]:,} weights and biases."
        )


def solve(problem: RbfGrowth) -> GrowthTrace:
    inputs = range(1, problem.dimensions + 1)
    centres = [grid_centres(problem.per_axis, d) for d in inputs]
    return GrowthTrace(problem, centres, [mlp_parameters(problem.hidden, d) for d in inputs])


KIND = Kind(
    RbfGrowth,
    solve,
    [
        Preset("Five along each axis", "Ten inputs already need nearly ten million basis functions.", {}),
        Preset(
            "The coarsest grid",
            "Even with two centres along each axis, ten inputs need more basis functions than this MLP has weights.",
            {"per_axis": 2, "dimensions": 15},
        ),
    ],
)
