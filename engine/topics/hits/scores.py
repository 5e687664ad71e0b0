"""HITS, the hubs h and authorities a with  a ∝ Aᵀh  and  h ∝ Aa,  by iteration, eigenvector or SVD."""

from functools import partial
from typing import Any

import numpy as np

from engine.graphs.examples import example, question_names, random_web
from engine.graphs.graph import Graph
from engine.kinds import Kind, QuestionType
from engine.trace import Trace

from . import examples as graphs
from .direct_methods import decompose
from .eigenvector_by_hand import HandEigenvectorTrace, fits_by_hand
from .iteration import HitsIterationTrace
from .model import Hits

METHODS = {
    "iteration": "Iteration",
    "eigenvector": "Dominant eigenvector",
    "svd": "Singular value decomposition (SVD)",
}
_HAND_TOLERANCE = 1e-3


def solve(problem: Hits) -> Trace[Any]:
    if problem.method == "iteration":
        return HitsIterationTrace(problem, problem.converge())
    trace = decompose(problem, problem.method)
    if problem.method == "eigenvector" and fits_by_hand(trace):
        return HandEigenvectorTrace(problem, trace.method, trace.space, trace.scores)
    return trace


def question(rng: np.random.Generator, difficulty: int) -> Hits:
    """One iteration on five nodes, of which the easiest has only two authorities; or two on four nodes."""
    if difficulty > 1:
        return Hits(graph=random_web(rng, 3 if difficulty == 2 else 2), tolerance=_HAND_TOLERANCE)
    names = question_names(5)
    a, b, c, d, e = map(str, rng.permutation([*names]))
    edges = sorted([(a, d), (b, d), (c, d), (c, e)])
    return Hits(graph=Graph(nodes=tuple(names), edges=tuple(edges)), tolerance=_HAND_TOLERANCE)


def eigenvector_question(rng: np.random.Generator, difficulty: int) -> Hits:
    """Two or three hubs whose scores differ, and a quadratic equation for the eigenvalue."""
    n, hubs, targets = ((3, 2, 3), (5, 2, 3), (5, 3, 4))[difficulty - 1]
    names = question_names(n)
    while True:
        sources, ends = (rng.choice([*names], count, replace=False).tolist() for count in (hubs, targets))
        edges = sorted((a, b) for a in sources for b in ends if a != b and rng.random() < 0.7)
        if len({name for edge in edges for name in edge}) < n:
            continue
        problem = Hits(graph=Graph(nodes=tuple(names), edges=tuple(edges)), method="eigenvector")
        trace = solve(problem)
        if (
            isinstance(trace, HandEigenvectorTrace)
            and trace.is_quadratic
            and len(trace.hubs) == hubs
            and np.ptp(trace.y[trace.hubs]) > 0.1
        ):
            return problem


_example = partial(example, tolerance=_HAND_TOLERANCE)

KIND = Kind(
    Hits,
    solve,
    [
        _example(
            "Two guides",
            "In HITS (Hyperlink-Induced Topic Search), A is the best hub because it links to every authority.",
            graphs.GUIDES,
        ),
        _example(
            "Six pages",
            "The only link into page 1 is from a poor hub, so its authority score tends to 0.",
            graphs.SIX_PAGES,
            norm="l1",
        ),
        _example(
            "One group dominates",
            "H has the most incoming links, but the more densely linked group on the left gets all the score.",
            graphs.TWO_GROUPS,
        ),
        _example(
            "Cycle",
            "Any starting scores are a fixed point, so the answer is not unique. "
            "Starting from ones gives equal scores.",
            graphs.CYCLE,
            norm="l1",
        ),
        _example(
            "Two groups tie",
            "Both groups have the same eigenvalue, so the result depends on the starting scores: B, "
            "C and F get ¼, ¼ and ½.",
            graphs.TIED,
            norm="l1",
        ),
        _example(
            "Weighted links",
            "One link of weight 3 makes C a better authority than D, which has two links of weight 1.",
            graphs.WEIGHTED,
        ),
        _example(
            "Simultaneous updates",
            "Both kinds of score use the old values, so the first sums are the in-degrees and the out-degrees.",
            graphs.GUIDES,
            norm="l1",
            order="simultaneous",
            iterations=2,
        ),
        _example(
            "As an eigenvector",
            "No iteration is needed: the hub scores are the dominant eigenvector of AAᵀ.",
            graphs.GUIDES,
            method="eigenvector",
        ),
        _example(
            "Eigenvector by hand",
            "With two hubs, a quadratic equation gives the dominant eigenvalue of AAᵀ.",
            graphs.TWO_HUBS,
            method="eigenvector",
        ),
        _example(
            "By SVD",
            "The first singular vectors of A give the hub scores and the authority scores.",
            graphs.GUIDES,
            method="svd",
        ),
    ],
    question,
    more_questions={"eigenvector": QuestionType("By the dominant eigenvector", eigenvector_question)},
)
