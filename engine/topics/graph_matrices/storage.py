"""How many numbers each representation stores, for n nodes and e non-zero entries, as the density e/n² grows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from engine.graphs.examples import example
from engine.graphs.graph import Graph, GraphProblem, GraphTrace
from engine.kinds import Kind
from engine.numbers import Ints, counted, show
from engine.problem import Convention
from engine.trace import Exercise
from engine.working import Expression, Line, Symbol, Working

from . import examples as graphs
from .algorithms.sparse_forms import coordinate_list, sizes

FORMS = {
    "matrix": "adjacency matrix",
    "list": "adjacency list",
    "csr": "CSR",
    "coordinates": "coordinate list",
}
MAX_LINEAR_NODES = 40
_DENSITIES = 41


class GraphStorage(GraphProblem):
    kind: Literal["graph_storage"] = "graph_storage"
    values: Annotated[
        Literal["stored", "omitted"],
        Convention(
            "Sparse representations", {"stored": "Values are stored", "omitted": "Values are left out"}
        ),
    ] = "stored"


@dataclass(frozen=True, eq=False)
class StorageTrace(GraphTrace[GraphStorage]):
    """A step is a number of entries, from few to n². Step `own` is the graph's own."""

    n: int
    entries: Ints
    own: int
    sizes: Mapping[str, Ints]

    @property
    def steps(self) -> int:
        return len(self.entries)

    def opening_step(self) -> int:
        return self.own

    def working(self, step: int) -> Working:
        n, e = Symbol("n", "n", self.n), Symbol(f"e@{step}", "e", int(self.entries[step]))
        per_entry = 3 if self.problem.values == "stored" else 2

        def line(form: str, name: str, size: Expression, mistakes: Mapping[str, Expression]) -> Line:
            result = int(self.sizes[form][step])
            return Line(
                f"{name}@{step}", rf"\text{{{name}}}", size, result, highlight=[form], mistakes=mistakes
            )

        csr = 2 * e if self.problem.values == "stored" else e
        lines = [
            line("matrix", "matrix", n**2, {}),
            line(
                "list",
                "list",
                n + per_entry * e,
                {
                    (
                        "Wrong: the pointers between entries are left out. "
                        "Right: each entry of a linked list points to the next."
                    ): n + csr
                },
            ),
            line(
                "csr",
                "CSR",
                n + 1 + csr,
                {
                    "Wrong: there are n row offsets. Right: there are n + 1, because the last row needs an end.": n
                    + csr
                },
            ),
            line(
                "coordinates",
                "coordinates",
                per_entry * e,
                {
                    "Wrong: the row indices are left out. Right: each entry stores its row and its column.": csr
                },
            ),
        ]
        title = f"{'This graph, density' if step == self.own else 'Density'} {self._percent(step)}."
        filled = f"With {e.value:,} non-zero entries out of {self.n**2:,}"
        return Working(
            title,
            f"{filled}, {self._conclusion(step)}. The matrix takes O(|V|²) space, and the adjacency list O(|E| + |V|).",
            lines,
        )

    def _percent(self, step: int) -> str:
        return f"{show(100 * float(self.entries[step]) / self.n**2, 3)}%"

    def smallest(self, step: int) -> list[str]:
        minimum = min(size[step] for size in self.sizes.values())
        return [form for form, size in self.sizes.items() if size[step] == minimum]

    def _conclusion(self, step: int) -> str:
        names = {"matrix": "the matrix", "csr": "CSR", "coordinates": "the coordinate list"}
        best = [names[form] for form in self.smallest(step)]
        return (
            f"{' and '.join(best)} {'is' if len(best) == 1 else 'are equally'} "
            f"{'smallest' if len(best) == 1 else 'small'}"
        )

    def exercise(self) -> Exercise | None:
        graph = self.graph
        values = "a value with each entry" if self.problem.values == "stored" else "no values"
        text = (
            f"A graph has n = {counted(graph.n, 'node')}, and its adjacency matrix has e = "
            f"{self.entries[self.own]} non-zero entries. How many numbers do the full matrix, a linked adjacency "
            f"list, compressed sparse row (CSR) and a coordinate list hold? The last three store {values}. "
            "The linked list has a pointer for "
            "each node and for each entry, and a pointer counts as a number."
        )
        return Exercise(text, [], [self.own])

    def results(self) -> Mapping[str, Any]:
        e = int(self.entries[self.own])
        return {
            "entries": e,
            "density": e / self.n**2,
            "sizes": {form: int(size[self.own]) for form, size in self.sizes.items()},
            "smallest": self.smallest(self.own),
        }

    def summary(self) -> str:
        max_entries = (self.n**2 - self.n - 2) // (2 if self.problem.values == "stored" else 1)
        comparison = (
            f"is smaller than the matrix up to e = {max_entries:,}"
            if max_entries >= 0
            else "is never smaller than the matrix"
        )
        return (
            f"For this graph {self._conclusion(self.own)}. With {counted(self.n, 'node')}, CSR {comparison}."
        )


def solve(problem: GraphStorage) -> StorageTrace:
    problem.graph.require_nodes()
    n = problem.graph.n
    e = len(coordinate_list(n, *problem.graph.arcs)[0])
    steps = np.linspace(0, n * n, _DENSITIES) if n <= MAX_LINEAR_NODES else np.geomspace(1, n * n, _DENSITIES)
    entries = np.union1d(steps.round().astype(np.int64), [e])
    own = int(np.searchsorted(entries, e))
    return StorageTrace(problem, n, entries, own, sizes(n, entries, problem.values == "stored"))


def question(rng: np.random.Generator, difficulty: int) -> GraphStorage:
    names = "ABCDEFGHIJ"[: 3 + 2 * difficulty + int(rng.integers(2))]
    pairs = [(a, b) for a in names for b in names if a != b]
    chosen = rng.choice(len(pairs), rng.integers(3, 2 * len(names) + 1), replace=False)
    return GraphStorage(graph=Graph(nodes=tuple(names), edges=tuple(pairs[k] for k in sorted(chosen))))


KIND = Kind(
    GraphStorage,
    solve,
    [
        example(
            "Five nodes",
            "Compressed sparse row (CSR) is smallest here. With two more entries, the adjacency matrix is smaller.",
            graphs.HOUSE,
        ),
        example(
            "Almost empty",
            "With fewer entries than nodes, the coordinate list is smallest.",
            graphs.SCATTERED,
        ),
        example(
            "Complete graph",
            "This graph is dense, so every sparse representation is larger than the adjacency matrix.",
            graphs.complete("ABCDE"),
        ),
        example(
            "Ring of 300",
            "This graph is sparse: CSR needs 1,501 numbers, but the adjacency matrix needs 90,000.",
            graphs.ring(300),
        ),
    ],
    question,
)
