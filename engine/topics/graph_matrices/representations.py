"""One graph stored five ways: adjacency matrix, Laplacian, adjacency list, CSR and coordinate list."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np

from engine.graphs.examples import example, random_web
from engine.graphs.graph import MAX_DENSE_NODES, GraphProblem, GraphTrace, node_id
from engine.graphs.graph_working import line_for, listed
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted
from engine.problem import Convention
from engine.trace import Exercise
from engine.working import Line, Operator, Symbol, Working

from . import examples as graphs
from .algorithms.sparse_forms import adjacency_list, coordinate_list, csr_offsets
from .working import LAPLACIAN, degree_line, edge_table, entry_symbol, laplacian_corner, links_out_symbol

MAX_ROWS = 12
MAX_ENTRIES = 30

_triple = Operator(r"\left[#1 \quad #2 \quad #3\right]", lambda *three: np.array([three], np.float64))


class GraphRepresentations(GraphProblem):
    kind: Literal["graph_representations"] = "graph_representations"
    index_base: Annotated[
        Literal[0, 1], Convention("Indices", {0: "Indices count from 0", 1: "Indices count from 1"})
    ] = 0


def entry_id(k: int) -> str:
    return f"entry{k}"


def offset_id(row: int) -> str:
    return f"offset{row}"


@dataclass(frozen=True, eq=False)
class RepresentationsTrace(GraphTrace[GraphRepresentations]):
    """A is read row by row: a step for each non-zero entry, and one for the end of the row."""

    rows: Ints
    columns: Ints
    values: Floats
    offsets: Ints

    @property
    def size(self) -> int:
        """How many rows have steps."""
        return min(self.graph.n, MAX_ROWS)

    @property
    def entries(self) -> int:
        """How many entries have steps."""
        return min(int(self.offsets[self.size]), MAX_ENTRIES)

    @cached_property
    def plan(self) -> list[tuple[int, int | None]]:
        """Each step's row, and its entry, or None at the end of the row."""
        offsets = self.offsets[: self.size + 1].clip(max=self.entries).tolist()
        return [(i, k) for i in range(self.size) for k in [*range(offsets[i], offsets[i + 1]), None]]

    @property
    def steps(self) -> int:
        return len(self.plan)

    def opening_step(self) -> int:
        return min(3, self.steps - 1)

    def strides(self) -> Mapping[str, Ints]:
        return {"row": np.flatnonzero([k is None for _, k in self.plan])}

    def working(self, step: int) -> Working:
        i, k = self.plan[step]
        return self._end_of_row(i) if k is None else self._store(i, k)

    def _store(self, i: int, k: int) -> Working:
        graph, base, j = self.graph, self.problem.index_base, int(self.columns[k])
        source, target = graph.label(i), graph.label(j)
        row, column = (
            Symbol(f"index[{node}]", r"\text{index}(#)", node + base, [graph.label(node)]) for node in (i, j)
        )
        value = entry_symbol(graph, "A", i, j, float(self.values[k]))
        line = Line(
            f"entry {k + 1}",
            r"\left[\text{row} \quad \text{column} \quad \text{value}\right]_{#}",
            _triple(row, column, value),
            np.array([[self.rows[k] + base, self.columns[k] + base, self.values[k]]]),
            [k + base],
            mistakes={
                "Wrong: the row and the column are exchanged. Right: the row is the source of the edge.": _triple(
                    column, row, value
                )
            },
        )
        sentence = (
            f"{target} joins the adjacency list of {source}. "
            "The coordinate list stores these three numbers, and CSR stores the last two."
        )
        return Working(f"Edge {source} → {target}.", sentence, [line], highlight=[entry_id(k)])

    def _end_of_row(self, i: int) -> Working:
        graph, base = self.graph, self.problem.index_base
        name, joined = graph.label(i), graph.joined_to(i).tolist()
        start, end = (int(offset) + base for offset in self.offsets[i : i + 2])
        before = Symbol(f"offset {i}", r"\text{offset}_{#}", start, [i + base])
        count, after = links_out_symbol(graph, i), Symbol(f"offset {i + 1}", before.tex, end, [i + 1 + base])
        mistakes = {
            "Wrong: the offset counts only this row's entries. Right: it is added to the previous offset.": count
        }
        offset = line_for(after, before + count, [offset_id(i + 1)], mistakes)
        edges = (
            f"{name} has {counted(count.value, 'outgoing edge')}"
            if count.value
            else "The row is empty, so the row offset repeats"
        )
        minus = f"−1 for each neighbour ({listed(graph, joined)})" if joined else "only zeros"
        sentence = f"{edges}. Its row of the Laplacian matrix L has {minus}."
        return Working(
            f"End of row {name}.", sentence, [offset, degree_line(graph, i)], highlight=[node_id(i)]
        )

    def exercise(self) -> Exercise | None:
        graph, base = self.graph, self.problem.index_base
        if self.graph.n > 6 or len(self.values) > 16:
            return None
        text = (
            f"The nodes {', '.join(graph.nodes)} are indexed from {base}. Read the adjacency matrix A row by row, and "
            "give the row index, column index and value of each non-zero entry. "
            "After each row give the next compressed sparse row (CSR) "
            f"offset (the first is {base}, and e counts a row's entries). Where it is asked for, also give the "
            f"diagonal entry of {LAPLACIAN}."
        )
        return Exercise(text, [edge_table(graph)], range(self.steps))

    def results(self) -> Mapping[str, Any]:
        graph, base = self.graph, self.problem.index_base
        sparse = {
            "adjacency_list": lambda: {
                name: [graph.nodes[j] for j in targets.tolist()]
                for name, targets in zip(graph.nodes, adjacency_list(self.offsets, self.columns), strict=True)
            },
            "offsets": self.offsets + base,
            "rows": lambda: self.rows + base,
            "columns": lambda: self.columns + base,
            "values": self.values,
        }
        dense = {
            "adjacency": lambda: graph.dense(graph.n),
            "laplacian": lambda: laplacian_corner(graph, graph.n),
        }
        return dense | sparse if graph.n <= MAX_DENSE_NODES else sparse

    def summary(self) -> str:
        n, e = self.graph.n, len(self.values)
        twice = "" if self.graph.directed else " An undirected edge is stored in both directions."
        return f"The graph has {counted(n, 'node')}. Non-zero entries in A: {e:,} of {n * n:,}.{twice}"


def solve(problem: GraphRepresentations) -> RepresentationsTrace:
    graph = problem.graph
    graph.require_nodes()
    rows, columns, values = coordinate_list(graph.n, *graph.arcs)
    return RepresentationsTrace(problem, rows, columns, values, csr_offsets(graph.n, rows))


def question(rng: np.random.Generator, difficulty: int) -> GraphRepresentations:
    graph = random_web(rng, 3 if difficulty == 3 else 1)
    if difficulty == 1:
        a, b, c = map(str, rng.permutation(graph.nodes))
        graph = graph.replace(edges=sorted([(a, b), (a, c) if rng.random() < 0.5 else (b, c)]))
    weighted = [(*edge, int(rng.integers(1, 10))) for edge in graph.edges]
    return GraphRepresentations(graph=graph.replace(edges=weighted))


KIND = Kind(
    GraphRepresentations,
    solve,
    [
        example(
            "Five nodes",
            "Point at an edge, or at an entry, to find it in all five representations.",
            graphs.HOUSE,
        ),
        example("Undirected", "Each edge is stored twice, so A is symmetric.", graphs.KITE),
        example(
            "Weights and loops",
            "The adjacency matrix stores weights and self-loops. The Laplacian matrix ignores both.",
            graphs.WEIGHTED,
        ),
        example("Empty rows", "For a node with no outgoing edge, the row offset repeats.", graphs.SCATTERED),
        example(
            "Complete graph",
            "This graph is dense, so CSR stores 46 numbers, but the adjacency matrix stores only 25.",
            graphs.complete("ABCDE"),
        ),
    ],
    question,
)
