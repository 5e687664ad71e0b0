"""Recurrent and image layers against finite differences, and against equations and figures typed here."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import correlate
from scipy.special import expit
from sklearn.datasets import load_digits

from engine import working
from engine.networks.activation_functions import Activation, activation
from engine.networks.image_layers import Maps, convolve, lenet, pool
from engine.networks.layers import dense, multilayer
from engine.networks.loss_functions import Loss
from engine.networks.recurrent_cells import Arithmetic, gru_equations
from engine.networks.recurrent_layers import Cell, recurrent_network
from engine.networks.tracing import Network
from engine.networks.trainer import Schedule, evaluate, train
from engine.problem import InputError

LINEAR, SIGMOID, TANH, SOFTMAX = map(activation, ["linear", "sigmoid", "tanh", "softmax"])


def slopes(function, at):
    steps = 1e-6 * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(function(at + step) - function(at - step)) / 2e-6 for step in steps], at.shape)


def check_gradients(net):
    random = np.random.default_rng(2)
    x, y = random.normal(size=(2, net.inputs.size)), random.random((2, net.targets.size))
    theta = 0.6 * random.normal(size=net.size)
    weights = net.unflatten(theta)
    found = evaluate(net, weights, x, y)
    expected = slopes(lambda moved: evaluate(net, net.unflatten(moved), x, y).loss, theta)
    assert_allclose(net.flatten(found.gradients), expected, atol=1e-6)
    assert_allclose(
        found.deltas["inputs"], slopes(lambda moved: evaluate(net, weights, moved, y).loss, x), atol=1e-6
    )
    assert_allclose(
        evaluate(net, weights, x, y, plain=True).deltas["inputs"], found.deltas["inputs"], atol=1e-12
    )
    stepped = train(net, weights, x, y, Schedule(1, 1, 2)).weights()
    assert_allclose(theta - net.flatten(stepped), expected, atol=1e-6)
    for name, gradient in found.gradients.items():
        assert_allclose(found.copies(name).sum(axis=0), gradient, atol=1e-12)


@pytest.mark.parametrize("every_step", [False, True])
@pytest.mark.parametrize(
    ("kind", "layers", "both_ways"),
    [(kind, *form) for kind in ("elman", "leaky", "gru", "deep", "lstm") for form in ((2, False), (2, True))]
    + [("jordan", 1, False)],
)
def test_recurrent_gradients(kind, layers, both_ways, every_step):
    shape = {"layers": layers, "both_ways": both_ways, "every_step": every_step}
    check_gradients(recurrent_network(3, 1, Cell(kind, 2, alpha=0.3), 3, SOFTMAX, Loss("log"), **shape))


@pytest.mark.parametrize("kind", ["elman", "jordan", "leaky", "gru", "deep"])
def test_cells_follow_their_equations(kind):
    net = recurrent_network(4, 2, Cell(kind, 3, alpha=0.3), 2, SIGMOID, Loss("log"), every_step=True)
    w, xs = net.initial_weights(0), np.random.default_rng(0).normal(size=(4, 2))

    def z(wire, *parts):
        return w[f"1.{wire}.W"] @ np.concatenate(parts) + w[f"1.{wire}.b"]

    h, y, expected = np.zeros(3), np.zeros(2), []
    for x in xs:
        if kind == "gru":
            u = expit(z("u", h, x))
            h = u * h + (1 - u) * np.tanh(z("a", expit(z("r", h, x)) * h, x))
        elif kind == "leaky":
            h = 0.3 * h + 0.7 * np.tanh(z("a", h, x))
        elif kind == "deep":
            h = np.tanh(z("h", np.tanh(z("a1", h, x))))
        else:
            h = np.tanh(z("h", y if kind == "jordan" else h, x))
        y = expit(z("y", h) if kind == "jordan" else w["readout.W"] @ h)
        expected.append(y)
    assert_allclose(evaluate(net, w, [xs]).values["output"][0], expected)


def test_the_same_equations_give_working():
    x, h = working.Symbol("x", "x", 1.0), working.Symbol("h", "h", 0.5)
    do = Arithmetic(lambda _, parts: 2 * parts[0] - parts[1], Activation.expression, lambda _, value: value)
    assert_allclose(working.evaluate(gru_equations(do, x, h)), 0.25 + 0.5 * np.tanh(-0.5))


def test_copies_and_backward_states_are_in_the_order_of_time():
    net = recurrent_network(3, 1, Cell("elman", 1, LINEAR), 1, LINEAR, Loss("half_squared"), both_ways=True)
    weights = {name: np.zeros(p.shape) for name, p in net.parameters.items()}
    weights |= {"1.backward.h.W": np.array([[0.5, 1]]), "readout.W": np.array([[0, 1]])}
    found = evaluate(net, weights, [[1, 2, 4]], [2])
    assert_allclose(found.values["1.backward.h"].ravel(), [3, 4, 4])
    assert_allclose(found.deltas["x"].ravel(), [1, 0.5, 0.25])
    assert_allclose(found.copies("1.backward.h.W")[:, 0], [[4, 1], [2, 1], [0, 1]])


def test_convolution_and_pooling_from_dive_into_deep_learning():
    net = Network(9, 4)
    image = Maps(net.inputs, (1, 3, 3))
    convolve("conv", image, 1, 2, LINEAR)
    pool("max", image, 2, stride=1)
    pool("mean", image, 2, "average", stride=1)
    values = evaluate(net, {"conv.W": np.array([[0, 1, 2, 3]]), "conv.b": np.zeros(1)}, [range(9)]).values
    assert_array_equal(values["conv.a"].reshape(2, 2), [[19, 25], [37, 43]])
    assert_array_equal(values["max.a"].reshape(2, 2), [[4, 5], [7, 8]])
    assert_array_equal(values["mean.a"].reshape(2, 2), [[2, 3], [5, 6]])


@pytest.mark.parametrize(("stride", "padding", "kind"), [(1, 0, "max"), (2, 1, "max"), (2, 2, "average")])
def test_channels_stride_and_padding(stride, padding, kind):
    net = Network(40, 2)
    maps = convolve("conv", Maps(net.inputs, (2, 4, 5)), 3, 3, TANH, stride, padding)
    net.add_loss(Loss("log"), dense("out", pool("pool", maps, 2, kind, 1).node, 2, SOFTMAX), net.targets)
    check_gradients(net)
    weights, image = net.initial_weights(0), np.random.default_rng(0).normal(size=(2, 4, 5))
    padded = np.pad(image, [(0, 0), (padding, padding), (padding, padding)])
    sums = [correlate(padded, w.reshape(2, 3, 3), "valid")[0, ::stride, ::stride] for w in weights["conv.W"]]
    assert_allclose(evaluate(net, weights, [image]).values["conv.z"].reshape(maps.shape), sums, atol=1e-12)


def test_two_convolutions_in_a_row():
    check_gradients(lenet((1, 4, 4), (2, 2), 2, padding=1, hidden=[2], f=TANH)[0])


def test_a_tie_in_max_pooling_passes_the_gradient_once():
    net = Network(4, 1)
    net.add_loss(Loss("half_squared"), pool("pool", Maps(net.inputs, (1, 2, 2)), 2).node, net.targets)
    assert_array_equal(evaluate(net, {}, [[1, 3, 3, 3]], [1]).deltas["inputs"], [[0, 2, 0, 0]])


def test_refusals():
    with pytest.raises(InputError, match="size: is 2, but the window must fit into 1 × 1"):
        lenet(filters=(8, 8))
    with pytest.raises(InputError, match="one layer and one direction"):
        recurrent_network(2, 1, Cell("jordan", 1), 1, SIGMOID, Loss("log"), layers=2)


@pytest.mark.parametrize("seed", range(3))
def test_digits_are_learnt_and_frozen_features_serve_again(seed):
    digits, order = load_digits(), np.random.default_rng(seed).permutation(1797)
    x, labels = digits.data[order] / 16, digits.target[order]
    data, (net, shapes) = (x[:1400], np.eye(10)[labels[:1400]]), lenet()
    first = train(net, net.initial_weights(seed), *data, Schedule(0.02, 20, 32, seed, "adam")).weights()
    fresh = net.initial_weights(9) | {name: first[name] for name in ("conv1.W", "conv1.b")}
    second = train(
        net, fresh, *data, Schedule(0.02, 20, 32, seed, "adam", frozen=["conv1.W", "conv1.b"])
    ).weights()
    assert_array_equal(second["conv1.W"], first["conv1.W"])
    assert shapes == {"conv1.z": (8, 6, 6), "conv1.a": (8, 6, 6), "pool1.a": (8, 3, 3)}
    for weights in (first, second):
        assert (
            np.mean(evaluate(net, weights, x[1400:]).values["output"].argmax(axis=1) == labels[1400:]) > 0.95
        )


def test_a_linear_autoencoder_nears_pca_and_its_decoder_runs_alone():
    x = load_digits().data / 16
    net = multilayer([64, 4, 64], [LINEAR, LINEAR], Loss("squared"))
    weights = train(net, net.initial_weights(0), x, x, Schedule(0.005, 60, 32, 0, "adam")).weights()
    found, least = evaluate(net, weights, x, x), np.linalg.eigvalsh(np.cov(x.T, bias=True))[:-4].sum()
    assert least <= found.loss < 1.05 * least
    decoder = Network(4, 64)
    dense("2", decoder.inputs, 64, LINEAR)
    assert_allclose(evaluate(decoder, weights, found.values["1.a"]).values["2.a"], found.values["output"])
