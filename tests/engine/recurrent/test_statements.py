"""What the sequence pages say, and what their questions ask."""

import math

import numpy as np
import pytest

import engine
from engine.practice.questions import random_question


def lines(trace, step):
    return {line.name: line for line in trace.working(step).lines}


def test_the_summary_gives_the_length_before_and_after_clipping():
    problem = {"kind": "gradient_through_time", "weights": [[2]], "steps": 4}
    assert "gradient is 16 before clipping, and 5 after it" in engine.solve(problem | {"clip": 5}).summary()
    assert "gradient is 16, which clipping does not change" in engine.solve(problem | {"clip": 20}).summary()


def test_alpha_is_the_share_kept_and_the_leak_rate_has_another_symbol():
    cell = engine.solve(
        {"kind": "rnn_cell", "cell": "leaky", "inputs": [1], "rows": [[0, 1, 0]], "alpha": 0.75}
    )
    reservoir = engine.solve(
        {"kind": "echo_by_hand", "series": [1, 0], "weights": [[0]], "input_weights": [1], "leak": 0.25}
    )
    assert cell.answer["h"][0][0] == pytest.approx(math.tanh(1) / 4)
    assert reservoir.answer["states"][0][0] == pytest.approx(math.tanh(1) / 4)
    assert "α = 0.75" in cell.exercise().text
    assert "ℓ = 0.25" in reservoir.exercise().text and "α" not in reservoir.exercise().text


def test_a_prime_never_marks_an_updated_weight_beside_a_derivative():
    trace = engine.solve({"kind": "bptt", "inputs": [1, 1], "targets": [0, 1]})
    assert lines(trace, trace.steps - 1)["w_h@new"].tex == r"W_h^{\text{new}}"


def test_an_lstm_starts_from_the_given_state():
    """With h₀ = 0.5, f = σ(ln 3) = ¾, i = o = ½ and a = 0, so c₁ = ¾ × 2."""
    gates = {gate: {"weights": [[2 * math.log(3) * (gate == "f"), 0]]} for gate in "fiao"}
    trace = engine.solve({"kind": "lstm", "inputs": [[1]], "gates": gates, "h0": 0.5, "c0": 2})
    assert trace.answer["c"] == [[pytest.approx(1.5)]]
    assert trace.answer["h"] == [[pytest.approx(math.tanh(1.5) / 2)]]
    assert "h₀ = 0.5" in trace.exercise().text and "c₀ = 2" in trace.exercise().text


@pytest.mark.parametrize("seed", range(10))
def test_the_forget_gate_matters_in_an_easy_question(seed):
    problem = random_question("lstm", 1, seed).problem
    shut = problem.replace(forced=[{"gate": "f", "time": 1, "value": 0}])
    assert abs(engine.solve(problem).answer["c"][0][0] - engine.solve(shut).answer["c"][0][0]) > 0.03


@pytest.mark.parametrize("difficulty", [1, 3])
def test_clipping_matters_in_a_question_that_asks_for_it(difficulty):
    for seed in range(10):
        problem = random_question("gradient_through_time", difficulty, seed).problem
        last = np.linalg.matrix_power(problem.slope * np.array(problem.weights).T, 3).sum(axis=1)
        assert np.linalg.norm(last) > problem.clip


@pytest.mark.parametrize("kind", ["elman_jordan", "rnn_cell", "bptt", "lstm", "echo_by_hand"])
def test_harder_questions_are_longer(kind):
    easy, medium, hard = (
        sum(np.size(part.line.value) for part in random_question(kind, level, 0).solution.parts)
        for level in (1, 2, 3)
    )
    assert easy < medium < hard
