"""Plain descent, momentum and Newton's method from one start, an update each at every step."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import counted, show
from engine.trace import Trace
from engine.working import ATOM, PRODUCT, Line, Operator, Symbol, Working

from .examples import BANANA, BOWL, RAVINE, TWO_DIPS
from .rules import METHODS, DescentProblem, Method, Path, descend, path_answer, stationary_point_type

_SOLVE = Operator(r"{#1}^{-1} \, #2", np.linalg.solve, binds=PRODUCT, needs=(ATOM, ATOM))
_OUTCOMES = {
    "converged": "reaches a {} in",
    "unfinished": "has not converged after",
    "diverged": "diverges: f = {} after",
    "undefined": "leaves the domain of f after",
    "singular": "meets a singular Hessian after",
}


class DescentRace(DescentProblem):
    kind: Literal["descent_race"] = "descent_race"


@dataclass(frozen=True, eq=False)
class RaceTrace(Trace[DescentRace]):
    paths: Mapping[Method, Path]

    @property
    def steps(self) -> int:
        return max(1, *(path.updates for path in self.paths.values()))

    def opening_step(self) -> int:
        """Not the first step, where plain descent and momentum make the same move."""
        return min(3, self.steps - 1)

    def working(self, step: int) -> Working:
        lines = [self._line(method, step) for method, path in self.paths.items() if step < path.updates]
        heights = {METHODS[m]: path.values[min(step + 1, path.updates)] for m, path in self.paths.items()}
        lowest = [
            name for name, height in heights.items() if np.isclose(height, min(heights.values()), 1e-6, 1e-9)
        ]
        stopped = [METHODS[method] for method, path in self.paths.items() if step >= path.updates]
        sentence = f"Lowest f so far: {', '.join(lowest)}."
        if stopped:
            sentence += f" Stopped: {', '.join(stopped)}."
        return Working(f"Update {step + 1}.", sentence, lines)

    def _line(self, method: Method, t: int) -> Line:
        path, is_plane = self.paths[method], len(self.problem.start) == 2

        def symbol(name: str, tex: str, values: Any) -> Symbol:
            return Symbol(f"{method} {name}@{t}", tex, values[t] if is_plane else values[t].item())

        p, g = symbol("p", r"\mathbf{p}", path.points), symbol("gradient", r"\nabla f", path.gradients)
        rate, mu = (
            Symbol("rate", r"\eta", self.problem.rate),
            Symbol("μ", r"\mu", self.problem.momentum),
        )
        if method == "newton":
            h = symbol("H", "H", path.hessians)
            moved = p - (_SOLVE(h, g) if is_plane else g / h)
        elif method == "momentum":
            moved = p + mu * symbol("v", r"\mathbf{v}", path.velocities) - rate * g
        else:
            moved = p - rate * g
        result = path.points[t + 1] if is_plane else path.points[t + 1].item()
        tex = r"\mathbf{p}^{\prime}_{#}"
        return Line(f"{method} p@{t + 1}", tex, moved, result, [METHODS[method]], highlight=[method])

    def results(self) -> Mapping[str, Any]:
        return {method: path_answer(path) for method, path in self.paths.items()}

    def summary(self) -> str:
        sentences = []
        for method, path in self.paths.items():
            outcome = _OUTCOMES["diverged" if path.diverges else path.verdict]
            if path.verdict == "converged":
                outcome = outcome.format(stationary_point_type(self.problem.f, path.points[-1]))
            elif path.diverges:
                outcome = outcome.format(show(path.values[-1]))
            sentences.append(f"{METHODS[method]} {outcome} {counted(path.updates, 'update')}.")
        return " ".join(sentences)


def solve(problem: DescentRace) -> RaceTrace:
    return RaceTrace(problem, {method: descend(problem, method) for method in METHODS})


KIND = Kind(
    DescentRace,
    solve,
    [
        Preset(
            "Narrow valley",
            "Momentum reduces the oscillation in y and moves faster in x. Newton's method needs one update.",
            {**RAVINE, "rate": 0.047, "momentum": 0.5, "updates": 60},
        ),
        Preset(
            "Curved valley",
            "Newton's method converges first and momentum second. Plain gradient descent needs more updates.",
            {**BANANA, "start": [-1, 0.5], "rate": 0.03, "updates": 120},
        ),
        Preset(
            "Too much momentum",
            "With μ = 0.9 the point oscillates around the minimum, so plain gradient descent converges sooner.",
            {**BOWL, "rate": 0.15, "momentum": 0.9, "updates": 60},
        ),
        Preset(
            "Two minima",
            "Newton's method needs the fewest updates, but only momentum reaches the global minimum.",
            {**TWO_DIPS, "rate": 0.02, "updates": 150},
        ),
    ],
)
