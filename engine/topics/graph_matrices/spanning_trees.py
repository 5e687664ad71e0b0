"""Kirchhoff's theorem: the working of the determinant that counts spanning trees."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from engine.graphs.components import components
from engine.graphs.examples import example, question_names
from engine.graphs.graph import Graph, GraphProblem, GraphTrace, edge_id, node_id
from engine.graphs.graph_working import MAX_HIGHLIGHTED, line_for, listed
from engine.kinds import Kind
from engine.numbers import Ints, counted
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working, times, total

from . import examples as graphs
from .algorithms.kirchhoff import Pair, RowOperation, leading_minors, row_operations, spanning_trees
from .working import LAPLACIAN, degree_line, edge_table, end_names, laplacian_corner, laplacian_id

MAX_COUNTED_NODES = 120
MAX_BY_HAND = 8
MAX_SHOWN = 10
MAX_TREES = 130
_MAX_LISTED_NODES = 40


class SpanningTrees(GraphProblem):
    """If `removed` names no node, the last is removed. The count is the same."""

    kind: Literal["spanning_trees"] = "spanning_trees"
    removed: Annotated[str, Field(max_length=200)] = ""

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        return {"removed": new} if self.removed == old else {}


def _short_enough(count: int) -> float:
    """A line has no room for hundreds of digits; the summary gives them all."""
    return count if count < 10**15 else float(count)


@dataclass(frozen=True, eq=False)
class TreesTrace(GraphTrace[SpanningTrees]):
    removed: int
    remaining: list[int]
    L: Ints
    """Of a graph too large to count, only the corner that is shown."""
    minors: list[int]
    """Empty if the graph is too large to count but is in separate parts."""
    operations: list[RowOperation]
    trees: list[tuple[Pair, ...]]

    @property
    def count(self) -> int:
        return self.minors[-1] if self.minors else 0

    @cached_property
    def plan(self) -> list[tuple[str, int]]:
        """Each step's stage, and its place in that stage."""
        by_hand = self.graph.n <= MAX_BY_HAND
        stages = {
            "degree": min(self.graph.n, MAX_SHOWN),
            "strike": 1,
            "operation": len(self.operations),
            "pivot": 0 if by_hand else len(self.minors) - 1,
            "count": 1,
            "tree": len(self.trees),
        }
        return [(stage, place) for stage, steps in stages.items() for place in range(steps)]

    @property
    def steps(self) -> int:
        return len(self.plan)

    def opening_step(self) -> int:
        return self.plan.index(("operation", 0)) if self.operations else self.plan.index(("count", 0))

    def strides(self) -> Mapping[str, Ints]:
        return {"stage": np.flatnonzero([place == 0 for _, place in self.plan])}

    def matrix(self, done: int) -> NDArray[Any]:
        """After so many row operations."""
        return self.operations[done - 1].after if done else self.L.astype(object) * Fraction(1)

    def working(self, step: int) -> Working:
        stage, place = self.plan[step]
        if stage in ("strike", "count"):
            return self._strike() if stage == "strike" else self._count()
        stages = {
            "degree": self._degree,
            "operation": self._operate,
            "pivot": self._pivot,
            "tree": self._tree,
        }
        return stages[stage](place)

    def _degree(self, i: int) -> Working:
        graph, joined = self.graph, self.graph.joined_to(i).tolist()
        sentence = (
            f"The row has −1 for each neighbour ({listed(graph, joined)}), and the degree on the diagonal."
        )
        highlight = [
            node_id(i),
            *(edge_id(*ends) for j in joined[:MAX_HIGHLIGHTED] for ends in ((i, j), (j, i))),
        ]
        lines = [degree_line(graph, i)]
        title = f"Row {graph.label(i)} of the Laplacian L."
        return Working(
            title,
            sentence if joined else "This node has no neighbours, so its row is all zeros.",
            lines,
            highlight=highlight,
        )

    def _strike(self) -> Working:
        title = f"Remove the row and column of {self.graph.label(self.removed)}."
        sentence = (
            "The remaining matrix is M, and det M is a cofactor of L. "
            "Removing any other node gives the same cofactor."
        )
        return Working(title, sentence, highlight=[node_id(self.removed)])

    def _entry(self, i: int, j: int, done: int) -> Symbol:
        """Named after the last row operation that changed it, or else as an entry of L."""
        changes = [
            number
            for number, operation in enumerate(self.operations[:done], 1)
            if operation.row == i and operation.after[operation.pivot, j]
        ]
        name = f"M[{i},{j}]@{changes[-1]}" if changes else f"L[{i},{j}]"
        value = self.operations[changes[-1] - 1].after[i, j] if changes else Fraction(int(self.L[i, j]))
        return Symbol(name, "M(#, #)", value, end_names(self.graph, i, j))

    def _operate(self, done: int) -> Working:
        operation = self.operations[done]
        i, k = operation.row, operation.pivot
        below, pivot = self._entry(i, k, done), self._entry(k, k, done)
        mistakes = {
            "Wrong: the pivot is divided by the entry. Right: the entry is divided by the pivot.": pivot
            / below
        }
        f = line_for(
            Symbol(f"f@{done + 1}", "f", operation.factor), below / pivot, [laplacian_id(k, k)], mistakes
        )
        lines = [f]
        for j in (j for j in self.remaining if j > k and operation.after[k, j]):
            old, above, new = self._entry(i, j, done), self._entry(k, j, done), self._entry(i, j, done + 1)
            new.tex = "M'(#, #)"
            mistakes = {"Wrong: f times the pivot's row is added. Right: it is subtracted.": old + f * above}
            lines.append(line_for(new, old - f * above, [laplacian_id(i, j)], mistakes))
        row, column = end_names(self.graph, i, k)
        sentence = f"Subtract f times row {column} from row {row}. This does not change the determinant."
        return Working(f"Make M({row}, {column}) zero.", sentence, lines, highlight=[laplacian_id(i, k)])

    def _minor(self, size: int) -> Symbol:
        return Symbol(f"product@{size}", "P_{#}", _short_enough(self.minors[size]), [size])

    def _pivot(self, place: int) -> Working:
        node, product = self.remaining[place], self._minor(place + 1)
        ratio = Fraction(self.minors[place + 1], self.minors[place])
        pivot = Symbol(f"pivot@{place + 1}", "p_{#}", ratio, [place + 1])
        line = line_for(product, times(self._minor(place), pivot))
        title = f"Pivot {place + 1} of {len(self.remaining)}, at {self.graph.label(node)}."
        sentence = (
            "Gaussian elimination is too long to show. It leaves the pivot p on the diagonal. "
            "P is the product of the pivots so far."
        )
        return Working(title, sentence, [line], highlight=[node_id(node)])

    def _count(self) -> Working:
        product: Expression | int
        mistakes: dict[str, Expression] = {}
        if not self.remaining:
            product, sentence = 1, "M is empty, and its determinant is 1: a single node is a tree."
        elif self.graph.n <= MAX_BY_HAND:
            diagonal: list[Expression] = [self._entry(i, i, len(self.operations)) for i in self.remaining]
            product, sentence = (
                reduce(times, diagonal),
                "M is triangular, so its determinant is the product of its diagonal entries.",
            )
            mistakes = {"Wrong: the diagonal entries are added. Right: they are multiplied.": total(diagonal)}
        else:
            product = self._minor(len(self.minors) - 1) if self.minors else 0
            sentence = "The determinant is the product of the pivots."
        if not self.count:
            sentence = "The graph is not connected, so a pivot is 0 and no tree reaches every node."
        line = Line("spanning trees", r"\tau = \det M", product, _short_enough(self.count), mistakes=mistakes)
        # A larger M is shown as it was before elimination, so its diagonal does not hold the pivots.
        pivots = self.remaining if self.graph.n <= MAX_BY_HAND else []
        return Working(
            "The number of spanning trees.", sentence, [line], highlight=[laplacian_id(i, i) for i in pivots]
        )

    def _tree(self, number: int) -> Working:
        graph, tree = self.graph, self.trees[number]
        edges = ", ".join("–".join(end_names(graph, a, b)) for a, b in tree[:8]) + (
            ", …" if len(tree) > 8 else ""
        )
        n = Symbol("n", "n", self.graph.n)
        line = Line(f"edges@{number + 1}", r"\text{edges}", n - 1, len(tree))
        sentence = f"It connects all the nodes and has no cycle: {edges or 'no edge is needed'}."
        return Working(f"Tree {number + 1} of {self.count}.", sentence, [line], highlight=[f"tree{number}"])

    def exercise(self) -> Exercise | None:
        graph = self.graph
        if not 3 <= self.graph.n <= 6:
            return None
        text = (
            f"Count the spanning trees of this graph on {', '.join(graph.nodes)}, taken as undirected and simple. "
            f"Find the diagonal entries asked for of {LAPLACIAN}. Remove the row and column of node "
            f"{graph.nodes[self.removed]} to get M. Make the entries below its diagonal 0, column by column, by "
            "subtracting f times the pivot's row; M′ is an entry after that. Then find the count τ = det M."
        )
        worked = [
            step for step, (stage, _) in enumerate(self.plan) if stage in ("degree", "operation", "count")
        ]
        return Exercise(text, [edge_table(graph)], worked)

    def results(self) -> Mapping[str, Any]:
        nodes = self.graph.nodes
        trees = [[[nodes[a], nodes[b]] for a, b in tree] for tree in self.trees]
        return {
            "count": self.count,
            "removed": nodes[self.removed],
            "laplacian": self.L if self.minors else None,
            "trees": trees if len(trees) == self.count else None,
        }

    def summary(self) -> str:
        return f"Taken as undirected and simple, the graph has {counted(self.count, 'spanning tree')}."


def solve(problem: SpanningTrees) -> TreesTrace:
    graph, n = problem.graph, problem.graph.n
    graph.require_nodes()
    removed = graph.index.get(problem.removed, n - 1)
    remaining = [node for node in range(n) if node != removed]
    if n > MAX_COUNTED_NODES:
        source, target, weight = graph.arcs
        if components(n, source[weight > 0], target[weight > 0]).max() == 0:
            limit = f"spanning trees are counted exactly for up to {MAX_COUNTED_NODES}"
            raise InputError("graph", f"has {n:,} nodes; {limit}. Load a smaller graph or choose an example")
        return TreesTrace(problem, removed, remaining, laplacian_corner(graph, MAX_SHOWN), [], [], [])
    L = laplacian_corner(graph, n)
    minors = leading_minors(L[remaining][:, remaining])
    operations = list(row_operations(L, remaining)) if n <= MAX_BY_HAND else []
    edges = [(a, b) for a, b in np.argwhere(np.triu(L) < 0).tolist()]
    trees = list(spanning_trees(n, edges)) if 0 < minors[-1] <= MAX_TREES and n <= _MAX_LISTED_NODES else []
    return TreesTrace(problem, removed, remaining, L, minors, operations, trees)


def question(rng: np.random.Generator, difficulty: int) -> SpanningTrees:
    """The graph has too many edges to be a tree, and each difficulty has its number of row operations."""
    n, m, operations = [(4, 4, (1,)), (5, 5, (2, 3)), (5, 7, (4, 5, 6))][difficulty - 1]
    names = question_names(n)
    pairs = list(combinations(names, 2))
    while True:
        edges = tuple(pairs[k] for k in sorted(rng.choice(len(pairs), m + rng.integers(2), replace=False)))
        graph = Graph(nodes=tuple(names), edges=edges, directed=False)
        trace = solve(SpanningTrees(graph=graph, removed=names[rng.integers(n)]))
        if trace.count and len(trace.operations) in operations:
            return trace.problem


KIND = Kind(
    SpanningTrees,
    solve,
    [
        example("Five nodes", "The determinant is 11, whichever node you remove.", graphs.HOUSE),
        example("Square", "Removing any one of the four edges leaves a spanning tree.", graphs.SQUARE),
        example(
            "A bridge", "C–D is the only edge at D, so all three spanning trees contain it.", graphs.KITE
        ),
        example("Complete, 4 nodes", "Cayley's formula nⁿ⁻² gives 16.", graphs.complete("ABCD")),
        example("Complete, 5 nodes", "Cayley's formula nⁿ⁻² gives 125.", graphs.complete("ABCDE")),
        example(
            "Two parts",
            "The graph is not connected, so it has no spanning tree, and a pivot is 0.",
            graphs.SPLIT,
        ),
    ],
    question,
)
