"""The weights that minimise MSE + λ‖w‖₂² (ridge) or MSE + λ‖w‖₁ (lasso). Results have a row for each λ."""

from itertools import combinations, product

import numpy as np

from engine.numbers import Floats


def regularised_costs(X: Floats, y: Floats, w: Floats, b: float, strength: float) -> dict[str, float]:
    """ŷ = Xw + b.  Lasso's cost is MSE + λΣ|wⱼ|, and ridge's is MSE + λΣwⱼ². The bias has no penalty."""
    mse = float(np.mean((X @ w + b - y) ** 2))
    l1, l2_squared = float(abs(w).sum()), float(w @ w)
    lasso, ridge = mse + strength * l1, mse + strength * l2_squared
    return {"mse": mse, "l1": l1, "l2_squared": l2_squared, "lasso": lasso, "ridge": ridge}


def covariances(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """G = XᵀX/n and c = Xᵀy/n, after subtracting the means. Then MSE = wᵀGw − 2cᵀw + a constant."""
    X, y = X - X.mean(axis=0), y - y.mean()
    return X.T @ X / len(X), X.T @ y / len(X)


def ridge(G: Floats, c: Floats, strengths: Floats) -> Floats:
    """w = (G + λI)⁻¹c"""
    return np.array([np.linalg.solve(G + strength * np.eye(len(c)), c) for strength in strengths])


def shrink(value: Floats, amount: Floats) -> Floats:
    """Soft thresholding: move towards 0 by `amount`, but do not pass 0."""
    return np.sign(value) * np.maximum(abs(value) - amount, 0) + 0.0


def lasso(G: Floats, c: Floats, strengths: Floats) -> Floats:
    """The solution satisfies wⱼ = shrink(ρⱼ, λ/2)/Gⱼⱼ, where ρⱼ = cⱼ − Σ Gⱼₖwₖ over all k ≠ j.

    If the non-zero weights form the set A and have the signs s, they are G_AA⁻¹(c_A − λs/2).
    Try every A and s, and keep the weights that satisfy the equation best.
    """
    d, half, G_jj = len(c), strengths[:, np.newaxis] / 2, np.diag(G)
    best, best_error = np.zeros((len(strengths), d)), np.full(len(strengths), np.inf)
    margin = 1e-13 * (abs(c) / np.sqrt(G_jj)).max()  # in a tie, the smaller set wins, so zeros are exact
    for size in range(d + 1):
        s = np.array(list(product((-1, 1), repeat=size)))[:, np.newaxis]
        for A in map(list, combinations(range(d), size)):
            w = np.zeros((len(s), len(strengths), d))  # the axes are the signs, λ and j
            w[..., A] = (c[A] - half * s) @ np.linalg.inv(G[np.ix_(A, A)])
            rho = c - w @ G + w * G_jj
            errors = (abs(shrink(rho, half) / G_jj - w) * np.sqrt(G_jj)).max(axis=2)
            better = errors.min(axis=0) < best_error - margin
            best[better] = w[errors.argmin(axis=0)[better], better]
            best_error[better] = errors.min(axis=0)[better]
    return best
