"""Lasso against ridge on a linear model, as the penalty's strength λ grows from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, show, subscript
from engine.problem import InputError, Matrix, Number, Problem, Vector, require_length
from engine.trace import Exercise, Trace
from engine.working import Expression, Line, Symbol, Working, function

from .algorithms.penalties import covariances, lasso, ridge, shrink
from .penalty_costs import PenaltyCosts

MAX_FEATURES, _INTERVALS = 6, 40
_SHRINK = function(r"\operatorname{shrink}", shrink, 2)


class LassoRidge(Problem):
    kind: Literal["lasso_ridge"] = "lasso_ridge"
    inputs: Annotated[Matrix, Field(min_length=3, max_length=1000)]
    """A row for each sample and a column for each feature."""
    targets: Vector
    strength: Annotated[float, Field(ge=1e-9, le=1e12)] = 1
    """The last and largest λ."""
    follow: Annotated[int, Field(ge=0, lt=MAX_FEATURES)] = 0
    """The weight whose working is shown, counted from 0."""
    weights: Annotated[tuple[Number, ...], Field(max_length=MAX_FEATURES)] = ()
    """If given, the last steps find the two costs of these weights and `bias`, at the largest λ."""
    bias: Number = 0.0


@dataclass(frozen=True, eq=False)
class PenaltyTrace(Trace[LassoRidge]):
    gram: Floats
    c: Floats
    strengths: Floats
    paths: Mapping[str, Floats]
    """For lasso and for ridge, the weights at each λ."""
    costs: PenaltyCosts | None

    @property
    def steps(self) -> int:
        return len(self.strengths) + (len(self.costs.steps) if self.costs else 0)

    def opening_step(self) -> int:
        return self.steps - 1 if self.costs else _INTERVALS // 4

    def _rho_line(self, method: str, step: int) -> Line:
        """ρⱼ = cⱼ − Σₖ Gⱼₖwₖ over the other weights."""
        j, w = self.problem.follow, self.paths[method][step]
        rest: Expression = Symbol(f"c{j + 1}", f"c_{{{j + 1}}}", self.c[j])
        others = [k for k in range(len(w)) if k != j]
        for k in others:
            entry = Symbol(f"G{j + 1}{k + 1}", f"G_{{{j + 1}{k + 1}}}", self.gram[j, k])
            rest -= entry * Symbol(f"{method} w{k + 1}@{step}", f"w_{{{k + 1}}}", w[k])
        result = self.c[j] - self.gram[j, others] @ w[others]
        return Line(f"{method} ρ@{step}", rf"\rho_{{\text{{{method}}}}}", rest, result, highlight=[method])

    def working(self, step: int) -> Working:
        if self.costs and step > _INTERVALS:
            return self.costs.steps[step - len(self.strengths)]
        j, lines = self.problem.follow, []
        strength = Symbol(f"λ@{step}", r"\lambda", self.strengths[step])
        diagonal = Symbol(f"G{j + 1}{j + 1}", f"G_{{{j + 1}{j + 1}}}", self.gram[j, j])
        for method, path in self.paths.items():
            rho = self._rho_line(method, step)
            w = _SHRINK(rho, strength / 2) / diagonal if method == "lasso" else rho / (diagonal + strength)
            tex = rf"w_{{{j + 1}}}^{{\text{{{method}}}}}"
            lines += [rho, Line(f"{method} w{j + 1}@{step}", tex, w, path[step, j], highlight=[method])]
        name = f"w{subscript(j + 1)}"
        if step == 0:
            sentence = (
                "With no regularisation, both give the weights with the smallest mean squared error (MSE)."
            )
        elif self.paths["lasso"][step, j] == 0:
            sentence = f"|ρ| is at most λ/2, so lasso sets {name} to exactly 0. Ridge only makes it smaller."
        else:
            sentence = f"For {name}, lasso subtracts λ/2 from |ρ|, and ridge adds λ to the denominator."
        return Working(f"λ = {show(strength.value)}.", sentence, lines)

    def table(self, steps: Sequence[int]) -> list[dict[str, Any]]:
        return [
            {"step": step, "λ": self.strengths[step]}
            | {f"{name} w{j}": w for name, path in self.paths.items() for j, w in enumerate(path[step], 1)}
            for step in sorted({min(step, _INTERVALS) for step in steps})
        ]

    def exercise(self) -> Exercise | None:
        if not self.costs or not self.costs.is_small:
            return None
        return Exercise(*self.costs.statement(), range(len(self.strengths), self.steps))

    def results(self) -> Mapping[str, Any]:
        x, y = np.mean(self.problem.inputs, axis=0), np.mean(self.problem.targets)
        return {"strengths": self.strengths, "costs": self.costs and dict(self.costs.values)} | {
            name: {"weights": path[-1], "bias": float(y - x @ path[-1]), "path": path}
            for name, path in self.paths.items()
        }

    def summary(self) -> str:
        if self.costs:
            lasso_cost, ridge_cost = (show(self.costs.values[name]) for name in self.paths)
            return f"The given weights have the cost {lasso_cost} with lasso, and {ridge_cost} with ridge."
        nonzero = {name: np.count_nonzero(path[-1]) for name, path in self.paths.items()}
        return (
            f"At λ = {show(self.problem.strength)}, the number of non-zero weights is {nonzero['lasso']} with "
            f"lasso and {nonzero['ridge']} with ridge."
        )


def solve(problem: LassoRidge) -> PenaltyTrace:
    size = len(problem.inputs[0])
    if not 2 <= size <= MAX_FEATURES:
        raise InputError("inputs", f"needs 2 to {MAX_FEATURES} features, but has {size}")
    for i, row in enumerate(problem.inputs):
        require_length(f"inputs[{i}]", row, size, "one per feature")
    require_length("targets", problem.targets, len(problem.inputs), "one per sample")
    if problem.follow >= size:
        raise InputError("follow", f"must be less than {size}, the number of features")
    x, y = np.array(problem.inputs), np.array(problem.targets)
    spread = x.std(axis=0)
    if spread.min() < 1e-6:
        cause = f"feature {spread.argmin() + 1} is almost constant; give it different values"
        raise InputError("inputs", cause)
    if np.linalg.cond((x - x.mean(axis=0)) / spread) > 1e3 or len(x) <= size:
        cause = "a feature is almost a linear combination of the others, so the best weights are not unique"
        raise InputError("inputs", f"{cause}; add samples or remove a feature")
    gram, c = covariances(x, y)
    strengths = problem.strength * np.arange(_INTERVALS + 1) / _INTERVALS
    paths = {"lasso": lasso(gram, c, strengths), "ridge": ridge(gram, c, strengths)}
    costs = None
    if problem.weights:
        require_length("weights", problem.weights, size, "one per feature")
        costs = PenaltyCosts(x, y, np.array(problem.weights), problem.bias, problem.strength)
    return PenaltyTrace(problem, gram, c, strengths, paths, costs)


def question(rng: np.random.Generator, difficulty: int) -> LassoRidge:
    """Whole weights, then halves and a bias, then three features. One weight is negative, so its sign matters."""
    samples, size = (5, 3) if difficulty == 3 else (4, 2)
    sizes = [2, 3, 4] if difficulty == 1 else [0.5, 1.5, 2, 3]
    while True:
        x, errors = rng.integers(-1, 4, (samples, size)), rng.integers(-3, 4, samples)
        w = rng.choice(sizes, size, replace=False) * rng.permutation([-1, 1, 1][:size])
        b = 0 if difficulty == 1 else int(rng.choice([-2, -1, 1, 2]))
        if np.linalg.matrix_rank(x - x[0]) == size and abs(errors).max() > 1 and w @ w != abs(w).sum():
            return LassoRidge.checked(
                inputs=x.tolist(),
                targets=np.floor(x @ w + b - errors).tolist(),
                weights=w.tolist(),
                bias=b,
                strength=float(rng.choice([0.1, 0.2, 0.5, 2])),
            )


def _without_noise(inputs: list[list[float]], weights: list[float], strength: float) -> dict[str, Any]:
    targets = (np.array(inputs) @ weights).round(6).tolist()
    return {"inputs": inputs, "targets": targets, "strength": strength, "follow": 1}


def _five_features() -> dict[str, Any]:
    rng = np.random.default_rng(3)
    x = rng.normal(size=(16, 5)).round(1)
    return {"inputs": x.tolist(), "targets": (x @ [3, -2, 0, 0, 0] + rng.normal(size=16)).round(1).tolist()}


KIND = Kind(
    LassoRidge,
    solve,
    [
        Preset(
            "Lasso gives a zero weight",
            "A contour of the mean squared error (MSE) touches the diamond at a corner, where w₂ = 0. "
            "The circle has no corners.",
            _without_noise([[2, 1], [0, -1], [0, 1], [-2, -1], [1, -1], [-1, 1]], [2, 1], strength=5),
        ),
        Preset(
            "Two similar features",
            "The two features are almost equal. Lasso sets one weight to 0, and ridge makes the weights similar.",
            _without_noise([[2, 1.6], [1, 1.2], [-1, -0.6], [-2, -2.2]], [2, 0.3], strength=8),
        ),
        Preset(
            "Five features",
            "The targets depend on two features only. Lasso sets the other weights to 0, and ridge does not.",
            {**_five_features(), "strength": 2, "follow": 2},
        ),
        Preset(
            "The cost of given weights",
            "The last four steps add each penalty to the MSE. Squaring makes ridge's penalty on the weight 3 larger.",
            {
                "inputs": [[1, 0], [0, 1], [1, 1], [2, 1]],
                "targets": [2, -1, 4, 5],
                "weights": [3, -0.5],
                "strength": 0.5,
            },
        ),
    ],
    question,
)
