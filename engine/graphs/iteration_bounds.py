"""What the iteration bounds of PageRank and SimRank share: a logarithm that is rounded up."""

import math

import numpy as np

from engine.working import Expression, Line, Operator, ln

# A logarithm that is whole on paper may be a little larger in floating point.
rounded_up = Operator(r"\left\lceil #1 \right\rceil", lambda value: math.ceil(round(value, 9)))
rounded_down = Operator(r"\left\lfloor #1 \right\rfloor", math.floor)
ROUNDED_DOWN = "Wrong: the logarithm is rounded down. Right: it is always rounded up."


def logarithm_line(base: Expression, x: Expression, value: float, mistakes: dict[str, Expression]) -> Line:
    inverted = (
        "Wrong: the fraction is inverted. Right: the logarithm of the damping factor is the denominator."
    )
    return Line("logarithm@", "L", ln(x) / ln(base), value, mistakes={inverted: ln(base) / ln(x), **mistakes})


def random_bound(rng: np.random.Generator, difficulty: int, share: float = 1) -> tuple[float, float]:
    """A damping factor c and an accuracy ε, with log_c(share × ε) far from a whole number."""
    while True:
        c = int(rng.integers(2, 7)) / 10 if difficulty == 1 else int(rng.integers(12, 19)) / 20
        digit = int(rng.choice([2, 4, 5])) if difficulty == 3 else 1
        epsilon = digit / 10 ** (difficulty + int(rng.integers(2)))
        if 0.1 < math.log(share * epsilon, c) % 1 < 0.9:
            return c, epsilon
