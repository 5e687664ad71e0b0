"""Gradient descent on a typed function, one update a step:  p ← p − η∇f(p)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.kinds import Kind, Preset
from engine.numbers import Ints, counted, show
from engine.trace import Exercise, Trace
from engine.working import Working

from .examples import BOWL, PARABOLA, RAVINE, SADDLE, TWO_DIPS
from .lines import Update
from .rules import DescentProblem, Method, Path, descend, outcome, path_answer, point_text

_ENDINGS = {
    "converged": "The norm of the gradient is below the tolerance, so the run has converged.",
    "unfinished": "The limit on updates is reached before the run converges.",
    "diverged": "The next update would make the numbers too large, so the run stops.",
    "undefined": "The next update gives a point where f or a derivative cannot be computed, so the run stops.",
    "singular": "The Hessian has no inverse here, so Newton's method cannot take a step.",
}


class Descent(DescentProblem):
    method: Method = "plain"


class GradientDescent(Descent):
    kind: Literal["gradient_descent"] = "gradient_descent"


@dataclass(frozen=True, eq=False)
class DescentTrace(Trace[Any]):
    """The last step looks at the point where the run ended."""

    problem: Descent
    path: Path

    @property
    def phases(self) -> int:
        """Steps to an update. A long one is split into the derivatives and the move."""
        return 2 if len(self.problem.start) == 2 and self.problem.method != "plain" else 1

    @property
    def steps(self) -> int:
        return self.path.updates * self.phases + 1

    def strides(self) -> Mapping[str, Ints]:
        return {"update": np.r_[1 : self.steps : 2, self.steps - 1]} if self.phases == 2 else {}

    def working(self, step: int) -> Working:
        t, phase = divmod(step, self.phases)
        update, method = Update(self.problem, self.path, t), self.problem.method
        derivatives = [update.value(), *update.gradient, *(update.hessian if method == "newton" else ())]
        if t == self.path.updates:
            title = f"After {counted(t, 'update')}."
            ending = _ENDINGS[self.path.verdict]
            if self.path.verdict == "unfinished" and self.path.diverges:
                ending = "The limit on updates is reached. The run diverges: each further update is larger."
            return Working(title, ending, derivatives, highlight=[f"row{t}"])
        move = {"plain": update.plain, "momentum": update.momentum, "newton": update.newton}[method]
        if self.phases == 1:
            sentence, lines = self._sentence(t), derivatives + move()
        elif phase == 0:
            sentence, lines = f"First find the derivatives at {point_text(self.path.points[t])}.", derivatives
        else:
            sentence, lines = self._sentence(t), move()
        return Working(f"Update {t + 1}.", sentence, lines, highlight=[f"row{t}"])

    def _sentence(self, t: int) -> str:
        path = self.path
        before, after = path.values[t : t + 2].tolist()
        move = path.velocities[t + 1]
        if self.problem.method == "newton":
            did = "The point moves to the stationary point of the quadratic approximation"
        elif move @ path.gradients[t] > 0:
            did = "Momentum moves the point in a direction in which f increases"
        elif move @ path.gradients[t + 1] > 0:
            did = "The point moves against the gradient but passes the minimum (it overshoots)"
        else:
            did = "The point moves against the gradient"
        if show(before) == show(after):
            return f"{did}, and f stays at about {show(after)}."
        return f"{did}, and f {'falls' if after < before else 'rises'} from {show(before)} to {show(after)}."

    def exercise(self) -> Exercise | None:
        problem, updates = self.problem, min(self.path.updates, 4 - len(self.problem.start))
        rule = {
            "plain": f"gradient descent with learning rate η = {show(problem.rate)}",
            "momentum": f"gradient descent with learning rate η = {show(problem.rate)} and momentum "
            f"μ = {show(problem.momentum)}, where the velocity v starts at 0 and v′ = μv − η∇f",
            "newton": "Newton's method, where the Hessian H holds the second derivatives",
        }[problem.method]
        start = ", ".join(f"{x} = {show(at)}" for x, at in zip(problem.f.names, problem.start, strict=True))
        text = (
            f"Let {problem.f.text}. Starting from {start}, make {counted(updates, 'update')} of {rule}. "
            "Before each update, find f and its derivatives at the current point. A prime marks a new value."
        )
        return Exercise(text, [], range(updates * self.phases)) if updates else None

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        names, path = self.problem.f.names, self.path
        columns = ["t", *names, "f", *(f"∂f/∂{name}" for name in names)]
        return [
            dict(zip(columns, [t, *path.points[t], path.values[t], *path.gradients[t]], strict=True))
            for t in sorted({step // self.phases for step in steps})
        ]

    def results(self) -> Mapping[str, Any]:
        return path_answer(self.path) | ({"hessians": self.path.hessians} if self.path.hessians.size else {})

    def summary(self) -> str:
        return outcome(self.problem.f, self.path)


def solve(problem: Descent) -> DescentTrace:
    return DescentTrace(problem, descend(problem, problem.method))


def question(rng: np.random.Generator, difficulty: int) -> GradientDescent:
    """A parabola, then a bowl, then a bowl with momentum."""
    while True:
        a, b, c = rng.integers(2, 5), rng.integers(2, 9), rng.integers(2, 4)
        problem = GradientDescent(
            function=f"{a}x^2 {rng.choice(['+', '-'])} {b}x" if difficulty == 1 else f"{a}x^2 - xy + {c}y^2",
            start=rng.choice([-3, -2, -1, 1, 2, 3, 4], min(difficulty, 2)).tolist(),
            rate=float(rng.choice([0.05, 0.1, 0.2])),
            method="momentum" if difficulty == 3 else "plain",
            momentum=0.5,
            updates=2 if difficulty == 1 else 30,
        )
        if solve(problem.replace(updates=3)).path.updates == 3:
            return problem


KIND = Kind(
    GradientDescent,
    solve,
    [
        Preset(
            "A good learning rate",
            "Each update removes 80% of the distance to x = 1. The updates get smaller because the derivative does.",
            {**PARABOLA, "rate": 0.4},
        ),
        Preset(
            "Learning rate too small",
            "Every update reduces f, but 30 updates cover less than half of the distance to the minimum.",
            {**PARABOLA, "rate": 0.01},
        ),
        Preset(
            "Learning rate too large",
            "Every update passes the minimum. The run still converges, but slowly.",
            {**PARABOLA, "rate": 0.9, "updates": 60},
        ),
        Preset(
            "Divergence",
            "With η > 1, each update ends further from the minimum of this function.",
            {**PARABOLA, "start": [2], "rate": 1.1, "updates": 12},
        ),
        Preset(
            "Local minimum",
            "The run converges to a local minimum, not to the global minimum. Click to start at a negative x.",
            {**TWO_DIPS, "rate": 0.02, "updates": 60},
        ),
        Preset(
            "Momentum passes a local minimum",
            "With the same start and learning rate as “Local minimum”, momentum reaches the global minimum.",
            {**TWO_DIPS, "rate": 0.02, "method": "momentum", "updates": 150},
        ),
        Preset(
            "Two variables",
            "Each update is perpendicular to the contour line, on which f is constant.",
            {**BOWL, "rate": 0.15, "updates": 60},
        ),
        Preset(
            "Saddle point",
            "On y = 0, ∂f/∂y is 0, so the run stops at a saddle point. Click to start a little above that line.",
            {**SADDLE, "rate": 0.2, "updates": 60},
        ),
        Preset(
            "Narrow valley",
            "The large curvature in y limits the learning rate, so y oscillates while x changes slowly.",
            {**RAVINE, "rate": 0.047, "updates": 40},
        ),
    ],
    question,
)
