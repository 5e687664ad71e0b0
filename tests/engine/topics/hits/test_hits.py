import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.kinds import find_kind

METHODS = ["iteration", "eigenvector", "svd"]
SIX = {"nodes": list("123456"), "edges": ["13", "15", "21", "35", "54", "53", "65"]}


def hits(edges, nodes=(), directed=True, **fields):
    graph = {"nodes": list(nodes), "edges": [list(edge) for edge in edges], "directed": directed}
    return engine.solve({"kind": "hits", "graph": graph, **fields})


def example(kind, name):
    trace = engine.solve(find_kind(kind).examples[name])
    return trace, lambda values: dict(
        zip(trace.problem.graph.nodes, np.round(values, 9).tolist(), strict=True)
    )


def best(scores):
    return max(scores, key=scores.get)


@pytest.mark.parametrize("method", METHODS)
def test_langville_and_meyers_six_pages(method):
    answer = hits(**SIX, method=method, norm="l1").answer
    assert answer["authorities"] == pytest.approx([0, 0, 0.366025, 0.133975, 0.5, 0], abs=1e-6)
    assert answer["hubs"] == pytest.approx([0.366025, 0, 0.211325, 0, 0.211325, 0.211325], abs=1e-6)
    assert answer["unique"]
    by_default, by_max = (
        hits(**SIX, method=method, **norm).answer["authorities"] for norm in ({}, {"norm": "max"})
    )
    assert by_default == pytest.approx([0, 0, 0.57735026919, 0.211324865405, 0.788675134595, 0], abs=1e-10)
    assert by_max == pytest.approx([0, 0, 0.732050807569, 0.267949192431, 1, 0], abs=1e-10)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [3, 500])
def test_a_cycle_has_equal_scores_that_are_not_unique(method, n):
    trace = hits([(i, (i + 1) % n) for i in range(n)], method=method, norm="l1")
    assert trace.answer["hubs"] == pytest.approx([1 / n] * n, abs=1e-11)
    assert trace.answer["authorities"] == pytest.approx([1 / n] * n, abs=1e-11)
    assert (
        not trace.answer["unique"]
        and f"not unique: the dominant eigenvalue occurs {n} times" in trace.summary()
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [6, 400])
def test_two_groups_that_tie(method, n):
    answer = hits([(0, 1), (0, 2), (3, 5), (4, 5)], range(n), method=method, norm="l1").answer
    assert answer["authorities"][:6] == pytest.approx([0, 0.25, 0.25, 0, 0, 0.5], abs=1e-11)


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(1, 3)), min_size=1, max_size=10),
    st.booleans(),
)
def test_every_method_gives_the_limit_of_the_matrix_powers(edges, directed):
    A = np.zeros((6, 6))
    for a, b, weight in edges:
        A[a, b] += weight
        A[b, a] += weight * (not directed and a != b)
    M = A @ A.T
    for _ in range(25):
        M = M @ M / (M @ M).max()
    hubs = M.sum(axis=1)
    for method in METHODS:
        answer = hits(edges, range(6), directed, method=method, norm="l1").answer
        assert answer["hubs"] == pytest.approx(hubs / hubs.sum(), abs=1e-6)
        assert answer["authorities"] == pytest.approx(A.T @ hubs / (A.T @ hubs).sum(), abs=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_a_large_graph_agrees_with_networkx(method):
    graph = nx.gnm_random_graph(600, 3_000, seed=1, directed=True)
    hubs, authorities = nx.hits(graph, tol=1e-12)
    answer = hits(graph.edges, graph.nodes, method=method, norm="l1").answer
    assert answer["hubs"] == pytest.approx(list(hubs.values()), abs=1e-10)
    assert answer["authorities"] == pytest.approx(list(authorities.values()), abs=1e-10)
    assert answer["unique"]


@pytest.mark.parametrize(("norm", "order"), [("l1", 1), ("l2", 2), ("max", np.inf)])
def test_the_sparse_iteration_agrees_with_the_svd(norm, order):
    edges = np.random.default_rng(0).integers(0, (150, 150, 4), (600, 3))
    A = np.zeros((150, 150))
    np.add.at(A, (edges[:, 0], edges[:, 1]), edges[:, 2])
    U, _, Vt = np.linalg.svd(A)
    answer = hits(edges.tolist(), range(150), norm=norm).answer
    for name, vector in (("hubs", U[:, 0]), ("authorities", Vt[0])):
        assert answer[name] == pytest.approx(abs(vector) / np.linalg.norm(vector, order), abs=1e-10)


@pytest.mark.parametrize(("n", "separate"), [(300, True), (301, False)])
def test_it_says_when_its_direct_methods_are_one_solver(n, separate):
    ring = {"edges": [[node, (node + 1) % n] for node in range(n)]}
    sentence = engine.solve({"kind": "hits_methods", "graph": ring}).working(0).sentence
    assert ("one sparse solver" not in sentence) == separate


def test_the_first_iteration_by_hand():
    trace, _ = example("hits", "Two guides")
    lines = {line.name: line.value for step in trace.exercise().steps for line in trace.working(step).lines}
    assert [lines[f"authority sum({node})@1"] for node in "CDE"] == pytest.approx([1, 3, 2])
    assert lines["a(D)@1"] == pytest.approx(3 / 14**0.5)
    assert lines["h(A)@1"] == pytest.approx(6 / 70**0.5)


@pytest.mark.slow
def test_a_near_tie_is_reported_as_not_converged():
    trace = hits([("a", "b", 1), ("c", "d", 1.000001)])
    assert not trace.answer["converged"] and trace.summary().startswith("Not converged")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("nodes", "edges", "cause"),
    [
        ("", [], "no nodes"),
        ("a", [], "no links"),
        ("", [("a", "b", 0)], "no links"),
        ("", [("a", "b", 1e-200)], "too small"),
    ],
)
def test_a_graph_with_nothing_to_score_is_refused(method, nodes, edges, cause):
    with pytest.raises(engine.InputError, match=f"graph: .*{cause}"):
        hits(edges, nodes, method=method)


def test_what_the_step_by_step_examples_claim():
    for name in ("Two guides", "As an eigenvector", "By SVD"):
        trace, named = example("hits", name)
        assert best(named(trace.answer["hubs"])) == "A"
    trace, named = example("hits", "Six pages")
    assert named(trace.answer["authorities"])["1"] < 1e-3
    trace, named = example("hits", "One group dominates")
    assert named(trace.answer["authorities"])["H"] < 0.01
    trace, named = example("hits", "Cycle")
    assert np.ptp(trace.answer["hubs"]) == 0 and not trace.answer["unique"]
    trace, named = example("hits", "Two groups tie")
    assert [named(trace.answer["authorities"])[node] for node in "BCF"] == [0.25, 0.25, 0.5]
    trace, named = example("hits", "Weighted links")
    assert best(named(trace.answer["authorities"])) == "C"


def test_what_the_comparisons_of_methods_claim():
    for name in find_kind("hits_methods").examples:
        answer = example("hits_methods", name)[0].answer
        for method in ("iteration", "svd"):
            assert answer[method]["hubs"] == pytest.approx(answer["eigenvector"]["hubs"], abs=1e-5)
        assert answer["unique"] == (name in ("Two guides", "Close eigenvalues"))
    trace, _ = example("hits_methods", "Close eigenvalues")
    assert trace.gap(trace.history[21]) / trace.gap(trace.history[20]) == pytest.approx(0.75, abs=0.01)
    assert example("hits_methods", "Two guides")[0].history.iterations < 10
    star = example("hits_methods", "Undirected star")[0].answer["svd"]
    assert star["hubs"] == pytest.approx([0.5] * 4) and star["authorities"][0] == pytest.approx(3 / 12**0.5)


def test_what_the_rankings_claim():
    def places(name):
        trace, named = example("hits_rankings", name)
        reference = nx.pagerank(nx.DiGraph(trace.problem.graph.edges), tol=1e-12, max_iter=999)
        assert named(trace.answer["pagerank"]) == pytest.approx(reference, abs=1e-8)
        return *map(named, trace.answer["places"]), named(trace.answer["authorities"])

    _, hub, pagerank, _ = places("Two guides")
    assert hub["A"] == 1 and pagerank["A"] == max(pagerank.values())
    *_, pagerank, scores = places("Eleven pages")
    assert pagerank["C"] == 2 and scores["C"] == 0
    *_, pagerank, scores = places("One group dominates")
    assert pagerank["H"] == 1 and scores["H"] == 0
    authority, _, pagerank, _ = places("Trap")
    assert {pagerank["D"], pagerank["E"]} == {1, 2} and authority["C"] == 1
