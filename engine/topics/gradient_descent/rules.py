"""The fields of a descent, the rules for when it stops, and the words for its outcome."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from engine.numbers import Floats, counted, show
from engine.problem import InputError, Number, Problem, require_length

from . import algorithm
from .calculus import is_larger
from .typed_function import TypedFunction, read_function

Method = Literal["plain", "momentum", "newton"]
Verdict = Literal["converged", "unfinished", "diverged", "undefined", "singular"]
METHODS: dict[Method, str] = {"plain": "Plain", "momentum": "Momentum", "newton": "Newton"}

_MAX_COORDINATE, _MAX_VALUE, _MAX_HESSIAN_PARTS = 1e9, 1e100, 500
_EXTRA_UPDATES = 1200
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


def _listed(start: Any) -> Any:
    return [start] if isinstance(start, int | float) else start


class DescentProblem(Problem):
    """A function and a start on it."""

    function: str
    start: Annotated[tuple[Coordinate, ...], BeforeValidator(_listed)]
    rate: Annotated[float, Field(gt=0, le=1e6)] = 0.1
    momentum: Annotated[float, Field(ge=0, lt=1)] = 0.8
    updates: Annotated[int, Field(ge=1, le=500)] = 30
    tolerance: Annotated[float, Field(gt=0, le=1)] = 1e-4
    """The run stops when the gradient is shorter than this."""
    window: Annotated[tuple[tuple[Number, Number], ...], Field(max_length=2)] = ()
    """The range to draw for each variable, if it holds the start."""

    @property
    def f(self) -> TypedFunction:
        return read_function(self.function, uses_heading=len(self.start) != 1)

    @model_validator(mode="after")
    def _start_fits(self) -> Self:
        require_length("start", self.start, len(self.f.variables), f"for {' and '.join(self.f.names)}")
        return self


@dataclass(frozen=True, eq=False)
class Path:
    """Row t of each array is the state after t updates. Only Newton's method has `hessians`."""

    points: Floats
    values: Floats
    gradients: Floats
    velocities: Floats
    hessians: Floats
    verdict: Verdict
    diverges: bool
    """The run has passed the limits on size, or would pass them if it went on."""

    @property
    def updates(self) -> int:
        return len(self.points) - 1


def descend(problem: DescentProblem, method: Method) -> Path:
    path = _follow(problem, method, problem.updates)
    if path.verdict != "unfinished":
        return path
    # Moves also grow on the way down from a maximum or a saddle, so only more updates can show divergence.
    moves = abs(path.velocities).max(axis=1)
    if moves[-1] > moves[:-1].max() or path.values[-1] > path.values[0]:
        return replace(path, diverges=_follow(problem, method, problem.updates + _EXTRA_UPDATES).diverges)
    return path


def _iterates(problem: DescentProblem, method: Method) -> Iterator[tuple[Floats, ...]]:
    f, start = problem.f, np.array(problem.start)
    if method == "plain":
        return algorithm.gradient_descent(f.gradient_at, start, problem.rate)
    if method == "momentum":
        return algorithm.momentum_descent(f.gradient_at, start, problem.rate, problem.momentum)
    if any(is_larger(part, _MAX_HESSIAN_PARTS) for row in f.hessian for part in row):
        raise InputError("function", "its second derivatives are too long to show; use fewer products")
    return algorithm.newton(f.gradient_at, f.hessian_at, start)


def _follow(problem: DescentProblem, method: Method, updates: int) -> Path:
    states = []
    verdict: Verdict = "unfinished"
    for p, v, g, *hessian in islice(_iterates(problem, method), updates + 1):
        value, h = problem.f.value(p), hessian[0] if hessian else np.empty((0, 0))
        sizes, too_far = np.abs(np.concatenate([[value], g, h.ravel()])), abs(p).max() >= _MAX_COORDINATE
        if not (sizes.max() < _MAX_VALUE and abs(p).max() < _MAX_COORDINATE):  # also true for NaN
            verdict = "diverged" if too_far or np.nanmax([0, *sizes]) >= _MAX_VALUE else "undefined"
            break
        states.append((p, value, g, v, h))
        # With momentum the point can still be moving where the gradient is 0.
        speed = np.linalg.norm(v) if method == "momentum" else 0
        if np.linalg.norm(g) < problem.tolerance and speed < problem.tolerance:
            verdict = "converged"
            break
        if hessian and _is_singular(h):
            verdict = "singular"
            break
    if not states:
        raise InputError("start", f"f or a derivative is undefined or too large at {point_text(p)}")
    points, values, gradients, velocities, hessians = map(np.array, zip(*states, strict=True))
    return Path(points, values, gradients, velocities, hessians, verdict, verdict == "diverged")


def _is_singular(h: Floats) -> bool:
    curvatures = abs(np.linalg.eigvalsh(h))
    return bool(curvatures.min() <= max(1e-12 * curvatures.max(), 1 / _MAX_VALUE))


def stationary_point_type(f: TypedFunction, point: Floats) -> str:
    """What the Hessian's eigenvalues say of a point where the gradient is nearly 0."""
    h, g = f.hessian_at(point), f.gradient_at(point)
    if not np.isfinite(h).all() or _is_singular(h):
        return "stationary point"
    # On a plateau, or near an inflection, the curvature tends to 0 with the gradient and decides nothing.
    nearer = f.hessian_at(point - np.linalg.solve(h, g))
    if (
        not abs(np.linalg.det(np.linalg.solve(h, np.nan_to_num(nearer).clip(-_MAX_VALUE, _MAX_VALUE))) - 1)
        < 0.1
    ):
        return "stationary point"
    curvatures = np.linalg.eigvalsh(h)
    return "local minimum" if curvatures[0] > 0 else "local maximum" if curvatures[-1] < 0 else "saddle point"


def point_text(point: Floats) -> str:
    text = ", ".join(map(show, point.tolist()))
    return f"({text})" if len(point) > 1 else text


def outcome(f: TypedFunction, path: Path) -> str:
    after, end = counted(path.updates, "update"), path.points[-1]
    at = point_text(end) if len(end) > 1 else f"{f.names[0]} = {point_text(end)}"
    where = f"{at}, where f = {show(path.values[-1])}"
    if path.verdict == "converged":
        return f"Stops after {after} at a {stationary_point_type(f, end)}: {where}."
    if path.diverges:
        return f"Diverges: f goes from {show(path.values[0])} to {show(path.values[-1])} in {after}."
    if path.verdict == "undefined":
        return f"Stops after {after}: f or a derivative cannot be computed at the next point."
    if path.verdict == "singular":
        return f"Stops after {after}: the Hessian has no inverse at {at}."
    if path.values[-1] > path.values[0]:
        return f"Ends higher than it began: f goes from {show(path.values[0])} to {show(path.values[-1])} in {after}."
    return f"Not converged after {after}, at {where}."


def path_answer(path: Path) -> dict[str, Any]:
    return {
        "point": path.points[-1],
        "value": float(path.values[-1]),
        "path": path.points,
        "values": path.values,
        "gradients": path.gradients,
        "verdict": path.verdict,
        "diverges": path.diverges,
    }
