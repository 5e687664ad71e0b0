"""Samples go through the kernel in groups, and the last is filled up. Neither may show in a result."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.networks.activation_functions import activation
from engine.networks.layers import multilayer
from engine.networks.loss_functions import Loss
from engine.networks.replaying import replay
from engine.networks.trainer import Schedule, evaluate, train


@pytest.mark.parametrize("samples", [1, 15, 16, 17, 50])
@pytest.mark.parametrize(("inputs", "units"), [(1, 1), (6, 3), (3, 4), (5, 7)])
def test_any_number_of_samples_and_units_gives_the_textbook_step(samples, inputs, units):
    net = multilayer([inputs, units], [activation("linear")], Loss("half_squared"))
    random, start = np.random.default_rng(0), net.initial_weights(0)
    x, y = random.normal(size=(samples, inputs)), random.normal(size=(samples, units))
    errors = x @ start["1.W"].T - y

    for plain in (False, True):
        found = evaluate(net, start, x, y, plain=plain)
        assert_allclose(found.values["output"], errors + y)
        assert_allclose(found.deltas["inputs"], errors @ start["1.W"] / samples)
    run = train(net, start, x, y, Schedule(rate=0.1, epochs=1, batch=samples))
    assert_allclose(run.weights()["1.W"], start["1.W"] - 0.1 * errors.T @ x / samples)
    assert_allclose(run.weights()["1.b"], -0.1 * errors.mean(axis=0))
    losses, values = replay(net, run.snapshots, x, y, ["output"])
    assert_allclose([run.losses[0], losses[0]], (errors**2).sum() / 2 / samples)
    assert_allclose(values["output"][0], errors + y, rtol=1e-6)
