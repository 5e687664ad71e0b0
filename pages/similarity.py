"""How similar two nodes are: by Jaccard, which uses their in-neighbours, and by SimRank, which is recursive."""

from functools import partial
from typing import Any

from engine.numbers import show
from engine.topics.similarity import algorithm
from engine.topics.similarity.simrank import SimRankTrace
from ui.editors.controls import save_csv
from ui.editors.graph_files import graph_controls, graph_view, offer_explorer
from ui.form import Form
from ui.topics.similarity import simrank as figures
from ui.topics.similarity.editor import pair_controls
from ui.topics.similarity.jaccard import jaccard

_TOLERANCES = [10.0**-power for power in (9, 6, 5, 4, 3, 2, 1)]


def _controls(form: Form[Any]) -> None:
    fields = type(form.problem).model_fields
    if "pair" in fields:
        pair_controls(form)
    if "decay" in fields:
        form.slider("decay", "Damping factor C", 0.05, 0.95, 0.05)
        form.scale("tolerance", "Tolerance ε", _TOLERANCES)
    graph_controls(form)


def _below(form: Form[Any], trace: SimRankTrace) -> None:
    graph, scores = trace.graph, trace.limit
    chosen = graph.nodes[trace.problem.chosen[0]]

    def ranking() -> list[dict[str, Any]]:
        return [
            {"a": chosen, "b": graph.nodes[b], "SimRank": scores.item(b), "Jaccard": trace.jaccard.item(b)}
            for b in trace.closest.tolist()
        ]

    def describe(node: int) -> str:
        return (
            f"has SimRank {show(scores[node], 5)} and Jaccard {show(trace.jaccard[node], 5)} with {chosen}."
        )

    if len(scores) > 1:
        save_csv(form, "Save the ranking as CSV", "similarity.csv", ranking)
    offer_explorer(form, scores, describe)


_view = partial(graph_view, controls=_controls, main=["decay"])

VIEWS = [
    _view(
        name="jaccard",
        title="Jaccard",
        question="What fraction of their in-neighbours do two nodes have in common?",
        kind="jaccard",
        scene=jaccard,
        main=["pair.0", "pair.1"],
        code=[algorithm.jaccard],
    ),
    _view(
        name="simrank",
        title="SimRank",
        question="How is the SimRank of two nodes calculated?",
        kind="simrank",
        scene=figures.double_sum,
        code=[algorithm.column_normalised, algorithm.simrank],
    ),
    _view(
        name="closest",
        title="Most similar",
        question="Which nodes are most similar to node a?",
        kind="simrank",
        scene=figures.most_similar,
        main=["pair.0", "decay"],
        code=[algorithm.jaccard, algorithm.column_normalised, algorithm.simrank],
        below=_below,
    ),
    _view(
        name="matrix",
        title="Matrix form",
        question="How do two matrix products update all pairs?",
        kind="simrank_matrix",
        scene=figures.matrix_form,
        code=[algorithm.column_normalised, algorithm.simrank],
    ),
    _view(
        name="error",
        title="Iteration bound",
        question="How many iterations are enough?",
        kind="simrank_error",
        scene=figures.error,
        main=["decay", "tolerance"],
        code=[algorithm.simrank, algorithm.iteration_bound],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
