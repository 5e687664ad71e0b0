"""Graph matrices: five ways to store a graph, what each costs, and what its matrices count."""

from functools import partial
from itertools import zip_longest
from typing import Any

from engine.graphs.graph import GraphProblem
from engine.topics.graph_matrices.algorithms import kirchhoff, powers, sparse_forms
from engine.topics.graph_matrices.representations import RepresentationsTrace
from engine.topics.graph_matrices.walks import MAX_LENGTH
from ui.editors.controls import save_csv
from ui.editors.graph import is_drawable
from ui.editors.graph_files import graph_controls, graph_view, offer_explorer
from ui.form import Form
from ui.scene import Changes
from ui.topics.graph_matrices import counting, representations


def _node_choice(form: Form[Any], field: str, label: str, default: str) -> None:
    """A list of the nodes, or for a large graph a box for a name."""
    graph, name = form.problem.graph, getattr(form.problem, field)

    def choose(problem: GraphProblem, chosen: str) -> Changes:
        if chosen:
            problem.graph.require_name(label, chosen)
        return {field: chosen}

    chosen = name if name in graph.index else ""
    if is_drawable(graph):
        form.choice(
            field, label, {"": default} | {node: node for node in graph.nodes}, value=chosen, writer=choose
        )
    else:
        form.text(field, f"{label} (empty: {default.lower()})", value=chosen, writer=choose)


def _walk_controls(form: Form[Any]) -> None:
    form.slider("length", "Length k", 1, MAX_LENGTH)
    with form.row():
        _node_choice(form, "source", "From", "Automatic")
        _node_choice(form, "target", "To", "Automatic")
    graph_controls(form)


def _tree_controls(form: Form[Any]) -> None:
    _node_choice(form, "removed", "Node to remove", "The last node")
    graph_controls(form)


def _below(form: Form[Any], trace: RepresentationsTrace) -> None:
    graph, base = trace.graph, trace.problem.index_base

    def entries() -> list[dict[str, Any]]:
        arrays = {name: trace.answer[name].tolist() for name in ("offsets", "rows", "columns", "values")}
        arrays["nodes"] = list(graph.nodes)
        return [dict(zip(arrays, row, strict=True)) for row in zip_longest(*arrays.values())]

    def describe(node: int) -> str:
        start, end = trace.offsets[node : node + 2] + base
        return (
            f"has index {node + base:,}. Its row lies between the offsets "
            f"{start:,} and {end:,}, and its diagonal entry in L is {len(graph.joined_to(node)):,}."
        )

    save_csv(form, "Save the sparse arrays as CSV", "sparse.csv", entries)
    offer_explorer(form, graph.out_weight, describe)


VIEWS = [
    graph_view(
        name="forms",
        title="Representations",
        question="How does each of five representations store an edge?",
        kind="graph_representations",
        scene=representations.five_forms,
        code=[sparse_forms.coordinate_list, sparse_forms.csr_offsets, kirchhoff.laplacian],
        controls=partial(graph_controls, direction_is_main=True),
        main=["graph.directed"],
        below=_below,
    ),
    graph_view(
        name="storage",
        title="Space",
        question="Which representation is smallest for a sparse or a dense graph?",
        kind="graph_storage",
        scene=representations.storage,
        code=[sparse_forms.sizes],
        controls=partial(graph_controls, direction_is_main=True),
        main=["graph.directed"],
    ),
    graph_view(
        name="walks",
        title="Powers and walks",
        question="What does an entry of a power of A count?",
        kind="graph_walks",
        scene=counting.walks,
        code=[powers.power_rows, powers.walks_between],
        controls=_walk_controls,
        main=["length"],
    ),
    graph_view(
        name="trees",
        title="Spanning trees",
        question="How does a cofactor of the Laplacian count spanning trees?",
        kind="spanning_trees",
        scene=counting.trees,
        code=[kirchhoff.laplacian, kirchhoff.row_operations, kirchhoff.leading_minors],
        controls=_tree_controls,
        main=["removed"],
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
