"""Iteration, inversion and the eigenvector side by side: their results, and what each costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from engine import progress
from engine.graphs.examples import DANGLING_NODE, ELEVEN, PERIODIC, WEB, example
from engine.graphs.graph import MAX_DECOMPOSED_NODES, GraphTrace
from engine.graphs.graph_working import node_symbol, written_sum
from engine.graphs.history import distance
from engine.kinds import Kind
from engine.numbers import Floats, counted, show
from engine.problem import InputError
from engine.working import Line, Symbol, Working

from .iteration import solve_by_iteration
from .markov_chain import MarkovChain
from .model import IteratedProblem
from .ranks import METHOD_NAMES, METHODS
from .working import links_symbol, size_symbol


class PageRankMethods(IteratedProblem):
    kind: Literal["pagerank_methods"] = "pagerank_methods"


def operations(n: Any, m: Any, k: Any) -> dict[str, Any]:
    """Leading terms of the additions and multiplications, for n nodes, m links and k iterations.

    The eigenvector's is the usual estimate for a full decomposition by the QR algorithm.
    """
    return {"iteration": 2 * k * (m + n), "inversion": 2 * n**3, "eigenvector": 25 * n**3}


def numbers_stored(n: Any, m: Any) -> dict[str, Any]:
    return {"iteration": m + 2 * n, "inversion": n**2, "eigenvector": n**2}


@dataclass(frozen=True, eq=False)
class MethodsTrace(GraphTrace[PageRankMethods]):
    """A step for each method, and one to compare them."""

    chain: MarkovChain
    iterations: int
    converged: bool
    scores: dict[str, Floats]
    refusals: dict[str, str]
    """Why a method has no scores."""

    @property
    def steps(self) -> int:
        return len(METHODS) + 1

    def gap(self, method: str) -> float:
        return distance(self.scores[method], self.scores["iteration"])

    def operations_at(self, sizes: Floats) -> dict[str, Floats]:
        """For graphs of other sizes with as many links a node, and as many iterations."""
        return operations(sizes, sizes * self.graph.link_count / self.chain.n, self.iterations)

    def working(self, step: int) -> Working:
        if step == len(METHODS):
            lines = [self._gap_line(method) for method in self.scores if method != "iteration"]
            return Working(
                "Comparison.",
                "Each distance is the sum of the absolute differences from the iteration's ranks.",
                lines,
            )
        method, n, m, k = list(METHODS)[step], self.chain.n, self.graph.link_count, self.iterations
        symbols = size_symbol(self.chain), links_symbol(self.chain), Symbol("k", "k", k)
        work, stored = operations(*symbols)[method], numbers_stored(*symbols[:2])[method]
        lines = [
            Line(f"operations@{method}", r"\text{operations}", work, operations(n, m, k)[method]),
            Line(f"stored@{method}", r"\text{numbers stored}", stored, numbers_stored(n, m)[method]),
        ]
        sentence = {
            "iteration": "Each of the k iterations visits every link and every node once. With n = |V| nodes, "
            "one iteration takes O(|E| + |V|) time and space.",
            "inversion": "The result is exact, but the inverse is dense. It takes O(|V|³) time and O(|V|²) space.",
            "eigenvector": "Finding every eigenvector of the Google matrix takes O(|V|³) time and O(|V|²) space."
            + (
                " This graph is large, so a sparse solver found only the dominant one."
                if n > MAX_DECOMPOSED_NODES
                else ""
            ),
        }[method]
        if method in self.refusals:
            sentence = f"This method is not possible here ({self.refusals[method]})."
        return Working(f"{METHOD_NAMES[method]}.", sentence, lines, highlight=[method])

    def _gap_line(self, method: str) -> Line:
        p, other, name = self.scores["iteration"], self.scores[method], f"gap@{method}"
        letter = "q" if method == "inversion" else "r"
        symbol = partial(node_symbol, self.graph)
        terms = written_sum(
            name, abs(other - p), lambda i: abs(symbol(letter, i, other[i]) - symbol("p", i, p[i])), 2
        )
        return Line(name, r"\text{distance}_{#}", terms, self.gap(method), [method], highlight=[method])

    def results(self) -> Mapping[str, Any]:
        return {
            **{method: self.scores.get(method) for method in METHODS},
            "operations": operations(self.chain.n, self.graph.link_count, self.iterations),
        }

    def summary(self) -> str:
        if not self.converged and not self.problem.iterations:
            return "The iteration has not converged, so it has no result to compare."
        if len(self.scores) == 1:
            return "Only the iteration gives a result here."
        gap = max(map(self.gap, self.scores))
        if not self.converged:
            after = counted(self.iterations, "iteration")
            return f"After {after} the ranks still differ from the exact ranks by {show(gap, 2)} in total."
        if self.chain.leaks and "eigenvector" in self.scores:
            away = show(self.gap("eigenvector"))
            return f"Rank is lost, so the eigenvector solves another equation. It differs by {away} in total."
        who = (
            "All three methods"
            if len(self.scores) == len(METHODS)
            else " and ".join(self.scores).capitalize()
        )
        return f"{who} agree to within about {show(max(gap, np.finfo(float).eps), 2)}, summed over the nodes."


def solve(problem: PageRankMethods) -> MethodsTrace:
    with progress.part(0, len(METHODS)):
        first = solve_by_iteration(problem)
    scores, refusals = {"iteration": first.scores}, {}
    for method in ("inversion", "eigenvector"):
        progress.report(list(METHODS).index(method) / len(METHODS))
        try:
            scores[method] = METHODS[method](problem).scores
        except InputError as error:
            refusals[method] = str(error)
    return MethodsTrace(
        problem, first.chain, first.history.iterations, first.history.converged, scores, refusals
    )


KIND = Kind(
    PageRankMethods,
    solve,
    [
        example(
            "Small web",
            "All three methods give the same ranks. With so few nodes, inversion needs the fewest operations.",
            WEB,
            tolerance=1e-8,
        ),
        example(
            "Stopping early",
            "With a large tolerance, the iteration stops before it reaches the exact ranks.",
            ELEVEN,
            tolerance=0.1,
        ),
        example(
            "Rank is lost",
            "Iteration and inversion still agree, but the eigenvector gives different ranks.",
            DANGLING_NODE,
            dangling="leak",
            tolerance=1e-8,
        ),
        example(
            "Periodic, no jumps",
            "With c = 1 the iteration oscillates and I − W has no inverse. Only the eigenvector gives a result.",
            PERIODIC,
            damping=1,
            tolerance=1e-8,
        ),
    ],
)
