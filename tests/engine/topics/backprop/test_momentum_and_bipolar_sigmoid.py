import numpy as np
import pytest
from numpy.testing import assert_allclose

import engine
from engine.kinds import find_kind
from engine.topics.backprop.examples import MAZUR, layer
from engine.topics.backprop.lines import NO_MOMENTUM
from engine.working import evaluate

ONE_UNIT = {"inputs": [1], "targets": [1], "layers": [layer([[0]], [0], "linear")], "loss": "half_squared"}


def test_a_bipolar_sigmoid_unit():
    problem = ONE_UNIT | {
        "kind": "backprop",
        "inputs": [3],
        "layers": [layer([[0.7]], [0], "bipolar_sigmoid")],
    }
    assert_allclose(engine.solve(problem).answer["layers"][0]["weights"], [[0.7636218]])


def test_three_updates_with_momentum():
    settings = {"biases_frozen": True, "rate": 0.25, "momentum": 0.7, "updates": 3}
    trace = engine.solve({"kind": "backprop_training", **ONE_UNIT, **settings})
    assert_allclose(trace.answer["layers"][0]["weights"], [[0.963125]])


@pytest.mark.parametrize("kind", ["backprop", "backprop_matrices"])
def test_next_update_follows_the_training_run_and_every_line_is_true(kind):
    fields = MAZUR | {"momentum": 0.9, "biases_frozen": False}
    run, trace = (
        engine.solve({"kind": "backprop_training", **fields, "updates": 3}),
        engine.solve({"kind": kind, **fields}),
    )
    for _ in range(2):
        trace = engine.solve(trace.problem.replace(**trace.next_update()))
    for one, many in zip(trace.answer["layers"], run.answer["layers"], strict=True):
        assert_allclose(np.c_[one["weights"], one["biases"]], np.c_[many["weights"], many["biases"]])
    for each in (run, trace):
        for line in (line for step in range(each.steps) for line in each.working(step).lines):
            assert_allclose(evaluate(line.expression), line.value)


def test_the_exercise_gives_the_previous_changes_and_names_their_omission():
    trace = engine.solve(
        {"kind": "backprop", **ONE_UNIT, "momentum": 0.7, "previous_changes": [[[0.2, 0.1]]]}
    )
    exercise, (weight, bias) = trace.exercise(), trace.working(trace.steps - 2).lines
    assert "μ = 0.7" in exercise.text and exercise.givens[-1].rows == [["neuron 1", 0.2, 0.1]]
    assert (weight.value, bias.value) == pytest.approx((0.64, 0.57))
    assert evaluate(weight.mistakes[NO_MOMENTUM]) == 0.5


def test_previous_changes_must_fit_the_network():
    with pytest.raises(engine.InputError, match="previous_changes: needs a row for each neuron"):
        engine.solve({"kind": "backprop", **ONE_UNIT, "previous_changes": [[[0.2]]]})


def test_the_momentum_example_ends_far_lower():
    example = find_kind("backprop_training").examples["Momentum"]
    assert (
        engine.solve(example).answer["loss"] < engine.solve(example.replace(momentum=0)).answer["loss"] / 10
    )
