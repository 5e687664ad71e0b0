"""Fixed-point iteration:  p₀ = 1/n,  pₖ = cWpₖ₋₁ + (1 − c)v.  Only the edges are visited, never a matrix."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.compiled import Kernel
from engine.graphs.rank_model import Walk
from engine.numbers import Floats, Ints
from engine.problem import InputError

UNDAMPED_ITERATIONS = 1_000
_MOST_ITERATIONS = 100_000
_MOST_VISITS = 2e9
_MOST_PLAIN_VISITS = 50_000
_MOST_KEPT_NUMBERS = 1_000_000


def iteration_bound(c: float, tolerance: float) -> int:
    """⌈log_c(ε/2)⌉ + 1 iterations are enough for any graph, if c < 1."""
    return math.ceil(math.log(max(tolerance / 2, 1e-300), c)) + 1 if c > 0 else 2


@Kernel
def _iterate(
    source: Any,
    target: Any,
    share: Floats,
    spreaders: Ints,
    c: float,
    v: Floats,
    tolerance: float,
    p: Floats,
    changes: Floats,
) -> int:
    """Fills the rows of p from p[0], reusing the last two once they run out, and counts the iterations."""
    n, row = len(v), 0
    for k in range(len(changes)):
        old = p[row]
        row = row + 1 if row + 1 < len(p) else row - 1
        new = p[row]
        stranded = 0.0
        for j in spreaders:
            stranded += old[j]
        for i in range(n):
            new[i] = stranded / n
        for arc in range(len(share)):
            new[target[arc]] += share[arc] * old[source[arc]]
        change = 0.0
        for i in range(n):
            new[i] = c * new[i] + (1 - c) * v[i]
            change += abs(new[i] - old[i])
        changes[k] = change
        if change < tolerance:
            return k + 1
    return len(changes)


@dataclass(frozen=True, eq=False)
class Run:
    """A long run on a large graph keeps its first iterates and its last two."""

    rows: Floats
    changes: Floats
    """‖pₖ − pₖ₋₁‖₁ for k = 1, 2, …"""
    converged: bool

    @property
    def iterations(self) -> int:
        return len(self.changes)

    @property
    def kept(self) -> Ints:
        """Each k for which both pₖ₋₁ and pₖ are at hand."""
        whole = self.iterations < len(self.rows)
        return np.r_[1 : self.iterations if whole else len(self.rows) - 2, self.iterations]

    def p(self, k: int) -> Floats:
        size = len(self.rows)
        return self.rows[k if k < size else size - 2 + (k - size) % 2]

    @property
    def last(self) -> Floats:
        return self.p(self.iterations)


def _kernel(walk: Walk, iterations: int) -> Any:
    visits = iterations * (len(walk.graph.transitions.share) + walk.n)
    if iterations > _MOST_ITERATIONS or visits > _MOST_VISITS:
        fits = int(min(_MOST_ITERATIONS, _MOST_VISITS * iterations / visits))
        raise InputError(
            "damping",
            f"may need {iterations:,} iterations, and the limit for this graph is {fits:,}; "
            "lower the damping or raise the tolerance",
        )
    return _iterate.plain if visits <= _MOST_PLAIN_VISITS else _iterate.compiled


def iterate(walk: Walk, tolerance: float) -> Run:
    most = iteration_bound(walk.c, tolerance) if walk.c < 1 else UNDAMPED_ITERATIONS
    kernel = _kernel(walk, most)
    p, changes = np.empty((min(most + 1, _MOST_KEPT_NUMBERS // walk.n), walk.n)), np.empty(most)
    p[0] = 1 / walk.n
    count = kernel(*walk.graph.transitions, walk.spreaders, walk.c, walk.v, tolerance, p, changes)
    # With damping the bound vouches for the result, even where rounding keeps the change above the tolerance.
    return Run(p[: count + 1], changes[:count], walk.c < 1 or bool(changes[count - 1] < tolerance))


def iterates(walk: Walk, count: int) -> Iterator[Floats]:
    """p₀ to p_count, one at a time."""
    kernel = _kernel(walk, count)
    p = np.full((2, walk.n), 1 / walk.n)
    yield p[0]
    for _ in range(count):
        p = p[::-1].copy()
        kernel(*walk.graph.transitions, walk.spreaders, walk.c, walk.v, 0.0, p, np.empty(1))
        yield p[1]
