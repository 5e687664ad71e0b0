"""The graph editor's edits, and that any graph can be shown in each view that shares it."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.graphs.graph import Graph
from engine.graphs.graph_layout import positions
from engine.graphs.subgraphs import edges_among, neighbourhood
from engine.topics.pagerank.ranks import PageRank
from engine.working import evaluate
from pages.pagerank import VIEWS
from tests.ui.visit import Visit
from ui.editors.graph import GRAPH_TOOLS, add_node_in_a_gap, set_direction
from ui.editors.graph_drawing import node_places
from ui.rendering import render
from ui.scene import Gesture
from ui.solving import trace_or_error

NODE, EDGE, EDIT, ERASE = GRAPH_TOOLS
CHAIN = PageRank(graph={"edges": [["A", "B"], ["B", "C", 2]]}, teleport={"C": 1})


def edited(problem, action, **gesture):
    return problem.replace(**action(problem, Gesture(**gesture)))


def test_no_edit_moves_another_node():
    before = dict(zip("ABC", positions(CHAIN.graph), strict=True))
    for action, gesture in [
        (NODE.on_space, {"x": 300, "y": 100}),
        (EDGE.on_connect, {"key": "C", "other": "C"}),
        (EDIT.on_type, {"key": ["A", "B"], "text": "1/2"}),
        (ERASE.on_mark, {"key": "C"}),
        (ERASE.on_mark, {"key": ["A", "B"]}),
    ]:
        graph = edited(CHAIN, action, **gesture).graph
        assert graph != CHAIN.graph
        assert all(
            before.get(name, place) == place
            for name, place in zip(graph.nodes, positions(graph), strict=True)
        )


def test_nodes_added_without_a_pointer_do_not_overlap():
    problem = PageRank(graph={})
    for _ in range(14):
        problem = problem.replace(**add_node_in_a_gap(problem))
    places = node_places(problem.graph)
    assert len(places) == 14
    assert min(np.linalg.norm(a - b) for a, b in combinations(places, 2)) > 66  # two of the largest radii


def test_erasing_a_node_removes_its_teleport_weight():
    assert edited(CHAIN.replace(teleport=[1, 2, 3]), ERASE.on_mark, key="B").teleport == {"A": 1, "C": 3}
    assert edited(CHAIN.replace(teleport=[0, 0, 3]), ERASE.on_mark, key="C").teleport == {}


def test_renaming_keeps_edges_and_the_teleport_vector():
    problem = edited(CHAIN, EDIT.on_type, key="C", text=" Home ")
    assert problem.graph.edges == (("A", "B"), ("B", "Home", 2)) and problem.teleport == {"Home": 1}


@pytest.mark.parametrize(
    ("action", "gesture", "message"),
    [
        (EDIT.on_type, {"key": "A", "text": "B"}, "two nodes are called “B”"),
        (EDIT.on_type, {"key": "A", "text": " "}, "must not be empty"),
        (EDIT.on_type, {"key": ["A", "B"], "text": "-1"}, "must not be negative"),
        (EDGE.on_connect, {"key": "A", "other": "B"}, "already links"),
    ],
)
def test_refused_edits(action, gesture, message):
    with pytest.raises(InputError, match=message):
        edited(CHAIN, action, **gesture)


def test_changing_direction():
    both_ways = edited(CHAIN, EDGE.on_connect, key="C", other="B")
    plain = both_ways.replace(**set_direction(both_ways, False))
    assert plain.graph.edges == (("A", "B"), ("B", "C", 2))
    assert edited(plain, ERASE.on_mark, key=["C", "B"]).graph.edges == (("A", "B"),)
    arcs = set_direction(plain, True)["graph"]
    assert arcs.directed and arcs.dense(3).tolist() == [[0, 1, 0], [1, 0, 2], [0, 2, 0]]


@pytest.mark.parametrize("edges", [[], [(0, node) for node in range(1, 40)], [(i, i + 1) for i in range(39)]])
def test_a_fresh_layout_keeps_nodes_apart(edges):
    places = node_places(Graph(nodes=tuple(range(40)), edges=edges))
    assert min(np.hypot(*(a - b)) for a, b in combinations(places, 2)) > 30


def test_a_neighbourhood_holds_links_either_way_best_first():
    graph = Graph(edges=[list(link) for link in ["ab", "ca", "aa", "cd", "ab"]])
    nodes = neighbourhood(graph, 0, np.array([0.1, 0.2, 0.3, 0.4]))
    assert nodes.tolist() == [0, 2, 1]
    assert edges_among(graph, nodes) == {(0, 1): 2, (2, 0): 1, (0, 0): 1}


@pytest.mark.slow
@settings(max_examples=30, deadline=None)
@given(st.data(), st.sampled_from([0, 1, 2, 5, 13, 41]), st.booleans(), st.sampled_from([0, 0.3, 0.85, 1]))
def test_any_graph_shows_in_every_view_with_true_working(data, n, directed, damping):
    node, weight = st.integers(0, max(n - 1, 0)), st.sampled_from([1, 1, 1, 0, 2.5, 1e-300, 1e15])
    edges = data.draw(st.lists(st.tuples(node, node, weight), max_size=3 * n))
    choices = {
        "method": data.draw(st.sampled_from(["iteration", "inversion", "eigenvector"])),
        "dangling": data.draw(st.sampled_from(["teleport", "spread", "leak"])),
        "teleport": data.draw(st.sampled_from([{}, {"1": 1}] if n > 1 else [{}])),
        "graph": Graph(nodes=tuple(range(n)), edges=edges, directed=directed),
        "moves": 20,
    }
    for view in VIEWS:
        problem = view.engine.examples[view.presets[0].name]
        fields = {name: value for name, value in choices.items() if name in type(problem).model_fields}
        if view.name == "surfer" and fields["dangling"] == "leak":
            fields["dangling"] = "spread"  # a surfer cannot be lost
        problem = problem.replace(**fields, damping=0.3 if view.name == "damping" else damping)
        assert render(view, problem, None, 4).payload
        if not isinstance(trace := trace_or_error(problem), InputError):
            for line in (line for step in range(min(trace.steps, 16)) for line in trace.working(step).lines):
                assert float(evaluate(line.expression)) == pytest.approx(
                    float(line.value), rel=1e-9, abs=1e-12
                )


def test_the_explorer_gives_tied_nodes_one_place():
    visit = Visit("pagerank", {"kind": "pagerank", "graph": {"edges": [[tip, 0] for tip in range(1, 50)]}})
    describe = visit.session.respond(visit.address, []).explorer.describe
    assert all("position 2 of 50 (tied with 48 other nodes)" in describe(node) for node in (0, 49))


def test_a_random_graph_does_not_keep_the_teleport_vector():
    visit = Visit("pagerank", {"kind": "pagerank", "graph": {"edges": [["a", "b"]]}, "teleport": {"b": 1}})
    problem = visit.view("surfer").view("ranks").press("Random").problem
    assert "a" not in problem["graph"]["nodes"] and problem["teleport"] == {}
    assert visit.view("surfer").problem["graph"] == problem["graph"]
