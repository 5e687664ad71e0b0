"""The L0, L1, L2, Lp and L∞ norms of a vector, with a step for each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import show
from engine.problem import InputError, Problem
from engine.trace import Exercise, Trace
from engine.working import ATOM, FREE, POWER, Line, Operator, Symbol, Working, function, sqrt, total

from .algorithms.norms import norm

_NONZERO = Operator(r"\left[#1 \ne 0\right]", lambda entry: int(entry != 0))
_ROOT = Operator("{#1}^{1/#2}", lambda base, p: base ** (1 / p), binds=POWER, needs=(ATOM, FREE))
_SENTENCES = {
    "l0": "The L0 norm is the number of non-zero entries. Their size does not matter.",
    "l1": "The L1 norm is the sum of the absolute values of the entries.",
    "l2": "The L2 norm is the Euclidean length: the square root of the sum of squares.",
    "lp": "The larger p is, the more the norm depends on the largest entry.",
    "linf": "The L∞ norm is the largest absolute value.",
}
_BELOW_ONE = "For p < 1 the unit ball is not convex, so this is not a true norm."


class VectorNorms(Problem):
    kind: Literal["vector_norms"] = "vector_norms"
    vector: Annotated[tuple[Annotated[float, Field(ge=-1e9, le=1e9)], ...], Field(min_length=2, max_length=8)]
    p: Annotated[float, Field(ge=0.25, le=20)] = 3

    @property
    def orders(self) -> dict[str, float]:
        return {"l0": 0, "l1": 1, "l2": 2, "lp": self.p, "linf": np.inf}


def norm_name(p: float) -> str:
    return f"L{show(p)}"


@dataclass(frozen=True, eq=False)
class NormTrace(Trace[VectorNorms]):
    norms: Mapping[str, float]

    @property
    def steps(self) -> int:
        return len(self.norms)

    def opening_step(self) -> int:
        return 1

    def working(self, step: int) -> Working:
        key, order = list(self.problem.orders.items())[step]
        x = [Symbol(f"x{i}", f"x_{{{i}}}", entry) for i, entry in enumerate(self.problem.vector, 1)]
        p, sizes = Symbol("p", "p", self.problem.p), [abs(entry) for entry in x]
        squares, powers = total(entry**2 for entry in sizes), total(size**p for size in sizes)
        signs = "Wrong: the signs are kept. Right: use the absolute value of each entry."
        root = "Wrong: the root is left out. Right: take the root of the sum."
        if key == "l0":
            expression, mistakes = total(map(_NONZERO, x)), {}
        elif key == "l1":
            expression, mistakes = total(sizes), {signs: total(x)}
        elif key == "l2":
            expression, mistakes = sqrt(squares), {root: squares}
        elif key == "lp":
            expression, mistakes = _ROOT(powers, p), {root: powers}
        else:
            largest = function(r"\max", max, len(x))
            expression, mistakes = largest(*sizes), {signs: largest(*x)}
        name, tex = "Lp" if key == "lp" else norm_name(order), r"\|\mathbf{x}\|_{#}"
        line = Line(f"{name}@x", tex, expression, self.norms[key], [show(order)], mistakes=mistakes)
        title = f"{name}, with p = {show(order)}." if key == "lp" else f"{name}."
        return Working(title, _BELOW_ONE if 0 < order < 1 else _SENTENCES[key], [line], highlight=[key])

    def exercise(self) -> Exercise:
        entries = ", ".join(map(show, self.problem.vector))
        text = f"Find the L0, L1, L2, Lp and L∞ norms of x = ({entries}), where p = {show(self.problem.p)}."
        return Exercise(text, [], range(self.steps))

    def results(self) -> Mapping[str, Any]:
        return self.norms

    def summary(self) -> str:
        named = {norm_name(order): self.norms[key] for key, order in self.problem.orders.items()}
        return ", ".join(f"{name} = {show(value)}" for name, value in named.items()) + "."


def solve(problem: VectorNorms) -> NormTrace:
    if any(0 < abs(entry) < 1e-9 for entry in problem.vector):
        raise InputError("vector", "each entry must be 0, or at least 10⁻⁹ in size")
    x = np.array(problem.vector)
    return NormTrace(problem, {key: float(norm(x, order)) for key, order in problem.orders.items()})


def question(rng: np.random.Generator, difficulty: int) -> VectorNorms:
    entries = np.r_[0, -rng.integers(2, 8), rng.integers(1, 6, difficulty)]
    return VectorNorms(vector=rng.permutation(entries).tolist(), p=4 if difficulty == 3 else 3)


KIND = Kind(
    VectorNorms,
    solve,
    [
        Preset(
            "Two entries",
            "A unit ball holds the vectors with a norm of at most 1. "
            "Scaled by the norm of x, it touches x (except for L0).",
            {"vector": [1.2, -0.9], "p": 4},
        ),
        Preset(
            "On an axis",
            "With one entry that is not 0, all the norms except L0 are equal.",
            {"vector": [2, 0], "p": 4},
        ),
        Preset(
            "p below 1",
            "The unit ball is not convex. It lies close to the axes, where vectors are sparse.",
            {"vector": [0.6, 0.3], "p": 0.5},
        ),
        Preset(
            "Five entries",
            "The entry 0.01 adds 1 to the L0 norm, but almost nothing to the other norms.",
            {"vector": [3, 0, -4, 0.01, 0]},
        ),
    ],
    question,
)
