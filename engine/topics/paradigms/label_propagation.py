"""Label propagation: the problem, its working and its examples. Each step is one sweep."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.data.toy_data import clouds, moons
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.trace import Exercise, Given, Trace
from engine.working import Line, Symbol, Working, total

from .algorithms.kmeans import squared_distances
from .algorithms.label_propagation import nearest_by_tree, nearest_neighbours, propagate
from .drawn_data import FewLabels

MAX_SWEEPS = 5000
MAX_LINKED = 20_000
_MAX_WITHOUT_TREE = 2_000  # comparing all pairs of these is quicker than loading scipy
_MAX_STORED_SCORES = 10_000_000
_MAX_ADDITIONS = 200_000_000
_MAX_BY_HAND = 5
_MAX_TERMS = 8


class LabelPropagation(FewLabels):
    kind: Literal["label_propagation"] = "label_propagation"
    neighbours: Annotated[int, Field(ge=1, le=30)] = 4
    """Two points are linked if either is among this many nearest to the other."""
    tolerance: Annotated[float, Field(ge=1e-12, le=1)] = 0.005


@dataclass(frozen=True, eq=False)
class PropagationTrace(Trace[LabelPropagation]):
    links: Ints  # (2, links): each link from both of its ends, in order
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

    def neighbours(self, point: int) -> Ints:
        return self.links[1, self.links[0] == point]

    def _score(self, point: int, sweep: int) -> Symbol:
        return Symbol(f"f[{point + 1}]@{sweep}", "f_{#}", self.scores.item(sweep, point), [point + 1])

    def _line(self, point: int, step: int) -> Line:
        neighbours, new = self.neighbours(point).tolist(), self._score(point, step + 1)
        summed = (
            total(self._score(other, step) for other in neighbours)
            if len(neighbours) <= _MAX_TERMS
            else Symbol(f"sum[{point + 1}]@{step}", r"\sum f_j", self.scores[step, neighbours].sum())
        )
        mean, tex, highlight = summed / len(neighbours), r"f^{\text{new}}_{#}", [f"point{point}"]
        with_itself = (summed + self._score(point, step)) / (len(neighbours) + 1)
        mistakes = {
            "Wrong: the point's own score is in the mean. Right: the mean is over its neighbours only.": with_itself
        }
        return Line(new.name, tex, mean, new.value, new.labels, highlight=highlight, mistakes=mistakes)

    def working(self, step: int) -> Working:
        unlabelled = np.flatnonzero(~self.problem.labelled)
        changes = abs(self.scores[step + 1] - self.scores[step])[unlabelled]
        point, change = int(unlabelled[changes.argmax()]), changes.max()
        shown = unlabelled.tolist() if len(unlabelled) <= _MAX_BY_HAND else [point]
        lines = [self._line(i, step) for i in shown]
        sentence = (
            f"Each unlabelled point gets the mean score f of its neighbours. The largest change is {show(change, 3)}, "
            f"at point {point + 1}{': small enough to stop' if self.converged and step == self.steps - 1 else ''}."
        )
        return Working(f"Iteration {step + 1:,}.", sentence, lines, highlight=[f"point{point}"])

    def pick(self, item: str, step: int) -> Working:
        if (point := self.problem.point_named(item)) is None:
            return super().pick(item, step)
        if self.problem.labelled[point]:
            lines, verb = [], f"was given its label, so its f is fixed at {show(self.scores[0, point])}"
        else:
            lines, verb = [self._line(point, step)], "gets the mean score f of its neighbours"
        sentence = f"Point {point + 1} {verb}."
        return Working(f"Iteration {step + 1:,}.", sentence, lines, highlight=[f"point{point}"])

    def exercise(self) -> Exercise | None:
        if self.problem.unlabelled_count > _MAX_BY_HAND or len(self.problem.points) > _MAX_TERMS:
            return None
        rows = [
            [point + 1, ", ".join(map(str, self.neighbours(point) + 1)), int(f), "yes" if f else "no"]
            for point, f in enumerate(self.scores[0])
        ]
        sweeps = min(2, self.steps)
        text = (
            f"Do {counted(sweeps, 'iteration')} of label propagation. A point’s score f is +1 or −1 if it is labelled, "
            "and never changes. Every other point starts at 0, and takes the mean of its neighbours' f from "
            "the iteration before."
        )
        return Exercise(text, [Given("Graph", ["point", "neighbours", "f", "labelled"], rows)], range(sweeps))

    def results(self) -> Mapping[str, Any]:
        guesses = self.guesses(self.steps - 1)
        return {
            "scores": self.scores[-1],
            "labels": guesses,
            "accuracy": self.problem.score(guesses) / self.problem.unlabelled_count,
            "converged": self.converged,
        }

    def summary(self) -> str:
        guesses = self.guesses(self.steps - 1)
        undecided = f" Points with no label (f = 0): {(guesses < 0).sum()}." if (guesses < 0).any() else ""
        ending = "Stops" if self.converged else "Not converged"
        return f"{ending} after {counted(self.steps, 'iteration')}, with {self.problem.score_text(guesses)}.{undecided}"


def nearest_links(x: Floats, k: int) -> Ints:
    """Each link in both directions, in order."""
    n, k = len(x), min(k, len(x) - 1)
    neighbours, left = (
        nearest_by_tree(x, k) if n > _MAX_WITHOUT_TREE else (np.zeros((n, k), int), np.arange(n))
    )
    for done, near in enumerate(nearest_neighbours(x, k, left.tolist())):
        progress.report(done / len(left))
        neighbours[left[done]] = near
    i = np.arange(n)[:, np.newaxis]
    codes = np.sort(np.r_[i * n + neighbours, neighbours * n + i], axis=None)
    return np.array(np.divmod(codes[np.diff(codes, prepend=-1) > 0], n))


def solve(problem: LabelPropagation) -> PropagationTrace:
    problem.require_hidden_labels()
    problem.require_at_most(MAX_LINKED, "label propagation")
    with progress.part(0, 2):
        links = nearest_links(problem.x, problem.neighbours)
    max_sweeps = min(MAX_SWEEPS, _MAX_STORED_SCORES // len(problem.x), _MAX_ADDITIONS // len(links[0]))
    scores = [np.where(problem.labelled, 2.0 * problem.y - 1, 0.0)]
    for f, converged in propagate(links, scores[0], problem.labelled, problem.tolerance):
        scores.append(f)
        if converged or len(scores) > max_sweeps:
            break
        progress.report((1 + len(scores) / max_sweeps) / 2)
    return PropagationTrace(problem, links, np.array(scores), converged)


def question(rng: np.random.Generator, difficulty: int) -> LabelPropagation:
    """A small graph in which the second sweep changes most of the values."""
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
        Preset(
            "Two clusters", "In each iteration, a label spreads along one more link of its cluster.", clouds()
        ),
        Preset(
            "Two moons",
            "Labels follow the links along each curved cluster, which a straight decision boundary cannot do.",
            {**moons(), "neighbours": 3},
        ),
        Preset(
            "Too many links",
            "Some links now join the two classes, so labels spread into the wrong class.",
            {**moons(), "neighbours": 12},
        ),
        Preset(
            "Too few links",
            "The graph is not connected. A component with no labelled point never gets a label.",
            {**moons(), "neighbours": 1},
        ),
    ],
    question,
)
