"""The recorded rounds of k-means and their lines of working, for the topics that cluster points.

Rounds, points and centres count from 0 here, and from 1 in the working. The lines highlight the marks
`point<i>` and `centre<j>`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from engine import progress
from engine.numbers import Floats, Ints
from engine.problem import InputError
from engine.working import Expression, Line, Operator, Symbol, total

MAX_ROUNDS = 100
_MAX_TERMS = 8  # a mean of more points is written as their sum divided by their number
_MAX_CENTRES_COMPARED = 4


@dataclass(frozen=True, eq=False)
class Clustering:
    """Round r assigns the points to `centres[r]` as `assignments[r]`, and their means are `centres[r + 1]`."""

    points: Floats
    centres: Floats  # (rounds + 1, k, d)
    assignments: Ints  # (rounds, n)

    @property
    def rounds(self) -> int:
        return len(self.assignments)

    @property
    def converged(self) -> bool:
        return not len(self.switched(self.rounds - 1))

    def switched(self, round_: int) -> Ints:
        """The points that change their cluster in this round. In the first round, all of them do."""
        before = self.assignments[round_ - 1] if round_ else -1
        return np.flatnonzero(self.assignments[round_] != before)

    def members(self, round_: int, centre: int) -> Ints:
        return np.flatnonzero(self.assignments[round_] == centre)


def record_clustering(points: Floats, start: Floats, rounds: Iterator[tuple[Ints, Floats]]) -> Clustering:
    """`rounds` is `kmeans(points, start)`."""
    centres, assignments = [start], []
    for clusters, moved in islice(rounds, MAX_ROUNDS):
        assignments.append(clusters)
        centres.append(moved)
        progress.report(len(assignments) / MAX_ROUNDS)
    return Clustering(points, np.array(centres, float), np.array(assignments))


def require_centres(field: str, centres: Floats, count: int) -> Floats:
    """Return the centres that k-means++ chose, if it found enough of them."""
    if len(centres) < count:
        raise InputError(field, f"needs {count} distinct points to start from, but there are {len(centres)}")
    return centres


def coordinates(name: str, letter: str, index: int, values: Floats, when: str = "") -> list[Symbol]:
    """A row of a table as symbols: x₃ if it has one coordinate, and otherwise x₃,₁, x₃,₂, …"""
    symbols = []
    for axis, value in enumerate(values.tolist()):
        place = f"{index + 1},{axis + 1}" if len(values) > 1 else f"{index + 1}"
        symbols.append(Symbol(f"{name}[{place}]{when}", f"{letter}_{{#}}", value, [place]))
    return symbols


def point_symbols(points: Floats, point: int) -> list[Symbol]:
    return coordinates("x", "x", point, points[point])


def centre_symbols(centres: Floats, centre: int, round_: int) -> list[Symbol]:
    """`centres` are those that the round starts with. The symbols have the names of `mean_lines`."""
    return coordinates("centre", "c", centre, centres[centre], f"@{round_}")


def squared_distance(a: list[Symbol], b: list[Symbol]) -> Expression:
    return total((p - q) ** 2 for p, q in zip(a, b, strict=True))


def assignment_lines(clustering: Clustering, round_: int, point: int) -> list[Line]:
    """One point's squared distances to its nearest centres, and then the centre that it joins."""
    centres, x = clustering.centres[round_], point_symbols(clustering.points, point)
    squares = ((clustering.points[point] - centres) ** 2).sum(axis=1)
    joined = int(clustering.assignments[round_, point])
    others = [j for j in np.argsort(squares, kind="stable").tolist() if j != joined]
    shown = tuple(sorted([joined, *others][:_MAX_CENTRES_COMPARED]))
    lines = []
    for j in shown:
        c, place = centre_symbols(centres, j, round_), f"{point + 1},{j + 1}"
        lines.append(
            Line(
                f"squared distance[{place}]@{round_}",
                "d^2_{#}",
                squared_distance(x, c),
                float(squares[j]),
                [place],
                highlight=[f"point{point}", f"centre{j}"],
                mistakes={
                    "Wrong: the differences are not squared. Right: square each difference before adding.": total(
                        abs(p - q) for p, q in zip(x, c, strict=True)
                    )
                },
            )
        )
    name, highlight = f"cluster[{point + 1}]@{round_}", [f"point{point}", f"centre{joined}"]
    choice = _nearest_of(shown)(*lines)
    return [*lines, Line(name, "k_{#}", choice, joined + 1, [point + 1], highlight=highlight)]


@cache
def _nearest_of(centres: tuple[int, ...]) -> Operator:
    def compute(*squares: Any) -> int:
        limit = min(squares) * (1 + 1e-12)  # the same rule for ties as k-means has
        return centres[int(np.argmax(np.array(squares) <= limit))] + 1

    operands = r",\, ".join(f"#{index + 1}" for index in range(len(centres)))
    return Operator(rf"\mathrm{{nearest}}\left({operands}\right)", compute)


def mean_lines(clustering: Clustering, round_: int, centre: int) -> list[Line]:
    """A line for each coordinate of the centre's next position."""
    points, members = clustering.points, clustering.members(round_, centre)
    old = centre_symbols(clustering.centres[round_], centre, round_)
    lines, highlight = [], [f"centre{centre}"]
    for axis, new in enumerate(centre_symbols(clustering.centres[round_ + 1], centre, round_ + 1)):
        mean: Expression = old[axis]
        mistakes = {}
        if len(members) > _MAX_TERMS:
            tex, labels = (r"\sum x_{i,#}", [axis + 1]) if len(old) > 1 else (r"\sum x_i", [])
            count = Symbol(f"members[{centre + 1}]@{round_}", "n_{#}", len(members), [centre + 1])
            value = float(points[members, axis].sum())
            mean = Symbol(f"sum[{new.labels[0]}]@{round_}", tex, value, labels) / count
        elif len(members):
            summed = total(point_symbols(points, i)[axis] for i in members.tolist())
            mean = summed / len(members)
            mistakes = {
                "Wrong: the old centre is in the mean. Right: the mean is over the points only.": (
                    summed + old[axis]
                )
                / (len(members) + 1)
            }
        lines.append(
            Line(new.name, "c'_{#}", mean, new.value, new.labels, highlight=highlight, mistakes=mistakes)
        )
    return lines
