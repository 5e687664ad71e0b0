"""The working of PageRank as the dominant eigenvector of the Google matrix:  Gp = p."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from engine.graphs.graph import MAX_DECOMPOSED_NODES
from engine.graphs.graph_working import listed, node_symbol, written_sum
from engine.graphs.hand_eigenvector import MAX_ENTRIES, eigenvector_lines
from engine.numbers import Floats, show
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working, sqrt, total

from .algorithm import by_eigenvector
from .direct_methods import NEARLY_ONE, DirectTrace, Step
from .markov_chain import MarkovChain
from .model import IteratedProblem
from .working import size_symbol

_MAX_ARNOLDI_WORK = 1e8


@dataclass(frozen=True, eq=False)
class EigenvectorTrace(DirectTrace):
    """A solver gives the eigenvector x of length 1. For a small graph, the eigenvector y is found by hand first."""

    eigenvalue: float

    @property
    def by_hand(self) -> bool:
        return 1 < self.chain.n <= MAX_ENTRIES and not self.chain.leaks

    @cached_property
    def plan(self) -> list[Step]:
        nodes = range(self.entries.size)
        ranks = [partial(self._node_working, node) for node in nodes]
        if not self.by_hand:
            return [partial(self._column, 0, self.entries.example_rows(0)), self._solver, *ranks]
        columns = [partial(self._column, j, nodes) for j in nodes]
        return [*columns, self._equations, self._sum_of_y, *ranks, self._solver]

    @cached_property
    def x(self) -> Floats:
        return self.p / np.linalg.norm(self.p)

    @cached_property
    def _fixed(self) -> int:
        """The node with y = 1. Its rank must not be near 0."""
        return int(np.flatnonzero(self.p > 0.01 * self.p.max())[-1])

    @cached_property
    def y(self) -> Floats:
        return self.p / self.p[self._fixed]

    @cached_property
    def _unknown(self) -> list[int]:
        return [node for node in range(self.chain.n) if node != self._fixed]

    def _entry(self, letter: str, node: int) -> Symbol:
        return node_symbol(self.graph, letter, node, (self.x if letter == "x" else self.y)[node])

    @cached_property
    def _sums(self) -> dict[str, Line]:
        return {
            letter: Line(
                f"{name}@",
                name,
                written_sum(f"{name}@", values, partial(self._entry, letter)),
                float(values.sum()),
            )
            for letter, name, values in (("x", "S", self.x), ("y", "T", self.y))
        }

    def _column(self, j: int, rows: Sequence[int]) -> Working:
        name = self.graph.label(j)
        sentence = (
            f"The Google matrix G holds the probability of each move from {name}, by a link or by a jump."
        )
        return Working(f"G, column {name}.", sentence, [self.entries.google(i, j) for i in rows])

    def _equations(self) -> Working:
        graph = self.graph
        lines = eigenvector_lines(graph, self.entries.g, 1, [*self._unknown, self._fixed], self.y)
        sentence = (
            f"The dominant eigenvalue is 1. Set y({graph.label(self._fixed)}) = 1, and solve the "
            f"{'rows' if len(self._unknown) > 1 else 'row'} {listed(graph, self._unknown)} of this equation."
        )
        return Working("Solve Gy = y.", sentence, lines)

    def _sum_of_y(self) -> Working:
        sentence = f"The entries of y add up to T, but the ranks must add up to {self._total}."
        return Working("The sum of the eigenvector.", sentence, [self._sums["y"]])

    @property
    def _total(self) -> str:
        return "n" if self.chain.total > 1 else "1"

    def _solver(self) -> Working:
        if self.by_hand:
            sentence = (
                "A solver returns x, the multiple of y that has length 1. Dividing x by its sum S gives the "
                "same proportions."
            )
            return Working("With a solver.", sentence, [self._sums["x"]])
        sentence = (
            f"The dominant (largest) eigenvalue of G is λ = {show(self.eigenvalue)}. A solver returns its "
            f"eigenvector x with length 1, but the ranks must add up to {self._total}."
        )
        return Working("The dominant eigenvector.", sentence, [self._sums["x"]])

    def _node_working(self, node: int) -> Working:
        letter = "y" if self.by_hand else "x"
        entry, added = self._entry(letter, node), self._sums[letter]
        sentence = (
            f"Every multiple of {letter} is also an eigenvector, so divide {letter} by its sum {added.tex}."
        )
        mistakes: dict[str, Expression] = {}
        if self.by_hand:
            length = sqrt(total(self._entry("y", i) ** 2 for i in range(self.chain.n)))
            cause = (
                "Wrong: y is divided by its length (L2 norm). Right: it is divided by the sum of its entries."
            )
            mistakes[cause] = entry / length
        if self.chain.total > 1:
            sentence += " Then multiply by n."
            return self._rank_working(node, sentence, size_symbol(self.chain) * (entry / added), [], {})
        return self._rank_working(node, sentence, entry / added, [], mistakes)

    def exercise(self) -> Exercise | None:
        if not self.by_hand:
            return None
        text = (
            f"Find the PageRank of these n = {self.chain.n} nodes as the dominant eigenvector of the Google matrix "
            f"G = cW + (1 − c)v1ᵀ, with the damping factor c = {show(self.chain.c)}. First find the entries of G. "
            f"Then solve Gy = y with y({self.graph.nodes[self._fixed]}) = 1, and find the sum T of the entries "
            f"of y. Finally, normalise y to get ranks p that add up to {self._total}."
        )
        return Exercise(text, self._givens(), range(self.steps - 1))

    def results(self) -> Mapping[str, Any]:
        return {**super().results(), "eigenvalue": self.eigenvalue}

    def summary(self) -> str:
        if not self.chain.leaks:
            return super().summary()
        return (
            f"{super().summary()} The dominant eigenvalue is λ = {show(self.eigenvalue)}, so this may not be "
            "the vector that the other methods find."
        )


def solve_by_eigenvector(problem: IteratedProblem) -> EigenvectorTrace:
    chain = problem.chain()
    if chain.n > MAX_DECOMPOSED_NODES:
        return EigenvectorTrace(problem, chain, *_sparse_eigenvector(chain))
    p, eigenvalues = by_eigenvector(chain.dense_g(chain.n))
    dominant = float(eigenvalues.real.max())
    if (chain.c > NEARLY_ONE or chain.leaks) and (abs(eigenvalues - dominant) < 1e-7).sum() > 1:
        raise InputError(
            "damping",
            "the dominant eigenvalue of G is repeated, so the ranking is not unique; "
            "use a damping factor below 1, and a rule for dangling nodes that loses no rank",
        )
    return EigenvectorTrace(problem, chain, chain.total * p, dominant)


def _sparse_eigenvector(chain: MarkovChain) -> tuple[Floats, float]:
    """p and its eigenvalue by Arnoldi's method, which needs only products Gx."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

    if chain.c > NEARLY_ONE:
        raise InputError(
            "damping", f"must be below 1 for the eigenvector of more than {MAX_DECOMPOSED_NODES} nodes"
        )
    n, c, W = chain.n, chain.c, chain.sparse_w()
    G: Any = LinearOperator((n, n), lambda x: c * (W @ x) + (1 - c) * chain.v * x.sum(), dtype=np.float64)
    restarts = min(2_000, int(_MAX_ARNOLDI_WORK / (chain.graph.link_count + 20 * n)))
    try:
        values, vectors = eigs(G, 1, which="LR", v0=np.ones(n), maxiter=restarts, tol=1e-13, rng=0)
    except ArpackError:
        raise InputError(
            "method", "the eigenvector was not found in time; lower the damping factor or use iteration"
        ) from None
    x = abs(vectors[:, 0])
    return chain.total * x / x.sum(), float(values[0].real)
