"""The working of PageRank by matrix inversion:  M = I − cW,  p = (1 − c)M⁻¹v."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from engine.graphs.graph import MAX_DENSE_NODES, cell_id, edge_id
from engine.graphs.graph_working import MAX_HIGHLIGHTED, line_for, pair_symbol, written_sum
from engine.numbers import Floats, show
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Constant, Expression, Line, Operator, Symbol, Working

from .algorithm import by_cofactors, by_inversion, determinant, gauss_jordan, transition_matrix
from .direct_methods import NEARLY_ONE, DirectTrace, Step, as_fractions
from .markov_chain import MarkovChain
from .model import IteratedProblem
from .working import damping_symbol, jump_share, size_symbol, source_id, teleport_symbol

_MAX_NODES_BY_HAND = 4
_MAX_EXACT_NODES = 6
_MAX_DENOMINATOR = 10_000  # the working writes other fractions as decimals


@cache
def _determinant_of_minor(size: int) -> Operator:
    """Its operands are the entries, row by row."""
    rows = (" & ".join(f"#{i * size + j + 1}" for j in range(size)) for i in range(size))
    return Operator(
        r"\det(\text{minor})",
        lambda *entries: determinant(np.array(entries, object).reshape(size, size)),
        filled=r"\left|\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}\right|",
    )


@dataclass(frozen=True, eq=False)
class InversionTrace(DirectTrace):
    """A small graph has steps for all of M, its determinant and every entry of M⁻¹."""

    M: Floats
    inverse: Floats
    fractions: tuple[Any, ...] | None = None
    """p, M and M⁻¹ exactly, for a small graph. The working uses them too, unless they are long."""

    @property
    def by_hand(self) -> bool:
        return self.chain.n <= _MAX_NODES_BY_HAND

    @property
    def first_inverse_step(self) -> int:
        return self.chain.n + 1 if self.by_hand else 1

    @cached_property
    def plan(self) -> list[Step]:
        nodes = range(self.entries.size)
        ranks = [partial(self._node_working, node) for node in nodes]
        if not self.by_hand:
            rows = sorted({0, *self.entries.example_rows(0)[:1]})
            return [partial(self._column, 0, rows), self._check, *ranks]
        columns = [partial(self._column, j, nodes) for j in nodes]
        inverse = [partial(self._inverse_entry, i, j) for i, j in product(nodes, nodes)]
        return [*columns, self._determinant_working, *inverse, self._check, *ranks]

    def _inverse(self, i: int, j: int) -> Symbol:
        return pair_symbol(self.graph, "inverse", i, j, self.inverse.item(i, j), tex="M^{-1}")

    def _m(self, i: int, j: int) -> Symbol:
        return pair_symbol(self.graph, "M", i, j, self.M.item(i, j))

    @property
    def _scale(self) -> str:
        return "(1 − c)n" if self.chain.total > 1 else "(1 − c)"

    def _m_line(self, i: int, j: int) -> Line:
        c, w, identity = damping_symbol(self.chain), self.entries.w(i, j), int(i == j)
        mistakes = {
            "Wrong: M = I − W. Right: W is first multiplied by the damping factor c.": identity - w,
            "Wrong: every entry of I is 1. Right: I has 1 on its diagonal and 0 elsewhere.": 1 - c * w,
        }
        terms = identity if self.by_hand and not w.value else identity - c * w
        return line_for(self._m(i, j), terms, [cell_id(i, j), source_id(i, j), edge_id(j, i)], mistakes)

    def _column(self, j: int, rows: Sequence[int]) -> Working:
        sentence = f"Collecting p on one side of the equation gives Mp = {self._scale}v, with M = I − cW."
        return Working(f"M, column {self.graph.label(j)}.", sentence, [self._m_line(i, j) for i in rows])

    def _others(self, node: int) -> list[int]:
        return [other for other in range(self.chain.n) if other != node]

    def _minor(self, row: int, column: int) -> Expression:
        """The determinant of M without this row and column."""
        entries = [self._m(i, j) for i, j in product(self._others(row), self._others(column))]
        if len(entries) <= 1:
            return entries[0] if entries else Constant(1)
        return _determinant_of_minor(self.chain.n - 1)(*entries)

    @cached_property
    def _determinant(self) -> Line:
        terms = all_added = self._m(0, 0) * self._minor(0, 0)
        for j in np.flatnonzero(self.M[0]).tolist()[1:]:
            term = self._m(0, j) * self._minor(0, j)
            terms, all_added = terms - term if j % 2 else terms + term, all_added + term
        mistakes = {"Wrong: all the terms are added. Right: their signs alternate along the row.": all_added}
        highlight = [cell_id(0, j) for j in range(self.chain.n)]
        return Line("det@", r"\det M", terms, determinant(self.M), highlight=highlight, mistakes=mistakes)

    def _determinant_working(self) -> Working:
        sentence = (
            "Multiply each entry of the first row by the determinant of its minor, which is M without "
            "that entry's row and column. The signs alternate."
        )
        return Working("The determinant of M.", sentence, [self._determinant])

    def _inverse_entry(self, i: int, j: int) -> Working:
        is_odd, det = (i + j) % 2, self._determinant

        def cofactor(row: int, column: int) -> Expression:
            return -self._minor(row, column) if is_odd else self._minor(row, column)

        mistakes = {
            "Wrong: the cofactors are not transposed. Right: entry (i, j) of the inverse uses the cofactor "
            "of entry (j, i).": cofactor(i, j) / det,
            "Wrong: the cofactor is the entry of the inverse. Right: it must be divided by det M.": cofactor(
                j, i
            ),
        }
        minor = [source_id(*cell) for cell in product(self._others(j), self._others(i))]
        line = line_for(self._inverse(i, j), cofactor(j, i) / det, [cell_id(i, j), *minor], mistakes)
        row, column = self.graph.label(i), self.graph.label(j)
        sentence = (
            f"The minor is M without row {column} and column {row}. Its determinant, with a "
            f"{'minus' if is_odd else 'plus'} sign in this position, is the cofactor. Divide it by det M."
        )
        return Working(f"The inverse, row {row}.", sentence, [line])

    def _check(self) -> Working:
        used = np.flatnonzero(self.M[:, 0])
        products = self.inverse[0, used] * self.M[used, 0]
        terms = written_sum("check@", products, lambda t: self._inverse(0, used[t]) * self._m(used[t], 0), 4)
        highlight = [cell_id(0, j) for j in used[:MAX_HIGHLIGHTED]]
        check = Line("check@", r"\mathrm{check}", terms, float(products.sum()), highlight=highlight)
        lead = "" if self.by_hand else "Gaussian elimination gives M⁻¹. "
        sentence = f"{lead}As a check, the first row of M⁻¹ times the first column of M must be 1."
        return Working("Check the inverse.", sentence, [check])

    def _rank(self, node: int, entry: Callable[[int], Symbol]) -> Expression:
        """`entry` gives the entries of the node's row of M⁻¹."""
        chain, row, name = self.chain, self.inverse[node], f"row {node}@"
        if chain.uniform:
            return jump_share(chain, node) * written_sum(name, row, entry)
        scale = 1 - damping_symbol(chain)
        return (scale * size_symbol(chain) if chain.total > 1 else scale) * written_sum(
            name, row * chain.v, lambda j: entry(j) * teleport_symbol(chain, j), 4
        )

    def _node_working(self, node: int) -> Working:
        chain, name = self.chain, self.graph.label(node)
        if chain.uniform:
            factor = "1 − c" if chain.total > 1 else "(1 − c)/n"
            sentence = f"Add up row {name} of M⁻¹, and multiply the sum by {factor}."
        else:
            sentence = f"Multiply row {name} of M⁻¹ by the teleport vector v, and then by {self._scale}."
        if self.fractions and _MAX_DENOMINATOR <= (rank := self.fractions[0].item(node)).denominator < 10**12:
            sentence += f" The exact rank is {rank}."
        mistakes = {}
        if chain.n <= _MAX_NODES_BY_HAND:
            cause = "Wrong: the node's column of the inverse is used. Right: its row is used."
            mistakes[cause] = self._rank(node, lambda j: self._inverse(j, node))
        row = [cell_id(node, j) for j in range(self.entries.size)]
        return self._rank_working(
            node, sentence, self._rank(node, partial(self._inverse, node)), row, mistakes
        )

    def exercise(self) -> Exercise | None:
        chain, givens = self.chain, self._givens
        check = self.steps - self.entries.size - 1
        text = (
            f"Find the PageRank of these n = {chain.n} nodes by matrix inversion, with the damping factor "
            f"c = {show(chain.c)}. First find the entries of M = I − cW that are asked for, where I is the "
            "identity matrix. "
        )
        ranks = f"the ranks p = {self._scale}M⁻¹v."
        steps = [step for step in range(self.steps) if step != check]
        if self.by_hand:
            text += f"Then find the determinant det M, every entry of the inverse M⁻¹, and {ranks}"
            return Exercise(text, givens(), steps)
        if self.p.dtype != object:
            return None
        text += f"An inverse of this size takes too long by hand, so it is given. Use it to find {ranks}"
        return Exercise(text, [*givens(), self._table("The inverse, M⁻¹", self.inverse)], steps)

    def results(self) -> Mapping[str, Any]:
        p, _, inverse = (
            (each.astype(str).tolist() for each in self.fractions) if self.fractions else [None] * 3
        )
        return {**super().results(), "exact_scores": p, "exact_inverse": inverse}


def solve_by_inversion(problem: IteratedProblem) -> InversionTrace:
    chain = problem.chain()
    if chain.n > MAX_DENSE_NODES:
        raise InputError(
            "method",
            f"inversion takes up to {MAX_DENSE_NODES:,} nodes, and this graph has {chain.n:,}; use iteration",
        )
    if chain.c > NEARLY_ONE:
        raise InputError("damping", "must be below 1 for matrix inversion, because (1 − c)v is 0 when c = 1")
    fractions = _exact_inversion(chain)
    if fractions and _are_short(np.array(fractions[1:])):
        return InversionTrace(problem, chain, *fractions, fractions)
    p, M, inverse = by_inversion(chain.dense_w(chain.n), chain.c, chain.total * chain.v)
    return InversionTrace(problem, chain, p, M, inverse, fractions)


def _are_short(fractions: Any) -> bool:
    return all(value.denominator < _MAX_DENOMINATOR for value in fractions.ravel().tolist())


def _exact_inversion(chain: MarkovChain) -> tuple[Floats, Floats, Floats] | None:
    """None unless the graph is small, and c, W and v are simple fractions."""
    if chain.n > _MAX_EXACT_NODES:
        return None
    A, c, v = as_fractions(chain.graph.dense(chain.n)), as_fractions(chain.c), as_fractions(chain.v)
    W = transition_matrix(A, A.sum(axis=1), None if chain.dangling == "self" else as_fractions(chain.u))
    invert = by_cofactors if chain.n <= _MAX_NODES_BY_HAND else gauss_jordan
    return by_inversion(W, c, chain.total * v, invert) if _are_short(np.r_[c, v, W.ravel()]) else None
