"""The lines of working and the sentences that all methods of HITS share."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.graphs.graph import Graph, edge_id, node_id
from engine.graphs.graph_working import (
    MAX_HIGHLIGHTED,
    MAX_TERMS,
    line_for,
    node_symbol,
    pair_symbol,
    top_three,
    written_sum,
)
from engine.graphs.subgraphs import top_nodes
from engine.numbers import Floats, Ints
from engine.working import POWER, PRODUCT, Expression, Line, Operator, Symbol, function, sqrt

from .model import AUTHORITY, HUB, LETTERS, NOUNS, HitsProblem

EFFECT_OF_NORM = {
    "l2": "the squares add up to 1",
    "l1": "the scores add up to 1",
    "max": "the largest score is 1",
}
WRONG_WAY = (
    "Wrong: an authority score sums over the out-neighbours. Right: it sums over the in-neighbours.",
    "Wrong: a hub score sums over the in-neighbours. Right: it sums over the out-neighbours.",
)
divided = Operator(r"#1 \,/\, #2", operator.truediv, binds=PRODUCT, needs=(PRODUCT, POWER))
"""On one line, since several fractions would leave little room for the picture."""


def link_sums(graph: Graph, side: int, other_scores: Floats) -> Floats:
    """Aᵀh for the authorities, and Aa for the hubs."""
    return (graph.A.T if side == AUTHORITY else graph.A) @ other_scores


def best_of_each(graph: Graph, scores: Floats) -> str:
    return f"Authorities: {top_three(graph, scores[AUTHORITY])}. Hubs: {top_three(graph, scores[HUB])}."


def not_unique(repeats: int) -> str:
    return (
        f" The scores are not unique: the dominant eigenvalue occurs {repeats:,} times."
        if repeats > 1
        else ""
    )


@dataclass(frozen=True, eq=False)
class HitsLines:
    """Lines of working. `k` is the iteration, or None for scores that were not found by iterating."""

    problem: HitsProblem

    def links(self, side: int, node: int) -> tuple[Ints, Floats]:
        """The nodes that a node's sum runs over, and their weights."""
        graph = self.problem.graph
        return graph.links_into(node) if side == AUTHORITY else graph.links_from(node)

    @cached_property
    def linked(self) -> list[Ints]:
        """For each side, the nodes whose sum has any terms."""
        source, target, weight = self.problem.graph.arcs
        return [np.flatnonzero(np.bincount(ends, weight)) for ends in (target, source)]

    def symbol(self, letter: str, node: int, value: float, k: int | None = None, tex: str = "") -> Symbol:
        """Such as h₂(A)."""
        symbol = node_symbol(self.problem.graph, letter, node, value, k, tex)
        if k == 0:
            symbol.name = f"{letter}@0"  # one line gives the start for all nodes
        return symbol

    def unscaled(self, side: int, node: int, value: float, k: int | None = None) -> Symbol:
        return self.symbol(f"{NOUNS[side]} sum", node, value, k, rf"\tilde{{{LETTERS[side]}}}")

    def weight(self, i: int, j: int, value: float) -> Symbol:
        return pair_symbol(self.problem.graph, "A", i, j, float(value))

    def link_sum(self, side: int, node: int, scores: Floats, letter: str, k: int | None = None) -> Expression:
        """The `scores` at the other ends of a node's links, each times its link's weight."""
        ends, weights = self.links(side, node)

        def term(i: int) -> Expression:
            score = self.symbol(letter, ends[i], scores[ends[i]], k)
            source, target = (ends[i], node) if side == AUTHORITY else (node, ends[i])
            return score if weights[i] == 1 else self.weight(source, target, weights[i]) * score

        max_terms = MAX_TERMS if len(scores) <= 14 else 4
        return written_sum(f"{side} {letter}({node})@{k}", weights * scores[ends], term, max_terms)

    def highlight(self, side: int, node: int) -> list[str]:
        ends = self.links(side, node)[0][:MAX_HIGHLIGHTED].tolist()
        return [
            node_id(node),
            *(edge_id(end, node) if side == AUTHORITY else edge_id(node, end) for end in ends),
        ]

    def norm_symbol(self, side: int, value: float, k: int | None = None) -> Symbol:
        name, tex = f"{NOUNS[side]} norm@{k or ''}", rf"\tilde{{{LETTERS[side]}}}"
        if k is None:
            return Symbol(name, rf"\text{{‖}}{tex}\text{{‖}}", float(value))
        return Symbol(name, rf"\text{{‖}}{tex}_{{#}}\text{{‖}}", float(value), [k])

    def norm_line(self, side: int, sums: Floats, value: float, k: int | None = None) -> Line:
        head, nodes = self.norm_symbol(side, value, k), self.linked[side]
        return self.norm_of_terms(
            head, sums[nodes], lambda i: self.unscaled(side, nodes[i], sums[nodes[i]], k)
        )

    def norm_of_terms(self, head: Symbol, values: Floats, term: Callable[[int], Expression]) -> Line:
        norm = self.problem.norm
        mistakes: dict[str, Expression] = {}
        if norm == "l2":
            squares = written_sum(head.name, values**2, lambda i: term(i) ** 2, 5)
            expression, mistakes = (
                sqrt(squares),
                {
                    "Wrong: the L2 norm is the sum of the squares. Right: it is the square root of that sum.": squares
                },
            )
        elif norm == "l1":
            expression = written_sum(head.name, values, term, 5)
        else:
            terms = [*map(term, top_nodes(values / head.value, 5).tolist())]
            expression = function(r"\max", lambda *sums: max(sums), len(terms))(*terms)
        return line_for(head, expression, mistakes=mistakes)

    def scaled_line(self, side: int, node: int, score: float, norm: float, k: int | None = None) -> Line:
        head = self.symbol(LETTERS[side], node, score, k)
        share = divided(self.unscaled(side, node, score * norm, k), self.norm_symbol(side, norm, k))
        return line_for(head, share, [node_id(node)])
