"""Training any traced network, and looking inside one."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from engine.networks import interpreter
from engine.networks.costs import require_affordable, seconds
from engine.networks.elementary import Array
from engine.networks.interpreter import Integers, Memory, Rule
from engine.networks.operations import WEIGHTED_SUM
from engine.networks.tracing import Network, Weights
from engine.networks.vectorised import compiled_kernel
from engine.problem import InputError

Optimiser = Literal["sgd", "momentum", "adam"]
_RULES = {"sgd": interpreter.SGD, "momentum": interpreter.MOMENTUM, "adam": interpreter.ADAM}


@dataclass(frozen=True)
class Schedule:
    rate: float
    epochs: int
    batch: int
    seed: int | None = 0  # shuffles each epoch; None keeps the order given
    optimiser: Optimiser = "sgd"
    momentum: float = 0.9  # μ, which is also Adam's β₁
    clip: float = math.inf  # the longest that the whole gradient may be
    frozen: Collection[str] = ()
    snapshot_every: int = 1

    def __post_init__(self) -> None:
        for field, least in (("epochs", 0), ("batch", 1), ("snapshot_every", 1)):
            if getattr(self, field) < least:
                raise InputError(field, f"must be at least {least}")
        if not 0 <= self.momentum < 1:
            raise InputError("momentum", "must be at least 0 and less than 1")
        if not self.clip > 0:
            raise InputError("clip", "must be greater than 0")


@dataclass(frozen=True)
class Run:
    losses: Array  # per finished epoch: the mean over the samples, each as its batch met it
    epochs: Integers  # how many epochs had finished at each snapshot; the first is 0
    snapshots: Weights  # each with a leading axis over the snapshots
    diverged_at: int | None  # the epoch, from 1, that left the range of usable numbers; it is not recorded

    def weights(self, snapshot: int = -1) -> Weights:
        return {name: history[snapshot] for name, history in self.snapshots.items()}


def train(
    net: Network,
    weights: Weights,
    inputs: ArrayLike,
    targets: ArrayLike,
    schedule: Schedule,
    progress: Callable[[float], object] | None = None,
) -> Run:
    """Mini-batch descent from `weights`. `progress` hears the share done, about ten times a second."""
    data = _table(net, inputs, targets)
    samples, epochs, every = len(data), schedule.epochs, schedule.snapshot_every
    batch = min(schedule.batch, samples)
    require_affordable(net, samples, batch, epochs, every)
    free = np.ones(net.size)
    for name in schedule.frozen:
        free[net.parameters[name].place] = 0
    rule = Rule(
        _RULES[schedule.optimiser], float(schedule.rate), float(schedule.momentum), float(schedule.clip)
    )
    program, memory = _program(net), _memory(net, weights, batch)

    # Epochs overwrite their slot until it is due, so the last slot always holds the last finite state.
    slots, losses = np.arange(epochs) // every + 1, np.empty(epochs)
    snapshots = np.empty((math.ceil(epochs / every) + 1, net.size))
    snapshots[0] = memory.theta
    random = np.random.default_rng(schedule.seed or 0)
    stretch, done = max(1, int(0.1 / seconds(net, samples, batch, 1))), 0
    for first in range(0, epochs, stretch):
        orders = np.tile(np.arange(samples), (min(stretch, epochs - first), 1))
        if schedule.seed is not None:
            random.permuted(orders, axis=1, out=orders)
        updates = first * math.ceil(samples / batch)
        records = losses[first:], slots[first:], snapshots
        done += compiled_kernel()(*program, memory, rule, free, data, orders, batch, updates, *records)
        if done < first + len(orders):
            break
        if progress:
            progress(done / epochs)
    taken = np.append(np.arange(0, done, every), done)
    return Run(
        losses[:done], taken, net.unflatten(snapshots[: len(taken)]), done + 1 if done < epochs else None
    )


@dataclass(frozen=True)
class Evaluation:
    """Named nodes are (samples, size), or (samples, time steps, size) for a name given repeatedly."""

    loss: float  # the mean over the samples
    values: dict[str, Array]
    deltas: dict[str, Array]  # ∂loss/∂node, also for `inputs`
    gradients: Weights  # ∂loss/∂parameter


def evaluate(
    net: Network,
    weights: Weights,
    inputs: ArrayLike,
    targets: ArrayLike | None = None,
    *,
    plain: bool = False,
) -> Evaluation:
    """One pass over all samples. Without targets it goes forward only, and the loss is NaN.

    `plain` runs the kernel uncompiled, which spares a hand-sized problem the loading of numba.
    """
    data = _table(net, inputs, targets)
    n, both_ways = len(data), targets is not None
    require_affordable(net, n, n, 1)
    memory, loss = _memory(net, weights, n), np.empty(1)
    rule = Rule(interpreter.GRADIENT_ONLY if both_ways else interpreter.FORWARD_ONLY)
    kernel: Callable[..., int] = interpreter.run_epochs if plain else compiled_kernel()
    order, records = np.arange(n)[np.newaxis], (loss, np.zeros(1, np.int64), np.empty((1, net.size)))
    with np.errstate(all="ignore"):
        kernel(*_program(net), memory, rule, np.ones(net.size), data, order, n, 0, *records)
    values = _read(net, memory.values)
    if not both_ways:
        return Evaluation(math.nan, values, {}, {})
    return Evaluation(float(loss[0]), values, _read(net, memory.d), net.unflatten(memory.g))


def _read(net: Network, flat: Array) -> dict[str, Array]:
    table = flat.reshape(net.rows, -1).T
    named = {"inputs": [net.inputs]} | net.named
    stacks = {
        name: np.stack([table[:, node.rows] for node in nodes], axis=1) for name, nodes in named.items()
    }
    return {name: stack[:, 0] if stack.shape[1] == 1 else stack for name, stack in stacks.items()}


def _table(net: Network, inputs: ArrayLike, targets: ArrayLike | None) -> Array:
    """A row per sample: its inputs, then its targets."""
    samples = len(np.atleast_1d(inputs))
    if not samples:
        raise InputError("inputs", "needs at least one sample")
    table = np.zeros((samples, net.inputs.size + net.targets.size))
    for field, given, node in (("inputs", inputs, net.inputs), ("targets", targets, net.targets)):
        if given is not None:
            numbers = np.atleast_1d(given)
            if len(numbers) != samples or numbers.size != samples * node.size:
                raise InputError(
                    field, f"needs {samples} rows of {node.size}, but has the shape {numbers.shape}"
                )
            if not np.isfinite(numbers).all():
                raise InputError(field, "must be finite numbers")
            table[:, node.rows] = numbers.reshape(samples, node.size)
    return table


def _program(net: Network) -> tuple[Integers, Array]:
    table = np.array(net.operations, dtype=float)
    return table[:, :-2].astype(np.int64), table[:, -2:].copy()


def _memory(net: Network, weights: Weights, batch: int) -> Memory:
    sums = [step for step in net.operations if step.code == WEIGHTED_SUM]
    spare = max((step.detail * max(step.size, batch) for step in sums), default=0)
    sizes = (net.size, net.size, net.size, net.rows * batch, net.rows * batch, spare)
    return Memory(net.flatten(weights), *(np.zeros(size) for size in sizes))
