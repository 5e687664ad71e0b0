import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.graphs.graph import MAX_DECOMPOSED_NODES, MAX_SMALL_NODES
from engine.graphs.subgraphs import places
from engine.topics.pagerank import damping as pagerank_damping
from engine.topics.pagerank import google_matrix, random_surfer
from engine.topics.pagerank import methods as pagerank_methods
from engine.topics.pagerank import ranks as pagerank
from engine.working import evaluate
from tests.engine.reworking import rework

METHODS = ["iteration", "inversion", "eigenvector"]
RULES = [{}, {"dangling": "spread"}]


def graph(links, nodes=""):
    return {"nodes": list(nodes), "edges": [list(link) for link in links.split()]}


def solve(graph, kind="pagerank", **fields):
    return engine.solve({"kind": kind, "graph": graph, **fields})


def example(module, name):
    return engine.solve(module.KIND.examples[name])


def ranks(name):
    trace = example(pagerank, name)
    return dict(zip(trace.problem.graph.nodes, trace.ranks, strict=True))


def by_networkx(fields, damping, teleport=None, dangling="teleport"):
    peer = nx.MultiDiGraph() if fields.get("directed", True) else nx.MultiGraph()
    peer.add_nodes_from(fields["nodes"])
    peer.add_weighted_edges_from((*edge, 1)[:3] for edge in fields["edges"])
    even = dict.fromkeys(peer, 1) if dangling == "spread" else None
    return list(nx.pagerank(peer, damping, teleport, max_iter=5000, tol=1e-14, dangling=even).values())


@st.composite
def graphs(draw):
    n = draw(st.integers(1, 7))
    node = st.integers(0, n - 1)
    edges = draw(st.lists(st.tuples(node, node, st.sampled_from([1, 1, 0, 0.5, 3])), max_size=14))
    return {"nodes": list(range(n)), "edges": edges, "directed": draw(st.booleans())}


ELEVEN = graph("BC CB DA DB EB ED EF FB FE GB GE HB HE IB IE JE KE", "ABCDEFGHIJK")
PUBLISHED = {
    "Wikipedia": (
        ELEVEN,
        {},
        [0.03278149, 0.38440095, 0.34291029, 0.03908709, 0.08088569, 0.03908709] + [0.01616948] * 5,
        1e-8,
    ),
    "Langville and Meyer": (
        graph("12 13 31 32 35 45 46 54 56 64", "123456"),
        {"damping": 0.9},
        [0.03721197, 0.05395735, 0.04150565, 0.37508082, 0.20599833, 0.28624589],
        1e-8,
    ),
    "spider trap": (graph("yy ya ay am mm"), {"damping": 0.8}, [7 / 33, 5 / 33, 21 / 33], 1e-11),
    "personalised": (
        graph("01 02 03 10 12 13 20 21 23 30 31 32"),
        {"teleport": [1, 1, 4, 4]},
        [0.232467326157] * 2 + [0.267532673843] * 2,
        1e-6,
    ),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", PUBLISHED)
def test_published_examples(case, method):
    fields, options, expected, tolerance = PUBLISHED[case]
    assert solve(fields, method=method, **options).answer["scores"] == pytest.approx(expected, abs=tolerance)


@pytest.mark.slow
@settings(max_examples=40)
@given(
    graphs(), st.sampled_from([0, 0.5, 0.85, 0.95]), st.sampled_from([None, {0: 2}]), st.sampled_from(RULES)
)
def test_every_method_agrees_with_networkx(fields, damping, teleport, rule):
    for method in METHODS:
        scores = solve(fields, damping=damping, method=method, teleport=teleport, **rule).answer["scores"]
        assert scores == pytest.approx(by_networkx(fields, damping, teleport, **rule), abs=1e-9)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [MAX_SMALL_NODES, MAX_SMALL_NODES + 1, MAX_DECOMPOSED_NODES + 1])
def test_the_dense_and_the_sparse_route_agree_with_networkx(method, n):
    """The graph has dangling nodes, repeated edges and edges of weight 0."""
    edges = np.random.default_rng(0).integers(0, (n, n, 4), (3 * n, 3)).tolist()
    fields = {"nodes": list(range(n)), "edges": edges}
    for teleport, rule in [(None, {}), ({0: 1, 7: 3}, {}), ({0: 1, 7: 3}, {"dangling": "spread"})]:
        scores = solve(fields, method=method, teleport=teleport, **rule).answer["scores"]
        assert scores == pytest.approx(by_networkx(fields, 0.85, teleport, **rule), abs=1e-10)


def test_a_long_run_that_drops_iterates_still_shows_true_working():
    ring = {"edges": [[node, (node + 1) % 20_000] for node in range(20_000)]}
    trace = solve(ring, teleport={"0": 1})
    assert trace.steps < trace.answer["iterations"]
    assert trace.answer["scores"][:3] == pytest.approx([0.15, 0.15 * 0.85, 0.15 * 0.85**2])
    for step in range(1, trace.steps):
        k = trace.position(step)[0]
        line = trace.pick(f"node:{k - 1}", step).lines[-1]  # the node that the jumps' rank has just reached
        assert line.value == pytest.approx(0.85 ** (k - 1) * (0.15 + 0.85 / 20_000))
        assert evaluate(line.expression) == pytest.approx(line.value)


def test_slow_convergence_is_seen_through():
    answer = solve(ELEVEN, damping=0.9).answer
    assert answer["converged"] and answer["iterations"] > 100
    assert answer["scores"] == pytest.approx(by_networkx(ELEVEN, 0.9), abs=1e-10)


def test_leaking_rank():
    for method in METHODS[:2]:
        scores = solve(ELEVEN, dangling="leak", method=method).answer["scores"]
        assert (scores.sum(), scores[1]) == pytest.approx((0.843339703286, 0.324180582115))
    assert "may not be" in solve(ELEVEN, dangling="leak", method="eigenvector").summary()


@settings(max_examples=25)
@given(graphs(), st.sampled_from([0.1, 0.5, 0.85]))
def test_the_error_stays_under_its_guarantee(fields, c):
    answer = solve(fields, "pagerank_damping", damping=c).answer
    assert (answer["errors"] <= 2 * c ** np.arange(answer["bound"] + 1) + 1e-14).all()
    assert solve(fields, damping=c, tolerance=1e-4).answer["changes"][-1] < 1e-4


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"graph": {}}, "graph: has no nodes"),
        ({"graph": {"edges": [["a", "b", -1]]}}, r"graph.edges\[0\]\[2\]: must be at least 0"),
        ({"teleport": [0, 0]}, "teleport: every entry is 0"),
        ({"teleport": {"a": 1, "z": 1}}, "teleport: no node is called “z”"),
        ({"teleport": {"z": 1}, "dangling": "spread"}, "teleport: no node is called “z”"),
        ({"teleport": [1]}, "teleport: needs 2"),
        ({"teleport": {"a": -1}}, "teleport.a: must be at least 0"),
        ({"damping": float("nan")}, "damping: must be a number"),
        ({"damping": 1, "method": "inversion"}, "damping: must be below 1"),
        ({"damping": 0.9999999}, "damping: may need"),
        ({"graph": graph("aa bb"), "damping": 1, "method": "eigenvector"}, "eigenvalue of G is repeated"),
        ({"graph": {"nodes": list(range(2001))}, "method": "inversion"}, "up to 2,000 nodes"),
    ],
)
def test_refusals(fields, message):
    with pytest.raises(engine.InputError, match=message):
        solve(**{"graph": graph("ab"), **fields})


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("pagerank", "scores"),
        ("pagerank_methods", "inversion"),
        ("pagerank_damping", "scores"),
        ("random_surfer", "scores"),
    ],
)
def test_dangling_rank_follows_the_teleport_vector(kind, name):
    """With "spread", p(1) = 0.85 p(2)/2 and p(1) + p(2) = 1."""
    assert solve(graph("12"), kind, teleport={"2": 1}).answer[name] == pytest.approx([0, 1], abs=1e-10)
    spread = solve(graph("12"), kind, teleport={"2": 1}, dangling="spread").answer[name]
    assert spread == pytest.approx([17 / 57, 40 / 57])


def test_a_dangling_column_is_the_teleport_vector():
    trace = solve(graph("12"), "google_matrix", teleport=[1, 3])
    peer = nx.google_matrix(nx.DiGraph(["12"]), personalization={"1": 1, "2": 3})
    assert trace.answer["google"] == pytest.approx(peer.T)
    assert evaluate(trace.pick("cell:1:1", trace.opening_step()).lines[0].expression) == 0.75


@pytest.mark.parametrize(
    "rest",
    [
        {"kind": "random_surfer", "moves": 10, "seed": 1},
        {"kind": "pagerank", "dangling": "spread", "tolerance": 1e-12, "method": "iteration"},
    ],
)
@pytest.mark.parametrize("teleport", [{"2": 1.0}, {"2": 1.0, "erased": 5.0}])
def test_a_problem_saved_with_the_earlier_rules_keeps_its_answer(rest, teleport):
    whole = {"nodes": ["1", "2"], "edges": [["1", "2"]], "directed": True, "positions": None}
    saved = {"version": 1, "graph": whole, "damping": 0.85, "teleport": teleport, **rest}
    assert engine.solve(saved).answer["scores"] == pytest.approx([17 / 57, 40 / 57])


def test_ties_share_a_place_even_where_rounding_would_separate_them():
    assert places(np.array([0.1, 0.25 + 5e-11 + 1e-16, 0.25 + 5e-11 - 1e-16, 0.4])).tolist() == [4, 2, 2, 1]
    assert "tied with 2 more" in solve(graph("ab bc cd de ea")).summary()


def test_a_node_that_no_jump_reaches_is_not_said_to_get_a_share():
    trace = solve(graph("12"), teleport={"2": 1})
    assert trace.working(1).sentence == "1 has no in-neighbours, so it gets no rank."


def test_solved_problems_can_still_be_compared():
    assert solve(ELEVEN).problem == solve(ELEVEN).problem != solve(graph("ab")).problem


def test_a_wrong_value_is_carried_into_the_next_iteration():
    trace = solve(graph("ab ba bc cb"), damping=0.5)
    lines = [line for step in trace.exercise().steps for line in trace.working(step).lines]
    assert rework(lines, {"p(b)@1": 1})["p(a)@2"] == pytest.approx(0.5 * 1 / 2 + 0.5 / 3)


def test_claims_of_the_step_by_step_examples():
    web, trap, weighted, eleven, own = map(
        ranks, ["Small web", "Trap", "Weighted links", "Eleven pages", "Personalised"]
    )
    assert web["A"] > web["B"] and trap["D"] + trap["E"] > 0.5 and eleven["C"] > eleven["E"]
    assert weighted["B"] - 0.05 == pytest.approx(3 * (weighted["C"] - 0.05))
    assert own["D"] == 0 and own["E"] > web["E"] and own["F"] > web["F"]
    assert sum(ranks("Dangling node").values()) == pytest.approx(1)
    swings = example(pagerank, "Periodic").answer["changes"]
    assert swings[1:] / swings[:-1] == pytest.approx(0.85)
    undamped = example(pagerank, "Periodic, no jumps")
    assert not undamped.answer["converged"] and undamped.answer["changes"] == pytest.approx(2 / 3)
    assert engine.solve(undamped.problem.replace(method="eigenvector")).scores == pytest.approx(
        [0.25, 0.5, 0.25]
    )


def test_the_matrices():
    trace = example(google_matrix, "Dangling node")
    peer = nx.google_matrix(nx.DiGraph(list(trace.problem.graph.edges)), nodelist="ABCD")
    assert trace.answer["google"] == pytest.approx(peer.T)
    assert trace.answer["transition"][:, 3].tolist() == [0.25] * 4
    assert example(google_matrix, "Dangling node, rank lost").answer["transition"].sum(0).tolist() == [
        1,
        1,
        1,
        0,
    ]
    assert example(google_matrix, "Weighted links").answer["transition"][:, 0].tolist() == [0, 0.75, 0.25]
    trap = example(google_matrix, "Trap").answer
    assert not trap["transition"][:3, 3:].any() and trap["google"].all()


def test_claims_about_the_three_methods():
    web, early, leaking, periodic = (
        example(pagerank_methods, preset.name) for preset in pagerank_methods.KIND.presets
    )
    assert web.summary().startswith("All three methods agree") and web.gap("eigenvector") < 1e-7
    assert min(web.answer["operations"], key=web.answer["operations"].get) == "inversion"
    assert 1e-3 < early.gap("inversion") < 0.1
    assert leaking.gap("inversion") < 1e-7 and leaking.gap("eigenvector") > 0.1
    assert periodic.answer["inversion"] is None and not periodic.converged


def test_claims_about_damping():
    web, dangling, trap, periodic, slow = (
        example(pagerank_damping, preset.name) for preset in pagerank_damping.KIND.presets
    )
    assert web.answer["simplified"][:3].sum() == pytest.approx(1) and web.answer["scores"].min() > 0.02
    assert dangling.answer["simplified"].sum() < 1e-4
    assert trap.answer["simplified"][3:].sum() == pytest.approx(1) and trap.answer["scores"][3:].sum() < 0.9
    assert (
        periodic.simplified[-1] == pytest.approx(periodic.simplified[-3]) and "changing" in periodic.summary()
    )
    assert periodic.errors[1:] / periodic.errors[:-1] == pytest.approx(0.85)
    assert slow.answer["bound"] == 195


@pytest.mark.parametrize("rule", RULES)
def test_the_surfer_finds_the_ranks(rule):
    fields = {
        "nodes": list("abcd"),
        "edges": [["a", "b", 3], ["a", "c"], ["b", "a"], ["c", "c"], ["c", "d"], ["d", "a", 0]],
    }
    shares = solve(fields, "random_surfer", moves=200_000, teleport={"a": 1, "d": 3}, **rule).answer["shares"]
    assert shares == pytest.approx(by_networkx(fields, 0.85, {"a": 1, "d": 3}, **rule), abs=0.005)


def test_claims_about_the_surfer():
    trapped = example(random_surfer, "Trap, no jumps").path >= 3
    assert not trapped[0] and trapped[trapped.argmax() :].all()
    trace = example(random_surfer, "Trap")
    ways_out = np.flatnonzero((trace.path[:-1] >= 3) & (trace.path[1:] < 3)) + 1
    assert len(ways_out) and (trace.draws[ways_out] >= 0.85).all()


def test_ranks_that_tend_to_zero_are_not_put_in_order():
    assert solve(graph("ab ba bc"), damping=1, dangling="leak").summary().startswith("All the rank is lost")
    assert solve(graph("ab ba ac bc cb bd dd"), damping=1).places.tolist() == [2, 2, 2, 1]
