"""Whether a hyperplane parts two classes, decided by one linear programme."""

from dataclasses import dataclass

import numpy as np

from engine.numbers import Floats, Ints
from engine.problem import InputError

_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Separation:
    """If `separable`, w·x + b parts the classes. If not, `mix` proves it: it sums to 1 over each class, and
    both weighted means are the same point, which therefore lies in both convex hulls."""

    separable: bool
    weights: Floats
    bias: float
    mix: Floats


def separate(x: Floats, t: Ints) -> Separation:
    """Maximise m subject to s(w·x + b) ≥ m for each point with sign s, and |w| ≤ 1 in each coordinate.

    Each coordinate is first scaled to [−1, 1], so a gap under 10⁻¹⁰ of the data's spread counts as none.
    """
    from scipy.optimize import linprog

    centre, spread = (x.max(axis=0) + x.min(axis=0)) / 2, np.ptp(x, axis=0) / 2
    spread[spread == 0] = 1
    s = (2 * t - 1)[:, np.newaxis]
    dimensions = x.shape[1]
    best = linprog(
        c=np.r_[np.zeros(dimensions + 1), -1],
        A_ub=np.c_[-s * (x - centre) / spread, -s, np.ones(len(x))],
        b_ub=np.zeros(len(x)),
        bounds=[(-1, 1)] * dimensions + [(None, None)] * 2,
        options={"primal_feasibility_tolerance": _TOLERANCE, "dual_feasibility_tolerance": _TOLERANCE},
    )
    if best.x is None or not best.success:
        raise InputError("points", "the linear programme could not settle these; round them or use fewer")
    weights = best.x[:dimensions] / spread
    bias, margin = best.x[dimensions] - weights @ centre, best.x[-1]
    return Separation(bool(margin > _TOLERANCE), weights, float(bias), -2 * best.ineqlin.marginals)
