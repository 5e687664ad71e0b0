"""Three rankings of one graph: by authority, by hub score and by PageRank."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import kinds
from engine.graphs.examples import ELEVEN, TRAP, example
from engine.graphs.graph import GraphTrace
from engine.graphs.graph_working import MAX_STEPPED_NODES, line_for, picked_nodes
from engine.graphs.subgraphs import best_first, places
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted
from engine.trace import Trace
from engine.working import Line, Working

from . import examples as graphs
from .direct_methods import DecompositionTrace, decompose
from .iteration import HitsIterationTrace
from .model import LETTERS, SIDES, Hits, HitsProblem
from .working import divided, link_sums, not_unique

MEASURES = ("authority", "hub", "PageRank")
MAX_RANKED = 11
_SIMULTANEOUS_ITERATIONS = 500


class HitsRankings(HitsProblem):
    kind: Literal["hits_rankings"] = "hits_rankings"
    damping: Annotated[float, Field(ge=0, lt=1)] = 0.85


@dataclass(frozen=True, eq=False)
class RankingsTrace(GraphTrace[HitsRankings]):
    """A step for each node, best authority first. On a large graph, for the best of each ranking."""

    hits: DecompositionTrace
    iterated: HitsIterationTrace | None
    """Where the number of iterations or the order of updates gives other scores than the eigenvector."""
    pagerank: Trace[Any]

    @property
    def hits_scores(self) -> Floats:
        return self.iterated.history.last if self.iterated else self.hits.scores

    @cached_property
    def scores(self) -> Floats:
        """A row for each of the measures."""
        return np.vstack([self.hits_scores, self.pagerank.answer["scores"]])

    @cached_property
    def orders(self) -> Ints:
        return np.array([best_first(row) for row in self.scores])

    @cached_property
    def places(self) -> Ints:
        """From 1. Equal scores share a place."""
        return np.array([places(row) for row in self.scores])

    @cached_property
    def visited(self) -> list[int]:
        shown = None if self.orders.shape[1] <= MAX_STEPPED_NODES else MAX_RANKED
        return list(dict.fromkeys(self.orders[:, :shown].ravel().tolist()))

    @property
    def steps(self) -> int:
        return len(self.visited)

    def _hits_line(self, side: int, node: int) -> Line:
        lines = self.hits.lines
        head = lines.symbol(LETTERS[side], node, self.scores[side, node])
        k, others = None, self.scores[1 - side]
        if self.iterated:
            k = self.iterated.source(self.iterated.history.iterations, side)
            others = self.iterated.history[k][1 - side]
        terms = lines.link_sum(side, node, others, LETTERS[1 - side], k)
        norm = lines.norm_symbol(side, self.problem.norm_of(link_sums(self.graph, side, others)))
        return line_for(head, divided(terms, norm), lines.highlight(side, node))

    def _node_working(self, node: int) -> Working:
        inflow, rank = self.pagerank.pick(f"node:{node}", self.pagerank.steps - 1).lines
        lines = [self._hits_line(side, node) for side in SIDES]
        lines.append(
            line_for(self.hits.lines.symbol("p", node, rank.value), rank.expression, inflow.highlight)
        )
        authority, hub, pagerank = self.places[:, node].tolist()
        return Working(
            f"Node {self.graph.label(node)}.",
            f"It is in position {authority:,} as an authority, {hub:,} as a hub and {pagerank:,} by PageRank.",
            lines,
        )

    def working(self, step: int) -> Working:
        return self._node_working(self.visited[step])

    def pick(self, item: str, step: int) -> Working:
        return self._node_working(picked_nodes(item, self.graph.n)[0])

    def results(self) -> Mapping[str, Any]:
        scores = dict(zip(("authorities", "hubs", "pagerank"), self.scores, strict=True))
        return {**self.hits.results(), **scores, "places": self.places}

    def summary(self) -> str:
        authority, hub, pagerank = (
            self.graph.label(order[0]) + (" (tied)" if (place == 1).sum() > 1 else "")
            for order, place in zip(self.orders, self.places, strict=True)
        )
        best = f"Best authority: {authority}. Best hub: {hub}. Highest PageRank: {pagerank}."
        if self.iterated and self.problem.iterations:
            return f"{best} HITS stops after {counted(self.problem.iterations, 'iteration')}."
        if self.iterated and not self.iterated.history.converged:
            best += " HITS has not converged with this order of updates, so its last iteration is shown."
        return best + not_unique(self.hits.space.repeats)


def solve(problem: HitsRankings) -> RankingsTrace:
    hits = decompose(problem, "eigenvector")
    pagerank = kinds.solve({"kind": "pagerank", "graph": problem.graph, "damping": problem.damping})
    iterated = None
    if problem.iterations or (problem.order != "authorities_first" and hits.space.repeats > 1):
        # Simultaneous updates may oscillate for ever, so only they get a fixed number of iterations.
        cap = _SIMULTANEOUS_ITERATIONS if problem.order == "simultaneous" else None
        run = Hits(
            graph=problem.graph, norm=problem.norm, order=problem.order, iterations=problem.iterations or cap
        )
        iterated = HitsIterationTrace(run, run.converge())
    return RankingsTrace(problem, hits, iterated, pagerank)


KIND = Kind(
    HitsRankings,
    solve,
    [
        example(
            "Two guides",
            "The best hub has the lowest PageRank, because outgoing links give a node no rank.",
            graphs.GUIDES,
        ),
        example(
            "Eleven pages",
            "C is second by PageRank but its authority score is 0, because only B, a poor hub, links to it.",
            ELEVEN,
        ),
        example(
            "One group dominates",
            "H has the highest PageRank, but HITS gives 0 to every node in its group.",
            graphs.TWO_GROUPS,
        ),
        example(
            "Trap",
            "No link leaves D and E, so they have the highest PageRank. The best authority is C.",
            TRAP,
        ),
    ],
)
