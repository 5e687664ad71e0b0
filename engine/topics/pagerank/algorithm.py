"""PageRank: the ranks p for which  p = cWp + (1 − c)v.

W[i, j] is the probability of following a link from node j to node i. The damping factor c is the probability of
following a link at all. Otherwise the surfer jumps, and goes to node i with probability v[i], usually 1/n.
The ranks add up to 1. Some books multiply them all by n, so that their `total` is n.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from engine.numbers import Floats

Distribution = tuple[Sequence[int], Sequence[float]]  # nodes, and the running total of their weights


def transition_matrix(A: Floats, d: Floats, u: Floats | None) -> Floats:
    """W = AᵀD⁻¹, where D holds the out-degrees d.

    The column of a dangling node is u. Without a u, such a node links to itself.
    """
    W = A.T / np.where(d > 0, d, 1)
    if u is None:
        W[d == 0, d == 0] = 1
    else:
        W[:, d == 0] = u[:, np.newaxis]
    return W


def iterate(W: Floats, c: float, v: Floats, total: int = 1) -> Iterator[Floats]:
    """p₀ = 1/n,  pₖ₊₁ = cWpₖ + (1 − c)v.  With c = 1 this is simplified PageRank."""
    p = np.full(len(v), total / len(v))
    while True:
        yield p
        p = c * (W @ p) + (1 - c) * total * v


def iteration_bound(c: float, epsilon: float) -> int:
    """⌈log_c(ε/2)⌉ + 1 iterations reach the accuracy ε on any graph, if c < 1."""
    return math.ceil(round(math.log(max(epsilon / 2, 1e-300), c), 9)) + 1 if c > 0 else 2


def by_inversion(
    W: Floats, c: float, v: Floats, invert: Callable[[Floats], Any] = np.linalg.inv
) -> tuple[Floats, Floats, Floats]:
    """M = I − cW,  p = (1 − c)M⁻¹v.  Returns p, M and M⁻¹."""
    M = np.eye(len(v), dtype=int) - c * W
    inverse = invert(M).clip(0)  # an entry below 0 can only be rounding error
    p = (1 - c) * inverse @ v
    return p, M, inverse


def determinant(M: Floats) -> Any:
    """det M = Σⱼ M[0, j] · cofactor(0, j). Only for a small M: the work grows like n!."""
    return sum(M[0, j] * cofactor(M, 0, j) for j in range(len(M)) if M[0, j]) if len(M) else 1


def cofactor(M: Floats, i: int, j: int) -> Any:
    """(−1)ⁱ⁺ʲ times the determinant of the minor, which is M without row i and column j."""
    minor = np.delete(np.delete(M, i, axis=0), j, axis=1)
    return (-1) ** (i + j) * determinant(minor)


def by_cofactors(M: Floats) -> Floats:
    """M⁻¹[i, j] = cofactor(j, i) / det M"""
    n = len(M)
    return np.array([[cofactor(M, j, i) for j in range(n)] for i in range(n)], M.dtype) / determinant(M)


def gauss_jordan(M: Floats) -> Floats:
    """Row operations turn [M | I] into [I | M⁻¹]. They are exact if M holds fractions."""
    n = len(M)
    rows = np.hstack([M, np.eye(n, dtype=int)])
    for i in range(n):
        rows[i] /= rows[i, i]  # never 0 for M = I − cW with c < 1
        for other in range(n):
            if other != i:
                rows[other] -= rows[other, i] * rows[i]
    return rows[:, n:]


def google_matrix(W: Floats, c: float, v: Floats) -> Floats:
    """G = cW + (1 − c)v1ᵀ"""
    return c * W + (1 - c) * np.outer(v, np.ones(len(v)))


def by_eigenvector(G: Floats) -> tuple[Floats, Floats]:
    """p = Gp: the dominant eigenvector, scaled to add up to 1. Returns p and all the eigenvalues."""
    eigenvalues, eigenvectors = np.linalg.eig(G)
    x = abs(eigenvectors[:, eigenvalues.real.argmax()])  # the solver may give it either sign
    return x / x.sum(), eigenvalues


def surf(
    columns: Sequence[Distribution], c: float, v: Distribution, node: int, randoms: Iterable[Sequence[float]]
) -> Iterator[int]:
    """The nodes that a random surfer visits. Each move takes two random numbers from 0 to 1.

    With probability c the next node comes from the current node's column of W, and otherwise from v.
    """
    yield node
    for draw, choice in randoms:
        nodes, totals = columns[node] if draw < c else v
        node = nodes[bisect_right(totals, choice * totals[-1], hi=len(nodes) - 1)]
        yield node
