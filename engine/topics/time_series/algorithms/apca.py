"""Adaptive piecewise constant approximation (APCA): find the best boundaries by dynamic programming.

With the cost of a line in place of the cost of a constant, the same table gives adaptive PLA.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.numbers import Floats, Ints


def least_errors(cost: Callable[[Ints, Ints], Floats], n: int, N: int) -> tuple[Floats, Ints]:
    """E[k, j] is the least error of the first j points in k segments, and start[k, j] is the i that gives it:

    E[k, j] = min over i < j of  E[k − 1, i] + cost(i, j)
    """
    E = np.full((N + 1, n + 1), np.inf)
    E[0, 0] = 0
    start = np.zeros((N + 1, n + 1), np.intp)
    for ends in np.array_split(np.arange(1, n + 1), 1 + n // 16):  # several j at once, which is faster
        i, j = np.arange(ends[-1]), ends[:, np.newaxis]
        costs = np.where(i < j, cost(i, j), np.inf)
        for k in range(1, N + 1):
            options = E[k - 1, : len(i)] + costs
            best = options.argmin(axis=1)
            start[k, ends], E[k, ends] = best, options[np.arange(len(ends)), best]
    return E, start


def backtrack(start: Ints, N: int) -> Ints:
    """The last segment ends at n, and every other segment ends where the next one starts."""
    cuts = [start.shape[1] - 1]
    for k in range(N, 0, -1):
        cuts.insert(0, start[k, cuts[0]])
    return np.array(cuts)


def running_sum(values: Floats) -> Floats:
    """Entry j is the sum of the first j values."""
    return np.r_[0, values.cumsum()]


class ConstantCost:
    """cost(i, j) = Σ(x − m)² = Σx² − (Σx)² / L  over the L points of x[i:j], whose mean is m.

    The series is centred and scaled into ±1, to reduce rounding error. Multiply a cost by `unit` to undo that.
    """

    def __init__(self, x: Floats) -> None:
        centred = x - x.mean()
        scale = abs(centred).max() or 1.0
        self.x, self.n, self.unit = centred / scale, len(x), scale**2
        self.sums, self.squares = running_sum(self.x), running_sum(self.x**2)

    def __call__(self, i: Any, j: Any) -> Floats:
        L, total = np.maximum(j - i, 1), self.sums[j] - self.sums[i]
        return np.maximum(self.squares[j] - self.squares[i] - total**2 / L, 0)


class LineCost(ConstantCost):
    """A line has less error than a constant, by Sₜₓ² / Sₜₜ, where Sₜₜ = L(L² − 1) / 12."""

    def __init__(self, x: Floats) -> None:
        super().__init__(x)
        self.moments = running_sum((np.arange(self.n) + 0.5) * self.x)

    def __call__(self, i: Any, j: Any) -> Floats:
        L, total = np.maximum(j - i, 1.0), self.sums[j] - self.sums[i]
        S_tx = self.moments[j] - self.moments[i] - (i + j) / 2 * total
        return np.maximum(super().__call__(i, j) - S_tx**2 * 12 / np.maximum(L * (L**2 - 1), 6), 0)
