"""Two sums over a vector, each with a stand-in for compiled code that makes no temporary array."""

import numpy as np

from engine.numbers import Floats


def distance(x: Floats, y: Floats) -> float:
    """‖x − y‖₁"""
    return np.abs(x - y).sum()


def distance_in_a_loop(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += abs(x[i] - y[i])
    return total


def squares(x: Floats) -> float:
    return np.square(x).sum()


def squares_in_a_loop(x: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * x[i]
    return total
