"""The HITS iteration compared with the scores from the eigenvector and from the SVD."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from engine import progress
from engine.graphs.examples import example
from engine.graphs.graph import MAX_DECOMPOSED_NODES, GraphTrace
from engine.graphs.graph_working import written_sum
from engine.graphs.history import History, distance
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.working import Line, Symbol, Working

from . import examples as graphs
from .direct_methods import DecompositionTrace, decompose
from .model import AUTHORITY, HUB, LETTERS, IteratedHitsProblem
from .working import not_unique

ROUNDING = 1e-15


class HitsMethods(IteratedHitsProblem):
    kind: Literal["hits_methods"] = "hits_methods"


@dataclass(frozen=True, eq=False)
class HitsMethodsTrace(GraphTrace[HitsMethods]):
    """Step 0 compares the two direct methods, and each later step an iterate with them."""

    history: History
    eigenvector: DecompositionTrace
    svd: DecompositionTrace

    @cached_property
    def iterations(self) -> Ints:
        """The iteration of each step."""
        return np.r_[0, self.history.shown]

    @property
    def steps(self) -> int:
        return len(self.iterations)

    def opening_step(self) -> int:
        return 1

    @property
    def has_other_start(self) -> bool:
        """Whether the iteration may tend to another dominant eigenvector than the direct methods choose."""
        return self.problem.order != "authorities_first" and self.eigenvector.space.repeats > 1

    def gap(self, scores: Floats) -> float:
        """From the eigenvector's scores, added up over both sides."""
        return distance(scores, self.eigenvector.scores)

    def _gap_line(self, scores: Floats, k: int | None) -> Line:
        symbol, target, n = self.eigenvector.lines.symbol, self.eigenvector.scores, scores.shape[1]

        def term(place: int) -> Any:
            side, node = divmod(place, n)
            letter = LETTERS[side]
            own = symbol(letter, node, scores[side, node], k)
            if k is None:
                own = symbol(f"svd {letter}", node, own.value, tex=rf"{letter}_{{\text{{svd}}}}")
            return abs(own - symbol(letter, node, target[side, node]))

        name = f"gap@{k or 'svd'}"
        terms = written_sum(name, abs(scores - target).ravel(), term, 3)
        return Line(name, r"\text{distance}_{#}", terms, self.gap(scores), [k or "svd"])

    def working(self, step: int) -> Working:
        k, space = int(self.iterations[step]), self.eigenvector.space
        if k == 0:
            sentence = (
                "The distance adds up the absolute differences between the scores from the singular "
                "value decomposition (SVD) and from the eigenvector."
            )
            if self.svd.space is space:
                sentence = "On a graph this large one sparse solver gives both, so they are equal."
            return Working("The two direct methods.", sentence, [self._gap_line(self.svd.scores, None)])
        lines = [self._gap_line(self.history[k], k)]
        sentence = "The distance is measured from the scores a and h that the eigenvector gives."
        if self.has_other_start:
            sentence += " It need not tend to 0, because this order of updates starts from other scores."
        elif space.ratio:
            top = Symbol("λ@", r"\lambda_1", self.eigenvector.eigenvalue)
            second = Symbol("next λ@", r"\lambda_{\text{next}}", space.ratio * top.value)
            lines.append(Line("r@", "r", second / top, space.ratio))
            # Simultaneous updates apply A or Aᵀ once in an iteration, and the other orders apply both.
            period = (
                "every two iterations multiply"
                if self.problem.order == "simultaneous"
                else "each iteration multiplies"
            )
            sentence += f" Eventually, {period} it by r or less."
        return Working(f"Iteration {k:,}.", sentence, lines)

    def results(self) -> Mapping[str, Any]:
        found = {
            "iteration": self.history.last,
            "eigenvector": self.eigenvector.scores,
            "svd": self.svd.scores,
        }
        return {
            **{method: {"hubs": both[HUB], "authorities": both[AUTHORITY]} for method, both in found.items()},
            "unique": self.eigenvector.space.repeats == 1,
        }

    def summary(self) -> str:
        gap = show(max(self.gap(self.history.last), self.gap(self.svd.scores), ROUNDING), 2)
        stop = "After" if self.history.converged or self.problem.iterations else "Not converged: after"
        text = (
            f"{stop} {counted(self.history.iterations, 'iteration')} the three "
            f"methods differ by about {gap} in total."
        )
        start = (
            " The eigenvector and the SVD assume that authorities are updated first." * self.has_other_start
        )
        return text + not_unique(self.eigenvector.space.repeats) + start


def solve(problem: HitsMethods) -> HitsMethodsTrace:
    eigenvector = decompose(problem, "eigenvector")
    progress.report(1 / 3)
    is_dense = problem.graph.n <= MAX_DECOMPOSED_NODES
    svd = decompose(problem, "svd") if is_dense else replace(eigenvector, method="svd")
    with progress.part(2, 3):
        return HitsMethodsTrace(problem, problem.converge(), eigenvector, svd)


_example = partial(example, tolerance=1e-6)

KIND = Kind(
    HitsMethods,
    solve,
    [
        _example(
            "Two guides",
            "The dominant eigenvalue is much larger than the next, so the iteration converges quickly.",
            graphs.GUIDES,
        ),
        _example(
            "Close eigenvalues",
            "The eigenvalues are 4 and 3, so each iteration removes only about a quarter of the distance.",
            graphs.TWO_GROUPS,
        ),
        _example(
            "Cycle",
            "All three eigenvalues are 1. The methods agree because they use the same starting vector.",
            graphs.CYCLE,
            norm="l1",
        ),
        _example(
            "Two groups tie",
            "The dominant eigenvalue is repeated, but every method gives ¼, ¼ and ½.",
            graphs.TIED,
            norm="l1",
        ),
        _example(
            "Undirected star",
            "The centre and the outer nodes form two groups with the same eigenvalue, "
            "so hub and authority scores differ.",
            graphs.STAR,
        ),
    ],
)
