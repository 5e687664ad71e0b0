"""Aᵏ(i, j) counts the walks of k edges from i to j:  Aᵏ(i, j) = Σₘ Aᵏ⁻¹(i, m) A(m, j)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice, pairwise
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.graphs.examples import example, random_web
from engine.graphs.graph import MAX_DENSE_NODES, GraphProblem, GraphTrace, cell_id, edge_id, node_id
from engine.graphs.graph_working import line_for, written_sum
from engine.graphs.short_names import short
from engine.kinds import Kind
from engine.numbers import Floats, counted, show
from engine.problem import Convention
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working, times, total

from . import examples as graphs
from .algorithms.powers import Walk, power_rows, walks_between
from .working import edge_table, end_names, entry_symbol

MAX_LENGTH = 12
MAX_SHOWN = 10
MAX_WALKS = 60
_MAX_HIGHLIGHTED_EDGES = 400


class GraphWalks(GraphProblem):
    """If `source` or `target` names no node, the one with the highest out-degree, or the most walks, is chosen."""

    kind: Literal["graph_walks"] = "graph_walks"
    length: Annotated[int, Field(ge=1, le=MAX_LENGTH)] = 3
    source: Annotated[str, Field(max_length=200)] = ""
    target: Annotated[str, Field(max_length=200)] = ""
    weights: Annotated[
        Literal["ignored", "multiplied"],
        Convention(
            "Weights", {"ignored": "Every edge counts as 1", "multiplied": "Weights multiply along a walk"}
        ),
    ] = "ignored"

    def after_rename(self, old: str, new: str) -> Mapping[str, Any]:
        return {end: new for end in ("source", "target") if getattr(self, end) == old}


def whole_if_exact(value: float) -> float:
    """An int where floating point is sure to hold one exactly."""
    return int(value) if value < 2**53 and value == int(value) else float(value)


def _walk_count(count: float) -> str:
    return counted(int(count), "walk") if count < 2**53 else f"about {show(count)} walks"


@dataclass(frozen=True, eq=False)
class WalksTrace(GraphTrace[GraphWalks]):
    """The steps work out the source's row of each power up to the chosen entry, and then follow each walk."""

    A: Any
    source: int
    target: int
    rows: Floats
    """The source's row of each power."""
    counts: Floats
    """The same with weights ignored."""
    walks: list[Walk]

    @cached_property
    def shown(self) -> list[int]:
        """The nodes whose entries are shown: the two ends, then those on the walks, then the first."""
        passed = [node for walk in self.walks for node in walk]
        wanted = dict.fromkeys([self.source, self.target, *passed, *range(min(self.graph.n, MAX_SHOWN))])
        return sorted(islice(wanted, MAX_SHOWN))

    @cached_property
    def powers(self) -> Floats:
        """A⁰, A¹, …, Aᵏ, at the rows and columns `shown`."""
        return np.stack(
            [power_rows(self.A, i, self.problem.length)[:, self.shown] for i in self.shown], axis=1
        )

    @cached_property
    def sums(self) -> list[tuple[int, int]]:
        """The power and the column of each step before the walks."""
        k = self.problem.length
        return [*((p, j) for p in range(2, k) for j in self.shown), (k, self.target)]

    @cached_property
    def walk_weights(self) -> Floats:
        weights = [[self._weight(a, b) for a, b in pairwise(walk)] for walk in self.walks]
        return np.array(weights, np.float64).reshape(-1, self.problem.length).prod(axis=1)

    @property
    def steps(self) -> int:
        return len(self.sums) + len(self.walks)

    def opening_step(self) -> int:
        return len(self.sums) - 1

    def working(self, step: int) -> Working:
        return self._sum(*self.sums[step]) if step < len(self.sums) else self._follow(step - len(self.sums))

    def _weight(self, a: int, b: int) -> float:
        targets, weights = self.graph.links_from(a)
        return (
            1 if self.problem.weights == "ignored" else whole_if_exact(weights[np.searchsorted(targets, b)])
        )

    def _edge(self, a: int, b: int) -> Symbol:
        return entry_symbol(self.graph, "A", a, b, self._weight(a, b))

    def _entry(self, p: int, j: int) -> Symbol:
        graph, i, value = self.graph, self.source, whole_if_exact(self.rows[p, j])
        if p == 1:
            return entry_symbol(graph, "A", i, j, value)
        return Symbol(f"A^{p}[{i},{j}]", "A^{#}(#, #)", value, [p, *end_names(graph, i, j)])

    def _sum(self, p: int, j: int) -> Working:
        i, entry, (before, weights) = self.source, self._entry(p, j), self.graph.links_into(j)
        start, end = end_names(self.graph, i, j)
        parts = self.rows[p - 1, before] * (1 if self.problem.weights == "ignored" else weights)

        def term(place: int) -> Expression:
            return self._entry(p - 1, before[place]) * self._edge(before[place], j)

        line = line_for(entry, entry.value)
        if p > 1:
            mistakes = {
                (
                    "Wrong: the entry itself is raised to the power. "
                    "Right: a matrix product multiplies a row by a column."
                ): self._entry(1, j) ** p
            }
            line = line_for(entry, written_sum(entry.name, parts, term, 4), mistakes=mistakes)
        if p == 1:
            sentence = "A walk of one edge is an edge, so this is an entry of A."
        elif self.counts[p, j]:
            sentence = (
                f"Each walk follows {counted(p - 1, 'edge')} to an in-neighbour of {end}, "
                f"and then the edge to {end}."
            )
        else:
            sentence = f"No walk of {counted(p - 1, 'edge')} reaches an in-neighbour of {end}."
        title = f"Walks of {counted(p, 'edge')} from {start} to {end}."
        highlight = [cell_id(i, j), f"row{i}", f"column{j}", node_id(i), node_id(j), *self._edges_used(p, j)]
        return Working(title, sentence, [line], highlight=highlight)

    def _edges_used(self, p: int, j: int) -> list[str]:
        if self.graph.link_count > _MAX_HIGHLIGHTED_EDGES:
            return []
        a, b = self.A.nonzero()
        reaches_j = power_rows(self.graph.unweighted.T, j, p - 1) > 0
        used = ((self.counts[:p, a] > 0) & reaches_j[::-1, b]).any(axis=0)
        return [*map(edge_id, a[used], b[used])]

    def _follow(self, number: int) -> Working:
        walk, weights = self.walks[number], self.walk_weights
        edges: list[Expression] = [self._edge(a, b) for a, b in pairwise(walk)]
        weight = Line(
            f"walk@{number + 1}", "w_{#}", reduce(times, edges), whole_if_exact(weights[number]), [number + 1]
        )
        earlier = Symbol(
            f"total@{number}", r"\text{total}_{#}", whole_if_exact(weights[:number].sum()), [number]
        )
        so_far = total([earlier, weight] if number else [weight])
        running = Line(
            f"total@{number + 1}",
            earlier.tex,
            so_far,
            whole_if_exact(weights[: number + 1].sum()),
            [number + 1],
        )
        repeats = len(set(walk)) < len(walk)
        sentence = (
            "It repeats a node, so it is a walk but not a path."
            if repeats
            else "It repeats no node, so it is also a path."
        )
        if number + 1 == len(self.walks) < self.counts[-1, self.target]:
            sentence += (
                f" Only the first {len(self.walks)} walks are listed, so this total is not the whole entry."
            )
        highlight = [f"walk{number}", cell_id(self.source, self.target)]
        return Working(
            f"Walk {number + 1}: {self.walk_text(walk)}.", sentence, [weight, running], highlight=highlight
        )

    def walk_text(self, walk: Walk) -> str:
        return " → ".join(self.graph.label(node, 10) for node in walk)

    def exercise(self) -> Exercise | None:
        graph, k = self.graph, self.problem.length
        if graph.n > 6 or not 2 <= k <= 4:
            return None
        start, end = graph.nodes[self.source], graph.nodes[self.target]
        entries = "1 for an edge" if self.problem.weights == "ignored" else "the weight of an edge"
        text = (
            f"The adjacency matrix A holds {entries}, with a row for each source, and 0 elsewhere. Find the entry "
            f"of A to the power {k} in the row of node {start} and the column of node {end}. First find that row "
            "of each lower power."
        )
        return Exercise(text, [edge_table(graph)], range(len(self.sums)))

    def results(self) -> Mapping[str, Any]:
        nodes, k, n = self.graph.nodes, self.problem.length, self.graph.n
        answer = {
            "source": nodes[self.source],
            "target": nodes[self.target],
            "entry": whole_if_exact(self.rows[k, self.target]),
            "count": whole_if_exact(self.counts[k, self.target]),
            "row": self.rows[k],
            "walks": [[nodes[node] for node in walk] for walk in self.walks],
        }
        whole = {"power": lambda: np.linalg.matrix_power(self.A @ np.eye(n), k)}
        return answer | whole if n <= MAX_DENSE_NODES else answer

    def summary(self) -> str:
        problem, graph, k = self.problem, self.graph, self.problem.length
        start, end = end_names(graph, self.source, self.target)
        count, entry = self.counts[k, self.target], self.rows[k, self.target]
        text = f"From {start} to {end}: {_walk_count(count)} of {counted(k, 'edge')}"
        text += "." if entry == count else f", of total weight {show(whole_if_exact(entry))}."
        missing = dict.fromkeys(
            name for name in (problem.source, problem.target) if name and name not in graph.index
        )
        names = " or ".join(f"“{short(name)}”" for name in missing)
        others = "another node is" if len(missing) == 1 else "other nodes are"
        return f"{text} No node is called {names}, so {others} used." if missing else text


def solve(problem: GraphWalks) -> WalksTrace:
    graph, k = problem.graph, problem.length
    graph.require_nodes()
    links = graph.unweighted
    A = links if problem.weights == "ignored" else graph.A
    source = graph.index.get(problem.source, int(links.sum(axis=1).argmax()))
    counts = power_rows(links, source, k)
    target = graph.index.get(problem.target, int(counts[k].argmax()))
    rows = counts if A is links else power_rows(A, source, k)
    walks = [
        *islice(walks_between(links, lambda node: graph.links_from(node)[0], source, target, k), MAX_WALKS)
    ]
    return WalksTrace(problem, A, source, target, rows, counts, walks)


def question(rng: np.random.Generator, difficulty: int) -> GraphWalks:
    while True:
        graph = random_web(rng, max(difficulty, 2))
        problem = GraphWalks(
            graph=graph, length=3 if difficulty == 1 else 4, source=str(rng.choice(graph.nodes))
        )
        answer = solve(problem).answer
        if answer["count"] >= min(difficulty + 1, 3):
            return problem.replace(target=answer["target"])


KIND = Kind(
    GraphWalks,
    solve,
    [
        example("Five nodes", "Three walks lead from A to D. Step forward to follow each one.", graphs.HOUSE),
        example(
            "Walks, not paths",
            "Three walks of three edges lead from C to D, and none of them is a path.",
            graphs.KITE,
            source="C",
            target="D",
        ),
        example(
            "Triangles",
            "The diagonal of A³ counts each triangle at a node twice, once in each direction.",
            graphs.KITE,
            source="C",
            target="C",
        ),
        example(
            "Odd and even",
            "On a square, no walk of odd length returns to its start.",
            graphs.SQUARE,
            source="A",
            target="A",
        ),
        example(
            "No cycles",
            "Without a cycle no walk has four edges: A⁴ is all zeros.",
            graphs.ONE_WAY,
            length=4,
            source="A",
            target="D",
        ),
        example(
            "Weights",
            "With weights the entry is not a count: two walks give 1 × 2 + 2 × 6 = 14.",
            graphs.WEIGHTED,
            length=2,
            source="A",
            target="C",
            weights="multiplied",
        ),
    ],
    question,
)
