"""The eigenspace of the largest eigenvalue of M = AAᵀ, and whether that eigenvalue repeats.

Hubs that share an authority, directly or through other hubs, form a group. M has a block for each group, and a
block's top eigenvalue is simple, with a positive eigenvector (Perron–Frobenius). So the top eigenvalue of M
repeats exactly when groups tie, and their eigenvectors are a basis of its eigenspace.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.graphs.components import components
from engine.graphs.graph import MAX_DECOMPOSED_NODES, Graph
from engine.numbers import Floats, Ints, without_rounding_error
from engine.problem import InputError

from .algorithm import TIE, by_eigenvectors, by_svd, dominant_eigenvector, normalised

_ROUNDING = 1e-13
_SOLVER_VISITS = 3e7


@dataclass(frozen=True, eq=False)
class Eigenspace:
    eigenvalues: Floats
    """Largest first. For a large graph, only the largest."""
    u: Floats
    """The unit eigenvectors of the groups that tie. They do not overlap, so one array holds them all."""
    group: Ints

    @cached_property
    def repeats(self) -> int:
        return len(np.unique(self.group[self.u > 0]))

    @cached_property
    def c(self) -> Floats:
        """u · 1 for each node's group. The projection of the all-ones vector is c times u."""
        return np.bincount(self.group, self.u)[self.group].astype(np.float64)

    @property
    def ratio(self) -> float | None:
        """The next smaller eigenvalue over the largest, which is the iteration's rate of convergence."""
        smaller = self.eigenvalues[self.eigenvalues < self.eigenvalues[0] * (1 - TIE)]
        return float(smaller[0] / self.eigenvalues[0]) if len(smaller) else None


def eigenspace(graph: Graph, method: str) -> Eigenspace:
    if graph.n > MAX_DECOMPOSED_NODES:
        return split_into_groups(graph, _sparse_eigenvector(graph))
    eigenvalues, U = (by_svd if method == "svd" else by_eigenvectors)(graph.dense(graph.n))
    eigenvalues = without_rounding_error(eigenvalues, eigenvalues[0], _ROUNDING)
    x = dominant_eigenvector(eigenvalues, U)
    if np.count_nonzero(eigenvalues >= eigenvalues[0] * (1 - TIE)) == 1:
        return Eigenspace(eigenvalues, normalised(_cleaned(x), 2), np.zeros(graph.n, np.int64))
    return replace(split_into_groups(graph, x), eigenvalues=eigenvalues)


def split_into_groups(graph: Graph, x: Floats) -> Eigenspace:
    """From any one dominant eigenvector that leaves out none of the groups that tie."""
    (source, target, weight), n, x = graph.arcs, graph.n, _cleaned(x)
    labels = components(
        2 * n, source[weight > 0], n + target[weight > 0]
    )  # of the hubs, then the authorities
    group = labels[:n]
    lengths = np.sqrt(np.bincount(group, x**2))
    u = x / np.where(lengths > 0, lengths, 1)[group]
    eigenvalues = np.bincount(labels[n:], (graph.A.T @ u) ** 2, 2 * n)  # uᵀMu = ‖Aᵀu‖²
    ties = eigenvalues >= eigenvalues.max() * (1 - TIE)
    return Eigenspace(np.array([eigenvalues.max()]), u * ties[group], group)


def _cleaned(x: Floats) -> Floats:
    """A solver may give either sign, and leaves rounding error in place of 0."""
    return without_rounding_error(abs(x), abs(x).max(), _ROUNDING)


def _sparse_eigenvector(graph: Graph) -> Floats:
    """It is also A's first left singular vector. scipy's svds varies from run to run when values tie."""
    from scipy.sparse.linalg import ArpackError, aslinearoperator, eigsh

    A = graph.A / graph.A.max()
    restarts = int(min(2_000, _SOLVER_VISITS / (A.nnz + 4 * graph.n)))
    try:
        M = aslinearoperator(A) @ aslinearoperator(A.T)
        return eigsh(M, 1, which="LA", v0=np.ones(graph.n), maxiter=restarts, rng=0)[1][:, 0].real
    except ArpackError:
        raise InputError(
            "graph",
            "its largest eigenvalues are so close together that the solver cannot separate them in the time allowed",
        ) from None
