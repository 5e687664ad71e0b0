"""The kernel: runs any list of operations forward and backward, batch after batch, and updates θ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.networks import operations as op
from engine.networks.elementary import Array
from engine.problem import LARGEST

Integers = NDArray[np.int64]

FORWARD_ONLY, GRADIENT_ONLY, SGD, MOMENTUM, ADAM = range(5)


class Rule(NamedTuple):
    code: int
    rate: float = 0.0
    momentum: float = 0.0
    clip: float = np.inf


def forward(steps: Integers, constants: Array, theta: Array, values: Array, n: int) -> float:
    """Fill in `values` for n samples, and give the sum of their losses. A step is a `tracing.Operation`."""
    loss = 0.0
    for s in range(len(steps)):
        code, size, detail, w, b = steps[s, 0], steps[s, 1], steps[s, 5], steps[s, 6], steps[s, 7]
        o, i, j, m = steps[s, 2] * n, steps[s, 3] * n, steps[s, 4] * n, size * n
        out, u, v = values[o : o + m], values[i : i + m], values[j : j + m]
        if code == op.WEIGHTED_SUM:
            weights = theta[w : w + size * detail].reshape((size, detail))
            x = values[i : i + detail * n].reshape((detail, n))
            op.weighted_sum(weights, theta[b : b + size], x, out.reshape((size, n)))
        elif code == op.ACTIVATE:
            op.activate(detail, theta[w] if w >= 0 else constants[s, 0], u, out)
        elif code == op.SOFTMAX:
            op.softmax(n, u, out, v)
        elif code == op.LOSS:
            loss += constants[s, 1] * op.loss(detail, constants[s, 0], u, v)
        elif code == op.ZEROS:
            op.clear(out)
        else:
            op.combine(code, u, v, out)
    return loss


def backward(
    steps: Integers, constants: Array, theta: Array, values: Array, n: int, d: Array, g: Array, spare: Array
) -> None:
    """The chain rule, last step first: d = ∂L/∂values and g = ∂L/∂θ, where L is the mean over the samples."""
    op.clear(d)
    op.clear(g)
    for s in range(len(steps) - 1, -1, -1):
        code, size, detail, w, b = steps[s, 0], steps[s, 1], steps[s, 5], steps[s, 6], steps[s, 7]
        o, i, j, m = steps[s, 2] * n, steps[s, 3] * n, steps[s, 4] * n, size * n
        out, u, v = values[o : o + m], values[i : i + m], values[j : j + m]
        dout, du, dv = d[o : o + m], d[i : i + m], d[j : j + m]
        if code == op.WEIGHTED_SUM:
            w_end, x_end = w + size * detail, i + detail * n
            weights, x = theta[w:w_end].reshape((size, detail)), values[i:x_end].reshape((detail, n))
            dz = dout.reshape((size, n))
            op.weighted_sum_backward(weights, x, dz, g[w:w_end], g[b : b + size], d[i:x_end], spare)
        elif code == op.ACTIVATE:
            op.activate_backward(detail, theta[w] if w >= 0 else constants[s, 0], u, out, dout, du)
            if w >= 0:
                g[w] += op.alpha_gradient(u, dout)
        elif code == op.SOFTMAX:
            op.softmax_backward(n, out, dout, dv, du)
        elif code == op.LOSS:
            op.loss_backward(detail, constants[s, 0], constants[s, 1] / n, u, v, du)
        elif code != op.ZEROS:
            op.combine_backward(code, u, v, dout, du, dv)


def update(rule: Rule, t: int, theta: Array, g: Array, free: Array, m: Array, v: Array) -> None:
    """Update number t, from 1, with g shortened to the length `clip` if it is longer.

    SGD       θ ← θ − ηg
    momentum  m ← μm + g,  θ ← θ − ηm
    Adam      m ← μm + (1 − μ)g,  v ← 0.999v + 0.001g²,  θ ← θ − η m̂ / (√v̂ + 10⁻⁸)
    """
    length = 0.0
    for k in range(len(g)):
        g[k] = g[k] if free[k] else 0.0
        length += g[k] * g[k]
    shrink = rule.clip / np.sqrt(length) if np.sqrt(length) > rule.clip else 1.0
    if rule.code == ADAM:
        # m and v start at 0, which these factors correct for.
        m_factor, v_factor = 1 / (1 - rule.momentum ** float(t)), 1 / (1 - 0.999 ** float(t))
        for k in range(len(g)):
            m[k] = rule.momentum * m[k] + (1 - rule.momentum) * shrink * g[k]
            v[k] = 0.999 * v[k] + 0.001 * (shrink * g[k]) * (shrink * g[k])
            theta[k] -= rule.rate * m_factor * m[k] / (np.sqrt(v_factor * v[k]) + 1e-8)
    else:
        kept = rule.momentum if rule.code == MOMENTUM else 0.0
        for k in range(len(g)):
            m[k] = kept * m[k] + shrink * g[k]
            theta[k] -= rule.rate * m[k]


class Memory(NamedTuple):
    """All that the kernel writes to. It allocates nothing."""

    theta: Array
    g: Array
    m: Array
    v: Array
    values: Array
    d: Array
    spare: Array


def run_epochs(
    steps: Integers,
    constants: Array,
    memory: Memory,
    rule: Rule,
    free: Array,
    data: Array,
    orders: Integers,
    batch: int,
    updates: int,
    losses: Array,
    slots: Integers,
    snapshots: Array,
) -> int:
    """An epoch for each row of `orders`, over `data` (a row of inputs and targets per sample).

    Epoch e leaves its mean loss in losses[e] and θ in snapshots[slots[e]]. Gives the number of epochs
    that ended without diverging.
    """
    theta, g, m, v, values, d, spare = memory
    epochs, samples = orders.shape
    for epoch in range(epochs):
        loss = 0.0
        for first in range(0, samples, batch):
            n = batch if first + batch <= samples else samples - first
            for k in range(n):
                for row in range(data.shape[1]):
                    values[row * n + k] = data[orders[epoch, first + k], row]
            loss += forward(steps, constants, theta, values, n)
            if rule.code >= GRADIENT_ONLY:
                backward(steps, constants, theta, values, n, d, g, spare)
            if rule.code >= SGD:
                updates += 1
                update(rule, updates, theta, g, free, m, v)
        losses[epoch] = loss / samples
        usable = abs(loss) < np.inf
        for k in range(len(theta)):
            usable &= abs(theta[k]) <= LARGEST
        if not usable:
            return epoch
        for k in range(len(theta)):
            snapshots[slots[epoch], k] = theta[k]
    return epochs
