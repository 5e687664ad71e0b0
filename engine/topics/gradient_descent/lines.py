"""The lines of working for one update of a descent."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

from engine.working import Expression, Line, Symbol

from .calculus import substitute
from .rules import DescentProblem, Path


@dataclass(frozen=True)
class Update:
    """From the point after t updates to the next."""

    problem: DescentProblem
    path: Path
    t: int

    @cached_property
    def point(self) -> list[Symbol]:
        pairs = zip(self.problem.f.variables, self.path.points[self.t], strict=True)
        return [Symbol(f"{x.name}@{self.t}", x.tex, value) for x, value in pairs]

    @property
    def rate(self) -> Symbol:
        return Symbol("rate", r"\eta", self.problem.rate)

    def _here(self, formula: Expression) -> Expression:
        return substitute(formula, dict(zip(self.problem.f.names, self.point, strict=True)))

    def value(self) -> Line:
        formula = self._here(self.problem.f.expression)
        return Line(f"f@{self.t}", "f", formula, self.path.values[self.t], highlight=["here"])

    @cached_property
    def gradient(self) -> list[Line]:
        f, lines = self.problem.f, []
        mistakes = {
            "Wrong: this is the value of f. Right: find the derivative of f.": self._here(f.expression)
        }
        for x, formula, value in zip(f.variables, f.gradient, self.path.gradients[self.t], strict=True):
            name, tex = f"∂f/∂{x.name}@{self.t}", rf"\text{{∂}}f\text{{/∂}}{x.tex}"
            lines.append(Line(name, tex, self._here(formula), value, highlight=["slope"], mistakes=mistakes))
        return lines

    @cached_property
    def hessian(self) -> list[Line]:
        """H₁₁, H₁₂ and H₂₂, since H₂₁ = H₁₂."""
        size, lines = len(self.point), []
        for i, j in combinations_with_replacement(range(size), 2):
            index, formula = f"{i + 1}{j + 1}", self._here(self.problem.f.hessian[i][j])
            tex, value = f"H_{{{index}}}" if size > 1 else "H", self.path.hessians[self.t, i, j]
            lines.append(Line(f"H{index}@{self.t}", tex, formula, value, highlight=["curvature"]))
        return lines

    def _moved(self, i: int, expression: Expression, mistakes: dict[str, Expression]) -> Line:
        x, result = self.problem.f.variables[i], self.path.points[self.t + 1, i]
        name, tex = f"{x.name}@{self.t + 1}", rf"{x.tex}^{{\prime}}"
        return Line(name, tex, expression, result, highlight=["move"], mistakes=mistakes)

    def plain(self) -> list[Line]:
        uphill = "Wrong: η times the gradient is added. Right: gradient descent subtracts it."
        no_rate = "Wrong: the learning rate is left out. Right: the gradient is multiplied by η."
        return [
            self._moved(i, x - self.rate * g, {uphill: x + self.rate * g, no_rate: x - g})
            for i, (x, g) in enumerate(zip(self.point, self.gradient, strict=True))
        ]

    def momentum(self) -> list[Line]:
        mu, velocities, moves = Symbol("momentum", r"\mu", self.problem.momentum), [], []
        for i, (x, g) in enumerate(zip(self.problem.f.variables, self.gradient, strict=True)):
            old, new = self.path.velocities[self.t : self.t + 2, i]
            v = Symbol(f"v_{x.name}@{self.t}", f"v_{{{x.tex}}}", old)
            mistakes = {
                "Wrong: all of the old velocity is kept. Right: it is multiplied by μ.": v - self.rate * g
            }
            name, tex = f"v_{x.name}@{self.t + 1}", rf"{v.tex}^{{\prime}}"
            velocities.append(
                Line(name, tex, mu * v - self.rate * g, new, highlight=["move"], mistakes=mistakes)
            )
            stale = {"Wrong: the old velocity is added. Right: add the new velocity.": self.point[i] + v}
            moves.append(self._moved(i, self.point[i] + velocities[i], stale))
        return velocities + moves

    def newton(self) -> list[Line]:
        if len(self.point) == 1:
            (x,), (g,), (h,) = self.point, self.gradient, self.hessian
            return [
                self._moved(
                    0,
                    x - g / h,
                    {"Wrong: the derivative is multiplied by H. Right: it is divided by H.": x - g * h},
                )
            ]
        (x, y), (gx, gy), (a, b, c) = self.point, self.gradient, self.hessian
        (h11, h12), (_, h22) = self.path.hessians[self.t]
        det = Line(
            f"det H@{self.t}", r"\det H", a * c - b * b, h11 * h22 - h12 * h12, highlight=["curvature"]
        )
        swap = "Wrong: H₁₁ and H₂₂ keep their places. Right: the inverse of a 2 × 2 matrix swaps them."
        return [
            det,
            self._moved(0, x - (c * gx - b * gy) / det, {swap: x - (a * gx - b * gy) / det}),
            self._moved(1, y - (a * gy - b * gx) / det, {swap: y - (c * gy - b * gx) / det}),
        ]
