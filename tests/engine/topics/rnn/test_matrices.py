"""Vectors, matrices and starting states in the recurrent networks that are worked by hand."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import engine
from engine.topics.rnn.elman_jordan import KIND
from pages.rnn import VIEWS
from tests.test_every_kind import assert_true_working
from ui.rendering import render

EXAM = {
    "kind": "elman_jordan",
    "inputs": [[1, 1], [2, 3], [2, 0]],
    "w_i": [[1, 2], [2, 0]],
    "w_h": [[2, 2], [2, -2]],
    "w_o": [[0, 1]],
    "b": [1, 2],
    "b_o": [0],
    "h0": [2, 2],
    "hidden": "relu",
    "output": "linear",
}


def assert_true(trace):
    known = {}
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, f"step {step}")


def test_an_exam_question_on_elman():
    trace = engine.solve(EXAM)
    assert dict(trace.answer) == {"elman": {"h": [[12, 4], [41, 22], [129, 44]], "y": [[4], [22], [44]]}}
    assert "The Jordan network needs a Wₕ of another size" in trace.summary()
    assert "starts at (2, 2)" in trace.exercise().text
    assert [given.rows for given in trace.exercise().givens] == [
        [["a₁", 1, 2, 1], ["a₂", 2, 0, 2]],
        [["a₁", 2, 2], ["a₂", 2, -2]],
        [["y", 0, 1, 0]],
        [[1, 1, 1], [2, 2, 3], [3, 2, 0]],
    ]


def test_jordan_feeds_one_output_back_to_two_units():
    """z = Wᵢx + (2, −1)y + (1, 2), where Wᵢx is (3, 2), (8, 4) and (2, 4)."""
    answer = engine.solve(EXAM | {"w_h": [[2], [-1]], "h0": [2]}).answer
    assert dict(answer) == {"jordan": {"h": [[8, 2], [13, 4], [11, 2]], "y": [[2], [4], [2]]}}


def test_a_transposed_matrix_is_named_and_carried():
    problem = engine.solve(EXAM | {"w_h": [[1, 2], [0, 1]]}).problem
    marked = engine.mark(problem, {"Elman z_h@1": "6 10", "Elman h@1": "6 10"})
    assert "Wₕ is transposed" in marked["Elman z_h@1"].notes[0] and marked["Elman h@1"].verdict == "carried"


def test_the_answer_has_the_form_of_the_problem():
    single = {"kind": "elman_jordan", "inputs": [1, 2], "w_h": 0.5, "w_o": 1, "h0": 4}
    single |= {"hidden": "linear", "output": "linear"}
    assert [net["y"] for net in engine.solve(single).answer.values()] == [[3, 3.5]] * 2
    assert engine.solve(single | {"inputs": [[1], [2]]}).answer["elman"]["y"] == [[3], [3.5]]


@pytest.mark.parametrize("sizes", [(1, 1, 1), (2, 1, 1), (1, 1, 3), (1, 2, 1), (3, 2, 2), (4, 4, 4)])
@pytest.mark.parametrize("network", ["both", "jordan"])
def test_every_size_is_drawn_and_true(sizes, network):
    (width, units, outputs), draw = sizes, np.random.default_rng(0).normal
    fed = outputs if network == "jordan" else units
    shapes = {"inputs": (3, width), "w_i": (units, width), "w_h": (units, fed), "w_o": (outputs, units)}
    fields = {name: draw(size=shape) for name, shape in (shapes | {"h0": fed, "b": units}).items()}
    trace = engine.solve({"kind": "elman_jordan", "network": network, "output": "softmax", **fields})
    assert_true(trace)
    assert render(VIEWS[0], trace.problem, None, 4).payload and trace.exercise()
    assert len(trace.table(range(trace.steps))) == 3
    for answer in trace.answer.values():
        assert_allclose(np.sum(answer["y"], axis=1), 1)
        assert_allclose(
            answer["h"][0],
            np.tanh(fields["w_i"] @ fields["inputs"][0] + fields["w_h"] @ fields["h0"] + fields["b"]),
        )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": [[1, 1], 2]}, r"inputs\[1\]: needs 2"),
        ({"inputs": [[1] * 5]}, r"inputs\[0\]: has more than the limit of 4"),
        ({"w_i": [[1, 2], [2]]}, r"w_i\[1\]: needs 2 \(one for each input"),
        ({"w_i": [[1, 2], [2, 101]]}, r"w_i\[1\]\[1\]: must be at most 100"),
        ({"w_i": [1, 2]}, r"w_i\[0\]: must be a list"),
        ({"w_h": 0.5}, r"w_h: needs 2 \(a row for each hidden unit"),
        (
            {"network": "jordan"},
            "w_h: needs 2 columns for an Elman network and 1 for a Jordan network, but has 2",
        ),
        ({"w_o": [[1]]}, r"w_o\[0\]: needs 2"),
        ({"b": [1]}, "b: needs 2"),
        ({"b_o": [1, 2]}, "b_o: needs 1"),
        ({"h0": [1, 2, 3]}, "h0: needs 2"),
        ({"h0": math.nan}, "h0: must be a number"),
        ({"h0": [1, math.inf]}, r"h0\[1\]: must be"),
    ],
)
def test_a_size_that_does_not_fit_is_named(changes, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(EXAM | changes)


def test_the_example_with_matrices():
    answer = engine.solve(KIND.examples["Vectors and matrices"]).answer["elman"]
    assert answer == {"h": [[7, 5], [3, 7], [4, 3]], "y": [[6], [5], [3.5]]}


def test_the_first_copy_of_the_feedback_weight_multiplies_the_starting_state():
    """a₁ = 1 + 0.5 × 4 = 3 = ŷ, so δ = 2 × (3 − 1)."""
    problem = {"kind": "bptt", "inputs": [1], "targets": [1], "w_h": 0.5, "w_o": 1, "h0": 4}
    trace = engine.solve(problem | {"hidden": "linear", "output": "linear"})
    assert trace.answer["gradients"]["w_h"] == 16 and "a₀ = 4" in trace.exercise().text
    assert render(VIEWS[3], trace.problem, None, 4).payload
    assert_true(trace)


def test_a_cell_starts_from_a_number_for_each_unit():
    problem = {"kind": "rnn_cell", "cell": "leaky", "inputs": [0], "rows": [[0] * 4] * 2, "alpha": 0.5}
    trace = engine.solve(problem | {"h0": [4, -2]})
    assert trace.answer["h"] == [[2, -1]] and "h₀ = (4, −2)" in trace.exercise().text
    assert_true(trace)
    with pytest.raises(engine.InputError, match="h0: needs 2"):
        engine.solve(problem | {"h0": [4]})
