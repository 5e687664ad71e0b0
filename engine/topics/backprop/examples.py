"""The examples and random questions that the backpropagation kinds share."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from engine.kinds import Preset
from engine.networks.small_network import SmallNetwork, random_tenths, sample_fields

from .lines import Update

Network = TypeVar("Network", bound=SmallNetwork)


def layer(weights: list[list[float]], biases: list[float], activation: str = "sigmoid") -> dict[str, Any]:
    return {"weights": weights, "biases": biases, "activation": activation}


# Matt Mazur, A Step by Step Backpropagation Example (2015).
MAZUR = {
    "inputs": [0.05, 0.1],
    "targets": [0.01, 0.99],
    "layers": [
        layer([[0.15, 0.2], [0.25, 0.3]], [0.35, 0.35]),
        layer([[0.4, 0.45], [0.5, 0.55]], [0.6, 0.6]),
    ],
    "loss": "half_squared",
    "biases_frozen": True,
}
_XOR_SAMPLES = sample_fields([[1, 0, 1], [1, 1, 0], [0, 1, 1], [0, 0, 0]], 2)
_DEEP_WEIGHTS = random_tenths(np.random.default_rng(1), 4, 6, 6).tolist()
DEEP = {
    "inputs": [1, 0.5, -0.5, 0.8, -1, 0.2],
    "targets": [1, 0, 0, 1, 0, 1],
    "layers": [layer(weights, [0] * 6) for weights in _DEEP_WEIGHTS],
}

EXAMPLES = [
    Preset(
        "Mazur's example",
        "Matt Mazur's worked example, with ½ in the loss and fixed biases. "
        "One update reduces the loss from 0.2984 to 0.2910.",
        MAZUR,
    ),
    Preset(
        "XOR",
        "XOR is not linearly separable, but a multi-layer perceptron can learn it. Each update uses the next sample.",
        {
            **_XOR_SAMPLES,
            "layers": [layer([[0.9, 0.8], [0.6, 0.7]], [-0.2, -0.9], "tanh"), layer([[0.5, -0.6]], [0])],
            "loss": "log",
            "rate": 0.2,
        },
    ),
    Preset(
        "Saturated sigmoid",
        "The error is almost 1, but f′(z) is almost 0, so the weights change very little. Log loss avoids this.",
        {
            "inputs": [1, 0.5],
            "targets": [1],
            "layers": [layer([[1, 0.5], [0.5, 1]], [0, 0]), layer([[-5, -4]], [-3])],
        },
    ),
    Preset(
        "Dead ReLU",
        "The second hidden neuron has z < 0, so its output and its derivative are 0. None of its weights ever changes.",
        {
            "inputs": [1, 2],
            "targets": [2],
            "layers": [
                layer([[0.5, 0.2], [-0.6, -0.4]], [0.1, 0.2], "relu"),
                layer([[0.8, 0.7]], [0], "linear"),
            ],
            "rate": 0.02,
        },
    ),
    Preset(
        "All-zero weights",
        "The two hidden neurons always get equal gradients, so they stay identical and XOR is never learnt.",
        {**_XOR_SAMPLES, "layers": [layer([[0, 0], [0, 0]], [0, 0]), layer([[0, 0]], [0])]},
    ),
    Preset(
        "Softmax output",
        "Three classes with log loss: the δ of each output is ŷ − y.",
        {
            "inputs": [1, -0.5],
            "targets": [0, 1, 0],
            "layers": [
                layer([[0.6, -0.4], [0.3, 0.8]], [0.1, 0.4], "tanh"),
                layer([[0.7, -0.2], [-0.5, 0.4], [0.2, 0.9]], [0, 0.1, -0.1], "softmax"),
            ],
            "loss": "log",
        },
    ),
    Preset(
        "Four layers of six",
        "Vanishing gradient: the sigmoid's derivative is at most ¼, and the largest δ is smaller in "
        "each earlier layer.",
        DEEP,
    ),
]

_QUESTIONS = {
    1: ([1, 1], ["linear"]),
    2: ([2, 2, 1], ["relu", "linear"]),
    3: ([2, 2, 2], ["sigmoid", "sigmoid"]),
}


def question(model: type[Network], rng: np.random.Generator, difficulty: int) -> Network:
    """A network in tenths in which no z is near 0, and the δs of the first layer are not all tiny.

    A third of the questions have momentum at difficulty 2, and bipolar sigmoids at difficulty 3.
    """
    sizes, activations = _QUESTIONS[difficulty]
    is_variant = rng.spawn(1)[0].random() < 1 / 3
    if is_variant and difficulty == 3:
        activations = ["bipolar_sigmoid"] * 2
    while True:
        network = model.checked(
            inputs=rng.choice([-2, -1, 0.5, 1, 2], sizes[0], replace=False).tolist(),
            targets=rng.integers(0, 2, sizes[-1]).tolist(),
            layers=[
                layer(random_tenths(rng, units, senders).tolist(), random_tenths(rng, units).tolist(), f)
                for (senders, units), f in zip(pairwise(sizes), activations, strict=True)
            ],
            loss=str(rng.choice(["squared", "half_squared"])),
            rate=0.5 if difficulty == 3 else 0.1,
        )
        if is_variant and difficulty == 2:
            previous = [random_tenths(rng, *table.shape).tolist() for table in network.change_tables]
            network = network.replace(momentum=0.5, previous_changes=previous)
        result = Update(network).before
        if abs(np.concatenate(result.z)).min() > 0.04 and abs(result.delta[0]).max() > 0.01:
            return network
