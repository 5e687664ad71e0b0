"""The calculations that a student does by hand, against numpy and networkx."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import engine
from engine.practice.marking import mark
from engine.practice.questions import random_question, set_question
from tests.test_every_kind import assert_true_working

DRAWS = list(product((1, 2, 3), range(4)))


def peer_of(graph):
    peer = nx.DiGraph()
    peer.add_nodes_from(graph.nodes)
    peer.add_edges_from(graph.edges)
    return peer


def key(question):
    return {part.line.name: np.asarray(part.line.value, float) for part in question.solution.parts}


def random_graph(rng, n):
    """With weights, self-loops and dangling nodes."""
    edges = [[a, b, int(rng.integers(1, 4))] for a, b in product(range(n), range(n)) if rng.random() < 0.45]
    return {"nodes": list(range(n)), "edges": edges}


def assert_true_throughout(trace):
    known = {}
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, f"{trace.problem.as_json}, step {step}")


@pytest.mark.parametrize("method", ["inversion", "eigenvector"])
def test_pagerank_questions_end_in_the_ranks(method):
    for level, seed in DRAWS:
        question = random_question(f"pagerank/{method}", level, seed)
        ranks = nx.pagerank(
            peer_of(question.problem.graph), question.problem.damping, tol=1e-12, max_iter=999
        )
        assert {node: key(question)[f"p({node})@"] for node in ranks} == pytest.approx(ranks)


@pytest.mark.parametrize("n", [2, 3, 4])
def test_the_student_finds_the_inverse(n):
    edges = [[a, b] for a in range(n) for b in {0, (a + 1) % n}]
    question = set_question(
        engine.solve({"kind": "pagerank", "graph": {"edges": edges}, "method": "inversion"}).problem
    )
    peer = peer_of(question.problem.graph)
    M, found = np.eye(n) - 0.85 * nx.google_matrix(peer, 1).T, key(question)
    inverse = [[found[f"inverse({a}, {b})@"] for b in peer] for a in peer]
    assert np.array(inverse) == pytest.approx(np.linalg.inv(M)) and found["det@"] == pytest.approx(
        np.linalg.det(M)
    )
    assert not any("M⁻¹" in given.title for given in question.exercise.givens)


def test_an_inverse_that_is_not_transposed_is_named_and_carried_forward():
    """M = [[0.75, −0.5], [−0.25, 1]], whose determinant is 0.625."""
    graph = {"edges": [list(link) for link in ["aa", "ab", "ba"]]}
    problem = {"kind": "pagerank", "graph": graph, "damping": 0.5, "method": "inversion"}
    solution = set_question(engine.solve(problem).problem).solution
    marks = mark(solution, {"inverse(a, a)@": "1.6", "inverse(a, b)@": "0.4", "p(a)@": "0.5"})
    assert [each.verdict for each in marks.values()] == ["right", "wrong", "carried"]
    assert "not transposed" in marks["inverse(a, b)@"].notes[0]


def test_hits_questions_end_in_the_dominant_eigenvectors():
    for level, seed in DRAWS:
        question = random_question("hits/eigenvector", level, seed)
        peer, found = peer_of(question.problem.graph), key(question)
        U, sigma, VT = np.linalg.svd(nx.to_numpy_array(peer))
        assert found["λ@"] == pytest.approx(sigma[0] ** 2)
        assert [found.get(f"h({node})@", 0) for node in peer] == pytest.approx(abs(U[:, 0]), abs=1e-9)
        if level > 1:
            assert [found.get(f"a({node})@", 0) for node in peer] == pytest.approx(abs(VT[0]), abs=1e-9)


def test_a_cubic_eigenvalue_is_given():
    edges = [list(link) for link in ["AC", "AD", "AE", "BD", "BE", "CD"]]
    question = set_question(
        engine.solve({"kind": "hits", "graph": {"edges": edges}, "method": "eigenvector"}).problem
    )
    assert "λ₁ = 5.04892" in question.exercise.text and "λ@" not in key(question)


@pytest.mark.parametrize(
    ("kind", "line", "share", "more"), [("pagerank_damping", "bound@", 0.5, 1), ("simrank_error", "K@", 1, 0)]
)
def test_a_bound_is_the_first_power_within_the_accuracy(kind, line, share, more):
    for level, seed in DRAWS:
        question = random_question(kind, level, seed)
        c = getattr(question.problem, "damping", None) or question.problem.decay
        first = next(k for k in range(999) if c**k <= share * question.problem.tolerance)
        assert key(question)[line] == first + more


def test_a_whole_logarithm_is_not_rounded_further_up():
    for c, k in product((0.2, 0.4, 0.6, 0.8), (4, 5, 6)):
        fields = {"graph": {"edges": [[0, 1]]}, "damping": c, "tolerance": round(2 * c**k, 10)}
        assert engine.solve({"kind": "pagerank_damping", **fields}).answer["bound"] == k + 1


def test_simrank_matrices_match_the_double_sum():
    for level, seed in DRAWS:
        question = random_question("simrank_matrix", level, seed)
        peer, C = peer_of(question.problem.graph), question.problem.decay
        s = {(a, b): float(a == b) for a, b in product(peer, peer)}
        for k in range(1, min(level, 2) + 1):
            terms = {(a, b): [s[pair] for pair in product(peer.pred[a], peer.pred[b])] for a, b in s}
            s = {(a, b): 1 if a == b else C * np.mean(terms[a, b] or 0) for a, b in s}
            assert key(question)[f"S@{k}"].ravel() == pytest.approx(list(s.values()))


@pytest.mark.slow
def test_the_working_is_true_on_any_small_graph():
    rng = np.random.default_rng(0)
    for _ in range(150):
        graph = random_graph(rng, int(rng.integers(1, 6)))
        pagerank = {
            "kind": "pagerank",
            "damping": rng.choice([0, 0.5, 0.85, 0.123456, 1]).item(),
            "dangling": rng.choice(["teleport", "self", "leak"]).item(),
            "total": rng.choice(["one", "n"]).item(),
            "teleport": {"0": 1} if rng.random() < 0.3 else {},
        }
        for fields in (
            {**pagerank, "method": "inversion"},
            {**pagerank, "method": "eigenvector"},
            {"kind": "hits", "method": "eigenvector", "norm": rng.choice(["l1", "l2", "max"]).item()},
            {"kind": "simrank_matrix", "tolerance": 0.3},
        ):
            try:
                trace = engine.solve({"graph": graph, **fields})
            except engine.InputError:
                continue
            assert_true_throughout(trace)
            trace.exercise()
