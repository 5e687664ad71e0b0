"""Storing and recall, against published examples and the definitions worked in fractions."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.kinds import find_kind, validate
from engine.topics.hopfield.states import state_graph
from engine.typeset import typeset
from engine.working import leaves
from tests.engine.reworking import rework
from tests.test_every_kind import assert_true_working


def solve(**fields):
    return engine.solve({"kind": "hopfield", **fields})


def example(name, kind="hopfield", **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


@st.composite
def problems(draw, max_neurons=12):
    n = draw(st.integers(2, max_neurons))
    state = st.lists(st.sampled_from([1, -1]), min_size=n, max_size=n)
    return {
        "patterns": draw(st.lists(state, min_size=1, max_size=7)),
        "start": draw(state),
        "order": draw(st.permutations(range(n))),
        "update": draw(st.sampled_from(["asynchronous", "synchronous"])),
        "scaling": draw(st.sampled_from(["mean", "sum", "neurons"])),
        "states": draw(st.sampled_from(["bipolar", "binary"])),
        "at_zero": draw(st.sampled_from(["fires", "silent", "keeps"])),
    }


def by_definition(patterns, start, order, update, scaling, states, at_zero):
    """W, and the state and energy at each step."""
    n, off = len(start), 0 if states == "binary" else -1
    c = {"mean": len(patterns), "sum": 1, "neurons": n}[scaling]
    w = [[Fraction(sum(x[i] * x[j] for x in patterns) * (i != j), c) for j in range(n)] for i in range(n)]

    def updated(s, i):
        h = sum(w[i][j] * s[j] for j in range(n))
        return 1 if h > 0 else off if h < 0 else {"fires": 1, "silent": off, "keeps": s[i]}[at_zero]

    history = [[max(value, off) for value in start]]
    rounds = []
    while history[-1] not in rounds:
        rounds.append(history[-1])
        for turn in [range(n)] if update == "synchronous" else [[i] for i in order]:
            history.append([updated(history[-1], i) if i in turn else history[-1][i] for i in range(n)])
    return w, history, [-sum(w[i][j] * s[i] * s[j] for i, j in combinations(range(n), 2)) for s in history]


@pytest.mark.slow
@given(problems())
def test_recall_follows_the_definitions(fields):
    w, history, energies = by_definition(**fields)
    trace, known = solve(**fields), {}
    assert [trace.state(step).tolist() for step in range(trace.steps)] == history
    assert trace.answer["final"] == history[-1]
    assert trace.answer["energies"] == list(map(float, energies))
    assert trace.answer["weights"].tolist() == [list(map(float, row)) for row in w]
    signs = [value or -1 for value in history[-1]]
    expected = (
        "cycle" if history[-1] != history[-2]
        else "stored" if signs in fields["patterns"]
        else "inverted" if [-value for value in signs] in fields["patterns"]
        else "spurious"
    )  # fmt: skip
    assert trace.answer["verdict"] == expected
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, step)
        assert_true_working(trace.pick("neuron:1", step), {}, step)


@pytest.mark.slow
@given(problems(max_neurons=8))
def test_storing_follows_the_definitions(fields):
    stable = []
    for state in [*fields["patterns"], fields["start"]]:
        w, history, _ = by_definition(**fields | {"start": state, "update": "synchronous"})
        stable.append(history[0] == history[1])
    assert solve(**fields).answer["stable"] == stable[:-1]
    del fields["update"]
    trace, known = engine.solve({"kind": "hopfield_weights", **fields}), {}
    assert [*trace.answer["stable"], trace.answer["start_stable"]] == stable
    assert trace.matrix(trace.steps - 1).tolist() == w
    for working in [*map(trace.working, range(trace.steps)), trace.pick("weight:1:0", 0)]:
        assert_true_working(working, known, working.title)


@pytest.mark.slow
@given(problems(max_neurons=4))
def test_the_state_graph_agrees_with_recall_from_each_state(fields):
    graph = state_graph(solve(**fields).problem)
    assert len(graph) == 2 ** len(fields["start"])
    for state, node in graph.items():
        _, history, energies = by_definition(**fields | {"start": state})
        assert node.energy == energies[0] and list(node.end) in history[-2:]
        visited = [tuple(s) for s in history if tuple(s) != state]
        assert visited[0] in node.moves if visited else not node.moves
        if fields["update"] == "asynchronous":
            assert all(graph[move].energy <= node.energy for move in node.moves)


def test_a_large_network_ends_in_a_fixed_point():
    rng = np.random.default_rng(0)
    x, start = rng.choice([-1, 1], (4, 1024)), rng.choice([-1, 1], 1024)
    trace = solve(patterns=x.tolist(), start=start.tolist())
    w, final = (x.T @ x - 4 * np.eye(1024)) / 4, np.array(trace.answer["final"])
    assert (np.where(w @ final >= 0, 1, -1) == final).all()
    assert trace.answer["energies"][-1] == -final @ w @ final / 2


def test_published_five_neuron_example():
    """web.cs.ucla.edu/~rosen/161/notes/hopfield2.html"""
    name = "Order matters, with 0/1 states"
    trace = example(name)
    w = [[0, -2, 0, 0, 0], [-2, 0, 0, 0, 0], [0, 0, 0, -2, 2], [0, 0, -2, 0, -2], [0, 0, 2, -2, 0]]
    assert trace.answer["weights"].tolist() == w
    assert [trace.working(step).lines[0].value for step in range(1, 8)] == [-2, -4, 2, 2, 0, -2, -4]
    assert trace.answer["final"] == [1, 0, 1, 0, 1]
    assert example(name, order=[2, 0, 4, 1, 3]).answer["final"] == [0, 1, 1, 0, 1]
    assert example(name, at_zero="silent").answer["final"] == [0, 0, 1, 0, 1]


def test_two_neurons_cycle_only_when_updated_together():
    trace = example("Two-cycle")
    assert trace.answer["weights"].tolist() == [[0, -1], [-1, 0]]
    assert trace.states.tolist() == [[-1, -1], [1, 1], [-1, -1]]
    assert (trace.answer["verdict"], trace.answer["energies"]) == ("cycle", [1, 1, 1])
    assert example("Two-cycle", update="asynchronous").answer["verdict"] == "stored"


def test_ties_between_thirds_are_exact():
    trace = example("Net inputs of 0")
    assert trace.working(0).lines[0].value.tolist() == [0, Fraction(4, 3), 0, 0, 0]
    assert trace.state(1).tolist() == [1, 1, 1, 1, 1]


def test_a_synchronous_update_can_raise_the_energy():
    trace = example("Energy rises")
    assert trace.state(1).tolist() == [-1, 1, 1, -1]
    assert trace.answer["energies"][:2] == [0, 2]
    assert "rises by 2" in trace.working(1).sentence


def test_the_other_examples_show_what_they_claim():
    trace = example("Three patterns")
    assert trace.answer["verdict"] == "stored" and (trace.state(0) != trace.answer["final"]).sum() == 2
    assert (np.diff(trace.answer["energies"]) < 0).sum() == 2
    assert example("Inverted memory").answer["verdict"] == "inverted"
    names = ("Three patterns", "One pattern", "Stored but not stable", "All weights cancel")
    three, one, outvoted, cancelled = (example(name, "hopfield_weights").answer for name in names)
    assert 1 / 3 in three["weights"]
    assert one["stable"] == [True] and one["start_stable"]
    assert outvoted["stable"] == [False, False, True]
    assert not cancelled["weights"].any() and not any(cancelled["stable"])


def test_a_wrong_state_is_carried_into_later_fields():
    trace = example("Three patterns")
    lines = [line for step in trace.exercise().steps for line in trace.working(step).lines]
    assert rework(lines, {})["h4@4"] == Fraction(-4, 3)
    assert rework(lines, {"s3@3": -1})["h4@4"] == -2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"patterns": []}, "patterns: needs at least 1"),
        ({"patterns": [[1]]}, r"patterns\[0\]: needs at least 2 neurons"),
        ({"patterns": [[1, 1], [1]]}, r"patterns\[1\]: needs 2"),
        ({"patterns": [[1, 0]]}, r"patterns\[0\]\[1\]: must be 1 or −1"),
        ({"patterns": [[1, 0.5]]}, r"patterns\[0\]\[1\]"),
        ({"patterns": [[1] * 1025]}, "limit of 1,024"),
        ({"start": [1, 10**30]}, r"start\[1\]"),
        ({"start": [1, float("nan")]}, "NaN"),
        ({"start": [1, 1, 1]}, "start: needs 2"),
        ({"order": [1, 2]}, "order: must name each neuron from 0 to 1 once"),
        ({"order": []}, "order"),
        ({"kind": "hopfield_weights", "patterns": [[1] * 9]}, "at most 8 patterns of 8 neurons"),
        ({"kind": "hopfield_pictures", "columns": 3}, "columns: must divide"),
    ],
)
def test_bad_input_is_named(fields, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(validate({"kind": "hopfield", "patterns": [[1, -1]], **fields}))


def test_the_outer_product_is_a_column_times_a_row():
    line = example("One pattern", "hopfield_weights").working(0).lines[0]
    column, row, _ = leaves(line.expression)
    assert (column.tex, column.value.shape) == (r"\mathbf{x}", (4,))
    assert (row.tex, row.value.shape) == (r"\mathbf{x}^{\top}", (1, 4))


@pytest.mark.parametrize("seed", range(8))
def test_the_energy_falls_in_a_hard_question(seed):
    energies = engine.solve(find_kind("hopfield").question(np.random.default_rng(seed), 3)).answer["energies"]
    assert energies[-1] < energies[0]


def test_the_fields_are_written_as_w_times_s_and_every_line_shows_its_numbers():
    lines = example("Energy rises").working(1).lines
    assert [(leaf.name, leaf.value.shape) for leaf in leaves(lines[1].expression)] == [
        ("W", (4, 4)),
        ("s@1", (4,)),
    ]
    assert all(all(typeset(line).parts) for line in lines)


@pytest.mark.parametrize("update", ["asynchronous", "synchronous"])
@pytest.mark.parametrize("states", ["bipolar", "binary"])
def test_the_working_of_a_large_network_is_true(update, states):
    start, *patterns = np.random.default_rng(5).choice([-1, 1], (201, 256)).tolist()
    trace = solve(patterns=patterns, start=start, update=update, states=states)
    for step in [0, *trace.changes[:10].tolist(), trace.steps - 1]:
        assert_true_working(trace.working(step), {}, step)


def test_a_short_question_is_asked_pair_by_pair():
    trace = engine.solve(
        {"kind": "hopfield_weights", "patterns": [[1, 1, -1], [-1, 1, -1]], "short_question": True}
    )
    lines = [line for step in trace.exercise().steps for line in trace.working(step).lines]
    key = {"w12": 0, "w13": 0, "w23": -1, "h1@1": 0, "h2@1": 1, "h3@1": -1}
    assert {line.name: line.value for line in lines} == key
    assert rework(lines, {"w23": -2})["h2@1"] == 2
