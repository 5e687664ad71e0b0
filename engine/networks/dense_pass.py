"""Backpropagation by hand: one sample through dense layers, keeping every intermediate. Needs no numba."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine import progress
from engine.networks.activation_functions import Activation
from engine.networks.elementary import Array
from engine.networks.layers import weighted_sum
from engine.networks.loss_functions import Loss
from engine.problem import LARGEST


class Layer(NamedTuple):
    weights: Array  # (units, inputs): a row per receiving unit
    biases: Array  # (units,)
    activation: Activation


class Pass(NamedTuple):
    """Each list has an entry per layer. Layer k receives x[k] and gives a[k]; δ is also ∂L/∂b."""

    x: list[Array]
    z: list[Array]
    a: list[Array]
    loss: float
    delta: list[Array]
    weight_gradients: list[Array]


def forward(layers: Sequence[Layer], x: Array) -> tuple[list[Array], list[Array]]:
    """z = Wx + b and a = f(z) for every layer."""
    z, a = [], []
    for weights, biases, f in layers:
        z.append(weighted_sum(weights, x, biases))
        x = f.value(z[-1])
        a.append(x)
    return z, a


def backpropagate(layers: Sequence[Layer], x: Array, y: Array, loss: Loss) -> Pass:
    """δₖ = f′(zₖ) ⊙ Wₖ₊₁ᵀ δₖ₊₁ and ∂L/∂Wₖ = δₖ xₖᵀ, from the output back."""
    if loss.output is not layers[-1].activation:
        loss = Loss(loss.name, layers[-1].activation, loss.base)
    z, a = forward(layers, x)
    delta = [loss.delta(z[-1], a[-1], y)]
    for k in reversed(range(len(layers) - 1)):
        delta.insert(0, layers[k].activation.backward(z[k], a[k], delta[0] @ layers[k + 1].weights))
    received = [x, *a[:-1]]
    gradients = [d[:, np.newaxis] * x_k for d, x_k in zip(delta, received, strict=True)]
    return Pass(received, z, a, loss.value(a[-1], y, z[-1]), delta, gradients)


def descend(layers: Sequence[Layer], done: Pass, rate: float, *, freeze_biases: bool = False) -> list[Layer]:
    """W ← W − η ∂L/∂W and b ← b − ηδ."""
    return [
        Layer(weights - rate * gradient, biases if freeze_biases else biases - rate * delta, f)
        for (weights, biases, f), gradient, delta in zip(
            layers, done.weight_gradients, done.delta, strict=True
        )
    ]


@dataclass(frozen=True)
class Descent:
    losses: Array  # losses[k] is the loss after k updates
    layers: dict[int, list[Layer]]  # after each kept number of updates; always the first and the last
    diverged_at: int | None  # the update that left the range of usable numbers, which is not recorded


def repeat(
    layers: Sequence[Layer],
    x: Array,
    y: Array,
    loss: Loss,
    rate: float,
    updates: int,
    *,
    freeze_biases: bool = False,
    keep: Collection[int] | None = None,
) -> Descent:
    """Update again and again, keeping the layers after every update or only after those in `keep`.

    x and y are one sample, or a row per sample; the rows are then taken in turn, one for each update.
    """
    samples = list(zip(np.atleast_2d(x), np.atleast_2d(y), strict=True))
    loss = Loss(loss.name, layers[-1].activation, loss.base)
    wanted = range(updates + 1) if keep is None else set(keep)
    current = last = list(layers)
    losses: list[float] = []
    kept = {}
    with np.errstate(all="ignore"):
        for update in range(updates + 1):
            if update % 500 == 0:
                progress.report(update / (updates + 1))
            done = backpropagate(current, *samples[update % len(samples)], loss)
            if update and not _usable(current, done):
                break
            losses.append(done.loss)
            if update in wanted:
                kept[update] = current
            last, current = current, descend(current, done, rate, freeze_biases=freeze_biases)
    kept = {0: list(layers)} | kept | {len(losses) - 1: last}
    return Descent(np.array(losses), kept, len(losses) if len(losses) <= updates else None)


def _usable(layers: Sequence[Layer], done: Pass) -> bool:
    numbers = np.concatenate([part for layer in layers for part in layer[:2]], axis=None)
    return math.isfinite(done.loss) and bool(abs(numbers).max() <= LARGEST)
