"""A dense network small enough to follow by hand, with its samples. Layers count from 1; the input is layer 0."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.networks.activation_functions import Activation, ActivationName
from engine.networks.loss_functions import LossName
from engine.numbers import Floats
from engine.problem import Convention, InputError, Matrix, Model, Number, Positive, Problem, require_length
from engine.typed_numbers import read_whole_numbers

MAX_LAYERS, MAX_UNITS, MAX_SAMPLES = 4, 6, 16
LOSSES = {
    "squared": "squared loss Σ(ŷ − y)²",
    "half_squared": "squared loss ½Σ(ŷ − y)²",
    "absolute": "absolute loss Σ|ŷ − y|",
    "log": "log loss",
}
ACTIVATION_NAMES = {
    "sigmoid": "sigmoid",
    "bipolar_sigmoid": "bipolar sigmoid",
    "tanh": "tanh",
    "relu": "ReLU",
    "leaky_relu": "leaky ReLU",
    "prelu": "PReLU",
    "elu": "ELU",
    "linear": "linear",
    "heaviside": "step",
    "sign": "sign",
    "softmax": "softmax",
}

ReluAtZero = Annotated[Literal[0, 1], Convention("ReLU at 0", {0: "ReLU′(0) = 0", 1: "ReLU′(0) = 1"})]
LogBase = Annotated[Literal["e", "2"], Convention("Logarithm", {"e": "natural log", "2": "log base 2"})]
_BIASES = Convention("Biases", {False: "biases are trained", True: "biases are fixed"})
Row = Annotated[tuple[Number, ...], Field(min_length=1, max_length=MAX_UNITS)]


class DenseLayer(Model):
    weights: Annotated[tuple[Row, ...], Field(min_length=1, max_length=MAX_UNITS)]
    """A row per receiving unit."""
    biases: Row
    activation: ActivationName


class Sample(Model):
    inputs: Row
    targets: Row


class SmallNetwork(Problem):
    inputs: Row
    targets: Row
    layers: Annotated[tuple[DenseLayer, ...], Field(min_length=1, max_length=MAX_LAYERS)]
    loss: LossName = "squared"
    rate: Positive = 0.5
    more_samples: Annotated[tuple[Sample, ...], Field(max_length=MAX_SAMPLES - 1)] = ()
    """Later updates take these in turn. The first update uses `inputs` and `targets`."""
    biases_frozen: Annotated[bool, _BIASES] = False
    relu_at_zero: ReluAtZero = 0
    log_base: LogBase = "e"
    momentum: Annotated[float, Field(ge=0, lt=1)] = 0.0
    previous_changes: Annotated[tuple[Matrix, ...], Field(max_length=MAX_LAYERS)] = ()
    """What momentum carries into the first update. For each layer, a row per unit: each Δw, then Δb."""

    @model_validator(mode="after")
    def _shapes_agree(self) -> Self:
        for k, layer in enumerate(self.layers):
            senders = "one per neuron of the layer before" if k else "one per input"
            for j, row in enumerate(layer.weights):
                require_length(f"layers[{k}].weights[{j}]", row, self.sizes[k], senders)
            require_length(f"layers[{k}].biases", layer.biases, len(layer.weights), "one per row of weights")
            if layer.activation == "softmax" and k + 1 < len(self.layers):
                raise InputError(f"layers[{k}].activation", "softmax is for the output layer only")
        for prefix, sample in self.named_samples():
            require_length(f"{prefix}inputs", sample.inputs, self.sizes[0], "one per input")
            require_length(f"{prefix}targets", sample.targets, self.sizes[-1], "one per output neuron")
        shapes = [[len(row) for row in rows] for rows in self.previous_changes]
        if shapes and shapes != [[senders + 1] * units for senders, units in pairwise(self.sizes)]:
            raise InputError(
                "previous_changes", "needs a row for each neuron of each layer: each Δw, then Δb"
            )
        return self

    @property
    def change_tables(self) -> list[Floats]:
        """`previous_changes`, which are all 0 if none are given."""
        zeros = [np.zeros((units, senders + 1)) for senders, units in pairwise(self.sizes)]
        return [np.array(rows) for rows in self.previous_changes] or zeros

    def named_samples(self) -> list[tuple[str, Sample]]:
        """Each sample with the start of its field names, for messages."""
        return [(f"more_samples[{s - 1}]." if s else "", sample) for s, sample in enumerate(self.samples)]

    @property
    def sizes(self) -> list[int]:
        return [len(self.inputs), *(len(layer.weights) for layer in self.layers)]

    @property
    def samples(self) -> list[Sample]:
        return [Sample(inputs=self.inputs, targets=self.targets), *self.more_samples]

    def conventions_in_force(self) -> list[str]:
        """The loss, and only those conventions that affect this network."""
        biases, relu, log = super().conventions_in_force()
        has_relu = any(layer.activation == "relu" for layer in self.layers)
        return [LOSSES[self.loss], *[log] * (self.loss == "log"), biases, *[relu] * has_relu]


def plain_layers(layers: Sequence[tuple[Floats, Floats, Activation]]) -> list[dict[str, Any]]:
    """Layers in the form in which a problem or an answer holds them."""
    return [
        {"weights": weights.tolist(), "biases": biases.tolist(), "activation": f.name}
        for weights, biases, f in layers
    ]


def sample_fields(rows: Sequence[Sequence[float]], inputs: int) -> dict[str, Any]:
    """The fields for samples given as rows of inputs followed by targets."""
    if len(rows) > MAX_SAMPLES:
        raise InputError("samples", f"the limit is {MAX_SAMPLES}")
    first, *more = ({"inputs": row[:inputs], "targets": row[inputs:]} for row in rows)
    return {**first, "more_samples": more}


def read_shape(text: str) -> list[int]:
    """Sizes such as "2-3-1", the inputs first."""
    sizes = read_whole_numbers(text, "shape", "2-3-1")
    if len(sizes) < 2:
        raise InputError(
            "shape", "give the number of inputs and then the number of neurons in each layer, such as 2-3-1"
        )
    if len(sizes) > MAX_LAYERS + 1 or not all(1 <= size <= MAX_UNITS for size in sizes):
        raise InputError(
            "shape", f"the limit is {MAX_LAYERS} layers after the inputs, each with 1 to {MAX_UNITS} neurons"
        )
    return sizes


def reshaped(network: SmallNetwork, sizes: Sequence[int]) -> dict[str, Any]:
    """The fields for another shape. Numbers that still have a place stay, and new weights are small and unequal."""
    rng = np.random.default_rng(sizes)
    *hidden, output = network.layers
    usual = hidden[-1].activation if hidden else "sigmoid"
    old_layers = [*[*hidden, *[None] * MAX_LAYERS][: len(sizes) - 2], output]
    layers = []
    for old, (senders, units) in zip(old_layers, pairwise(sizes), strict=True):
        weights, biases = random_tenths(rng, units, senders), np.zeros(units)
        if old:
            weights, biases = _overlaid(weights, old.weights), _overlaid(biases, old.biases)
        f = old.activation if old else usual
        layers.append({"weights": weights.tolist(), "biases": biases.tolist(), "activation": f})
    rows = [
        [*_overlaid(np.full(sizes[0], 0.5), s.inputs), *_overlaid(np.zeros(sizes[-1]), s.targets)]
        for s in network.samples
    ]
    return {"layers": layers, "previous_changes": (), **sample_fields(rows, sizes[0])}


def random_tenths(rng: np.random.Generator, *shape: int) -> Floats:
    """From −0.9 to 0.9, and never 0."""
    return rng.integers(1, 10, shape) * rng.choice([-1, 1], shape) / 10


def _overlaid(new: Floats, old: Sequence[Any]) -> Floats:
    """`new`, with the entries of `old` wherever both have the index."""
    common = tuple(slice(min(pair)) for pair in zip(new.shape, np.shape(old), strict=True))
    new[common] = np.array(old)[common]
    return new
