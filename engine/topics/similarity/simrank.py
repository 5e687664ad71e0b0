"""SimRank, pair by pair:  sₖ(a, b) = C / (|I(a)| |I(b)|) · Σ Σ sₖ₋₁(x, y)  over x in I(a) and y in I(b)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np

from engine.graphs.examples import example
from engine.graphs.graph import GraphTrace, cell_id, node_id
from engine.graphs.graph_working import (
    MAX_STEPPED_NODES,
    line_for,
    links_table,
    listed,
    pair_symbol,
    picked_nodes,
)
from engine.graphs.subgraphs import best_first
from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show, without_rounding_error
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working, total

from . import examples as graphs
from .model import PairProblem, SimRankProblem
from .neighbours import InNeighbours, symmetric

MAX_BY_HAND = 6
MAX_STORED_NEIGHBOURS = 6
_MAX_TERMS, _TERMS_OF_A_LONG_SUM = 9, 4
_HAND_TOLERANCE = 1e-4


class SimRank(PairProblem, SimRankProblem):
    kind: Literal["simrank"] = "simrank"


def term_id(x: int, y: int) -> str:
    """Highlights an entry of the previous iterate."""
    return f"term{x}-{y}"


@dataclass(frozen=True, eq=False)
class SimRankTrace(GraphTrace[SimRank]):
    """Step 0 is the start. An iteration has a step for each of `pairs`."""

    links: InNeighbours
    stored: dict[int, int]
    """Where a node is in `history`: all nodes, or on a large graph the pair and some of their in-neighbours."""
    history: Floats
    rows: Floats
    """sₖ(a, ·) for each k, where a is the first of the pair."""
    changes: Floats
    similarity: Floats

    @property
    def iterations(self) -> int:
        return len(self.changes)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The chosen pair and, on a hand-sized graph, the other pairs in its sum that need a sum of their own."""
        (a, b), links = self.problem.chosen, self.links
        if links.n > MAX_BY_HAND or a == b:
            return [(a, b)]
        terms = product(links.into(a).tolist(), links.into(b).tolist())
        others = {(min(x, y), max(x, y)) for x, y in terms if x != y and links.counts[x] and links.counts[y]}
        return [(a, b), *sorted(others - {(a, b), (b, a)})]

    @property
    def steps(self) -> int:
        return 1 + self.iterations * len(self.pairs)

    def position(self, step: int) -> tuple[int, tuple[int, int]]:
        """The iteration and the pair."""
        k, index = divmod(step - 1, len(self.pairs))
        return k + 1, self.pairs[index if step else 0]

    def opening_step(self) -> int:
        return 1

    def strides(self) -> Mapping[str, Ints]:
        return {"iteration": np.r_[0, 1 : self.steps : len(self.pairs)]} if len(self.pairs) > 1 else {}

    @cached_property
    def jaccard(self) -> Floats:
        return self.links.jaccard_row(self.problem.chosen[0])

    @cached_property
    def limit(self) -> Floats:
        """s(a, ·), which is always within the tolerance. The last iterate need not be."""
        return self.problem.limit(self.links, self.similarity, self.iterations)[self.problem.chosen[0]].copy()

    @cached_property
    def closest(self) -> Ints:
        """The other nodes, by decreasing similarity to the first of the pair."""
        order = best_first(self.limit)
        return order[order != self.problem.chosen[0]]

    def _s(self, k: int, x: int, y: int) -> Symbol:
        """s(x, y) and s(y, x) are one quantity, so they have one name."""
        value = float(self.history[k, self.stored[x], self.stored[y]])
        symbol = pair_symbol(self.graph, "s", x, y, value, k)
        if x > y:
            symbol.name = pair_symbol(self.graph, "s", y, x, value, k).name
        return symbol

    def _double_sum(self, k: int, a: int, b: int, value: float) -> Line:
        links = self.links
        head = pair_symbol(links.graph, "sum", a, b, value, k, r"\Sigma")
        count = int(links.counts[a] * links.counts[b])
        pairs = list(product(*([x for x in links.into(end).tolist() if x in self.stored] for end in (a, b))))
        highlight = [*links.highlight(a), *links.highlight(b), *(term_id(x, y) for x, y in pairs[:36])]
        if len(pairs) < count or count > _MAX_TERMS:
            before = self.history[k - 1]
            pairs = sorted(pairs, key=lambda xy: -before[self.stored[xy[0]], self.stored[xy[1]]])[
                :_TERMS_OF_A_LONG_SUM
            ]
        terms = [self._s(k - 1, x, y) for x, y in pairs]
        mistakes: dict[str, Expression] = {}
        if len(terms) < count:
            rest = without_rounding_error(value - sum(term.value for term in terms), value, 1e-13)
            more = [f"{count - len(terms):,} more"]
            terms.append(Symbol(f"rest of {head.name}", "#", rest, more))
        elif links.n <= MAX_BY_HAND:
            mistakes[
                "Wrong: the terms s(x, x) are left out. Right: each common in-neighbour x adds s(x, x)."
            ] = total(self._s(k - 1, x, y) for x, y in pairs if x != y)
            mistakes[
                "Wrong: only common in-neighbours are used. Right: every x in I(a) is paired with every y in I(b)."
            ] = total(self._s(k - 1, x, y) for x, y in pairs if x == y)
        return line_for(head, total(terms), highlight, mistakes)

    def _pair_working(self, k: int, a: int, b: int, lead: str = "") -> Working:
        links, graph, head = self.links, self.graph, self._s(k, a, b)
        first, second = graph.label(a), graph.label(b)
        title = f"Iteration {k:,}, {first} and {second}." if k else "Start."
        highlight = [node_id(a), node_id(b), cell_id(a, b)]
        if k == 0 or a == b or not links.counts[[a, b]].all():
            sentence = "A node's similarity to itself is always 1."
            if k == 0:
                sentence = "Each node has similarity 1 to itself, and 0 to every other."
            elif a != b:
                sentence = (
                    f"{second if links.counts[a] else first} has no in-neighbours, so the similarity is 0."
                )
            return Working(title, sentence, [line_for(head, int(a == b), highlight)])
        C, size_a, size_b = self.problem.decay_symbol, links.count_symbol(a), links.count_symbol(b)
        summed = self._double_sum(k, a, b, head.value * size_a.value * size_b.value / C.value)
        mistakes = {
            "Wrong: the two set sizes are added. Right: they are multiplied.": C / (size_a + size_b) * summed,
            "Wrong: the mean is not damped. Right: it is multiplied by the damping factor C.": summed
            / (size_a * size_b),
        }
        sets = [listed(graph, links.into(end).tolist(), 3) for end in (a, b)]
        sentence = (
            lead
            or f"Pair each in-neighbour of {first} ({sets[0]}) with each in-neighbour of {second} ({sets[1]})."
        )
        return Working(
            title, sentence, [summed, line_for(head, C / (size_a * size_b) * summed, highlight, mistakes)]
        )

    def working(self, step: int) -> Working:
        k, pair = self.position(step)
        lead = ""
        if pair != self.pairs[0]:
            lead = "This pair is a term of the chosen pair's sum, so it is updated too."
        if step == self.steps - 1:
            lead = self.problem.stopping_sentence(k, self.changes[-1])
        return self._pair_working(k, *pair, lead)

    def pick(self, item: str, step: int) -> Working:
        a, b = [self.problem.chosen[0], *picked_nodes(item, self.links.n)][-2:]
        if len(self.stored) < self.links.n:
            raise InputError("pick", "on a large graph, choose the pair to see its sum")
        return self._pair_working(self.position(min(max(step, 0), self.steps - 1))[0], a, b)

    def exercise(self) -> Exercise | None:
        if self.links.n > MAX_BY_HAND:
            return None
        a, b = (self.graph.nodes[node] for node in self.problem.chosen)
        iterations = min(2, self.iterations)
        text = (
            f"Find the SimRank s of {a} and {b} after {counted(iterations, 'iteration')}, with the damping factor C = "
            f"{show(self.problem.decay)}. I(i) is the set of in-neighbours of node i. At the start s(i, i) = 1, and "
            "every other pair has 0. A subscript gives the iteration. Σ(i, j) is the sum of the previous "
            "iteration's s over all pairs of a node in I(i) and a node in I(j)."
        )
        return Exercise(
            text, [links_table(self.graph, weights=False)], range(1, 2 + (iterations - 1) * len(self.pairs))
        )

    def results(self) -> Mapping[str, Any]:
        (a, b), names = self.problem.chosen, self.graph.nodes
        return {
            "similarity": self.similarity,
            "pair": [names[a], names[b]],
            "score": float(self.similarity[a, b]),
            "most_similar": lambda: [names[node] for node in self.closest.tolist()],
            "iterations": self.iterations,
            "bound": self.problem.bound,
            "changes": self.changes,
        }

    def summary(self) -> str:
        (a, b), graph = self.problem.chosen, self.graph
        return (
            f"{graph.label(a)} and {graph.label(b)} have SimRank {show(self.limit[b])} and Jaccard "
            f"{show(self.jaccard[b])}. Iteration {self.iterations:,} is the last, and gives "
            f"{show(self.similarity[a, b])}."
        )


def solve(problem: SimRank) -> SimRankTrace:
    links, (a, b) = problem.neighbours(), problem.chosen
    nodes = np.arange(links.n)
    if links.n > MAX_STEPPED_NODES:
        nodes = np.unique(
            np.r_[a, b, links.into(a)[:MAX_STORED_NEIGHBOURS], links.into(b)[:MAX_STORED_NEIGHBOURS]]
        )
    among, history, rows, changes = np.ix_(nodes, nodes), [], [], []
    for S, change in problem.iterates(links):
        history.append(symmetric(S[among]))
        rows.append((S[a] + S[:, a]) / 2)
        changes.append(change)
    stored = {node: place for place, node in enumerate(nodes.tolist())}
    return SimRankTrace(
        problem, links, stored, np.array(history), np.array(rows), np.array(changes[1:]), symmetric(S)
    )


def question(rng: np.random.Generator, difficulty: int) -> SimRank:
    """A pair whose score changes in the second iteration."""
    while True:
        graph = graphs.random_links(rng, (4, 5, 5)[difficulty - 1], (2, 2, 3)[difficulty - 1])
        a, b = sorted(rng.choice(graph.n, 2, replace=False).tolist())
        if InNeighbours(graph).counts[[a, b]].prod() != 2 * difficulty:
            continue
        problem = SimRank(graph=graph, pair=(graph.nodes[a], graph.nodes[b]), tolerance=0.01)
        if len(scores := solve(problem).rows[:, b]) > 2 and scores[2] > scores[1] + 0.01:
            return problem


def _example(name: str, watch: str, graph: dict[str, Any], *pair: str) -> Preset:
    return example(name, watch, graph, pair=pair, tolerance=_HAND_TOLERANCE)


KIND = Kind(
    SimRank,
    solve,
    [
        _example(
            "Small site",
            "Y and Z have the common in-neighbour X. "
            "Their similarity rises in iteration 2, because W and X are similar.",
            graphs.SITE,
            "Y",
            "Z",
        ),
        _example(
            "Jaccard 0, SimRank not",
            "The students have no common in-neighbour, but their professors have one. SimRank is multi-hop.",
            graphs.UNIVERSITY,
            "StA",
            "StB",
        ),
        _example(
            "Two chains",
            "Each iteration passes similarity along one more link and multiplies it by C, so Y and Z get C³.",
            graphs.CHAINS,
            "Y",
            "Z",
        ),
        _example(
            "Same in-neighbours",
            "A and B have the same three in-neighbours, but their SimRank is only C/3.",
            graphs.TWINS,
            "A",
            "B",
        ),
        _example(
            "No in-neighbours",
            "X and Y have no in-neighbours, so their similarity is 0.",
            graphs.TWINS,
            "X",
            "Y",
        ),
        _example(
            "Neighbours score 0",
            "No node is the same number of links away from both X and Y, so their similarity is 0.",
            graphs.PATH,
            "X",
            "Y",
        ),
    ],
    question,
)
