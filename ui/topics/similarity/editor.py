"""Choosing two nodes of a graph: on the drawing, from lists, or by typing their names."""

from functools import partial
from typing import Any

from engine.graphs.graph import MAX_DENSE_NODES
from engine.topics.similarity.model import PairProblem
from ui.form import Form
from ui.scene import Changes, Gesture, Tool

_MAX_IN_A_LIST = 300


def _set_end(end: int, problem: PairProblem, name: str) -> Changes:
    graph = problem.graph
    name = name if name in graph.index else name.strip()
    graph.require_name("pair", name)
    pair = [graph.nodes[node] for node in problem.chosen]
    pair[end] = name
    return {"pair": pair}


def _set_both(problem: PairProblem, gesture: Gesture) -> Changes:
    return {"pair": (gesture.key, gesture.other)}


PAIR_TOOL = Tool("Pair", "Click two nodes to compare them.", "⇄", on_connect=_set_both)


def pair_controls(form: Form[Any]) -> None:
    nodes = form.problem.graph.nodes
    if not nodes:
        return
    for end, label in enumerate(("Node a", "Node b")):
        name, writer = nodes[form.problem.chosen[end]], partial(_set_end, end)
        if len(nodes) <= _MAX_IN_A_LIST:
            form.choice(f"pair.{end}", label, {node: node for node in nodes}, value=name, writer=writer)
        else:
            form.text(f"pair.{end}", label, value=name, writer=writer)
    if form.problem.pair is None and len(nodes) > MAX_DENSE_NODES:
        form.button(
            "Compare these two nodes", lambda problem: {"pair": [nodes[node] for node in problem.chosen]}
        )
