"""Exact constant segments by functional pruning (pDPA), which is fast on rough series.

With S the running sum, a last segment that starts after point i and has level μ costs
g_i(μ) = G_i + 2μS_i − iμ², plus terms that are the same for every i. G_i is E(k − 1, i) less the running sum
of squares. These parabolas never change, so an i that is lowest for no μ can be forgotten.
"""

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Kernel
from engine.numbers import Floats, Ints


@Kernel
def envelope_search(
    sums: Floats, possible: NDArray[np.bool_], allowance: int, per_point: int
) -> tuple[Ints, bool]:
    """The best i for each k and j with possible[k, j], for a series within ±1, and whether the search finished.

    It gives up after visiting `allowance` pieces of the envelope more than `per_point` for each point.
    """
    n = len(sums) - 1
    origin = np.zeros(possible.shape, np.int64)
    before = np.full(n + 1, np.inf)
    before[0] = 0.0
    # Piece p of the lower envelope belongs to owner[p], and reaches from the previous piece to μ = right[p].
    owner, right = np.zeros(4 * n + 8, np.int64), np.zeros(4 * n + 8)
    next_owner, next_right = owner.copy(), right.copy()
    for k in range(1, len(possible)):
        now = np.full(n + 1, np.inf)
        pieces = 0
        last = np.flatnonzero(possible[k])[-1]
        for j in range(last + 1):
            allowance += per_point
            if possible[k, j]:
                allowance -= pieces
                least, best = np.inf, 0
                for p in range(pieces):
                    i = owner[p]
                    value = before[i] - (sums[j] - sums[i]) ** 2 / (j - i)
                    if value < least:
                        least, best = value, i
                now[j], origin[k, j] = least, best
            if allowance < 0 or pieces > 2 * n + 2:
                return origin, False
            if before[j] == np.inf:
                continue
            if not possible[k, j]:
                allowance -= pieces
            kept, left, reached = 0, -1.0, -1.0
            for p in range(pieces):
                i, low, high = owner[p], left, right[p]
                left = high
                # i stays below j where aμ² − 2bμ + c ≤ 0.
                a, b, c = j - i, sums[j] - sums[i], before[i] - before[j]
                if (a * low - 2 * b) * low + c > 0 or (a * high - 2 * b) * high + c > 0:
                    if b * b <= a * c:
                        continue
                    root = np.sqrt(b * b - a * c)
                    low, high = max(low, (b - root) / a), min(high, (b + root) / a)
                    if low >= high:
                        continue
                if low > reached:
                    next_owner[kept], next_right[kept] = j, low
                    kept += 1
                next_owner[kept], next_right[kept], reached = i, high, high
                kept += 1
            if reached < 1:
                next_owner[kept], next_right[kept] = j, 1.0
                kept += 1
            owner, next_owner, right, next_right, pieces = next_owner, owner, next_right, right, kept
        before = now
    return origin, True
