"""The operations that models are made of, each with its backward pass directly under it.

Arguments are flat: rows of n samples, one after another, so that the samples are the inner axis. `dx` is
∂L/∂x. A backward pass adds to it, because x may feed several operations. These run compiled or as they are.
"""

import numpy as np

from engine.networks import activation_functions as f
from engine.networks import loss_functions as losses
from engine.networks.elementary import Array, Integers, exp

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


def mask(p: float, key: int, out: Array) -> None:
    """0 with probability p, and otherwise 1 / (1 − p), so that the mean is 1."""
    for k in range(len(out)):
        out[k] = 0.0 if scramble(key + k) < p * 4294967296.0 else 1 / (1 - p)


def add_into(total: Array, x: Array) -> None:
    for k in range(len(total)):
        total[k] += x[k]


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
            out[k] = u[k] if u[k] >= v[k] else v[k]


def combine_backward(code: int, u: Array, v: Array, dout: Array, du: Array, dv: Array) -> None:
    if code == MULTIPLY:
        for k in range(len(dout)):
            du[k] += dout[k] * v[k]
            dv[k] += dout[k] * u[k]
    elif code == MAXIMUM:
        for k in range(len(dout)):
            if u[k] >= v[k]:
                du[k] += dout[k]
            else:
                dv[k] += dout[k]
    else:
        add_into(du, dout)
        if code == ADD:
            add_into(dv, dout)


def largest(windows: Integers, table: Array, out: Array) -> None:
    """Row r of `out` is the largest of the rows windows[r] of `table`. A window of one row copies it."""
    for r in range(windows.shape[0]):
        for place in range(windows.shape[1]):
            row = windows[r, place]
            for k in range(out.shape[1]):
                x, best = table[row, k], out[r, k]
                out[r, k] = best if (place > 0) & (best >= x) else x


def largest_backward(windows: Integers, table: Array, out: Array, dout: Array, d: Array, owed: Array) -> None:
    """The whole gradient goes to the first of the largest."""
    for r in range(windows.shape[0]):
        for k in range(out.shape[1]):
            owed[k] = dout[r, k]
        for place in range(windows.shape[1]):
            row = windows[r, place]
            for k in range(out.shape[1]):
                share = owed[k] * (table[row, k] == out[r, k])
                d[row, k] += share
                owed[k] -= share


def weighted_sum(w: Array, b: Array, x: Array, z: Array) -> None:
    """Z = WX + b, with W (units, inputs), X (inputs, n) and Z (units, n)."""
    np.dot(w, x, z)
    for i in range(z.shape[0]):
        bias = b[i]
        for k in range(z.shape[1]):
            z[i, k] += bias


def weighted_sum_backward(
    w: Array, x: Array, dz: Array, dw: Array, db: Array, dx: Array, spare: Array
) -> None:
    """∂L/∂W = δXᵀ, ∂L/∂b = δ summed over the samples, and ∂L/∂X = Wᵀδ unless `dx` is empty."""
    np.dot(dz, x.T, spare[: w.size].reshape(w.shape))
    add_into(dw, spare)
    for i in range(dz.shape[0]):
        total = 0.0
        for k in range(dz.shape[1]):
            total += dz[i, k]
        db[i] += total
    if len(dx):
        np.dot(w.T, dz, spare[: x.size].reshape(x.shape))
        add_into(dx, spare)


def activate(which: int, p: float, z: Array, a: Array) -> None:
    """a = f(z). The usual functions have loops of their own, which compile to vector instructions."""
    if which == SIGMOID:
        for k in range(len(a)):
            a[k] = f.sigmoid(z[k], p)
    elif which == TANH:
        for k in range(len(a)):
            a[k] = f.tanh(z[k], p)
    elif which == ELU:
        for k in range(len(a)):
            a[k] = f.elu(z[k], p)
    else:
        for k in range(len(a)):
            if which == RELU:
                a[k] = f.relu(z[k], p)
            elif which == LEAKY_RELU:
                a[k] = f.leaky_relu(z[k], p)
            elif which == LINEAR:
                a[k] = f.linear(z[k], p)
            else:
                a[k] = f.sign(z[k], p) if which == SIGN else f.heaviside(z[k], p)


def activate_backward(which: int, p: float, z: Array, a: Array, da: Array, dz: Array) -> None:
    """δ = f′(z) ⊙ ∂L/∂a. A step passes nothing back."""
    if which == SIGMOID:
        for k in range(len(a)):
            dz[k] += da[k] * f.sigmoid_derivative(z[k], a[k], p)
    elif which == TANH:
        for k in range(len(a)):
            dz[k] += da[k] * f.tanh_derivative(z[k], a[k], p)
    else:
        for k in range(len(a)):
            if which == RELU:
                dz[k] += da[k] * f.relu_derivative(z[k], a[k], p)
            elif which == LEAKY_RELU:
                dz[k] += da[k] * f.leaky_relu_derivative(z[k], a[k], p)
            elif which == ELU:
                dz[k] += da[k] * f.elu_derivative(z[k], a[k], p)
            elif which == LINEAR:
                dz[k] += da[k] * f.linear_derivative(z[k], a[k], p)


def alpha_gradient(z: Array, da: Array) -> float:
    """∂L/∂α of a PReLU layer, whose units share one α."""
    total = 0.0
    for k in range(len(z)):
        total += da[k] * f.prelu_alpha_derivative(z[k])
    return total


def softmax(n: int, z: Array, a: Array, log_a: Array) -> None:
    """`log_softmax` of each sample, spelt out in loops, and a = e^(ln a)."""
    for sample in range(n):
        top, total = z[sample], 0.0
        for k in range(sample, len(z), n):
            top = z[k] if z[k] > top else top
        for k in range(sample, len(z), n):
            total += exp(z[k] - top)
        for k in range(sample, len(z), n):
            log_a[k] = z[k] - top - np.log(total)
            a[k] = exp(log_a[k])


def softmax_backward(n: int, a: Array, da: Array, dlog_a: Array, dz: Array) -> None:
    """δ = g − a Σg, where g = ∂L/∂(ln a) by both routes. Log loss has g = −y, so δ = a − y."""
    for sample in range(n):
        total = 0.0
        for k in range(sample, len(a), n):
            total += dlog_a[k] + a[k] * da[k]
        for k in range(sample, len(a), n):
            dz[k] += dlog_a[k] + a[k] * da[k] - a[k] * total


def loss(which: int, beta: float, u: Array, y: Array) -> float:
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


def loss_backward(which: int, beta: float, scale: float, u: Array, y: Array, du: Array) -> None:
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
