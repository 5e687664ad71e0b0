"""The echo state property: do two starting states come together under the same input?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.recurrent.notation import line_for
from engine.trace import Trace
from engine.working import Line, Symbol, Working, sqrt, tanh

from .reservoir import Reservoir, ReservoirProblem, leaky

FORGOTTEN = 1e-3
"""The start counts as forgotten when the gap is below this fraction of the first gap."""


class EchoProperty(ReservoirProblem):
    kind: Literal["echo_property"] = "echo_property"
    length: Annotated[int, Field(ge=1, le=2_000)] = 80


@dataclass(frozen=True, eq=False)
class EchoPropertyTrace(Trace[EchoProperty]):
    reservoir: Reservoir
    inputs: Floats
    runs: Floats
    """By run, time and unit."""
    gaps: Floats

    @property
    def steps(self) -> int:
        return self.problem.length + 1

    def opening_step(self) -> int:
        return min(20, self.problem.length)

    @property
    def forgotten_at(self) -> int | None:
        """The time from which the gap stays small."""
        last_apart = int(np.flatnonzero(self.gaps >= FORGOTTEN * self.gaps[0])[-1])
        return last_apart + 1 if last_apart < self.problem.length else None

    def working(self, step: int) -> Working:
        if step == 0:
            return self._setting_up()
        change = "decreases" if self.gaps[step] < self.gaps[step - 1] else "does not decrease"
        if self.gaps[step] < 1e-13:
            change = "is only rounding error"
        sentence = f"Both runs receive the same input. The distance d between their states {change}."
        units = [self._update(run, step) for run in (0, 1)]
        return Working(f"Time {step}", sentence, [*units, self._gap(step, *units)])

    def _unit(self, run: int, t: int) -> Symbol:
        tex = rf"h^{{\mathrm{{{'AB'[run]}}}}}_1(#)"
        return Symbol(f"unit 1 of run {'AB'[run]}@{t}", tex, self.runs[run, t, 0], [t])

    def _update(self, run: int, t: int) -> Line:
        net, new = self.reservoir, self._unit(run, t)
        fed = Symbol(f"r{run}@{t}", rf"r^{{\mathrm{{{'AB'[run]}}}}}_1", net.w[0] @ self.runs[run, t - 1])
        z = fed + Symbol("u", "U_1", net.u[0]) * Symbol(f"x@{t}", "x(#)", self.inputs[t - 1], [t])
        if self.problem.bias_scale:
            z += Symbol("b", "b_1", net.b[0])
        update = leaky(net.leak, self._unit(run, t - 1), tanh(z))
        return line_for(new, update, f"run{run}")

    def _gap(self, t: int, first: Symbol, second: Symbol) -> Line:
        others = self.runs[0, t, 1:] - self.runs[1, t, 1:]
        rest = Symbol(f"rest@{t}", r"\text{other units}", others @ others)
        return line_for(
            Symbol(f"gap@{t}", "d(#)", self.gaps[t], [t]), sqrt((first - second) ** 2 + rest), "gap"
        )

    def _setting_up(self) -> Working:
        radius, drawn = self.problem.radius, self.reservoir.drawn_radius
        ratio = Symbol("radius", r"\rho", radius) / Symbol("drawn radius", r"\rho_0", drawn)
        return Working(
            "Setting the spectral radius",
            "Multiplying a random matrix by k changes its spectral radius from ρ₀ to ρ. Runs A and B "
            "start from random states.",
            [Line("scale@0", "k", ratio, radius / drawn), self._gap(0, self._unit(0, 0), self._unit(1, 0))],
        )

    def results(self) -> Mapping[str, Any]:
        eigenvalues = self.reservoir.eigenvalues
        return {
            "gaps": self.gaps,
            "forgotten_at": self.forgotten_at,
            "eigenvalues": np.c_[eigenvalues.real, eigenvalues.imag],
            "leaky_radius": float(abs(self.reservoir.leaky_eigenvalues).max()),
        }

    def summary(self) -> str:
        if self.forgotten_at is not None:
            return (
                f"The initial state is forgotten: from time {self.forgotten_at}, the distance is below a "
                "thousandth of its initial value."
            )
        change = f"from {show(self.gaps[0], 3)} to {show(self.gaps[-1], 3)}"
        return (
            f"The initial state still has an effect after {counted(self.problem.length, 'step')}: the "
            f"distance changed {change}."
        )


def solve(problem: EchoProperty) -> EchoPropertyTrace:
    reservoir, inputs = problem.reservoir(), problem.noise(problem.length)
    starts = np.random.default_rng([problem.seed, 2]).uniform(-1, 1, (2, problem.size))
    runs = np.stack([reservoir.states(inputs, start) for start in starts])
    return EchoPropertyTrace(problem, reservoir, inputs, runs, np.linalg.norm(runs[0] - runs[1], axis=1))


KIND = Kind(
    EchoProperty,
    solve,
    [
        Preset(
            "Radius 0.9",
            "Every eigenvalue is inside the unit circle. The two runs converge, so the state depends "
            "only on the inputs.",
            {"input_scale": 0.5},
        ),
        Preset(
            "Radius 1.8, weak input",
            "Some eigenvalues are outside the unit circle. The two runs stay different, although their "
            "input is the same.",
            {"radius": 1.8, "size": 100},
        ),
        Preset(
            "Radius 1.8, strong input",
            "With the same W, the two runs now converge. A strong input saturates tanh, so its "
            "derivative is small.",
            {"radius": 1.8, "size": 100, "input_scale": 5},
        ),
        Preset(
            "Radius 3, very strong input",
            "The runs converge even at this radius, if the input is strong enough. With a lower input "
            "scale they do not.",
            {"radius": 3, "size": 100, "input_scale": 20},
        ),
        Preset(
            "A low leak rate",
            "A leak rate of 0.2 moves the eigenvalues of the update towards 1, so the distance decreases "
            "much more slowly.",
            {"input_scale": 0.5, "leak": 0.2},
        ),
    ],
)
