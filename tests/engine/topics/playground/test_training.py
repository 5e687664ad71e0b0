"""The playground's runs: against scikit-learn and finite differences, changed midway, and on bad input."""

import json
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

import engine
from engine.topics.playground.algorithm import element_by_element, vectorised
from engine.topics.playground.data import DATA_TITLES, INPUTS
from engine.topics.playground.training import KIND, Training
from engine.working import evaluate
from pages.playground import VIEWS
from ui.frames import Focus
from ui.rendering import render

XOR = {"points": [[0, 0], [0, 1], [1, 0], [1, 1]], "labels": [0, 1, 1, 0], "test_share": 0}


def solve(**fields):
    return engine.solve({"kind": "training", **fields})


def test_the_documented_fields_learn_xor():
    answer = solve(**XOR, hidden=[8], activation="tanh", rate=0.5, batch=4, epochs=500, seed=1).answer
    assert answer["train_accuracy"] == 1 and answer["diverged"] is False and answer["test_loss"] is None


@pytest.mark.parametrize(("data", "optimiser"), [("circle", "sgd"), ("pinwheel", "momentum")])
def test_full_batch_training_matches_scikit_learn(data, optimiser):
    fit = solve(data=data, count=60, hidden=[4], batch=60, epochs=15, l2=0.01, optimiser=optimiser).fit
    x, y = fit.points[~fit.is_test], fit.labels[~fit.is_test]
    peer = MLPClassifier([4], "tanh", solver="sgd", alpha=0.01 * len(x), learning_rate_init=0.03)
    peer.set_params(momentum=0.9 * (optimiser == "momentum"), nesterovs_momentum=False)
    peer.partial_fit(x, y, classes=np.unique(y))
    peer.coefs_ = [layer.weights.T.copy() for layer in fit.layers(0)]
    peer.intercepts_ = [layer.biases.copy() for layer in fit.layers(0)]
    del peer._optimizer
    for _ in range(15):
        peer.partial_fit(x, y)
    for layer, weights in zip(fit.layers(15), peer.coefs_, strict=True):
        np.testing.assert_allclose(layer.weights, weights.T, atol=1e-10)
    x, y = fit.points[fit.is_test], fit.labels[fit.is_test].astype(int)
    assert fit.test.accuracy[-1] == pytest.approx(peer.score(x, y))
    assert fit.test.loss[-1] == pytest.approx(-np.log(peer.predict_proba(x)[np.arange(len(y)), y]).mean())


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid", "linear", "leaky_relu", "elu"])
@pytest.mark.parametrize("data", ["xor", "pinwheel", "bumps"])
def test_an_update_follows_finite_differences_of_loss_and_penalty(activation, data):
    fields = {"data": data, "activation": activation, "hidden": [3], "batch": 300, "l1": 0.02, "l2": 0.1}
    before, after = (solve(**fields, epochs=1).fit.layers(epoch)[0].weights[1, 0] for epoch in (0, 1))

    def cost(value):
        edit = {"epoch": 0, "layer": 1, "unit": 2, "source": 1, "value": value}
        fit = solve(**fields, epochs=0, edits=[edit]).fit
        return fit.training.loss[0] + fit.penalties[0]

    slope = (cost(before + 1e-6) - cost(before - 1e-6)) / 2e-6
    assert after == pytest.approx(before - 0.03 * slope, abs=1e-8)


def test_training_further_and_changing_midway_keep_the_past():
    fields = {"data": "circle", "optimiser": "adam", "dropout": 0.2}
    short, long = solve(**fields, epochs=10).fit.theta, solve(**fields, epochs=20).fit.theta
    np.testing.assert_array_equal(long[:11], short)
    same, slowed = (
        solve(**fields, epochs=20, rate_changes=[{"epoch": 10, "rate": rate}]).fit.theta
        for rate in (0.03, 1e-12)
    )
    np.testing.assert_array_equal(same, long)
    np.testing.assert_allclose(slowed[20], long[10], atol=1e-8)
    edited = solve(
        **fields, epochs=20, edits=[{"epoch": 10, "layer": 2, "unit": 3, "source": 0, "value": 7}]
    ).fit
    np.testing.assert_array_equal(edited.theta[:10], long[:10])
    assert edited.layers(10)[1].biases[2] == 7 and (edited.theta[10] != long[10]).sum() == 1
    assert 6 < edited.layers(11)[1].biases[2] < 8


def test_rate_ten_stops_says_when_and_keeps_the_last_finite_state():
    trace = solve(data="plane", activation="linear", rate=10)
    assert trace.answer["diverged"] and trace.answer["diverged_at"] == trace.steps
    assert (
        f"Diverged in epoch {trace.steps}" in trace.summary()
        and "Reduce the learning rate" in trace.summary()
    )
    json.dumps(dict(trace.answer), default=np.ndarray.tolist, allow_nan=False)


@pytest.mark.parametrize("data", ["circle", "pinwheel", "plane"])
def test_backprop_goes_on_from_the_same_epoch(data):
    trace = solve(data=data, count=10, test_share=0.9, epochs=4)
    answer = engine.solve(trace.as_backprop(3)).answer
    assert answer["loss"] == pytest.approx(trace.fit.training.loss[3])
    for by_hand, trained in zip(answer["layers"], trace.exported(4)["layers"], strict=True):
        np.testing.assert_allclose(by_hand["weights"], trained["weights"], atol=1e-12)


def test_both_forward_passes_agree_with_the_trainer():
    fit = solve(data="pinwheel", epochs=3).fit
    expected = fit.responses("3.z", np.array([3]), fit.points)[0]
    for way in (element_by_element, vectorised):
        np.testing.assert_allclose(way(fit.layers(3), fit.points), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "points: needs points of at least two classes"),
        (XOR | {"labels": [0, 1]}, "labels: needs 4"),
        (XOR | {"hidden": [9]}, r"hidden\[0\]: must be at most 8"),
        (XOR | {"data": "spiral"}, "data: must be “own”"),
        (XOR | {"edits": [{"epoch": 0, "layer": 1, "unit": 5, "source": 1, "value": 0}]}, "no such weight"),
        (XOR | {"pinned": {}}, "pinned.points"),
        (
            {"data": "xor", "count": 2000, "batch": 1, "hidden": [8] * 6, "epochs": 5000},
            "epochs: .* would fit",
        ),
    ],
)
def test_bad_input_is_named(fields, message):
    with pytest.raises(engine.InputError, match=message):
        solve(**fields)


@pytest.mark.slow
def test_the_largest_network_fits_the_payload_and_any_epoch_can_be_reached():
    big = KIND.examples["Regression"].replace(hidden=[8] * 6, inputs=list(INPUTS), epochs=400)
    assert len(render(VIEWS[0], big.replace(pinned=big.setup()), None, 4).payload) <= 400_000
    assert 333 in json.loads(zlib.decompress(render(VIEWS[0], big, Focus(333), 4).payload))["frames"]


@settings(max_examples=15, deadline=None)
@given(
    data=st.sampled_from(list(DATA_TITLES)),
    scale=st.sampled_from([0, 1e-9, 1, 1e9]),
    hidden=st.lists(st.integers(1, 8), max_size=6),
    inputs=st.lists(st.sampled_from(list(INPUTS)), min_size=1, unique=True),
    activation=st.sampled_from(["tanh", "relu", "sigmoid", "linear", "elu"]),
    rate=st.sampled_from([1e-9, 0.1, 10, 1e15]),
    epochs=st.integers(0, 4),
    test_share=st.sampled_from([0, 0.9]),
)
@pytest.mark.slow
def test_any_valid_problem_draws_and_its_picks_are_true(scale, **fields):
    own = {"points": (scale * np.array(XOR["points"])).tolist(), "labels": [0, 3, 1, 0]}
    problem = Training(**fields, **(own if fields["data"] == "own" else {"count": 10}), l1=0.01, marked=2)
    problem = problem.replace(pinned=problem.setup())
    trace = engine.solve(problem)
    json.dumps(dict(trace.answer), default=np.ndarray.tolist, allow_nan=False)
    for item in ("1:1:1", "1:1:0", f"{len(problem.hidden) + 1}:1:0"):
        for line in trace.pick(item, trace.steps - 1).lines:
            assert evaluate(line.expression) == pytest.approx(line.value)
    assert all(render(view, problem, None, 4).payload for view in VIEWS[:2])
