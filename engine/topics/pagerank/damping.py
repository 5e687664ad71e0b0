"""Simplified PageRank, pₖ = Wpₖ₋₁, compared with classic PageRank, whose error is at most 2cᵏ."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.graphs.examples import DANGLING_NODE, PERIODIC, TRAP, WEB, example, random_web
from engine.graphs.graph import GraphTrace
from engine.graphs.graph_working import listed, node_symbol, written_sum
from engine.graphs.history import distance
from engine.graphs.iteration_bounds import (
    ROUNDED_DOWN,
    logarithm_line,
    random_bound,
    rounded_down,
    rounded_up,
)
from engine.graphs.subgraphs import top_nodes
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError
from engine.trace import Exercise
from engine.working import Expression, Line, Operator, Symbol, Working, ln

from .algorithm import iteration_bound
from .markov_chain import MarkovChain
from .model import MIN_TOLERANCE, PageRankProblem
from .working import damping_symbol, links_symbol, size_symbol

MAX_FOLLOWED = 40
_MAX_ITERATIONS = 5_000
_MAX_VISITS = 5e8
_LOG = Operator(r"\log_{#1}\left(#2\right)", lambda base, x: math.log(x, base))
_HALF = Operator("#1/2", lambda value: value / 2)


class PageRankDamping(PageRankProblem):
    kind: Literal["pagerank_damping"] = "pagerank_damping"
    damping: Annotated[float, Field(gt=0, lt=1)] = 0.85
    tolerance: Annotated[float, Field(ge=MIN_TOLERANCE, le=1)] = 1e-4


@dataclass(frozen=True, eq=False)
class DampingTrace(GraphTrace[PageRankDamping]):
    """Step k is iteration k, up to the bound. A last step works out the bound."""

    chain: MarkovChain
    ranks: Floats
    followed: Ints
    """The nodes whose iterates are stored: the columns of `simplified` and `damped`."""
    simplified: Floats
    damped: Floats
    totals: Floats
    """Of the simplified ranks."""
    errors: Floats
    """Of the damped ranks, ‖pₖ − p‖₁."""
    simplified_end: Floats
    simplified_change: float

    @property
    def steps(self) -> int:
        return len(self.errors) + 1

    @property
    def bound(self) -> int:
        return len(self.errors) - 1

    @property
    def needed(self) -> int:
        """The first iteration whose error is within the tolerance."""
        return int(np.argmax(self.errors <= self.problem.tolerance))

    @property
    def guarantees(self) -> Floats:
        return 2 * self.chain.c ** np.arange(self.bound + 1)

    def opening_step(self) -> int:
        return min(3, self.bound)

    def working(self, step: int) -> Working:
        c, epsilon = damping_symbol(self.chain), Symbol("tolerance", r"\varepsilon", self.problem.tolerance)
        if step > self.bound:
            return self._bound_working(c, epsilon)
        bound = Line("bound@", "K", rounded_up(_LOG(c, _HALF(epsilon))) + 1, self.bound)
        k = Symbol(f"k@{step}", "k", step)
        guarantee = Line(f"guarantee@{step}", r"\text{error bound}", 2 * c**k, 2 * self.chain.c**step)
        within = "within" if self.errors[step] <= self.problem.tolerance else "above"
        sentence = (
            f"The simplified ranks add up to {show(self.totals[step])}. The error of classic PageRank is {within} "
            f"ε = {show(self.problem.tolerance)}."
        )
        return Working(f"Iteration {step:,}.", sentence, [self._error(step), guarantee, bound])

    def _bound_working(self, c: Symbol, epsilon: Symbol) -> Working:
        not_halved = {
            "Wrong: the logarithm of ε is taken. Right: ε is first divided by 2.": ln(epsilon) / ln(c)
        }
        L = logarithm_line(c, _HALF(epsilon), math.log(epsilon.value / 2, c.value), not_halved)
        mistakes = {
            ROUNDED_DOWN: rounded_down(L) + 1,
            "Wrong: K is the logarithm, rounded up. Right: the bound for PageRank then adds one iteration.": rounded_up(
                L
            ),
        }
        K = Line("bound@", "K", rounded_up(L) + 1, self.bound, highlight=["bound"], mistakes=mistakes)
        n, links = size_symbol(self.chain), links_symbol(self.chain)
        mistakes = {
            "Wrong: an iteration visits every pair of nodes. Right: it visits each link and each node.": K
            * n**2
        }
        visits = self.bound * (links.value + n.value)
        work = Line("work@", r"\text{work}", K * (links + n), visits, mistakes=mistakes)
        sentence = (
            "L is the logarithm of ε/2 to the base c. K iterations reach the accuracy ε on any graph, and each "
            "one visits every link and every node once."
        )
        return Working("The iteration bound.", sentence, [L, K, work])

    def exercise(self) -> Exercise | None:
        text = (
            f"PageRank is found by fixed-point iteration on a graph with n = {counted(self.chain.n, 'node')} and "
            f"|E| = {counted(self.graph.link_count, 'link')}. The damping factor is c = {show(self.chain.c)}, and the "
            f"accuracy must be ε = {show(self.problem.tolerance)}. The bound K on the number of iterations "
            "contains a logarithm to the base c. Find that logarithm, L, without rounding it, and then K. "
            "Finally, find the work: the total number of visits to links and nodes in K iterations."
        )
        return Exercise(text, [], [self.steps - 1])

    def _error(self, k: int) -> Line:
        name, error = f"error@{k}", float(self.errors[k])
        symbol, now, p = partial(node_symbol, self.graph, "p"), self.damped[k], self.ranks
        terms: Expression | float = error
        if len(self.followed) == self.chain.n:
            terms = written_sum(name, abs(now - p), lambda i: abs(symbol(i, now[i], k) - symbol(i, p[i])), 2)
        return Line(name, r"\text{error}", terms, error, highlight=["error"])

    def results(self) -> Mapping[str, Any]:
        return {
            "scores": self.ranks,
            "simplified": self.simplified_end,
            "errors": self.errors,
            "bound": self.bound,
            "needed": self.needed,
        }

    def summary(self) -> str:
        near_zero = np.flatnonzero(self.simplified_end < 1e-3 / self.chain.n).tolist()
        if self.totals[-1] < 1 - 1e-9:
            outcome = f"loses rank, and its total falls to {show(self.totals[-1], 2)}"
        elif near_zero:
            outcome = f"leaves {listed(self.graph, near_zero)} with almost no rank"
        elif self.simplified_change > self.problem.tolerance:
            outcome = "is still changing"
        else:
            outcome = "also converges"
        needed = counted(self.needed, "iteration")
        return f"Simplified PageRank {outcome}. Classic PageRank needs {needed}; the bound is {self.bound:,}."


def solve(problem: PageRankDamping) -> DampingTrace:
    chain, bound = problem.chain(), iteration_bound(problem.damping, problem.tolerance)
    limit = min(_MAX_ITERATIONS, int(_MAX_VISITS / (chain.n + chain.graph.link_count)))
    if bound > limit:
        raise InputError(
            "damping",
            f"gives a bound of {bound:,} iterations, and the limit here is {limit:,}; lower it or raise the tolerance",
        )
    with progress.part(0, 2):
        ranks = chain.converge(1e-15).last
    followed = top_nodes(ranks, MAX_FOLLOWED)
    simplified, damped = np.empty((2, bound + 1, len(followed)))
    totals, errors = np.empty((2, bound + 1))
    before = q = ranks
    without_jumps = replace(chain, c=1.0, dangling="leak")
    with progress.part(1, 2):
        for k, undamped, p in zip(range(bound + 1), without_jumps.iterates(), chain.iterates(), strict=False):
            progress.report(k / bound)
            before, q = q, undamped
            simplified[k], totals[k] = q[followed], q.sum()
            damped[k], errors[k] = p[followed], distance(p, ranks)
    change = distance(q, before)
    return DampingTrace(problem, chain, ranks, followed, simplified, damped, totals, errors, q, change)


def question(rng: np.random.Generator, difficulty: int) -> PageRankDamping:
    damping, tolerance = random_bound(rng, difficulty, share=0.5)
    return PageRankDamping(graph=random_web(rng, difficulty), damping=damping, tolerance=tolerance)


KIND = Kind(
    PageRankDamping,
    solve,
    [
        example(
            "Small web",
            "Without damping, all the rank moves to A, B and C. With damping, every node has some rank.",
            WEB,
        ),
        example(
            "Dangling node",
            "D has no outgoing links. The rank that reaches it is lost, so the simplified ranks tend to 0.",
            DANGLING_NODE,
        ),
        example(
            "Trap",
            "No link leaves D and E, so without damping they get all the rank. Jumps return some to the other nodes.",
            TRAP,
        ),
        example(
            "Periodic",
            "The simplified ranks oscillate for ever. With damping, each iteration multiplies the error by exactly c.",
            PERIODIC,
        ),
        example(
            "Damping factor near 1",
            "With fewer jumps the iteration converges much more slowly: the bound rises to 195.",
            PERIODIC,
            damping=0.95,
        ),
    ],
    question,
)
