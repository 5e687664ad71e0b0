"""A row of the table by ruling out whole blocks of starts.

With S the running sum, a start i costs  G_i − (S_j − S_i)² / (j − i),  which is concave in the point (i, S_i, G_i).
So no start in a block is better than the best corner of a slanted box around the block's points.
"""

import numpy as np

from engine.compiled import Kernel
from engine.numbers import Floats, Ints

_MIN_BLOCK = 8


@Kernel
def best_starts_by_blocks(
    sums: Floats, starts: Ints, G: Floats, ends: Ints, tolerance: float, budget: int
) -> tuple[Ints, int]:
    """For each end, the index of a start within `tolerance` of the best; and what is left of the budget.

    Each block that is tested costs 1. If the budget runs out, the row is unfinished.
    """
    t, S = starts.astype(np.float64), sums[starts]
    # Blocks have 2ᵏ starts, and are numbered by their middles. A box lies along the chord from first to last.
    boxes, size = np.empty((len(t), 4)), _MIN_BLOCK
    while size <= len(t):
        for first in range(0, len(t) - size + 1, size):
            last = first + size - 1
            mean = (S[last] - S[first]) / (t[last] - t[first])
            rise = (G[last] - G[first]) / (t[last] - t[first])
            low = high = floor = 0.0
            for i in range(first, last):
                offset = S[i] - S[first] - mean * (t[i] - t[first])
                low, high = min(low, offset), max(high, offset)
                floor = min(floor, G[i] - G[first] - rise * (t[i] - t[first]) + 2 * mean * offset)
            box = boxes[first + size // 2]
            box[0], box[1], box[2], box[3] = low, high, floor - 2 * mean * low, floor - 2 * mean * high
        size *= 2

    chosen, best, usable = np.zeros(len(ends), np.intp), 0, 0
    for place, j in enumerate(ends):
        while usable < len(t) and t[usable] < j:
            usable += 1
        total = sums[j]
        lowest = G[best] - (total - S[best]) ** 2 / (j - t[best])  # the previous end's start is a good guess
        stop = usable
        while stop:
            size = stop & -stop
            while size >= _MIN_BLOCK:
                budget -= 1
                middle, may_be_better = stop - size // 2, False
                for i in (stop - size, stop - 1):
                    for side in (0, 1):
                        lead = G[i] + boxes[middle, 2 + side] + tolerance - lowest
                        may_be_better |= lead * (j - t[i]) < (total - S[i] - boxes[middle, side]) ** 2
                if not may_be_better:
                    break
                size //= 2
            else:
                for i in range(stop - size, stop):
                    if (G[i] - lowest) * (j - t[i]) < (total - S[i]) ** 2:
                        lowest, best = G[i] - (total - S[i]) ** 2 / (j - t[i]), i
            stop -= size
        chosen[place] = best
        if budget < 0:
            break
    return chosen, budget
