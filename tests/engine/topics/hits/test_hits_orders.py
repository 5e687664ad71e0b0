"""The order of the updates, and a fixed number of iterations."""

import pytest

import engine
from engine.practice.marking import mark
from engine.practice.questions import set_question
from tests.test_every_kind import assert_true_working

LINKS = ["ab", "bc", "cc", "cd", "dd", "de"]


def solve(links=LINKS, nodes="abcde", **fields):
    graph = {"nodes": list(nodes), "edges": [list(link) for link in links]}
    return engine.solve({"kind": "hits", "graph": graph, **fields})


def test_two_simultaneous_iterations():
    answer = solve(norm="l1", order="simultaneous", iterations=2).answer
    assert answer["hubs"] == pytest.approx([0.1, 0.2, 0.4, 0.3, 0])
    assert answer["authorities"] == pytest.approx([0, 0.1, 0.3, 0.4, 0.2])


@pytest.mark.parametrize("iterations", [1, 3, None])
def test_hubs_first_is_authorities_first_with_the_links_reversed(iterations):
    ours = solve(order="hubs_first", iterations=iterations).answer
    mirror = solve([link[::-1] for link in LINKS], iterations=iterations).answer
    assert ours["hubs"] == pytest.approx(mirror["authorities"])
    assert ours["authorities"] == pytest.approx(mirror["hubs"])
    assert ours["iterations"] == mirror["iterations"]


def test_simultaneous_updates_do_not_stop_while_only_the_hubs_are_still():
    """Every node has one link out, so the first hubs equal the start."""
    answer = solve(["ab", "cb", "ba"], "abc", norm="max", order="simultaneous").answer
    assert answer["hubs"] == pytest.approx([1, 0, 1], abs=1e-9)


@pytest.mark.parametrize("order", ["hubs_first", "simultaneous"])
def test_the_working_is_true(order):
    trace, known = solve(order=order, iterations=3), {}
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, step)


def test_marking_names_the_other_order():
    question = set_question(solve(norm="l1", order="simultaneous", iterations=2).problem)
    assert "previous iteration" in question.exercise.text
    marked = mark(question.solution, {"hub sum(a)@1": "1/6"})["hub sum(a)@1"]
    assert marked.verdict == "wrong" and "authorities first" in " ".join(marked.notes)


@pytest.mark.parametrize("kind", ["hits_methods", "hits_rankings"])
def test_the_other_views_follow_the_order_and_the_count(kind):
    trace, known = solve(kind=kind, norm="l1", order="simultaneous", iterations=2), {}
    answer = trace.answer.get("iteration", trace.answer)
    assert answer["hubs"] == pytest.approx([0.1, 0.2, 0.4, 0.3, 0])
    assert answer["authorities"] == pytest.approx([0, 0.1, 0.3, 0.4, 0.2])
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, step)


def test_the_order_decides_the_ranking_when_groups_tie():
    """From authority scores of 1, the hub sums are 2, 1 and 1, so b, c and f all get the sum 2."""
    tied = {"links": ["ab", "ac", "df", "ef"], "nodes": "abcdef", "norm": "l1", "order": "hubs_first"}
    assert solve(kind="hits_rankings", **tied).answer["authorities"] == pytest.approx(
        [0, 1 / 3, 1 / 3, 0, 0, 1 / 3]
    )
    assert "authorities are updated first" in solve(kind="hits_methods", **tied).summary()
