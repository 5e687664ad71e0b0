"""The playground's presets."""

from typing import Any

from engine.kinds import Preset

from .data import INPUTS

# Large batches mean few updates, so that these examples are also quick without numba.
_ADAM: dict[str, Any] = {"optimiser": "adam", "rate": 0.01, "batch": 100}
_SPIRAL = _ADAM | {"data": "spiral", "count": 360, "hidden": (8, 8, 8), "epochs": 600}
_NOISY = {"data": "circle", "count": 200, "noise": 1.0, "test_share": 0.6}
_OVERFIT = _ADAM | _NOISY | {"hidden": (8, 8), "epochs": 1500}
# Accuracy varies from seed to seed, so showing dropout's effect takes more test points and more overfitting.
_ALL_INPUTS = _OVERFIT | {"count": 400, "noise": 1.3, "inputs": tuple(INPUTS), "rate": 0.02, "epochs": 800}
_SLOW: dict[str, Any] = {"data": "circle", "activation": "sigmoid", "hidden": (8, 6), "rate": 0.01}

EXAMPLES = [
    Preset(
        "A curved boundary",
        "Press Play. Each neuron of layer 1 learns a line, and later layers combine them into a closed "
        "decision boundary.",
        {"data": "circle", "noise": 0.1, "hidden": (5, 3), "rate": 0.1, "epochs": 150},
    ),
    Preset(
        "A deep network",
        "Three hidden layers, trained with the Adam optimiser, separate the two spiral arms.",
        _SPIRAL,
    ),
    Preset(
        "Three classes",
        "Each class has an output neuron, and softmax turns their sums into probabilities.",
        {"data": "pinwheel", "noise": 0.15, "hidden": (6, 6), "rate": 0.05},
    ),
    Preset(
        "Regression",
        "The target is a number, not a class. The network learns a function with three maxima and three minima.",
        {"data": "bumps", "count": 400, "hidden": (8, 6), "optimiser": "adam", "rate": 0.01},
    ),
    Preset(
        "A useful input feature",
        "With x₁x₂ as an input, XOR is linearly separable and needs no hidden layer. Click that input to remove it.",
        {"data": "xor", "inputs": ("x1", "x2", "x1*x2"), "hidden": (), "epochs": 100},
    ),
    Preset(
        "Underfitting",
        "Two hidden neurons cannot enclose the disc, so the training and test losses stay high. Add two more.",
        {"data": "circle", "noise": 0.2, "hidden": (2,), "rate": 0.1},
    ),
    Preset(
        "Overfitting",
        "The network learns the noise: the training loss keeps falling, but the test loss starts to rise.",
        _OVERFIT,
    ),
    Preset(
        "L2 regularisation",
        "The penalty keeps the weights small. "
        "The test loss ends lower than in the pinned run (dashed), which has none.",
        _OVERFIT | {"l2": 0.01, "pinned": _OVERFIT},
    ),
    Preset(
        "Dropout",
        "Dropout ignores random neurons in training. The test loss ends lower than in the pinned run (dashed).",
        _ALL_INPUTS | {"dropout": 0.3, "pinned": _ALL_INPUTS},
    ),
    Preset(
        "L1 regularisation",
        "Of seven inputs, x₁x₂ keeps the largest weight. The penalty makes nearly all the others almost 0.",
        {"data": "xor", "inputs": tuple(INPUTS), "hidden": (3,), "rate": 0.01, "l1": 0.03},
    ),
    Preset(
        "Shallow and deep networks",
        "Three hidden layers (177 parameters) fit much better than the pinned run (dashed) with one (33 parameters).",
        _SPIRAL | {"pinned": _SPIRAL | {"hidden": (8,)}},
    ),
    Preset(
        "Adam and plain gradient descent",
        "Sigmoids give small gradients, so plain gradient descent (dashed) is slow. Adam rescales each update.",
        _SLOW | {"optimiser": "adam", "pinned": _SLOW},
    ),
    Preset(
        "Divergence",
        "The learning rate is too large: each update passes the minimum by more than the last. Try η = 0.01.",
        {"data": "plane", "hidden": (), "rate": 0.15, "batch": 300},
    ),
]
