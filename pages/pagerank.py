"""PageRank: how it is found, its matrices, why it is damped, and what it means."""

from functools import partial
from typing import Any

import numpy as np

from engine.numbers import counted, show
from engine.topics.pagerank import algorithm
from engine.topics.pagerank.iteration import IterationTrace
from engine.topics.pagerank.model import PageRankProblem
from engine.topics.pagerank.ranks import METHOD_NAMES
from engine.topics.pagerank.trace import RankTrace
from ui.editors.graph_files import graph_controls, graph_view, offer_explorer, save_scores
from ui.editors.graph_ranking import node_search, stopping_controls
from ui.editors.matrix import Rows, matrix
from ui.form import Form
from ui.topics.pagerank import ranks as figures
from ui.topics.pagerank import walks

_ALL_METHODS = [algorithm.iterate, algorithm.by_inversion, algorithm.google_matrix, algorithm.by_eigenvector]
_TOLERANCES = [10.0**-power for power in (12, 10, 8, 6, 5, 4, 3, 2, 1)]


def _teleport(form: Form[PageRankProblem]) -> None:
    def read(problem: PageRankProblem) -> Rows:
        return problem.teleport_weights()[:, np.newaxis].tolist()

    control = matrix(
        form,
        "teleport",
        "Teleport vector: the relative probability of a jump to each node",
        read,
        lambda _, rows: {"teleport": [row[0] for row in rows]},
        rows=[*map(form.problem.graph.label, range(min(form.problem.graph.n, 600)))],
    )
    control.setting = "personalised teleport vector" if form.problem.teleport else ""
    form.button("Make it uniform", lambda _: {"teleport": {}})


def _controls(form: Form[Any]) -> None:
    """Each view shows the controls for the fields that its problem has."""
    fields = type(form.problem).model_fields
    if "method" in fields:
        node_search(form, "Find a node’s rank", _describe)
        form.choice("method", "Method", METHOD_NAMES)
    strict = form.problem.kind == "pagerank_damping"
    form.slider("damping", "Damping factor c", 0.01 if strict else 0, 0.99 if strict else 1, 0.01)
    if "tolerance" in fields and getattr(form.problem, "method", "iteration") == "iteration":
        stopping_controls(form, _TOLERANCES)
    if "moves" in fields:
        form.scale("moves", "Moves", [100, 1_000, 5_000, 20_000, 100_000, 1_000_000])
        form.number("seed", "Seed")
    graph_controls(form)
    form.fold("Teleport vector", _teleport)


def _describe(trace: RankTrace, node: int) -> str:
    graph = trace.graph
    place = trace.places[node]
    others = int(np.count_nonzero(trace.places == place)) - 1
    tied = f" (tied with {counted(others, 'other node')})" if others else ""
    rank = f"PageRank {show(trace.ranks[node], 5)}"
    if isinstance(trace, IterationTrace) and not trace.history.converged:
        rank = f"rank {show(trace.ranks[node], 5)} after {counted(trace.history.iterations, 'iteration')}"
    return (
        f"has {rank}, position {place:,} of {graph.n:,}{tied}, "
        f"with {counted(len(graph.links_into(node)[0]), 'incoming link')} and "
        f"{len(graph.links_from(node)[0]):,} outgoing."
    )


def _below(form: Form[Any], trace: RankTrace) -> None:
    save_scores(form, "Save the ranks as CSV", "pagerank.csv", trace.order, {"PageRank": trace.ranks})
    offer_explorer(form, trace.ranks, partial(_describe, trace))


_view = partial(graph_view, controls=_controls, main=["damping"])

VIEWS = [
    _view(
        name="ranks",
        title="Step by step",
        question="How is each node's PageRank calculated?",
        kind="pagerank",
        scene=figures.ranking,
        code=[
            algorithm.transition_matrix,
            algorithm.iterate,
            algorithm.by_inversion,
            algorithm.by_cofactors,
            algorithm.cofactor,
            algorithm.determinant,
            algorithm.gauss_jordan,
            algorithm.google_matrix,
            algorithm.by_eigenvector,
        ],
        main=["damping", "method"],
        below=_below,
    ),
    _view(
        name="matrices",
        title="Transition matrix",
        question="How are the transition matrix and the Google matrix made?",
        kind="google_matrix",
        scene=figures.matrices,
        code=[algorithm.transition_matrix, algorithm.google_matrix],
    ),
    _view(
        name="methods",
        title="Three methods",
        question="Do the three methods agree, and what is their complexity?",
        kind="pagerank_methods",
        scene=figures.methods,
        code=_ALL_METHODS,
    ),
    _view(
        name="damping",
        title="Damping factor",
        question="Why is damping needed, and how many iterations are enough?",
        kind="pagerank_damping",
        scene=walks.damping,
        code=[algorithm.iterate, algorithm.iteration_bound],
    ),
    _view(
        name="surfer",
        title="Random surfer",
        question="How often does this Markov chain visit each node?",
        kind="random_surfer",
        scene=walks.surfer,
        code=[algorithm.surf],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
