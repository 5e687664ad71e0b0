"""The fields that the Jaccard and SimRank problems share."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from engine.graphs.graph import MAX_DENSE_NODES, Graph, GraphProblem, Name
from engine.graphs.short_names import short
from engine.numbers import Floats
from engine.problem import InputError
from engine.working import Symbol

from .algorithm import iteration_bound
from .neighbours import InNeighbours

_MAX_ITERATIONS = 2_000
_FULL_ACCURACY = 1e-9
_MAX_NODES_AT_FULL_ACCURACY = 300


def require_dense(graph: Graph, what: str, instead: str) -> None:
    if graph.n > MAX_DENSE_NODES:
        raise InputError(
            "graph", f"has {graph.n:,} nodes, and the limit for {what} is {MAX_DENSE_NODES:,}; {instead}"
        )


class SimilarityProblem(GraphProblem):
    def conventions_in_force(self) -> list[str]:
        return [*super().conventions_in_force(), "in-neighbours", "weights ignored"]


class PairProblem(SimilarityProblem):
    pair: tuple[Name, Name] | None = None
    """The two nodes to compare. A name that the graph lacks is replaced by the node with the highest in-degree."""

    @cached_property
    def chosen(self) -> tuple[int, int]:
        """The indices of the pair."""
        graph = self.graph
        graph.require_nodes()
        a, b = (graph.index.get(name) for name in self.pair or ("", ""))
        if a is not None and b is not None:
            return a, b
        most_linked = np.argsort(-np.bincount(graph.arcs[1], minlength=graph.n), kind="stable")[:2].tolist()
        spare = [node for node in most_linked if node not in (a, b)] * 2 or most_linked
        return spare.pop(0) if a is None else a, spare.pop(0) if b is None else b

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        names = [self.graph.nodes[node] for node in self.chosen]
        return {"pair": [new if name == old else name for name in names]}

    def conventions_in_force(self) -> list[str]:
        absent = [name for name in dict.fromkeys(self.pair or ()) if name not in self.graph.index]
        note = f"no node is called {' or '.join(map(short, absent))}, so the pair has changed"
        return super().conventions_in_force() + ([note] if absent else [])


class SimRankProblem(SimilarityProblem):
    decay: Annotated[float, Field(ge=1e-6, lt=1)] = 0.8
    tolerance: Annotated[float, Field(gt=0, lt=1)] = 1e-9

    @property
    def bound(self) -> int:
        return iteration_bound(self.decay, self.tolerance)

    @property
    def decay_symbol(self) -> Symbol:
        return Symbol("C", "C", self.decay)

    def neighbours(self, further_iterations: int = 0) -> InNeighbours:
        """Refuses what would take too long."""
        require_dense(self.graph, "SimRank", "use a smaller graph, or Jaccard on one pair")
        links = InNeighbours(self.graph)
        needed = self.bound + further_iterations
        for asked, limit in (needed, links.affordable_iterations), (self.bound, _MAX_ITERATIONS):
            if asked > limit:
                raise InputError(
                    "tolerance",
                    f"may need {asked:,} iterations, and the limit for this graph is {limit:,}; "
                    "raise the tolerance or lower the damping factor",
                )
        return links

    def iterates(self, links: InNeighbours) -> Iterator[tuple[Floats, float]]:
        return links.iterates(self.decay, self.bound, self.tolerance)

    def limit(self, links: InNeighbours, S: Floats, done: int) -> Floats:
        """Continues from S, which is iterate number `done`. A large graph stops at an error within the tolerance."""
        small = links.n <= _MAX_NODES_AT_FULL_ACCURACY
        accuracy = min(self.tolerance, _FULL_ACCURACY) if small else self.tolerance
        total = min(iteration_bound(self.decay, accuracy), links.affordable_iterations, _MAX_ITERATIONS)
        return links.limit(self.decay, total - done, accuracy, S)

    def stopping_sentence(self, k: int, change: float) -> str:
        if change < self.tolerance:
            return "No entry changed by as much as the tolerance, so the iteration stops."
        return "The iteration bound is reached." if k == self.bound else ""
