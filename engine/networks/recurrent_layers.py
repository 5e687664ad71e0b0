"""A recurrent cell as a layer that reads a sequence in one or both directions, and the model made from it."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from engine.compiled import ALL_AT_ONCE, Kernel
from engine.networks import recurrent_cells as cells
from engine.networks.activation_functions import Activation
from engine.networks.layers import dense
from engine.networks.loss_functions import Loss
from engine.networks.network import Network, Node, Size, Weights
from engine.numbers import Floats

CellName = Literal["elman", "gru", "lstm"]


class Cell(NamedTuple):
    kind: CellName
    units: int


class CellType(NamedTuple):
    forward: Kernel[..., None]
    backward: Kernel[..., None]
    biases: dict[str, list[float]]  # for the suffix of each W and b: the starting bias of each gate in it
    saved: int  # the arrays that the forward pass saves
    operations: int  # these two are for `costs`
    values: int


# The LSTM's forget gate and the GRU's update gate start mostly open, or early inputs fade before they are learnt.
CELLS = {
    "elman": CellType(cells.elman_forward, cells.elman_backward, {".h": [0]}, 0, 4, 3),
    "gru": CellType(cells.gru_forward, cells.gru_backward, {".r": [0], ".u": [2], ".a": [0]}, 4, 19, 16),
    "lstm": CellType(cells.lstm_forward, cells.lstm_backward, {"": [2, 0, 0, 0]}, 6, 12, 14),
}


@dataclass(frozen=True)
class Direction:
    """One cell, which starts at h = 0. x is (time steps, inputs, samples), and h has the same form."""

    name: str
    cell: Cell
    order: slice  # in which it reads the time steps

    def stacked(self, weights: Weights, part: str) -> Floats:
        return np.concatenate([weights[f"{self.name}{gate}.{part}"] for gate in CELLS[self.cell.kind].biases])

    def forward(self, weights: Weights, x: Floats, values: dict[str, Any], compiled: bool) -> Floats:
        (steps, inputs, samples), units, cell = x.shape, self.cell.units, CELLS[self.cell.kind]
        W = np.column_stack([self.stacked(weights, "W"), self.stacked(weights, "b")])
        hx = np.empty((steps + 1, units + inputs + 1, samples))
        hx[0, :units], hx[:-1, units:-1], hx[:, -1] = 0, x[self.order], 1
        saved = np.empty((steps, cell.saved, units * samples))
        _run(cell.forward, compiled, W, hx.reshape(steps + 1, -1), saved)
        values[f"{self.name}.saved"] = W, hx, saved
        return hx[1:, :units][self.order]

    def backward(self, dh: Floats, values: dict[str, Any], gradients: Weights, compiled: bool) -> Floats:
        """Gives dz. Every time step uses the same W and b, so their gradients are sums over time."""
        (steps, units, samples), cell = dh.shape, CELLS[self.cell.kind]
        W, hx, saved = values[f"{self.name}.saved"]
        given = np.ascontiguousarray(dh[self.order]).reshape(steps, -1)
        dz = np.empty((steps, len(W) // units, units * samples))
        _run(cell.backward, compiled, W[:, :units].copy(), given, hx.reshape(steps + 1, -1), saved, dz)
        dz = dz.reshape(steps, len(W), samples)
        dW = _sum_of_products(dz, hx[:-1])
        if self.cell.kind == "gru":  # its candidate reads r ⊙ h
            dW[-units:, :units] = _sum_of_products(dz[:, -units:], saved[:, 3].reshape(dh.shape))
        for gate, rows in zip(cell.biases, dW.reshape(len(cell.biases), -1, W.shape[1]), strict=True):
            gradients[f"{self.name}{gate}.W"][:] = rows[:, :-1]
            gradients[f"{self.name}{gate}.b"][:] = rows[:, -1]
        return dz


def _sum_of_products(delta: Floats, inputs: Floats) -> Floats:
    """Σₜ δₜ inputsₜᵀ"""
    return (delta @ inputs.swapaxes(1, 2)).sum(axis=0)


def _run(kernel: Kernel[..., None], compiled: bool, *arrays: Floats) -> None:
    function = kernel.compiled if compiled else kernel.plain
    function(*arrays, ALL_AT_ONCE if function is kernel.plain else None)


@dataclass(frozen=True)
class Recurrent:
    """Gives the directions' final states, or their states at every time step as further columns."""

    name: str
    directions: list[Direction]
    steps: int
    every_step: bool
    compiled: bool = False

    def forward(self, weights: Weights, x: Floats, values: dict[str, Any]) -> Floats:
        outputs = []
        for direction in self.directions:
            h = direction.forward(weights, x.reshape(self.steps, -1, x.shape[1]), values, self.compiled)
            values[f"{direction.name}.h"] = h = h.swapaxes(0, 1)
            outputs.append(h.reshape(len(h), -1) if self.every_step else h[:, direction.order][:, -1])
        return np.concatenate(outputs)

    def backward(
        self, weights: Weights, da: Floats, values: dict[str, Any], gradients: Weights, needs_dx: bool
    ) -> Floats:
        dx = np.zeros(())
        parts = da.reshape(len(self.directions), -1, da.shape[1])
        for direction, part in zip(self.directions, parts, strict=True):
            dh = np.zeros_like(values[f"{direction.name}.h"])
            if self.every_step:
                dh[:] = part.reshape(dh.shape)
            else:
                dh[:, direction.order][:, -1] = part
            dz = direction.backward(dh.swapaxes(0, 1), values, gradients, self.compiled)
            if needs_dx:
                dx = dx + (direction.stacked(weights, "W")[:, len(dh) :].T @ dz)[direction.order]
        return dx.reshape(-1, dh.shape[2]) if needs_dx else dx


def recurrent_network(
    steps: int,
    inputs: int,
    cell: Cell,
    outputs: int,
    g: Activation,
    loss: Loss,
    *,
    both_ways: bool = False,
    every_step: bool = False,
) -> Network:
    """The layer `1` (or `1.forward` and `1.backward`) with the value `1.h`, and a `readout` with the activation g.

    Inputs are (samples, steps, inputs). Targets are (samples, outputs), or with `every_step`
    (samples, steps, outputs), and the loss is then the sum over time.
    """
    readings, (kind, units) = steps if every_step else 1, cell
    net = Network(steps * inputs, readings * outputs)
    net.steps, net.readings = steps, readings
    directions = [Direction("1.forward" if both_ways else "1", cell, slice(None))]
    if both_ways:
        directions.append(Direction("1.backward", cell, slice(None, None, -1)))
    for direction in directions:
        products = 0
        for gate, biases in CELLS[kind].biases.items():
            name, rows = direction.name + gate, len(biases) * units
            net.add_parameter(f"{name}.W", rows, units + inputs, spread=(units + inputs) ** -0.5)
            net.add_parameter(f"{name}.b", rows, mean=np.repeat(biases, units))
            products += rows * (units + inputs)
        net.sizes.append(
            Size(kind, steps, CELLS[kind].operations, CELLS[kind].values * units + inputs, products)
        )
    net.features.append(Recurrent("1", directions, steps, every_step))
    net.add_loss(loss, dense("readout", Node(net, len(directions) * units), outputs, g), net.targets)
    return net
