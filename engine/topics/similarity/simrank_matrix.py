"""SimRank in matrix form, one product at a time:  T = Sₖ₋₁Q,  P = C QᵀT,  Sₖ = max(P, I)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from engine.graphs.examples import example, two_nodes
from engine.graphs.graph import Graph, GraphTrace, cell_id, edge_id, node_id
from engine.graphs.graph_working import line_for, pair_symbol, picked_nodes, written_sum
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.trace import Exercise, Given
from engine.working import Expression, Line, Symbol, Working, function

from . import examples as graphs
from .algorithm import column_normalised
from .model import SimRankProblem
from .neighbours import InNeighbours, symmetric

MAX_SHOWN = 8
WHOLE = "whole"
"""A last stage on a small graph, which repeats the iteration with whole matrices."""
_MAX_WHOLE = 4
_LARGER = function(r"\max", max, 2)
_LARGER_ENTRIES = function(r"\max", np.maximum, 2)
_NORMALISED = function(r"\text{normalise columns}", column_normalised)


class SimRankMatrix(SimRankProblem):
    kind: Literal["simrank_matrix"] = "simrank_matrix"


def q_id(row: int, column: int) -> str:
    return f"q{row}-{column}"


@dataclass(frozen=True, eq=False)
class SimRankMatrixTrace(GraphTrace[SimRankMatrix]):
    """Q is made first, and each iteration has a step for each stage. Only the first columns are stored."""

    links: InNeighbours
    Q: Floats
    S: Floats
    T: Floats
    """T[k] = SₖQ, which iteration k + 1 uses."""
    change: float
    similarity: Floats

    @property
    def size(self) -> int:
        return self.Q.shape[1]

    @cached_property
    def stages(self) -> list[str]:
        return [*"TPS", *[WHOLE] * (self.links.n <= _MAX_WHOLE)]

    def _last_step(self, k: int) -> int:
        """Of iteration k. Iteration 0 has only the stages from S on."""
        return (k + 1) * len(self.stages) - 3

    @property
    def steps(self) -> int:
        return self._last_step(len(self.S) - 1) + 1

    def position(self, step: int) -> tuple[int, str]:
        k, stage = divmod(step + 2, len(self.stages))
        return k, self.stages[stage]

    def opening_step(self) -> int:
        return self._last_step(1) if WHOLE in self.stages else 2

    def strides(self) -> Mapping[str, Ints]:
        return {"iteration": np.arange(self._last_step(0), self.steps, len(self.stages))}

    def matrix(self, k: int, stage: str) -> Floats:
        """The part that is shown."""
        if stage == "P":
            return self.problem.decay * self.Q.T @ self.T[k - 1]
        return (self.T[k - 1] if stage == "T" else self.S[k])[: self.size]

    @cached_property
    def _example_pair(self) -> tuple[int, int]:
        """Of the similar pairs, the one with the longest sums."""
        counts = self.links.counts[: self.size]
        interest = np.triu(np.outer(counts, counts) * (self.matrix(len(self.S) - 1, "S") + 1e-3), 1)
        return divmod(int(interest.argmax()), self.size)

    def _q(self, i: int, j: int) -> Symbol:
        return pair_symbol(self.graph, "Q", i, j, float(self.Q[i, j]))

    def _entry(self, k: int, stage: str, i: int, j: int) -> Line:
        links, symbol, highlight = self.links, partial(pair_symbol, self.graph), [cell_id(i, j)]
        head = symbol(stage, i, j, float(self.matrix(k, stage)[i, j]), k)
        if k == 0:
            return line_for(head, int(i == j), highlight)
        if stage == "S":
            product = symbol("P", i, j, float(self.matrix(k, "P")[i, j]), k)
            return line_for(
                head, _LARGER(product, symbol("I", i, j, int(i == j))), [*highlight, node_id(i), node_id(j)]
            )
        column = j if stage == "T" else i
        ends = links.into(column)
        highlight += [*links.highlight(column), *(q_id(end, column) for end in ends[: self.size].tolist())]
        values = self.S[k - 1][ends, i] if stage == "T" else self.T[k - 1][ends, j]

        def term(t: int) -> Any:
            if stage == "T":
                return symbol("S", i, ends[t], float(values[t]), k - 1) * self._q(ends[t], j)
            return self._q(ends[t], i) * symbol("T", ends[t], j, float(values[t]), k)

        terms = written_sum(head.name, values * self.Q[ends, column], term, 4)
        return line_for(head, terms if stage == "T" else self.problem.decay_symbol * terms, highlight)

    def _stage_working(self, k: int, stage: str, cells: list[tuple[int, int]]) -> Working:
        title, sentence = {
            "T": ("T = SQ", "Column j of Q averages each row of S over the in-neighbours of j."),
            "P": (
                "P = C QᵀT",
                "Row i of Qᵀ averages T over the in-neighbours of i, which completes the double sum.",
            ),
            "S": (
                "S = max(P, I)",
                "The maximum is taken entry by entry. It sets the diagonal back to 1, and changes nothing else.",
            ),
        }[stage]
        if stage == "S" and k == len(self.S) - 1:
            sentence = f"The diagonal is set back to 1. {self.problem.stopping_sentence(k, self.change)}"
        lines = [self._entry(k, stage, i, j) for i, j in dict.fromkeys(cells)]
        return Working(f"Iteration {k:,}: {title}.", sentence, lines)

    def _whole_working(self, k: int) -> Working:
        Q: Symbol = Symbol("Q@", "Q", self.Q)
        if k == 0:
            A = Symbol("A@", "A", self.links.A)
            mistakes: dict[str, Expression] = {
                "Wrong: each row is divided by its sum. Right: each column is divided by its sum.": _NORMALISED(
                    A.T
                ).T,
                "Wrong: A is transposed first, as for PageRank. Right: Q is made from A itself.": _NORMALISED(
                    A.T
                ),
            }
            sentence = (
                "Each column of the adjacency matrix A is divided by its sum, which is the node's in-degree."
            )
            return Working(
                "The complete matrix Q.", sentence, [line_for(Q, _NORMALISED(A), mistakes=mistakes)]
            )
        C, identity = self.problem.decay_symbol, Symbol("I@", "I", np.eye(self.size))
        old, new = (Symbol(f"S@{when}", "S_{#}", self.S[when], [when]) for when in (k - 1, k))
        product = Q.T @ old @ Q
        mistakes = {
            "Wrong: the product is QSQᵀ. Right: the transpose is on the left.": _LARGER_ENTRIES(
                C * (Q @ old @ Q.T), identity
            ),
            "Wrong: the product is not damped. Right: it is multiplied by C.": _LARGER_ENTRIES(
                product, identity
            ),
            "Wrong: the maximum with I is left out. Right: every diagonal entry is set back to 1.": C
            * product,
            "Wrong: I is added. Right: each entry is the larger of the two entries.": C * product + identity,
        }
        line = line_for(new, _LARGER_ENTRIES(C * product, identity), mistakes=mistakes)
        return Working(f"Iteration {k:,}, in one line.", "The maximum is taken entry by entry.", [line])

    def exercise(self) -> Exercise | None:
        if WHOLE not in self.stages:
            return None
        nodes, iterations = self.graph.nodes, min(1 if self.size <= 2 else 2, len(self.S) - 1)
        text = (
            f"Work out {counted(iterations, 'iteration')} of SimRank in matrix form, with the damping factor "
            f"C = {show(self.problem.decay)}. First find Q, the column-normalised adjacency matrix. Then find "
            f"the similarity {'matrix S₁' if iterations == 1 else 'matrices S₁ and S₂'}, starting from the identity "
            f"matrix, S₀ = I. Rows and columns are in the order {', '.join(nodes)}."
        )
        rows = [[name, *row] for name, row in zip(nodes, self.links.A.tolist(), strict=True)]
        given = Given("Adjacency matrix A (from a row to a column)", ["", *nodes], rows)
        return Exercise(text, [given], [self._last_step(k) for k in range(iterations + 1)])

    def working(self, step: int) -> Working:
        (k, stage), (a, b) = self.position(step), self._example_pair
        if stage == WHOLE:
            return self._whole_working(k)
        ends = self.links.into(a)[:2].tolist()
        if step == 0:
            lines = [
                line_for(self._q(x, a), 1 / self.links.count_symbol(a), [q_id(x, a), edge_id(x, a)])
                for x in ends
            ]
            sentence = (
                "Q is the column-normalised adjacency matrix: each column is divided by its sum, "
                "unless that is 0. S starts as I."
            )
            return Working("Make Q.", sentence, lines)
        used = [(x, b) for x in ends if x < self.size] or [(a, b)]
        return self._stage_working(k, stage, used if stage == "T" else [(a, b), (a, a)])

    def pick(self, item: str, step: int) -> Working:
        i, j = (picked_nodes(item, self.size) * 2)[:2]
        k, stage = self.position(min(max(step, 0), self.steps - 1))
        if k == 0:
            return Working("Start.", "S starts as the identity matrix.", [self._entry(0, "S", i, j)])
        return self._stage_working(k, "S" if stage == WHOLE else stage, [(i, j)])

    def results(self) -> Mapping[str, Any]:
        return {
            "similarity": self.similarity,
            "normalised": lambda: self.links.Q @ np.eye(self.links.n),
            "iterations": len(self.S) - 1,
        }

    def summary(self) -> str:
        return (
            f"The iteration stops after {counted(len(self.S) - 1, 'iteration')}; "
            f"the bound is {self.problem.bound:,}."
        )


def solve(problem: SimRankMatrix) -> SimRankMatrixTrace:
    links = problem.neighbours()
    size = min(links.n, MAX_SHOWN)
    Q, columns, products, changes = links.Q @ np.eye(links.n, size), [], [], []
    used = np.flatnonzero(Q.any(axis=1))
    for S, change in problem.iterates(links):
        columns.append((S[:size].T + S[:, :size]) / 2)
        products.append(S[used].T @ Q[used])  # S is symmetric, and its rows are quicker to read
        changes.append(change)
    return SimRankMatrixTrace(
        problem, links, Q, np.array(columns), np.array(products), changes[-1], symmetric(S)
    )


def question(rng: np.random.Generator, difficulty: int) -> SimRankMatrix:
    """Two, three or four nodes. Some pair is similar, and beyond two nodes it changes in the second iteration."""
    while True:
        graph: Graph = two_nodes(rng) if difficulty == 1 else graphs.random_links(rng, difficulty + 1, 2)
        problem = SimRankMatrix(graph=graph, decay=int(rng.integers(4, 10)) / 10, tolerance=0.01)
        trace = solve(problem)
        if len(trace.S) > 2 and (trace.S[2] - trace.S[1]).max() > 0.01 and (trace.Q != trace.Q.T).any():
            return problem


KIND = Kind(
    SimRankMatrix,
    solve,
    [
        example(
            "Small site",
            "Two matrix products calculate the double sums of all pairs.",
            graphs.SITE,
            tolerance=1e-3,
        ),
        example(
            "University",
            "The professors become similar in iteration 1, and their students in iteration 2.",
            graphs.UNIVERSITY,
            tolerance=1e-3,
        ),
        example(
            "No in-neighbours",
            "X, Y and Z have columns of zeros in Q, so each is similar only to itself.",
            graphs.TWINS,
            tolerance=1e-3,
        ),
        example(
            "Three nodes, whole matrices",
            "With up to four nodes, each iteration ends with the whole calculation in one line.",
            graphs.THREE_PAGES,
            tolerance=1e-3,
        ),
    ],
    question,
)
