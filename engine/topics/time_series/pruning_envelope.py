"""A row of the table by functional pruning (pDPA).

With S the running sum, a last segment that starts after point i and has level μ costs
g_i(μ) = G_i + 2μS_i − iμ², plus terms that are the same for every i. G_i is E[k − 1, i] minus the running sum
of squares. These parabolas never change, so an i that is lowest for no μ can be dropped.
"""

import numpy as np

from engine.compiled import Kernel
from engine.numbers import Floats, Ints

_MAX_PIECES = 100
_CAPACITY = 2 * _MAX_PIECES + 1


@Kernel
def best_starts_by_envelope(sums: Floats, starts: Ints, G: Floats, ends: Ints) -> tuple[Ints, bool]:
    """For each end, the index of its best start, for a series within ±1; and whether the row was finished.

    It stops once the envelope has many pieces, as it does where the series is smooth.
    """
    t, S = starts.astype(np.float64), sums[starts]
    chosen = np.zeros(len(ends), np.intp)
    # Piece p of the lower envelope belongs to owner[p], and reaches from the previous piece to μ = right[p].
    # The envelope is rewritten from one row of these into the other.
    owner, right = np.zeros((2, _CAPACITY), np.uint32), np.zeros((2, _CAPACITY))
    pieces = new = 0
    for place, j in enumerate(ends):
        while new < len(t) and t[new] < j:
            old, now = new % 2, 1 - new % 2
            count, left, reached = 0, -1.0, -1.0
            t_new, S_new, G_new = t[new], S[new], G[new]
            for p in range(pieces):
                i, low, high = owner[old, p], left, right[old, p]
                left = high
                # i stays below the new start where aμ² − 2bμ + c ≤ 0.
                a, b, c = t_new - t[i], S_new - S[i], G[i] - G_new
                if (a * low - 2 * b) * low + c > 0 or (a * high - 2 * b) * high + c > 0:
                    if b * b <= a * c:
                        continue
                    root = np.sqrt(b * b - a * c)
                    low, high = max(low, (b - root) / a), min(high, (b + root) / a)
                    if low >= high:
                        continue
                if low > reached:
                    owner[now, count], right[now, count] = new, low
                    count += 1
                owner[now, count], right[now, count], reached = i, high, high
                count += 1
            if reached < 1:
                owner[now, count], right[now, count] = new, 1.0
                count += 1
            if count > _MAX_PIECES:
                return chosen, False
            pieces, new = count, new + 1
        lowest, best, total = np.inf, 0, sums[j]
        for p in range(pieces):
            i = owner[new % 2, p]
            value = G[i] - (total - S[i]) ** 2 / (j - t[i])
            if value < lowest:
                lowest, best = value, i
        chosen[place] = best
    return chosen, True
