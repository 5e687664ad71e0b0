"""Networks of McCulloch–Pitts units, and challenges."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.topics.mp_neuron import challenge as mp_challenge
from engine.topics.mp_neuron import network as mp_network
from engine.working import evaluate

EXAMPLES = mp_network.KIND.examples


def unit(name, threshold, excite="", inhibit=""):
    return {"name": name, "threshold": threshold, "excite": excite.split(), "inhibit": inhibit.split()}


def solve(inputs, *units, **fields):
    return engine.solve({"kind": "mp_network", "inputs": inputs.split(), "units": units, **fields})


def column(trace, name="y"):
    return "".join(map(str, trace.answer["truth"][name]))


@pytest.mark.parametrize(
    ("inputs", "units", "expected"),
    [
        ("a", [unit("y", 0, "", "a")], "10"),
        ("a b", [unit("y", 2, "a b")], "0001"),
        ("a b", [unit("y", 1, "a b")], "0111"),
        ("a b", [unit("y", 1, "a", "b")], "0010"),
        ("a b", [unit("y", 0, "", "a b")], "1000"),
        ("a b c", [unit("y", 2, "a c", "b")], "00000100"),
        ("a b c", [unit("y", 1, "g h"), unit("g", 1, "c", "a b"), unit("h", 1, "b", "a c")], "01100000"),
        ("a b", [unit("y", 2, "a a b")], "0011"),
        ("a b", [unit("y", 1.5, "a b")], "0001"),
    ],
)
def test_worked_gates(inputs, units, expected):
    assert column(solve(inputs, *units)) == expected


@pytest.mark.parametrize(
    ("example", "name", "expected"),
    [
        ("XOR", "y", "0110"),
        ("XOR", "h1", "0010"),
        ("XOR", "h2", "0100"),
        ("NOT", "y", "10"),
        ("AND", "y", "00000001"),
        ("OR", "y", "01111111"),
        ("NAND", "y", "1110"),
        ("NOR", "y", "1000"),
        ("Majority", "y", "00010111"),
        ("Half adder", "sum", "0110"),
        ("Half adder", "carry", "0001"),
        ("A failed XOR", "y", "0111"),
    ],
)
def test_presets_are_the_gates_they_name(example, name, expected):
    assert column(engine.solve(EXAMPLES[example]), name) == expected


def test_a_veto_silences_what_subtraction_would_let_fire():
    problem = EXAMPLES["One inhibitory input is enough"]
    assert engine.solve(problem).answer["values"] == {"y": 0}
    assert engine.solve(problem.replace(inhibition="subtractive")).answer["values"] == {"y": 1}


@st.composite
def networks(draw):
    names = [f"x{i}" for i in range(draw(st.integers(1, 3)))]
    inputs, units = " ".join(names), []
    for index in range(draw(st.integers(1, 4))):
        excite, inhibit = (" ".join(draw(st.lists(st.sampled_from(names), max_size=most))) for most in (4, 2))
        units.append(unit(f"h{index}", draw(st.integers(-1, 3)), excite, inhibit))
        names.append(f"h{index}")
    return inputs, draw(st.permutations(units))


@given(networks(), st.sampled_from(["absolute", "subtractive"]))
def test_any_network_matches_the_definition_and_its_working(network, inhibition):
    inputs, units = network
    by_name = {unit["name"]: unit for unit in units}

    def fires(name, row):
        if name in row:
            return row[name]
        z, v = (sum(fires(source, row) for source in by_name[name][role]) for role in ("excite", "inhibit"))
        return int(z - v * (1 if inhibition == "subtractive" else 99) >= by_name[name]["threshold"])

    rows = [
        dict(zip(inputs.split(), bits, strict=True)) for bits in product((0, 1), repeat=len(inputs.split()))
    ]
    trace = solve(inputs, *units, inhibition=inhibition, every_row=True)
    assert trace.answer["truth"] == {name: [fires(name, row) for row in rows] for name in by_name}
    for step in range(trace.steps):
        assert all(evaluate(line.expression) == line.value for line in trace.working(step).lines)


@pytest.mark.parametrize(
    ("units", "fields", "message"),
    [
        ([unit("g", 1, "h"), unit("h", 1, "a", "g")], {}, "units: g → h → g is a loop"),
        ([unit("g", 1, "g")], {}, "units: g → g is a loop"),
        ([unit("g", 1, "", "c")], {}, r"units\[0\].inhibit: “c” is not an input or a neuron"),
        ([unit("a", 1)], {}, "units: the name “a” is used twice"),
        ([], {}, "units: add a neuron"),
        ([unit("g", float("nan"))], {}, r"units\[0\].threshold"),
        ([unit("g", 1)], {"values": [1]}, "values: needs 2"),
        ([unit("g", 1)], {"values": [1, 2]}, r"values\[1\]: must be at most 1"),
        ([unit(f"g{i}", 1, "a " * 60) for i in range(7)], {}, "limit of 400 connections"),
    ],
)
def test_bad_wiring_is_refused_by_name(units, fields, message):
    with pytest.raises(engine.InputError, match=message):
        solve("a b", *units, **fields)


def test_each_listed_mistake_gives_its_wrong_value():
    z, _, y = solve("a b c", unit("y", 2, "a b", "c"), values=[1, 1, 1]).working(1).lines
    assert [evaluate(mistake) for mistake in z.mistakes.values()] == [3]
    assert (
        y.value,
        evaluate(y.mistakes["Wrong: the inhibitory input is ignored. Right: the output also depends on v."]),
    ) == (0, 1)


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_questions_are_hand_sized(difficulty):
    for seed in range(5):
        trace = engine.solve(mp_network.question(np.random.default_rng(seed), difficulty))
        assert 5 <= sum(len(trace.working(step).lines) for step in trace.exercise().steps) <= 30


SOLUTIONS = {
    "Correct this gate": [unit("y", 1, "x1", "x2")],
    "Neither input (NOR)": [unit("y", 0, "", "x1 x2")],
    "Two out of three": [unit("y", 2, "x1 x2 x3")],
    "Implication": [unit("h", 1, "x1", "x2"), unit("y", 0, "", "h")],
    "XOR with two neurons": [unit("h", 2, "x1 x2"), unit("y", 1, "x1 x2", "h")],
    "Exactly one": [unit("h", 2, "a b c"), unit("y", 1, "a b c", "h")],
    "Selector": [unit("h", 1, "a", "s"), unit("y", 2, "h h b s")],
    "Parity": [unit("h", 2, "a b c"), unit("g", 1, "a b c", "h"), unit("y", 3, "a b c g g")],
}


@pytest.mark.parametrize("name", mp_challenge.KIND.examples)
def test_each_challenge_starts_unsolved_and_can_be_done_in_par(name):
    problem = mp_challenge.KIND.examples[name]
    assert not engine.solve(problem).answer["solved"]
    assert engine.solve(problem.replace(units=SOLUTIONS[name])).answer["solved"]
    assert len(SOLUTIONS[name]) == problem.par


def test_a_challenge_stops_at_the_first_row_that_fails():
    problem = mp_challenge.KIND.examples["XOR with two neurons"].replace(units=[unit("y", 2, "x1 x2")])
    trace = engine.solve(problem)
    assert dict(trace.answer) == {"solved": False, "first_wrong_row": 1, "right_rows": 1}
    last = trace.working(trace.steps - 1)
    assert last.title == "Row (0, 1)."
    assert last.sentence.endswith("this row is wrong.")
    with pytest.raises(engine.InputError, match="must include “y”"):
        problem.replace(units=[])
    with pytest.raises(engine.InputError, match="goal: uses “x3”"):
        problem.replace(goal="x1 or x3")
