"""The cell with typed weights, against published figures and a scalar reference."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import engine
from engine.topics.lstm.algorithm import lstm_step
from engine.topics.lstm.cell import KIND
from pages.lstm import VIEWS
from tests.test_every_kind import assert_true_working
from ui.rendering import render

GOMEZ = {
    "kind": "lstm",
    "inputs": [[1, 2], [0.5, 3]],
    "gates": {
        "a": {"weights": [[0.15, 0.45, 0.25]], "biases": [0.2]},
        "i": {"weights": [[0.8, 0.95, 0.8]], "biases": [0.65]},
        "f": {"weights": [[0.1, 0.7, 0.45]], "biases": [0.15]},
        "o": {"weights": [[0.25, 0.6, 0.4]], "biases": [0.1]},
    },
}


def example(name):
    return {wire: np.squeeze(values) for wire, values in engine.solve(KIND.examples[name]).answer.items()}


def random_problem(seed, units, width, times, scale=1.0):
    random = np.random.default_rng(seed)

    def draw(*shape):
        return (scale * random.uniform(-1, 1, shape)).tolist()

    gates = {gate: {"weights": draw(units, units + width), "biases": draw(units)} for gate in "fiao"}
    return {"kind": "lstm", "inputs": draw(times, width), "gates": gates}


def reference(problem, held):
    gates, units = problem["gates"], range(len(problem["gates"]["f"]["biases"]))
    h, c, outputs = [0.0 for _ in units], [0.0 for _ in units], []
    for time, x in enumerate(problem["inputs"], start=1):
        both = h + x
        for unit in units:
            v = {}
            for name, gate in gates.items():
                z = gate["biases"][unit] + sum(
                    w * u for w, u in zip(gate["weights"][unit], both, strict=True)
                )
                v[name] = held.get((name, time), math.tanh(z) if name == "a" else 1 / (1 + math.exp(-z)))
            c[unit] = v["f"] * c[unit] + v["i"] * v["a"]
            h[unit] = v["o"] * math.tanh(c[unit])
        outputs.append([*h, *c])
    return outputs


def test_gomez():
    answer = engine.solve(GOMEZ).answer
    assert_allclose(answer["c"], [[0.78572], [1.5176]], atol=5e-5)
    assert_allclose(answer["h"], [[0.53631], [0.77197]], atol=5e-5)
    assert_allclose([answer[gate][1][0] for gate in "aifo"], [0.84980, 0.98118, 0.87030, 0.84993], atol=1e-5)
    assert_allclose(example("Gomez’s example")["h"], [0.5363, 0.7720], atol=5e-5)


@pytest.mark.slow
@settings(max_examples=30)
@given(
    st.integers(0, 999),
    st.integers(1, 4),
    st.integers(1, 4),
    st.dictionaries(st.tuples(st.sampled_from("fiao"), st.integers(1, 4)), st.integers(0, 1)),
)
def test_any_cell_with_any_forces_matches_the_reference_and_its_working_is_true(seed, units, width, held):
    problem = random_problem(seed, units, width, 4)
    forced = [{"gate": gate, "time": time, "value": value} for (gate, time), value in held.items()]
    trace, known = engine.solve(problem | {"forced": forced, "unit": units}), {}
    assert_allclose(np.c_[trace.answer["h"], trace.answer["c"]], reference(problem, held), atol=1e-12)
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, f"step {step}")


def test_one_step_worked_on_paper():
    W = {gate: np.zeros((1, 2)) for gate in "fiao"} | {"f": np.array([[2 * math.log(3), 0]])}
    b = {"f": np.zeros(1), "i": np.array([-math.log(3)]), "a": np.array([math.log(2)]), "o": np.zeros(1)}
    values = lstm_step(W, b, np.array([7.0]), np.array([0.5]), np.array([2.0]), {})
    expected = [0.75, 0.25, 0.6, 1.65, 0.5, 0.5 * math.tanh(1.65)]
    assert_allclose([values[name][0] for name in "fiacoh"], expected)


def test_weights_may_be_typed_with_x_first():
    gates = {
        n: g | {"weights": [[*g["weights"][0][1:], g["weights"][0][0]]]} for n, g in GOMEZ["gates"].items()
    }
    answer = engine.solve(GOMEZ | {"gates": gates, "stacking": "x_first"}).answer
    assert_allclose(answer["h"], [[0.53631], [0.77197]], atol=5e-5)


def test_the_presets_do_what_they_say():
    latch, stored = example("Write, keep and read"), np.repeat(np.tanh([0.9, -0.7]), 4)
    assert_allclose(latch["c"], stored, atol=0.04)
    assert_allclose(latch["h"], np.tanh(stored) * [1, 0, 0, 1, 0, 0, 1, 1], atol=0.04)
    assert abs(example("Forget gate forced to 0")["h"][3]) < 0.01
    counter = example("A counter")
    assert_allclose(counter["c"], [1, 1, 2, 3, 3, 3, 4, 5], atol=0.02)
    assert counter["h"].max() < 1
    assert_allclose(example("A reset")["c"], [1, 2, 2, 3, 0, 1, 1, 2], atol=0.02)
    assert_allclose(example("A memory that decays")["c"], 0.5 ** np.arange(8), rtol=0.002)
    two = example("Two units, fast and slow")["c"]
    assert_allclose(two[1:5] / two[:4], [[0.5, 0.95]] * 4, atol=0.005)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": []}, "inputs: needs at least 1"),
        ({"inputs": [[]]}, r"inputs\[0\]: needs 1 to 16"),
        ({"inputs": [[1, 2], [1]]}, r"inputs\[1\]: needs 2"),
        ({"inputs": [[1]]}, r"gates.f.weights\[0\]: needs 2 \(1 for h and 1 for x\)"),
        ({"inputs": [[1, 2]] * 201}, "limit of 200"),
        ({"inputs": [[1, math.nan]]}, "not NaN"),
        (
            {"gates": GOMEZ["gates"] | {"o": {"weights": [[0, 0, 0]], "biases": []}}},
            "gates.o.biases: needs 1",
        ),
        ({"unit": 2}, "unit: is 2, but the cell has 1 unit"),
        ({"forced": [{"gate": "f", "time": 3, "value": 0}]}, "sequence ends at 2"),
        ({"forced": [{"gate": "f", "time": 1, "value": value} for value in (0, 1)]}, "both 0 and 1"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(GOMEZ | changes)


@pytest.mark.parametrize("sizes", [(1, 1, 1, 0), (2, 3, 3, 1e15), (16, 16, 200, 1)])
def test_extreme_cells_draw(sizes):
    problem = KIND.model(**random_problem(0, *sizes))
    assert np.isfinite(engine.solve(problem).answer["h"]).all()
    assert all(render(view, problem, None, 4).payload for view in VIEWS if view.kind == "lstm")


def test_an_exam_question_that_starts_from_vectors():
    weights = {
        "f": [[0.4, 0.8, 0.7], [0.0, 0.8, 0.9]],
        "i": [[0.9, -0.8, -0.1], [0.2, -0.4, -0.2]],
        "a": [[0.2, 0.6, 0.2], [-0.6, 0.3, 0.7]],
        "o": [[-0.5, 0.1, -0.3], [0.8, -0.8, 0.0]],
    }
    problem = {"kind": "lstm", "inputs": [[3], [3]], "h0": [0.8, -0.1], "c0": [-1.5, 1.2]}
    trace = engine.solve(problem | {"gates": {gate: {"weights": rows} for gate, rows in weights.items()}})
    assert_allclose(trace.answer["h"], [[-0.1611113477, 0.6073137828], [-0.1950345192, 0.3290826605]])
    assert_allclose(trace.answer["c"], [[-0.9920097654, 1.4878325292], [-0.711370934, 1.7179391616]])
    known = {}
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, f"step {step}")
    assert "h₀ = (0.8, −0.1) and the cell state c₀ = (−1.5, 1.2)" in trace.exercise().text
    with pytest.raises(engine.InputError, match=r"c0: needs 2 \(one for each unit\), but has 3"):
        trace.problem.replace(c0=[1, 2, 3])


def test_a_memory_to_start_with_halves_in_one_unit_and_lasts_in_the_other():
    c = example("An initial cell state")["c"]
    assert_allclose(c, [[1, -1], [0.5, -1], [0.25, -1], [0.125, -1]], atol=0.035)
