"""The W, c and v of one problem, and the iteration on them within the limits of work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.graphs.graph import MAX_SMALL_NODES, Graph
from engine.graphs.history import History, record
from engine.numbers import Floats, Ints
from engine.problem import InputError

from .algorithm import google_matrix, iterate, iteration_bound, transition_matrix

UNDAMPED_ITERATIONS = 1_000
_MAX_ITERATIONS = 100_000
_MAX_VISITS = 2_000_000_000
_MAX_STORED_NUMBERS = 1_000_000


class SparseTransitionMatrix:
    """W for a large graph. The dangling nodes share the column u, which is stored once, or link to themselves."""

    def __init__(self, graph: Graph, u: Floats | None) -> None:
        self.links, self.dangling, self.u = graph.adjacency.T, graph.dangling, u
        self.links.data = self.links.data / graph.out_weight.take(self.links.col)

    def __matmul__(self, p: Floats) -> Floats:
        product: Any = self.links @ p
        if self.u is None:
            product[self.dangling] += p[self.dangling]
        elif len(self.dangling):
            product += p[self.dangling].sum() * self.u
        return product


@dataclass(frozen=True, eq=False)
class MarkovChain:
    graph: Graph
    c: float
    v: Floats
    uniform: bool
    """Whether v is 1/n for every node."""
    dangling: str
    """Where the rank of a node with no links out goes: "teleport", "spread", "self" or "leak"."""
    total: int = 1
    """What the ranks add up to: 1 or n."""

    @property
    def n(self) -> int:
        return len(self.v)

    @property
    def spreading_nodes(self) -> Ints:
        """The dangling nodes, or none if their rank is kept or lost."""
        return self.graph.dangling[:0] if self.dangling in ("self", "leak") else self.graph.dangling

    def keeps_rank(self, node: int) -> bool:
        return self.dangling == "self" and not self.graph.out_weight[node]

    @property
    def spreads_by_v(self) -> bool:
        """Whether a node's share of the dangling rank is v(i), and that is not simply 1/n."""
        return self.dangling == "teleport" and not self.uniform

    @property
    def leaks(self) -> bool:
        return self.dangling == "leak" and len(self.graph.dangling) > 0

    @cached_property
    def u(self) -> Floats:
        """Each node's share of the dangling rank that is spread."""
        return self.v if self.spreads_by_v else np.full(self.n, bool(len(self.spreading_nodes)) / self.n)

    def _dangling_column(self, size: int) -> Floats | None:
        return None if self.dangling == "self" else self.u[:size]

    def dense_w(self, size: int) -> Floats:
        """The first `size` rows and columns of W."""
        return transition_matrix(
            self.graph.dense(size), self.graph.out_weight[:size], self._dangling_column(size)
        )

    def sparse_w(self) -> SparseTransitionMatrix:
        return SparseTransitionMatrix(self.graph, self._dangling_column(self.n))

    def dense_g(self, size: int) -> Floats:
        return google_matrix(self.dense_w(size), self.c, self.v[:size])

    def iterates(self) -> Iterator[Floats]:
        W: Any = self.dense_w(self.n) if self.n <= MAX_SMALL_NODES else self.sparse_w()
        return iterate(W, self.c, self.v, self.total)

    @property
    def _iteration_limit(self) -> int:
        return min(_MAX_ITERATIONS, _MAX_VISITS // (self.graph.link_count + self.n))

    def repeat(self, iterations: int, tolerance: float) -> History:
        if iterations > self._iteration_limit:
            raise InputError("iterations", f"the limit for this graph is {self._iteration_limit:,}")
        history = record(self.iterates(), iterations, _MAX_STORED_NUMBERS, lambda _: 0)
        return replace(history, converged=bool(history.changes[-1] < tolerance))

    def converge(self, tolerance: float) -> History:
        """Refuses at once if that could take too long."""
        needed = iteration_bound(self.c, tolerance / self.total) if self.c < 1 else UNDAMPED_ITERATIONS
        if needed > (limit := self._iteration_limit):
            raise InputError(
                "damping",
                f"may need {needed:,} iterations, and the limit for this graph is {limit:,}; "
                "lower the damping factor or raise the tolerance",
            )
        history = record(self.iterates(), needed, _MAX_STORED_NUMBERS, lambda _: tolerance)
        # With c < 1 the bound guarantees the result, even where rounding keeps the change above the tolerance.
        return replace(history, converged=True) if self.c < 1 else history
