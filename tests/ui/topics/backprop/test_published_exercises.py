"""Worked exercises, entered through the page's own controls."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import engine
from tests.ui.visit import Visit

pytestmark = pytest.mark.slow


def entered(shape, layers, sample, loss, rate):
    """`layers` holds each layer's activation and its rows of weights and bias."""
    visit = Visit("backprop").type("Layer sizes", shape).choose("Biases", "biases are trained")
    for k, (activation, rows) in enumerate(layers):
        visit.send("control", name=f"layers.{k}.activation", value=activation)
        visit.send("control", name=f"layers.{k}", text=rows, cell="0,0")
    return visit.type("Samples", sample, "0,0").choose("Loss", loss).type("Learning rate", rate)


def answer(visit):
    assert visit.messages == []
    return engine.solve(visit.problem).answer


def test_three_inputs_and_sigmoids():
    """Appendix B: An Example of Back-propagation Algorithm (2011). Its δs have the opposite sign."""
    layers = [("sigmoid", "0.2 0.4 -0.5 -0.4\n-0.3 0.1 0.2 0.2"), ("sigmoid", "-0.3 -0.2 0.1")]
    found = answer(entered("3-2-1", layers, "1 0 1 1", "squared loss ½", "0.9"))
    assert_allclose(np.hstack(found["deltas"]), [0.0087, 0.0065, -0.1311], atol=2e-4)
    hidden, output = found["layers"]
    assert_allclose(hidden["weights"], [[0.192, 0.4, -0.508], [-0.306, 0.1, 0.194]], atol=5e-4)
    assert_allclose(output["weights"], [[-0.261, -0.138]], atol=5e-4)
    assert_allclose(hidden["biases"] + output["biases"], [-0.408, 0.194, 0.218], atol=5e-4)


def test_relu_and_softmax():
    """A notebook for USTC's AI3002, github.com/xinchengo/USTC-AI3002-25fall. It has a column for each unit."""
    layers = [("relu", "1 0 -1\n0 1 -1\n-1 0 -1\n0 -1 -1"), ("softmax", "1 1 1 1 0\n-1 -1 -1 -1 2")]
    hidden, output = answer(entered("2-4-2", layers, "3 14 0 1", "log", "0.1"))["layers"]
    assert_allclose(hidden["weights"], [[0.4, -2.8], [-0.6, -1.8], [-1, 0], [0, -1]], atol=1e-9)
    assert_allclose(hidden["biases"], [-1.2, -1.2, -1, -1])
    assert_allclose(output["weights"], [[0.8, -0.3, 1, 1], [-0.8, 0.3, -1, -1]])


def test_momentum_one_update_after_another():
    """Willamette's CS449, willamette.edu/~gorr/classes/cs449/Momentum/momentum.html: E = w², from w = 10."""
    visit = entered("1-1", [("linear", "10 0")], "1 0", "squared loss Σ", "0.8")
    visit.choose("Biases", "biases are fixed").type("Momentum μ", "0.1")
    for w in (-6, 2):
        assert visit.press("Next update").problem["layers"][0]["weights"] == [[pytest.approx(w)]]
    assert answer(visit)["layers"][0]["weights"] == [[pytest.approx(-0.4)]]
    visit.view("training").type("Updates", "1")
    assert answer(visit)["layers"][0]["weights"] == [[pytest.approx(-0.4)]]
    visit.type("Previous changes in layer 1", "0", "0,0")
    assert answer(visit)["layers"][0]["weights"] == [[pytest.approx(-1.2)]]
    assert visit.type("Layer sizes", "2-1").problem["previous_changes"] == []
    assert "less than 1" in visit.type("Momentum μ", "1").messages[0]


def test_the_sigmoid_gate():
    """Stanford's CS231n notes on backpropagation: z = 1 gives 0.73, with the local gradient 0.2."""
    visit = Visit("activations").choose("Function", "sigmoid").type("Weighted sum z", "1")
    assert dict(answer(visit)) == pytest.approx({"value": 0.73, "derivative": 0.2}, abs=5e-3)
    assert answer(visit.choose("Function", "bipolar"))["value"] == pytest.approx(np.tanh(0.5))
