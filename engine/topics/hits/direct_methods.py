"""The working of HITS without iterating: by the eigenvectors of AAᵀ, or by the SVD of A."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.graphs.graph import GraphTrace, cell_id, node_id
from engine.graphs.graph_working import MAX_HIGHLIGHTED, line_for, node_ids, picked_nodes, written_sum
from engine.numbers import Floats
from engine.working import Constant, Line, Symbol, Working

from .algorithm import scores_from_hubs
from .eigenspace import Eigenspace, eigenspace
from .model import AUTHORITY, HUB, NORM_POWERS, NOUNS, SIDES, HitsProblem
from .working import EFFECT_OF_NORM, WRONG_WAY, HitsLines, best_of_each, link_sums, not_unique

PROJECTION_STEP, HUB_STEP, AUTHORITY_STEP = 2, 3, 4


@dataclass(frozen=True, eq=False)
class DecompositionTrace(GraphTrace[HitsProblem]):
    """Two steps for the decomposition, and then the projection, the hubs and the authorities."""

    method: str
    space: Eigenspace
    scores: Floats

    @property
    def steps(self) -> int:
        return AUTHORITY_STEP + 1

    @cached_property
    def lines(self) -> HitsLines:
        return HitsLines(self.problem)

    @property
    def eigenvalue(self) -> float:
        return float(self.space.eigenvalues[0])

    @cached_property
    def v(self) -> Floats:
        """The right singular vectors that go with u."""
        return link_sums(self.graph, AUTHORITY, self.space.u) / self.eigenvalue**0.5

    @cached_property
    def unscaled(self) -> Floats:
        return np.array([self.graph.A.T @ self.scores[HUB], self.space.c * self.space.u])

    def row_of_m(self, i: int) -> Floats:
        graph = self.graph
        return graph.A @ np.bincount(*graph.links_from(i), graph.n)

    def _m(self, i: int, j: int, value: float) -> Symbol:
        graph = self.graph
        name = f"M{[graph.nodes[i], graph.nodes[j]]}@"
        return Symbol(name, "M(#, #)", float(value), [graph.label(i), graph.label(j)])

    def _m_line(self, i: int, j: int) -> Line:
        (ends, weights), (others, other_weights) = self.lines.links(HUB, i), self.lines.links(HUB, j)
        shared, here, there = np.intersect1d(ends, others, return_indices=True)
        left, right, A = weights[here], other_weights[there], self.lines.weight
        head = self._m(i, j, self.row_of_m(i)[j])
        terms = written_sum(
            head.name, left * right, lambda t: A(i, shared[t], left[t]) * A(j, shared[t], right[t]), 4
        )
        highlight = [cell_id(i, j), *self.lines.highlight(HUB, i), *self.lines.highlight(HUB, j)]
        sources = np.intersect1d(self.lines.links(AUTHORITY, i)[0], self.lines.links(AUTHORITY, j)[0])
        cause = (
            "Wrong: AᵀA is used, which counts shared in-neighbours. Right: AAᵀ counts shared out-neighbours."
        )
        return line_for(
            head, terms, highlight, {} if self.graph.weighted else {cause: Constant(len(sources))}
        )

    def _eigenvector_step(self, step: int, i: int) -> Working:
        row = self.row_of_m(i)
        if step == 0:
            partner = int(np.where(np.arange(len(row)) == i, 0, row).argmax())
            return Working(
                "M = AAᵀ.",
                "One iteration multiplies the hub scores by M. "
                "Without weights, M(i, j) counts the nodes that both i and j link to.",
                [self._m_line(i, j) for j in dict.fromkeys([i, partner])],
            )
        ends = np.flatnonzero(row)
        product = written_sum(
            "λ", (row * self.space.u)[ends], lambda t: self._m(i, ends[t], row[ends[t]]) * self._u(ends[t]), 4
        )
        highlight = [cell_id(i, j) for j in ends[:MAX_HIGHLIGHTED]]
        return Working(
            "The dominant eigenvector.",
            "A solver finds the largest eigenvalue λ₁, and its eigenvector u of length 1. "
            "One row of Mu = λ₁u checks the result.",
            [Line("λ@", r"\lambda_1", product / self._u(i), self.eigenvalue, highlight=[*highlight, "top"])],
        )

    def _svd_step(self, step: int, i: int) -> Working:
        product = self.lines.link_sum(HUB, i, self.v, "v")
        highlight = [*self.lines.highlight(HUB, i), "top"]
        sigma = Line("σ@", r"\sigma_1", product / self._u(i), self.eigenvalue**0.5, highlight=highlight)
        if step == 0:
            sentence = (
                "The singular value decomposition (SVD) gives the largest singular value σ₁, "
                "and vectors u and v of length 1. One row of Av = σ₁u checks the result."
            )
            return Working("A = UΣVᵀ.", sentence, [sigma])
        return Working(
            "The SVD and the eigenvectors.",
            "AAᵀ = UΣ²Uᵀ and AᵀA = VΣ²Vᵀ, so u and v are their dominant eigenvectors, with the same eigenvalue.",
            [Line("λ@", r"\lambda_1", sigma**2, self.eigenvalue, highlight=["top"])],
        )

    def _u(self, node: int) -> Symbol:
        return self.lines.symbol("u", node, self.space.u[node])

    def _projection(self, node: int) -> list[Line]:
        space = self.space
        members = np.flatnonzero((space.group == space.group[node]) & (space.u > 0))
        name = f"c of group {space.group[node]}@"
        terms = written_sum(name, space.u[members], lambda t: self._u(members[t]), 5)
        c = Line(name, "c", terms, float(space.c[node]), highlight=node_ids(members))
        head = self.lines.unscaled(HUB, node, self.unscaled[HUB, node])
        return [c, line_for(head, c * self._u(node), [node_id(node)])]

    def _authority_sum(self, node: int) -> Line:
        head = self.lines.unscaled(AUTHORITY, node, self.unscaled[AUTHORITY, node])
        terms, wrong_way = (self.lines.link_sum(side, node, self.scores[HUB], "h") for side in SIDES)
        return line_for(head, terms, self.lines.highlight(AUTHORITY, node), {WRONG_WAY[AUTHORITY]: wrong_way})

    def _scaling(self, side: int, node: int) -> Working:
        unscaled = self.unscaled[side]
        norm = self.problem.norm_of(unscaled)
        lines = [
            self.lines.norm_line(side, unscaled, norm),
            self.lines.scaled_line(side, node, self.scores[side, node], norm),
        ]
        sentence = f"The projection is normalised, so that {EFFECT_OF_NORM[self.problem.norm]}."
        if side == AUTHORITY:
            lines.insert(0, self._authority_sum(node))
            same = " They are a multiple of v." if self.method == "svd" and self.space.repeats == 1 else ""
            sentence = f"The authority scores are Aᵀh, normalised in the same way.{same}"
        return Working(f"The {NOUNS[side]} score of {self.graph.label(node)}.", sentence, lines)

    def working(self, step: int) -> Working:
        best = [int(self.scores[side].argmax()) for side in SIDES]
        if step < PROJECTION_STEP:
            return (self._svd_step if self.method == "svd" else self._eigenvector_step)(step, best[HUB])
        if step > PROJECTION_STEP:
            side = HUB if step == HUB_STEP else AUTHORITY
            return self._scaling(side, best[side])
        sentence = (
            "The iteration starts from a vector of ones, and tends to the direction of its projection onto u. "
            "That projection is cu, with c = u · 1."
        )
        if self.space.repeats > 1:
            sentence = (
                f"{self.space.repeats:,} separate groups of hubs have the same λ₁, each with its own u, so the answer "
                "is not unique. Starting from a vector of ones, each group gets cu, with its own c = u · 1."
            )
        return Working("Project the starting vector.", sentence, self._projection(best[HUB]))

    def pick(self, item: str, step: int) -> Working:
        places = picked_nodes(item, self.graph.n)
        if len(places) == 1:
            return self._scaling(AUTHORITY if step >= AUTHORITY_STEP else HUB, places[0])
        sentence = "Each shared out-neighbour adds the product of the two weights."
        return Working("An entry of M = AAᵀ.", sentence, [self._m_line(*places[:2])])

    def results(self) -> Mapping[str, Any]:
        return {
            "hubs": self.scores[HUB],
            "authorities": self.scores[AUTHORITY],
            "unique": self.space.repeats == 1,
            "eigenvalue": self.eigenvalue,
        }

    def summary(self) -> str:
        return best_of_each(self.graph, self.scores) + not_unique(self.space.repeats)


def decompose(problem: HitsProblem, method: str) -> DecompositionTrace:
    problem.require_links()
    space = eigenspace(problem.graph, method)
    scores = scores_from_hubs(problem.graph.A, space.c * space.u, NORM_POWERS[problem.norm])
    return DecompositionTrace(problem, method, space, scores)
