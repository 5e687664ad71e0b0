"""HITS: how hubs and authorities are found, that its methods agree, and how it differs from PageRank."""

from functools import partial
from typing import Any

from engine import Trace
from engine.graphs.subgraphs import best_first
from engine.numbers import show
from engine.topics.hits import algorithm
from engine.topics.hits.scores import METHODS
from engine.topics.pagerank.algorithm import iterate as iterate_pagerank
from ui.editors.graph_files import graph_controls, graph_view, offer_explorer, save_scores
from ui.editors.graph_ranking import node_search, stopping_controls
from ui.form import Form
from ui.topics.hits.comparisons import methods, rankings
from ui.topics.hits.scores import scores_scene

_BY_EIGENVECTOR = [algorithm.by_eigenvectors, algorithm.dominant_eigenvector, algorithm.scores_from_hubs]
_ALL_METHODS = [algorithm.iterate, algorithm.by_svd, *_BY_EIGENVECTOR]
_TOLERANCES = [10.0**-power for power in (12, 9, 6, 4, 3, 2, 1)]


def _controls(form: Form[Any]) -> None:
    fields = type(form.problem).model_fields
    if "method" in fields:
        node_search(form, "Find a node’s scores", _describe)
        form.choice("method", "Method", METHODS)
    if "damping" in fields:
        form.slider("damping", "Damping factor c (PageRank)", 0, 0.99, 0.01)
        form.number("iterations", "Iterations of HITS", 1, empty="until converged")
    elif getattr(form.problem, "method", "iteration") == "iteration":
        stopping_controls(form, _TOLERANCES)
    graph_controls(form)


def _describe(trace: Trace[Any], node: int) -> str:
    authority, hub = (show(trace.answer[name][node], 5) for name in ("authorities", "hubs"))
    return f"has authority score {authority} and hub score {hub}."


def _below(form: Form[Any], trace: Trace[Any]) -> None:
    authorities, hubs = trace.answer["authorities"], trace.answer["hubs"]
    columns = {"authority": authorities, "hub": hubs}
    save_scores(form, "Save the scores as CSV", "hits.csv", best_first(authorities), columns)
    offer_explorer(form, authorities + hubs, partial(_describe, trace))


_view = partial(graph_view, controls=_controls)

VIEWS = [
    _view(
        name="scores",
        title="Step by step",
        question="Which nodes are good hubs, and which are good authorities?",
        kind="hits",
        scene=scores_scene,
        code=_ALL_METHODS,
        main=["method"],
        below=_below,
    ),
    _view(
        name="methods",
        title="Three methods",
        question="Do the iteration, eigenvector and singular value decomposition (SVD) agree?",
        kind="hits_methods",
        scene=methods,
        main=["iterations"],
        code=_ALL_METHODS,
    ),
    _view(
        name="rankings",
        title="HITS and PageRank",
        question="Where do HITS and PageRank disagree?",
        kind="hits_rankings",
        scene=rankings,
        main=["damping", "iterations"],
        extra=True,
        code=[*_BY_EIGENVECTOR, iterate_pagerank],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
