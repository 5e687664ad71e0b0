"""The controls of a graph page: load, direction, clear, add a node, arrange, save and explore."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

import engine
from engine.files.writing import edge_list_bytes, graphml_bytes
from engine.graphs.graph import Graph
from engine.numbers import Floats, Ints, counted
from ui.editors.controls import save_csv
from ui.editors.graph import add_node_in_a_gap, is_drawable, set_direction, with_graph
from ui.editors.graph_drawing import graph_sketch
from ui.editors.tables import PREVIEW_ROWS, choose_name, file_choices
from ui.form import Form
from ui.requests import CHOICE_LABELS, Explorer, Source
from ui.views import View

_EXAMPLE = "A -> B\nB -> C: 2\n\nor rows of source, target and weight"
_DIRECTIONS = {None: "Detect", True: "Directed", False: "Undirected"}
_LAYOUTS = {
    None: "Detect",
    "edges": "An edge in each row",
    "neighbours": "A node and its neighbours",
    "matrix": "An adjacency matrix",
    "arrows": "Typed, as A -> B or A-B",
}


def graph_controls(form: Form[Any], *, direction_is_main: bool = False) -> None:
    form.upload(
        "Paste or upload a graph", _EXAMPLE, lambda source: with_graph(form.problem, _preview(source))
    )
    with nullcontext() if direction_is_main else form.row():
        form.toggle(
            "graph.directed",
            "Directed",
            writer=set_direction,
            reversible=is_drawable(form.problem.graph),
            fields=(),
        )
        form.button(
            "Clear",
            lambda problem: with_graph(problem, Graph(directed=problem.graph.directed)),
            anew=True,
            replaces=True,
        )
    form.fold("Add, arrange or save", _add_arrange_or_save)


graph_view = partial(View, sketch=graph_sketch, controls=graph_controls, empty={"graph": {}})


def save_scores(form: Form[Any], label: str, file: str, nodes: Ints, columns: Mapping[str, Floats]) -> None:
    """A CSV with a row for each of `nodes`."""
    names = form.problem.graph.nodes

    def row(node: int) -> dict[str, Any]:
        return {"node": names[node]} | {heading: scores.item(node) for heading, scores in columns.items()}

    save_csv(form, label, file, lambda: [*map(row, nodes.tolist())])


def offer_explorer(form: Form[Any], scores: Floats, describe: Callable[[int], str]) -> None:
    """A graph that is too large for the editor gets the explorer."""
    if not is_drawable(form.problem.graph):
        form.explorer = Explorer(form.problem.graph, scores, describe)


def _add_arrange_or_save(form: Form[Any]) -> None:
    graph: Graph = form.problem.graph
    if is_drawable(graph):
        form.button("Add a node", add_node_in_a_gap)
        form.button(
            "Arrange the nodes automatically",
            lambda problem: {"graph": problem.graph.replace(positions=None)},
        )
    if graph.nodes:
        form.download("Save as edge list", "graph.csv", lambda: edge_list_bytes(graph))
        form.download("Save as GraphML", "graph.graphml", lambda: graphml_bytes(graph))


def _preview(source: Source) -> Graph:
    options, directed = file_choices(source), source.choose("The edges are", _DIRECTIONS, None)
    layout = source.choose(CHOICE_LABELS["layout"], _LAYOUTS, None)
    columns = _columns(source, options) if source.toggle("Choose the columns") else None
    graph, notes = source.read(
        engine.read_graph, directed=directed, columns=columns, layout=layout, **options
    )
    weighted = any(edge[2:] not in ((), (1,)) for edge in graph.edges)
    if weighted and source.toggle("Ignore the weights"):
        graph = graph.replace(edges=[edge[:2] for edge in graph.edges])
        notes = [*notes, "Every edge was then given the weight 1."]
    rows = [{"From": a, "To": b, "Weight": w[0] if w else 1.0} for a, b, *w in graph.edges[:PREVIEW_ROWS]]
    if rows:
        source.show(rows)
    edges = counted(len(graph.edges), "directed edge" if graph.directed else "undirected edge")
    source.note(f"The graph has {counted(len(graph.nodes), 'node')} and {edges}.", *notes)
    return graph


def _columns(source: Source, options: dict[str, Any]) -> tuple[str, str, str | None] | None:
    from engine.files.graphs import edge_columns

    names = source.read(edge_columns, **options)
    if not names:
        source.note("Columns can be chosen only when the file is an edge list in columns.")
        return None
    weights: dict[str | None, str] = {None: "None", **{name: name for name in names}}
    return (
        choose_name(source, "Source", names, names[0]),
        choose_name(source, "Target", names, names[1]),
        source.choose("Weight", weights, None),
    )
