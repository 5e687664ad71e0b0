"""The best boundaries, within the limits on a problem's size.

The table of `algorithms.apca` takes Nn² steps. For a long series of constant segments, pruning gives the same
optimum without trying every start i. Each of the three methods is several times faster than the others somewhere:

    pruning_bounds      a smooth series or a random walk
    pruning_envelope    a noisy series
    pruning_blocks      a series that is smooth in one part and noisy in another
"""

from collections.abc import Sequence

import numpy as np

from engine import progress
from engine.numbers import Floats, Ints
from engine.problem import InputError

from .algorithms.apca import ConstantCost, LineCost, backtrack, least_errors
from .pruning_blocks import best_starts_by_blocks
from .pruning_bounds import possible_cuts
from .pruning_envelope import best_starts_by_envelope

MAX_SEGMENTS = 200
_MAX_TABLE_STEPS = 3e8
_MAX_NOISE_FOR_BOUNDS = 0.01
_MAX_BLOCKS = 800_000_000


def require_searchable(n: int, segments: int, of_lines: bool) -> None:
    """Refuses a search that would take more than a few seconds."""
    if of_lines:
        max_points, max_segments, advice = 10_000, 5 * 10**9 // n**2, "use equal segments"
    else:
        max_points, advice = 100_000, "use the Haar heuristic"
        max_segments = min(MAX_SEGMENTS if n <= 15_000 else 100, 5 * 10**6 // n)
    if n > max_points:
        limit = f"the best boundaries are found for at most {max_points:,}"
        raise InputError("series", f"has {n:,} points, and {limit}; {advice}")
    if segments > (allowed := min(n, MAX_SEGMENTS, max_segments)):
        raise InputError("segments", f"must be at most {allowed} to find the best boundaries in {n:,} points")


def best_cuts(cost: ConstantCost, counts: Sequence[int]) -> list[Ints]:
    """The best cuts for each of these numbers of segments."""
    n, N, of_lines = cost.n, max(counts), isinstance(cost, LineCost)
    require_searchable(n, N, of_lines)

    def cost_with_progress(i: Ints, j: Ints) -> Floats:
        progress.report((i[-1] / n) ** 2)
        return cost(i, j)

    if of_lines or N * n**2 <= _MAX_TABLE_STEPS:
        start = least_errors(cost_with_progress, n, N)[1]
    elif len(counts) == 1 and _noise_share(cost) <= _MAX_NOISE_FOR_BOUNDS:
        start = pruned_table(cost, possible_cuts(cost, N))
    else:
        start = pruned_table(cost, [np.arange(1, n + 1)] * N)
    return [backtrack(start, count) for count in counts]


def _noise_share(cost: ConstantCost) -> float:
    """Roughly what part of the variance changes from each point to the next: 1 for white noise."""
    return float(np.square(np.diff(cost.x)).sum() / (2 * cost.squares[-1] or 1))


def pruned_table(cost: ConstantCost, possible_ends: Sequence[Ints]) -> Ints:
    """start[k, j] as in `least_errors`, for each j that is a possible end of segment k.

    G is a row of E minus the running sum of squares, which is the same for every start i.
    """
    N, S = len(possible_ends), cost.sums
    start = np.zeros((N + 1, cost.n + 1), np.intp)
    starts, G = np.zeros(1, np.intp), np.zeros(1)
    budget, tolerance = _MAX_BLOCKS // 10, 4e-15 * cost.squares[-1]
    for k, ends in enumerate(possible_ends, start=1):
        progress.report((k - 1) / N)
        ends = ends[ends > starts[0]]
        best, finished = best_starts_by_envelope.compiled(S, starts, G, ends)
        if not finished:
            budget += _MAX_BLOCKS // N  # a share for each row, so that a search that cannot finish ends early
            best, budget = best_starts_by_blocks.compiled(S, starts, G, ends, tolerance, budget)
        if budget < 0:
            raise InputError(
                "segments",
                "this series has too many nearly equal ways to be split for the best to be found in a few seconds; "
                "use fewer segments or points, or the Haar heuristic",
            )
        start[k, ends] = i = starts[best]
        starts, G = ends, G[best] - (S[ends] - S[i]) ** 2 / (ends - i)
    return start
