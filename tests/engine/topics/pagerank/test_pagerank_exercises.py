"""The forms in which books set PageRank: kept dangling rank, a total of n, a fixed count, and fractions."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import engine
from engine.kinds import find_kind
from engine.practice.marking import mark
from engine.practice.questions import set_question
from tests.test_every_kind import assert_true_working

CHAIN = {"nodes": list("abcde"), "edges": [list(link) for link in ["ab", "bc", "cc", "cd", "dd", "de"]]}
TWO_ITERATIONS = {"damping": 0.8, "dangling": "self", "total": "n", "iterations": 2}
METHODS = ["iteration", "inversion", "eigenvector"]


def solve(graph=CHAIN, kind="pagerank", **fields):
    return engine.solve({"kind": kind, "graph": graph, **fields})


def test_two_iterations_from_ones():
    trace = solve(**TWO_ITERATIONS)
    assert trace.answer["scores"] == pytest.approx([0.2, 0.36, 1.56, 1.16, 1.72])
    assert trace.answer["iterations"] == 2 and not trace.answer["converged"]
    assert trace.summary().startswith("Highest ranks after 2 iterations: e (1.72)")


@pytest.mark.parametrize("method", METHODS)
def test_personalised(method):
    scores = solve(teleport={"c": 1}, method=method).answer["scores"]
    assert scores == pytest.approx([0, 0, 0.4870301747, 0.3599788248, 0.1529910005], abs=1e-9)


def test_a_fixed_count_goes_on_after_convergence():
    answer = solve({"edges": [["a", "b"], ["b", "a"]]}, iterations=7).answer
    assert answer["iterations"] == 7 and answer["converged"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("teleport", [{}, {"0": 1, "3": 2}])
@pytest.mark.parametrize("n", [5, pytest.param(320, marks=pytest.mark.slow)])
def test_keeping_rank_is_a_self_loop_and_the_total_only_scales(n, teleport, method):
    peer = nx.relabel_nodes(nx.gnm_random_graph(n, n, seed=1, directed=True), str)
    graph = {"nodes": list(peer), "edges": list(peer.edges)}
    dangling = [node for node, degree in peer.out_degree if not degree]
    peer.add_edges_from(zip(dangling, dangling, strict=True))
    expected = n * np.array([*nx.pagerank(peer, 0.5, teleport or None, tol=1e-15, max_iter=500).values()])
    trace, known = solve(graph, damping=0.5, dangling="self", total="n", teleport=teleport, method=method), {}
    assert dangling and trace.answer["scores"] == pytest.approx(expected, abs=1e-9)
    for step in range(min(trace.steps, 15)):
        assert_true_working(trace.working(step), known, step)


def test_the_other_views_keep_dangling_rank_too():
    matrices = solve(kind="google_matrix", dangling="self")
    assert matrices.answer["transition"][:, 4].tolist() == [0, 0, 0, 0, 1]
    for step in range(matrices.steps):
        assert_true_working(matrices.working(step), {}, step)
    surfer = solve(kind="random_surfer", dangling="self", damping=1, moves=200)
    assert surfer.path[-1] == 4 and "stays there" in surfer.working(200).sentence


def test_the_inverse_is_exact():
    """Expected values are from the adjugate of I − cW, whose determinant is 13/16."""
    graph = {"edges": [list(link) for link in ["AB", "AC", "BC", "CA"]]}
    trace = solve(graph, damping=0.5, total="n", method="inversion")
    assert trace.answer["exact_inverse"] == [
        ["16/13", "4/13", "8/13"],
        ["4/13", "14/13", "2/13"],
        ["6/13", "8/13", "16/13"],
    ]
    assert trace.pick("node:0", 0).lines[0].value == Fraction(14, 13)
    solution = set_question(trace.problem).solution
    assert mark(solution, {"p(B)@": "10/13"})["p(B)@"].verdict == "right"


@pytest.mark.parametrize("damping", [1e-300, 0.123456789])
def test_awkward_numbers_are_inverted_in_floats(damping):
    answer = solve(damping=damping, method="inversion").answer
    assert answer["exact_scores"] is None and answer["scores"].sum() == pytest.approx(1)


def test_the_statement_and_the_marking_follow_the_conventions():
    question = set_question(solve(**TWO_ITERATIONS).problem)
    assert all(words in question.exercise.text for words in ("2 iterations", "start at 1", "is kept"))
    assert mark(question.solution, {"p(e)@2": "1.72"})["p(e)@2"].verdict == "right"
    assert "n times as large" in " ".join(mark(question.solution, {"p(a)@1": "0.04"})["p(a)@1"].notes)


def test_the_examples_claims():
    examples = find_kind("pagerank").examples
    assert engine.solve(examples["Inversion in fractions"]).answer["exact_scores"] == ["7/33", "5/33", "7/11"]
    assert engine.solve(examples["Two iterations from ones"]).answer["scores"].sum() == pytest.approx(4)
