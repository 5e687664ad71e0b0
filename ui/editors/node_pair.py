"""Choosing two nodes of a graph: on the drawing, from lists, or by typing their names."""

from functools import partial
from typing import Any

import streamlit as st

from engine import InputError
from engine.graphs.graph_working import short
from engine.graphs.similarity_model import Pairing
from ui.form import Form
from ui.scene import Changes, Gesture, Tool

_MOST_IN_A_LIST = 300


def _set_end(end: int, problem: Pairing, name: str) -> Changes:
    graph = problem.graph
    if name not in graph.index and (name := name.strip()) not in graph.index:
        raise InputError("pair", f"no node is called “{short(name, 40)}”")
    pair = [graph.nodes[node] for node in problem.places]
    pair[end] = name
    return {"pair": pair}


def _set_both(problem: Pairing, gesture: Gesture) -> Changes:
    return {"pair": (gesture.key, gesture.other)}


PAIR_TOOL = Tool("Pair", "Click two nodes to compare them.", "⇄", on_connect=_set_both)


def pair_controls(form: Form[Any]) -> None:
    nodes = form.problem.graph.nodes
    if not nodes:
        return
    for end, (column, label) in enumerate(
        zip(st.columns(2, gap="xsmall"), ("Node a", "Node b"), strict=True)
    ):
        name, writer = nodes[form.problem.places[end]], partial(_set_end, end)
        with column:
            if len(nodes) <= _MOST_IN_A_LIST:
                form.control(f"pair{end}", name, partial(st.selectbox, label, nodes), writer)
            else:
                form.text(f"typed pair{end}", label, name, writer)
