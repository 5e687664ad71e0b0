"""Exercises that are entered through the page's controls. The published ones name their source."""

import pytest

import engine
from tests.ui.visit import Visit


def own(rows, view="rule"):
    return Visit("perceptron", view=view).press("Start my own").type("Points", rows, "0,0")


def final(visit):
    assert not visit.messages
    answer = engine.solve(visit.problem).answer
    return [*answer["final_weights"], answer["final_bias"]]


def test_one_step_with_a_fixed_threshold():
    # https://cogs.sitehost.iu.edu/q350/nnlearning.html, iteration 1
    visit = own("1 -1 1").choose("Change of the weights", "ηyx").choose("Bias or threshold", "threshold")
    visit.choose("Training the bias", "bias is frozen").choose("At the threshold", "z = 0 does not")
    visit.type("Starting weights", "-0.1 0.4 0.4", "0,0").type("Learning rate", "0.2").type(
        "Epoch limit", "1"
    )
    assert final(visit) == [0.1, 0.2, -0.4]


def test_hebbs_rule_on_and():
    # https://www.geeksforgeeks.org/hebbian-learning-rule-with-implementation-of-and-gate/
    visit = own("-1 -1 -1\n-1 1 -1\n1 -1 -1\n1 1 1").choose("Change of the weights", "Hebb")
    trace = engine.solve(visit.problem)
    assert [trace.row(step).new for step in range(4)] == [[1, 1, -1], [2, 0, -2], [1, 1, -3], [2, 2, -2]]


def test_or_with_a_fixed_threshold():
    # https://vtupulse.com/machine-learning/or-gate-perceptron-training-rule-machine-learning/
    visit = (
        own("0 0 0\n0 1 1\n1 0 1\n1 1 1")
        .choose("Bias or threshold", "threshold")
        .choose("Training the bias", "bias is frozen")
    )
    visit.choose("At the threshold", "z = 0 does not").type("Learning rate", "0.5")
    assert final(visit.type("Starting weights", "0.6 0.6 1", "0,0")) == [1.1, 1.1, -1]


def test_an_epoch_of_adaline_on_or():
    # The sums are −0.9, 0.08, −0.104 and 1.5248, so the changes ηe are −0.02, 0.184, 0.2208 and −0.10496.
    visit = own("-1 -1 -1\n-1 1 1\n1 -1 1\n1 1 1", "adaline").type("Starting weights", "0.5 0.5 0.1", "0,0")
    answer = engine.solve(visit.type("Learning rate", "0.2").type("Epochs", "1").problem).answer
    assert [*answer["weights"], answer["bias"]] == pytest.approx([0.45184, 0.37824, 0.37984])


def test_xor_from_three_threshold_units():
    # Michael Marsalli, "McCulloch-Pitts Neurons", page 10. Every threshold is 0.5.
    visit = Visit("perceptron", view="xor").type("Hidden neurons", "1 -1 -0.5\n-1 1 -0.5", "0,0")
    answer = engine.solve(visit.type("Output neuron", "1 1 -0.5", "0,0").problem).answer
    assert (answer["outputs"], [h[0] for h in answer["hidden"]]) == ([0, 1, 1, 0], [0, 0, 1, 0])


def test_three_inputs_are_typed_cell_by_cell():
    visit = Visit("perceptron").press("Start my own").type("Number of inputs", "3")
    for column, (x, w) in enumerate([("3", "-0.5"), ("4", "-0.8"), ("4", "-0.8")]):
        visit.type("Points", x, f"0,{column}").type("Starting weights", w, f"0,{column}")
    visit.type("Learning rate", "0.1").type("Epoch limit", "1")
    assert final(visit) == [-0.2, -0.4, -0.4, 0.1]
    assert visit.view("adaline").problem["points"] == [[3, 4, 4]]


def test_an_input_that_was_removed_comes_back():
    visit = own("1 2 3 1\n4 5 6 0").type("Number of inputs", "2")
    assert visit.problem["points"] == [[1, 2], [4, 5]]
    assert visit.type("Number of inputs", "3").problem["points"] == [[1, 2, 3], [4, 5, 6]]
    assert visit.type("Number of inputs", "21").messages == ["Number of inputs: must be from 1 to 20."]


def test_a_dead_zone_brings_labels_of_plus_and_minus_one():
    visit = own("1 1 1\n1 0 0\n0 1 0\n0 0 0").type("Dead zone", "1.5").choose("Change of the weights", "ηyx")
    assert final(visit) == final(visit.restart()) == [4, 5, -7]
    (message,) = visit.choose("Classes", "labels 0/1").messages
    assert "a dead zone needs labels ±1" in message
    assert visit.type("Dead zone", "").problem["dead_zone"] is None


def test_a_frozen_bias_follows_to_adaline():
    visit = own("1 2 1\n2 0 -1\n2 2 1").choose("Training the bias", "bias is frozen").view("adaline")
    answer = engine.solve(visit.type("Learning rate", "0.1").type("Epochs", "1").problem).answer
    assert [*answer["weights"], answer["bias"]] == pytest.approx([0.036, 0.376, 0])
