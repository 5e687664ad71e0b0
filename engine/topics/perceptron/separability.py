"""Are two classes linearly separable? The proof is a separating line, or a point in both convex hulls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.data.points import TwoClasses
from engine.data.toy_data import AND, NARROW_MARGIN, OVERLAPPING_CLOUDS, SMALL_CLOUDS, XOR
from engine.kinds import Kind, Preset
from engine.numbers import show
from engine.trace import Trace
from engine.working import Line, Symbol, Working, function, sqrt, total

from .algorithms.separability import max_updates, separate
from .algorithms.simplex import Integers
from .unit_lines import bracketed, indexed, sum_line, unit_symbols, unit_text

_MIN_SHARE_OF_GAP = Fraction(9, 10)
_LARGEST_BOUND = 10**300
_MIN = function(r"\min", min, 2)


class Separability(TwoClasses):
    kind: Literal["separability"] = "separability"


@dataclass(frozen=True, eq=False)
class SeparableTrace(Trace[Separability]):
    weights: list[Fraction]  # (w, b)
    sums: Integers  # w·x for each point, multiplied by `denominator`
    denominator: int

    def z(self, index: int) -> Fraction:
        return Fraction(self.sums[index], self.denominator) + self.weights[-1]

    @cached_property
    def nearest_points(self) -> list[list[int]]:
        """The first few points of each class, the nearest to the line first."""
        order, zeros = np.argsort(self.sums, kind="stable"), int((self.problem.y == 0).sum())
        return [order[:zeros][::-1][:5].tolist(), order[zeros:][:5].tolist()]

    @cached_property
    def smallest_z(self) -> Fraction:
        return min(abs(self.z(points[0])) for points in self.nearest_points)

    @cached_property
    def farthest(self) -> int:
        return int((self.problem.whole[0].astype(object) ** 2).sum(axis=1).argmax())

    @cached_property
    def r_squared(self) -> Fraction:
        """R², the greatest squared length of (x, 1)."""
        return sum((value**2 for value in self.problem.exact_point(self.farthest)), Fraction(1))

    @cached_property
    def bound(self) -> Fraction | None:
        bound = max_updates(self.r_squared, self.weights, self.smallest_z)
        return bound if bound < _LARGEST_BOUND else None

    @property
    def margin(self) -> float:
        return float(self.smallest_z) / math.hypot(*self.weights[:-1])

    @property
    def steps(self) -> int:
        return 3 if self.bound is None else 4

    def _sum(self, label: int) -> Line:
        index, (w, b) = self.nearest_points[label][0], unit_symbols("line", self.weights)
        x = indexed("x", label, self.problem.exact_point(index))
        line = sum_line(label, w, x, b, self.z(index), [f"point{index}", f"edge{label}"])
        return Line(line.name, f"z_{label}", line.expression, line.value, highlight=line.highlight)

    def working(self, step: int) -> Working:
        if step < 2:
            extreme, side = (("highest", "negative"), ("lowest", "positive"))[step]
            sentence = (
                f"Point {self.nearest_points[step][0] + 1:,} has the {extreme} sum in its class. It is {side}, "
                f"so all of class {step} lies on the {side} side."
            )
            return Working(f"Class {step}.", sentence, [self._sum(step)])
        w, b = unit_symbols("line", self.weights)
        smallest = _MIN(-self._sum(0), self._sum(1))
        m = Line("m@gap", "m", smallest, self.smallest_z, highlight=["edge0", "edge1"])
        if step == 2:
            margin = Line("margin@gap", r"\gamma", m / sqrt(total(w_j**2 for w_j in w)), self.margin)
            return Working(
                "The margin.",
                "The margin γ is the distance from this boundary to the nearest point.",
                [m, margin],
            )
        x = indexed("x", "farthest", self.problem.exact_point(self.farthest))
        squared_length, highlight = total(x_j**2 for x_j in x) + 1, [f"point{self.farthest}"]
        r_squared = Line("R²@bound", "R^2", squared_length, self.r_squared, highlight=highlight)
        bound = Line("K@bound", "K", r_squared * total(value**2 for value in (*w, b)) / m**2, self.bound)
        sentence = (
            "From zero weights, a perceptron makes at most K updates, for any learning rate and any order."
        )
        return Working("The convergence theorem.", sentence, [r_squared, bound])

    def results(self) -> Mapping[str, Any]:
        *weights, bias = map(float, self.weights)
        return {
            "separable": True,
            "weights": weights,
            "bias": bias,
            "margin": lambda: self.margin,
            "most_updates": lambda: None if self.bound is None else math.floor(self.bound),
        }

    def summary(self) -> str:
        return f"Linearly separable: {unit_text(self.weights)} separates the classes, with margin {show(self.margin)}."


@dataclass(frozen=True, eq=False)
class OverlapTrace(Trace[Separability]):
    mix: dict[int, Fraction]
    """The share λ of each point in the proof. The shares sum to 1 in each class."""

    def shares(self, label: int) -> dict[int, Fraction]:
        return {index: share for index, share in self.mix.items() if self.problem.labels[index] == label}

    def mixture(self, label: int) -> list[Fraction]:
        shares = self.shares(label)
        return (list(shares.values()) @ np.array([self.problem.exact_point(i) for i in shares])).tolist()

    @property
    def steps(self) -> int:
        return 3

    def _coordinates(self, label: int) -> list[Line]:
        letter, shares = "qp"[label], self.shares(label)
        highlight = ["shared", *(f"point{index}" for index in shares)]
        lines = []
        for j, value in enumerate(self.mixture(label), 1):
            mean = total(
                Symbol(f"share@{i}", r"\lambda_{#}", share, [i + 1])
                * Symbol(f"x{j}@{i}", "x_{#}", self.problem.exact_point(i)[j - 1], [f"{i + 1},{j}"])
                for i, share in shares.items()
            )
            lines.append(Line(f"{letter}{j}@mix", f"{letter}_{{{j}}}", mean, value, highlight=highlight))
        return lines

    def working(self, step: int) -> Working:
        if step < 2:
            sentence = (
                f"{'qp'[step]} is a weighted mean of points of class {step}. A perceptron that outputs "
                f"{step} for all of them also outputs {step} for {'qp'[step]}."
            )
            lines = self._coordinates(step)
            return Working(f"The convex hull of class {step}.", sentence, lines, highlight=[f"mix{step}"])
        pairs = zip(self._coordinates(1), self._coordinates(0), strict=True)
        gap = sum(abs(p - q) for p, q in zip(self.mixture(1), self.mixture(0), strict=True))
        distance = Line("d@mix", "d", total(abs(p - q) for p, q in pairs), gap, highlight=["shared"])
        sentence = "p and q are the same point, and a perceptron cannot give both outputs for one point."
        return Working("The contradiction.", sentence, [distance])

    def results(self) -> Mapping[str, Any]:
        return {
            "separable": False,
            "shared_point": [float(value) for value in self.mixture(0)],
            "mix": [[index, float(share)] for index, share in self.mix.items()],
        }

    def summary(self) -> str:
        point = bracketed(self.answer["shared_point"])
        return f"Not linearly separable: {point} lies in the convex hull of both classes."


def _rounded(value: Fraction, digits: int) -> Fraction:
    return Fraction(Context(digits).divide(value.numerator, value.denominator))


def _gap(problem: Separability, w: list[Fraction]) -> tuple[Fraction, Fraction, Integers, int]:
    """The width and the middle of the gap in w·x between the classes, then each w·x and its denominator."""
    (x, x_unit), w_unit = problem.whole, math.lcm(*(w_j.denominator for w_j in w))
    sums, unit = x @ np.array([int(w_j * w_unit) for w_j in w], object), x_unit * w_unit
    low, high = Fraction(sums[problem.y == 0].max(), unit), Fraction(sums[problem.y == 1].min(), unit)
    return high - low, (high + low) / 2, sums, unit


def _rounded_line(problem: Separability, weights: Sequence[Fraction]) -> SeparableTrace:
    """The line through the middle of the gap, rounded to the fewest digits that keep most of the gap."""
    largest = max(map(abs, weights))
    weights = [weight / largest for weight in weights]
    min_width, digits = _MIN_SHARE_OF_GAP * _gap(problem, weights)[0], 1
    while True:
        w = [_rounded(weight, digits) for weight in weights]
        width, middle, sums, denominator = _gap(problem, w)
        if width >= min_width:
            break
        digits += 1 + digits // 3
    digits = 1
    while abs(_rounded(middle, digits) - middle) > (1 - _MIN_SHARE_OF_GAP) * width / 4:
        digits += 1
    return SeparableTrace(problem, [*w, -_rounded(middle, digits)], sums, denominator)


def solve(problem: Separability) -> SeparableTrace | OverlapTrace:
    problem.require_both_classes()
    weights, shares = separate(problem.whole[0], problem.y)
    return _rounded_line(problem, weights) if weights else OverlapTrace(problem, shares)


KIND = Kind(
    Separability,
    solve,
    [
        Preset(
            "Two clouds",
            "The convex hulls do not overlap. Drag a point until they do, and the classes are no longer separable.",
            SMALL_CLOUDS,
        ),
        Preset("XOR", "Each convex hull is a diagonal of the square, and they cross in the middle.", XOR),
        Preset("AND", "A straight line separates one corner from the other three.", AND),
        Preset(
            "Narrow margin",
            "The gap is narrow, so the bound on the updates is over a thousand.",
            NARROW_MARGIN,
        ),
        Preset(
            "Overlapping clouds",
            "Four points at most are enough to prove that the convex hulls overlap.",
            OVERLAPPING_CLOUDS,
        ),
        Preset(
            "Just touching",
            "One point is exactly on the edge of the other convex hull, so the classes are not linearly separable.",
            {
                "points": [[0.1, 0.7], [0.7, 0.1], [0.1, 0.1], [0.3, 0.5], [0.8, 0.6], [0.5, 0.9]],
                "labels": [0, 0, 0, 1, 1, 1],
            },
        ),
    ],
)
