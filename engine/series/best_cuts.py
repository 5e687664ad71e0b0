"""The cuts with the least squared error. With E(k, j) the least error of the first j points in k segments,

E(k, j) = min over i < j of  E(k − 1, i) + cost(i, j).

Filling in that table takes N n² steps. Long series get the same optimum by ruling out most of the i.
"""

from collections.abc import Sequence

import numpy as np

from engine.numbers import Floats, Ints
from engine.problem import InputError
from engine.series.cut_bounds import possible_cuts
from engine.series.cut_envelope import envelope_search
from engine.series.segment_costs import Cost

MOST_SEGMENTS = 200

_QUICK_TABLE = 3e8
_BLOCK_CELLS = 50_000
_ROUGH_PIECES = 28
_MOST_PIECES = 1_500_000_000


def most_points(sloped: bool) -> int:
    return 10_000 if sloped else 100_000


def most_segments(n: int, sloped: bool) -> int:
    """As many as can be placed in a few seconds; 0 if the series is too long."""
    if n > most_points(sloped):
        return 0
    if sloped:
        return min(n, MOST_SEGMENTS, 5 * 10**9 // n**2)
    return min(n, MOST_SEGMENTS if n <= 15_000 else 100, 5 * 10**6 // n)


def require_searchable(n: int, segments: int, sloped: bool, way_out: str) -> None:
    if n > most_points(sloped):
        limit = f"the best boundaries are found for at most {most_points(sloped):,}"
        raise InputError("series", f"has {n:,} points, and {limit}; {way_out}")
    if segments > (most := most_segments(n, sloped)):
        raise InputError("segments", f"must be at most {most} to find the best boundaries in {n:,} points")


def error_table(cost: Cost, places: Ints, segments: int) -> tuple[Floats, Ints]:
    """E(k, j) and the i that gives it, where cuts may fall at `places` only. Both count along `places`."""
    least = np.full((segments + 1, len(places)), np.inf)
    least[0, 0] = 0
    origin = np.zeros(least.shape, np.int64)
    height = max(16, _BLOCK_CELLS // len(places))
    for top in range(1, len(places), height):
        block = slice(top, top + height)
        i, j = places[: block.stop], places[block, np.newaxis]
        costs, rows = np.where(i < j, cost(i, j), np.inf), np.arange(len(j))
        for k in range(1, segments + 1):
            options = least[k - 1, : block.stop] + costs
            origin[k, block] = best = options.argmin(axis=1)
            least[k, block] = options[rows, best]
    return least, origin


def _walk_back(origin: Ints, segments: int) -> Ints:
    cuts = [origin.shape[1] - 1]
    for k in range(segments, 0, -1):
        cuts.append(int(origin[k, cuts[-1]]))
    return np.array(cuts[::-1])


def best_cuts(cost: Cost, counts: Sequence[int]) -> list[Ints]:
    """The best cuts for each of these numbers of segments."""
    n, most = cost.n, max(counts)
    if most * n**2 <= _QUICK_TABLE or (cost.sloped and len(counts) > 1):
        origin = error_table(cost, np.arange(n + 1), most)[1]
    elif cost.sloped:
        places = np.flatnonzero(possible_cuts(cost, most).any(axis=0))
        return [places[_walk_back(error_table(cost, places, most)[1], most)]]
    else:
        anywhere = np.ones((most + 1, n + 1), np.bool_)
        origin, finished = envelope_search.compiled(cost.sums, anywhere, 100_000, _ROUGH_PIECES)
        if not finished:
            return [_smooth_cuts(cost, count, _MOST_PIECES * count // sum(counts)) for count in counts]
    return [_walk_back(origin, count) for count in counts]


def _smooth_cuts(cost: Cost, segments: int, allowance: int) -> Ints:
    """The envelope grows large on a smooth series, which is just where bounds rule out most cuts."""
    origin, finished = envelope_search.compiled(cost.sums, possible_cuts(cost, segments), allowance, 0)
    if not finished:
        raise InputError(
            "segments",
            "this series has too many nearly equal ways to be cut for the best to be found in a few seconds; "
            "use fewer segments or points, or the Haar heuristic",
        )
    return _walk_back(origin, segments)
