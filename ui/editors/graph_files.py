"""The graph editor's controls: load, direction, clear, add a node, tidy and save."""

import ctypes
import sys
from functools import partial
from typing import Any

import streamlit as st

import engine
from engine import InputError
from engine.files.writing import edge_list_bytes, graphml_bytes
from engine.graphs.graph import Graph
from engine.numbers import counted
from ui.editors.graph import add_node_in_a_gap, is_drawable, set_direction
from ui.editors.uploads import (
    PREVIEW_ROWS,
    Source,
    detect_or_choose,
    header_choice,
    load_button,
    read_once,
    show_notes,
)
from ui.form import Form
from ui.scene import Changes
from ui.text import show_error

_EXAMPLE = "A -> B\nB -> C: 2\n\nor rows of source, target and weight"
_DIRECTIONS = {None: "Detect", True: "Directed", False: "Undirected"}


def graph_controls(form: Form[Any]) -> None:
    load_button(form, "Paste or upload a graph", _EXAMPLE, _preview)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        form.toggle("graph.directed", "Directed", writer=set_direction)
        form.button("Clear", lambda problem: {"graph": Graph(directed=problem.graph.directed)}, anew=True)
    form.fold("Add, tidy or save", _add_tidy_or_save)


def _add_tidy_or_save(form: Form[Any]) -> None:
    graph: Graph = form.problem.graph
    if is_drawable(graph):
        form.button("Add a node", add_node_in_a_gap)
        form.button(
            "Lay the nodes out afresh", lambda problem: {"graph": problem.graph.replace(positions=None)}
        )
    save = partial(st.download_button, on_click="ignore", width="stretch", disabled=not graph.nodes)
    save("Save as edge list", lambda: edge_list_bytes(graph), "graph.csv", "text/csv")
    try:
        # The file is made on the click, too late for a message, so try the names that XML might refuse.
        graphml_bytes(Graph(nodes=tuple(name for name in graph.nodes if not name.isprintable())))
    except InputError as error:
        show_error(error)
    else:
        save("Save as GraphML", lambda: graphml_bytes(graph), "graph.graphml", "application/xml")


def _preview(source: Source) -> Changes:
    options = st.container(horizontal=True, gap="large")
    with options:
        header, directed = header_choice(source), detect_or_choose(source, "Edges are", _DIRECTIONS)
        choose = st.toggle("Choose the columns", key=source.key("choose"))
    columns = _columns(source, header) if choose else None
    graph, notes = read_once(source, engine.read_graph, header=header, directed=directed, columns=columns)
    _release_freed_memory()
    weighted = any(edge[2:] not in ((), (1,)) for edge in graph.edges)
    if weighted and options.toggle("Ignore the weights", key=source.key("unweighted")):
        graph = graph.replace(edges=[edge[:2] for edge in graph.edges])
        notes = [*notes, "Then gave every edge the weight 1."]
    rows = [{"From": a, "To": b, "Weight": w[0] if w else 1.0} for a, b, *w in graph.edges[:PREVIEW_ROWS]]
    if rows:
        st.dataframe(rows, hide_index=True, row_height=26)
    edges = counted(len(graph.edges), "directed edge" if graph.directed else "undirected edge")
    show_notes([f"{counted(len(graph.nodes), 'node')} and {edges}.", *notes])
    return {"graph": graph}


def _columns(source: Source, header: bool | None) -> tuple[str, str, str | None] | None:
    from engine.files.graphs import edge_columns

    names = edge_columns(source.data, source.name, header)
    if not names:
        show_notes(["Only an edge list in columns has any to choose."])
        return None
    left, middle, right = st.columns(3)
    return (
        left.selectbox("Source", names, 0, key=source.key(f"source{names}")),
        middle.selectbox("Target", names, 1, key=source.key(f"target{names}")),
        right.selectbox("Weight", names, None, key=source.key(f"weight{names}"), placeholder="None"),
    )


def _release_freed_memory() -> None:
    """Reading 500,000 edges frees about 80 MB that glibc would otherwise keep from the system."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
