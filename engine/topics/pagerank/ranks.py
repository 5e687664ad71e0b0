"""PageRank, the p for which  p = cWp + (1 − c)v,  by iteration, by inversion or as an eigenvector."""

from functools import partial
from typing import Any, Literal

import numpy as np

from engine.graphs import examples as graphs
from engine.graphs.examples import example
from engine.kinds import Kind, QuestionType
from engine.trace import Trace

from .eigenvector import solve_by_eigenvector
from .inversion import solve_by_inversion
from .iteration import solve_by_iteration
from .model import IteratedProblem

_HAND_TOLERANCE = 1e-4


class PageRank(IteratedProblem):
    kind: Literal["pagerank"] = "pagerank"
    method: Literal["iteration", "inversion", "eigenvector"] = "iteration"


METHOD_NAMES = {
    "iteration": "Fixed-point iteration",
    "inversion": "Matrix inversion",
    "eigenvector": "Dominant eigenvector",
}
METHODS = {
    "iteration": solve_by_iteration,
    "inversion": solve_by_inversion,
    "eigenvector": solve_by_eigenvector,
}


def solve(problem: PageRank) -> Trace[Any]:
    return METHODS[problem.method](problem)


def question(rng: np.random.Generator, difficulty: int) -> PageRank:
    damping = (0.7, 0.8, 0.85)[difficulty - 1]
    graph, iterations = graphs.random_web(rng, difficulty), 1 if difficulty == 1 else None
    return PageRank(graph=graph, damping=damping, tolerance=_HAND_TOLERANCE, iterations=iterations)


def direct_question(method: str, rng: np.random.Generator, difficulty: int) -> PageRank:
    """Two nodes; three nodes; or three nodes of which one is dangling."""
    graph = (
        graphs.two_nodes(rng) if difficulty == 1 else graphs.random_graph(rng, 3, dangling=difficulty == 3)
    )
    return PageRank.checked(graph=graph, damping=int(rng.integers(4, 10)) / 10, method=method)


_example = partial(example, tolerance=_HAND_TOLERANCE)

KIND = Kind(
    PageRank,
    solve,
    [
        _example(
            "Small web",
            "A has one incoming link and B has three, but A ranks higher, "
            "because its link is from the important node C.",
            graphs.WEB,
        ),
        _example(
            "Dangling node",
            "D has no outgoing links, so its rank s is shared among all four nodes.",
            graphs.DANGLING_NODE,
        ),
        _example("Trap", "D and E link only to each other, so they get most of the rank.", graphs.TRAP),
        _example(
            "Periodic",
            "Rank oscillates between B and the two ends. Damping makes each oscillation smaller.",
            graphs.PERIODIC,
        ),
        _example(
            "Periodic, no jumps",
            "With c = 1 there are no jumps, and the ranks oscillate for ever. Try the dominant eigenvector.",
            graphs.PERIODIC,
            damping=1,
        ),
        _example(
            "Self-loops",
            "A self-loop counts as a link: m passes rank only to itself.",
            graphs.SELF_LOOPS,
            damping=0.8,
        ),
        _example("Weighted links", "A passes three times as much rank to B as to C.", graphs.WEIGHTED),
        _example(
            "Eleven pages",
            "The single link into C carries more rank than all six links into E.",
            graphs.ELEVEN,
        ),
        _example(
            "Personalised",
            "Every jump goes to F, which raises the ranks of F and E. D gets no rank.",
            graphs.WEB,
            teleport={"F": 1},
        ),
        _example(
            "Two iterations from ones",
            "Every rank starts at 1 and the dangling node D keeps its rank, so the total stays 4.",
            graphs.DANGLING_NODE,
            damping=0.8,
            dangling="self",
            total="n",
            iterations=2,
        ),
        _example(
            "Inversion in fractions",
            "With three nodes M⁻¹ can be found by hand. The ranks are exactly 7/33, 5/33 and 7/11.",
            graphs.SELF_LOOPS,
            damping=0.8,
            method="inversion",
        ),
        _example(
            "By inversion",
            "This is the closed form: each rank is a row sum of M⁻¹, multiplied by (1 − c)/n.",
            graphs.WEB,
            method="inversion",
        ),
        _example(
            "As an eigenvector",
            "The ranks are the dominant eigenvector of the Google matrix G: Gp = p.",
            graphs.WEB,
            method="eigenvector",
        ),
        _example(
            "Eigenvector by hand",
            "With three nodes, Gy = y gives two equations with two unknowns.",
            graphs.drawn("AB AC BC CA", A=(50, 6), B=(80, 88), C=(20, 88)),
            damping=0.7,
            method="eigenvector",
        ),
    ],
    question,
    more_questions={
        "inversion": QuestionType("By matrix inversion", partial(direct_question, "inversion")),
        "eigenvector": QuestionType("By the dominant eigenvector", partial(direct_question, "eigenvector")),
    },
)
