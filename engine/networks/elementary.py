"""What activations and losses are built from, on numbers and arrays alike.

The trainer swaps these for the equivalents in `vectorised`, so each formula is written only once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]
Values = Any  # a number, or an array treated entry by entry


def exp(x: Values) -> Values:
    """eˣ. Callers keep x ≤ 0, which cannot overflow."""
    return np.exp(x)


def hyperbolic_tangent(x: Values) -> Values:
    return np.tanh(x)


def choose(condition: Values, if_true: Values, if_false: Values) -> Values:
    chosen: Values = np.where(condition, if_true, if_false)
    return chosen[()]  # a number again, if numbers were given
