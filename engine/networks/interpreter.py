"""The kernel: runs any list of operations forward and backward, batch after batch, and updates θ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.networks import operations as op
from engine.networks.elementary import Array, Integers
from engine.networks.loss_functions import penalty_derivative
from engine.problem import LARGEST

REPLAY, FORWARD_ONLY, GRADIENT_ONLY, SGD, MOMENTUM, ADAM = range(6)
FROZEN, FREE, PENALISED = range(3)


class Program(NamedTuple):
    """A network as arrays. A row of `steps` with its row of `constants` is a `tracing.Operation`."""

    steps: Integers
    constants: Array
    windows: Integers
    rows: int
    roles: Integers  # of each entry of θ
    earliest: int  # the backward pass ends at this step's parameters; −1 goes on to the inputs


class Rule(NamedTuple):
    code: int
    rate: float = 0.0
    momentum: float = 0.0
    clip: float = np.inf
    l1: float = 0.0
    l2: float = 0.0
    seed: int = 0  # of the dropout masks


class Memory(NamedTuple):
    """Where the kernel works. It allocates nothing."""

    theta: Array
    g: Array
    m: Array
    v: Array
    values: Array
    d: Array
    spare: Array


class Records(NamedTuple):
    """Epoch e has its mean loss in losses[e], θ in snapshots[slots[e]] and the `watched` rows in seen[e]."""

    losses: Array
    slots: Integers
    snapshots: Array
    watched: Integers = np.empty(0, np.int64)
    seen: NDArray[np.float32] = np.empty((0, 0, 0), np.float32)


def forward(program: Program, theta: Array, values: Array, n: int, key: int) -> float:
    """Fill in `values` for n samples, and give the sum of their losses. A key of −1 turns dropout off."""
    steps, constants, windows, rows, _, _ = program
    table, loss = values[: rows * n].reshape((rows, n)), 0.0
    for s in range(len(steps)):
        code, size, detail, w, b = steps[s, 0], steps[s, 1], steps[s, 5], steps[s, 6], steps[s, 7]
        o, i, j, m = steps[s, 2] * n, steps[s, 3] * n, steps[s, 4] * n, size * n
        out, u, v = values[o : o + m], values[i : i + m], values[j : j + m]
        if code == op.WEIGHTED_SUM:
            units, columns = size // steps[s, 8], steps[s, 8] * n
            weights = theta[w : w + units * detail].reshape((units, detail))
            x = values[i : i + detail * columns].reshape((detail, columns))
            op.weighted_sum(weights, theta[b : b + units], x, out.reshape((units, columns)))
        elif code == op.ACTIVATE:
            op.activate(detail, theta[w] if w >= 0 else constants[s, 0], u, out)
        elif code == op.LARGEST:
            places = windows[steps[s, 9] : steps[s, 9] + size * detail].reshape((size, detail))
            op.largest(places, table, out.reshape((size, n)))
        elif code == op.SOFTMAX:
            op.softmax(n, u, out, v)
        elif code == op.LOSS:
            loss += constants[s, 1] * op.loss(detail, constants[s, 0], u, v)
        elif code == op.CONSTANT:
            op.fill(out, constants[s, 0])
        elif code == op.MASK:
            op.mask(constants[s, 0] if key >= 0 else 0.0, key + o, out)
        else:
            op.combine(code, u, v, out)
    return loss


def backward(program: Program, theta: Array, values: Array, n: int, d: Array, g: Array, spare: Array) -> None:
    """The chain rule, last step first: d = ∂L/∂values and g = ∂L/∂θ, where L is the mean over the samples."""
    steps, constants, windows, rows, _, earliest = program
    table, dtable = values[: rows * n].reshape((rows, n)), d[: rows * n].reshape((rows, n))
    op.fill(d, 0.0)
    op.fill(g, 0.0)
    for s in range(len(steps) - 1, earliest - 1 if earliest > 0 else -1, -1):
        code, size, detail, w, b = steps[s, 0], steps[s, 1], steps[s, 5], steps[s, 6], steps[s, 7]
        o, i, j, m = steps[s, 2] * n, steps[s, 3] * n, steps[s, 4] * n, size * n
        out, u, v = values[o : o + m], values[i : i + m], values[j : j + m]
        dout, du, dv = d[o : o + m], d[i : i + m], d[j : j + m]
        if code == op.WEIGHTED_SUM:
            units, columns = size // steps[s, 8], steps[s, 8] * n
            w_end, x_end = w + units * detail, i + detail * columns
            weights, x = theta[w:w_end].reshape((units, detail)), values[i:x_end].reshape((detail, columns))
            dz, dx = dout.reshape((units, columns)), d[i : i if s == earliest else x_end]
            op.weighted_sum_backward(weights, x, dz, g[w:w_end], g[b : b + units], dx, spare)
        elif code == op.ACTIVATE:
            op.activate_backward(detail, theta[w] if w >= 0 else constants[s, 0], u, out, dout, du)
            if w >= 0:
                g[w] += op.alpha_gradient(u, dout)
        elif code == op.LARGEST:
            places = windows[steps[s, 9] : steps[s, 9] + size * detail].reshape((size, detail))
            op.largest_backward(places, table, out.reshape((size, n)), dout.reshape((size, n)), dtable, spare)
        elif code == op.SOFTMAX:
            op.softmax_backward(n, out, dout, dv, du)
        elif code == op.LOSS:
            op.loss_backward(detail, constants[s, 0], constants[s, 1] / n, u, v, du)
        elif code >= op.COPY:
            op.combine_backward(code, u, v, dout, du, dv)


def update(rule: Rule, t: int, theta: Array, g: Array, roles: Integers, m: Array, v: Array) -> None:
    """Update number t, from 1, with the penalty's gradient added to g, and g shortened to at most `clip`.

    SGD       θ ← θ − ηg
    momentum  m ← μm + g,  θ ← θ − ηm
    Adam      m ← μm + (1 − μ)g,  v ← 0.999v + 0.001g²,  θ ← θ − η m̂ / (√v̂ + 10⁻⁸)
    """
    length = 0.0
    for k in range(len(g)):
        pull = penalty_derivative(theta[k], rule.l1, rule.l2) if roles[k] == PENALISED else 0.0
        g[k] = 0.0 if roles[k] == FROZEN else g[k] + pull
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


def run_epochs(
    program: Program,
    memory: Memory,
    rule: Rule,
    data: Array,
    orders: Integers,
    batch: int,
    updates: int,
    records: Records,
) -> int:
    """An epoch for each loss to be recorded, over `data` (a row of inputs and targets per sample).

    The rows of `orders` are used in turn. REPLAY reads each epoch's θ from the snapshots, and training
    writes it there. Gives the number of epochs that ended without diverging.
    """
    theta, g, m, v, values, d, spare = memory
    losses, slots, snapshots, watched, seen = records
    samples = len(data)
    for epoch in range(len(losses)):
        loss, order = 0.0, orders[epoch % len(orders)]
        weights = snapshots[slots[epoch]] if rule.code == REPLAY else theta
        for first in range(0, samples, batch):
            n = batch if first + batch <= samples else samples - first
            for k in range(n):
                for row in range(data.shape[1]):
                    values[row * n + k] = data[order[first + k], row]
            key = op.scramble(rule.seed + updates) if rule.code >= SGD else -1
            loss += forward(program, weights, values, n, key)
            for row in range(len(watched)):
                source, copy = values[watched[row] * n :], seen[epoch, row][first:]
                for k in range(n):
                    copy[k] = source[k]
            if rule.code >= GRADIENT_ONLY:
                backward(program, theta, values, n, d, g, spare)
            if rule.code >= SGD:
                updates += 1
                update(rule, updates, theta, g, program.roles, m, v)
        losses[epoch] = loss / samples
        if rule.code >= SGD:
            usable = abs(loss) < np.inf
            for k in range(len(theta)):
                usable &= abs(theta[k]) <= LARGEST
            if not usable:
                return epoch
            for k in range(len(theta)):
                snapshots[slots[epoch], k] = theta[k]
    return len(losses)
