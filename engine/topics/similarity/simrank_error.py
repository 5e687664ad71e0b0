"""How fast SimRank converges: after k iterations every error is at most Cᵏ⁺¹, so ⌈log_C ε⌉ are enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine import progress
from engine.graphs.examples import example
from engine.graphs.graph import GraphTrace, node_id
from engine.graphs.graph_working import MAX_STEPPED_NODES, pair_symbol
from engine.graphs.iteration_bounds import (
    ROUNDED_DOWN,
    logarithm_line,
    random_bound,
    rounded_down,
    rounded_up,
)
from engine.kinds import Kind
from engine.numbers import Floats, Ints, counted, show
from engine.trace import Exercise
from engine.working import Line, Operator, Symbol, Working, ln

from . import examples as graphs
from .algorithm import iteration_bound
from .model import SimRankProblem
from .neighbours import symmetric

ROUNDING = 1e-15
_BOUND = Operator(r"\left\lceil \frac{\ln #2}{\ln #1} \right\rceil", iteration_bound)


class SimRankError(SimRankProblem):
    kind: Literal["simrank_error"] = "simrank_error"
    tolerance: Annotated[float, Field(ge=1e-12, lt=1)] = 1e-4


@dataclass(frozen=True, eq=False)
class SimRankErrorTrace(GraphTrace[SimRankError]):
    """Step k is iteration k, up to the bound. A last step works out the bound."""

    worst: Ints
    """The pair that is furthest from its limit, for each k."""
    limits: Floats
    reached: Floats

    @property
    def steps(self) -> int:
        return len(self.worst) + 1

    def opening_step(self) -> int:
        return 1

    @property
    def errors(self) -> Floats:
        return self.limits - self.reached

    @property
    def error_bounds(self) -> Floats:
        return self.problem.decay ** (np.arange(len(self.worst)) + 1.0)

    @property
    def needed(self) -> int:
        return int(np.argmax(self.errors <= self.problem.tolerance))

    def _bound_working(self) -> Working:
        problem, C = self.problem, self.problem.decay_symbol
        epsilon = Symbol("ε", r"\varepsilon", problem.tolerance)
        halved = {
            "Wrong: ε is divided by 2, as for PageRank. Right: SimRank uses ε itself.": ln(epsilon / 2)
            / ln(C)
        }
        L = logarithm_line(C, epsilon, math.log(problem.tolerance, problem.decay), halved)
        mistakes = {
            ROUNDED_DOWN: rounded_down(L),
            "Wrong: one iteration is added, as for PageRank. Right: the bound for SimRank adds none.": rounded_up(
                L
            )
            + 1,
        }
        K = Line("K@", "K", rounded_up(L), problem.bound, highlight=["bound"], mistakes=mistakes)
        sentence = "L is the logarithm of ε to the base C. K iterations reach the accuracy ε on any graph."
        return Working("The iteration bound.", sentence, [L, K])

    def exercise(self) -> Exercise | None:
        text = (
            f"SimRank is found by iteration, with the damping factor C = {show(self.problem.decay)}. Every "
            f"similarity must have the accuracy ε = {show(self.problem.tolerance)}. Find L, the logarithm to the "
            "base C in the iteration bound, before it is rounded. Then find the bound K on the number of iterations."
        )
        return Exercise(text, [], [self.steps - 1])

    def working(self, step: int) -> Working:
        if step == len(self.worst):
            return self._bound_working()
        problem, (a, b), symbol = (self.problem, self.worst[step].tolist(), partial(pair_symbol, self.graph))
        C, error = problem.decay_symbol, float(self.errors[step])
        limit, reached = (
            symbol("s", a, b, self.limits.item(step)),
            symbol("s", a, b, self.reached.item(step), step),
        )
        k, epsilon = Symbol(f"k@{step}", "k", step), Symbol("ε", r"\varepsilon", problem.tolerance)
        highlight = [node_id(a), node_id(b)] if error > 0 else []
        lines = [
            Line(f"error@{step}", r"\text{error}", limit - reached, error, highlight=highlight),
            Line(f"ceiling@{step}", r"\text{error bound}", C ** (k + 1), float(self.error_bounds[step])),
            Line("K@", "K", _BOUND(C, epsilon), problem.bound),
        ]
        within = "within" if step >= self.needed else "not yet within"
        sentence = f"The pair furthest from its limit is {within} ε = {show(problem.tolerance)} of it."
        return Working(
            f"Iteration {step:,}.", sentence if error else "Every pair has reached its limit.", lines
        )

    def results(self) -> Mapping[str, Any]:
        return {"errors": self.errors, "bound": self.problem.bound, "needed": self.needed}

    def summary(self) -> str:
        bound = counted(self.problem.bound, "iteration")
        return f"The bound K is {bound}. This graph needs {self.needed:,}."


def solve(problem: SimRankError) -> SimRankErrorTrace:
    C, small = problem.decay, problem.graph.n <= MAX_STEPPED_NODES
    accuracy = ROUNDING if small else problem.tolerance / 1_000
    further = iteration_bound(C, accuracy)
    links = problem.neighbours(further)
    with progress.part(0, 2):
        limit = symmetric(links.limit(C, max(further, problem.bound), accuracy))
    worst, reached = [], []
    with progress.part(1, 2):
        for S, _ in links.iterates(C, problem.bound, 0):
            pair = divmod(int((limit - symmetric(S)).argmax()), links.n)
            worst.append(pair)
            reached.append((S[pair] + S.T[pair]) / 2)
    pairs = np.array(worst)
    return SimRankErrorTrace(problem, pairs, limit[pairs[:, 0], pairs[:, 1]], np.array(reached))


def question(rng: np.random.Generator, difficulty: int) -> SimRankError:
    decay, tolerance = random_bound(rng, difficulty)
    return SimRankError(graph=graphs.random_links(rng, 4, 2), decay=decay, tolerance=tolerance)


KIND = Kind(
    SimRankError,
    solve,
    [
        example("Small site", "The bound is 42 iterations, but this graph needs only 23.", graphs.SITE),
        example(
            "Two chains",
            "The error equals its bound until the similarity reaches the ends of the chains.",
            graphs.CHAINS,
            tolerance=0.01,
        ),
        example(
            "Small damping factor",
            "With C = 0.3 the bound falls from 42 iterations to 8.",
            graphs.SITE,
            decay=0.3,
        ),
        example(
            "Large damping factor",
            "With C = 0.95 the bound is 180 iterations, even for three nodes.",
            graphs.TRIANGLE,
            decay=0.95,
        ),
    ],
    question,
)
