from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from engine.networks import trainer
from engine.networks.activation_functions import ACTIVATIONS, activation
from engine.networks.dense_pass import Layer, backpropagate
from engine.networks.layers import lstm, lstm_with_readout, maxout, multilayer
from engine.networks.loss_functions import Loss
from engine.networks.tracing import Network
from engine.networks.trainer import Schedule, train
from engine.problem import InputError

LINEAR, SIGMOID, TANH, SOFTMAX = map(activation, ["linear", "sigmoid", "tanh", "softmax"])
LINE = multilayer([1, 1], [LINEAR], Loss("half_squared"))
START = {"1.W": np.array([[2.0]]), "1.b": np.zeros(1)}


@pytest.fixture(params=["plain", "compiled"])
def evaluate(request):
    return partial(trainer.evaluate, plain=request.param == "plain")


def check_gradients(evaluate, net):
    random = np.random.default_rng(1)
    x, y = random.normal(size=(3, net.inputs.size)), random.random((3, net.targets.size))
    theta = random.normal(size=net.size)
    found = evaluate(net, net.unflatten(theta), x, y)
    up, down = (
        np.array([evaluate(net, net.unflatten(theta + step), x, y).loss for step in size * np.eye(net.size)])
        for size in (1e-6, -1e-6)
    )
    assert_allclose(net.flatten(found.gradients), (up - down) / 2e-6, atol=1e-6)
    return net.unflatten(theta), x, y, found


@pytest.mark.parametrize(
    ("hidden", "output", "loss"),
    [(name, "linear", "squared") for name in ACTIVATIONS]
    + [("tanh", f, loss) for f in ("sigmoid", "softmax") for loss in ("half_squared", "absolute", "log")],
)
def test_dense_gradients_match_finite_differences_and_the_hand_pass(evaluate, hidden, output, loss):
    functions, loss = (
        [activation(hidden, 0 if hidden == "relu" else 0.7), activation(output, 1.3)],
        Loss(loss, base="2"),
    )
    weights, x, y, found = check_gradients(evaluate, multilayer([2, 3, 2], functions, loss))
    if hidden == "prelu":
        functions[0] = activation("prelu", weights["1.alpha"][0])
    layers = [Layer(weights[f"{k}.W"], weights[f"{k}.b"], f) for k, f in enumerate(functions, 1)]
    by_hand = [backpropagate(layers, *sample, loss) for sample in zip(x, y, strict=True)]
    assert_allclose(found.loss, np.mean([done.loss for done in by_hand]))
    assert_allclose(3 * found.deltas["1.z"], [done.delta[0] for done in by_hand], atol=1e-12)


def test_maxout_and_lstm_gradients(evaluate):
    net = Network(2, 2)
    net.add_loss(Loss("squared"), maxout("m", net.inputs, 2, 3), net.targets)
    weights, x, _, found = check_gradients(evaluate, net)
    assert_allclose(found.values["m.a"], (x @ weights["m.W"].T + weights["m.b"]).reshape(3, 3, 2).max(axis=1))
    check_gradients(evaluate, lstm_with_readout(4, 2, 2, 3, SOFTMAX, Loss("log")))


def test_binary_log_loss_of_a_probability(evaluate):
    found = evaluate(multilayer([1, 1], [LINEAR], Loss("log")), START, [0.125], [1])
    assert_allclose([found.loss, found.gradients["1.b"][0]], [np.log(4), -4])


@pytest.mark.parametrize(("f", "reference"), [(SIGMOID, special.expit), (TANH, np.tanh)])
def test_compiled_functions_keep_full_precision(f, reference):
    z = np.append(np.linspace(-40, 40, 5001), [-1e15, -720, 720, 1e15])
    found = trainer.evaluate(multilayer([1, 1], [f], Loss("squared")), START, z / 2)
    assert_allclose(found.values["output"][:, 0], reference(z), rtol=1e-14, atol=1e-15)


def test_extreme_logits(evaluate):
    weights = {"1.W": np.eye(3), "1.b": np.zeros(3)}
    assert (
        evaluate(multilayer([3, 3], [SOFTMAX], Loss("log")), weights, [[123, 456, 789]], [[1, 0, 0]]).loss
        == 666
    )


def test_gomez_lstm(evaluate):
    # Aidan Gomez, Backpropogating an LSTM: A Numerical Example (2016), with the gates as f, i, a, o.
    net = Network(4, 2)
    for h, y in zip(lstm("cell", net.inputs.split(2), 1), net.targets.split(2), strict=True):
        net.add_loss(Loss("half_squared"), h, y)
    w = np.array([[0.1, 0.7, 0.45], [0.8, 0.95, 0.8], [0.15, 0.45, 0.25], [0.25, 0.6, 0.4]])
    case = net, {"cell.W": w, "cell.b": np.array([0.15, 0.65, 0.2, 0.1])}, [[[1, 2], [0.5, 3]]], [[0.5, 1.25]]
    values = evaluate(*case).values
    assert_allclose(values["cell.c"].ravel(), [0.78572, 1.5176], atol=5e-5)
    assert_allclose(values["cell.h"].ravel(), [0.53631, 0.77197], atol=5e-5)
    after = train(*case, Schedule(0.1, 1, 1)).weights()
    assert_allclose(after["cell.W"][:, 0], [0.10034, 0.80006, 0.15104, 0.25297], atol=2e-5)
    assert_allclose(after["cell.W"][:, 2], [0.45189, 0.80067, 0.25922, 0.41626], atol=2e-5)
    assert_allclose(after["cell.b"], [0.15063, 0.65028, 0.20364, 0.10536], atol=2e-5)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [2, 1.8, 1.62]),
        ({"optimiser": "momentum"}, [2, 1.8, 1.8 - 0.1 * (0.9 * 2 + 1.8)]),
        ({"optimiser": "adam"}, [2, 1.9, 1.9 - 0.1 * (0.37 / 0.19) / (0.007606 / 0.001999) ** 0.5]),
        ({"clip": 1.95}, [2, 1.805, 1.6245]),
    ],
)
def test_update_rules_where_the_gradient_is_w(options, expected):
    run = train(LINE, START, [1], [0], Schedule(0.1, 2, 1, frozen=["1.b"], **options))
    assert_allclose(run.snapshots["1.W"].ravel(), expected)
    assert not run.snapshots["1.b"].any()


def test_a_short_last_batch_takes_its_own_mean():
    run = train(LINE, START, [1, 3, 2], [0, 0, 0], Schedule(0.1, 1, 2, seed=None, frozen=["1.b"]))
    assert_allclose(run.weights()["1.W"], 2 * (1 - 0.1 * 5) * (1 - 0.1 * 4))
    assert_allclose(run.losses, [(2 + 18 + 2) / 3])


def test_divergence_keeps_the_last_usable_epoch():
    run = train(LINE, START, [1], [0], Schedule(11, 100, 1, frozen=["1.b"], snapshot_every=4))
    assert (run.diverged_at, len(run.losses), run.epochs.tolist()) == (15, 14, [0, 4, 8, 12, 14])
    assert_allclose(run.snapshots["1.W"].ravel(), [2, 2e4, 2e8, 2e12, 2e14])


def test_the_seed_alone_decides_a_run(monkeypatch):
    def losses(seed):
        return train(LINE, START, range(9), np.ones(9), Schedule(0.01, 5, 2, seed, "adam")).losses

    first = losses(1)
    assert not np.array_equal(first, losses(2))
    monkeypatch.setattr(trainer, "seconds", lambda *_: 1)  # an epoch per call of the kernel
    assert_array_equal(first, losses(1))


def test_refusals():
    with pytest.raises(InputError, match=r"epochs: .* would fit"):
        train(LINE, START, [1], [0], Schedule(0.1, 10**10, 1))
    with pytest.raises(InputError, match="targets: needs 2 rows of 1"):
        train(LINE, START, [1, 2], [0], Schedule(0.1, 1, 1))


@pytest.mark.parametrize("seed", range(3))
def test_networks_learn_xor_and_recall(seed):
    random = np.random.default_rng(seed)
    points, sequences = random.normal(size=(600, 2)), random.normal(size=(600, 10, 1))
    for net, x, y in (
        (multilayer([2, 8, 8, 1], [TANH, TANH, SIGMOID], Loss("log")), points, points.prod(axis=1) > 0),
        (lstm_with_readout(10, 1, 8, 1, SIGMOID, Loss("log")), sequences, sequences[:, 0, 0] > 0),
    ):
        run = train(net, net.initial_weights(seed), x[:400], y[:400], Schedule(0.02, 60, 32, seed, "adam"))
        guesses = trainer.evaluate(net, run.weights(), x[400:]).values["output"][:, 0] > 0.5
        assert np.mean(guesses == y[400:]) > 0.9
