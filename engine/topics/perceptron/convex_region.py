"""A convex region: a perceptron for each edge, and an AND of them all. Each step is one unit."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import counted, exact
from engine.problem import InputError, Number, Problem
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, total

from .algorithms.separability import convex_hull
from .algorithms.threshold_networks import ForwardPass, Vector, and_network, edge_unit
from .unit_lines import THRESHOLDS, AtZero, bracketed, indexed, sum_line, unit_symbols

MAX_CORNERS = 10


class ConvexRegion(Problem):
    kind: Literal["convex_region"] = "convex_region"
    corners: Annotated[tuple[tuple[Number, Number], ...], Field(max_length=MAX_CORNERS)]
    """In any order; the region is their convex hull."""
    point: tuple[Number, Number] = (0.0, 0.0)
    """The input to test."""
    at_zero: AtZero = "fires"
    short_question: bool = False
    """Its practice question covers only the first edge."""


@dataclass(frozen=True, eq=False)
class RegionTrace(Trace[ConvexRegion]):
    edges: list[tuple[Vector, Vector]]  # (p, q), anticlockwise, so that the inside is on the left
    units: list[Vector]
    result: ForwardPass

    @property
    def steps(self) -> int:
        return len(self.units) + 1

    @property
    def bias(self) -> Fraction:
        return Fraction(1, 2) - len(self.units)

    def unused_corners(self) -> list[int]:
        hull = {p for p, _ in self.edges}
        return [i for i, corner in enumerate(self.problem.corners) if tuple(map(exact, corner)) not in hull]

    def working(self, step: int) -> Working:
        threshold, result = THRESHOLDS["binary", self.problem.at_zero], self.result
        if step == len(self.units):
            outputs = [Symbol(f"h@{k}", f"h_{{{k + 1}}}", h) for k, h in enumerate(result.h)]
            z = Line("z@output", "z", total(outputs) + Symbol("c", "c", self.bias), result.z)
            y = Line("y@output", "y", threshold(z), result.output, highlight=["output", "probe"])
            sentence = f"Its bias c = ½ − {step} makes it fire only if all {step} hidden neurons fire."
            return Working("The AND neuron.", f"{sentence} Here that is true for {sum(result.h)}.", [z, y])
        (p, q), highlight = self.edges[step], [f"unit{step}"]
        (p1, p2), (q1, q2) = indexed("p", step, p), indexed("q", step, q)
        along = "Wrong: w points along the edge. Right: w is at a right angle to the edge."
        (w1, w2), b = unit_symbols(step, self.units[step])
        w1 = Line(w1.name, w1.tex, p2 - q2, w1.value, highlight=highlight, mistakes={along: q1 - p1})
        w2 = Line(w2.name, w2.tex, q1 - p1, w2.value, highlight=highlight, mistakes={along: q2 - p2})
        b = Line(b.name, b.tex, -(w1 * p1 + w2 * p2), b.value, highlight=highlight)
        x = indexed("x", "point", [*map(exact, self.problem.point)])
        z = sum_line(step, [w1, w2], x, b, result.hidden_sums[step], ["probe"])
        h = Line(f"h@{step}", f"h_{{{step + 1}}}", threshold(z), result.h[step], highlight=highlight)
        where = "on the line" if z.value == 0 else "on the inner side" if h.value else "on the outer side"
        sentence = (
            f"Its decision boundary is the edge from p = {bracketed(p)} to q = {bracketed(q)}. "
            f"The point x is {where}, so it {'fires' if h.value else 'does not fire'}."
        )
        return Working(f"Neuron {step + 1}.", sentence, [w1, w2, b, z, h])

    def exercise(self) -> Exercise | None:
        if len(self.units) > 5:
            return None
        text = (
            "Give each edge from p to q a perceptron with w = (p₂ − q₂, q₁ − p₁) and the bias b that puts its line "
            f"through p. Combine them by an AND neuron with weights 1 and bias c = ½ − {len(self.units)}, and find the "
            f"output for x = {bracketed(self.problem.point)}. Each neuron's weighted sum is z, and its output, "
            "h or y, is 0 or 1."
        )
        if self.problem.short_question:
            p, q = map(bracketed, self.edges[0])
            text = (
                f"An edge of a polygon runs from p = {p} to q = {q}. Its perceptron has w = (p₂ − q₂, q₁ − p₁), and "
                "its line passes through p. Find w and the bias b. Then find the weighted sum z and the output h, "
                f"0 or 1, for x = {bracketed(self.problem.point)}."
            )
            return Exercise(text, [], [0])
        rows = [[k + 1, *p, *q] for k, (p, q) in enumerate(self.edges)]
        return Exercise(text, [Given("Edges", ["neuron", "p₁", "p₂", "q₁", "q₂"], rows)], range(self.steps))

    def results(self) -> Mapping[str, Any]:
        units = np.array(self.units, float).tolist()
        return {"units": units, "hidden": self.result.h, "inside": bool(self.result.output)}

    def summary(self) -> str:
        where, unused = "inside" if self.result.output else "outside", len(self.unused_corners())
        note = (
            f" The region is the convex hull, which leaves {counted(unused, 'corner')} unused."
            if unused
            else ""
        )
        return f"{len(self.units)} perceptrons and an AND neuron find that x is {where} the region.{note}"


def solve(problem: ConvexRegion) -> RegionTrace:
    hull = convex_hull(tuple(map(exact, corner)) for corner in problem.corners)
    if len(hull) < 3:
        raise InputError("corners", "a region needs three that are not in one line")
    edges: list[tuple[Vector, Vector]] = list(pairwise([*hull, hull[0]]))
    units = [edge_unit(p, q) for p, q in edges]
    result = and_network(units, [*map(exact, problem.point)], problem.at_zero == "fires")
    return RegionTrace(problem, edges, units, result)


def question(rng: np.random.Generator, difficulty: int) -> ConvexRegion:
    count = max(3, 1 + difficulty)
    while True:
        corners = convex_hull(map(tuple, rng.integers(-3, 4, (count, 2)).tolist()))
        if len(corners) == count:
            point = rng.choice([-1, 1, 2], 2).tolist()
            return ConvexRegion(corners=tuple(corners), point=point, short_question=difficulty == 1)


_TRIANGLE = [[-3, -2], [3, -1], [0, 3]]

KIND = Kind(
    ConvexRegion,
    solve,
    [
        Preset(
            "Pentagon",
            "Each perceptron fires on one side of its edge. All of them fire only inside the region.",
            {"corners": [[-3, -1], [1, -3], [4, 0], [2, 3], [-2, 2]], "point": [1, 1]},
        ),
        Preset(
            "Just outside a triangle",
            "Two of the three perceptrons fire, but the AND neuron needs all three.",
            {"corners": _TRIANGLE, "point": [2, 1.5]},
        ),
        Preset(
            "On an edge",
            "One sum is exactly 0, so the convention at the threshold decides.",
            {"corners": _TRIANGLE, "point": [1.5, 1]},
        ),
        Preset(
            "A shape that is not convex",
            "x is outside the shape, but the network says inside. This shape needs another layer: an OR of "
            "convex parts.",
            {"corners": [[-3, -3], [0, 0], [3, -3], [0, 3]], "point": [0, -2]},
        ),
    ],
    question,
)
