"""k-means in steps. Each round assigns the points, and then moves one centre in each step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.data.clustering import (
    Clustering,
    assignment_lines,
    mean_lines,
    record_clustering,
    require_centres,
)
from engine.data.toy_data import clouds, ring
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Seed, require_length
from engine.trace import Exercise, Given, Trace
from engine.working import Working

from .algorithms.kmeans import kmeans, kmeans_plus_plus, means, nearest, squared_distances
from .drawn_data import DrawnData, Point

MAX_CLUSTERS = 4
_MAX_BY_HAND = 8


class KMeans(DrawnData):
    kind: Literal["kmeans_clustering"] = "kmeans_clustering"
    clusters: Annotated[int, Field(ge=1, le=MAX_CLUSTERS)] = 2
    centres: Annotated[tuple[Point, ...], Field(max_length=MAX_CLUSTERS)] = ()
    """Where to start. If left out, k-means++ picks points."""
    seed: Seed = 0
    short_question: bool = False
    """A question only assigns the points."""

    def starts(self) -> Floats:
        if self.centres:
            return np.array(self.centres)
        return require_centres("clusters", kmeans_plus_plus(self.x, self.clusters, self.seed), self.clusters)


@dataclass(frozen=True, eq=False)
class KMeansTrace(Trace[KMeans]):
    history: Clustering

    @property
    def assigning_steps(self) -> int:
        """A few points are assigned one in each step. Many points are assigned in one step."""
        return len(self.problem.x) if len(self.problem.x) <= _MAX_BY_HAND else 1

    @property
    def round_length(self) -> int:
        return self.assigning_steps + self.problem.clusters

    @property
    def steps(self) -> int:
        return self.history.rounds * self.round_length - self.history.converged * self.problem.clusters

    def strides(self) -> Mapping[str, Ints]:
        return {
            "round": np.minimum(np.arange(1, self.history.rounds + 1) * self.round_length, self.steps) - 1
        }

    def state(self, step: int) -> tuple[Floats, Ints]:
        """The centres, and each point's cluster (−1 for none yet), after a step."""
        round_, stage = divmod(step, self.round_length)
        moved = np.arange(self.problem.clusters) <= stage - self.assigning_steps
        old, new = self.history.centres[round_ : round_ + 2]
        centres = np.where(moved[:, np.newaxis], new, old)
        visited = np.arange(len(self.problem.x)) % self.assigning_steps <= stage
        before = self.history.assignments[round_ - 1] if round_ else -1
        return centres, np.where(visited, self.history.assignments[round_], before)

    def inertia(self, step: int) -> float:
        """J, the summed squared distance from each assigned point to its own centre."""
        centres, clusters = self.state(step)
        gaps = self.problem.x - centres.take(clusters, axis=0)
        return float((gaps.compress(clusters >= 0, axis=0) ** 2).sum())

    def working(self, step: int) -> Working:
        round_, stage = divmod(step, self.round_length)
        if (centre := stage - self.assigning_steps) >= 0:
            count = len(self.history.members(round_, centre))
            did = f"moves to the mean of its {counted(count, 'point')}"
            sentence = f"Centre {centre + 1} {did if count else 'has no points, so it stays'}."
            lines = mean_lines(self.history, round_, centre)
            return Working(f"Round {round_ + 1}: move.", sentence, lines, highlight=[f"centre{centre}"])
        switched = self.history.switched(round_)
        point = stage if self.assigning_steps > 1 else int(switched[0]) if len(switched) else 0
        shown, summary = self.pick(str(point), step), ""
        if self.history.converged and step == self.steps - 1:
            summary = "No point has changed cluster, so k-means stops. "
        elif self.assigning_steps == 1:
            changes = f" ({len(switched)} changed)" if round_ else ""
            summary = f"Every point is assigned to its nearest centre{changes}. "
        return replace(shown, sentence=summary + shown.sentence)

    def pick(self, item: str, step: int) -> Working:
        if (point := self.problem.point_named(item)) is None:
            return super().pick(item, step)
        round_ = step // self.round_length
        sentence = f"Point {point + 1} is nearest to centre {self.history.assignments[round_, point] + 1}."
        lines = assignment_lines(self.history, round_, point)
        return Working(f"Round {round_ + 1}: assign.", sentence, lines, highlight=[f"point{point}"])

    def exercise(self) -> Exercise | None:
        if len(self.problem.x) > _MAX_BY_HAND:
            return None
        givens = [_table("point", self.problem.x), _table("centre", self.history.centres[0])]
        text = (
            "In the first round of k-means, find d²(i, j), the squared distance from point i to centre j, and the "
            "number k of the centre that is nearest to the point (the first, if several are)."
        )
        if self.problem.short_question:
            return Exercise(text, givens, range(self.assigning_steps))
        text += " Then find c′(j, 1) and c′(j, 2), the coordinates of each new centre j."
        return Exercise(text, givens, range(self.round_length))

    def results(self) -> Mapping[str, Any]:
        return {
            "centres": self.history.centres[-1],
            "clusters": self.history.assignments[-1],
            "inertia": self.inertia(self.steps - 1),
            "converged": self.history.converged,
        }

    def summary(self) -> str:
        sizes = np.bincount(self.history.assignments[-1], minlength=self.problem.clusters)
        ending = "Converges in" if self.history.converged else "Stopped after"
        return (
            f"{ending} {counted(self.history.rounds, 'round')}, with J = {show(self.answer['inertia'])}. "
            f"Points in each cluster: {', '.join(map(str, sizes))}."
        )


def _table(noun: str, rows: Floats) -> Given:
    return Given(f"{noun.title()}s", [noun, "x₁", "x₂"], [[i, *x] for i, x in enumerate(rows.tolist(), 1)])


def solve(problem: KMeans) -> KMeansTrace:
    problem.require_points(1)
    if problem.clusters > len(problem.points):
        raise InputError("clusters", f"cannot be more than the {counted(len(problem.points), 'point')}")
    start = problem.starts()
    require_length("centres", start.tolist(), problem.clusters, "one per cluster")
    return KMeansTrace(problem, record_clustering(problem.x, start, kmeans(problem.x, start)))


def question(rng: np.random.Generator, difficulty: int) -> KMeans:
    """Whole-number points, no ties, half of them for each centre, and means in whole halves."""
    count, clusters = (3, 4, 6)[difficulty - 1], 2
    while True:
        drawn = rng.permutation(np.unique(rng.integers(-difficulty, 6, (count + clusters, 2)), axis=0))
        x, c = drawn[clusters:].astype(float), drawn[:clusters].astype(float)
        d2 = squared_distances(x, c)
        is_even_split = len(x) == count and np.diff(d2).all() and nearest(d2).sum() == count // 2
        if is_even_split and not (2 * means(x, nearest(d2), c) % 1).any():
            return KMeans.checked(points=x.tolist(), centres=c.tolist(), short_question=difficulty == 1)


_RECTANGLE = {"points": [[0, 0], [0, 2], [6, 0], [6, 2]], "labels": [0, 0, 1, 1]}

KIND = Kind(
    KMeans,
    solve,
    [
        Preset(
            "Two clusters",
            "k-means finds the two clusters without labels. The sum of squared distances J never increases.",
            {**clouds(), "centres": [[-3.5, 1.5], [-1, -2]]},
        ),
        Preset(
            "A bad start",
            "It converges to a local minimum with J = 36. Drag a starting centre sideways to get J = 4.",
            {**_RECTANGLE, "centres": [[3, -0.5], [3, 2.5]]},
        ),
        Preset(
            "A ring", "Two centres divide the plane by a straight line, so they cannot find a ring.", ring()
        ),
        Preset(
            "Too many centres",
            "Four centres give a lower J than two, but they split the real clusters. "
            "So the lowest J does not give the best k.",
            {**clouds(), "clusters": 4},
        ),
    ],
    question,
)
