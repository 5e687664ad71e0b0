"""Sentences that must stay true away from the examples."""

import pytest

import engine
from engine.topics.rbf.examples import moons

SOFTMAX = {"weights": [[0.5], [-0.5]], "biases": [0, 0], "activation": "softmax"}


def sentences(**problem):
    trace = engine.solve(problem)
    return " ".join(trace.working(step).sentence for step in range(trace.steps))


@pytest.mark.parametrize("kind", ["backprop", "backprop_matrices"])
@pytest.mark.parametrize(
    ("targets", "base", "is_the_error"), [([1, 0], "e", True), ([1, 0], "2", False), ([1, 1], "e", False)]
)
def test_delta_is_called_the_error_only_when_it_is(kind, targets, base, is_the_error):
    said = sentences(kind=kind, inputs=[1], targets=targets, layers=[SOFTMAX], loss="log", log_base=base)
    assert "cancel" in said and ("which leaves ŷ − y" in said) == is_the_error


@pytest.mark.parametrize("sure", [0, 1])
def test_a_probability_is_not_sent_past_its_end(sure):
    said = sentences(kind="sample_losses", predictions=[sure], targets=[sure], loss="log")
    assert "at its limit" in said and "gradient descent would" not in said


@pytest.mark.parametrize(("centres", "are_left_out"), [(4, False), (5, True)])
def test_centres_left_out_of_the_working_are_mentioned(centres, are_left_out):
    said = sentences(kind="rbf_classifier", **moons(0, centres))
    assert ("Only its 4 nearest" in said) == are_left_out


def test_a_point_on_a_curve_is_named_by_its_variable():
    trace = engine.solve({"kind": "newton_method", "function": "(w - 3)^2", "start": 0})
    assert trace.summary().endswith("minimum: w = 3, where f = 0.")
