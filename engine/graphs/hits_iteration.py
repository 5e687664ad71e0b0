"""HITS by iteration:  h₀ = 1,  aₖ = Aᵀhₖ₋₁ / ‖Aᵀhₖ₋₁‖,  hₖ = Aaₖ / ‖Aaₖ‖.  Only the edges are visited."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.compiled import Kernel
from engine.graphs.hits_model import ORDERS, Scoring
from engine.graphs.rank_iteration import Run
from engine.numbers import Floats

MOST_ITERATIONS = 20_000
_MOST_VISITS = 6e8
_MOST_PLAIN_SIZE = 300
_MOST_PLAIN_VISITS = 20_000
_MOST_KEPT_NUMBERS = 2_000_000
_ROUNDING = 4e-15


@Kernel
def _iterate(
    source: Any, target: Any, weight: Floats, order: float, tolerance: float, scores: Floats, record: Floats
) -> tuple[int, bool]:
    """Fills the rows of `scores`, each (a, h), reusing the last two once they run out.

    A row of `record` gets an iteration's two norms, and the change in its hubs.
    """
    row, n = 0, scores.shape[2]
    for k in range(len(record)):
        old = scores[row, 1]
        row = row + 1 if row + 1 < len(scores) else row - 1
        given, there, here = old, source, target
        for side in range(2):
            new = scores[row, side]
            new[:] = 0
            for arc in range(len(weight)):
                new[here[arc]] += weight[arc] * given[there[arc]]
            length = np.sqrt(np.dot(new, new)) if order == 2 else new.sum() if order == 1 else new.max()
            new /= length
            record[k, side] = length
            given, there, here = new, here, there  # the hubs gather along the same links, backwards
        change = size = 0.0
        for i in range(n):
            change += abs(given[i] - old[i])
            size += given[i]
        record[k, 2] = change
        if change < max(tolerance, _ROUNDING * size):
            return k + 1, True
    return len(record), False


@dataclass(frozen=True, eq=False)
class HitsRun(Run):
    """Each iterate has two rows, the authorities and the hubs. `changes` are those of the hubs."""

    lengths: Floats
    """For k = 1, 2, …, the norms that the two were divided by."""


def iterate(problem: Scoring, tolerance: float) -> HitsRun:
    """No bound on the iterations can be known beforehand, so the run ends unsettled at the limit of work."""
    problem.require_links()
    source, target, weight = problem.graph.arcs
    n = len(problem.graph.nodes)
    ends, size = (source.astype(np.uint32), target.astype(np.uint32)), len(weight) + n

    def run(kernel: Any, visits: float) -> HitsRun:
        most = int(min(MOST_ITERATIONS, visits / size))
        scores, record = np.empty((min(most + 1, _MOST_KEPT_NUMBERS // (2 * n)), 2, n)), np.empty((most, 3))
        scores[0] = [[0], [1]]
        count, settled = kernel(*ends, weight, ORDERS[problem.norm], tolerance, scores, record)
        rows = scores[: count + 1].copy() if 2 * count < len(scores) else scores[: count + 1]
        return HitsRun(rows, record[:count, 2].copy(), settled, record[:count, :2].copy())

    if size <= _MOST_PLAIN_SIZE and (brief := run(_iterate.plain, _MOST_PLAIN_VISITS)).converged:
        return brief
    return run(_iterate.compiled, _MOST_VISITS)
