"""Label propagation on a nearest-neighbour graph. Given labels are held at f = ±1, and the rest start at 0.

Each sweep sets every other point's f to the mean of its neighbours' f from the sweep before.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.learning.lloyd import squared_distances
from engine.numbers import Floats, Ints, counted, show
from engine.paradigms.drawn_data import FewLabels, clouds, moons
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, total

MOST_SWEEPS = 5000
_MOST_BY_HAND = 5
_MOST_TERMS = 8
_TIE = 1e-12


class LabelPropagation(FewLabels):
    kind: Literal["label_propagation"] = "label_propagation"
    neighbours: Annotated[int, Field(ge=1, le=30)] = 4
    """Two points are linked if either is among this many nearest to the other."""
    tolerance: Annotated[float, Field(ge=1e-12, le=1)] = 0.005


@dataclass(frozen=True, eq=False)
class PropagationTrace(Trace[LabelPropagation]):
    links: NDArray[np.bool_]
    scores: Floats  # (sweeps + 1, points): f at the start and after each sweep
    converged: bool

    @property
    def steps(self) -> int:
        return len(self.scores) - 1

    def opening_step(self) -> int:
        return min(1, self.steps - 1)

    def guesses(self, step: int) -> Ints:
        """Each point's class after a step, or −1 where f is 0."""
        f = self.scores[step + 1]
        return np.where(f == 0, -1, f > 0)

    def _score(self, point: int, sweep: int) -> Symbol:
        return Symbol(f"f[{point + 1}]@{sweep}", "f_{#}", self.scores.item(sweep, point), [point + 1])

    def _line(self, point: int, step: int) -> Line:
        around, new = np.flatnonzero(self.links[point]).tolist(), self._score(point, step + 1)
        summed = (
            total(self._score(other, step) for other in around)
            if len(around) <= _MOST_TERMS
            else Symbol(f"sum[{point + 1}]@{step}", r"\sum f_j", self.scores[step, around].sum())
        )
        slips = {"A point is not its own neighbour.": (summed + self._score(point, step)) / (len(around) + 1)}
        lit = [f"point{point}"]
        return Line(new.name, "f'_{#}", summed / len(around), new.value, new.labels, lit=lit, slips=slips)

    def busiest(self, step: int) -> int:
        """The unlabelled point whose f changes most."""
        return int(
            np.where(self.problem.labelled, -1, abs(self.scores[step + 1] - self.scores[step])).argmax()
        )

    def working(self, step: int) -> Working:
        free, point = np.flatnonzero(~self.problem.labelled).tolist(), self.busiest(step)
        change = abs(self.scores[step + 1, point] - self.scores[step, point])
        lines = [self._line(each, step) for each in (free if len(free) <= _MOST_BY_HAND else [point])]
        sentence = (
            f"Each unlabelled point takes its neighbours' mean. The largest change is {show(change, 3)}, "
            f"at point {point + 1}{': small enough to stop' if self.converged and step == self.steps - 1 else ''}."
        )
        return Working(f"Sweep {step + 1:,}.", sentence, lines, lit=[f"point{point}"])

    def pick(self, item: str, step: int) -> Working:
        if item not in map(str, range(len(self.links))):
            return super().pick(item, step)
        point, title = int(item), f"Sweep {step + 1:,}."
        if self.problem.labelled[point]:
            sentence = (
                f"Point {point + 1} was given its label, so its f is held at {show(self.scores[0, point])}."
            )
            return Working(title, sentence, lit=[f"point{point}"])
        line = self._line(point, step)
        return Working(title, f"Point {point + 1} takes its neighbours' mean.", [line], lit=line.lit)

    def exercise(self) -> Exercise | None:
        if (~self.problem.labelled).sum() > _MOST_BY_HAND or len(self.links) > _MOST_TERMS:
            return None
        rows = [
            [point + 1, ", ".join(map(str, np.flatnonzero(row) + 1)), int(f), "yes" if f else "no"]
            for point, (row, f) in enumerate(zip(self.links, self.scores[0], strict=True))
        ]
        sweeps = min(2, self.steps)
        text = (
            f"Do {counted(sweeps, 'sweep')} of label propagation. Labelled points keep their f. Every other point "
            "takes the mean of its neighbours' f from the sweep before."
        )
        return Exercise(text, [Given("Graph", ["point", "neighbours", "f", "labelled"], rows)], range(sweeps))

    def results(self) -> Mapping[str, Any]:
        guesses = self.guesses(self.steps - 1)
        return {
            "scores": self.scores[-1],
            "labels": guesses,
            "accuracy": self.problem.score(guesses) / int((~self.problem.labelled).sum()),
            "converged": self.converged,
        }

    def summary(self) -> str:
        guesses = self.guesses(self.steps - 1)
        undecided = f" Still undecided, at f = 0: {(guesses < 0).sum()}." if (guesses < 0).any() else ""
        ending = "Stops" if self.converged else "Still changing"
        return f"{ending} after {counted(self.steps, 'sweep')}, with {self.problem.score_text(guesses)}.{undecided}"


def nearest_links(x: Floats, count: int) -> NDArray[np.bool_]:
    """Of equally near points, the earlier is taken."""
    squares = squared_distances(x, x)
    squares = (squares / (squares.max() or 1)).round(14)  # so that rounding error breaks no tie
    np.fill_diagonal(squares, np.inf)
    links = np.zeros(squares.shape, bool)
    np.put_along_axis(
        links, squares.argsort(axis=1, kind="stable")[:, : min(count, len(x) - 1)], True, axis=1
    )
    return links | links.T


def solve(problem: LabelPropagation) -> PropagationTrace:
    problem.require_hidden_labels()
    links = nearest_links(problem.x, problem.neighbours)
    adjacency, degrees = links.astype(float), links.sum(axis=1)
    scores = [np.where(problem.labelled, 2.0 * problem.t - 1, 0.0)]
    converged = False
    while not converged and len(scores) <= MOST_SWEEPS:
        old = scores[-1]
        new = np.where(problem.labelled, old, adjacency @ old / degrees)
        new[abs(new) < _TIE * (adjacency @ abs(old)) / degrees] = (
            0  # votes that cancel, but for rounding error
        )
        scores.append(new)
        spreading = np.count_nonzero(new) > np.count_nonzero(old)
        converged = bool(abs(new - old).max() < problem.tolerance and not spreading)
    return PropagationTrace(problem, links, np.array(scores), converged)


def question(rng: np.random.Generator, difficulty: int) -> LabelPropagation:
    """The second sweep changes most of the values, and labels of both classes get through."""
    count = 4 + difficulty
    while True:
        points = rng.permutation(np.unique(rng.integers(0, 7, (count, 2)), axis=0))
        if len(points) == count:
            labels = [0, 1, *squared_distances(points[2:], points[:2]).argmin(axis=1).tolist()]
            trace = solve(LabelPropagation.checked(points=points.tolist(), labels=labels, neighbours=2))
            if trace.steps > 2 and (trace.scores[2] != trace.scores[1]).sum() > difficulty:
                return trace.problem


KIND = Kind(
    LabelPropagation,
    solve,
    [
        Preset("Two clouds", "Each label spreads one link a sweep, through its own cloud.", clouds()),
        Preset(
            "Two moons",
            "Labels follow the links round each moon, where self-training's line fails.",
            {**moons(), "neighbours": 3},
        ),
        Preset(
            "Too many links",
            "Links now jump the gap, and labels leak from one moon into the other.",
            {**moons(), "neighbours": 12},
        ),
        Preset(
            "Too few links",
            "The graph falls into islands. One with no given label never gets any.",
            {**moons(), "neighbours": 1},
        ),
    ],
    question,
)
