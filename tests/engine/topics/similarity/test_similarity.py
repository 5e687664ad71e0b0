from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.kinds import find_kind

UNIVERSITY = {
    "nodes": ["Univ", "ProfA", "ProfB", "StudentA", "StudentB"],
    "edges": [
        ["Univ", "ProfA"], ["Univ", "ProfB"], ["ProfA", "StudentA"], ["ProfB", "StudentB"],
        ["StudentB", "ProfB"], ["StudentA", "Univ"],
    ],
}  # fmt: skip
JEH_AND_WIDOM = [
    [1, 0, 0.132336399127, 0, 0.0338781181764],
    [0, 1, 0.413551247271, 0, 0.105869119301],
    [0.132336399127, 0.413551247271, 1, 0.0423476477205, 0.0882242660844],
    [0, 0, 0.0423476477205, 1, 0.330840997816],
    [0.0338781181764, 0.105869119301, 0.0882242660844, 0.330840997816, 1],
]
EDGES = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.sampled_from([0, 1, 2.5])), max_size=10)


def solve(kind, graph, **fields):
    return engine.solve({"kind": kind, "graph": graph, **fields})


def example(kind, name):
    return engine.solve(find_kind(kind).examples[name])


def in_neighbours(edges, directed):
    arcs = [(a, b) for a, b, weight in edges if weight]
    arcs += [] if directed else [(b, a) for a, b in arcs]
    return [{a for a, b in arcs if b == node} for node in range(5)]


@pytest.mark.parametrize("kind", ["simrank", "simrank_matrix"])
def test_jeh_and_widoms_university(kind):
    np.testing.assert_allclose(solve(kind, UNIVERSITY).answer["similarity"], JEH_AND_WIDOM, atol=1e-6)


def test_the_professors_by_iteration_and_by_jaccard():
    trace = solve("simrank", UNIVERSITY, pair=["ProfA", "ProfB"], tolerance=1e-4)
    assert trace.rows[1:9, 2] == pytest.approx([0.4] * 6 + [0.4131072] * 2)
    assert trace.answer["bound"] == 42 and trace.answer["most_similar"][:2] == ["ProfB", "StudentB"]
    jaccard = solve("jaccard", UNIVERSITY).answer["similarity"]
    assert (jaccard[1, 2], jaccard[3, 4]) == (0.5, 0)


@given(EDGES, st.booleans())
def test_jaccard_is_the_ratio_of_two_sets(edges, directed):
    sets = in_neighbours(edges, directed)
    expected = [[len(x & y) / len(x | y) if x | y else float(x is y) for y in sets] for x in sets]
    trace = solve("jaccard", {"nodes": list(range(5)), "edges": edges, "directed": directed}, pair=[1, 3])
    np.testing.assert_allclose(trace.answer["similarity"], expected)
    np.testing.assert_allclose(trace.row, expected[1])


@given(EDGES, st.booleans())
def test_simrank_is_the_double_sum_and_keeps_under_its_ceiling(edges, directed):
    sets, iterates = in_neighbours(edges, directed), [np.eye(5)]
    for _ in range(25):
        old, new = iterates[-1].tolist(), np.eye(5)
        for a, b in product(range(5), repeat=2):
            if a != b and sets[a] and sets[b]:
                new[a, b] = (
                    0.4 * sum(old[x][y] for x in sets[a] for y in sets[b]) / len(sets[a]) / len(sets[b])
                )
        iterates.append(new)
    graph = {"nodes": list(range(5)), "edges": edges, "directed": directed}
    np.testing.assert_allclose(solve("simrank", graph, decay=0.4).answer["similarity"], new, atol=1e-8)
    errors = solve("simrank_error", graph, decay=0.4).answer["errors"]
    np.testing.assert_allclose(errors, [(new - S).max() for S in iterates[:12]], atol=1e-9)
    assert (errors <= 0.4 ** np.arange(1, 13) + 1e-15).all()


@pytest.mark.slow
@pytest.mark.parametrize("edges", [300, 4_000], ids=["sparse Q", "dense Q"])
def test_a_large_graph_agrees_with_networkx(edges):
    graph = nx.gnm_random_graph(101, edges, seed=2, directed=True)
    expected = nx.simrank_similarity(graph, importance_factor=0.8, tolerance=1e-12)
    S = solve("simrank", {"nodes": list(graph), "edges": list(graph.edges)}).answer["similarity"]
    np.testing.assert_allclose(S, [[*row.values()] for row in expected.values()], atol=1e-5)
    assert (S == S.T).all()


def test_source_nodes_resemble_only_themselves():
    similarity = solve("simrank", {"edges": [["a", "c"], ["b", "c"]]}).answer["similarity"]
    assert similarity.tolist() == np.eye(3).tolist()


@pytest.mark.parametrize("kind", ["simrank", "simrank_matrix", "simrank_error", "jaccard"])
def test_all_pairs_of_a_large_graph_are_refused(kind):
    with pytest.raises(engine.InputError, match=r"graph: has 2,001 nodes, and the limit .* is 2,000"):
        solve(kind, {"nodes": list(range(2_001))})


def test_jaccard_compares_one_pair_of_a_large_graph():
    graph = {"nodes": list(range(5_000)), "edges": [[2, 0], [3, 0], [3, 1], [4, 1]]}
    assert dict(solve("jaccard", graph, pair=[0, 1]).answer) == {"pair": ["0", "1"], "score": 1 / 3}


def test_too_many_iterations_are_refused():
    with pytest.raises(engine.InputError, match=r"tolerance: may need .* lower the damping factor"):
        solve("simrank", UNIVERSITY, decay=0.9999)


@pytest.mark.parametrize("kind", ["simrank", "jaccard"])
def test_a_pair_survives_a_change_of_graph(kind):
    trace = solve(kind, UNIVERSITY, pair=["gone", "Univ"])
    assert trace.answer["pair"] == ["ProfB", "Univ"]
    assert "no node is called gone" in trace.problem.conventions_in_force()[-1]
    assert solve(kind, {"nodes": ["only"]}, pair=["x", "y"]).answer["score"] == 1
    assert trace.problem.after_rename("Univ", "U") == {"pair": ["ProfB", "U"]}


@pytest.mark.parametrize(
    ("kind", "name", "score"),
    [
        ("jaccard", "Half in common", 0.5),
        ("jaccard", "Jaccard 0, SimRank not", 0),
        ("jaccard", "Same in-neighbours", 1),
        ("jaccard", "No in-neighbours", 0),
        ("simrank", "Jaccard 0, SimRank not", 0.3308),
        ("simrank", "Two chains", 0.8**3),
        ("simrank", "Same in-neighbours", 0.8 / 3),
        ("simrank", "No in-neighbours", 0),
        ("simrank", "Neighbours score 0", 0),
    ],
)
def test_the_scores_that_the_examples_claim(kind, name, score):
    assert example(kind, name).answer["score"] == pytest.approx(score, abs=1e-4)


def test_what_the_other_examples_claim():
    assert example("simrank", "Small site").rows[1:3, 4] == pytest.approx([0.2, 0.36])
    S = example("simrank_matrix", "University").S
    assert S[1, 1, 2] > 0 == S[1, 3, 4] and S[2, 3, 4] > 0
    assert not example("simrank_matrix", "No in-neighbours").answer["normalised"][:, 2:].any()
    site = example("simrank_error", "Small site").answer
    assert site["bound"] == 42 and site["needed"] == 23
    assert example("simrank_error", "Two chains").errors[:4] == pytest.approx([0.8, 0.64, 0.512, 0])
    assert [example("simrank_error", f"{x} damping factor").answer["bound"] for x in ("Small", "Large")] == [
        8,
        180,
    ]


def test_a_large_graph_gets_a_limit_within_the_tolerance():
    """In a triangle s = C(1 + 3s)/4, which is 0.5 for C = 0.8."""
    graph = {"nodes": list(range(301)), "edges": [[0, 1], [1, 2], [2, 0]], "directed": False}
    trace = solve("simrank", graph, pair=["0", "1"], tolerance=0.01)
    assert abs(trace.limit[1] - 0.5) < 0.01 < abs(trace.answer["score"] - 0.5)
