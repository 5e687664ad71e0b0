"""Jaccard similarity:  sim(a, b) = |I(a) ∩ I(b)| / |I(a) ∪ I(b)|,  with sim(a, a) = 1, and 0 for 0/0."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.graphs.examples import example
from engine.graphs.graph import MAX_DENSE_NODES, GraphTrace, cell_id, node_id
from engine.graphs.graph_working import (
    MAX_TERMS,
    line_for,
    links_table,
    listed,
    node_ids,
    pair_symbol,
    picked_nodes,
)
from engine.kinds import Kind
from engine.numbers import Floats, Ints, show
from engine.trace import Exercise
from engine.working import Expression, Line, Operator, Symbol, Working

from . import examples as graphs
from .algorithm import jaccard
from .model import PairProblem, require_dense
from .neighbours import InNeighbours

_MAX_EXERCISE_NODES = 8
SECOND_SET, SHARED, EITHER, RATIO = 1, 2, 3, 4


class Jaccard(PairProblem):
    kind: Literal["jaccard"] = "jaccard"


@dataclass(frozen=True, eq=False)
class JaccardTrace(GraphTrace[Jaccard]):
    """A step for each of the two sets, their intersection, their union and the ratio."""

    links: InNeighbours

    @property
    def steps(self) -> int:
        return RATIO + 1

    def opening_step(self) -> int:
        return SHARED

    @cached_property
    def row(self) -> Floats:
        return self.links.jaccard_row(self.problem.chosen[0])

    def all_pairs(self) -> Floats:
        return jaccard(self.links.A, range(self.links.n))

    def shared(self, a: int, b: int) -> Ints:
        return np.intersect1d(self.links.into(a), self.links.into(b))

    def _size(self, members: Ints) -> Expression:
        """Reads |{A, B}|, and 1 + 1 when filled in."""
        names = self.graph.nodes
        named = members if len(members) <= MAX_TERMS else members[: MAX_TERMS - 2]
        ones = [Symbol(f"member {names[node]}@", "#", 1, [self.graph.label(node)]) for node in named.tolist()]
        if rest := len(members) - len(named):
            ones.append(Symbol(f"{rest} more members@", "#", rest, [f"{rest:,} more"]))
        slots = [f"#{place + 1}" for place in range(len(ones))]
        listing = r"\left|\{" + r",\, ".join(slots) + r"\}\right|" if ones else r"\left|\emptyset\right|"
        return Operator(listing, lambda *counts: sum(counts), filled=" + ".join(slots))(*ones)

    def _size_line(self, node: int) -> Line:
        links, wrong_way = self.links, self._size(self.graph.links_from(node)[0])
        mistakes = {
            "Wrong: I(x) is the set of out-neighbours. Right: it holds the nodes that link to x.": wrong_way
        }
        return line_for(
            links.count_symbol(node), self._size(links.into(node)), links.highlight(node), mistakes
        )

    def _lines(self, a: int, b: int, value: float) -> list[Line]:
        links, shared = self.links, self.shared(a, b)
        first, second = self._size_line(a), self._size_line(b)
        labels, union = [*first.labels, *second.labels], np.union1d(links.into(a), links.into(b))
        both = Line("shared@", r"\left|I(#) \cap I(#)\right|", self._size(shared), len(shared), labels)
        either = Line("in either@", r"\left|I(#) \cup I(#)\right|", first + second - both, len(union), labels)
        both.highlight, either.highlight = node_ids(shared), node_ids(union)
        either.mistakes = {
            "Wrong: a common in-neighbour is counted twice. Right: the union contains it once.": first
            + second
        }
        head = pair_symbol(links.graph, "J", a, b, float(value), tex=r"\mathrm{sim}")
        highlight = [node_id(a), node_id(b), cell_id(a, b)]
        if not len(union):
            return [first, second, both, either, line_for(head, int(a == b), highlight)]
        mistakes = {
            "Wrong: the denominator is the sum of the two sizes. Right: it is the size of the union.": both
            / (first + second)
        }
        return [first, second, both, either, line_for(head, both / either, highlight, mistakes)]

    def _conclusion(self, a: int, b: int) -> str:
        if a == b:
            return "A node's similarity to itself is 1."
        if not self.links.counts[[a, b]].any():
            return "Neither node has an in-neighbour. The ratio would be 0/0, which is defined as 0."
        if not len(self.shared(a, b)):
            return (
                "They have no common in-neighbour. "
                "Jaccard similarity uses only nodes that are one hop (one link) away."
            )
        return "Of the nodes that link to at least one of the two, this fraction links to both."

    def working(self, step: int) -> Working:
        (a, b), graph = self.problem.chosen, self.graph
        lines = self._lines(a, b, self.row[b])
        if step <= SECOND_SET:
            name, members = graph.label((a, b)[step]), self.links.into((a, b)[step]).tolist()
            sentence = f"I({name}) is the set of nodes that link to {name}: {listed(graph, members) or 'it is empty'}."
            return Working(f"The in-neighbours of {name}.", sentence, [lines[step]])
        if step == SHARED:
            sentence = (
                "The common in-neighbours link to both nodes: "
                f"{listed(graph, self.shared(a, b).tolist()) or 'there are none'}."
            )
            return Working("The intersection.", sentence, lines[: SHARED + 1])
        if step == EITHER:
            sentence = (
                "Adding the two sizes counts each common in-neighbour twice, so subtract their number once."
            )
            return Working("The union.", sentence, [lines[EITHER]])
        return Working("The ratio.", self._conclusion(a, b), [lines[RATIO]])

    def pick(self, item: str, step: int) -> Working:
        a, b = [self.problem.chosen[0], *picked_nodes(item, self.links.n)][-2:]
        lines = self._lines(a, b, self.links.jaccard_row(a)[b])
        return Working("Another pair.", self._conclusion(a, b), lines[SHARED:])

    def exercise(self) -> Exercise | None:
        if self.links.n > _MAX_EXERCISE_NODES:
            return None
        a, b = (self.graph.nodes[node] for node in self.problem.chosen)
        text = (
            f"Find the Jaccard similarity sim of {a} and {b}. I(i) is the set of in-neighbours of node i, and "
            "|I(i)| is its size."
        )
        return Exercise(text, [links_table(self.graph, weights=False)], range(self.steps))

    def results(self) -> Mapping[str, Any]:
        matrix = {"similarity": self.all_pairs} if self.links.n <= MAX_DENSE_NODES else {}
        a, b = self.problem.chosen
        return {**matrix, "pair": [self.graph.nodes[a], self.graph.nodes[b]], "score": float(self.row[b])}

    def summary(self) -> str:
        a, b = (self.graph.label(node) for node in self.problem.chosen)
        return f"The Jaccard similarity of {a} and {b} is {show(self.answer['score'])}."


def solve(problem: Jaccard) -> JaccardTrace:
    if problem.pair is None:
        require_dense(problem.graph, "Jaccard on all pairs", "name a pair to compare just those two")
    return JaccardTrace(problem, InNeighbours(problem.graph))


def question(rng: np.random.Generator, difficulty: int) -> Jaccard:
    while True:
        graph = graphs.random_links(rng, 3 + difficulty, 1 + difficulty)
        links = InNeighbours(graph)
        a, b = sorted(rng.choice(links.n, 2, replace=False).tolist())
        if 0 < links.jaccard_row(a)[b] < 1 and links.counts[[a, b]].min() >= difficulty:
            return Jaccard(graph=graph, pair=(graph.nodes[a], graph.nodes[b]))


KIND = Kind(
    Jaccard,
    solve,
    [
        example(
            "Half in common",
            "Four nodes link to A or B, and two of them link to both.",
            graphs.READERS,
            pair=("A", "B"),
        ),
        example(
            "Jaccard 0, SimRank not",
            "The two students have no common in-neighbour, so their Jaccard similarity is 0. SimRank gives them 0.33.",
            graphs.UNIVERSITY,
            pair=("StA", "StB"),
        ),
        example(
            "Same in-neighbours",
            "Equal sets have similarity 1, however many in-neighbours they contain.",
            graphs.TWINS,
            pair=("A", "B"),
        ),
        example(
            "No in-neighbours",
            "X and Y link to the same nodes, but only in-neighbours count, and 0/0 is defined as 0.",
            graphs.TWINS,
            pair=("X", "Y"),
        ),
    ],
    question,
)
