"""Label propagation on a graph of nearest neighbours."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from engine.numbers import Floats, Ints, without_rounding_error
from engine.topics.paradigms.algorithms.kmeans import squared_distances


def nearest_neighbours(x: Floats, k: int, points: Iterable[int]) -> Iterator[Ints]:
    """For each of the points, its k nearest other points. Of equally near points, the earlier ones are chosen."""
    scale = (np.ptp(x, axis=0) ** 2).sum() or 1
    x = np.asfortranarray(x)  # this layout is faster
    for i in points:
        d2 = (squared_distances(x[[i]], x)[0] / scale).round(14)  # rounding errors must not break a tie
        d2[i] = np.inf
        near = np.flatnonzero(d2 <= np.partition(d2, k - 1)[k - 1])
        yield near[d2[near].argsort(kind="stable")[:k]]


def nearest_by_tree(x: Floats, k: int) -> tuple[Ints, Ints]:
    """The same neighbours for all points, in O(n log n) time: a k-d tree gives a few candidates for each.

    It also returns the points with so many equally near neighbours that their rows are not filled.
    """
    from scipy.spatial import KDTree

    order = np.lexsort(x.T)
    is_late_copy = np.r_[[False] * (k + 1), (x[order[k + 1 :]] == x[order[: -k - 1]]).all(axis=1)]
    eligible = order[~is_late_copy]  # of identical points, only the first k + 1 are ever chosen
    tree, scale = KDTree(x[eligible]), (np.ptp(x, axis=0) ** 2).sum() or 1
    neighbours, unsure = np.zeros((len(x), k), np.int64), np.arange(len(x))
    for count in (min(k + 2, len(eligible)), min(5 * k + 10, len(eligible))):
        candidates = np.sort(eligible[tree.query(x[unsure], count)[1]], axis=1)
        d2 = (((x[unsure, np.newaxis] - x[candidates]) ** 2).sum(axis=2) / scale).round(14)
        farthest = d2.max(axis=1)
        d2[candidates == unsure[:, np.newaxis]] = np.inf
        near = d2.argsort(axis=1, kind="stable")[:, :k]
        neighbours[unsure] = np.take_along_axis(candidates, near, axis=1)
        # If the k-th neighbour is as far as the farthest candidate, an earlier point may be equally near.
        may_tie = np.take_along_axis(d2, near, axis=1)[:, -1] > farthest - 2e-14
        unsure = unsure[may_tie & (count < len(eligible))]
    return neighbours, unsure


def propagate(
    links: Ints, f: Floats, labelled: NDArray[np.bool_], tolerance: float
) -> Iterator[tuple[Floats, bool]]:
    """Labelled points keep f = ±1. In each sweep, every other f becomes the mean of its neighbours' f.

    Link m joins the points i[m] and j[m]. For each sweep, yields f and whether it has converged.
    """
    i, j = links
    degree = np.bincount(i)
    converged = False
    while not converged:
        old, neighbours_f = f, f[j]
        sums = without_rounding_error(np.bincount(i, neighbours_f), np.bincount(i, abs(neighbours_f)), 1e-12)
        f = np.where(labelled, old, sums / degree)
        reached_new_points = np.count_nonzero(f) > np.count_nonzero(old)
        converged = bool(abs(f - old).max() < tolerance and not reached_new_points)
        yield f, converged
