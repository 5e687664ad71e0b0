"""Entering vectors and matrices on the page, and what the other views make of them."""

import pytest
from numpy.testing import assert_allclose

import engine
from tests.ui.visit import Visit


def elman(inputs, units, outputs="1"):
    visit = Visit("rnn").press("Start my own").type("Inputs", inputs).choose("Network", "Elman")
    return visit.choose("Hidden units", units).choose("Outputs", outputs)


def fill(visit, grids):
    for label, text in grids.items():
        assert not visit.type(label, text, "0,0").messages


def test_the_first_letter_of_hello():
    """A lecture's example of next-letter prediction. Its one feedback weight is that number times I."""
    visit = elman("(1, 0, 0, 0) (0, 1, 0, 0)", "3", "4").choose("Output activation", "None")
    grids = {
        "Input weights": "0.287027 0.84606 0.572392 0.486813\n0.902874 0.871522 0.691079 0.18998\n"
        "0.537524 0.09224 0.558159 0.491528",
        "Hidden weights": "0.427043 0 0\n0 0.427043 0\n0 0 0.427043",
        "Hidden biases": "0.567001 0.567001 0.567001",
        "Output weights": "0.37168 0.974829 0.830035\n0.39141 0.282586 0.659836\n"
        "0.64985 0.098216 0.334287\n0.91266 0.325816 0.144630",
    }
    fill(visit, grids)
    answer = engine.solve(visit.problem).answer["elman"]
    assert_allclose(answer["h"][0], [0.693168, 0.899554, 0.802118], atol=1e-6)
    assert visit.choose("Output activation", "Softmax").choose("Outputs", "1").problem["output"] == "sigmoid"


def test_a_published_network_that_is_written_as_x_times_w():
    """Its matrices are entered transposed."""
    visit = elman("1 2", "2").choose("Output activation", "None").type("Output bias", "0.1")
    grids = {"Input weights": "0.5 0.6", "Hidden weights": "0.1 0.3\n0.2 0.4", "Output weights": "1 2"}
    fill(visit, grids | {"Hidden biases": "0.1 -0.1"})
    assert_allclose(engine.solve(visit.problem).answer["elman"]["y"], [[1.56128388], [2.72707101]])


def test_jordans_matrix_has_a_column_for_each_output_and_elmans_comes_back():
    visit = elman("1 2", "2")
    fill(visit, {"Hidden weights": "1 2\n3 4", "Initial a₀": "5 6"})
    before = visit.problem
    jordan = visit.choose("Network", "Jordan").type("Inputs", "1 2").problem
    assert (jordan["w_h"], jordan["h0"]) == ([[1], [3]], 5)
    assert visit.choose("Network", "Elman").problem == before


def test_back_at_one_unit_the_problem_is_in_single_numbers_again():
    visit = Visit("rnn")
    before = visit.problem
    visit.choose("Hidden units", "3").choose("Size of each input", "2").type("Inputs", "7", "0,1")
    assert visit.choose("Hidden units", "1").choose("Size of each input", "1").problem == before


def test_inputs_typed_in_another_view_do_not_wipe_the_matrices():
    visit = elman("(1, 2) (3, 4)", "2")
    fill(visit, {"Input weights": "1 2\n3 4", "Hidden weights": "5 6\n7 8"})
    problem = visit.view("cells").type("Inputs", "1 2 3").view("unrolled").problem
    assert (problem["inputs"], problem["w_i"], problem["w_h"]) == ([1, 2, 3], [[1], [3]], [[5, 6], [7, 8]])


def test_a_starting_state_follows_to_the_backward_pass():
    assert Visit("rnn").type("Initial a₀", "0.5").view("bptt").problem["h0"] == 0.5


@pytest.mark.parametrize(
    ("inputs", "view"), [("1 2", "bptt"), *(("(1, 2) (3, 4)", v) for v in ("bptt", "cells", "shapes"))]
)
def test_a_view_of_single_numbers_says_that_it_cannot_follow(inputs, view):
    visit = elman(inputs, "2")
    entered, warning = visit.problem, visit.view(view).header["warning"]["text"]
    assert "must be a single number here, not a vector or a matrix" in warning
    assert visit.view("unrolled").problem == entered


@pytest.mark.parametrize(
    ("text", "cause"), [("(1, 2) (3)", "needs 2"), ("(1 2 3 4 5) (1 2 3 4 5)", "limit of 4")]
)
def test_vectors_that_do_not_fit_are_refused_beside_the_box(text, cause):
    (message,) = Visit("rnn").type("Inputs", text).messages
    assert message.startswith("Inputs") and cause in message


def test_the_slider_sets_the_first_entry_of_a_matrix():
    problem = {
        "kind": "elman_jordan",
        "inputs": [1],
        "w_i": [[1], [2]],
        "w_h": [[1, 2], [3, 4]],
        "w_o": [[1, 1]],
    }
    assert Visit("rnn", problem).use("First entry", value=-0.5).problem["w_h"] == [[-0.5, 2], [3, 4]]
