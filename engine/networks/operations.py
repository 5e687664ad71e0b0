"""The operations that models are made of, each with its backward pass directly under it.

Each reads as if for one sample, but an entry of a node holds `LANES` samples side by side. `dx` is ∂L/∂x. A
backward pass adds to it, because x may feed several operations. These run compiled or as they are.
"""

from engine.networks import activation_functions as f
from engine.networks import loss_functions as losses
from engine.networks.elementary import (
    LANES,
    Array,
    Integers,
    Values,
    across_lanes,
    add_outer,
    add_product,
    choose,
    exp,
    log,
)

CONSTANT, MASK, COPY, ADD, MULTIPLY, MAXIMUM, LARGEST, WEIGHTED_SUM, ACTIVATE, SOFTMAX, LOSS = range(11)

HEAVISIDE, SIGN, LINEAR, SIGMOID, TANH, RELU, LEAKY_RELU, ELU = range(8)
ACTIVATION_CODES = {
    "heaviside": HEAVISIDE,
    "sign": SIGN,
    "linear": LINEAR,
    "sigmoid": SIGMOID,
    "tanh": TANH,
    "relu": RELU,
    "leaky_relu": LEAKY_RELU,
    "prelu": LEAKY_RELU,
    "elu": ELU,
}

SQUARED, ABSOLUTE, BINARY_LOG, SIGMOID_LOG, SOFTMAX_LOG = range(5)
LOSS_CODES = {
    "squared": SQUARED,
    "absolute": ABSOLUTE,
    "binary_log": BINARY_LOG,
    "sigmoid_log": SIGMOID_LOG,
    "softmax_log": SOFTMAX_LOG,
}


def fill(x: Array, value: float) -> None:
    for k in range(len(x)):
        x[k] = value


def scramble(x: int) -> int:
    """A hash onto 0 … 2³² − 1, by which a counter gives random numbers without any state."""
    for _ in range(2):
        x &= 0xFFFFFFFF
        x = (x ^ (x >> 16)) * 0x45D9F3B & 0xFFFFFFFF
    return x ^ (x >> 16)


def mask(p: float, key: int, batch: int, out: Array) -> None:
    """0 with probability p, and otherwise 1 / (1 − p), so that the mean is 1. `out` is flat."""
    for k in range(len(out)):
        drawn = scramble(key + k // LANES * batch + k % LANES)
        out[k] = 0.0 if drawn < p * 4294967296.0 else 1 / (1 - p)


def combine(code: int, u: Array, v: Array, out: Array) -> None:
    """u, u + v, u ⊙ v or max(u, v)."""
    for k in range(len(out)):
        if code == COPY:
            out[k] = u[k]
        elif code == ADD:
            out[k] = u[k] + v[k]
        elif code == MULTIPLY:
            out[k] = u[k] * v[k]
        else:
            out[k] = choose(u[k] >= v[k], u[k], v[k])


def combine_backward(code: int, u: Array, v: Array, dout: Array, du: Array, dv: Array) -> None:
    for k in range(len(dout)):
        if code == MULTIPLY:
            du[k] += dout[k] * v[k]
            dv[k] += dout[k] * u[k]
        elif code == MAXIMUM:
            du[k] += choose(u[k] >= v[k], dout[k], 0.0)
            dv[k] += choose(u[k] >= v[k], 0.0, dout[k])
        else:
            du[k] += dout[k]
            if code == ADD:
                dv[k] += dout[k]


def largest(windows: Integers, width: int, table: Array, out: Array) -> None:
    """Entry r of `out` is the largest of the rows of `table` that window r lists. A width of 1 copies."""
    for r in range(len(out)):
        best = table[windows[r * width]]
        for place in range(r * width + 1, (r + 1) * width):
            best = choose(best >= table[windows[place]], best, table[windows[place]])
        out[r] = best


def largest_backward(windows: Integers, width: int, table: Array, out: Array, dout: Array, d: Array) -> None:
    """The whole gradient goes to the first of the largest."""
    for r in range(len(out)):
        owed = dout[r]
        for place in range(r * width, (r + 1) * width):
            share = choose(table[windows[place]] == out[r], owed, 0.0)
            d[windows[place]] += share
            owed = owed - share


def weighted_sum(w: Array, b: Array, x: Array, z: Array, inputs: int, positions: int) -> None:
    """Z = WX + b, with W (units, inputs), X (inputs, positions) and Z (units, positions)."""
    for i in range(len(b)):
        for p in range(positions):
            z[i * positions + p] = b[i]
    add_product(z, w, x, len(b), inputs, positions, False)


def weighted_sum_backward(
    w: Array, x: Array, dz: Array, dw: Array, db: Array, dx: Array, inputs: int, positions: int
) -> None:
    """∂L/∂W = δXᵀ, ∂L/∂b = δ summed over the positions, and ∂L/∂X = Wᵀδ unless `dx` is empty."""
    add_outer(dw, dz, x, len(db), inputs, positions)
    for i in range(len(db)):
        total = 0.0
        for p in range(positions):
            total += dz[i * positions + p]
        db[i] += across_lanes(total)
    if len(dx):
        add_product(dx, w, dz, inputs, len(db), positions, True)


def activate(which: int, p: float, z: Array, a: Array) -> None:
    """a = f(z). The costliest have loops of their own, in which their constants stay in registers."""
    if which == SIGMOID:
        for k in range(len(a)):
            a[k] = f.sigmoid(z[k], p)
    elif which == TANH:
        for k in range(len(a)):
            a[k] = f.tanh(z[k], p)
    else:
        for k in range(len(a)):
            if which == RELU:
                a[k] = f.relu(z[k], p)
            elif which == ELU:
                a[k] = f.elu(z[k], p)
            elif which == LEAKY_RELU:
                a[k] = f.leaky_relu(z[k], p)
            elif which == LINEAR:
                a[k] = f.linear(z[k], p)
            else:
                a[k] = f.sign(z[k], p) if which == SIGN else f.heaviside(z[k], p)


def activate_backward(which: int, p: float, z: Array, a: Array, da: Array, dz: Array) -> None:
    """δ = f′(z) ⊙ ∂L/∂a. A step passes nothing back."""
    for k in range(len(a)):
        if which == RELU:
            slope = f.relu_derivative(z[k], a[k], p)
        elif which == SIGMOID:
            slope = f.sigmoid_derivative(z[k], a[k], p)
        elif which == TANH:
            slope = f.tanh_derivative(z[k], a[k], p)
        elif which == ELU:
            slope = f.elu_derivative(z[k], a[k], p)
        elif which == LEAKY_RELU:
            slope = f.leaky_relu_derivative(z[k], a[k], p)
        elif which == LINEAR:
            slope = f.linear_derivative(z[k], a[k], p)
        else:
            return
        dz[k] += da[k] * slope


def alpha_gradient(z: Array, da: Array) -> float:
    """∂L/∂α of a PReLU layer, whose units share one α."""
    total = 0.0
    for k in range(len(z)):
        total += da[k] * f.prelu_alpha_derivative(z[k])
    return across_lanes(total)


def softmax(z: Array, a: Array, log_a: Array) -> None:
    """`log_softmax` spelt out in loops, and a = e^(ln a)."""
    top, total = z[0], 0.0
    for k in range(len(z)):
        top = choose(z[k] > top, z[k], top)
    for k in range(len(z)):
        total += exp(z[k] - top)
    log_total = log(total)
    for k in range(len(z)):
        log_a[k] = z[k] - top - log_total
        a[k] = exp(log_a[k])


def softmax_backward(a: Array, da: Array, dlog_a: Array, dz: Array) -> None:
    """δ = g − a Σg, where g = ∂L/∂(ln a) by both routes. Log loss has g = −y, so δ = a − y."""
    total = 0.0
    for k in range(len(a)):
        total += dlog_a[k] + a[k] * da[k]
    for k in range(len(a)):
        dz[k] += dlog_a[k] + a[k] * da[k] - a[k] * total


def loss(which: int, beta: float, u: Array, y: Array) -> Values:
    """The sum of the terms. u is the output, or its logit after a sigmoid, or its logarithm after softmax."""
    total = 0.0
    for k in range(len(u)):
        if which == SQUARED:
            total += losses.squared(u[k], y[k])
        elif which == ABSOLUTE:
            total += losses.absolute(u[k], y[k])
        elif which == BINARY_LOG:
            total += losses.binary_log(u[k], y[k])
        elif which == SIGMOID_LOG:
            total += losses.sigmoid_log(u[k], y[k], beta)
        else:
            total += losses.softmax_log(u[k], y[k])
    return total


def loss_backward(which: int, beta: float, scale: Values, u: Array, y: Array, du: Array) -> None:
    for k in range(len(u)):
        if which == SQUARED:
            du[k] += scale * losses.squared_derivative(u[k], y[k])
        elif which == ABSOLUTE:
            du[k] += scale * losses.absolute_derivative(u[k], y[k])
        elif which == BINARY_LOG:
            du[k] += scale * losses.binary_log_derivative(u[k], y[k])
        elif which == SIGMOID_LOG:
            du[k] += scale * losses.sigmoid_log_derivative(u[k], y[k], beta)
        else:
            du[k] -= scale * y[k]
