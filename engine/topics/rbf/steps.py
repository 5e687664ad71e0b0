"""The two-step procedure as a trace: k-means, the widths, Φ row by row, the weights and the outputs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import ge
from typing import Any, Literal, TypeVar

import numpy as np

from engine.data.clustering import Clustering
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Exercise, Given, Trace
from engine.working import Working

from . import lines
from .network import RbfProblem, TrainedRbf

D = TypeVar("D", bound=RbfProblem)
Stage = Literal["assign", "move", "widths", "row", "gram", "moments", "weights", "output"]
_MAX_ROW_STEPS = 12
_MAX_BY_HAND = 8


@dataclass(frozen=True, eq=False)
class TwoStepTrace(Trace[D]):
    fit: TrainedRbf

    @cached_property
    def plan(self) -> list[tuple[Stage, int]]:
        """Each step's stage, and its round, first centre or point."""
        fit = self.fit
        plan: list[tuple[Stage, int]] = []
        for round_ in range(fit.clustering.rounds if fit.clustering else 0):
            plan.append(("assign", round_))
            if round_ < lines.moves(fit):
                plan.append(("move", round_))
        plan += [("widths", j) for j in range(0, fit.units, lines.MAX_SHOWN)]
        plan += [("row", i) for i in range(min(len(fit.x), _MAX_ROW_STEPS))]
        if len(fit.w) <= lines.MAX_UNKNOWNS:
            plan += [("gram", 0), ("moments", 0)]
        # When no point is off, a large target shows the sum better than one that cancels to 0.
        worst = abs(fit.y_hat - fit.y if fit.cost else fit.y).argmax()
        return [*plan, ("weights", 0), ("output", int(worst))]

    @property
    def steps(self) -> int:
        return len(self.plan)

    def opening_step(self) -> int:
        """Without k-means the first steps only set the widths, so Φ is filled in."""
        return 0 if self.fit.clustering else self.step_of("row", len(self.fit.x))

    def step_of(self, stage: Stage, index: int = 0) -> int:
        """The step at which a centre's width, a point's row or the weights become known."""
        return max(step for step, (name, first) in enumerate(self.plan) if name == stage and first <= index)

    def centres_at(self, steps: Ints) -> Floats:
        clustering = self.fit.clustering
        history = clustering.centres if clustering else self.fit.centres[np.newaxis]
        return history[np.minimum((steps + 1) // 2, lines.moves(self.fit))]

    def assignments_at(self, steps: Ints) -> Ints | None:
        clustering = self.fit.clustering
        return clustering.assignments[np.minimum(steps // 2, clustering.rounds - 1)] if clustering else None

    def strides(self) -> Mapping[str, Ints]:
        ends = [self.step_of("widths") - 1, self.step_of("row") - 1, self.step_of("row", len(self.fit.x))]
        return {"stage": np.array([step for step in (*ends, self.steps - 2, self.steps - 1) if step >= 0])}

    def working(self, step: int) -> Working:
        (stage, index), fit = self.plan[step], self.fit
        if fit.clustering and stage == "assign":
            return _assigning(fit.clustering, index)
        if fit.clustering and stage == "move":
            return _moving(fit.clustering, index)
        if stage == "widths":
            units = range(fit.units)[index : index + lines.MAX_SHOWN]
            sentence = "Each width is λ times the distance to the nearest other centre."
            if self.problem.widths == "shared":
                sentence = "Every basis function has the same width σ."
            return Working("Widths.", sentence, [lines.width_line(self.problem, fit, j) for j in units])
        if stage == "row":
            rest = len(fit.x) > index + 1 == _MAX_ROW_STEPS
            return self._row(index, " The remaining rows are filled in the same way." if rest else "")
        if stage == "gram":
            sentence = (
                "The best weights solve Gw = h. Each entry of G is the dot product of two columns of Φ."
            )
            return Working("Normal equations, left side.", sentence, lines.normal_lines(fit)[:1])
        if stage == "moments":
            sentence = "Each entry of h is the dot product of a column of Φ with the targets."
            return Working("Normal equations, right side.", sentence, lines.normal_lines(fit)[1:])
        if stage == "weights":
            sentence = "The pseudo-inverse Φ⁺ = (ΦᵀΦ)⁻¹Φᵀ gives the weights with the minimum cost directly."
            if fit.rank < len(fit.w):
                sentence = (
                    "ΦᵀΦ has no usable inverse. Of the weights that fit equally well, Φ⁺ gives the smallest."
                )
            shown = lines.weight_lines(fit)
            last = " The last entry is the bias." if fit.has_bias and np.ndim(shown[0].value) else ""
            if not np.ndim(shown[0].value) and len(shown) < fit.units:
                last = " These are the largest weights; the table has all of them."
            return Working("Weights.", sentence + last, shown, highlight=["weights"])
        off = f"Point {index + 1} has the largest error." if fit.cost else "It equals every target."
        sentence = (
            f"The output is the sum of the weighted basis functions{' and the bias' * fit.has_bias}. {off}"
        )
        total = lines.cost_line("E", "E", fit.y_hat - fit.y, fit.cost)
        return Working("Outputs.", sentence, [*lines.output_lines(fit, index), total])

    def _row(self, i: int, more: str = "") -> Working:
        units = self.fit.units
        sentence = (
            f"Each basis function depends on the distance of point {i + 1} from its centre: it is 1 at the "
            "centre, and near 0 far away."
        )
        if units > lines.MAX_SHOWN:
            sentence += f" These are the {lines.MAX_SHOWN} largest."
        shown = [lines.phi_line(self.fit, i, j) for j in lines.largest(self.fit.phi[i, :units])]
        return Working(f"Row {i + 1} of Φ.", sentence + more, shown)

    def pick(self, item: str, step: int) -> Working:
        """`point:i`, `centre:j` or `phi:i:j`, with the values that are known at this step."""
        fit, (what, *texts) = self.fit, item.split(":")
        sizes = {"point": [len(fit.x)], "centre": [fit.units], "phi": [len(fit.x), fit.units]}
        places = [int(text) if text.isdecimal() and len(text) < 9 else -1 for text in texts]
        limits = sizes.get(what, [])
        if what not in sizes or len(places) != len(limits) or min(places) < 0 or any(map(ge, places, limits)):
            raise InputError("pick", "there is no such point or centre")
        (stage, round_), first, solved = self.plan[step], places[0], step >= self.step_of("weights")
        clustering = fit.clustering if stage in ("assign", "move") else None
        if what == "centre":
            title = f"Centre {first + 1}."
            if clustering:
                sentence = f"In round {round_ + 1} it has {counted(len(clustering.members(round_, first)), 'point')}."
                return Working(title, sentence, lines.mean_lines(clustering, round_, first))
            weight = [lines.weight_line(fit, first)] if solved else []
            width = lines.width_line(self.problem, fit, first)
            return Working(title, "These numbers define its basis function.", [width, *weight])
        title = f"Point {first + 1}."
        if clustering:
            return Working(
                title,
                "It is assigned to the nearest centre.",
                lines.assignment_lines(clustering, round_, first),
            )
        if what == "phi":
            return Working(title, f"Its entry in column {places[1] + 1}.", [lines.phi_line(fit, *places)])
        if solved:
            return Working(title, "Its output and error.", lines.output_lines(fit, first))
        return self._row(first)

    def exercise(self) -> Exercise | None:
        fit, problem = self.fit, self.problem
        if len(fit.x) > _MAX_BY_HAND or fit.units > lines.MAX_SHOWN:
            return None
        task = f"Each width σ is λ = {show(problem.spread)} times the distance to the nearest other centre. "
        task += "Find the widths, and then"
        if problem.widths == "shared":
            task = f"Every width is σ = {show(problem.sigma)}. Find"
        text = (
            "A radial basis function (RBF) network has Gaussian basis functions exp(−r²/(2σ²)), where r is "
            f"the distance to the centre. {task} the entries of the design matrix Φ, which has a row for "
            "each point and a column for each centre."
        )
        givens = [_listed("Centres", "centre", "t", fit.centres), _listed("Points", "point", "x", fit.x)]
        return Exercise(text, givens, range(self.step_of("widths"), self.step_of("row", len(fit.x)) + 1))

    def results(self) -> Mapping[str, Any]:
        fit = self.fit
        return {
            "centres": fit.centres if fit.centres.shape[1] > 1 else fit.centres[:, 0],
            "widths": fit.sigmas,
            "phi": fit.phi[:, : fit.units],
            "weights": fit.w[: fit.units],
            "bias": fit.b,
            "outputs": fit.y_hat,
            "cost": fit.cost,
            "rank": fit.rank,
        }

    def summary(self) -> str:
        fit = self.fit
        centres = counted(fit.units, "centre")
        placed = f"{counted(fit.clustering.rounds, 'round')} of k-means" if fit.clustering else "hand"
        return f"With {centres} placed by {placed}, the minimum cost is E = {show(round(fit.cost, 20))}."


def _listed(title: str, noun: str, letter: str, rows: Floats) -> Given:
    axes = [letter] if rows.shape[1] == 1 else ["first coordinate", "second coordinate"]
    return Given(title, [noun, *axes], [[index + 1, *row] for index, row in enumerate(rows.tolist())])


def _assigning(clustering: Clustering, round_: int) -> Working:
    switched = clustering.switched(round_)
    point = int(switched[0]) if len(switched) else 0
    if not round_:
        sentence = (
            "Each point is assigned to its nearest centre, like point 1 here. The targets are not used."
        )
    elif len(switched):
        points = counted(len(switched), "point")
        sentence = (
            f"The centres have moved, so the nearest centre changes for {points}. This is point {point + 1}."
        )
    else:
        sentence = "No point changes its centre, so k-means has converged."
    worked = lines.assignment_lines(clustering, round_, point)
    if (shown := len(worked) - 1) < clustering.centres.shape[1]:
        sentence += f" Only its {shown} nearest are shown."
    return Working(f"k-means round {round_ + 1}, assign.", sentence, worked)


def _moving(clustering: Clustering, round_: int) -> Working:
    shifts = np.linalg.norm(clustering.centres[round_ + 1] - clustering.centres[round_], axis=1)
    shown = np.sort(np.argsort(-shifts, kind="stable")[: 2 // clustering.points.shape[1]])
    sentence = "Each centre moves to the mean of its points."
    if len(np.unique(clustering.assignments[round_])) < len(shifts):
        sentence += " A centre without points does not move."
    if len(shown) < len(shifts):
        sentence += " The working shows the largest move; click a t in the table to see another."
    worked = [line for j in shown.tolist() for line in lines.mean_lines(clustering, round_, j)]
    return Working(f"k-means round {round_ + 1}, move.", sentence, worked)
