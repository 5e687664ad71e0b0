"""Writing a model: plain Python over nodes, recorded as a list of operations that one kernel runs.

A node is a vector for each sample. It is stored as rows of a table that has a column per sample, so a
slice of a node costs nothing, and using a parameter twice shares it.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.networks import operations as op
from engine.networks.activation_functions import Activation, activation
from engine.networks.elementary import Array, Integers
from engine.networks.loss_functions import Loss

Weights = dict[str, Array]


class Operation(NamedTuple):
    code: int
    size: int  # rows of the result
    out: int  # the first row of the result, and of each operand
    left: int
    right: int = 0
    detail: int = 0  # which activation or loss; the size of a weighted sum's input, or of a window
    weights: int = -1  # where parameters start in the flat vector θ
    biases: int = -1
    positions: int = 1  # at how many places a weighted sum is taken
    windows: int = 0  # where its windows start in the network's list
    constant: float = 0.0
    scale: float = 1.0


@dataclass(frozen=True)
class Node:
    network: "Network"
    start: int
    size: int

    @property
    def rows(self) -> slice:
        return slice(self.start, self.start + self.size)

    def __getitem__(self, part: slice) -> "Node":
        rows = range(self.start, self.start + self.size)[part]
        if rows.step != 1 or not rows:
            raise ValueError("a slice of a node must be one or more neighbouring rows")
        return Node(self.network, rows.start, len(rows))

    def split(self, parts: int) -> list["Node"]:
        if self.size % parts:
            raise ValueError(f"a node of {self.size} does not split into {parts} equal parts")
        step = self.size // parts
        return [self[start : start + step] for start in range(0, self.size, step)]

    def __add__(self, other: "Node") -> "Node":
        return self._pair(op.ADD, other)

    def __mul__(self, other: "Node") -> "Node":
        return self._pair(op.MULTIPLY, other)

    def __rmul__(self, factor: float) -> "Node":
        return self.network.activate(activation("linear", factor), self)

    def __rsub__(self, number: float) -> "Node":
        return self.network.constant(number, self.size) + -1 * self

    def maximum(self, other: "Node") -> "Node":
        return self._pair(op.MAXIMUM, other)

    def _pair(self, code: int, other: "Node") -> "Node":
        _require_size(other.size, self.size)
        return self.network.record(Operation(code, self.size, self.network.rows, self.start, other.start))


@dataclass(frozen=True)
class Parameter:
    """Starts as `mean` plus normal noise of deviation `spread`."""

    name: str
    start: int
    shape: tuple[int, ...]
    mean: Array | float
    spread: float

    @property
    def place(self) -> slice:
        return slice(self.start, self.start + math.prod(self.shape))

    def __matmul__(self, x: Node) -> "_Product":
        _require_size(x.size, self.shape[1])
        return _Product(self, x, 1)

    def at_each(self, positions: int, x: Node) -> "_Product":
        """WX, where x holds the matrix X row by row, and X has a column for each position."""
        _require_size(x.size, self.shape[1] * positions)
        return _Product(self, x, positions)


class _Product:
    """Wx waiting for its + b, since one operation for both is faster than two."""

    def __init__(self, weights: Parameter, x: Node, positions: int) -> None:
        self.weights, self.x, self.positions = weights, x, positions

    def __add__(self, biases: Parameter) -> Node:
        (units, inputs), net = self.weights.shape, self.x.network
        _require_size(math.prod(biases.shape), units)
        starts = self.weights.start, biases.start
        size = units * self.positions
        step = Operation(op.WEIGHTED_SUM, size, net.rows, self.x.start, 0, inputs, *starts, self.positions)
        for parameter in (self.weights, biases):
            net.uses.setdefault(parameter.name, []).append(step)
        return net.record(step)


class Network:
    """Collects a model's operations. It holds no weights, so a finished one can be shared and cached."""

    def __init__(self, inputs: int, targets: int) -> None:
        self.inputs, self.targets = Node(self, 0, inputs), Node(self, inputs, targets)
        self.rows, self.size = inputs + targets, 0
        self.operations: list[Operation] = []
        self.parameters: dict[str, Parameter] = {}
        self.named: dict[str, list[Node]] = {}
        self.uses: dict[str, list[Operation]] = {}  # the weighted sums that each parameter is part of
        self.windows: Integers = np.empty(0, np.int64)
        self._logits: dict[Node, tuple[Node, Activation]] = {}

    def parameter(self, name: str, *shape: int, mean: Array | float = 0.0, spread: float = 0.0) -> Parameter:
        """A name that was used before gives the same parameter again."""
        if name not in self.parameters:
            self.parameters[name] = Parameter(name, self.size, shape, mean, spread)
            self.size += math.prod(shape)
        if self.parameters[name].shape != shape:
            raise ValueError(f"{name} already has the shape {self.parameters[name].shape}, not {shape}")
        return self.parameters[name]

    def name(self, name: str, node: Node) -> Node:
        """Make a node readable in `evaluate`. A name given repeatedly collects a node per time step."""
        self.named.setdefault(name, []).append(node)
        return node

    def reverse_time(self, layer: str) -> None:
        """List the nodes and weighted sums of a layer that ran backwards in the order of time."""
        for collected in (self.named, self.uses):
            for name in collected:
                if name.startswith(f"{layer}."):
                    collected[name].reverse()

    def constant(self, value: float, size: int) -> Node:
        return self.record(Operation(op.CONSTANT, size, self.rows, 0, constant=value))

    def zeros(self, size: int) -> Node:
        return self.constant(0.0, size)

    def mask(self, p: float, size: int) -> Node:
        """In training, 0 with probability p and otherwise 1 / (1 − p). At any other time, 1."""
        return self.record(Operation(op.MASK, size, self.rows, 0, constant=p))

    def largest(self, windows: Integers) -> Node:
        """An entry for each row of `windows`: the largest of the table's rows that it lists."""
        if windows.min() < 0 or windows.max() >= self.rows:
            raise ValueError("a window may list only rows that exist already")
        size, width = windows.shape
        step = Operation(op.LARGEST, size, self.rows, 0, detail=width, windows=len(self.windows))
        self.windows = np.append(self.windows, windows)
        return self.record(step)

    def join(self, *parts: Node) -> Node:
        """[a; b; …]"""
        copies = [self.record(Operation(op.COPY, part.size, self.rows, part.start)) for part in parts]
        return Node(self, copies[0].start, sum(part.size for part in parts))

    def activate(self, f: Activation, z: Node, alpha: Parameter | None = None) -> Node:
        """a = f(z). PReLU learns its α when that is given as a parameter."""
        if f.name == "softmax":
            a = self.record(Operation(op.SOFTMAX, z.size, self.rows, z.start, self.rows + z.size))
            self.rows += z.size  # for ln a
        else:
            which, learnt = op.ACTIVATION_CODES[f.name], alpha.start if alpha else -1
            a = self.record(
                Operation(op.ACTIVATE, z.size, self.rows, z.start, 0, which, learnt, constant=f.parameter)
            )
        self._logits[a] = z, f
        return a

    def add_loss(self, loss: Loss, a: Node, y: Node, weight: float = 1.0) -> None:
        """Add weight × the loss of a against y to each sample's loss. Log loss finds a's logits itself."""
        _require_size(y.size, a.size)
        z, f = self._logits.get(a, (a, None))
        loss = Loss(loss.name, f, loss.base)
        source = {"sigmoid_log": z.start, "softmax_log": a.start + a.size}.get(loss.form, a.start)
        step = Operation(op.LOSS, a.size, self.rows, source, y.start, op.LOSS_CODES[loss.form])
        self.record(step._replace(constant=f.parameter if f else 1.0, scale=weight * loss.scale))

    def record(self, operation: Operation) -> Node:
        self.operations.append(operation)
        self.rows += operation.size
        return Node(self, operation.out, operation.size)

    def initial_weights(self, seed: int) -> Weights:
        random = np.random.default_rng(seed)
        return {
            name: p.mean + p.spread * random.standard_normal(p.shape) for name, p in self.parameters.items()
        }

    def flatten(self, weights: Weights, *leading: int) -> Array:
        """All parameters as one vector θ, or as a θ for each place along the `leading` axes."""
        theta = np.empty((*leading, self.size))
        for name, p in self.parameters.items():
            shape, given = leading + p.shape, np.shape(weights[name])
            if given != shape:
                raise ValueError(f"{name} needs the shape {shape}, but has {given}")
            theta[..., p.place] = np.reshape(weights[name], (*leading, math.prod(p.shape)))
        return theta

    def unflatten(self, theta: Array) -> Weights:
        """The inverse of `flatten`. Leading axes, such as one over snapshots, are kept."""
        return {
            name: theta[..., p.place].reshape(theta.shape[:-1] + p.shape)
            for name, p in self.parameters.items()
        }


def _require_size(size: int, needed: int) -> None:
    # The kernel checks no bounds, so sizes must be right here.
    if size != needed:
        raise ValueError(f"an operand has {size} entries where {needed} are needed")
