"""Training any traced network, and looking inside one."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine import progress
from engine.networks import interpreter
from engine.networks.costs import require_affordable, require_room, seconds
from engine.networks.elementary import LANES, Array, Integers
from engine.networks.interpreter import Memory, Records, Rule
from engine.networks.kernel_arguments import (
    compiled_kernel,
    data_table,
    memory_for,
    program_of,
    training_program,
)
from engine.networks.operations import weighted_sum_backward
from engine.networks.tracing import Network, Weights
from engine.problem import InputError

Optimiser = Literal["sgd", "momentum", "adam"]
_RULES = {"sgd": interpreter.SGD, "momentum": interpreter.MOMENTUM, "adam": interpreter.ADAM}


@dataclass(frozen=True)
class Schedule:
    rate: float
    epochs: int
    batch: int
    seed: int | None = 0  # decides the shuffling and the dropout; None keeps the order given
    optimiser: Optimiser = "sgd"
    momentum: float = 0.9  # μ, which is also Adam's β₁
    clip: float = math.inf  # the longest that the whole gradient may be
    frozen: Collection[str] = ()
    snapshot_every: int = 1
    l1: float = 0.0  # the penalty is λ₁Σ|w| + ½λ₂Σw², over weights but not biases
    l2: float = 0.0

    def __post_init__(self) -> None:
        for name, least in (("epochs", 0), ("batch", 1), ("snapshot_every", 1), ("l1", 0), ("l2", 0)):
            if not getattr(self, name) >= least:
                raise InputError(name, f"must be at least {least}")
        if not 0 <= self.momentum < 1:
            raise InputError("momentum", "must be at least 0 and less than 1")
        if not self.clip > 0:
            raise InputError("clip", "must be greater than 0")


class Carried(NamedTuple):
    """What further training takes over, besides the weights."""

    optimiser: Optimiser
    m: Array
    v: Array
    updates: int
    shuffling: Any  # the state of the random generator


@dataclass(frozen=True)
class Run:
    losses: Array  # per finished epoch: the mean over the samples, each as its batch met it
    epochs: Integers  # how many epochs had finished at each snapshot; the first is 0
    snapshots: Weights  # each with a leading axis over the snapshots
    diverged_at: int | None  # the epoch, from 1, that left the range of usable numbers; it is not recorded
    carried: Carried | None = None  # None after divergence

    def weights(self, snapshot: int = -1) -> Weights:
        return {name: history[snapshot] for name, history in self.snapshots.items()}


def train(
    net: Network,
    weights: Weights,
    inputs: ArrayLike,
    targets: ArrayLike,
    schedule: Schedule,
    *,
    after: Run | None = None,
) -> Run:
    """Mini-batch descent from `weights`. It reports its progress about ten times a second.

    The shuffling goes on from where the run `after` left it, and so does the optimiser if it is the same.
    """
    data = data_table(net, inputs, targets)
    samples, epochs, every = len(data), schedule.epochs, schedule.snapshot_every
    batch = min(schedule.batch, samples)
    require_affordable(net, samples, batch, epochs, every)
    random = np.random.default_rng(schedule.seed or 0)
    constants = schedule.rate, schedule.momentum, schedule.clip, schedule.l1, schedule.l2
    rate, momentum, clip, l1, l2 = map(float, constants)
    # Masks have a stream of their own, so that dropout does not alter the shuffling.
    rule = Rule(
        _RULES[schedule.optimiser], rate, momentum, clip, l1, l2, int(random.spawn(1)[0].integers(2**32))
    )
    program, memory = training_program(net, schedule.frozen), memory_for(net, weights)
    updates = 0
    if after and after.carried:
        random.bit_generator.state = after.carried.shuffling
        if after.carried.optimiser == schedule.optimiser:
            moving = program.roles != interpreter.FROZEN
            memory.m[:], memory.v[:] = moving * after.carried.m, after.carried.v
            updates = after.carried.updates

    # Epochs overwrite their slot until it is due, so the last slot always holds the last finite state.
    slots, losses = np.arange(epochs) // every + 1, np.empty(epochs)
    snapshots = np.empty((math.ceil(epochs / every) + 1, net.size))
    snapshots[0] = memory.theta[: net.size]
    stretch, done = max(1, int(0.1 / seconds(net, samples, batch, 1))), 0
    for first in range(0, epochs, stretch):
        orders = np.tile(np.arange(samples), (min(stretch, epochs - first), 1))
        if schedule.seed is not None:
            random.permuted(orders, axis=1, out=orders)
        records = Records(losses[first : first + stretch], slots[first:], snapshots)
        done += compiled_kernel()(program, memory, rule, data, orders, batch, updates, records)
        updates += len(orders) * math.ceil(samples / batch)
        if done < first + len(orders):
            break
        progress.report(done / epochs)
    taken = np.append(np.arange(0, done, every), done)
    history = losses[:done], taken, net.unflatten(snapshots[: len(taken)])
    if done < epochs:
        return Run(*history, done + 1)
    return Run(
        *history, None, Carried(schedule.optimiser, memory.m, memory.v, updates, random.bit_generator.state)
    )


@dataclass(frozen=True)
class Evaluation:
    """Named nodes are (samples, size), or (samples, time steps, size) for a name given repeatedly."""

    loss: float  # the mean over the samples
    values: Mapping[str, Array]
    deltas: Mapping[str, Array]  # ∂loss/∂node, also for `inputs`
    gradients: Weights  # ∂loss/∂parameter
    _net: Network = field(repr=False)
    _memory: Memory = field(repr=False)

    def copies(self, name: str) -> Array:
        """The gradient of each use of a shared W or b, as (time steps, …). Their sum is `gradients[name]`."""
        net, memory, parameter = self._net, self._memory, self._net.parameters[name]
        values, d = (tables.reshape(-1, net.rows, LANES) for tables in (memory.values, memory.d))
        found = []
        for step in net.uses[name]:
            units, inputs, none = step.size // step.positions, step.detail, np.empty(0)
            dw, db = np.zeros(units * inputs), np.zeros(units)
            for x, dz in zip(values[:, step.left :], d[:, step.out :], strict=True):
                weighted_sum_backward(none, x, dz, dw, db, none, inputs, step.positions)
            found.append(dw.reshape(units, inputs) if step.weights == parameter.start else db)
        return np.array(found)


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
    data = data_table(net, inputs, targets)
    n, both_ways = len(data), targets is not None
    require_room(net, n)
    memory, loss = memory_for(net, weights, n), np.empty(1)
    rule = Rule(interpreter.GRADIENT_ONLY if both_ways else interpreter.FORWARD_ONLY)
    kernel: Callable[..., int] = interpreter.run_epochs if plain else compiled_kernel()
    order, records = np.arange(n)[np.newaxis], Records(loss, np.zeros(1, np.int64), np.empty((0, 0)))
    with np.errstate(all="ignore"):
        kernel(program_of(net), memory, rule, data, order, n, 0, records)
    values = _Named(net, memory.values, n)
    if not both_ways:
        return Evaluation(math.nan, values, {}, {}, net, memory)
    return Evaluation(float(loss[0]), values, _Named(net, memory.d, n), net.unflatten(memory.g), net, memory)


class _Named(Mapping[str, Array]):
    """The named nodes of the kernel's tables, each gathered when it is read."""

    def __init__(self, net: Network, tables: Array, samples: int) -> None:
        self._nodes, self._samples = {"inputs": [net.inputs]} | net.named, samples
        self._by_sample = tables.reshape(-1, net.rows, LANES).swapaxes(1, 2)

    def __getitem__(self, name: str) -> Array:
        stack = np.stack([self._by_sample[..., node.rows] for node in self._nodes[name]], axis=2)
        stack = stack.reshape(-1, *stack.shape[2:])[: self._samples]
        return stack[:, 0] if stack.shape[1] == 1 else stack

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)
