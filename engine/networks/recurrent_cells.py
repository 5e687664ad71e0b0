"""Each recurrent cell through time, forward and backward. This code runs in numpy, or compiled by numba.

The first axis of every array is time. W holds a cell's weights on [h; x; 1], so its last column is the bias.
`hx[t]` is that vector before time step t, with a column for each sample, as a flat matrix.

Forward: the function fills in the h of `hx`, and `saved` with what the backward pass needs.
Backward: U is the part of W that acts on h, and `given[t]` is the part of ∂L/∂h[t] that comes from the next
layer. The function fills in dz.
"""

import math
from functools import partial

import numpy as np

from engine.compiled import AtOnce, Kernel, entries
from engine.numbers import Floats

kernel = partial(Kernel, error_model="numpy")  # no checks for division by zero
_TAYLOR = tuple(1 / math.factorial(n) for n in range(6, -1, -1))  # of e^z, from the highest power


def exp_by_squaring(z: float) -> float:
    """e^z = (e^(z/256))^256, which gives σ to about 10⁻¹⁴.

    numba runs this on several numbers at once, but `exp` on only one. Beyond ±40, σ no longer changes.
    """
    small, power = min(max(z, -40.0), 40.0) / 256, _TAYLOR[0]
    for n in range(1, len(_TAYLOR)):
        power = power * small + _TAYLOR[n]
    for _ in range(8):
        power *= power
    return power


def apply_sigmoid(z: Floats, at_once: AtOnce) -> None:
    """z ← σ(z)"""
    if at_once is not None:
        np.divide(1, 1 + np.exp(-z), z)
        return
    for k in range(len(z)):
        z[k] = 1 / (1 + exp_by_squaring(-z[k]))


def apply_tanh(z: Floats, at_once: AtOnce) -> None:
    """z ← tanh(z) = 2σ(2z) − 1"""
    if at_once is not None:
        np.tanh(z, z)
        return
    for k in range(len(z)):
        z[k] = 2 / (1 + exp_by_squaring(-2 * z[k])) - 1


def multiply(W: Floats, v: Floats, z: Floats) -> None:
    """z ← Wv, for flat matrices."""
    np.dot(W, v.reshape(W.shape[1], -1), z.reshape(W.shape[0], -1))


@kernel
def elman_forward(W: Floats, hx: Floats, saved: Floats, at_once: AtOnce) -> None:
    """h = tanh(z)"""
    for t in range(len(saved)):
        h = hx[t + 1, : saved.shape[2]]
        multiply(W, hx[t], h)
        apply_tanh(h, at_once)


@kernel
def elman_backward(U: Floats, given: Floats, hx: Floats, saved: Floats, dz: Floats, at_once: AtOnce) -> None:
    later = np.zeros(dz.shape[2])  # the part of ∂L/∂h that comes from the next time step
    for t in range(len(dz) - 1, -1, -1):
        h, own, delta = hx[t + 1, : len(later)], given[t], dz[t, 0]
        for k in entries(len(h), at_once):
            delta[k] = (own[k] + later[k]) * (1 - h[k] * h[k])
        multiply(U.T, delta, later)


@kernel
def lstm_forward(W: Floats, hx: Floats, saved: Floats, at_once: AtOnce) -> None:
    """c = f ⊙ c + i ⊙ a and h = o ⊙ tanh(c). The weighted sums are stacked as f, i, a, o."""
    c = np.zeros(saved.shape[2])
    for t in range(len(saved)):
        s, h = saved[t], hx[t + 1, : len(c)]
        f, i, a, o, remembered, tanh_c = s[0], s[1], s[2], s[3], s[4], s[5]
        multiply(W, hx[t], s[:4])
        apply_sigmoid(s[:2].ravel(), at_once)
        apply_tanh(a, at_once)
        apply_sigmoid(o, at_once)
        for k in entries(len(c), at_once):
            remembered[k] = f[k] * c[k]
            tanh_c[k] = c[k] = remembered[k] + i[k] * a[k]
        apply_tanh(tanh_c, at_once)
        for k in entries(len(c), at_once):
            h[k] = o[k] * tanh_c[k]


@kernel
def lstm_backward(U: Floats, given: Floats, hx: Floats, saved: Floats, dz: Floats, at_once: AtOnce) -> None:
    later, dc = np.zeros(dz.shape[2]), np.zeros(dz.shape[2])
    for t in range(len(dz) - 1, -1, -1):
        s, own = saved[t], given[t]
        f, i, a, o, remembered, tanh_c = s[0], s[1], s[2], s[3], s[4], s[5]
        dz_f, dz_i, dz_a, dz_o = dz[t, 0], dz[t, 1], dz[t, 2], dz[t, 3]
        for k in entries(len(dc), at_once):
            d_tanh = (own[k] + later[k]) * o[k]
            dz_o[k] = d_tanh * tanh_c[k] * (1 - o[k])
            dc[k] += d_tanh * (1 - tanh_c[k] * tanh_c[k])
        for k in entries(len(dc), at_once):
            da = dc[k] * i[k]
            dz_i[k] = da * a[k] * (1 - i[k])
            dz_a[k] = da * (1 - a[k] * a[k])
        for k in entries(len(dc), at_once):
            dz_f[k] = dc[k] * remembered[k] * (1 - f[k])
            dc[k] *= f[k]
        multiply(U.T, dz[t], later)


@kernel
def gru_forward(W: Floats, hx: Floats, saved: Floats, at_once: AtOnce) -> None:
    """a = tanh(Wₐ[r ⊙ h; x; 1]) and h = u ⊙ h + (1 − u) ⊙ a. The weighted sums are stacked as r, u, a."""
    size, gates, reset_hx = saved.shape[2], 2 * len(W) // 3, np.empty(hx.shape[1])
    for t in range(len(saved)):
        s, old, h, new_h = saved[t], hx[t], hx[t, :size], hx[t + 1, :size]
        r, u, a, reset, candidate_h = s[0], s[1], s[2], s[3], reset_hx[:size]
        multiply(W[:gates], old, s[:2])
        apply_sigmoid(s[:2].ravel(), at_once)
        for k in entries(len(old), at_once):
            reset_hx[k] = old[k]
        for k in entries(size, at_once):
            candidate_h[k] = reset[k] = r[k] * h[k]
        multiply(W[gates:], reset_hx, a)
        apply_tanh(a, at_once)
        for k in entries(size, at_once):
            new_h[k] = u[k] * h[k] + (1 - u[k]) * a[k]


@kernel
def gru_backward(U: Floats, given: Floats, hx: Floats, saved: Floats, dz: Floats, at_once: AtOnce) -> None:
    size, gates = dz.shape[2], 2 * U.shape[1]
    dh, through_gates, dreset = np.zeros(size), np.zeros(size), np.empty(size)
    for t in range(len(dz) - 1, -1, -1):
        s, h, own = saved[t], hx[t, :size], given[t]
        r, u, a, reset, dz_r, dz_u, dz_a = s[0], s[1], s[2], s[3], dz[t, 0], dz[t, 1], dz[t, 2]
        for k in entries(size, at_once):
            dh[k] += own[k] + through_gates[k]
        for k in entries(size, at_once):
            da = dh[k] * (1 - u[k])
            dz_u[k] = da * u[k] * (h[k] - a[k])
            dz_a[k] = da * (1 - a[k] * a[k])
        multiply(U[gates:].T, dz_a, dreset)
        for k in entries(size, at_once):
            dz_r[k] = dreset[k] * reset[k] * (1 - r[k])
            dh[k] = dh[k] * u[k] + dreset[k] * r[k]
        multiply(U[:gates].T, dz[t, :2], through_gates)
