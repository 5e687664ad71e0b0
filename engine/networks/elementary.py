"""What activations, losses and the kernel are built from, on numbers and arrays alike.

Compiling swaps these for the equivalents in `lanes` and `vectorised`, so each formula is written only once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]
Values = Any  # a number, or an array treated entry by entry

LANES = 16
"""The kernel takes this many samples side by side, which fills a processor's vector registers."""


def exp(x: Values) -> Values:
    """eˣ. Callers keep x ≤ 0, which cannot overflow."""
    return np.exp(x)


def hyperbolic_tangent(x: Values) -> Values:
    return np.tanh(x)


def log(x: Values) -> Values:
    return np.log(x)


def log1p(x: Values) -> Values:
    return np.log1p(x)


def sqrt(x: Values) -> Values:
    return np.sqrt(x)


def choose(condition: Values, if_true: Values, if_false: Values) -> Values:
    chosen: Values = np.where(condition, if_true, if_false)
    return chosen[()]  # a number again, if numbers were given


def across_lanes(x: Values) -> float:
    """The sum over the samples."""
    return float(np.sum(x))


def flat(array: NDArray[Any]) -> NDArray[Any]:
    """A view along one axis. Once compiled, its indices are not checked and may not be negative."""
    return array.reshape(-1)


def in_lanes(numbers: Array) -> Array:
    """A view of flat numbers in which each entry is `LANES` of them."""
    return numbers.reshape(-1, LANES)


def add_product(
    out: Array, w: Array, x: Array, rows: int, inner: int, columns: int, transposed: bool
) -> None:
    """out ← out + WX, or + WᵀX, for each sample. `out` is (rows, columns) and X is (inner, columns)."""
    matrix = w[: rows * inner].reshape((rows, inner), order="F" if transposed else "C")
    out[: rows * columns] += (matrix @ x[: inner * columns].reshape(inner, -1)).reshape(-1, LANES)


def add_outer(out: Array, u: Array, x: Array, rows: int, inner: int, columns: int) -> None:
    """out ← out + UXᵀ, summed over the samples. U is (rows, columns) and X is (inner, columns)."""
    product = u[: rows * columns].reshape(rows, -1) @ x[: inner * columns].reshape(inner, -1).T
    out[: rows * inner] += product.ravel()
