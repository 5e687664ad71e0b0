import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.networks.activation_functions import activation
from engine.networks.dense_pass import Layer, backpropagate, descend, repeat
from engine.networks.loss_functions import Loss

SIGMOID = activation("sigmoid")
# Matt Mazur, A Step by Step Backpropagation Example (2015).
LAYERS = [
    Layer(np.array([[0.15, 0.2], [0.25, 0.3]]), np.array([0.35, 0.35]), SIGMOID),
    Layer(np.array([[0.4, 0.45], [0.5, 0.55]]), np.array([0.6, 0.6]), SIGMOID),
]
MAZUR = (LAYERS, np.array([0.05, 0.1]), np.array([0.01, 0.99]), Loss("half_squared"))


def test_mazur_one_update():
    done = backpropagate(*MAZUR)
    assert_allclose(done.a[0], [0.593269992, 0.596884378], atol=1e-8)
    found = [done.loss, done.delta[1][0], done.weight_gradients[1][0, 0], done.weight_gradients[0][0, 0]]
    assert_allclose(found, [0.298371109, 0.138498562, 0.082167041, 0.000438568], atol=1e-8)
    first, second = descend(LAYERS, done, 0.5, freeze_biases=True)
    assert_allclose(first.weights, [[0.149780716, 0.19956143], [0.24975114, 0.29950229]], atol=1e-8)
    assert_allclose(second.weights, [[0.35891648, 0.408666186], [0.51130127, 0.561370121]], atol=1e-8)
    assert repeat(*MAZUR, 0.5, 1).losses[1] == pytest.approx(0.280471446791)


def test_mazur_ten_thousand_updates():
    run = repeat(*MAZUR, 0.5, 10_000, freeze_biases=True, keep=[7])
    assert run.losses[9999] == pytest.approx(3.51085e-05, abs=1e-10)
    assert (list(run.layers), run.diverged_at) == ([0, 7, 10_000], None)


def test_cs231n_neuron():
    # With this loss and target ∂L/∂a = 1, so the gradients are the output's own.
    neuron = Layer(np.array([[2.0, -3]]), np.array([-3.0]), SIGMOID)
    done = backpropagate([neuron], np.array([-1.0, -2]), np.zeros(1), Loss("absolute"))
    assert_allclose([done.z[0][0], done.a[0][0], done.delta[0][0]], [1, 0.73105857863, 0.196611933241])
    assert_allclose(done.weight_gradients[0], [[-0.196611933241, -0.393223866483]])


def test_divergence_keeps_the_last_usable_weights():
    # Each update multiplies w by 1 − 2 × 5.5 = −10, so 2 × 10¹⁵ is reached at the 15th.
    line = Layer(np.array([[2.0]]), np.zeros(1), activation("linear"))
    run = repeat([line], np.ones(1), np.zeros(1), Loss("squared"), 5.5, 100, freeze_biases=True, keep=[])
    assert (run.diverged_at, len(run.losses), run.layers[14][0].weights.item()) == (15, 15, 2e14)


def test_hand_sized_work_does_not_load_numba():
    code = """
import sys
from engine.networks import dense_pass, layers, trainer
net = layers.lstm_with_readout(2, 1, 2, 1, layers.activation("linear"), layers.Loss("squared"))
trainer.evaluate(net, net.initial_weights(0), [[1, 2]], [1], plain=True)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
